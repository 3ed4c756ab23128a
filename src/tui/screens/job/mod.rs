//! The job page: all that the device knows about one job, with the next step as the first button.
//!
//! `sections` lists the parts of the page, each of which has a file here. `layout` arranges them
//! for the screen's size, and `actions` has the buttons and keys.

mod actions;
mod crew;
mod details;
mod documents;
mod layout;
mod messages;
pub(in crate::tui) mod news;
mod progress;
mod sections;
mod sent;
mod today;
mod visits;

use ratatui::layout::Rect;

pub(super) use self::details::status;
use self::layout::Layout;
pub(super) use self::sections::{brief, describe};
use super::WIDE;
use crate::common::JobRef;
use crate::language::{Phrase, phrase};
use crate::tui::canvas::Canvas;
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::message::QueryKind;
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::page::Page;
use crate::tui::world::World;
use crate::tui::{Query, format};
use crate::work::{JobDetail, Seen};

pub(in crate::tui) struct Job {
    id: JobRef,
    page: Page,
    /// It is a follow-up that has just been saved, and so is seldom the job to start next.
    is_just_raised: bool,
}

impl Job {
    pub(in crate::tui) fn new(id: JobRef) -> Self {
        Self { id, page: Page::default(), is_just_raised: false }
    }

    pub(in crate::tui) fn just_raised(id: JobRef) -> Self {
        Self { is_just_raised: true, ..Self::new(id) }
    }
}

impl Screen for Job {
    fn title(&self, world: &World) -> Phrase {
        world.cache.job(self.id).map(name).unwrap_or_default()
    }

    fn queries(&self, world: &World) -> Vec<Query> {
        let mut queries = vec![Query::Job(self.id)];
        queries.extend((world.size.width >= WIDE).then(|| today::query(world)));
        queries
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let own = world.cache.job(self.id).map(|detail| actions::offers(world, detail));
        let mut own = own.unwrap_or_default();
        if self.is_just_raised && own.iter().all(|offer| offer.action != KeyAction::Back) {
            own.insert(0, KeyAction::Back.button(phrase!("job-back-to-list")));
        }
        let mut offers = Page::offers(own);
        offers.extend([
            KeyAction::Outbox.hint(phrase!("job-outbox")),
            KeyAction::Export.help_only(),
            KeyAction::SyncNow.help_only(),
            KeyAction::Quit.help_only(),
        ]);
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        let Some(action) = self.page.navigate(action, &self.offers(cx.world)) else { return };
        self.is_just_raised = false;
        match cx.world.cache.job(self.id).cloned() {
            Some(detail) if action != KeyAction::Back => actions::act(action, &detail, cx),
            _ => cx.close(),
        }
    }

    fn shown_job(&self) -> Option<JobRef> {
        Some(self.id)
    }

    fn seen(&self, world: &World) -> Option<Seen> {
        news::seen(world.cache.job(self.id)?)
    }

    fn job(&self) -> Option<JobRef> {
        Some(self.id)
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let offers = self.offers(world);
        let layout = Layout::of(canvas.appearance, area, Page::text_height(canvas, area, &offers));
        self.page.draw(canvas, area, &offers, |doc| match world.cache.job(self.id) {
            Some(detail) => layout.write(world, detail, doc),
            None => doc.para(world.cache.failure(QueryKind::Job), Tone::Attention),
        });
    }
}

/// A follow-up has no number until the server has it.
pub(super) fn number(number: &str) -> Phrase {
    if number.is_empty() { phrase!("job-no-number-yet") } else { number.into() }
}

pub(super) fn name(detail: &JobDetail) -> Phrase {
    format::dotted![number(&detail.job.number), detail.job.title]
}
