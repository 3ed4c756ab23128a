//! Van stock: the office's counts, the technicians' parts, and the checkers that hold them together.
//!
//! The checkers keep their own accounts, from the accepted reports alone.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use fastrand::Rng;
use jobsheet::common::{Now, ReportId, Wait};
use jobsheet::device::actions::{Request, perform};
use jobsheet::device::store::{Result, Store};
use jobsheet::outbox::Phase;
use jobsheet::server::{RequestScope, Settlement, StockFilter};
use jobsheet::work::{
    Action, CataloguePart, Command, NO_RECORD, Outcome, Part, PartOutcome, PartRequest, Quantity,
    Report,
};
use serde_json::json;

use super::scenarios;
use super::world::{TECHNICIANS, World};

const SKUS: [&str; 3] = ["belt", "fuse", "pipe"];

/// By technician and SKU.
pub type Quantities = BTreeMap<(String, String), Quantity>;

/// What the checkers know.
#[derive(Default)]
pub struct Accounts {
    /// What each van would hold if no report had ever taken anything. It goes back with a restore.
    pub put_in: Quantities,
    /// Every state that the server's stock has been in, restored or not.
    states: Vec<ServerState>,
    /// Where the server's history stood when it was last looked at.
    seen_head: (i64, i64),
}

#[derive(PartialEq)]
struct ServerState {
    quantities: Quantities,
    /// The technician and the parts of each accepted report.
    reports: BTreeMap<ReportId, (String, Vec<Part>)>,
}

impl ServerState {
    fn read(world: &World) -> Self {
        let lines = world.server.stock(&StockFilter::default()).unwrap().into_iter();
        let reports = world.server.reports().unwrap().into_iter();
        Self {
            quantities: lines.map(|it| ((it.technician, it.sku), it.quantity)).collect(),
            reports: reports
                .map(|it| (it.report.report_id, (it.technician, it.report.parts)))
                .collect(),
        }
    }

    fn used(&self, technician: &str, sku: &str) -> Quantity {
        let theirs = self.reports.values().filter(|(by, _)| by == technician);
        theirs.fold(Quantity::ZERO, |sum, (_, parts)| sum + amount(parts, sku))
    }

    fn used_by(&self, report: ReportId, sku: &str) -> Quantity {
        self.reports.get(&report).map_or(Quantity::ZERO, |(_, parts)| amount(parts, sku))
    }
}

fn amount(parts: &[Part], sku: &str) -> Quantity {
    let matching = parts.iter().filter(|part| part.sku == sku);
    matching.fold(Quantity::ZERO, |sum, part| sum + part.quantity.into())
}

/// Amounts with three decimals seldom add up alike by chance.
fn some_quantity(rng: &mut Rng, below: u32) -> Quantity {
    format!("{}.{:03}", rng.u32(..below), rng.u32(1..1000)).parse().unwrap()
}

fn some_part(rng: &mut Rng) -> Part {
    let sku = rng.choice(SKUS).unwrap();
    let part = CataloguePart { sku: sku.into(), ..CataloguePart::unlisted(sku) };
    part.with_quantity(some_quantity(rng, 4).into())
}

/// What a technician puts on a report. A part may be there twice.
pub fn some_parts(rng: &mut Rng) -> Vec<Part> {
    (0..rng.usize(..4)).map(|_| some_part(rng)).collect()
}

pub fn request_part(store: &mut Store, rng: &mut Rng, now: &Now) -> Result<&'static str> {
    let request = PartRequest { part: some_part(rng), note: String::new() };
    perform(store, Request::queue(NO_RECORD, Action::RequestPart(request)), now).map(|_| "part")
}

pub fn count(world: &mut World) {
    let now = &world.now();
    let technician = world.rng.choice(TECHNICIANS).unwrap();
    let sku = world.rng.choice(SKUS).unwrap();
    let quantity = some_quantity(&mut world.rng, 9);
    world.server.set_stock(now, technician, sku, quantity).unwrap();
    let used = ServerState::read(world).used(technician, sku);
    world.stock.put_in.insert((technician.into(), sku.into()), quantity + used);
    world.note("count");
}

