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
    /// The last answer was the range that was asked for, and not the whole file.
    ranges_work: bool,
}

impl Default for DownloadPace {
    fn default() -> Self {
        Self { range_bytes: LEAST_RANGE, round_trip: LONGEST_ROUND_TRIP, ranges_work: false }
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

    pub(super) fn answered(&mut self, asked: u64, received: u64, took: Duration) {
        self.ranges_work = received <= asked;
        self.round_trip = self.round_trip.min(took);
        let target = self.round_trip + TRANSFER_TIME;
        let fitting =
            (received as f64 * target.div_duration_f64(took.max(Duration::from_millis(1)))) as u64;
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
