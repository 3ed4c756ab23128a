//! Times in words, as they read at the office now.

use std::ops::Range;

use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use minijinja::value::Object;

use crate::common::Time;
use crate::work::Schedule;

/// The present, in the firm's zone.
#[derive(Debug, Clone)]
pub(super) struct Clock {
    pub(super) now: Time,
    pub(super) zone: TimeZone,
}

impl Object for Clock {}

impl Clock {
    pub(super) fn today(&self) -> Date {
        self.date_of(self.now)
    }

    pub(super) fn date_of(&self, time: Time) -> Date {
        self.zone.to_datetime(time.0).date()
    }

    pub(super) fn monday_of(day: Date) -> Date {
        day.saturating_sub(day.weekday().to_monday_zero_offset().days())
    }

    /// From the start of `first` to the end of `last`.
    pub(super) fn span(&self, first: Date, last: Date) -> Range<Time> {
        Schedule::Days { first, last }.span(&self.zone)
    }

    /// `Mon 4 Jan`, with the year if it is not this one.
    pub(super) fn day(&self, day: Date) -> String {
        let is_this_year = day.year() == self.today().year();
        day.strftime(if is_this_year { "%a %-d %b" } else { "%a %-d %b %Y" }).to_string()
    }

    /// `09:30`.
    pub(super) fn time_of_day(&self, time: Time) -> String {
        self.zone.to_datetime(time.0).strftime("%H:%M").to_string()
    }

    /// `Mon 4 Jan, 09:30`.
    pub(super) fn moment(&self, time: Time) -> String {
        format!("{}, {}", self.day(self.date_of(time)), self.time_of_day(time))
    }

    /// `40 min ago`.
    pub(super) fn ago(&self, time: Time) -> String {
        match self.now.since(time).as_secs() / 60 {
            0..2 => "just now".into(),
            minutes @ 2..120 => format!("{minutes} min ago"),
            minutes @ 120..2880 => format!("{} h ago", minutes / 60),
            minutes => format!("{} days ago", minutes / 1440),
        }
    }

    /// An appointment with its day: `Mon 4 Jan, 08:00–12:00`.
    pub(super) fn appointment(&self, schedule: Schedule) -> String {
        match schedule {
            Schedule::At(at) => self.moment(at),
            Schedule::Day(day) => self.day(day),
            Schedule::Days { first, last } => format!("{} to {}", self.day(first), self.day(last)),
            Schedule::Window { from, until } if self.date_of(from) == self.date_of(until) => {
                format!("{}–{}", self.moment(from), self.time_of_day(until))
            }
            Schedule::Window { from, until } => {
                format!("{} to {}", self.moment(from), self.moment(until))
            }
        }
    }

    /// An appointment under the heading of its day: `08:00–12:00`, or nothing for any time.
    pub(super) fn appointment_in_day(&self, schedule: Schedule) -> String {
        match schedule {
            Schedule::At(at) => self.time_of_day(at),
            Schedule::Day(_) => String::new(),
            Schedule::Window { from, until } if self.date_of(from) == self.date_of(until) => {
                format!("{}–{}", self.time_of_day(from), self.time_of_day(until))
            }
            Schedule::Days { .. } | Schedule::Window { .. } => self.appointment(schedule),
        }
    }
}
