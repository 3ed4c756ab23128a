//! How much of a file to ask for at once.
//!
//! A few ranges are out together, so the link does not idle between them. They are sized so that
//! little waits in the link's queue, where it would delay a receipt or a new job.

use std::time::Duration;

use crate::protocol::limits::CHUNK_BYTES;

const MOST_AFTER_A_BREAK: u64 = 32 << 10;
/// Below this, headers would be much of the traffic. It is also the first range, so that the
/// quickest answer is little more than a round trip.
const LEAST_RANGE: u64 = 8 << 10;
/// How much longer than a round trip a request should take.
const TRANSFER_TIME: Duration = Duration::from_millis(700);
/// A link that is slower to answer than this is thin, and not long.
const LONGEST_ROUND_TRIP: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub(super) struct DownloadPace {
    pub(super) range_bytes: u64,
    /// The quickest answer so far.
    round_trip: Duration,
    /// How long the last answer took, or should have taken if that is less.
    cycle: Duration,
    /// The last answer was the range that was asked for, and not the whole file.
    ranges_work: bool,
}

impl Default for DownloadPace {
    fn default() -> Self {
        Self {
            range_bytes: LEAST_RANGE,
            round_trip: LONGEST_ROUND_TRIP,
            cycle: Duration::ZERO,
            ranges_work: false,
        }
    }
}

impl DownloadPace {
    /// How many requests may be out.
    pub(super) fn lanes(&self) -> usize {
        if !self.ranges_work {
            1
        } else if self.range_bytes == LEAST_RANGE {
            2
        } else {
            3
        }
    }

    /// The least time between two requests. Those that leave together would share the link and end
    /// together, and it would then idle for a round trip.
    pub(super) fn gap(&self) -> Duration {
        self.cycle / self.lanes() as u32
    }

    pub(super) fn answered(&mut self, asked: u64, received: u64, took: Duration) {
        self.ranges_work = received <= asked;
        self.round_trip = self.round_trip.min(took);
        let target = self.round_trip + TRANSFER_TIME;
        self.cycle = took.min(target);
        let mut growth = target.div_duration_f64(took.max(Duration::from_millis(1)));
        // On a long link that ratio is small even while there is plenty of room.
        if took < self.round_trip + TRANSFER_TIME / 2 {
            growth = growth.max(2.0);
        }
        let fitting = (received as f64 * growth) as u64;
        // A short tail says more about the round trip than about the rate.
        if received >= self.range_bytes / 4 {
            self.range_bytes = fitting.min(received * 4).clamp(LEAST_RANGE, CHUNK_BYTES as u64);
        }
    }

    pub(super) fn broke(&mut self) {
        self.range_bytes = (self.range_bytes / 2).clamp(LEAST_RANGE, MOST_AFTER_A_BREAK);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_long_link_ranges_double_and_their_requests_are_spread_over_a_round_trip() {
        let mut pace = DownloadPace::default();
        for took in [1650, 1900] {
            pace.answered(pace.range_bytes, pace.range_bytes, Duration::from_millis(took));
        }
        assert_eq!(pace.range_bytes, 4 * LEAST_RANGE);
        assert_eq!(pace.gap(), Duration::from_millis(1900) / 3);
    }

    #[test]
    fn a_link_is_kept_full_with_a_short_queue_however_long_it_is() {
        for (round_trip, rate) in [(0.3, 200_000.0), (0.6, 25_000.0), (1.4, 32_000.0)] {
            let mut pace = DownloadPace::default();
            let mut took = 0.0;
            let mut sending_all = 0.0;
            for _ in 0..30 {
                let sending = pace.range_bytes as f64 / rate;
                sending_all = sending * pace.lanes() as f64;
                took = sending_all.max(round_trip + sending);
                pace.answered(pace.range_bytes, pace.range_bytes, Duration::from_secs_f64(took));
            }
            assert!(sending_all / took > 0.95, "{round_trip} s: {pace:?}");
            assert!(took - round_trip < 1.5, "{round_trip} s: {pace:?}");
        }
    }
}
