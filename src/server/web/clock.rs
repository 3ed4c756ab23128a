//! Times in words, as they read at the office now.

use std::ops::Range;

use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use minijinja::value::Object;

use crate::common::Time;
use crate::language::{Phrase, calendar, phrase};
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
        time.date(&self.zone)
    }

    pub(super) fn monday_of(day: Date) -> Date {
        day.saturating_sub(day.weekday().to_monday_zero_offset().days())
    }

    /// From the start of `first` to the end of `last`.
    pub(super) fn span(&self, first: Date, last: Date) -> Range<Time> {
        Schedule::Days { first, last }.span(&self.zone)
    }

    /// `Mon 4 Jan`, with the year if it is not this one.
    pub(super) fn day(&self, day: Date) -> Phrase {
        let is_this_year = day.year() == self.today().year();
        let date =
            if is_this_year { calendar::day_and_month(day) } else { calendar::with_year(day) };
        // A page has more room for the weekday than a terminal has.
        let weekday = phrase!("office-weekday", number = day.weekday().to_monday_one_offset());
        phrase!("date-with-weekday", weekday, date)
    }

    /// `09:30`.
    pub(super) fn time_of_day(&self, time: Time) -> String {
        self.zone.to_datetime(time.0).strftime("%H:%M").to_string()
    }

    /// `Mon 4 Jan, 09:30`.
    pub(super) fn moment(&self, time: Time) -> Phrase {
        phrase!("office-moment", day = self.day(self.date_of(time)), time = self.time_of_day(time))
    }

    /// `40 min ago`.
    pub(super) fn ago(&self, time: Time) -> Phrase {
        match self.now.since(time).as_secs() / 60 {
            0..2 => phrase!("office-just-now"),
            minutes @ 2..120 => phrase!("office-minutes-ago", count = minutes),
            minutes @ 120..2880 => phrase!("office-hours-ago", count = minutes / 60),
            minutes => phrase!("office-days-ago", count = minutes / 1440),
        }
    }

    /// An appointment with its day: `Mon 4 Jan, 08:00–12:00`.
    pub(super) fn appointment(&self, schedule: Schedule) -> Phrase {
        match schedule {
            Schedule::At(at) => self.moment(at),
            Schedule::Day(day) => self.day(day),
            Schedule::Days { first, last } => {
                phrase!("time-from-to", from = self.day(first), until = self.day(last))
            }
            Schedule::Window { from, until } if self.date_of(from) == self.date_of(until) => {
                phrase!("office-window", from = self.moment(from), until = self.time_of_day(until))
            }
            Schedule::Window { from, until } => {
                phrase!("time-from-to", from = self.moment(from), until = self.moment(until))
            }
        }
    }

    /// An appointment under the heading of its day: `08:00–12:00`, or nothing for any time.
    pub(super) fn appointment_in_day(&self, schedule: Schedule) -> Phrase {
        match schedule {
            Schedule::At(at) => self.time_of_day(at).into(),
            Schedule::Day(_) => Phrase::EMPTY,
            Schedule::Window { from, until } if self.date_of(from) == self.date_of(until) => {
                phrase!(
                    "office-window",
                    from = self.time_of_day(from),
                    until = self.time_of_day(until)
                )
            }
            Schedule::Days { .. } | Schedule::Window { .. } => self.appointment(schedule),
        }
    }
}
