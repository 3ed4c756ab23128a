//! Virtual time, and everything that lives in it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Arguments;
use std::time::Duration;

use fastrand::Rng;
use jobsheet::common::{AttendanceId, CommandId, Digest, JobRef, Moment, Now, Time};
use jobsheet::device::store::{self, Endpoint, Store};
use jobsheet::device::sync::{Lane, Outcome, Syncer};
use jobsheet::outbox::Phase;
use jobsheet::protocol::EnrolRequest;
use jobsheet::server::Database;
use jobsheet::work::ImportedJob;
use rusqlite::backup::Backup;
use uuid::Uuid;

use super::device::Device;
use super::network::{self, Packet, Weather};
use super::waiting::{self, Held};
use super::{alerts, checkers, fuse, mail, memory, stock};

pub const TECHNICIANS: [&str; 2] = ["north", "south"];
pub const DAY: Duration = Duration::from_secs(24 * 3600);
/// The server's default.
pub const RETENTION: Duration = DAY.saturating_mul(30);
const DAWN: i64 = 1_800_000_000_000;
const POLL: Duration = Duration::from_secs(120);
/// Longer than the longest pause that anything can be in.
const SETTLE_WITHIN: Duration = Duration::from_secs(4 * 3600);
/// A device that acts this often without time passing is spinning.
const BUSIEST: u32 = 2_000;

pub struct World {
    pub rng: Rng,
    pub elapsed: Duration,
    pub server: Database,
    pub devices: Vec<Device>,
    pub weather: Weather,
    /// Terminals hold requests and ping, from their next start.
    pub is_live: bool,
    pub only_says_ask_now: bool,
    /// How far the server has looked through its history for requests to wake.
    pub news_seq: i64,
    /// Every command that a server or the office has ever accepted, restored or not.
    pub accepted: BTreeSet<CommandId>,
    /// Every command that a server has ever refused.
    pub refused: BTreeSet<CommandId>,
    /// The periods of attendance that the office has ever corrected.
    pub corrected_attendance: BTreeSet<AttendanceId>,
    /// The job that each number was first seen to mean.
    pub numbers: BTreeMap<String, JobRef>,
    pub stock: stock::Accounts,
    pub mail: mail::Record,
    /// How far the server's clock is from the truth, in milliseconds.
    server_skew: i64,
    /// How often each kind of thing has happened.
    pub seen: BTreeMap<String, u64>,
    wire: BTreeMap<(Duration, u64), Packet>,
    sent: u64,
    trace: bool,
}

impl World {
    pub fn new(seed: u64, trace: bool) -> Self {
        let mut rng = Rng::with_seed(seed);
        let dawn = Moment { wall: Time::from_millis(DAWN), ..Moment::default() };
        Self {
            server: Database::in_memory(&Now::new(dawn, rng.u128(..))).unwrap(),
            rng,
            elapsed: Duration::ZERO,
            devices: Vec::new(),
            weather: Weather::default(),
            is_live: false,
            only_says_ask_now: false,
            news_seq: 0,
            accepted: BTreeSet::new(),
            refused: BTreeSet::new(),
            corrected_attendance: BTreeSet::new(),
            numbers: BTreeMap::new(),
            stock: stock::Accounts::default(),
            mail: mail::Record::default(),
            server_skew: 0,
            seen: BTreeMap::new(),
            wire: BTreeMap::new(),
            sent: 0,
            trace,
        }
    }

    pub fn note(&mut self, what: &str) {
        *self.seen.entry(what.into()).or_default() += 1;
        self.trace(format_args!("{what}"));
    }

    pub fn count(&self, what: &str) -> u64 {
        self.seen.get(what).copied().unwrap_or(0)
    }

    pub fn trace(&self, line: Arguments<'_>) {
        if self.trace {
            println!("{:9.3} {line}", self.elapsed.as_secs_f64());
        }
    }

    pub fn true_millis(&self) -> i64 {
        (Time::from_millis(DAWN) + self.elapsed).millis()
    }

    /// The present at the server.
    pub fn now(&mut self) -> Now {
        let wall = Time::from_millis(self.true_millis() + self.server_skew);
        Now::new(Moment { wall, boot: Uuid::nil(), uptime: self.elapsed }, self.rng.u128(..))
    }

    pub fn now_at(&mut self, device: usize) -> Now {
        let truth = self.true_millis();
        let Device { skew, booted_at, .. } = self.devices[device];
        let moment = Moment {
            wall: Time::from_millis(truth + skew),
            boot: Uuid::from_u128(booted_at.as_nanos()),
            uptime: self.elapsed - booted_at,
        };
        Now::new(moment, self.rng.u128(..))
    }

    pub fn import(&mut self, orders: &[ImportedJob]) {
        let now = self.now();
        self.server.import_jobs(&now, orders).unwrap();
    }

