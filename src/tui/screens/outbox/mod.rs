//! The outbox: the link, then each item's true state, live.

mod rows;

use ratatui::layout::Rect;

use self::rows::{Row, RowId, TimerEvents};
use super::dialog::Dialog;
use super::{limit_for, outbox_item, welcome};
use crate::common::Wait;
use crate::language::{Phrase, phrase, sequence};
use crate::outbox::{LinkError, Phase};
use crate::tui::canvas::{Canvas, ClickTarget, cells, padded, split_top};
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::message::QueryKind;
use crate::tui::screen::{Navigation, Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::frame::ListFrame;
use crate::tui::widgets::list::{self, List};
use crate::tui::world::World;
use crate::tui::{Pointer, Query, QueryAnswer, format};
use crate::work::{OutboxItem, Request};

#[derive(Default)]
pub(super) struct Outbox {
    list: List<RowId>,
    /// Until the user moves it, the selection stays at the top, where problems appear.
    has_moved: bool,
    timer_events: TimerEvents,
    /// How many settled items to read.
    limit: usize,
}

fn items(world: &World) -> &[OutboxItem] {
    match world.cache.latest(QueryKind::Outbox) {
        Some(QueryAnswer::Outbox(items)) => items,
        _ => &[],
    }
}

impl Outbox {
    fn rows<'a>(&self, world: &'a World) -> Vec<Row<'a>> {
        rows::rows(items(world), self.timer_events)
    }

    fn selected_item<'a>(&self, world: &'a World) -> Option<&'a OutboxItem> {
        let RowId::Item(id) = self.list.key()? else { return None };
        items(world).iter().find(|item| item.id == *id)
    }

    fn open_selected(&mut self, cx: &mut ScreenContext<'_>) {
        match self.selected_item(cx.world) {
            Some(item) if item.phase == Phase::Unreadable => cx.open(loss_dialog(item)),
            Some(item) => cx.open(outbox_item::OutboxItemScreen::new(item.id)),
            None => {
                self.timer_events = match self.timer_events {
                    TimerEvents::Hidden => TimerEvents::Shown,
                    TimerEvents::Shown => TimerEvents::Hidden,
                };
            }
        }
    }
}

impl Screen for Outbox {
    fn title(&self, world: &World) -> Phrase {
        match world.cache.status().map_or(0, |status| status.counts.unsent()) {
            0 => phrase!("outbox-title"),
            unsent => phrase!("outbox-with-count", unsent),
        }
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        vec![Query::Outbox(self.limit.max(limit_for(0)))]
    }

    fn refresh(&mut self, world: &mut World) {
        if !self.has_moved {
            self.list.select(0);
        }
        if world.cache.latest(QueryKind::Outbox).is_some() {
            let rows = self.rows(world);
            self.list.follow(&rows, Row::id);
            // Hidden events are read too, so the limit must allow for them.
            let is_settled = |item: &&OutboxItem| !item.status.is_open();
            let settled = items(world).iter().filter(is_settled).count();
            let hidden = items(world).len().saturating_sub(rows.len()).min(settled);
            self.limit = self.limit.max(limit_for(self.list.index() + hidden));
        }
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let mut offers = Vec::new();
        let link_error = world.cache.status().and_then(|status| status.link.error);
        if matches!(
            link_error,
            Some(LinkError::SignedOut | LinkError::Revoked | LinkError::WrongServer)
        ) {
            offers.push(KeyAction::SignIn.hint(phrase!("outbox-sign-in-again")));
        }
        if let Some(item) = self.selected_item(world) {
            let label = if item.phase.needs_technician() {
                phrase!("hint-resolve")
            } else {
                phrase!("hint-details")
            };
            offers.push(KeyAction::Enter.hint(label));
            offers.extend(
                outbox_item::can_retry(item)
                    .then(|| KeyAction::Retry.hint(phrase!("outbox-retry"))),
            );
        } else if self.list.key().is_some() {
            let label = if self.timer_events == TimerEvents::Shown {
                phrase!("hint-hide")
            } else {
                phrase!("hint-show")
            };
            offers.push(
                KeyAction::Enter.hint(label).explained(phrase!("outbox-toggle-timer-events")),
            );
        }
        offers.extend([
            KeyAction::SyncNow.hint(phrase!("outbox-sync-now")),
            KeyAction::Back.hint(phrase!("outbox-jobs")),
        ]);
        offers.extend(keymap::motions());
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match (action, self.list.key().copied()) {
            (KeyAction::Enter, Some(_)) => self.open_selected(cx),
            (KeyAction::Retry, Some(RowId::Item(id))) => cx.request(Request::Retry(id)),
            (KeyAction::Back, _) => cx.navigations.push(Navigation::Tab(0)),
            (KeyAction::SignIn, _) => {
                let url = cx.world.cache.status().map(|status| status.server.clone());
                cx.open(welcome::sign_in(&url.unwrap_or_default()));
            }
            _ if self.list.navigate(action) => self.has_moved = self.list.index() > 0,
            _ => {}
        }
    }

