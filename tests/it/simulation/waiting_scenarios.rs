//! Pushed changes and dead links, played in virtual time. A packet takes up to 0.4 s each way.

use std::time::Duration;

use jobsheet::common::CommandId;
use jobsheet::device::sync::Failure;
use jobsheet::outbox::{LinkError, Phase};

use super::dispatcher::order;
use super::world::World;
use super::{checkers, technician};
use crate::support::device::actions::add_note;

const ONE_WAY: Duration = Duration::from_millis(400);
const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);
const SILENCE: Failure = Failure::Link(LinkError::TimedOut);

/// Two technicians with a job and a device each, whose requests are being held.
fn world(seed: u64) -> World {
    let mut world = World::new(seed, false);
    world.is_live = true;
    world.import(&[order(0, "north"), order(1, "south")]);
    world.add_device("north");
    world.add_device("south");
    world.run_for(5 * SECOND);
    world
}

fn note(world: &mut World) -> CommandId {
    let job = world.devices[0].job("J-0");
    let id = world.step(0, |device, now| add_note(&mut device.store, job, "a".into(), now));
    technician::remember(world, 0);
    id.unwrap()
}

fn rows_written(world: &mut World) -> u64 {
    world.devices[0].store.connection().total_changes()
}

/// How many of something happen in the next stretch of time.
fn count_during(world: &mut World, span: Duration, what: &str) -> u64 {
    let before = world.count(what);
    world.run_for(span);
    world.count(what) - before
}

#[test]
fn a_new_job_arrives_in_one_trip_and_is_delivered_after_one_more() {
    let mut world = world(1);
    let requests = world.count("requests");
    world.import(&[order(2, "north")]);
    world.run_for(ONE_WAY);
    assert_eq!(world.devices[0].jobs().len(), 2);
    world.run_for(ONE_WAY);
    assert!(world.server.jobs().unwrap().iter().all(|job| job.delivered));
    // The other technician's terminal has heard nothing.
    assert_eq!(world.count("requests"), requests + 1);
}

#[test]
fn a_server_that_only_says_ask_now_is_asked() {
    let mut world = world(1);
    world.only_says_ask_now = true;
    world.import(&[order(2, "north")]);
    world.run_for(3 * ONE_WAY);
    assert_eq!(world.devices[0].jobs().len(), 2);
}

#[test]
fn an_idle_hour_takes_fewer_requests_than_a_poll_every_half_minute() {
    let mut world = world(1);
    let written = rows_written(&mut world);
    let requests = count_during(&mut world, HOUR, "requests");
    assert!(requests < 2 * 105, "{requests}");
    let rows = rows_written(&mut world) - written;
    assert!(rows < 50, "{rows}");
}

#[test]
fn behind_a_proxy_that_holds_nothing_the_terminal_polls_and_stays_online() {
    let mut world = world(1);
    world.weather.proxy_waits = Some(5 * SECOND);
    world.run_for(HOUR);
    assert!(count_during(&mut world, HOUR, "hold") <= 2 * 8);
    world.import(&[order(2, "north")]);
    world.run_for(2 * MINUTE + SECOND);
    assert_eq!(world.devices[0].jobs().len(), 2);
    assert_eq!(world.devices[0].store.status().unwrap().link.error, None);

    world.weather.proxy_waits = None;
    world.run_for(16 * MINUTE);
    assert!(count_during(&mut world, 10 * MINUTE, "hold") >= 2 * 14);
}

#[test]
fn a_revocation_reaches_a_terminal_that_only_waits() {
    let mut world = world(1);
    let now = world.now();
    world.server.revoke(&now, "north", None).unwrap();
    world.run_for(3 * ONE_WAY);
    assert_eq!(world.devices[0].store.status().unwrap().link.error, Some(LinkError::Revoked));
    assert_eq!(world.devices[1].store.status().unwrap().link.error, None);
}

#[test]
fn a_dead_link_costs_no_attempts_and_no_writes_and_its_return_is_found_at_once() {
    for (seed, dead) in [SILENCE, Failure::Link(LinkError::NoNetwork)].into_iter().enumerate() {
        let mut world = world(seed as u64);
        world.weather.outage = Some(dead);
        let id = note(&mut world);
        world.run_for(2 * MINUTE);
        let written = rows_written(&mut world);
        world.run_for(10 * MINUTE);
        assert_eq!(rows_written(&mut world), written);
        assert_eq!(world.devices[0].item(id).attempts, 1);

        world.weather.outage = None;
        world.run_for(SECOND * 11 / 10 + 3 * ONE_WAY);
        assert_eq!(world.devices[0].item(id).phase, Phase::Confirmed, "{dead:?}");
        world.settle();
        checkers::all(&mut world);
    }
}

#[test]
fn a_batch_that_is_stuck_in_a_short_outage_goes_again_before_its_deadline() {
    let mut world = world(1);
    world.weather.outage = Some(SILENCE);
    let id = note(&mut world);
    world.run_for(10 * SECOND);
    world.weather.outage = None;
    world.run_for(SECOND * 11 / 10 + 3 * ONE_WAY);
    assert_eq!(world.devices[0].item(id).phase, Phase::Confirmed);
}

#[test]
fn a_server_that_refuses_or_fails_is_backed_off_from() {
    for error in [LinkError::Refused, LinkError::Certificate, LinkError::ServerDown] {
        let mut world = world(1);
        world.weather.outage = Some(Failure::Link(error));
        note(&mut world);
        world.run_for(5 * MINUTE);
        let requests = count_during(&mut world, 10 * MINUTE, "requests");
        assert!(requests <= 2 * 60, "{error}: {requests}");
        let wait = world.devices[0].store.status().unwrap().link.wait.unwrap();
        assert!(wait.until.since(wait.from) >= 15 * SECOND, "{error}");
    }
}

#[test]
fn sync_now_on_a_silent_link_gets_its_answer() {
    let mut world = world(1);
    world.weather.outage = Some(SILENCE);
    note(&mut world);
    world.run_for(2 * MINUTE);
    let ticket = world.devices[0].store.sync_now().unwrap();
    world.ring(0);
    world.run_for(17 * SECOND);
    assert!(world.devices[0].store.is_served(ticket).unwrap());
}
