//! A job's history: the reports on it so far, and earlier visits to its asset and its site.
//!
//! This file has the list, `visit` has one visit's page, and `text` has the words of both.

pub(super) mod text;
mod visit;

use ratatui::layout::Rect;

use self::visit::VisitScreen;
use super::{WIDE, job};
use crate::common::JobRef;
use crate::language::{Phrase, phrase};
use crate::tui::canvas::{Canvas, ClickTarget, split_left, split_top};
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;

use crate::tui::widgets::frame::ListFrame;
use crate::tui::widgets::list::{self, List};
use crate::tui::world::World;
use crate::tui::{Pointer, Query, format};
use crate::work::{JobDetail, Request, VisitKey, VisitRow};

/// The list's share of a wide screen. The selected visit has the rest.
const LIST_WIDTH: u16 = 60;

/// Opens a job's history, and asks for those of its visits that are not held whole.
pub(super) fn open(detail: &JobDetail, cx: &mut ScreenContext<'_>) {
    if let Some(request) = Request::fetch_visits(&detail.visits) {
        cx.request(request);
    }
    cx.open(History { job: detail.job.id, list: List::default() });
}

struct History {
    job: JobRef,
    list: List<VisitKey>,
}

fn rows(world: &World, job: JobRef) -> &[VisitRow] {
    world.cache.job(job).map_or(&[], |detail| &detail.visits)
}

impl Screen for History {
    fn title(&self, world: &World) -> Phrase {
        format::dotted![phrase!("history-title"), world.cache.job(self.job).map(job::name)]
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        let mut queries = vec![Query::Job(self.job)];
        queries.extend(self.list.key().map(|&key| Query::Visit(key)));
        queries
    }

    fn refresh(&mut self, world: &mut World) {
        self.list.follow(rows(world, self.job), |row| row.visit.key);
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let mut offers = Vec::new();
        offers.extend(
            (!rows(world, self.job).is_empty())
                .then(|| KeyAction::Enter.hint(phrase!("history-open"))),
        );
        offers.push(KeyAction::Back.hint(phrase!("history-back")));
        offers.extend(keymap::motions());
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match action {
            KeyAction::Back => cx.close(),
            KeyAction::Enter => {
                if let Some(key) =
                    rows(cx.world, self.job).get(self.list.index()).map(|row| row.visit.key)
                {
                    cx.open(VisitScreen::new(self.job, key));
                }
            }
            _ => drop(self.list.navigate(action)),
        }
    }

    fn on_pointer(&mut self, _: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        if self.list.press(target) {
            self.act(KeyAction::Enter, cx);
        }
    }

    fn job(&self) -> Option<JobRef> {
        Some(self.job)
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, mut area: Rect) {
        let rows = rows(world, self.job);
        if area.width >= WIDE && !rows.is_empty() {
            let pane;
            (area, pane) = split_left(area, LIST_WIDTH);
            self.draw_selected(world, canvas, pane);
        }
        let frame = ListFrame::draw(canvas, area);
        frame.title(canvas, phrase!("history-earlier-visits"));
        frame.caption(canvas, "", self.list.position());
        if rows.is_empty() {
            list::empty(canvas, frame.rows, phrase!("history-empty"));
        }
        let heading = |index: usize| {
            let relation = rows[index].relation;
            (index == 0 || rows[index - 1].relation != relation).then(|| relation.label())
        };
        let height = |index: usize| {
            2 + u16::from(heading(index).is_some())
                + u16::from(!rows[index].visit.brief.notes.is_empty())
        };
        self.list.draw(canvas, frame.rows, rows.len(), height, |canvas, index, area| {
            let area = list::headed(canvas, area, heading(index));
            let area = list::marked(canvas, area, index == self.list.index());
            draw_row(world, canvas, area, &rows[index]);
        });
    }
}

impl History {
    fn draw_selected(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.panel(area, phrase!("history-the-visit"), Tone::Strong);
        if let Some(detail) = self.list.key().and_then(|&key| visit::cached(world, key)) {
            let mut doc = world.document(inside.width);
            text::write_visit(world, detail, &mut doc);
            canvas.lines(inside, &doc.lines);
        }
    }
}

fn draw_row(world: &World, canvas: &mut Canvas, area: Rect, row: &VisitRow) {
    let visit = &row.visit;
    let (first, rest) = split_top(area, 1);
    let (second, third) = split_top(rest, 1);
    let first = canvas.right(first, &text::outcome(world, visit.brief.outcome));
    canvas.line(first, &text::when_and_who(world, &visit.brief));
    let second = canvas.right(second, &text::holding(world, visit.holding));
    canvas.text(
        second,
        format::dotted![visit.brief.job_number, visit.asset, visit.title],
        Tone::Quiet,
    );
    canvas.text(third, &visit.brief.notes, Tone::Plain);
}