    pub fn add_device(&mut self, technician: &'static str) -> usize {
        self.devices.push(Device::new(technician, Store::in_memory().unwrap(), self.elapsed));
        self.sign_in(self.devices.len() - 1);
        self.devices.len() - 1
    }

    pub fn sign_in(&mut self, device: usize) {
        let now = self.now();
        let Device { technician, store, .. } = &mut self.devices[device];
        let applicant = store.begin_enrolment(&now).unwrap();
        let request = EnrolRequest {
            code: self.server.invite(&now, technician, Duration::from_secs(60)).unwrap(),
            device_id: applicant.device_id,
            device_name: "simulated".into(),
            token_sha256: Digest::of(&applicant.token.0),
            technician: applicant.account.as_ref().map(|account| account.technician.clone()),
            server_id: applicant.account.map(|account| account.server_id),
            signing_key: None,
            recovery_code: None,
        };
        let reply = self.server.enrol(&now, &request).unwrap();
        let endpoint = Endpoint { url: "simulated".into(), pin: None, authority: None };
        store.finish_enrolment(&endpoint, &reply).unwrap();
        self.ring(device);
    }

    /// Copies a terminal's disk, token and all.
    pub fn clone_device(&mut self, device: usize) {
        let (original, mut store) = (&mut self.devices[device], Store::in_memory().unwrap());
        Backup::new(original.store.connection(), store.connection()).unwrap().step(-1).unwrap();
        let clone = Device::new(original.technician, store, self.elapsed);
        let clone = Device {
            saved: original.saved.clone(),
            given_up: original.given_up.clone(),
            heard: original.heard.clone(),
            purged: original.purged.clone(),
            known_work: original.known_work.clone(),
            ..clone
        };
        self.devices.push(clone);
        self.note("clone");
    }

    /// Kills the program, and sometimes the whole terminal. It starts again within seconds.
    pub fn crash(&mut self, device: usize) {
        let (reboot, downtime) = (self.rng.bool(), Duration::from_millis(self.rng.u64(1..5_000)));
        let crashed = &mut self.devices[device];
        crashed.syncer = None;
        crashed.life += 1;
        crashed.wake_at = self.elapsed + downtime;
        if reboot {
            crashed.booted_at = self.elapsed;
        }
        self.note("crash");
    }

    pub fn jump_clock(&mut self, device: usize) {
        const YEAR: i64 = 365 * 24 * 3_600_000;
        let jumps = [-DAWN, -YEAR, -3_600_000, -5_000, 0, 5_000, 3_600_000, 20 * YEAR];
        self.devices[device].skew = self.rng.choice(jumps).unwrap();
        self.note("clock jump");
    }

    pub fn jump_server_clock(&mut self) {
        let days = self.rng.choice([-400, -32, -32, 0, 0, 0, 32, 32, 400]).unwrap();
        self.server_skew = days * DAY.as_millis() as i64;
        self.note("server clock jump");
    }

    /// Weeks pass in which every terminal is asleep. Nothing stays on the wire for so long.
    pub fn pass_weeks(&mut self) {
        self.wire.clear();
        self.elapsed += DAY * self.rng.choice([12, 20, 31, 45]).unwrap();
        for device in 0..self.devices.len() {
            self.crash(device);
        }
        self.note("weeks");
    }

    /// What the work bell does.
    pub fn ring(&mut self, device: usize) {
        let device = &mut self.devices[device];
        if let Some(syncer) = &mut device.syncer {
            syncer.hint();
            device.wake_at = self.elapsed;
        }
    }

    /// Runs one step on a device, which may crash before it, in its transaction, or after it.
    pub fn step<T>(
        &mut self,
        device: usize,
        step: impl FnOnce(&mut Device, &Now) -> store::Result<T>,
    ) -> store::Result<T> {
        let now = self.now_at(device);
        if !self.weather.strikes(&mut self.rng, self.weather.crashes) {
            return step(&mut self.devices[device], &now);
        }
        fuse::light(self.devices[device].store.connection(), self.rng.u32(1..12));
        let result = step(&mut self.devices[device], &now);
        fuse::light(self.devices[device].store.connection(), 0);
        self.crash(device);
        result
    }

    /// Whether a request is still on its way to the server.
    pub fn is_wire_busy(&self) -> bool {
        self.wire.values().any(|packet| matches!(packet, Packet::Request(_)))
    }

    pub fn post(&mut self, delay: Duration, packet: Packet) {
        self.sent += 1;
        self.wire.insert((self.elapsed + delay, self.sent), packet);
    }

    /// Takes held requests off the wire, each with the time that it had left.
    pub fn take_held(&mut self, which: impl Fn(&Held) -> bool) -> Vec<(Duration, Held)> {
        let is_wanted = |packet: &Packet| matches!(packet, Packet::Held(held) if which(held));
        let mut taken = Vec::new();
        for ((at, _), packet) in self.wire.extract_if(.., |_, packet| is_wanted(packet)) {
            if let Packet::Held(held) = packet {
                taken.push((at - self.elapsed, held));
            }
        }
        taken
    }

