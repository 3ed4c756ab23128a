//! The job page's buttons and keys: which are offered, and what each does.

use super::progress::{is_new_visit, last_report, report_to_amend, returned_report, stuck_item};
use super::{crew, name, news};
use crate::language::phrase;
use crate::outbox::Phase;
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::screen::ScreenContext;
use crate::tui::screens::conversation::Conversation;
use crate::tui::screens::dialog::Dialog;
use crate::tui::screens::documents::Documents;
use crate::tui::screens::outbox_item::OutboxItemScreen;
use crate::tui::screens::{customer_copy, export, history, work_prompts};
use crate::tui::world::World;
use crate::tui::{Effect, Intent};
use crate::work::{
    Action, Activity, Cancellation, CommandKind, ExportScope, JobDetail, JobStatus, Parent,
    Progress, Request,
};

/// What can be done with a job now. The first button is the one that Enter presses.
pub(super) fn offers(world: &World, detail: &JobDetail) -> Vec<Offer> {
    let mut offers = after_work_offers(detail);
    offers.extend(work_offers(detail));
    // A report that is stuck is put right under "Report", and one that was returned comes first.
    let can_amend = has_reported(detail) && report_to_amend(detail).is_some();
    if can_amend && !detail.has_draft && returned_report(detail).is_none() {
        offers.push(KeyAction::Amend.button(phrase!("job-amend")));
    }
    offers.push(KeyAction::Note.button(phrase!("job-note")));
    offers.push(if detail.conversation.is_empty() {
        KeyAction::Messages.help_only()
    } else {
        KeyAction::Messages.hint(phrase!("job-messages"))
    });
    offers.push(if detail.visits.is_empty() {
        KeyAction::History.help_only()
    } else {
        KeyAction::History.hint(phrase!("job-history"))
    });
    offers.push(if detail.documents.is_empty() {
        KeyAction::Documents.help_only()
    } else {
        KeyAction::Documents.hint(phrase!("job-documents"))
    });
    offers.push(KeyAction::FollowUp.button(phrase!("job-follow-up")));
    offers
        .extend(last_report(detail).map(|_| KeyAction::SendCopy.button(phrase!("job-email-copy"))));
    if detail.job.status == JobStatus::Completed {
        offers.push(KeyAction::Reopen.button(phrase!("job-reopen")));
    }
    if detail.local_status.is_open() && detail.job.own {
        offers.push(KeyAction::Remove.button(phrase!("job-cancel-job")));
    }
    if detail.job.contact.is_some() {
        offers.push(KeyAction::Edit.help_only());
    }
    offers.extend(news::offers(detail));
    offers.retain(|offer| kind_of_work(offer.action).is_none_or(|kind| world.server_takes(kind)));
    offers
}

pub(super) fn act(action: KeyAction, detail: &JobDetail, cx: &mut ScreenContext<'_>) {
    let id = detail.job.id;
    match action {
        KeyAction::Travel => cx.request(Request::track(id, Activity::Travel)),
        KeyAction::Start => cx.request(Request::track(id, Activity::Work)),
        KeyAction::Pause => crew::pause(detail, cx),
        KeyAction::Advance if next_activity(detail) == Activity::Pause => crew::pause(detail, cx),
        KeyAction::Advance => cx.request(Request::track(id, next_activity(detail))),
        KeyAction::Accept => news::accept(&detail.job, cx),
        KeyAction::Decline => cx.open(news::decline(&detail.job)),
        KeyAction::Alerts => news::read_change(detail, cx),
        KeyAction::Report => cx.request(Intent::OpenDraft(id)),
        KeyAction::Amend => {
            if let Some(report) = report_to_amend(detail) {
                cx.request(Intent::OpenAmendment(report));
            }
        }
        KeyAction::Export => cx.open(export::prompt(ExportScope::Job(id))),
        KeyAction::Reopen => {
            cx.notify(phrase!("job-asking-the-server"));
            cx.effects.push(Effect::Reopen(id));
        }
        KeyAction::Note => cx.open(work_prompts::new_note(cx.world, detail)),
        KeyAction::SendCopy => cx.open(customer_copy::for_job(detail)),
        KeyAction::Messages => cx.open(Conversation::new(id)),
        KeyAction::History => history::open(detail, cx),
        KeyAction::Documents => cx.open(Documents::new(id)),
        KeyAction::FollowUp => cx.open(work_prompts::new_follow_up(
            cx.world,
            Parent::Job(id),
            &cx.world.language().write(&name(detail)),
        )),
        KeyAction::Edit => {
            if let Some(contact) = &detail.job.contact {
                cx.open(work_prompts::edit_contact(cx.world, contact));
            }
        }
        KeyAction::Remove => cx.open(confirm_cancellation(detail)),
        KeyAction::Resolve => {
            if let Some(item) = stuck_item(detail) {
                cx.open(OutboxItemScreen::new(item.id));
            }
        }
        _ => {}
    }
}

