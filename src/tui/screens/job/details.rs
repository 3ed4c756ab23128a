//! A job's status, appointment, site and instructions.

use super::crew;
use crate::language::{phrase, sequence};
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{format, schedule, status_text};
use crate::work::{HoursEntry, JobDetail, JobStatus, Urgency};

pub(in crate::tui::screens) fn status(world: &World, status: JobStatus, taken_away: bool) -> Line {
    if taken_away {
        return Line::new(world.say(phrase!("job-no-longer-yours")), Tone::Attention);
    }
    let tone = match status {
        JobStatus::Cancelled => Tone::Attention,
        JobStatus::Travelling | JobStatus::InProgress => Tone::Accent,
        _ => Tone::Plain,
    };
    Line::new(world.say(status.label()), tone)
}

/// The job's status and timer, followed by its facts.
pub(super) fn write(world: &World, detail: &JobDetail, doc: &mut Document) {
    let label = Line::new(world.say(phrase!("job-status")), Tone::Quiet).padded_to(10);
    let mut line = label.join(status(world, detail.local_status, detail.taken_away));
    if detail.local_status != detail.job.status {
        line = line.then(
            world.say(sequence![phrase!("list-comma"), phrase!("job-not-yet-confirmed")]),
            Tone::Quiet,
        );
    }
    doc.line(line);
    let timer = detail.timesheet.spent(world.now).map(format::time_spent);
    match timer {
        Some(timer) if !HoursEntry::left_running(&detail.stretches, world.now).is_empty() => {
            doc.field(
                phrase!("job-time"),
                format::dotted![timer, phrase!("job-timer-left-on")],
                Tone::Attention,
            );
        }
        timer => doc.field(phrase!("job-time"), timer, Tone::Plain),
    }
    write_facts(world, detail, doc);
}

/// When and where the office wants the job done.
pub(super) fn write_facts(world: &World, detail: &JobDetail, doc: &mut Document) {
    let job = &detail.job;
    let when = job.schedule().map(|appointment| schedule::full(world, appointment));
    let duration =
        job.duration_minutes.map(|it| phrase!("job-takes", minutes = format::minutes(it)));
    doc.field(phrase!("job-when"), format::dotted![when, duration], Tone::Time);
    doc.field(phrase!("job-with"), crew::names(detail), Tone::Plain);
    let tone = match Urgency::of(&job.priority) {
        Urgency::Emergency if detail.local_status.is_open() => Tone::Attention,
        Urgency::High if detail.local_status.is_open() => Tone::Waiting,
        _ => Tone::Plain,
    };
    if !status_text::is_usual_priority(&job.priority) {
        doc.field(phrase!("job-priority"), &job.priority, tone);
    }
    doc.field(phrase!("job-site"), &job.address, Tone::Strong);
    if let Some(contact) = &job.contact {
        let contact = &contact.details;
        let text = format::dotted![contact.name, contact.phone, contact.email];
        doc.field(phrase!("job-contact"), &text, Tone::Plain);
    }
    doc.field(
        if job.assets.is_empty() { phrase!("field-asset") } else { phrase!("field-assets") },
        &job.asset,
        Tone::Plain,
    );
}

pub(super) fn write_instructions(_: &World, detail: &JobDetail, doc: &mut Document) {
    if !detail.job.description.is_empty() {
        doc.para(&detail.job.description, Tone::Plain);
    }
}
