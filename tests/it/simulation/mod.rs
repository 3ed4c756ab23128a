//! The real syncer, store and server rules, joined in virtual time under seeded faults.
//!
//! A run has a stormy stretch, then a calm one in which everything must settle; the checkers then
//! compare what each technician was told with what the server holds. A seed replays a run:
//!
//! ```sh
//! JOBSHEET_SEEDS=1234..1235 cargo test simulation::seeded -- --nocapture
//! JOBSHEET_SEEDS=0..20000 cargo test --release simulation::seeded -- --nocapture
//! ```

mod alerts;
mod amendments;
mod checkers;
mod conversation;
mod device;
mod dispatcher;
mod document_scenarios;
mod documents;
mod fuse;
mod history;
mod hours;
mod mail;
mod memory;
mod network;
mod photos;
mod scenarios;
mod stock;
mod technician;
mod waiting;
mod waiting_scenarios;
mod wire;
mod world;

use crate::support::is_thorough;
use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use dispatcher::Dispatcher;
use network::Weather;
use world::{TECHNICIANS, World};

const QUICK_SEEDS: Range<u64> = 0..4;
/// Enough to meet every kind of fault and of ending.
const THOROUGH_SEEDS: Range<u64> = 0..40;
const ACTIONS: Range<usize> = 15..75;

/// One seeded run. Each seed also chooses which faults there are at all, and how common.
fn run(seed: u64, trace: bool) -> World {
    let mut world = World::new(seed, trace);
    // Of five seeds, one only polls and one has a server that only says "ask now".
    world.is_live = !seed.is_multiple_of(5);
    world.only_says_ask_now = seed % 5 == 1;
    let mut dispatcher = Dispatcher::new(&mut world);
    for technician in TECHNICIANS {
        world.add_device(technician);
    }
    if dispatcher.meddles && world.rng.bool() {
        world.add_device(TECHNICIANS[0]);
    }
    for _ in 0..world.rng.u8(..8) {
        stock::count(&mut world);
    }
    if world.rng.bool() {
        dispatcher.back_up(&mut world);
    }
    world.run_for(Duration::from_secs(2));
    world.weather = Weather::stormy(&mut world.rng);
    // Two clocks that are wrong together cannot be told from the passing of time.
    let is_server_clock_wrong = world.rng.u8(..3) == 0;

    for _ in 0..world.rng.usize(ACTIONS) {
        let device = world.rng.usize(..world.devices.len());
        match world.rng.u8(..100) {
            0..62 => technician::act(&mut world, device),
            62..64 => world.pass_weeks(),
            64..66 => amendments::office_returns_a_report(&mut world),
            66..86 => dispatcher.act(&mut world),
            86..90 => world.crash(device),
            90..93 if is_server_clock_wrong => world.jump_server_clock(),
            90..93 => world.jump_clock(device),
            93 if dispatcher.meddles && world.devices.len() < 4 => world.clone_device(device),
            _ => world.devices[device].offline ^= true,
        }
        if world.rng.u8(..6) == 0 {
            stock::office_acts(&mut world);
        }
        if world.rng.u8(..4) == 0 {
            mail::send_due(&mut world);
        }
        let longest = if world.rng.u8(..8) == 0 { 40_000 } else { 600 };
        let pause = Duration::from_millis(world.rng.u64(..longest));
        world.run_for(pause);
    }

    world.calm_down();
    mail::send_due(&mut world);
    world.settle();
    checkers::all(&mut world);
    if !dispatcher.meddles {
        checkers::no_conflict_with_oneself(&mut world);
    }
    dispatcher.import_sheet(&mut world);
    dispatcher.clear_review(&mut world);
    world.settle();
    checkers::all(&mut world);

    // By now there are rulings of every kind for a restore to forget. Dismissals are too rare to
    // be left to chance.
    if world.rng.u8(..3) == 0 || world.count("dismissed") > 0 {
        dispatcher.restore(&mut world);
        mail::send_due(&mut world);
        world.settle();
        dispatcher.import_sheet(&mut world);
        world.settle();
        checkers::all(&mut world);
    }
    world
}

#[test]
fn seeded_faults_lose_and_double_nothing() {
    let usual = if is_thorough() { THOROUGH_SEEDS } else { QUICK_SEEDS };
    let seeds = std::env::var("JOBSHEET_SEEDS").map_or(usual, |range| {
        let (first, end) = range.split_once("..").expect("JOBSHEET_SEEDS is FIRST..END");
        first.parse().unwrap()..end.parse().unwrap()
    });
    let trace = seeds.end - seeds.start == 1;
    let (mut failed, mut seen) = (Vec::new(), BTreeMap::<String, u64>::new());
    for seed in seeds.clone() {
        match catch_unwind(AssertUnwindSafe(|| run(seed, trace).seen)) {
            Ok(counts) => counts.into_iter().for_each(|(it, n)| *seen.entry(it).or_default() += n),
            Err(_) => failed.push(seed),
        }
        assert!(failed.len() < 5, "these seeds fail: {failed:?}");
    }
    println!("seeds {seeds:?}: {seen:#?}");
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    if seeds == THOROUGH_SEEDS {
        let faults = ["lost reply", "doubled", "restore", "crash", "clone", "server crash"];
        let ends = ["confirmed", "conflict", "rejected", "replaced", "office accepted"];
        let alerts = ["change told", "seen by the office"];
        let ageing = ["server clock jump", "purge", "recalled Accepted", "recalled Dismissed"];
        let hours = ["attendance", "corrected time", "reported hours", "hours agree"];
        let waiting = ["hold", "pushed", "ask now", "ping", "abandoned calls"];
        for wanted in faults
            .into_iter()
            .chain(waiting)
            .chain(ends)
            .chain(alerts)
            .chain(ageing)
            .chain(hours)
            .chain([
                "original held",
                "copy taken",
                "amended",
                "report returned",
                "document held",
                "garbled download",
                "shortage",
                "already counted",
                "part supplied",
                "stock moved before its receipt",
            ])
        {
            assert!(seen.contains_key(wanted), "the seeds never meet {wanted:?}");
        }
    }
}

#[test]
fn a_seed_replays_its_run() {
    let story = |seed| {
        let world = run(seed, false);
        let items: Vec<_> = world.devices.iter().map(|it| it.store.all_items().unwrap()).collect();
        (world.elapsed, world.seen, items)
    };
    let first = story(7);
    assert_eq!(first, story(7));
    assert_ne!(first, story(8));
}
