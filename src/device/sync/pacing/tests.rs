//! The window, against a modem with an endless buffer and a TCP that holds nothing back.

use std::collections::VecDeque;
use std::time::Duration;

use super::window::{FlowId, Reading, Window};
use crate::outbox::graph::Priority;

const PACKET: u64 = 1_400;
const HEADERS: u64 = 74;
const THIN: u64 = 2_500;
const MEGABIT: u64 = 125_000;
const SECOND: Duration = Duration::from_secs(1);

struct Upload {
    id: FlowId,
    reading: Reading,
    /// When each packet's acknowledgement comes, its size, and how long it took.
    in_flight: VecDeque<(Duration, u64, Duration)>,
    sent_at: Duration,
    longest_silence: Duration,
}

struct Modem {
    window: Window,
    uploads: Vec<Upload>,
    bytes_per_second: u64,
    round_trip: Duration,
    now: Duration,
    free_at: Duration,
}

/// What a stretch of time saw.
#[derive(Debug)]
struct Stretch {
    /// The share of the link's rate that was delivered as files.
    used: f64,
    longest_queue: Duration,
}

impl Modem {
    fn new(bytes_per_second: u64, round_trip_ms: u64, uploads: usize) -> Self {
        let mut modem = Self {
            window: Window::default(),
            uploads: Vec::new(),
            bytes_per_second,
            round_trip: Duration::from_millis(round_trip_ms),
            now: Duration::ZERO,
            free_at: Duration::ZERO,
        };
        (0..uploads).for_each(|_| modem.add(Priority::Report));
        modem
    }

    fn add(&mut self, priority: Priority) {
        let round_trip = self.round_trip;
        self.uploads.push(Upload {
            id: self.window.open(priority, u64::MAX, self.now),
            reading: Reading {
                least_round_trip: round_trip,
                recent_round_trip: round_trip,
                ..Reading::default()
            },
            in_flight: VecDeque::new(),
            sent_at: self.now,
            longest_silence: Duration::ZERO,
        });
    }

    fn delivered(&self) -> u64 {
        self.uploads.iter().map(|upload| upload.reading.delivered).sum()
    }

    fn run_for(&mut self, span: Duration) -> Stretch {
        let end = self.now + span;
        let before = self.delivered();
        let mut longest_queue = Duration::ZERO;
        while self.now < end {
            (0..self.uploads.len()).for_each(|index| self.tick(index));
            longest_queue = longest_queue.max(self.free_at.saturating_sub(self.now));
            self.now += self.window.tick();
        }
        let possible = self.bytes_per_second as f64 * span.as_secs_f64();
        Stretch { used: (self.delivered() - before) as f64 / possible, longest_queue }
    }

    fn tick(&mut self, index: usize) {
        let now = self.now;
        let upload = &mut self.uploads[index];
        while let Some((_, bytes, took)) = upload.in_flight.pop_front_if(|packet| packet.0 <= now) {
            upload.reading.delivered += bytes;
            upload.reading.outstanding -= bytes;
            upload.reading.recent_round_trip = (upload.reading.recent_round_trip * 7 + took) / 8;
        }
        let mut piece = self.window.next_piece(upload.id, upload.reading, now);
        upload.reading.outstanding += piece;
        upload.longest_silence = upload.longest_silence.max(now - upload.sent_at);
        while piece > 0 {
            let bytes = piece.min(PACKET);
            let seconds = (bytes + HEADERS) as f64 / self.bytes_per_second as f64;
            self.free_at = self.free_at.max(now) + Duration::from_secs_f64(seconds);
            let acknowledged = self.free_at + self.round_trip;
            upload.in_flight.push_back((acknowledged, bytes, acknowledged - now));
            upload.sent_at = now;
            piece -= bytes;
        }
    }
}

