//! What the technician's timesheet and the office's have in common on the command line.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::common::Time;
use crate::work::{DayHours, DayRange, HoursEntry};

/// The days that a listing is of.
#[derive(Debug, Clone, Copy, clap::Args)]
pub(super) struct Days {
    /// The first day, such as 2027-01-04
    #[arg(long, value_name = "DATE")]
    from: Option<Date>,
    /// The last day
    #[arg(long, value_name = "DATE")]
    to: Option<Date>,
}

impl Days {
    pub(super) fn range(self) -> DayRange {
        DayRange { from: self.from, to: self.to }
    }
}

/// Hours and minutes, such as `7:05`.
pub(super) fn duration(minutes: u32) -> String {
    format!("{}:{:02}", minutes / 60, minutes % 60)
}

/// Its date, attendance, travel, work, jobs, and a note.
pub(super) fn day_row(day: &DayHours) -> [String; 6] {
    let notes = [(day.doubtful, "doubtful"), (!day.unconfirmed.is_zero(), "not all confirmed")];
    let notes = Vec::from_iter(notes.into_iter().filter_map(|(is, note)| is.then_some(note)));
    [
        day.date.to_string(),
        duration(day.minutes.attendance),
        duration(day.minutes.travel),
        duration(day.minutes.work),
        day.job_list(),
        notes.join(", "),
    ]
}

/// Its start, end, title, length, and a note.
pub(super) fn entry_row(entry: &HoursEntry, zone: &TimeZone) -> [String; 5] {
    let local = |time: Time| time.in_figures(zone);
    let until = entry.period.ended_at.map_or("running".into(), local);
    [
        local(entry.period.began_at),
        until,
        entry.title().to_string(),
        duration(entry.minutes),
        entry.note().to_string(),
    ]
}
