//! The unseen alerts, one at a time and in full, each with what can be done about it.
//!
//! The page does not change while it is being read. If its job changes again meanwhile, acknowledging
//! it does nothing, and the page then shows the whole change.

use ratatui::layout::Rect;

use super::conversation::Conversation;
use super::job::{self, news};
use super::outbox_item::OutboxItemScreen;
use crate::language::{Language, Phrase, phrase, sequence};
use crate::tui::canvas::Canvas;
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::screen::{Navigation, Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{Query, format};
use crate::work::{
    Alert, AlertId, AlertKind, ChangedField, CommandKind, Job, News, Request, Seen, Urgency,
};

const ACKNOWLEDGE: KeyAction = KeyAction::Press(0);
const OPEN: KeyAction = KeyAction::Press(1);
const SKIP: KeyAction = KeyAction::Press(2);
const CLEAR_NEW_JOBS: KeyAction = KeyAction::Press(3);

/// What lies under the page, which decides where it may lead.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum Beneath {
    /// Screens that can be closed with nothing lost.
    Saved,
    /// Typing that would be lost if the page led anywhere but back.
    Typing,
    /// The job whose change it shows. It closes once that is acknowledged.
    ItsJob,
}

pub(in crate::tui) struct Alerts {
    shown: Option<Alert>,
    /// The newest alert that there was when `shown` was chosen.
    newest: AlertId,
    /// Something has been done about `shown`, so the next one is due once that has gone.
    is_dealt_with: bool,
    beneath: Beneath,
    page: Page,
}

impl Alerts {
    /// It begins with `first`, or else with the most pressing alert.
    pub(in crate::tui) fn new(world: &World, first: Option<&Alert>, beneath: Beneath) -> Self {
        let mut alerts = Self {
            shown: None,
            newest: AlertId::default(),
            is_dealt_with: false,
            beneath,
            page: Page::default(),
        };
        alerts.show(world, first.or(unseen(world).first()));
        alerts
    }

    fn show(&mut self, world: &World, alert: Option<&Alert>) {
        self.shown = alert.cloned();
        self.newest = world.cache.unseen().map(|unseen| unseen.newest).unwrap_or_default();
        self.is_dealt_with = false;
        self.page = Page::default();
    }

    fn buttons(&self, world: &World, alert: &Alert) -> Vec<Offer> {
        let mut buttons = vec![ACKNOWLEDGE.button(phrase!("alerts-got-it"))];
        if self.beneath == Beneath::ItsJob {
            return buttons;
        }
        if self.beneath == Beneath::Saved {
            buttons.push(OPEN.button(match alert.news {
                News::Message { .. } => phrase!("alerts-open-the-conversation"),
                News::Ruling { .. } => phrase!("alerts-open-the-item"),
                News::NewJob(_) | News::Changed { .. } | News::CalledOff { .. } => {
                    phrase!("alerts-open-the-job")
                }
            }));
        }
        if job_to_answer(alert).is_some() && world.server_takes(CommandKind::AnswerJob) {
            buttons.extend([
                KeyAction::Accept.button(phrase!("alerts-accept")),
                KeyAction::Decline.button(phrase!("alerts-decline")),
            ]);
        }
        if unseen(world).len() > 1 {
            buttons.push(SKIP.button(phrase!("alerts-next")));
        }
        let new_jobs = world.cache.unseen().map_or(0, |unseen| unseen.count(AlertKind::New));
        if is_routine_new_job(alert) && new_jobs > 1 {
            buttons.push(CLEAR_NEW_JOBS.button(phrase!("alerts-clear-all-new")));
        }
        buttons
    }

    fn skip(&mut self, world: &World, from: AlertId) {
        let all = unseen(world);
        let next = all.iter().position(|alert| alert.id == from).map_or(0, |place| place + 1);
        self.show(world, all.get(next).or(all.first()));
    }
}

fn unseen(world: &World) -> &[Alert] {
    world.cache.unseen().map_or(&[], |unseen| &unseen.leading)
}

pub(in crate::tui) fn is_routine_new_job(alert: &Alert) -> bool {
    alert.kind == AlertKind::New && !alert.urgency.is_urgent()
}

fn changes_field(alert: &Alert, field: ChangedField) -> bool {
    let differences = alert.differences(Language::ENGLISH, |_| Phrase::EMPTY);
    differences.iter().any(|difference| difference.field == field)
}

fn job_to_answer(alert: &Alert) -> Option<&Job> {
    match &alert.news {
        News::NewJob(job) | News::Changed { current: job, .. } => Some(job),
        News::CalledOff { .. } | News::Message { .. } | News::Ruling { .. } => None,
    }
}