/// The office does anything that it can with stock.
pub fn office_acts(world: &mut World) {
    let now = &world.now();
    let all = &StockFilter::default();
    let World { rng, server, stock, .. } = world;
    let kept = rng.choice(server.stock(all).unwrap());
    let entry = rng.choice(server.discrepancies(all).unwrap());
    let request = rng.choice(server.part_requests(all, RequestScope::Open).unwrap());
    let mut put_in = |technician: String, sku: String, change| {
        stock.put_in.entry((technician, sku)).and_modify(|sum| *sum = *sum + change);
    };
    match (rng.u8(..10), kept, entry, request) {
        (0..4, _, Some(entry), _) if entry.crossed_count.is_some() => {
            let undone = entry.stock_move;
            server.settle_discrepancy(now, undone.id, Settlement::AlreadyCounted).unwrap();
            put_in(undone.technician, undone.sku, -undone.change);
            world.note("already counted");
        }
        (0..6, _, _, Some(request)) => {
            server.answer_part_request(now, request.id, PartOutcome::Supplied, "").unwrap();
            put_in(request.technician, request.part.sku, request.part.quantity.into());
            world.note("part supplied");
        }
        (6, Some(line), ..) => {
            let change = some_quantity(rng, 5);
            server.add_stock(now, &line.technician, &line.sku, change).unwrap();
            put_in(line.technician, line.sku, change);
        }
        (7, Some(line), ..) => {
            server.remove_stock(now, &line.technician, &line.sku).unwrap();
            stock.put_in.remove(&(line.technician, line.sku));
        }
        _ => count(world),
    }
}

/// Holds at every moment: each van has what was put into it, less what the accepted reports use.
pub fn follows_the_accepted_work(world: &mut World) {
    let sql = "SELECT seq, mark FROM history ORDER BY seq DESC LIMIT 1";
    let head = world.server.connection().query_row(sql, (), |row| row.try_into()).unwrap();
    if std::mem::replace(&mut world.stock.seen_head, head) == head {
        return;
    }
    let state = ServerState::read(world);
    let mut expected = world.stock.put_in.clone();
    for ((technician, sku), quantity) in &mut expected {
        *quantity = *quantity - state.used(technician, sku);
    }
    assert_eq!(state.quantities, expected, "stock and the accepted work differ");
    if world.stock.states.last() != Some(&state) {
        world.stock.states.push(state);
    }
}

/// Holds at every moment: a terminal shows a state that the server has been in. That state has every
/// report that is shown as confirmed, and what waits is exactly what that state lacks.
pub fn is_in_step(world: &mut World, device: usize) {
    follows_the_accepted_work(world);
    let technician = world.devices[device].technician;
    let store = &mut world.devices[device].store;
    let lines = store.van().unwrap().lines;
    if lines.is_empty() {
        return;
    }
    let (confirmed, unconfirmed) = newest_versions(store);
    let is_shown = |state: &ServerState| {
        let waiting = |sku: &str| {
            unconfirmed.iter().fold(Quantity::ZERO, |sum, report| {
                sum + amount(&report.parts, sku) - state.used_by(report.report_id, sku)
            })
        };
        let quantity = |sku: &str| state.quantities.get(&(technician.into(), sku.into())).copied();
        confirmed.iter().all(|id| state.reports.contains_key(id))
            && state.quantities.keys().filter(|(of, _)| of == technician).count() == lines.len()
            && lines.iter().all(|line| {
                quantity(&line.sku) == Some(line.confirmed) && waiting(&line.sku) == line.waiting
            })
    };
    let is_in_step = world.stock.states.iter().rev().any(is_shown);
    assert!(is_in_step, "device {device} shows {lines:#?} beside {unconfirmed:#?}");

    let latest = world.stock.states.last().unwrap();
    if unconfirmed.iter().any(|report| latest.reports.contains_key(&report.report_id)) {
        world.note("stock moved before its receipt");
    }
}

