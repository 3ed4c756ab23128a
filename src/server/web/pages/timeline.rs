//! Where a day's appointments lie on the board, in quarters of an hour on the office's clock.

use std::ops::Range;

use jiff::civil::Date;

use crate::common::Time;
use crate::server::admin::JobSummary;
use crate::server::web::clock::Clock;

pub(super) const SLOTS_IN_HOUR: u32 = 4;
pub(super) const SLOTS_IN_DAY: u32 = 24 * SLOTS_IN_HOUR;
const SLOT_MINUTES: u32 = 60 / SLOTS_IN_HOUR;
/// The hours that are shown even when they are empty.
const WORKING_HOURS: Range<u32> = 7..18;
/// A shorter appointment is drawn this wide, so that its card can be read.
const LEAST_SLOTS: u32 = 6;

/// The slots of `day` that a job is drawn over. `None` if it has no time of day.
pub(super) fn slots(job: &JobSummary, day: Date, clock: &Clock) -> Option<Range<u32>> {
    let schedule = job.schedule.filter(|schedule| schedule.start().is_some())?;
    let span = schedule.span(&clock.zone);
    let start = minute_of(span.start, day, clock) / SLOT_MINUTES;
    let end = if span.is_empty() {
        start + job.duration_minutes.unwrap_or(0).div_ceil(SLOT_MINUTES)
    } else {
        minute_of(span.end, day, clock).div_ceil(SLOT_MINUTES)
    };
    let end = end.max(start + LEAST_SLOTS).min(SLOTS_IN_DAY);
    Some(start.min(end - LEAST_SLOTS)..end)
}

/// The slot that the present lies in, if that is on `day`.
pub(super) fn present_slot(day: Date, clock: &Clock) -> Option<u32> {
    (clock.today() == day).then(|| minute_of(clock.now, day, clock) / SLOT_MINUTES)
}

/// The whole hours that hold the working day and all these slots.
pub(super) fn hours(drawn: impl Iterator<Item = Range<u32>>) -> Range<u32> {
    drawn.fold(WORKING_HOURS, |hours, slots| {
        hours.start.min(slots.start / SLOTS_IN_HOUR)
            ..hours.end.max(slots.end.div_ceil(SLOTS_IN_HOUR))
    })
}

/// A time on another day counts as the nearer end of this one.
fn minute_of(time: Time, day: Date, clock: &Clock) -> u32 {
    let local = clock.zone.to_datetime(time.0);
    match local.date().cmp(&day) {
        std::cmp::Ordering::Less => 0,
        std::cmp::Ordering::Equal => {
            60 * u32::from(local.hour().unsigned_abs()) + u32::from(local.minute().unsigned_abs())
        }
        std::cmp::Ordering::Greater => 24 * 60,
    }
}
