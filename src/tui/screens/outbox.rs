//! The outbox: the link, then each item's true state, live.

use ratatui::layout::Rect;

use super::dialog::Dialog;
use super::{limit_for, outbox_item, welcome};
use crate::common::{CommandId, Wait};
use crate::outbox::{LinkError, Phase};
use crate::tui::canvas::{Canvas, ClickTarget, cells, padded, split_left, split_top};
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::message::QueryKind;
use crate::tui::screen::{Navigation, Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::list::{self, List};
use crate::tui::widgets::page::Document;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{Pointer, Query, QueryAnswer, format, status_text};
use crate::work::{CommandKind, OutboxItem, Request};

#[derive(Default)]
pub(super) struct Outbox {
    list: List<CommandId>,
    /// Until then the selection stays at the top, where what needs attention appears.
    moved: bool,
    limit: usize,
}

fn rows(world: &World) -> &[OutboxItem] {
    match world.cache.latest(QueryKind::Outbox) {
        Some(QueryAnswer::Outbox(items)) => items,
        _ => &[],
    }
}

fn section(item: &OutboxItem) -> &'static str {
    match item.phase {
        phase if phase.needs_technician() => "Needs you",
        Phase::InReview => "With the office",
        _ if item.status.is_open() => "On its way",
        _ => "Finished",
    }
}

impl Screen for Outbox {
    fn title(&self, world: &World) -> String {
        match world.cache.status().map_or(0, |status| status.counts.unsent()) {
            0 => "Outbox".into(),
            unsent => format!("Outbox ({unsent})"),
        }
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        vec![Query::Outbox(self.limit.max(limit_for(0)))]
    }

    fn refresh(&mut self, world: &mut World) {
        if !self.moved {
            self.list.select(0);
        }
        if world.cache.latest(QueryKind::Outbox).is_some() {
            self.list.follow(rows(world), |item| item.id);
            self.limit = self.limit.max(limit_for(self.list.index()));
        }
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let mut offers = Vec::new();
        let link_error = world.cache.status().and_then(|status| status.link.error);
        if matches!(
            link_error,
            Some(LinkError::SignedOut | LinkError::Revoked | LinkError::WrongServer)
        ) {
            offers.push(KeyAction::SignIn.hint("sign in again"));
        }
        if let Some(item) = rows(world).get(self.list.index()) {
            offers.push(KeyAction::Enter.hint(if item.phase.needs_technician() {
                "resolve"
            } else {
                "details"
            }));
            offers.extend(outbox_item::can_retry(item).then(|| KeyAction::Retry.hint("retry")));
        }
        offers.extend([KeyAction::SyncNow.hint("sync now"), KeyAction::Back.hint("jobs")]);
        offers.extend(keymap::motions());
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match (action, self.list.key().copied()) {
            (KeyAction::Enter, Some(id)) => {
                match rows(cx.world).iter().find(|item| item.id == id) {
                    Some(item) if item.phase == Phase::Unreadable => cx.open(loss_dialog(item)),
                    _ => cx.open(outbox_item::OutboxItemScreen::new(id)),
                }
            }
            (KeyAction::Retry, Some(id)) => cx.request(Request::Retry(id)),
            (KeyAction::Back, _) => cx.navigations.push(Navigation::Tab(0)),
            (KeyAction::SignIn, _) => {
                let url = cx.world.cache.status().map(|status| status.server.clone());
                cx.open(welcome::sign_in(&url.unwrap_or_default()));
            }
            _ if self.list.navigate(action) => self.moved = self.list.index() > 0,
            _ => {}
        }
    }

    fn on_pointer(&mut self, _: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        self.moved = true;
        if self.list.press(target) {
            self.refresh(cx.world);
            self.act(KeyAction::Enter, cx);
        }
    }

