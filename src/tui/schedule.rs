//! A job's appointment in words, as the technician's own zone has it.

use jiff::civil::Date;

use super::format::{self, clock};
use super::world::World;
use crate::language::{Phrase, calendar, phrase, sequence};
use crate::work::Schedule;

/// An appointment as the job list shows it.
#[derive(Debug, Default)]
pub(super) struct ListedSchedule {
    /// For the narrow column: the time if it is today, and otherwise the date.
    pub(super) start: Phrase,
    /// Beneath that, the end of a window that lies within today.
    pub(super) end: Phrase,
    /// What the column has no room for.
    pub(super) rest: Phrase,
}

pub(super) fn brief(world: &World, schedule: Schedule) -> ListedSchedule {
    let today = format::date(world, world.time());
    let day_or = |date: Date, other: fn(Date) -> Phrase| {
        if date == today { phrase!("date-today") } else { other(date) }
    };
    let day = |date| day_or(date, calendar::day_and_month);
    let start = |at| match format::date(world, at) {
        date if date == today => clock(world, at),
        date => calendar::in_a_column(date),
    };
    match schedule {
        Schedule::At(at) => ListedSchedule { start: start(at), ..ListedSchedule::default() },
        Schedule::Day(date) => ListedSchedule {
            start: day_or(date, calendar::in_a_column),
            ..ListedSchedule::default()
        },
        Schedule::Days { first, last } => ListedSchedule {
            start: day_or(first, calendar::in_a_column),
            rest: phrase!("time-until", day = day(last)),
            ..ListedSchedule::default()
        },
        Schedule::Window { from, until } => {
            let mut brief = ListedSchedule { start: start(from), ..ListedSchedule::default() };
            let last = format::date(world, until);
            if format::date(world, from) != last {
                brief.rest =
                    phrase!("time-until", day = sequence![day(last), " ", clock(world, until)]);
            } else if last == today {
                brief.end = sequence!["–", clock(world, until)];
            } else {
                brief.rest = sequence![clock(world, from), "–", clock(world, until)];
            }
            brief
        }
    }
}

/// The whole appointment, such as `Today, 08:00–12:00`.
pub(super) fn full(world: &World, schedule: Schedule) -> Phrase {
    let today = format::date(world, world.time());
    let day = |date: Date| {
        if date == today { phrase!("time-today") } else { calendar::with_weekday_and_year(date) }
    };
    let instant = |at| Phrase::listed([day(format::date(world, at)), clock(world, at)]);
    match schedule {
        Schedule::At(at) => instant(at),
        Schedule::Day(date) => phrase!("schedule-any-time", day = day(date)),
        Schedule::Days { first, last } => sequence![day(first), " – ", day(last)],
        Schedule::Window { from, until }
            if format::date(world, from) == format::date(world, until) =>
        {
            sequence![instant(from), "–", clock(world, until)]
        }
        Schedule::Window { from, until } => sequence![instant(from), " – ", instant(until)],
    }
}