/// Leaves the screens beneath, whose drafts are saved, for the one that the alert is about.
fn open(alert: &Alert, cx: &mut ScreenContext<'_>) {
    cx.navigations.push(Navigation::Tab(0));
    if let Some(id) = alert.job {
        cx.open(job::Job::new(id));
    }
    match (&alert.news, alert.job) {
        (News::Message { .. }, Some(id)) => cx.open(Conversation::new(id)),
        (News::Ruling { decision, .. }, _) => cx.open(OutboxItemScreen::new(decision.command_id)),
        _ => {}
    }
}

/// An open report is read again if acknowledging this puts its draft on another form.
fn mark_draft_outdated(alert: &Alert, world: &mut World) {
    if let Some(job) = alert.job
        && changes_field(alert, ChangedField::Form)
    {
        world.drafts.edit(job, |editor| editor.store_copy.is_outdated = true);
    }
}

impl Screen for Alerts {
    fn title(&self, world: &World) -> Phrase {
        let total = world.cache.unseen().map_or(0, |unseen| unseen.total());
        let is_shown = |alert: &Alert| self.shown.as_ref().is_some_and(|it| it.id == alert.id);
        match unseen(world).iter().position(is_shown) {
            Some(place) if total > 1 => format::dotted![
                phrase!("alerts-from-the-office"),
                phrase!("part-of-whole", done = place + 1, total)
            ],
            _ => phrase!("alerts-from-the-office"),
        }
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        vec![Query::Unseen]
    }

    fn resume(&mut self, cx: &mut ScreenContext<'_>) {
        let world = &*cx.world;
        if !self.is_dealt_with || world.pending.is_some() || !world.cache.is_ready(&Query::Unseen) {
            return;
        }
        let Some(shown) = &self.shown else { return };
        let all = unseen(world);
        if all.iter().any(|alert| alert.id == shown.id) {
            return;
        }
        let renewed = all.iter().find(|it| it.job == shown.job && it.needs_acknowledging());
        match renewed.or(all.first().filter(|_| self.beneath != Beneath::ItsJob)) {
            Some(next) => self.show(world, Some(next)),
            None => cx.close(),
        }
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        Page::offers(self.shown.iter().flat_map(|alert| self.buttons(world, alert)).collect())
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        let Some(action) = self.page.navigate(action, &self.offers(cx.world)) else { return };
        let Some(alert) = self.shown.clone() else { return cx.close() };
        match (action, job_to_answer(&alert)) {
            (ACKNOWLEDGE, _) => cx.request(Request::See(Seen::Alerts(vec![alert.id]))),
            (CLEAR_NEW_JOBS, _) => cx.request(Request::See(Seen::NewJobs(self.newest))),
            (KeyAction::Accept, Some(job)) => {
                // The page closes or moves on, so nothing else would show that the key was taken.
                cx.notify(phrase!("alerts-accepting", number = job.number));
                news::accept(job, cx);
            }
            (KeyAction::Decline, Some(job)) => cx.open(news::decline(job)),
            (OPEN, _) => return open(&alert, cx),
            (SKIP, _) => return self.skip(cx.world, alert.id),
            (KeyAction::Back, _) => return cx.close(),
            _ => return,
        }
        self.is_dealt_with = true;
        mark_draft_outdated(&alert, cx.world);
    }

    fn shows_alerts_up_to(&self) -> AlertId {
        self.newest
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        self.page.draw_framed(canvas, area, &self.offers(world), |doc| match &self.shown {
            Some(alert) => describe(world, alert, doc),
            None => doc.para(phrase!("alerts-nothing-is-unseen"), Tone::Quiet),
        });
    }
}

fn describe(world: &World, alert: &Alert, doc: &mut Document) {
    let mark = match alert.urgency {
        Urgency::Routine => Line::default(),
        Urgency::High => {
            Line::new(world.say(sequence![" ", phrase!("alerts-urgent"), " "]), Tone::Alarm)
                .then(" ", Tone::Plain)
        }
        Urgency::Emergency => {
            Line::new(world.say(sequence![" ", phrase!("alerts-emergency"), " "]), Tone::Alarm)
                .then(" ", Tone::Plain)
        }
    };
    let headline = format::dotted![alert.headline(), format::when(world, alert.raised_at)];
    doc.hanging(mark, &headline, Tone::Accent);
    doc.para(&alert.subject, Tone::Strong);
    doc.gap();
    if let News::NewJob(job) = &alert.news {
        return news::write_job(world, job, doc);
    }
    news::write_alert(world, alert, doc);
    if matches!(alert.news, News::CalledOff { .. }) {
        doc.para(phrase!("alerts-no-longer-yours"), Tone::Plain);
    }
    if alert.changes_the_work() {
        doc.gap();
        doc.para(phrase!("alerts-report-will-stand"), Tone::Quiet);
        if changes_field(alert, ChangedField::Form) {
            doc.para(phrase!("alerts-draft-moves"), Tone::Quiet);
        }
        if changes_field(alert, ChangedField::Site) || changes_field(alert, ChangedField::Asset) {
            doc.para(phrase!("alerts-draft-keeps-answers"), Tone::Quiet);
        }
    }
}
