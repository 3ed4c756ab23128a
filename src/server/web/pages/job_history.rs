//! Who did what to a job, and when: the office's changes and the technicians' work, in one list.

use std::time::Duration;

use minijinja::{Value, context};

use crate::common::Time;
use crate::server::Error;
use crate::server::admin::{JobSummary, ReportVersion};
use crate::server::records::job_log::JobEdit;
use crate::server::web::clock::Clock;
use crate::server::web::request::Request;

/// Newest first. `reports` has the versions of each of its reports.
pub(super) fn entries(
    request: &Request<'_>,
    job: &JobSummary,
    reports: &[Vec<ReportVersion>],
) -> Result<Vec<Value>, Error> {
    let clock = &request.clock;
    let mut entries: Vec<(Time, Value)> = Vec::new();
    for logged in request.database.job_log(&job.number)? {
        let changes = logged.edits.iter().flatten().map(|edit| {
            let (field, old, new) = in_words(edit, clock);
            context! { field, old, new }
        });
        let entry = context! {
            at => clock.moment(logged.at),
            author => logged.author.as_deref(),
            is_creation => logged.edits.is_none(),
            changes => Vec::from_iter(changes),
        };
        entries.push((logged.at, entry));
    }
    // Notes are in the conversation.
    let events = request.database.events(Some(&job.number))?.into_iter();
    for event in events.filter(|event| event.action.note().is_none()) {
        let work = event.action.summary();
        let entry = work_entry(
            clock,
            &event.technician,
            &work.to_string(),
            event.made_at,
            event.received_at,
        );
        entries.push((event.made_at, entry));
    }
    for ReportVersion { filed, .. } in reports.iter().flatten() {
        let (at, work) = match &filed.amended {
            Some(amended) => (amended.at, "amended their report".into()),
            None => (filed.made_at, format!("reported: {}", filed.report.outcome.status().label())),
        };
        entries.push((at, work_entry(clock, &filed.technician, &work, at, filed.received_at)));
    }
    entries.sort_by_key(|(at, _)| *at);
    Ok(entries.into_iter().rev().map(|(_, entry)| entry).collect())
}

/// Work that reached the office some time after it was done says when.
fn work_entry(clock: &Clock, technician: &str, work: &str, at: Time, received_at: Time) -> Value {
    let is_delayed = received_at.since(at) >= Duration::from_mins(2);
    context! {
        at => clock.moment(at),
        author => technician,
        work,
        received => is_delayed.then(|| clock.moment(received_at)),
    }
}

/// The field's name, and its old and new values.
fn in_words(edit: &JobEdit, clock: &Clock) -> (&'static str, String, String) {
    fn worded<T>(
        field: &'static str,
        [old, new]: [&T; 2],
        word: impl Fn(&T) -> String,
    ) -> (&'static str, String, String) {
        (field, word(old), word(new))
    }
    match edit {
        JobEdit::Number(old, new) => worded("number", [old, new], String::clone),
        JobEdit::Title(old, new) => worded("title", [old, new], String::clone),
        JobEdit::Priority(old, new) => worded("priority", [old, new], String::clone),
        JobEdit::Customer(old, new) => worded("customer", [old, new], String::clone),
        JobEdit::Site(old, new) => worded("site", [old, new], String::clone),
        JobEdit::Asset(old, new) => worded("asset", [old, new], String::clone),
        JobEdit::Instructions(old, new) => worded("instructions", [old, new], String::clone),
        JobEdit::Status(old, new) => worded("status", [old, new], |it| it.label().to_string()),
        JobEdit::Technicians(old, new) => worded("technicians", [old, new], |it| it.join(", ")),
        JobEdit::Form(old, new) => worded("form", [old, new], |it| it.clone().unwrap_or_default()),
        JobEdit::Appointment(old, new) => worded("appointment", [old, new], |schedule| {
            schedule.map(|it| clock.appointment(it)).unwrap_or_default()
        }),
        JobEdit::DurationMinutes(old, new) => worded("duration", [old, new], |minutes| {
            minutes.map(|it| format!("{it} min")).unwrap_or_default()
        }),
    }
}
