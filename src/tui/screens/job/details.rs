//! A job's status, appointment, site and instructions.

use super::crew;
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{format, schedule, status_text};
use crate::work::{HoursEntry, JobDetail, JobStatus, Urgency};

pub(in crate::tui::screens) fn status(status: JobStatus, taken_away: bool) -> Line {
    if taken_away {
        return Line::new("no longer yours", Tone::Attention);
    }
    let tone = match status {
        JobStatus::Cancelled => Tone::Attention,
        JobStatus::Travelling | JobStatus::InProgress => Tone::Accent,
        _ => Tone::Plain,
    };
    Line::new(status.label(), tone)
}

/// The job's status and timer, followed by its facts.
pub(super) fn write(world: &World, detail: &JobDetail, doc: &mut Document) {
    let label = Line::new("Status", Tone::Quiet).padded_to(10);
    let mut line = label.join(status(detail.local_status, detail.taken_away));
    if detail.local_status != detail.job.status {
        line = line.then(", not yet confirmed", Tone::Quiet);
    }
    doc.line(line);
    let timer = detail.timesheet.spent(world.now).map(format::time_spent);
    match timer {
        Some(timer) if !HoursEntry::left_running(&detail.stretches, world.now).is_empty() => {
            doc.field("Time", &format::dotted([&timer, "was it left on?"]), Tone::Attention);
        }
        timer => doc.field("Time", &timer.unwrap_or_default(), Tone::Plain),
    }
    write_facts(world, detail, doc);
}

/// When and where the office wants the job done.
pub(super) fn write_facts(world: &World, detail: &JobDetail, doc: &mut Document) {
    let job = &detail.job;
    let when = job.schedule().map(|appointment| schedule::full(world, appointment));
    let duration = job.duration_minutes.map(|it| format!("takes {}", format::minutes(it)));
    doc.field("When", &format::dotted(when.into_iter().chain(duration)), Tone::Time);
    doc.field("With", &crew::names(detail), Tone::Plain);
    let tone = match Urgency::of(&job.priority) {
        Urgency::Emergency if detail.local_status.is_open() => Tone::Attention,
        Urgency::High if detail.local_status.is_open() => Tone::Waiting,
        _ => Tone::Plain,
    };
    if !status_text::is_usual_priority(&job.priority) {
        doc.field("Priority", &job.priority, tone);
    }
    doc.field("Site", &job.address, Tone::Strong);
    if let Some(contact) = &job.contact {
        let contact = &contact.details;
        let text = format::dotted([&contact.name, &contact.phone, &contact.email]);
        doc.field("Contact", &text, Tone::Plain);
    }
    doc.field(if job.assets.is_empty() { "Asset" } else { "Assets" }, &job.asset, Tone::Plain);
}

pub(super) fn write_instructions(_: &World, detail: &JobDetail, doc: &mut Document) {
    if !detail.job.description.is_empty() {
        doc.para(&detail.job.description, Tone::Plain);
    }
}
