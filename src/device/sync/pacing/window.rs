//! How many bytes each upload may hand to TCP now. Pure: readings and times are arguments.
//!
//! The bytes that are on their way may fill the link, and make a queue of one more round trip.
//! That is the window, which the most urgent uploads share. While commands are out, it allows next
//! to no queue, and so the uploads slow down by as much as the commands need.

use std::collections::BTreeMap;
use std::time::Duration;

use super::gauge::{Gauge, LinkSpeed};
use crate::outbox::graph::Priority;

/// Until the link is measured. It takes about a second at 20 kbit/s.
const FIRST_WINDOW: u64 = 2_800;
/// The first window goes in several packets, since TCP is slow to miss one that travels alone.
const FIRST_PIECE: u64 = 1_200;
/// A smaller piece would be mostly headers.
const LEAST_PIECE: u64 = 512;
/// One that fills a packet is worth sending at once.
const FULL_PIECE: u64 = 1_400;
/// The queue that is allowed on a short link, to bridge a radio's uneven turns.
const LEAST_QUEUE: Duration = Duration::from_millis(250);
const QUEUE_BESIDE_COMMANDS: Duration = Duration::from_millis(30);
/// Below this a link is thin, and a queue matters more than the quick repair of a loss.
const WIDE_WINDOW: u64 = 16_000;
/// An upload that gives way still sends a piece this often, or the server would hang up.
const KEEP_ALIVE: Duration = Duration::from_secs(5);
/// So small that the time it takes is all round trip.
const TIMING_PIECE: u64 = 16;
/// Timing the round trip again leaves the link idle, so it is done seldom and not for long.
const RETIME_AFTER: Duration = Duration::from_secs(10);
const RETIME_WITHIN: Duration = Duration::from_secs(20);
const LONGEST_ROUND_TRIP: Duration = Duration::from_secs(4);

/// What the kernel knows of a connection.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Reading {
    /// All bytes that have been acknowledged, in order or not.
    pub(super) delivered: u64,
    /// Those that have been written and not acknowledged.
    pub(super) outstanding: u64,
    pub(super) least_round_trip: Duration,
    /// A running average, which includes any queue.
    pub(super) recent_round_trip: Duration,
    pub(super) retransmissions: u32,
}

/// One request's body.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FlowId(u64);

#[derive(Debug)]
struct Flow {
    priority: Priority,
    /// Bytes that it has yet to hand over.
    left: u64,
    /// With the pieces that have been handed over since it was taken.
    reading: Option<Reading>,
    sent_at: Duration,
    /// When it last had bytes acknowledged, or had none to wait for.
    moved_at: Duration,
    has_lost_packets: bool,
    /// When its round trip was last no longer than the window explains.
    explained_at: Duration,
}

impl Flow {
    fn outstanding(&self) -> u64 {
        self.reading.map_or(0, |reading| reading.outstanding)
    }

    fn is_active(&self) -> bool {
        self.left > 0 || self.outstanding() > 0
    }
}

/// Where the round trip comes from. A link can grow longer under an open connection, and look just
/// as if it had a queue. Only an empty link tells the two apart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum RoundTrip {
    #[default]
    FromKernel,
    Draining,
    Timing {
        flow: FlowId,
        sent_at: Duration,
        retransmissions: u32,
    },
    Timed,
}

#[derive(Debug, Default)]
pub(super) struct Window {
    flows: BTreeMap<FlowId, Flow>,
    last_id: FlowId,
    commands_out: usize,
    gauge: Gauge,
    round_trip: RoundTrip,
    /// When the round trip was last doubted.
    doubted_at: Option<Duration>,
    /// The first of two timings. It may have waited behind bytes that no flow knows of.
    first_timing: Option<Duration>,
    read_at: Duration,
}

impl Window {
    pub(super) fn speed(&self) -> Option<LinkSpeed> {
        self.gauge.speed()
    }

    /// How long to wait before the next reading.
    pub(super) fn tick(&self) -> Duration {
        self.gauge.tick()
    }

    pub(super) fn round_trip(&self) -> Duration {
        self.gauge.round_trip()
    }

    pub(super) fn commands_sent(&mut self) {
        self.commands_out += 1;
        self.time_afresh();
    }

    pub(super) fn commands_ended(&mut self) {
        self.commands_out -= 1;
    }