/// Of the newest version of each report that still counts: the confirmed ones, and the others.
fn newest_versions(store: &mut Store) -> (Vec<ReportId>, Vec<Report>) {
    let sql = "SELECT body, state = 'acknowledged' FROM outbox JOIN commands USING (sequence)
               WHERE report NOT NULL AND coalesce(resolution, 'returned') IN ('returned', 'accepted')
               ORDER BY position DESC, sequence DESC";
    let mut query = store.connection().prepare_cached(sql).unwrap();
    let rows = query.query_map((), |row| <(String, bool)>::try_from(row)).unwrap();
    let mut seen = BTreeSet::new();
    let mut versions = (Vec::new(), Vec::new());
    for (body, is_confirmed) in rows.map(|row| row.unwrap()) {
        let command: Command = serde_json::from_str(&body).unwrap();
        let report = command.action.report().unwrap();
        match (seen.insert(report.report_id), is_confirmed) {
            (true, true) => versions.0.push(report.report_id),
            (true, false) => versions.1.push(report.clone()),
            (false, _) => {}
        }
    }
    versions
}

/// For a world that has settled: the terminal has the server's present quantities and answers.
pub fn agrees_with_the_server(world: &mut World, device: usize) {
    is_in_step(world, device);
    let van = world.devices[device].store.van().unwrap();
    let theirs =
        StockFilter { technician: Some(world.devices[device].technician.into()), sku: None };
    let held = world.server.stock(&theirs).unwrap();
    assert_eq!(
        Vec::from_iter(van.lines.iter().map(|line| (&line.sku, line.confirmed))),
        Vec::from_iter(held.iter().map(|line| (&line.sku, line.quantity))),
    );
    let listed = world.server.part_requests(&theirs, RequestScope::All).unwrap();
    for requested in van.requests.iter().filter(|it| it.phase == Phase::Confirmed) {
        let copies = Vec::from_iter(listed.iter().filter(|it| it.part == requested.request.part));
        assert!(!copies.is_empty(), "the office lacks {requested:#?}");
        if let Some(own) = copies.iter().find(|it| it.id == requested.id) {
            assert_eq!(own.outcome, requested.answer.as_ref().map(|answer| answer.outcome));
        }
    }
    for entry in world.server.discrepancies(&theirs).unwrap() {
        world.note(&entry.reason.to_string());
    }
}

/// The server has taken two of five belts for a report. The terminal has that quantity, and the
/// report's receipt has gone astray.
fn after_a_lost_receipt() -> World {
    let mut world = scenarios::world(1);
    let now = &world.now();
    world.server.set_stock(now, "north", "belt", 5.into()).unwrap();
    world.stock.put_in.insert(("north".into(), "belt".into()), 5.into());

    world.weather.lost_replies = 100;
    let job = world.devices[0].job("J-0");
    let belt = CataloguePart { sku: "belt".into(), ..CataloguePart::unlisted("Belt") };
    let submitted = world.step(0, |device, now| {
        let mut draft = device.store.open_draft(job, now)?.draft;
        draft.outcome = Some(Outcome::Completed);
        draft.parts = vec![belt.with_quantity(2.into())];
        device.store.submit(draft, now)
    });
    submitted.unwrap();
    world.ring(0);
    world.run_for(Duration::from_secs(60));

    // While the report rests after a fault of its own, the polls go without it.
    let rest = "UPDATE outbox SET state = 'retry_wait', faults = 1, wait = ?";
    let wait = Wait::new(world.now_at(0).time(), Duration::from_secs(3600));
    world.devices[0].store.connection().execute(rest, [json!(wait).to_string()]).unwrap();
    world.weather.lost_replies = 0;
    world.crash(0);
    world.run_for(Duration::from_secs(300));
    world
}

#[test]
fn a_report_whose_receipt_is_lost_is_not_counted_twice() {
    let world = after_a_lost_receipt();
    assert_eq!(world.devices[0].counts().unsent(), 1);
    let line = &world.devices[0].store.van().unwrap().lines[0];
    assert_eq!((line.confirmed, line.waiting), (3.into(), Quantity::ZERO));
}

#[test]
#[should_panic = "device 0 shows"]
fn the_checker_notices_a_report_that_is_counted_twice() {
    let mut world = after_a_lost_receipt();
    world.devices[0].store.connection().execute("DELETE FROM stock_reports", ()).unwrap();
    is_in_step(&mut world, 0);
}

#[test]
#[should_panic = "stock and the accepted work differ"]
fn the_checker_notices_stock_that_has_moved_twice() {
    let mut world = after_a_lost_receipt();
    let now = &world.now();
    world.server.add_stock(now, "north", "belt", (-2).into()).unwrap();
    follows_the_accepted_work(&mut world);
}
