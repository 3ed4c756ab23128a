//! Where the work on a job stands, in a sentence at the top of its page.

use super::{crew, news};
use crate::common::ReportId;
use crate::language::{Phrase, phrase};
use crate::outbox::{Phase, waiting_notice};
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{format, status_text};
use crate::work::{CommandKind, JobDetail, JobStatus, OutboxItem, Progress, Urgency};

pub(super) fn write(world: &World, detail: &JobDetail, doc: &mut Document) {
    let priority = &detail.job.priority;
    if news::is_to_do(detail) && Urgency::of(priority) == Urgency::Emergency {
        doc.line(status_text::urgency(Urgency::Emergency, priority));
    }
    write_progress(world, detail, doc);
    if let Some(note) = returned_report(detail).and_then(OutboxItem::to_amend) {
        let text = phrase!("job-amendment-asked", note);
        doc.hanging(Line::new("! ", Tone::Attention), &text, Tone::Attention);
    }
    let report = last_report(detail);
    crew::write_notice(world, detail, doc);
    if news::is_called_off(detail) && report.is_none() && !detail.job.own {
        let text = phrase!("job-taken-back");
        doc.hanging(Line::new("! ", Tone::Attention), text, Tone::Plain);
    }
    if let Some(transfer) = report.and_then(|report| status_text::transfer(world, report)) {
        doc.line(Line::new("  ", Tone::Plain).join(transfer));
    }
}

fn write_progress(world: &World, detail: &JobDetail, doc: &mut Document) {
    let mut say = |mark: &str, text: Phrase, tone| doc.hanging(Line::new(mark, tone), text, tone);
    match detail.progress {
        Progress::Untouched => {}
        Progress::Attention => {
            if let Some(item) = stuck_item(detail) {
                let state = item.phase.label();
                let cause = status_text::cause(world, item);
                say(
                    "! ",
                    item.label.clone().with_detail(format::dotted![state, cause]),
                    Tone::Attention,
                );
            }
        }
        Progress::Draft => say("✎ ", phrase!("job-has-draft"), Tone::Draft),
        Progress::InReview => {
            say("… ", phrase!("job-not-accepted-yet"), Tone::Waiting);
        }
        Progress::Waiting => say("↑ ", waiting_notice(), Tone::Waiting),
        Progress::NotAccepted => say("× ", phrase!("job-not-accepted-kept"), Tone::Quiet),
        Progress::Confirmed if is_new_visit(detail) => {
            say("▶ ", phrase!("job-new-visit"), Tone::Accent);
        }
        Progress::Confirmed => say("✓ ", confirmation(detail), Tone::Confirmed),
    }
}

fn confirmation(detail: &JobDetail) -> Phrase {
    match last_report(detail) {
        Some(report) if report.decision.is_some() => {
            phrase!("job-report-accepted-by-office")
        }
        Some(report) if report.kind == CommandKind::AmendReport => {
            phrase!("job-amendment-confirmed")
        }
        Some(_) => phrase!("job-report-confirmed"),
        None => phrase!("job-updates-confirmed"),
    }
}

/// The item to deal with first: one that was refused comes before those that it holds up.
pub(super) fn stuck_item(detail: &JobDetail) -> Option<&OutboxItem> {
    let stuck = detail.items.iter().filter(|item| item.phase.needs_person());
    stuck.min_by_key(|item| (item.phase == Phase::InReview, item.phase == Phase::Blocked))
}

pub(super) fn last_report(detail: &JobDetail) -> Option<&OutboxItem> {
    let reports = detail.items.iter().filter(|item| item.kind.is_report());
    reports.rev().find(|item| item.phase != Phase::Replaced)
}

pub(super) fn returned_report(detail: &JobDetail) -> Option<&OutboxItem> {
    detail.items.iter().find(|item| item.to_amend().is_some())
}

/// The report that the office has returned, or else that of the latest visit.
pub(super) fn report_to_amend(detail: &JobDetail) -> Option<ReportId> {
    let is_kept = |report| detail.items.iter().any(|item| item.amendable_report() == Some(report));
    let firsts = detail.items.iter().filter(|item| item.kind == CommandKind::SubmitReport);
    let latest = firsts.rev().filter_map(|item| item.report).find(|&report| is_kept(report));
    returned_report(detail).and_then(|item| item.report).or(latest)
}

/// Whether the job has been scheduled again since its report was confirmed.
pub(super) fn is_new_visit(detail: &JobDetail) -> bool {
    detail.local_status == JobStatus::Scheduled
        && !detail.taken_away
        && last_report(detail)
            .is_some_and(|item| item.phase == Phase::Confirmed && item.decision.is_none())
}
