//! Measures a link from the bytes that cross it. Pure: times are arguments.
//!
//! Bytes that were written after one moment, and acknowledged by a later one, have all crossed the
//! link in the time between, less a round trip. That gives a rate which the link has at least.
//! Loss and idle time only make such a sample lower, so the best recent one is the measure. A
//! single burst gives a sample, so a fast link is known to be fast after one round trip.

use std::collections::VecDeque;
use std::time::Duration;

/// A sample counts for this many round trips, so that it outlasts the repair of a loss.
const MEMORY_ROUND_TRIPS: u32 = 12;
const LEAST_MEMORY: Duration = Duration::from_secs(4);
const MOST_MARKS: usize = 64;
const LEAST_TICK: Duration = Duration::from_millis(4);
const MOST_TICK: Duration = Duration::from_millis(40);

/// The way to the server, as far as the nearest proxy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LinkSpeed {
    /// With no queue in the way.
    pub round_trip: Duration,
    pub bytes_per_second: u64,
}

impl LinkSpeed {
    pub fn bytes_in(self, span: Duration) -> u64 {
        (self.bytes_per_second as f64 * span.as_secs_f64()) as u64
    }
}

#[derive(Debug, Default)]
pub(super) struct Gauge {
    round_trip: Option<Duration>,
    /// All bytes that have been acknowledged.
    delivered: u64,
    marks: VecDeque<Mark>,
    /// Each is later and lower than the one before it, so the first is the best.
    samples: VecDeque<Sample>,
}

/// How many bytes had been written by a moment.
#[derive(Debug)]
struct Mark {
    at: Duration,
    written: u64,
}

#[derive(Debug)]
struct Sample {
    at: Duration,
    bytes_per_second: u64,
}

impl Gauge {
    pub(super) fn round_trip(&self) -> Duration {
        self.round_trip.unwrap_or_default()
    }

    pub(super) fn speed(&self) -> Option<LinkSpeed> {
        let bytes_per_second = self.samples.front()?.bytes_per_second;
        Some(LinkSpeed { round_trip: self.round_trip?, bytes_per_second })
    }

    /// How often connections are looked at, and so how late a reading may be.
    pub(super) fn tick(&self) -> Duration {
        (self.round_trip() / 16).clamp(LEAST_TICK, MOST_TICK)
    }

    /// How long a sample counts.
    pub(super) fn memory(&self) -> Duration {
        (self.round_trip() * MEMORY_ROUND_TRIPS).max(LEAST_MEMORY)
    }

    pub(super) fn saw_round_trip(&mut self, took: Duration) {
        self.round_trip = Some(self.round_trip.map_or(took, |least| least.min(took)));
    }

    pub(super) fn replace_round_trip(&mut self, took: Duration) {
        self.round_trip = Some(took);
    }

    /// More is about to be written, behind so many bytes that are not yet acknowledged.
    pub(super) fn mark(&mut self, outstanding: u64, now: Duration) {
        // The oldest mark gives the sample that loss affects least, so a later one makes room.
        if self.marks.len() == MOST_MARKS {
            self.marks.remove(MOST_MARKS / 2);
        }
        self.marks.push_back(Mark { at: now, written: self.delivered + outstanding });
    }

    /// So many more bytes have been acknowledged.
    pub(super) fn delivered(&mut self, bytes: u64, now: Duration) {
        let oldest = now.saturating_sub(self.memory());
        self.samples.retain(|sample| sample.at >= oldest);
        if bytes == 0 {
            return;
        }
        self.delivered += bytes;
        let Some(best) = self.marks.iter().filter_map(|mark| self.rate_since(mark, now)).max()
        else {
            return;
        };
        self.marks.retain(|mark| mark.at >= oldest);
        self.samples.retain(|sample| sample.bytes_per_second > best);
        self.samples.push_back(Sample { at: now, bytes_per_second: best });
    }

    fn rate_since(&self, mark: &Mark, now: Duration) -> Option<u64> {
        let bytes = self.delivered.checked_sub(mark.written).filter(|&bytes| bytes > 0)?;
        let crossing = now.checked_sub(mark.at + self.round_trip())? + self.tick();
        Some((bytes as f64 / crossing.as_secs_f64()) as u64)
    }
}