#[test]
fn a_link_of_any_shape_is_kept_full_behind_a_queue_of_about_one_round_trip() {
    for rate in [THIN, 12_500, MEGABIT] {
        for round_trip in [100, 600, 1_500, 3_000] {
            for uploads in [1, 4] {
                let mut modem = Modem::new(rate, round_trip, uploads);
                let start = modem.run_for(5 * SECOND + modem.round_trip * 4);
                let steady = modem.run_for(60 * SECOND);

                let shape = format!("{rate} B/s, {round_trip} ms, {uploads}: {start:?} {steady:?}");
                let allowed = modem.round_trip + Duration::from_millis(650);
                assert!(steady.used > 0.7 && steady.longest_queue <= allowed, "{shape}");
                assert!(start.longest_queue <= modem.round_trip * 2 + SECOND * 2, "{shape}");
            }
        }
    }
}

#[test]
fn a_long_link_is_full_by_its_third_round_trip() {
    let mut modem = Modem::new(MEGABIT, 3_000, 3);
    modem.run_for(10 * SECOND);
    let then = modem.run_for(3 * SECOND);
    assert!(then.used > 0.85, "{then:?}");
}

#[test]
fn while_commands_are_out_the_queue_drains_and_a_long_link_stays_busy() {
    for (rate, round_trip, least_used) in [(THIN, 600, 0.0), (MEGABIT, 2_000, 0.8)] {
        let mut modem = Modem::new(rate, round_trip, 3);
        modem.run_for(20 * SECOND);
        modem.window.commands_sent();
        modem.run_for(modem.round_trip * 2);
        let beside = modem.run_for(10 * SECOND);
        assert!(beside.longest_queue < SECOND / 2 && beside.used > least_used, "{beside:?}");

        modem.window.commands_ended();
        modem.run_for(5 * SECOND);
        assert!(modem.run_for(20 * SECOND).used > 0.7);
    }
}

#[test]
fn an_original_gives_way_to_a_report_but_never_falls_silent() {
    let mut modem = Modem::new(MEGABIT, 200, 0);
    modem.add(Priority::Original);
    modem.run_for(10 * SECOND);
    modem.add(Priority::Report);
    modem.run_for(SECOND);
    let before = modem.uploads[0].reading.delivered;

    let stretch = modem.run_for(100 * SECOND);

    let original = &modem.uploads[0];
    // The server asks for 64 bytes a second, and waits 30 s for the next.
    assert!((64 * 100..20_000).contains(&(original.reading.delivered - before)));
    assert!(original.longest_silence < 10 * SECOND && stretch.used > 0.85, "{stretch:?}");
}

#[test]
fn a_link_that_grows_longer_under_open_connections_fills_again() {
    for (before, after) in [(5, 2_000), (200, 600), (200, 3_000)] {
        let mut modem = Modem::new(MEGABIT, before, 3);
        modem.run_for(10 * SECOND);
        modem.round_trip = Duration::from_millis(after);
        modem.run_for(40 * SECOND);
        let later = modem.run_for(30 * SECOND);
        assert!(later.used > 0.8, "{before} ms, then {after} ms: {later:?}");
    }
}

#[test]
fn a_link_that_turns_thin_has_a_short_queue_again_once_it_has_drained() {
    let mut modem = Modem::new(93_750, 200, 3);
    modem.run_for(10 * SECOND);
    modem.bytes_per_second = THIN;
    modem.run_for(45 * SECOND);
    let later = modem.run_for(60 * SECOND);
    assert!(later.longest_queue < SECOND * 3 / 2 && later.used > 0.6, "{later:?}");
}

#[test]
fn a_connection_that_has_stalled_is_noticed_and_holds_up_no_other() {
    let mut modem = Modem::new(THIN, 100, 2);
    modem.run_for(10 * SECOND);
    while modem.uploads[0].in_flight.is_empty() {
        modem.run_for(modem.window.tick());
    }
    modem.uploads[0].in_flight[0].0 = Duration::MAX;

    let stretch = modem.run_for(30 * SECOND);

    let stalled_for = |index: usize| modem.window.stalled_for(modem.uploads[index].id, modem.now);
    assert!(stalled_for(0) > 29 * SECOND && stalled_for(1) < 2 * SECOND);
    assert!(stretch.used > 0.4, "{stretch:?}");
}