    pub(super) fn open(&mut self, priority: Priority, bytes: u64, now: Duration) -> FlowId {
        if self.flows.is_empty() && now > self.read_at + self.gauge.memory() {
            // After a pause, the terminal may be somewhere else.
            self.gauge = Gauge::default();
            self.round_trip = RoundTrip::FromKernel;
        }
        self.last_id.0 += 1;
        let flow = Flow {
            priority,
            left: bytes,
            reading: None,
            sent_at: now,
            moved_at: now,
            has_lost_packets: false,
            explained_at: now,
        };
        self.flows.insert(self.last_id, flow);
        self.last_id
    }

    pub(super) fn close(&mut self, id: FlowId) {
        self.flows.remove(&id);
        if matches!(self.round_trip, RoundTrip::Timing { flow, .. } if flow == id) {
            self.time_afresh();
        }
    }

    fn time_afresh(&mut self) {
        if let RoundTrip::Timing { .. } = self.round_trip {
            self.round_trip = RoundTrip::Draining;
        }
    }

    /// For how long a flow has waited with none of its bytes acknowledged.
    pub(super) fn stalled_for(&self, id: FlowId, now: Duration) -> Duration {
        self.flows.get(&id).map_or(Duration::ZERO, |flow| now.saturating_sub(flow.moved_at))
    }

    /// Takes a fresh reading of a flow's connection. Gives the bytes that it must now hand over.
    pub(super) fn next_piece(&mut self, id: FlowId, reading: Reading, now: Duration) -> u64 {
        self.record(id, reading, now);
        self.check_round_trip(id, reading, now);
        let piece = self.allowance(id, now);
        if piece == 0 {
            return 0;
        }
        if self.round_trip == RoundTrip::Draining {
            let retransmissions = reading.retransmissions;
            self.round_trip = RoundTrip::Timing { flow: id, sent_at: now, retransmissions };
        }
        self.gauge.mark(self.outstanding(), now);
        if let Some(flow) = self.flows.get_mut(&id) {
            flow.left -= piece;
            flow.sent_at = now;
            flow.reading = Some(Reading { outstanding: reading.outstanding + piece, ..reading });
        }
        piece
    }

    fn record(&mut self, id: FlowId, reading: Reading, now: Duration) {
        let outstanding = self.outstanding();
        let Some(flow) = self.flows.get_mut(&id) else { return };
        self.read_at = now;
        self.gauge.saw_round_trip(match self.round_trip {
            RoundTrip::FromKernel => reading.least_round_trip,
            // The kernel remembers the least for minutes.
            RoundTrip::Draining | RoundTrip::Timing { .. } | RoundTrip::Timed => {
                reading.recent_round_trip
            }
        });
        let Some(before) = flow.reading else {
            // The request's head has just been written, and serves as a first sample.
            self.gauge.mark(outstanding, now);
            flow.reading = Some(reading);
            flow.moved_at = now;
            return;
        };
        // Bytes that arrived out of order are only estimated, so the total can seem to fall.
        let delivered = reading.delivered.max(before.delivered);
        if delivered > before.delivered || reading.outstanding == 0 {
            flow.moved_at = now;
        }
        flow.has_lost_packets |= reading.retransmissions > before.retransmissions;
        flow.reading = Some(Reading { delivered, ..reading });
        self.gauge.delivered(delivered - before.delivered, now);
    }

    fn check_round_trip(&mut self, id: FlowId, reading: Reading, now: Duration) {
        let since_doubt = self.doubted_at.map_or(Duration::MAX, |at| now.saturating_sub(at));
        match self.round_trip {
            RoundTrip::FromKernel | RoundTrip::Timed => {
                let is_unexplained = self.is_unexplained(id, reading, now);
                let pause = RETIME_AFTER.max(self.gauge.memory() * 2);
                if is_unexplained && since_doubt > pause && self.commands_out == 0 {
                    self.round_trip = RoundTrip::Draining;
                    self.doubted_at = Some(now);
                    self.first_timing = None;
                }
            }
            RoundTrip::Draining | RoundTrip::Timing { .. }
                if since_doubt > RETIME_WITHIN || self.has_all_stalled(reading, now) =>
            {
                self.round_trip = RoundTrip::Timed;
                self.doubted_at = Some(now);
            }
            RoundTrip::Timing { flow, sent_at, retransmissions }
                if flow == id && reading.outstanding == 0 =>
            {
                self.round_trip = RoundTrip::Draining;
                let took = now - sent_at;
                if reading.retransmissions == retransmissions
                    && let Some(first) = self.first_timing.replace(took)
                {
                    self.gauge.replace_round_trip(first.min(took));
                    self.round_trip = RoundTrip::Timed;
                }
            }
            RoundTrip::Draining | RoundTrip::Timing { .. } => {}
        }
    }