    fn countdowns(&self, world: &World) -> Vec<Wait> {
        rows(world).iter().filter_map(|item| item.wait).collect()
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let mut link = Document::new(padded(area).width);
        describe_link(world, &mut link);
        let (top, area) = split_top(area, cells(link.lines.len()).min(area.height / 3));
        canvas.lines(padded(top), &link.lines);

        let rows = rows(world);
        if let Some(why) = world.cache.failure(QueryKind::Outbox) {
            list::empty(canvas, area, why);
        } else if rows.is_empty() && world.cache.latest(QueryKind::Outbox).is_some() {
            let text = "Nothing has been sent yet. What you do on a job waits here until the \
                         server confirms it.";
            list::empty(canvas, area, text);
        }
        let heading = |index: usize| {
            let name = section(&rows[index]);
            (index == 0 || section(&rows[index - 1]) != name).then_some(name)
        };
        let narrow = area.width < 60;
        let height = |index: usize| {
            1 + u16::from(heading(index).is_some())
                + cells(details(world, &rows[index], narrow).len())
        };
        self.list.draw(canvas, area, rows.len(), height, |canvas, index, area| {
            let area = list::headed(canvas, area, heading(index));
            let area = list::marked(canvas, area, index == self.list.index());
            draw_row(world, canvas, area, &rows[index], narrow);
        });
    }
}

fn loss_dialog(item: &OutboxItem) -> Dialog {
    let text = format!(
        "{}\n\nThis terminal's storage was damaged, and this could not be read. Ask the office \
         whether it has it, and enter it again if not. All that could be read has been kept.",
        format::dotted([&item.label, &item.subject]),
    );
    let id = item.id;
    let dialog = Dialog::new("Lost to damage", text).dismiss("Keep it listed");
    dialog.choice("I have dealt with it", move |cx| cx.request(Request::Withdraw(id)))
}

fn describe_link(world: &World, doc: &mut Document) {
    let Some(status) = world.cache.status() else { return };
    let Some(link_error) = status.link.error else { return };
    let retry = format::countdown(world, status.link.wait).filter(|_| !link_error.needs_person());
    let retry = retry.map(|left| format!("trying again {left}"));
    let last =
        status.link.last_contact.map(|at| format!("last contact {}", format::when(world, at)));
    let text =
        [format::sentence(link_error.label()), last.unwrap_or_default(), retry.unwrap_or_default()];
    doc.para(
        &format::dotted(text),
        if link_error.needs_person() { Tone::Attention } else { Tone::Strong },
    );
    doc.para(link_error.advice(), Tone::Quiet);
}

/// The rows under an item's first.
fn details(world: &World, item: &OutboxItem, narrow: bool) -> Vec<Line> {
    let subject = narrow.then(|| Line::new(&item.subject, Tone::Quiet));
    let transfer = status_text::transfer(world, item)
        .filter(|_| item.transfer.is_some_and(|it| it.bytes_sent > 0));
    // A bar that moves says more than "waits for its photo".
    let moving =
        transfer.is_some() && item.error.is_none() && item.kind == CommandKind::SubmitReport;
    let tone = if item.phase.needs_person() { Tone::Plain } else { Tone::Quiet };
    let cause = Some(status_text::cause(world, item)).filter(|cause| !cause.is_empty() && !moving);
    subject.into_iter().chain(transfer).chain(cause.map(|cause| Line::new(cause, tone))).collect()
}

fn draw_row(world: &World, canvas: &mut Canvas, area: Rect, item: &OutboxItem, narrow: bool) {
    let (first, rest) = split_top(area, 1);
    let (state, first) = split_left(first, 13);
    canvas.line(state, &status_text::phase(item.phase));
    let mut name = Line::new(&item.label, Tone::Strong);
    if narrow {
        canvas.line(first, &name);
    } else {
        if !item.subject.is_empty() {
            name = name.then(format!(" · {}", item.subject), Tone::Plain);
        }
        let first = canvas.right(first, &Line::new(format::when(world, item.made_at), Tone::Quiet));
        canvas.line(first, &name);
    }
    canvas.lines(split_left(rest, if narrow { 2 } else { 13 }).1, &details(world, item, narrow));
}