/// The kind of work that an action on a job leads to.
fn kind_of_work(action: KeyAction) -> Option<CommandKind> {
    use KeyAction::{Advance, Edit, FollowUp, Note, Pause, Remove, Reopen, Report, Start, Travel};
    match action {
        Travel | Start | Pause | Advance => Some(CommandKind::TrackTime),
        KeyAction::Accept | KeyAction::Decline => Some(CommandKind::AnswerJob),
        Report => Some(CommandKind::SubmitReport),
        KeyAction::SendCopy => Some(CommandKind::SendCopy),
        KeyAction::Amend => Some(CommandKind::AmendReport),
        Note => Some(CommandKind::AddNote),
        FollowUp => Some(CommandKind::CreateJob),
        Edit => Some(CommandKind::EditContact),
        Remove => Some(CommandKind::CancelJob),
        Reopen => Some(CommandKind::ReopenJob),
        _ => None,
    }
}

/// The buttons that come first once work has been sent: its problem, or else the way back.
fn after_work_offers(detail: &JobDetail) -> Vec<Offer> {
    // A member's time needs no report, so their work is over once their timer has stopped.
    let has_time_to_report = detail.timesheet.activity().is_some() && !detail.is_led_by_another();
    let is_under_way = detail.has_draft || detail.timesheet.is_running() || has_time_to_report;
    let is_reported = last_report(detail).is_some() && !is_new_visit(detail);
    let is_over = is_reported || !detail.local_status.is_open();
    let mut offers = Vec::new();
    let is_returned = returned_report(detail).is_some();
    if is_returned && !detail.has_draft {
        offers.push(KeyAction::Amend.button(phrase!("job-amend-the-report")));
    }
    if detail.progress == Progress::Attention {
        let is_stuck = !is_returned || stuck_item(detail).is_some();
        offers.extend(is_stuck.then(|| KeyAction::Resolve.button(phrase!("job-see-why"))));
    } else if is_over && !is_under_way {
        offers.push(KeyAction::Back.button(phrase!("job-back-to-list")));
    }
    if stuck_item(detail).is_some_and(|item| item.phase == Phase::InReview) {
        offers.push(KeyAction::Resolve.button(phrase!("job-see-why")));
    }
    offers
}

/// The timer's buttons and the report's, with the usual next step first.
fn work_offers(detail: &JobDetail) -> Vec<Offer> {
    let mut offers = timer_offers(detail);
    if detail.has_draft {
        offers.insert(0, KeyAction::Report.button(phrase!("job-continue-report")));
    } else if detail.local_status != JobStatus::Completed || detail.completed_by_crew {
        let is_working = detail.timesheet.activity() == Some(Activity::Work);
        let place = if is_working && !detail.is_led_by_another() { 0 } else { offers.len() };
        let label = if has_reported(detail) {
            phrase!("button-report-new-visit")
        } else {
            phrase!("button-report")
        };
        offers.insert(place, KeyAction::Report.button(label));
    }
    offers
}

/// Whether their last visit has a report that is confirmed or on its way.
fn has_reported(detail: &JobDetail) -> bool {
    let last = last_report(detail).and_then(|item| item.report);
    let mut versions = detail.items.iter().filter(|item| last.is_some() && item.report == last);
    versions.any(|item| item.phase == Phase::Confirmed || item.phase.is_waiting())
}

fn timer_offers(detail: &JobDetail) -> Vec<Offer> {
    let travel = KeyAction::Travel.button(phrase!("job-travel"));
    let start = KeyAction::Start.button(phrase!("job-start-work"));
    let pause = KeyAction::Pause.button(phrase!("job-pause"));
    let advance = KeyAction::Advance.help_only();
    match detail.timesheet.activity() {
        None if detail.local_status.is_open() => vec![travel, start, advance],
        None => Vec::new(),
        Some(Activity::Travel) => vec![start, pause, advance],
        Some(Activity::Work) => vec![pause, KeyAction::Travel.help_only(), advance],
        Some(Activity::Pause) => {
            vec![KeyAction::Start.button(phrase!("job-resume-work")), travel, advance]
        }
    }
}

fn next_activity(detail: &JobDetail) -> Activity {
    match detail.timesheet.activity() {
        None => Activity::Travel,
        Some(Activity::Travel | Activity::Pause) => Activity::Work,
        Some(Activity::Work) => Activity::Pause,
    }
}

fn confirm_cancellation(detail: &JobDetail) -> Dialog {
    let cancel = Request::queue(detail.job.id, Action::CancelJob(Cancellation {}));
    Dialog::new(phrase!("job-cancel-follow-up"), detail.job.title.clone())
        .dismiss(phrase!("job-keep-it"))
        .choice(phrase!("job-cancel-the-job"), move |cx| cx.request(cancel.clone()))
}
