//! The list of a job's documents, each with whether it is on this device.

use ratatui::layout::Rect;

use super::job;
use super::viewer::Viewer;
use crate::common::{FileId, JobRef};
use crate::language::{Phrase, phrase};
use crate::tui::canvas::{Canvas, ClickTarget, split_top};
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::frame::ListFrame;
use crate::tui::widgets::list::{self, List};
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{Pointer, Query, format};
use crate::work::{Availability, DocumentView, Request};

pub(super) struct Documents {
    job: JobRef,
    list: List<FileId>,
}

impl Documents {
    pub(super) fn new(job: JobRef) -> Self {
        Self { job, list: List::default() }
    }

    fn rows<'a>(&self, world: &'a World) -> &'a [DocumentView] {
        world.cache.job(self.job).map_or(&[], |detail| &detail.documents)
    }
}

/// A document's state in a few words.
pub(super) fn state(world: &World, view: &DocumentView) -> Line {
    let tone = match view.availability {
        Availability::Held => Tone::Plain,
        Availability::Coming { .. } => Tone::Waiting,
        Availability::OnRequest | Availability::Withdrawn => Tone::Quiet,
        Availability::OverQuota | Availability::DiskFull | Availability::Failed(_) => {
            Tone::Attention
        }
    };
    Line::new(world.say(view.availability.label(view.document.file.bytes)), tone)
}

impl Screen for Documents {
    fn title(&self, world: &World) -> Phrase {
        let name = world.cache.job(self.job).map(job::name).unwrap_or_default();
        format::dotted![phrase!("documents-title"), name]
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        vec![Query::Job(self.job)]
    }

    fn refresh(&mut self, world: &mut World) {
        self.list.follow(self.rows(world), |view| view.document.file.id);
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let mut offers = Vec::new();
        if let Some(selected) = self.rows(world).get(self.list.index()) {
            offers.push(KeyAction::Enter.hint(phrase!("documents-open")));
            if selected.availability.can_be_requested() {
                offers.push(KeyAction::Fetch.hint(phrase!("documents-fetch")));
            } else if matches!(selected.availability, Availability::Coming { .. }) {
                offers.push(KeyAction::StopFetching.hint(phrase!("documents-stop")));
            }
        }
        offers.extend([
            KeyAction::Back.hint(phrase!("documents-back")),
            KeyAction::SyncNow.help_only(),
        ]);
        offers.extend(keymap::motions());
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        if action == KeyAction::Back {
            return cx.close();
        }
        self.list.navigate(action);
        let index = self.list.index();
        let files = Vec::from_iter(self.rows(cx.world).iter().map(|it| it.document.file.clone()));
        let Some(selected) = files.get(index).cloned() else { return };
        match action {
            KeyAction::Enter => cx.open(Viewer::new(files, index)),
            KeyAction::Fetch => cx.request(Request::Fetch(selected)),
            KeyAction::StopFetching => cx.request(Request::StopFetching(selected)),
            _ => {}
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

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let rows = self.rows(world);
        let frame = ListFrame::draw(canvas, area);
        frame.title(canvas, phrase!("documents-from-the-office"));
        frame.caption(canvas, "", self.list.position());
        if rows.is_empty() {
            list::empty(canvas, frame.rows, phrase!("documents-empty"));
        }
        let draw_row = |canvas: &mut Canvas, index: usize, area| {
            let area = list::marked(canvas, area, index == self.list.index());
            let (first, second) = split_top(area, 1);
            let document = &rows[index].document;
            canvas.text(first, &document.file.name, Tone::Strong);
            let second = canvas.right(second, &state(world, &rows[index]));
            let about = format::dotted![
                format::size(document.file.bytes),
                document.on_asset.then(|| phrase!("documents-for-the-asset")),
                phrase!("documents-added", when = format::when(world, document.added_at))
            ];
            canvas.text(second, &about, Tone::Quiet);
        };
        self.list.draw(canvas, frame.rows, rows.len(), |_| 2, draw_row);
    }
}
