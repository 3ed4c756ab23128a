//! No single clock can cause a purge, and a revoked terminal still clears itself out.

use std::time::Duration;

use jobsheet::common::{Moment, Now, Time};
use jobsheet::device::store::Store;
use jobsheet::device::sync::{Failure, Syncer};
use jobsheet::outbox::LinkError;
use jobsheet::server::Database;
use uuid::Uuid;

use super::{amara, open};
use crate::screens::app::serve;
use crate::support::cases;
use crate::support::device::Device;

const DAY: Duration = Duration::from_secs(24 * 3600);

/// A terminal with a report to send and an office, each with a clock in the test's hands.
struct Clocks {
    store: Store,
    office: Database,
    terminal: Moment,
    server: Time,
    _device: Device,
}

impl Clocks {
    fn new() -> Self {
        let (server, device) = amara();
        device.report("J-1", "done", &[]);
        let terminal = Now::read().moment;
        let office = server.database().copy().unwrap();
        Self { store: open(&device), office, terminal, server: terminal.wall, _device: device }
    }

    fn at(moment: Moment) -> Now {
        Now::new(moment, Uuid::new_v4().as_u128())
    }

    fn sync(&mut self) {
        self.exchange(None);
    }

    fn exchange(&mut self, refusal: Option<Failure>) {
        let now = &Self::at(self.terminal);
        self.store.sync_now().unwrap();
        let mut syncer = Syncer::start(&mut self.store, DAY, now).unwrap();
        for call in syncer.next(&mut self.store, now).unwrap().calls {
            let (lane, there) =
                (call.lane, &Self::at(Moment { wall: self.server, ..self.terminal }));
            let outcome = refusal.map_or_else(|| Ok(serve(call, &mut self.office, there, 0)), Err);
            syncer.finish(&mut self.store, lane, outcome, now).unwrap();
        }
        self.tidy();
    }

    fn tidy(&mut self) {
        while self.store.tidy(&Self::at(self.terminal)).unwrap() {}
    }

    /// Time really passes, with the terminal switched on.
    fn run_for(&mut self, days: u32) {
        self.terminal.uptime += DAY * days;
        self.terminal.wall = self.terminal.wall + DAY * days;
        self.server = self.server + DAY * days;
    }

    /// Time really passes, with the terminal in a drawer.
    fn switch_off_for(&mut self, days: u32) {
        self.run_for(days);
        self.terminal = Moment { boot: Uuid::new_v4(), uptime: Duration::ZERO, ..self.terminal };
    }

    /// Whether the terminal has its report, and the job that this closed.
    fn holds(&self) -> [bool; 2] {
        [!self.store.all_items().unwrap().is_empty(), self.store.find_job("J-1").is_ok()]
    }
}

#[test]
fn one_wrong_clock_purges_nothing_for_one_sync_or_for_many() {
    type Shift = fn(&mut Clocks, fn(Time, Duration) -> Time);
    let server: Shift = |clocks, by| clocks.server = by(clocks.server, DAY * 32);
    let terminal: Shift = |clocks, by| clocks.terminal.wall = by(clocks.terminal.wall, DAY * 32);
    let [ahead, behind]: [fn(Time, Duration) -> Time; 2] = [|t, span| t + span, |t, span| t - span];
    for shift in [server, terminal] {
        for (out, back) in [(ahead, behind), (behind, ahead)] {
            for is_confirmed_first in [true, false] {
                let mut clocks = Clocks::new();
                if is_confirmed_first {
                    clocks.sync();
                }
                for syncs in [1, cases(10)] {
                    shift(&mut clocks, out);
                    for _ in 0..syncs {
                        clocks.sync();
                        clocks.run_for(1);
                    }
                    shift(&mut clocks, back);
                    clocks.sync();
                    assert_eq!(clocks.holds(), [true; 2]);
                }
                // Nor does it keep anything for longer than it was wrong by.
                clocks.run_for(62 - cases(10) as u32);
                clocks.sync();
                assert_eq!(clocks.holds(), [false; 2]);
            }
        }
    }
}

#[test]
fn the_server_and_either_of_the_terminals_clocks_end_the_period() {
    let mut in_a_drawer = Clocks::new();
    in_a_drawer.sync();
    in_a_drawer.switch_off_for(29);
    in_a_drawer.sync();
    assert_eq!(in_a_drawer.holds(), [true; 2]);
    in_a_drawer.switch_off_for(2);
    in_a_drawer.sync();
    assert_eq!(in_a_drawer.holds(), [false; 2]);

    let mut with_no_date = Clocks::new();
    for _ in 0..5 {
        with_no_date.switch_off_for(0);
        with_no_date.terminal.wall = Time::default();
        with_no_date.sync();
        assert_eq!(with_no_date.holds(), [true; 2]);
        with_no_date.run_for(7);
        with_no_date.sync();
    }
    assert_eq!(with_no_date.holds(), [false; 2]);
}

#[test]
fn a_terminal_that_cannot_reach_its_server_keeps_what_a_restore_may_need() {
    let mut clocks = Clocks::new();
    clocks.sync();
    clocks.run_for(400);
    clocks.exchange(Some(Failure::Link(LinkError::SignedOut)));
    assert_eq!(clocks.holds(), [true; 2]);
}

fn revoked() -> Clocks {
    let mut clocks = Clocks::new();
    clocks.sync();
    clocks.exchange(Some(Failure::RevokedAt(clocks.server)));
    clocks
}

#[test]
fn a_revoked_terminal_drops_confirmed_work_on_the_word_of_any_two_clocks() {
    let mut refused_again = revoked();
    refused_again.switch_off_for(400);
    refused_again.tidy();
    assert!(refused_again.holds()[0], "only its own date says so");
    refused_again.exchange(Some(Failure::RevokedAt(refused_again.server)));
    assert!(!refused_again.holds()[0]);

    let mut never_heard_from = revoked();
    never_heard_from.exchange(Some(Failure::RevokedAt(never_heard_from.server + DAY * 400)));
    never_heard_from.exchange(Some(Failure::RevokedAt(never_heard_from.server)));
    never_heard_from.run_for(29);
    never_heard_from.tidy();
    assert!(never_heard_from.holds()[0]);
    never_heard_from.run_for(2);
    never_heard_from.tidy();
    assert!(!never_heard_from.holds()[0]);
}
