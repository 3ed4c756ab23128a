//! Who did what to a job, and when: the office's changes and the technicians' work, in one list.

use std::time::Duration;

use minijinja::{Value, context};

use crate::common::Time;
use crate::language::{Phrase, ToPhrase, phrase};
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
        let entry = work_entry(clock, &event.technician, work, event.made_at, event.received_at);
        entries.push((event.made_at, entry));
    }
    for ReportVersion { filed, .. } in reports.iter().flatten() {
        let (at, work) = match &filed.amended {
            Some(amended) => (amended.at, phrase!("office-amended-report")),
            None => (
                filed.made_at,
                phrase!("office-reported", outcome = filed.report.outcome.status().label()),
            ),
        };
        entries.push((at, work_entry(clock, &filed.technician, work, at, filed.received_at)));
    }
    entries.sort_by_key(|(at, _)| *at);
    Ok(entries.into_iter().rev().map(|(_, entry)| entry).collect())
}

/// Work that reached the office some time after it was done says when.
fn work_entry(clock: &Clock, technician: &str, work: Phrase, at: Time, received_at: Time) -> Value {
    let is_delayed = received_at.since(at) >= Duration::from_mins(2);
    context! {
        at => clock.moment(at),
        author => technician,
        work,
        received => is_delayed.then(|| clock.moment(received_at)),
    }
}

/// The field's name, and its old and new values.
fn in_words(edit: &JobEdit, clock: &Clock) -> (Phrase, Phrase, Phrase) {
    fn worded<T>(
        field: Phrase,
        [old, new]: [&T; 2],
        word: impl Fn(&T) -> Phrase,
    ) -> (Phrase, Phrase, Phrase) {
        (field, word(old), word(new))
    }
    match edit {
        JobEdit::Number(old, new) => {
            worded(phrase!("office-number"), [old, new], String::to_phrase)
        }
        JobEdit::Title(old, new) => worded(phrase!("office-title"), [old, new], String::to_phrase),
        JobEdit::Priority(old, new) => {
            worded(phrase!("office-priority"), [old, new], String::to_phrase)
        }
        JobEdit::Customer(old, new) => {
            worded(phrase!("office-customer"), [old, new], String::to_phrase)
        }
        JobEdit::Site(old, new) => worded(phrase!("office-site"), [old, new], String::to_phrase),
        JobEdit::Asset(old, new) => worded(phrase!("office-asset"), [old, new], String::to_phrase),
        JobEdit::Instructions(old, new) => {
            worded(phrase!("office-instructions"), [old, new], String::to_phrase)
        }
        JobEdit::Status(old, new) => worded(phrase!("office-status"), [old, new], |it| it.label()),
        JobEdit::Technicians(old, new) => {
            worded(phrase!("office-technicians"), [old, new], |it| Phrase::listed(it))
        }
        JobEdit::Form(old, new) => worded(phrase!("office-form"), [old, new], Option::to_phrase),
        JobEdit::Appointment(old, new) => {
            worded(phrase!("office-appointment"), [old, new], |schedule| {
                schedule.map(|it| clock.appointment(it)).unwrap_or_default()
            })
        }
        JobEdit::DurationMinutes(old, new) => {
            worded(phrase!("office-duration"), [old, new], |minutes| {
                minutes.map(|it| phrase!("minutes", minutes = it)).unwrap_or_default()
            })
        }
    }
}