    fn on_pointer(&mut self, _: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        self.has_moved = true;
        if self.list.press(target) {
            self.refresh(cx.world);
            self.act(KeyAction::Enter, cx);
        }
    }

    fn countdowns(&self, world: &World) -> Vec<Wait> {
        items(world).iter().filter_map(|item| item.wait).collect()
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let mut link = world.document(padded(area).width);
        describe_link(world, &mut link);
        let (top, area) = split_top(area, cells(link.lines.len()).min(area.height / 3));
        canvas.lines(padded(top), &link.lines);

        let list_width = area.width;
        let frame = ListFrame::draw(canvas, area);
        frame.title(canvas, phrase!("outbox-heading"));
        frame.caption(canvas, "", self.list.position());
        let area = frame.rows;
        let rows = self.rows(world);
        if let Some(why) = world.cache.failure(QueryKind::Outbox) {
            list::empty(canvas, area, why);
        } else if rows.is_empty() && world.cache.latest(QueryKind::Outbox).is_some() {
            list::empty(canvas, area, phrase!("outbox-nothing-sent-yet"));
        }
        let heading = |index: usize| {
            let name = rows[index].section();
            (index == 0 || rows[index - 1].section() != name).then(|| name.label())
        };
        let height = |index: usize| {
            rows[index].height(world, list_width) + u16::from(heading(index).is_some())
        };
        self.list.draw(canvas, area, rows.len(), height, |canvas, index, area| {
            let area = list::headed(canvas, area, heading(index));
            let area = list::marked(canvas, area, index == self.list.index());
            rows[index].draw(world, canvas, list_width, area);
        });
    }
}

fn loss_dialog(item: &OutboxItem) -> Dialog {
    let advice = phrase!("outbox-loss-explanation");
    let text = sequence![format::dotted![item.label, item.subject], "\n\n", advice];
    let id = item.id;
    let dialog = Dialog::new(phrase!("outbox-lost-to-damage"), text)
        .dismiss(phrase!("outbox-keep-it-listed"));
    dialog.choice(phrase!("outbox-loss-dealt-with"), move |cx| cx.request(Request::Withdraw(id)))
}

fn describe_link(world: &World, doc: &mut Document) {
    let Some(status) = world.cache.status() else { return };
    let Some(link_error) = status.link.error else { return };
    let retry = format::countdown(world, status.link.wait).filter(|_| !link_error.needs_person());
    let retry = retry.map(|left| phrase!("outbox-trying-again", left));
    let last = status
        .link
        .last_contact
        .map(|at| phrase!("outbox-last-contact", when = format::when(world, at)));

    doc.para(
        format::dotted![format::sentence(link_error.label()), last, retry],
        if link_error.needs_person() { Tone::Attention } else { Tone::Strong },
    );
    doc.para(link_error.advice(), Tone::Quiet);
}
