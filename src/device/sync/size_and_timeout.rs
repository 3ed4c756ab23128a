//! How much to send at once, and how long to wait for it, learnt from the link as it is used.

use std::time::Duration;

use super::chunk_size::ChunkSize;
use super::pacing::LinkSpeed;
use crate::protocol::limits::{BATCH_COMMANDS, PAGE_CHANGES, REQUEST_BYTES};

/// Leaves room for what surrounds the commands.
const BATCH_BYTES: usize = REQUEST_BYTES / 2;
/// The time that so few commands take is mostly round trips.
const SMALL_BATCH: usize = 10;
/// What is assumed of a link until it is measured, in bytes a second.
const FIRST_RATE: u64 = 8_000;
const LEAST_RATE: u64 = 250;
const FIRST_PATIENCE: Duration = Duration::from_secs(15);
const MOST_PATIENCE: Duration = Duration::from_secs(120);
/// TCP waits twice as long after each loss in a row, and a few in a row are no sign of an outage.
const SILENT_ROUND_TRIPS: u32 = 12;

/// When to give up on a request, even on a link that goes silent without a reset.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Deadline {
    /// The longest wait for a reply to begin, or to go on.
    pub patience: Duration,
    bytes_per_second: u64,
    /// Zero until it is measured.
    round_trip: Duration,
}

impl Default for Deadline {
    fn default() -> Self {
        Self { patience: FIRST_PATIENCE, bytes_per_second: FIRST_RATE, round_trip: Duration::ZERO }
    }
}

impl Deadline {
    /// The time allowed for sending a body and hearing back. The link may get four times slower.
    pub fn for_sending(self, bytes: usize) -> Duration {
        let sending = Duration::from_millis(4_000 * bytes as u64 / self.bytes_per_second);
        self.for_silence(self.round_trip) + sending
    }

    /// The longest that nothing may be heard on a link with this round trip.
    pub(super) fn for_silence(self, round_trip: Duration) -> Duration {
        self.patience.max(round_trip * SILENT_ROUND_TRIPS)
    }
}

/// Sizes halve after a failure and double after a success, up to a ceiling that a 413 lowers.
#[derive(Debug, Clone)]
pub(super) struct Pace {
    pub(super) deadline: Deadline,
    pub(super) commands: usize,
    pub(super) batch_bytes: usize,
    pub(super) page: u32,
    pub(super) chunk: ChunkSize,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            deadline: Deadline::default(),
            commands: BATCH_COMMANDS,
            batch_bytes: BATCH_BYTES,
            page: PAGE_CHANGES,
            chunk: ChunkSize::default(),
        }
    }
}

impl Pace {
    pub(super) fn synced(&mut self, commands: usize, took: Duration) {
        // A quick probe says nothing of how long the server needs for a command.
        if commands > 0 {
            self.commands = (self.commands * 2).min(BATCH_COMMANDS);
            self.deadline.patience = (took * 4).clamp(FIRST_PATIENCE, MOST_PATIENCE);
        }
        self.page = (self.page * 2).min(PAGE_CHANGES);
        if commands <= SMALL_BATCH {
            self.chunk.small_request_took(took);
        }
    }

    pub(super) fn split(&mut self, commands: usize) {
        self.commands = commands.div_ceil(2).max(1);
    }

    /// A sync broke off, which may have been for the size of its batch or of its reply.
    pub(super) fn sync_broke(&mut self, commands: usize) {
        if commands > 0 {
            self.split(commands);
        }
        self.page = (self.page / 2).max(10);
    }

    pub(super) fn batch_too_large(&mut self, bytes: usize) {
        self.batch_bytes = bytes / 2;
    }

    /// A chunk was answered, as one of so many `lanes`. Gives the link's rate, if this showed it.
    pub(super) fn uploaded(&mut self, bytes: u64, took: Duration, lanes: usize) -> Option<u64> {
        let rate = self.chunk.uploaded(bytes, took, lanes)?;
        self.deadline.bytes_per_second = rate.max(LEAST_RATE);
        Some(rate * lanes as u64)
    }

    pub(super) fn link_measured(&mut self, speed: LinkSpeed) {
        self.chunk.link_measured(speed);
        self.deadline.round_trip = speed.round_trip;
    }

    /// The link or the server is slower than was thought, or silent.
    pub(super) fn timed_out(&mut self) {
        let Deadline { patience, bytes_per_second, round_trip } = self.deadline;
        self.deadline = Deadline {
            patience: patience.mul_f64(1.5).min(MOST_PATIENCE),
            bytes_per_second: (bytes_per_second / 2).clamp(LEAST_RATE, FIRST_RATE),
            round_trip,
        };
        self.chunk.timed_out();
    }
}
