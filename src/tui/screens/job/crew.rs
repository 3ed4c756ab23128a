//! Who else is on a job, who leads it, and what they have done on it so far.

use super::visits;
use crate::language::{Phrase, phrase, sequence};
use crate::tui::format;
use crate::tui::screen::ScreenContext;
use crate::tui::screens::dialog::Dialog;
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::text::{Line, width};
use crate::tui::world::World;
use crate::work::{Activity, CrewTime, JobDetail, Relation, Request, TimeSpent};

/// The others on the job, and who is to report.
pub(super) fn names(detail: &JobDetail) -> Phrase {
    let crew = &detail.job.crew;
    match (detail.job.is_lead, crew.split_first()) {
        (Some(true), Some(_)) => format::dotted![Phrase::listed(crew), phrase!("job-you-lead")],
        (Some(false), Some((lead, rest))) => {
            Phrase::listed([phrase!("job-lead", lead), Phrase::listed(rest)])
        }
        _ => Phrase::listed(crew),
    }
}

/// The time of the others, and the reports on the job itself.
pub(super) fn write(world: &World, detail: &JobDetail, doc: &mut Document) {
    doc.labels(detail.crew_time.iter().map(|it| width(&it.technician) + 2).fold(10, usize::max));
    for time in &detail.crew_time {
        doc.field(&time.technician, spent(time), Tone::Plain);
    }
    for row in detail.visits.iter().filter(|row| row.relation == Relation::Job) {
        visits::write_row(world, row, doc);
    }
}

fn spent(time: &CrewTime) -> Phrase {
    let CrewTime { travel_minutes, work_minutes, .. } = *time;
    let spent = TimeSpent { travel_minutes, work_minutes, ..TimeSpent::default() };
    let now = match time.activity {
        Some(Activity::Travel) => phrase!("job-on-the-way"),
        Some(Activity::Work) => phrase!("job-at-work"),
        Some(Activity::Pause) | None => Phrase::EMPTY,
    };
    if spent == TimeSpent::default() && !now.is_empty() {
        return now;
    }
    format::dotted![format::time_spent(spent), now]
}

/// What a member needs to know about the report, for the top of the page.
pub(super) fn write_notice(world: &World, detail: &JobDetail, doc: &mut Document) {
    if detail.taken_away {
        return;
    }
    let completed = match detail.completion_by_crew() {
        Some(visit) => {
            phrase!(
                "job-completed-by",
                technician = visit.technician,
                when = format::when(world, visit.at)
            )
        }
        None if detail.completed_by_crew => phrase!("job-completed-by-crew"),
        None => return write_role(detail, doc),
    };
    if detail.timesheet.is_running() {
        let text = sequence![completed, " ", phrase!("job-timer-still-running")];
        doc.hanging(Line::new("! ", Tone::Attention), &text, Tone::Attention);
    } else if detail.completed_by_crew {
        let rest = if detail.is_led_by_another() {
            phrase!("job-time-needs-no-report")
        } else {
            phrase!("job-can-still-report")
        };
        doc.hanging(Line::new("! ", Tone::Accent), sequence![completed, " ", rest], Tone::Plain);
    }
}

fn write_role(detail: &JobDetail, doc: &mut Document) {
    let is_shown = detail.is_led_by_another() && detail.local_status.is_open();
    if let Some(lead) = detail.job.crew.first().filter(|_| is_shown) {
        let text = phrase!("job-lead-writes-report", lead);
        doc.para(&text, Tone::Quiet);
    }
}

/// Pauses the timer. If it has run past the job's completion, only the technician knows whether
/// they were still at work, so it asks.
pub(super) fn pause(detail: &JobDetail, cx: &mut ScreenContext<'_>) {
    let now = Request::track(detail.job.id, Activity::Pause);
    let Some((visit, then)) =
        detail.completion_by_crew().zip(detail.stop_at_completion(cx.world.now))
    else {
        return cx.request(now);
    };
    let at = format::when(cx.world, visit.at);
    let text = phrase!("job-timer-ran-on", technician = visit.technician, at);
    cx.open(
        Dialog::new(phrase!("job-ask-when-stopped"), text)
            .dismiss(phrase!("job-not-yet"))
            .choice(phrase!("job-with-the-job"), move |cx| cx.request(then.clone()))
            .choice(phrase!("job-just-now"), move |cx| cx.request(now.clone())),
    );
}