    /// Whether the round trip has been too long for the window's queue, and not just for a burst.
    fn is_unexplained(&mut self, id: FlowId, reading: Reading, now: Duration) -> bool {
        let explained = self.round_trip() * 2 + self.queue() / 2;
        let Some(flow) = self.flows.get_mut(&id) else { return false };
        if reading.recent_round_trip <= explained {
            flow.explained_at = now;
        }
        now > flow.explained_at + reading.recent_round_trip * 2
    }

    /// Whether bytes are outstanding, and it has long been so with none of them arriving.
    fn has_all_stalled(&self, reading: Reading, now: Duration) -> bool {
        let waiting = self.flows.values().filter(|flow| flow.outstanding() > 0);
        let last_moved = waiting.map(|flow| flow.moved_at).max();
        last_moved.is_some_and(|at| now > at + LONGEST_ROUND_TRIP + reading.recent_round_trip)
    }

    fn allowance(&self, id: FlowId, now: Duration) -> u64 {
        let Some(flow) = self.flows.get(&id) else { return 0 };
        let bytes = match self.round_trip {
            RoundTrip::Draining if self.outstanding() == 0 && self.commands_out == 0 => {
                TIMING_PIECE
            }
            RoundTrip::Draining | RoundTrip::Timing { .. } => 0,
            RoundTrip::FromKernel | RoundTrip::Timed => {
                let is_quiet = flow.outstanding() == 0 && now >= flow.sent_at + KEEP_ALIVE;
                self.room_for(flow, now).max(if is_quiet { LEAST_PIECE } else { 0 })
            }
        };
        bytes.min(flow.left)
    }

    fn room_for(&self, flow: &Flow, now: Duration) -> u64 {
        if self.flows.values().any(|other| other.priority < flow.priority && other.left > 0) {
            return 0;
        }
        let is_sharing = |other: &&Flow| other.priority <= flow.priority && other.is_active();
        let sharers = self.flows.values().filter(is_sharing).count().max(1) as u64;
        let window = self.size();
        // What waits behind a lost packet is in no queue, and more must follow to reveal the loss.
        let may_overdraw = flow.has_lost_packets && window >= WIDE_WINDOW && self.commands_out == 0;
        let share = if may_overdraw { window } else { window / sharers };
        if share < LEAST_PIECE {
            let has_turn = flow.outstanding() == 0 && self.has_room_for_one(window, now);
            return if has_turn { LEAST_PIECE } else { 0 };
        }
        let room = share.saturating_sub(flow.outstanding());
        if room < (share / 4).clamp(LEAST_PIECE, FULL_PIECE) {
            return 0;
        }
        if self.speed().is_some() { room } else { room.min(FIRST_PIECE) }
    }

    /// With a window too small to share, flows take turns. One that has stalled loses its turn.
    fn has_room_for_one(&self, window: u64, now: Duration) -> bool {
        let patience = (self.round_trip() + self.queue()) * 4;
        let moving = self.flows.values().filter(|flow| now < flow.moved_at + patience);
        let reserved = if self.commands_out > 0 { LEAST_PIECE } else { 0 };
        moving.map(Flow::outstanding).sum::<u64>() + reserved < window.max(1)
    }

    fn size(&self) -> u64 {
        let Some(speed) = self.speed() else {
            return if self.commands_out > 0 { 2 * LEAST_PIECE } else { FIRST_WINDOW };
        };
        let queue = if self.commands_out > 0 { QUEUE_BESIDE_COMMANDS } else { self.queue() };
        speed.bytes_in(speed.round_trip + queue)
    }

    /// A command takes a round trip at least, so this much at most doubles its time.
    fn queue(&self) -> Duration {
        self.round_trip().max(LEAST_QUEUE)
    }

    fn outstanding(&self) -> u64 {
        self.flows.values().map(Flow::outstanding).sum()
    }
}
