//! How much of a file goes in one request, and how many requests are out at once. Pure.
//!
//! Each request ends with a wait for its reply, so it must last many round trips. But progress
//! shows only as requests end, and a proxy that buffers them loses a whole one to each cut.

use std::collections::VecDeque;
use std::time::Duration;

use super::pacing::LinkSpeed;
use crate::protocol::limits::CHUNK_BYTES;

/// Enough to keep a link full while one of them waits for a reply.
pub(super) const LANES: usize = 4;
/// For a link with so many bytes in the air that a few new connections cannot fill it.
const MOST_LANES: usize = 8;
const LONG_LINK_BYTES: u64 = 40_000;

/// Small, so that progress shows within seconds on a slow link too.
const FIRST_CHUNK: u64 = 16 * 1024;
const LEAST_CHUNK: u64 = 4 * 1024;
const MOST_GROWTH: u64 = 64;
const CHUNK_ROUND_TRIPS: u32 = 12;
const LEAST_CHUNK_TIME: Duration = Duration::from_millis(2500);
const MOST_CHUNK_TIME: Duration = Duration::from_secs(40);
/// A round trip that is shorter may be to a proxy on the near side of the slow link.
const NEAR: Duration = Duration::from_millis(50);
/// How many of the latest small requests are remembered.
const SMALL_REQUESTS: usize = 4;
/// On a link that keeps being cut, this many chunks fit between two cuts, down to a size.
const CHUNKS_BETWEEN_CUTS: u64 = 20;
const CHUNK_AMID_CUTS: u64 = 32 * 1024;

#[derive(Debug, Clone)]
pub(super) struct ChunkSize {
    bytes: u64,
    /// A 413 lowers it.
    ceiling: u64,
    speed: Option<LinkSpeed>,
    small_requests: VecDeque<Duration>,
    sent_since_cut: u64,
    /// What got through before the last cut.
    sent_before_cut: Option<u64>,
    has_uploaded: bool,
}

impl Default for ChunkSize {
    fn default() -> Self {
        Self {
            bytes: FIRST_CHUNK,
            ceiling: CHUNK_BYTES as u64,
            speed: None,
            small_requests: VecDeque::new(),
            sent_since_cut: 0,
            sent_before_cut: None,
            has_uploaded: false,
        }
    }
}

impl ChunkSize {
    /// The next chunk of a file that has so many bytes `left`.
    pub(super) fn of(&self, left: u64) -> u64 {
        // A short tail would cost a round trip of its own.
        let is_last = left <= (self.bytes * 2).min(self.ceiling) && self.bytes > LEAST_CHUNK;
        if is_last { left } else { left.min(self.bytes) }
    }

    pub(super) fn lanes(&self) -> usize {
        if self.bytes_in_the_air() >= LONG_LINK_BYTES {
            MOST_LANES
        } else if self.speed.is_some_and(is_thin) {
            1
        } else {
            LANES
        }
    }

    /// Whether a chunk has yet shown what the link can carry.
    pub(super) fn is_measured(&self) -> bool {
        self.has_uploaded
    }

    pub(super) fn link_measured(&mut self, speed: LinkSpeed) {
        self.speed = Some(speed);
    }

    /// A request that carried little was answered.
    pub(super) fn small_request_took(&mut self, took: Duration) {
        if self.small_requests.len() == SMALL_REQUESTS {
            self.small_requests.pop_front();
        }
        self.small_requests.push_back(took);
    }

    /// A chunk was answered, as one of so many `lanes`. Gives that lane's rate, if this showed it.
    pub(super) fn uploaded(&mut self, bytes: u64, took: Duration, lanes: usize) -> Option<u64> {
        self.has_uploaded = true;
        self.sent_since_cut += bytes;
        if bytes <= 2 * LEAST_CHUNK {
            self.small_request_took(took);
        }
        // A short tail says more about the round trip than about the rate.
        if bytes < self.bytes / 2 {
            return None;
        }
        let rate = (bytes as f64 / took.as_secs_f64().max(0.001)) as u64;
        let time = (self.round_trip(took) * CHUNK_ROUND_TRIPS).min(MOST_CHUNK_TIME);
        // On a long link, a first chunk is over before TCP has got up to speed.
        let share = self.far_speed().map_or(0, |speed| speed.bytes_per_second / lanes as u64);
        let fitting = rate.max(share) as f64 * time.max(LEAST_CHUNK_TIME).as_secs_f64();
        let most = (bytes * MOST_GROWTH).min(self.most_between_cuts());
        self.bytes = (fitting as u64).min(most).clamp(LEAST_CHUNK, self.ceiling);
        Some(rate)
    }

    pub(super) fn cut(&mut self) {
        // Lanes that are cut together make one cut.
        if self.sent_since_cut > 0 {
            self.sent_before_cut = Some(std::mem::take(&mut self.sent_since_cut));
        }
        self.bytes = self.bytes.min(self.most_between_cuts());
    }

    /// Chunks of this size do not get through.
    pub(super) fn halve(&mut self) {
        self.bytes = (self.bytes / 2).max(LEAST_CHUNK);
    }