    pub fn run_for(&mut self, span: Duration) {
        let end = self.elapsed + span;
        let mut at_once = 0;
        loop {
            stock::follows_the_accepted_work(self);
            if self.is_live {
                waiting::wake(self);
            }
            let packet = self.wire.first_key_value().map(|(&(at, _), _)| (at, None));
            let wakes = self.devices.iter().enumerate().map(|(n, it)| (it.wake_at, Some(n)));
            let Some((at, woken)) = wakes.chain(packet).min().filter(|&(at, _)| at <= end) else {
                self.elapsed = end;
                return;
            };
            at_once = if at > self.elapsed { 0 } else { at_once + 1 };
            assert!(at_once < BUSIEST, "something spins at {at:?}");
            self.elapsed = self.elapsed.max(at);
            match woken {
                Some(device) => self.wake(device),
                None => match self.wire.pop_first().unwrap().1 {
                    Packet::Request(request) => network::arrive(self, *request),
                    Packet::Held(held) => waiting::expire(self, &held),
                    Packet::Reply { device, life, lane, outcome } => {
                        self.hear(device, life, lane, outcome);
                    }
                },
            }
        }
    }

    fn wake(&mut self, device: usize) {
        let mut life = self.devices[device].life;
        let is_live = self.is_live;
        let next = self.step(device, |Device { store, syncer, .. }, now| {
            super::photos::code_originals(store, now)?;
            match syncer {
                Some(syncer) => syncer,
                None => {
                    let syncer = syncer.insert(Syncer::start(store, POLL, now)?);
                    if is_live {
                        syncer.use_holds();
                        syncer.use_pings();
                    }
                    syncer
                }
            }
            .next(store, now)
        });
        let alive = self.devices[device].life == life;
        if alive {
            self.devices[device].wake_at = self.elapsed + next.as_ref().unwrap().wake_in;
        }
        if alive && next.as_ref().unwrap().abandons_earlier_calls {
            life += 1;
            self.devices[device].life = life;
            self.note("abandoned calls");
        }
        // A program that dies after its commit may still have got its requests out.
        for call in next.into_iter().flat_map(|next| next.calls) {
            network::send(self, device, life, call);
        }
    }

    fn hear(&mut self, device: usize, life: u32, lane: Lane, outcome: Outcome) {
        if self.devices[device].life != life {
            return;
        }
        let answered = matches!(lane, Lane::Commands | Lane::Hold) && outcome.is_ok();
        let finished = self.step(device, |Device { store, syncer, .. }, now| {
            syncer.as_mut().unwrap().finish(store, lane, outcome, now)
        });
        if self.devices[device].life == life {
            finished.unwrap();
            self.devices[device].wake_at = self.elapsed;
        }
        if answered {
            alerts::remember_stopped_timers(self, device);
            alerts::no_change_goes_untold(self, device);
            checkers::green_means_accepted(self, device);
            stock::is_in_step(self, device);
            mail::emailed_means_taken(self, device);
            memory::note_answers(self, device);
            memory::tidy(self, device);
        }
    }

    /// Ends all faults, and signs in again whoever must.
    pub fn calm_down(&mut self) {
        self.weather = Weather::default();
        self.server_skew = 0;
        for device in &mut self.devices {
            device.offline = false;
        }
        self.note("calm");
        self.settle();
    }

    /// Runs until nothing is left that could go by itself, and every device has polled since.
    pub fn settle(&mut self) {
        let deadline = self.elapsed + SETTLE_WITHIN;
        let mut quiet_since = self.elapsed;
        while self.elapsed < quiet_since + POLL + Duration::from_secs(1) {
            assert!(self.elapsed < deadline, "never settles: {:#?}", self.unsettled());
            let before = self.count("commands judged");
            self.run_for(POLL / 2);
            for device in 0..self.devices.len() {
                let link = self.devices[device].store.status().unwrap().link;
                if link.error.is_some_and(|error| error.needs_person()) {
                    self.sign_in(device);
                }
                if super::documents::any_is_coming(self, device) {
                    quiet_since = self.elapsed;
                }
            }
            let late = self.wire.values().any(Packet::is_stray);
            if late || before != self.count("commands judged") || !self.unsettled().is_empty() {
                quiet_since = self.elapsed;
            }
        }
    }

    fn unsettled(&self) -> Vec<String> {
        let mut unsettled = Vec::new();
        for Device { store, .. } in &self.devices {
            let link = store.status().unwrap().link;
            if link.error.is_some() || link.pulling {
                unsettled.push(format!("{link:?}"));
            }
            let items = store.outbox().unwrap().into_iter();
            let moving =
                items.filter(|item| item.phase.is_waiting() || item.phase == Phase::Parked);
            unsettled.extend(moving.map(|item| format!("{item:?}")));
        }
        unsettled
    }
}
