//! Formats sentences, counts, sizes and times, the same way on every screen.

use std::ops::Range;
use std::time::Duration;

use jiff::civil::{Date, DateTime};

use super::world::World;
use crate::common::{Moment, Time, Wait};
use crate::work::{Activity, TimeSpent, Timesheet};

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
/// A weekday names one day only within this.
const SIX_DAYS: Duration = Duration::from_secs(6 * 24 * 3600);

/// Capitalises an error's text, unless it starts with a path or a file name.
pub(super) fn sentence(text: &str) -> String {
    let first = text.split_whitespace().next().unwrap_or_default();
    if first.contains(['.', '/']) {
        return text.into();
    }
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

pub(super) fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The parts that are not empty, with a dot between each two.
pub(super) fn dotted<S: AsRef<str>>(parts: impl IntoIterator<Item = S>) -> String {
    let parts: Vec<S> = parts.into_iter().filter(|part| !part.as_ref().is_empty()).collect();
    parts.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(" · ")
}

pub(super) fn bytes(bytes: u64) -> String {
    match bytes {
        0..1000 => format!("{bytes} B"),
        1000..1_000_000 => format!("{} kB", bytes / 1000),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

pub(super) fn local(world: &World, at: Time) -> DateTime {
    world.settings.zone.to_datetime(at.0)
}

/// The technician's day.
pub(super) fn today(world: &World) -> Range<Time> {
    world.time().day(&world.settings.zone)
}

/// The time if it is today, and otherwise the date.
pub(super) fn when(world: &World, at: Time) -> String {
    let format = if today(world).contains(&at) { "%H:%M" } else { "%-d %b" };
    local(world, at).strftime(format).to_string()
}

/// The time, with its day unless that is today.
pub(super) fn moment(world: &World, at: Time) -> String {
    let is_recent = world.time().since(at) < SIX_DAYS && at <= world.time();
    let day = if is_recent { "%a %H:%M" } else { "%-d %b %H:%M" };
    local(world, at).strftime(if today(world).contains(&at) { "%H:%M" } else { day }).to_string()
}

pub(super) fn day(world: &World, date: Date) -> String {
    if date == local(world, world.time()).date() {
        return "Today".into();
    }
    date.strftime("%a %-d %b").to_string()
}

pub(super) fn minutes(minutes: u32) -> String {
    match (minutes / 60, minutes % 60) {
        (0, minutes) => format!("{minutes} min"),
        (hours, minutes) => format!("{hours} h {minutes:02}"),
    }
}

/// The time left, rounded up. Only the last minute is in seconds, so that a long wait needs few
/// redraws.
pub(super) fn span(left: Duration) -> String {
    match left.as_millis().div_ceil(1000) {
        seconds @ ..=60 => format!("{seconds} s"),
        seconds => minutes(seconds.div_ceil(60).try_into().unwrap_or(u32::MAX)),
    }
}

/// How long until [`span`] reads differently.
pub(super) fn next_count(left: Duration) -> Duration {
    let step = if left > MINUTE { MINUTE } else { SECOND };
    let past = left.as_millis().saturating_sub(1) % step.as_millis();
    Duration::from_millis(past as u64 + 1)
}

pub(super) fn countdown(world: &World, wait: Option<Wait>) -> Option<String> {
    wait?.remaining(world.time()).map(|left| format!("in {}", span(left)))
}

pub(super) fn time_spent(spent: TimeSpent) -> String {
    dotted([
        format!("work {}", minutes(spent.work_minutes)).as_str(),
        &format!("travel {}", minutes(spent.travel_minutes)),
        if spent.corrected { "corrected" } else { "" },
        if spent.doubtful { "marked as doubtful" } else { "" },
    ])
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
