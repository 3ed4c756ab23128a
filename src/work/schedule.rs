//! When a job is to be done.

use std::ops::Range;

use jiff::civil::{self, Date};
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::common::Time;
use crate::language::{Phrase, ToPhrase, phrase};

/// An appointment, as exact as the office made it. A day is the same day in every zone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Schedule {
    At(Time),
    /// Any time on that day.
    Day(Date),
    /// Between two instants, of which `from` is the earlier.
    Window {
        from: Time,
        until: Time,
    },
    /// Any time on these days, of which `first` is the earlier.
    Days {
        first: Date,
        last: Date,
    },
}

/// A schedule taken apart, as listings and tables hold it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct ScheduleFields {
    pub scheduled_at: Option<Time>,
    pub scheduled_until: Option<Time>,
    pub scheduled_on: Option<Date>,
    pub scheduled_last_day: Option<Date>,
}

impl ScheduleFields {
    /// A day wins over an instant, and an end that is not after its start is ignored.
    pub fn schedule(self) -> Option<Schedule> {
        if let Some(first) = self.scheduled_on {
            let last = self.scheduled_last_day.filter(|last| *last > first);
            return Some(last.map_or(Schedule::Day(first), |last| Schedule::Days { first, last }));
        }
        let from = self.scheduled_at?;
        let until = self.scheduled_until.filter(|until| *until > from);
        Some(until.map_or(Schedule::At(from), |until| Schedule::Window { from, until }))
    }
}

impl From<Option<Schedule>> for ScheduleFields {
    fn from(schedule: Option<Schedule>) -> Self {
        let none = Self::default();
        match schedule {
            None => none,
            Some(Schedule::At(at)) => Self { scheduled_at: Some(at), ..none },
            Some(Schedule::Day(day)) => Self { scheduled_on: Some(day), ..none },
            Some(Schedule::Window { from, until }) => {
                Self { scheduled_at: Some(from), scheduled_until: Some(until), ..none }
            }
            Some(Schedule::Days { first, last }) => {
                Self { scheduled_on: Some(first), scheduled_last_day: Some(last), ..none }
            }
        }
    }
}

impl Schedule {
    /// The instants that it covers for someone in `zone`. A plain time covers only its start.
    pub fn span(self, zone: &TimeZone) -> Range<Time> {
        let start_of = |day: Date| {
            let end_of_calendar = if day.year() < 0 { i64::MIN } else { i64::MAX };
            zone.to_timestamp(day.into()).map_or(Time::from_millis(end_of_calendar), Time)
        };
        let end_of = |day: Date| start_of(day.tomorrow().unwrap_or(day));
        match self {
            Self::At(at) => at..at,
            Self::Window { from, until } => from..until,
            Self::Day(day) => start_of(day)..end_of(day),
            Self::Days { first, last } => start_of(first)..end_of(last),
        }
    }

    /// The day on which it begins, for someone in `zone`.
    pub fn first_day(self, zone: &TimeZone) -> Date {
        match self {
            Self::Day(first) | Self::Days { first, .. } => first,
            Self::At(from) | Self::Window { from, .. } => from.date(zone),
        }
    }

    /// When it begins by the clocks of `zone`, if it has a time of day.
    pub fn time_of_day(self, zone: &TimeZone) -> Option<civil::Time> {
        self.start().map(|start| zone.to_datetime(start.0).time())
    }

    /// As it would be if it began on `day`, at `time` or with none at any time. A window, or a run
    /// of days, keeps its length.
    pub fn moved_to(
        self,
        day: Date,
        time: Option<civil::Time>,
        zone: &TimeZone,
    ) -> Result<Self, jiff::Error> {
        let start = time.map(|time| zone.to_timestamp(day.to_datetime(time))).transpose()?;
        Ok(match (self, start.map(Time)) {
            (Self::Days { first, last }, None) => {
                Self::Days { first: day, last: day.checked_add(first.until(last)?)? }
            }
            (_, None) => Self::Day(day),
            (Self::Window { from, until }, Some(start)) => {
                Self::Window { from: start, until: start + until.since(from) }
            }
            (_, Some(start)) => Self::At(start),
        })
    }

    /// Whether any of it lies in `period`, for someone in `zone`.
    pub fn touches(self, period: &Range<Time>, zone: &TimeZone) -> bool {
        let span = self.span(zone);
        period.contains(&span.start) || span.contains(&period.start)
    }

    /// In figures, as the command line prints it: `2027-03-14 08:00-12:00`.
    pub fn in_figures(self, zone: &TimeZone) -> Phrase {
        let minute = |time: Time| time.in_figures(zone);
        match self {
            Self::At(at) => minute(at).into(),
            Self::Day(day) => day.to_phrase(),
            Self::Days { first, last } => phrase!("time-from-to", from = first, until = last),
            Self::Window { from, until } => {
                let end = zone.to_datetime(until.0);
                if from.date(zone) == end.date() {
                    format!("{}-{}", minute(from), end.strftime("%H:%M")).into()
                } else {
                    phrase!("time-from-to", from = minute(from), until = minute(until))
                }
            }
        }
    }

    /// The instant at which it begins, if it has a time of day.
    pub fn start(self) -> Option<Time> {
        match self {
            Self::At(from) | Self::Window { from, .. } => Some(from),
            Self::Day(_) | Self::Days { .. } => None,
        }
    }
}
