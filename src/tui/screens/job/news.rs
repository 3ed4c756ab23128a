//! What the office has changed about a job, and the technician's answer to it.

use crate::language::{Phrase, phrase};
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::screen::ScreenContext;
use crate::tui::screens::alerts::{Alerts, Beneath};
use crate::tui::screens::prompt::{Field, Prompt, Purpose};
use crate::tui::theme::Tone;
use crate::tui::widgets::difference;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{format, schedule};
use crate::work::{
    Action, Alert, GivenAnswer, Job, JobAnswer, JobDetail, JobStatus, Request, Seen, SeenJob,
    Willingness,
};

pub(super) fn write(world: &World, detail: &JobDetail, doc: &mut Document) {
    if let Some(alert) = change(detail) {
        let headline = format::dotted![alert.headline(), format::when(world, alert.raised_at)];
        doc.hanging(Line::new("● ", Tone::Attention), &headline, Tone::Attention);
        write_alert(world, alert, doc);
    }
    if let Some(given) = detail.answer.as_ref().filter(|_| is_to_do(detail)) {
        write_answer(given, doc);
    }
}

/// The change that the technician has yet to acknowledge.
pub(in crate::tui) fn change(detail: &JobDetail) -> Option<&Alert> {
    detail.alerts.iter().find(|alert| alert.needs_acknowledging())
}

/// An alert's differences as old and new, and its remark.
pub(in crate::tui::screens) fn write_alert(world: &World, alert: &Alert, doc: &mut Document) {
    for changed in
        alert.differences(world.language(), |appointment| schedule::full(world, appointment))
    {
        difference::write(&changed, doc);
    }
    if !alert.remark().is_empty() {
        doc.para(alert.remark(), Tone::Plain);
    }
}

/// Warns a report's review of what the office has done to its job. Says whether there was anything.
pub(in crate::tui::screens) fn write_warning(
    world: &World,
    detail: &JobDetail,
    doc: &mut Document,
) -> bool {
    if is_called_off(detail) {
        doc.para(phrase!("job-report-goes-to-review"), Tone::Attention);
        return true;
    }
    let Some(alert) = change(detail) else { return false };
    if alert.changes_the_work() {
        doc.para(phrase!("job-change-unread"), Tone::Attention);
    } else {
        doc.para(phrase!("job-change-harmless"), Tone::Attention);
    }
    write_alert(world, alert, doc);
    true
}

/// Opens the page on which the job's change is acknowledged.
pub(in crate::tui::screens) fn read_change(detail: &JobDetail, cx: &mut ScreenContext<'_>) {
    if let Some(alert) = change(detail) {
        cx.open(Alerts::new(cx.world, Some(alert), Beneath::ItsJob));
    }
}

/// Enough of a job to decide whether to take it.
pub(in crate::tui::screens) fn write_job(world: &World, job: &Job, doc: &mut Document) {
    let when = job.schedule().map(|appointment| schedule::full(world, appointment));
    doc.field(phrase!("job-when"), when, Tone::Plain);
    doc.field(phrase!("job-site"), &job.address, Tone::Strong);
    let contact = job.contact.as_ref().map(|it| format::dotted![it.details.name, it.details.phone]);
    doc.field(phrase!("job-contact"), contact, Tone::Plain);
    doc.field(phrase!("job-asset"), &job.asset, Tone::Plain);
    doc.field(phrase!("job-to-do"), &job.description, Tone::Plain);
}

fn write_answer(given: &GivenAnswer, doc: &mut Document) {
    let reason = &given.answer.reason;
    let mut say = |mark: &str, text: Phrase, tone| doc.hanging(Line::new(mark, tone), text, tone);
    match (given.answer.answer, given.is_confirmed) {
        (Willingness::Accepted, true) => say("✓ ", phrase!("job-accepted"), Tone::Confirmed),
        (Willingness::Accepted, false) => {
            say("↑ ", phrase!("job-accepting"), Tone::Waiting);
        }
        (Willingness::Declined, true) => {
            let text = phrase!("job-declined", reason);
            say("× ", text, Tone::Strong);
        }
        (Willingness::Declined, false) => {
            say("↑ ", phrase!("job-declining", reason), Tone::Waiting);
        }
    }
}

/// Whether the office has cancelled the job, closed it or taken it away.
pub(super) fn is_called_off(detail: &JobDetail) -> bool {
    detail.taken_away || matches!(detail.job.status, JobStatus::Cancelled | JobStatus::Closed)
}

pub(super) fn is_to_do(detail: &JobDetail) -> bool {
    detail.local_status.is_open() && !detail.taken_away
}

/// These come after the job's other buttons, so that a change never alters what Enter does.
pub(super) fn offers(detail: &JobDetail) -> Vec<Offer> {
    let mut offers = Vec::new();
    if is_to_do(detail) && !detail.job.own {
        let is_begun = detail.has_draft || detail.timesheet.activity().is_some();
        let accept = KeyAction::Accept.button(phrase!("job-accept"));
        match detail.answer.as_ref().map(|given| given.answer.answer) {
            None if is_begun => {
                offers.extend([KeyAction::Accept, KeyAction::Decline].map(KeyAction::help_only))
            }
            None => offers.extend([accept, KeyAction::Decline.hint(phrase!("job-decline-hint"))]),
            Some(Willingness::Accepted) => offers.push(KeyAction::Decline.help_only()),
            Some(Willingness::Declined) => offers.push(accept),
        }
    }
    if change(detail).is_some() {
        offers.push(KeyAction::Alerts.button(phrase!("job-read-the-change")));
    }
    offers
}

pub(in crate::tui::screens) fn accept(job: &Job, cx: &mut ScreenContext<'_>) {
    cx.request(Request::queue(job.id, Action::AnswerJob(JobAnswer::accepting(job.version()))));
}

pub(in crate::tui::screens) fn decline(job: &Job) -> Prompt {
    let id = job.id;
    let version = job.version();
    let fields = vec![Field::line(phrase!("job-reason"), "")];
    let title = phrase!("job-decline-title", number = job.number);
    let prompt =
        Prompt::new(title, Purpose::Queues, fields, phrase!("job-decline"), move |texts, cx| {
            let answer = JobAnswer::declining(version.clone(), texts[0]);
            cx.request_and_close(Request::queue(id, Action::AnswerJob(answer)));
            Ok(())
        });
    prompt.with_intro(phrase!("job-decline-intro"))
}

/// What having the job's page open tells the store, if that is news to it.
pub(super) fn seen(detail: &JobDetail) -> Option<Seen> {
    let page = || Seen::Job(SeenJob::as_it_is(&detail.job));
    (!detail.is_seen && change(detail).is_none()).then(page)
}
