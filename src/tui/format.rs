//! Formats sentences, sizes and times, the same way on every screen.

use crate::language::{Phrase, ToPhrase, calendar, phrase, sequence};
use std::ops::Range;
use std::time::Duration;

use jiff::civil::{Date, DateTime};

use super::world::World;
pub(super) use crate::common::text::size;
use crate::common::{Moment, Time, Wait};
pub(super) use crate::language::calendar::minutes;
use crate::work::{Activity, TimeSpent, Timesheet};

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
/// A weekday names one day only within this.
const SIX_DAYS: Duration = Duration::from_secs(6 * 24 * 3600);

/// Capitalises an error's text, unless it starts with a path or a file name.
pub(super) fn sentence(text: impl ToPhrase) -> Phrase {
    text.to_phrase().capitalised()
}

/// The parts that are not empty, with a dot between each two.
macro_rules! dotted {
    ($($part:expr),+ $(,)?) => {
        $crate::language::Phrase::joined([$($crate::language::ToPhrase::to_phrase(&$part)),+], " · ")
    };
}
pub(super) use dotted;

pub(super) fn local(world: &World, at: Time) -> DateTime {
    world.settings.zone.to_datetime(at.0)
}

pub(super) fn date(world: &World, at: Time) -> Date {
    at.date(&world.settings.zone)
}

/// The technician's day.
pub(super) fn today(world: &World) -> Range<Time> {
    world.time().day(&world.settings.zone)
}

/// The time if it is today, and otherwise the date.
pub(super) fn when(world: &World, at: Time) -> Phrase {
    if today(world).contains(&at) {
        clock(world, at)
    } else {
        calendar::day_and_month(date(world, at))
    }
}

pub(super) fn clock(world: &World, at: Time) -> Phrase {
    calendar::clock(local(world, at))
}

/// The time, with its day unless that is today.
pub(super) fn moment(world: &World, at: Time) -> Phrase {
    if today(world).contains(&at) {
        return clock(world, at);
    }
    let date = date(world, at);
    let is_recent = world.time().since(at) < SIX_DAYS && at <= world.time();
    let day = if is_recent { calendar::short_weekday(date) } else { calendar::day_and_month(date) };
    sequence![day, " ", clock(world, at)]
}

pub(super) fn day(world: &World, date: Date) -> Phrase {
    if date == self::date(world, world.time()) {
        return phrase!("time-today");
    }
    calendar::with_weekday(date)
}

/// The time left, rounded up. Only the last minute is in seconds, so that a long wait needs few
/// redraws.
pub(super) fn span(left: Duration) -> Phrase {
    match left.as_millis().div_ceil(1000) {
        seconds @ ..=60 => phrase!("time-seconds", seconds),
        seconds => minutes(seconds.div_ceil(60).try_into().unwrap_or(u32::MAX)),
    }
}

/// How long until [`span`] reads differently.
pub(super) fn next_count(left: Duration) -> Duration {
    let step = if left > MINUTE { MINUTE } else { SECOND };
    let past = left.as_millis().saturating_sub(1) % step.as_millis();
    Duration::from_millis(past as u64 + 1)
}

pub(super) fn countdown(world: &World, wait: Option<Wait>) -> Option<Phrase> {
    wait?.remaining(world.time()).map(|left| phrase!("time-from-now", span = span(left)))
}

pub(super) fn time_spent(spent: TimeSpent) -> Phrase {
    dotted![
        phrase!("time-of-work", minutes = minutes(spent.work_minutes)),
        phrase!("time-of-travel", minutes = minutes(spent.travel_minutes)),
        spent.corrected.then(|| phrase!("time-corrected")),
        spent.doubtful.then(|| phrase!("time-doubtful"))
    ]
}

/// How long until a running timer, which rounds to the nearest minute, shows another.
pub(super) fn next_minute(timer: Timesheet, now: Moment) -> Duration {
    let totals = timer.begin(Activity::Pause, now);
    let total =
        if timer.activity() == Some(Activity::Travel) { totals.travel } else { totals.work };
    Duration::from_secs(60 - (total.as_secs() + 30) % 60)
}

/// How long until the clock shows another minute.
pub(super) fn next_clock_minute(world: &World) -> Duration {
    let now = local(world, world.time());
    let past =
        Duration::new(now.second().unsigned_abs().into(), now.subsec_nanosecond().unsigned_abs());
    MINUTE - past
}
