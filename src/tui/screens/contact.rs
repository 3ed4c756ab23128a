//! One contact, with their jobs to open.

use ratatui::layout::Rect;

use super::contacts::{act_on, offers_for};
use super::job::{self, Job};
use super::{limit_for, summary};
use crate::common::{ContactRef, JobRef};
use crate::language::{Phrase, ToPhrase, phrase};
use crate::tui::canvas::{Canvas, ClickTarget, cells, padded, split_top};
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::message::QueryKind;
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;

use crate::tui::widgets::list::{self, List};
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{Pointer, Query, QueryAnswer, format, schedule, status_text};
use crate::work::{ContactDetail, ContactJob};

pub(super) struct ContactScreen {
    id: ContactRef,
    list: List<JobRef>,
    limit: usize,
}

impl ContactScreen {
    pub(super) fn new(id: ContactRef) -> Self {
        Self { id, list: List::default(), limit: limit_for(0) }
    }

    fn query(&self) -> Query {
        Query::Contact { id: self.id, limit: self.limit }
    }

    fn detail<'a>(&self, world: &'a World) -> Option<&'a ContactDetail> {
        let QueryAnswer::Contact(detail) = world.cache.latest(QueryKind::Contact)? else {
            return None;
        };
        (detail.view.contact.id == self.id).then_some(detail)
    }
}

impl Screen for ContactScreen {
    fn title(&self, world: &World) -> Phrase {
        self.detail(world).map(|it| it.view.contact.details.name.to_phrase()).unwrap_or_default()
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        vec![self.query()]
    }

    fn refresh(&mut self, world: &mut World) {
        if let Some(detail) = self.detail(world) {
            self.list.follow(&detail.jobs, |row| row.job.id);
            self.limit = self.limit.max(limit_for(self.list.index()));
        }
    }

    /// Closes once the contact has been deleted, here or by the office.
    fn resume(&mut self, cx: &mut ScreenContext<'_>) {
        if cx.world.cache.is_ready(&self.query()) && self.detail(cx.world).is_none() {
            cx.close();
        }
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let mut offers = Vec::new();
        if let Some(detail) = self.detail(world) {
            offers.extend(
                (!detail.jobs.is_empty())
                    .then(|| KeyAction::Enter.hint(phrase!("contact-open-job"))),
            );
            offers.extend(offers_for(
                world,
                &detail.view.contact,
                KeyAction::Edit.hint(phrase!("contact-edit")),
            ));
        }
        offers.push(KeyAction::Back.hint(phrase!("contact-back")));
        offers.extend(keymap::motions());
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        let contact = self.detail(cx.world).map(|detail| detail.view.contact.clone());
        match (action, contact) {
            (KeyAction::Back, _) | (_, None) => cx.close(),
            (KeyAction::Enter, _) => {
                if let Some(&job) = self.list.key() {
                    cx.open(Job::new(job));
                }
            }
            (_, Some(contact)) => {
                if !self.list.navigate(action) {
                    act_on(action, contact, cx);
                }
            }
        }
    }

    fn on_pointer(&mut self, _: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        if self.list.press(target) {
            self.refresh(cx.world);
            self.act(KeyAction::Enter, cx);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let Some(ContactDetail { view, jobs }) = self.detail(world) else { return };
        let mut doc = world.document(padded(area).width);
        summary::contact(&view.contact.details, &mut doc);
        let progress = status_text::progress(world, view.progress);
        if progress.width() > 0 {
            doc.line(
                Line::new(world.say(phrase!("contact-changes")), Tone::Quiet)
                    .padded_to(10)
                    .join(progress),
            );
        }
        doc.heading(phrase!("contact-jobs"));
        if jobs.is_empty() {
            doc.para(phrase!("contact-no-jobs"), Tone::Quiet);
        }
        let (top, rest) = split_top(area, cells(doc.lines.len()).min(area.height / 2));
        canvas.lines(padded(top), &doc.lines);
        self.list.draw(
            canvas,
            rest,
            jobs.len(),
            |_| 2,
            |canvas, index, area| {
                let area = list::marked(canvas, area, index == self.list.index());
                draw_job(world, canvas, area, &jobs[index]);
            },
        );
    }
}

fn draw_job(world: &World, canvas: &mut Canvas, area: Rect, row: &ContactJob) {
    let (first, second) = split_top(area, 1);
    let first = canvas.right(first, &job::status(world, row.local_status, false));
    canvas.text(first, format::dotted![job::number(&row.job.number), row.job.title], Tone::Strong);
    let second = canvas.right(second, &status_text::progress(world, row.progress));
    let when = row.job.schedule().map(|it| schedule::full(world, it)).unwrap_or_default();
    canvas.text(second, format::dotted![when, row.job.asset, row.job.address], Tone::Quiet);
}