    pub(super) fn timed_out(&mut self) {
        self.bytes = self.bytes.min(FIRST_CHUNK);
    }

    /// Says whether a smaller chunk is left to try.
    pub(super) fn too_large(&mut self, bytes: u64) -> bool {
        self.ceiling = (bytes / 2).clamp(LEAST_CHUNK, self.ceiling);
        self.bytes = self.bytes.min(self.ceiling);
        bytes > LEAST_CHUNK
    }

    fn most_between_cuts(&self) -> u64 {
        let Some(before) = self.sent_before_cut else { return u64::MAX };
        let between = before.max(self.sent_since_cut);
        (between / CHUNKS_BETWEEN_CUTS).max(CHUNK_AMID_CUTS).max(self.bytes_in_the_air())
    }

    fn bytes_in_the_air(&self) -> u64 {
        self.far_speed().map_or(0, |speed| speed.bytes_in(speed.round_trip))
    }

    fn far_speed(&self) -> Option<LinkSpeed> {
        self.speed.filter(|speed| speed.round_trip >= NEAR)
    }

    fn round_trip(&self, chunk_took: Duration) -> Duration {
        if let Some(speed) = self.far_speed() {
            return speed.round_trip;
        }
        // A request takes one round trip, or three on a new connection.
        let quickest = self.small_requests.iter().min();
        quickest.map_or(Duration::ZERO, |&quickest| quickest.min(chunk_took) / 2)
    }
}

/// Whether one lane fills the link, and the handshakes of more would hold commands up. A longer
/// link may only seem thin, for its losses.
fn is_thin(speed: LinkSpeed) -> bool {
    speed.bytes_per_second < 5_000 && speed.round_trip < Duration::from_secs(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MEGABIT: u64 = 125_000;
    const FILE: u64 = 100 << 20;

    /// Sends 30 chunks in one lane, and gives the share of the last one's time that was not idle.
    fn busy_share(size: &mut ChunkSize, round_trip: Duration) -> f64 {
        let mut share = 0.0;
        for _ in 0..30 {
            let sending = Duration::from_secs_f64(size.of(FILE) as f64 / MEGABIT as f64);
            size.uploaded(size.of(FILE), sending + round_trip, 1);
            share = sending.div_duration_f64(sending + round_trip);
        }
        share
    }

    #[test]
    fn a_chunk_outlasts_the_round_trip_however_long_that_is() {
        for round_trip in [100, 700, 2_000, 2_600, 3_000].map(Duration::from_millis) {
            let mut size = ChunkSize::default();
            size.link_measured(LinkSpeed { round_trip, bytes_per_second: MEGABIT });
            assert!(busy_share(&mut size, round_trip) > 0.8, "{round_trip:?}");
        }
    }

    #[test]
    fn so_it_does_behind_a_proxy_that_hides_the_round_trip() {
        let near = LinkSpeed { round_trip: Duration::from_millis(1), bytes_per_second: 1 << 30 };
        for round_trip in [700, 2_600, 3_000].map(Duration::from_millis) {
            let mut size = ChunkSize::default();
            size.link_measured(near);
            // The link was short when the last sync went.
            size.small_request_took(Duration::from_millis(20));
            assert!(busy_share(&mut size, round_trip) > 0.7, "{round_trip:?}");
        }
    }

    #[test]
    fn after_one_chunk_on_a_long_link_the_rest_of_a_photo_goes_whole() {
        let round_trip = Duration::from_millis(1_500);
        let mut size = ChunkSize::default();
        size.link_measured(LinkSpeed { round_trip, bytes_per_second: MEGABIT });
        size.uploaded(FIRST_CHUNK, round_trip * 8, 3);
        assert_eq!(size.of(900_000), 900_000);
        assert_eq!(size.lanes(), MOST_LANES);
    }

    #[test]
    fn chunks_stay_small_while_cuts_keep_coming_and_grow_once_they_stop() {
        let mut size = ChunkSize::default();
        let quick = Duration::from_millis(100);
        size.uploaded(FIRST_CHUNK, quick, 1);
        size.uploaded(size.of(FILE), quick, 1);
        (0..LANES).for_each(|_| size.cut());
        size.uploaded(size.of(FILE), quick, 1);
        assert!(size.of(FILE) < 128 * 1024, "{size:?}");

        for _ in 0..120 {
            size.uploaded(size.of(FILE), quick, 1);
        }
        assert_eq!(size.of(FILE), CHUNK_BYTES as u64);
    }

    #[test]
    fn viewing_copies_show_progress_within_seconds_on_edge() {
        let first_round = ChunkSize::default().of(85_000) * LANES as u64;
        assert!(first_round < 6 * MEGABIT / 10);
    }

    #[test]
    fn no_tail_takes_a_chunk_past_a_size_that_was_refused() {
        let mut size = ChunkSize::default();
        assert_eq!(size.of(30_000), 30_000);
        assert!(size.too_large(30_000));
        assert_eq!(size.of(20_000), 15_000);
    }
}
