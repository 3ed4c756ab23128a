//! Which automatic backups are kept.
//!
//! The rule counts backups and never asks the time, so a wrong clock cannot make them all look old.

use std::collections::HashSet;

use crate::common::Time;

const HOUR_MILLIS: i64 = 3_600_000;
/// The newest backups, however close together.
const LATEST: usize = 6;
/// The days that keep their last backup. A running server takes at least one a day.
pub(in crate::server) const DAYS_KEPT: usize = 30;
/// Each is a length of time, and how many such periods keep their last backup.
const PERIODS: [(i64, usize); 2] = [(HOUR_MILLIS, 12), (24 * HOUR_MILLIS, DAYS_KEPT)];

/// Says for each backup whether it is kept. `times` are in the order of taking, newest first.
pub(super) fn keep(times: &[Time]) -> Vec<bool> {
    let mut kept: Vec<bool> = (0..times.len()).map(|index| index < LATEST).collect();
    for (length, count) in PERIODS {
        let mut periods = HashSet::new();
        for (index, time) in times.iter().enumerate() {
            if periods.len() < count && periods.insert(time.millis().div_euclid(length)) {
                kept[index] = true;
            }
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: i64 = 60_000;
    const DAY: i64 = 24 * HOUR_MILLIS;

    /// What is left when a backup is taken at each of these times, and the rule applied after each.
    fn left_after(times: impl IntoIterator<Item = i64>) -> Vec<i64> {
        let mut backups = Vec::new();
        for time in times {
            backups.insert(0, Time::from_millis(time));
            let mut kept = keep(&backups).into_iter();
            backups.retain(|_| kept.next().unwrap());
        }
        backups.into_iter().map(Time::millis).collect()
    }

    #[test]
    fn sixty_busy_days_leave_half_an_hour_half_a_day_and_a_month() {
        let end = 60 * DAY;
        let left = left_after((0..end).step_by(5 * MINUTE as usize));
        let ages: Vec<i64> = left.iter().map(|time| (end - 5 * MINUTE - time) / MINUTE).collect();
        assert_eq!(ages[..8], [0, 5, 10, 15, 20, 25, 60, 120]);
        assert_eq!(ages[16..18], [11 * 60, 24 * 60]);
        assert_eq!((ages.len(), ages[45]), (46, 29 * 24 * 60));
    }

    #[test]
    fn a_clock_that_is_a_year_out_either_way_costs_one_backup() {
        let month = || (0..30_u8).map(|day| i64::from(day) * DAY);
        for wrong in [365 * DAY, -365 * DAY] {
            let left = left_after(month().chain([wrong]));
            assert_eq!(left, Vec::from_iter([wrong].into_iter().chain(month().skip(1).rev())));
        }
    }
}
