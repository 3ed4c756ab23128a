//! Faults from the field that take hours or days, played in virtual time.

use std::time::Duration;

use jobsheet::common::CommandId;
use jobsheet::device::actions::{Request, perform};
use jobsheet::device::sync::Failure;
use jobsheet::outbox::{ItemError, LinkError, Phase, State};
use jobsheet::work::{Action, Activity, Draft, FollowUp, Outcome, Parent, Reason};

use super::dispatcher::order;
use super::network::Weather;
use super::world::World;
use super::{checkers, technician};
use crate::support::cases;
use crate::support::device::actions::{add_note, queue};

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);
const DAY: Duration = Duration::from_secs(24 * 3600);
const SERVER_ERROR: Failure = Failure::Link(LinkError::ServerError);

/// One device that has pulled jobs `J-0` and up.
pub fn world(jobs: usize) -> World {
    let mut world = World::new(1, false);
    world.import(&(0..jobs).map(|n| order(n, "north")).collect::<Vec<_>>());
    world.add_device("north");
    world.run_for(5 * SECOND);
    world
}

fn note(world: &mut World, job: usize, text: &str) -> CommandId {
    let job = world.devices[0].job(&format!("J-{job}"));
    let id =
        world.step(0, |device, now| add_note(&mut device.store, job, text.into(), now)).unwrap();
    technician::remember(world, 0);
    id
}

fn start(world: &mut World, job: usize) -> CommandId {
    let job = world.devices[0].job(&format!("J-{job}"));
    let id = world
        .step(0, |device, now| queue(&mut device.store, Request::track(job, Activity::Work), now))
        .unwrap();
    technician::remember(world, 0);
    id
}

pub fn report(world: &mut World, job: usize, photos: &[usize]) -> CommandId {
    let (job, mut rng) = (world.devices[0].job(&format!("J-{job}")), world.rng.fork());
    let submitted = world.step(0, |device, now| {
        let mut draft = device.store.open_draft(job, now)?.draft;
        for &bytes in photos {
            technician::attach(&mut device.store, &mut draft, bytes, &mut rng, now)?;
        }
        device.store.submit(Draft { outcome: Some(Outcome::Completed), ..draft }, now)
    });
    technician::remember(world, 0);
    submitted.unwrap()
}

fn phase(world: &World, id: CommandId) -> Phase {
    world.devices[0].item(id).phase
}

fn link_error(world: &World) -> Option<LinkError> {
    world.devices[0].store.status().unwrap().link.error
}

fn run_until(world: &mut World, within: Duration, done: impl Fn(&World) -> bool) {
    let deadline = world.elapsed + within;
    while !done(world) {
        assert!(world.elapsed < deadline, "{:#?}", world.devices[0].store.outbox());
        world.run_for(within / 1000);
    }
}

/// Nobody touches anything, and all is confirmed.
fn drains(world: &mut World, within: Duration) {
    run_until(world, within, |world| world.devices.iter().all(|it| it.counts().unsent() == 0));
    world.settle();
    checkers::all(world);
}

#[test]
fn after_one_503_the_queue_waits_as_asked_and_drains_by_itself() {
    let mut world = world(2);
    world.weather.outage = Some(Failure::Busy(Some(20 * SECOND)));
    let first = note(&mut world, 0, "a");
    world.run_for(SECOND);
    world.weather.outage = None;
    assert_eq!(world.devices[0].item(first).status.state, State::RetryWait);

    let requests = world.count("requests");
    note(&mut world, 1, "new work does not cut the server's pause short");
    world.run_for(18 * SECOND);
    assert_eq!(world.count("requests"), requests);
    drains(&mut world, 25 * SECOND);
}

#[test]
fn hours_of_500_to_everything_park_nothing() {
    let hours = cases(24);
    let mut world = world(3);
    world.weather.outage = Some(SERVER_ERROR);
    let ids = [note(&mut world, 0, "a"), report(&mut world, 1, &[5_000]), start(&mut world, 2)];
    world.run_for(HOUR * hours as u32);
    assert_eq!(ids.map(|id| phase(&world, id).is_waiting()), [true; 3]);
    assert_eq!(link_error(&world), Some(LinkError::ServerError));
    assert!(world.count("requests") < 3 * hours * 60 * 4, "{:?}", world.seen);

    world.weather.outage = None;
    drains(&mut world, MINUTE);
}

#[test]
fn a_dead_link_of_any_kind_uses_up_no_attempts() {
    use LinkError::{Cut, Garbled, NoNetwork, Portal, ServerDown, TimedOut};
    let links = [NoNetwork, Cut, TimedOut, Portal, Garbled, ServerDown].map(Failure::Link);
    for dead in links.into_iter().chain([Failure::TooLarge]) {
        let mut world = world(2);
        world.weather.outage = Some(dead);
        note(&mut world, 0, "a");
        report(&mut world, 1, &[5_000]);
        world.run_for(MINUTE * cases(60) as u32);
        assert_eq!(
            (link_error(&world), world.devices[0].counts().attention),
            (Some(dead.link_error()), 0)
        );
        world.weather.outage = None;
        drains(&mut world, MINUTE);
    }
}

#[test]
fn an_item_that_always_fails_is_parked_and_holds_up_only_its_dependants() {
    for failure in [SERVER_ERROR, Failure::TooLarge, Failure::Link(LinkError::Cut)] {
        let mut world = world(20);
        world.weather.poison = Some(("poison".into(), failure));
        world.devices[0].offline = true;
        let mut others: Vec<_> = (0..7).map(|job| report(&mut world, job, &[])).collect();
        let (culprit, dependant) = (note(&mut world, 7, "poison"), report(&mut world, 7, &[]));
        others.extend((8..20).map(|job| report(&mut world, job, &[])));
        world.devices[0].offline = false;

        run_until(&mut world, 5 * MINUTE, |world| phase(world, culprit) == Phase::Parked);
        assert!(others.iter().all(|&id| phase(&world, id) == Phase::Confirmed), "{failure:?}");
        assert_eq!(world.devices[0].item(culprit).status.state, State::RetryWait);
        let waiting = world.devices[0].item(dependant);
        assert_eq!((waiting.phase, waiting.waiting_for.unwrap().id), (Phase::Blocked, culprit));

        world.weather.poison = None;
        drains(&mut world, HOUR);
    }
}

#[test]
fn a_parked_item_goes_at_once_when_retried_by_hand() {
    let mut world = world(1);
    world.weather.poison = Some(("poison".into(), SERVER_ERROR));
    let culprit = note(&mut world, 0, "poison");
    run_until(&mut world, MINUTE, |world| phase(world, culprit) == Phase::Parked);
    assert_eq!(world.devices[0].item(culprit).error, Some(ItemError::ServerFault));

    world.weather.poison = None;
    world.devices[0].store.sync_now().unwrap();
    world.ring(0);
    world.run_for(5 * SECOND);
    assert_eq!(phase(&world, culprit), Phase::Parked);
    world.devices[0].store.retry(culprit).unwrap();
    world.ring(0);
    drains(&mut world, 2 * SECOND);
}

#[test]
fn a_rejected_note_does_not_block_the_report() {
    let mut world = world(1);
    let now = world.now();
    world.server.set_suspended(&now, "north", true).unwrap();
    let refused = note(&mut world, 0, "a");
    world.run_for(5 * SECOND);
    world.server.set_suspended(&now, "north", false).unwrap();
    let report = report(&mut world, 0, &[]);
    world.run_for(5 * SECOND);
    assert_eq!(world.devices[0].item(refused).refusal.unwrap().reason, Reason::NotPermitted);
    assert_eq!(phase(&world, report), Phase::Confirmed);
}

#[test]
fn a_sign_in_that_expired_offline_pauses_the_queue_until_the_same_ids_can_go() {
    let mut world = world(2);
    world.crash(0);
    world.devices[0].wake_at = world.elapsed + 100 * DAY;
    let ids = [note(&mut world, 0, "a"), report(&mut world, 1, &[100])];
    world.run_for(100 * DAY + MINUTE);
    assert_eq!(link_error(&world), Some(LinkError::SignedOut));

    let requests = world.count("requests");
    world.run_for(HOUR);
    assert!(world.count("requests") - requests <= 8, "{:?}", world.seen);
    assert_eq!(ids.map(|id| phase(&world, id)), [Phase::Waiting; 2]);
    assert_eq!(world.devices[0].jobs().len(), 2);

    world.sign_in(0);
    drains(&mut world, 10 * SECOND);
    assert!(ids.iter().all(|id| world.accepted.contains(id)));
}

#[test]
fn photo_reports_pass_a_size_cap_and_a_dropping_link_while_commands_overtake_them() {
    const PHOTO: usize = 60_000;
    let mut world = world(101);
    world.devices[0].offline = true;
    let count = cases(100);
    let reports: Vec<_> =
        (0..count as usize).map(|job| report(&mut world, job, &[PHOTO])).collect();
    let status = start(&mut world, 100);
    world.devices[0].offline = false;
    world.weather =
        Weather { size_cap: Some(20_000), lost_requests: 8, lost_replies: 8, ..Weather::default() };

    run_until(&mut world, MINUTE, |world| phase(world, status) == Phase::Confirmed);
    assert_eq!(phase(&world, reports[5]), Phase::Waiting);
    drains(&mut world, HOUR);
    assert!(world.count("lost request") > count / 5);
    assert_eq!(world.count("bytes uploaded"), count * PHOTO as u64, "every upload resumed");
}

#[test]
fn a_cut_after_photo_4_of_20_shows_4_of_20_and_nothing_green() {
    let mut world = world(1);
    let report = report(&mut world, 0, &[[1_000; 4].as_slice(), &[300_000; 16]].concat());
    let sent = |world: &World| world.devices[0].item(report).transfer.unwrap();
    run_until(&mut world, 10 * SECOND, |world| sent(world).files_sent == 4);
    world.devices[0].offline = true;
    world.crash(0);
    world.run_for(10 * MINUTE);

    assert_eq!((sent(&world).files_sent, sent(&world).files), (4, 20));
    let items = world.devices[0].store.all_items().unwrap();
    assert!(items.iter().all(|item| item.phase.is_waiting()), "{items:#?}");
    world.devices[0].offline = false;
    drains(&mut world, 5 * MINUTE);
    assert_eq!(world.server.reports().unwrap()[0].files.len(), 20);
}

#[test]
fn an_upload_that_the_server_has_swept_is_sent_again() {
    let mut world = world(1);
    let (job, mut rng) = (world.devices[0].job("J-0"), world.rng.fork());
    let draft = world.step(0, |device, now| {
        let mut draft = device.store.open_draft(job, now)?.draft;
        technician::attach(&mut device.store, &mut draft, 1_000, &mut rng, now)?;
        device.store.save_draft(&draft, now).map(|()| draft)
    });
    world.ring(0);
    world.run_for(MINUTE);
    assert_eq!(world.count("bytes uploaded"), 1_000);

    world.devices[0].wake_at = world.elapsed + 8 * DAY;
    world.run_for(8 * DAY);
    let now = world.now();
    while world.server.sweep(&now).unwrap() {}
    world
        .step(0, |device, now| {
            device.store.submit(Draft { outcome: Some(Outcome::Completed), ..draft? }, now)
        })
        .unwrap();
    technician::remember(&mut world, 0);
    drains(&mut world, 10 * SECOND);
    assert_eq!(world.count("bytes uploaded"), 2_000);
}

#[test]
fn a_clock_reset_to_1970_keeps_order_retries_and_hours() {
    let mut world = world(1);
    world.devices[0].offline = true;
    start(&mut world, 0);
    world.run_for(30 * MINUTE);
    world.devices[0].skew = -world.now().time().millis();
    world.run_for(15 * MINUTE);
    note(&mut world, 0, "after the jump");
    report(&mut world, 0, &[]);
    world.run_for(MINUTE);
    assert!(world.count("requests") < 46 * 4 + 20, "{:?}", world.seen);

    world.devices[0].offline = false;
    drains(&mut world, 35 * SECOND);
    let time = world.server.reports().unwrap()[0].report.time.unwrap();
    assert_eq!((time.work_minutes, time.doubtful), (45, true));
}

#[test]
fn a_depot_that_regains_the_network_comes_back_spread_out() {
    const DEPOT: usize = 40;
    let mut world = world(1);
    world.weather.outage = Some(Failure::Link(LinkError::NoNetwork));
    (1..DEPOT).for_each(|_| _ = world.add_device("north"));
    world.run_for(5 * MINUTE);

    // First the link returns to a server that sheds load, and then the server recovers.
    for outage in [Some(Failure::Busy(Some(MINUTE))), None] {
        world.weather.outage = outage;
        let busiest = (0..if outage.is_some() { 32 } else { 125 }).map(|_| {
            let before = world.count("requests");
            world.run_for(SECOND);
            world.count("requests") - before
        });
        assert!(busiest.max() <= Some(DEPOT as u64 / 4));
    }
    assert!(world.devices.iter_mut().all(|device| device.jobs().len() == 1));
}

#[test]
fn polls_that_bring_nothing_write_nothing_until_the_last_contact_is_stale() {
    let mut world = world(3);
    let writes = |world: &mut World| world.devices[0].store.connection().total_changes();
    let before = writes(&mut world);
    world.run_for(9 * MINUTE);
    assert_eq!(writes(&mut world), before);
    world.run_for(2 * MINUTE);
    assert!(writes(&mut world) > before);

    world.import(&[order(3, "north")]);
    world.run_for(MINUTE);
    assert_eq!(world.devices[0].jobs().len(), 4);
}

#[test]
fn an_upload_that_goes_well_does_not_cut_short_the_pause_that_the_server_asked_for() {
    let mut world = world(2);
    world.weather.poison = Some(("busy".into(), Failure::Busy(Some(MINUTE))));
    report(&mut world, 0, &[500_000; 3]);
    let note = note(&mut world, 1, "busy");
    world.run_for(50 * SECOND);
    assert_eq!(
        (world.devices[0].item(note).attempts, link_error(&world)),
        (1, Some(LinkError::ServerBusy))
    );
}

#[test]
fn starting_one_job_stops_the_timer_of_another() {
    let mut world = world(2);
    start(&mut world, 0);
    world.run_for(10 * MINUTE);
    start(&mut world, 1);
    world.run_for(20 * MINUTE);
    (0..2).for_each(|job| _ = report(&mut world, job, &[]));
    drains(&mut world, MINUTE);
    let minutes = world.server.reports().unwrap().into_iter().map(|it| it.report.time.unwrap());
    assert_eq!(minutes.map(|time| time.work_minutes).collect::<Vec<_>>(), [10, 20]);
}

#[test]
fn a_report_that_never_reached_the_server_is_not_written_over_unseen() {
    let mut world = world(1);
    world.weather.poison = Some(("poison".into(), SERVER_ERROR));
    note(&mut world, 0, "poison");
    let first = world.step(0, |device, now| {
        let draft = device.store.open_draft(device.job("J-0"), now)?.draft;
        device.store.submit(Draft { outcome: Some(Outcome::NeedsReturn), ..draft }, now)
    });
    let first = first.unwrap();
    run_until(&mut world, MINUTE, |world| phase(world, first) == Phase::Blocked);

    let (now, device) = (world.now(), &world.devices[0]);
    assert_eq!(device.store.begin_draft(device.job("J-0"), &now).unwrap().draft.replaces, None);
    assert_eq!(
        device.store.open_draft(device.job("J-0"), &now).unwrap().draft.replaces,
        Some(first)
    );
}

/// Raises a follow-up of `J-0`.
fn follow_up(world: &mut World) -> CommandId {
    let parent = Parent::Job(world.devices[0].job("J-0"));
    let follow_up = FollowUp::new(parent, "text".into());
    let raised = world.step(0, |device, now| {
        perform(&mut device.store, Request::Queue(now.id(), Action::CreateJob(follow_up)), now)
    });
    raised.unwrap();
    technician::remember(world, 0);
    *world.devices[0].saved.last().unwrap()
}

fn jobs_on_hand(world: &mut World) -> usize {
    world.devices[0].jobs().iter().filter(|job| !job.taken_away).count()
}

#[test]
fn a_follow_up_that_a_restored_server_refuses_leaves_the_list_once_it_is_dismissed() {
    let mut world = world(1);
    let backup = world.server.copy().unwrap();
    let raised = follow_up(&mut world);
    world.settle();
    // A receipt from 0.1.0 has no proof.
    let sql = "UPDATE outbox SET verdict = json_remove(verdict, '$.proof')";
    world.devices[0].store.connection().execute(sql, ()).unwrap();

    world.server = backup;
    let now = &world.now();
    world.server.set_suspended(now, "north", true).unwrap();
    // The pull is over before the follow-up gets through.
    world.weather.poison = Some(("text".into(), SERVER_ERROR));
    world.run_for(10 * MINUTE);
    world.calm_down();
    assert_eq!(jobs_on_hand(&mut world), 2);
    let now = &world.now();
    world.server.dismiss(now, raised, "").unwrap();
    world.settle();
    assert_eq!(jobs_on_hand(&mut world), 1);
}

#[test]
fn a_follow_up_that_was_finished_long_before_the_terminal_heard_of_it_is_not_shown_as_open() {
    let mut world = world(1);
    world.weather.lost_replies = 100;
    follow_up(&mut world);
    world.run_for(MINUTE);
    let number = world.server.jobs().unwrap().remove(1).number;
    let now = &world.now();
    world.server.close(now, &number).unwrap();
    world.devices[0].offline = true;
    world.elapsed += 45 * DAY;
    // As after a restore, the next pull is a first one, which leaves out what is long finished.
    world.devices[0].store.connection().execute("UPDATE link SET cursor = NULL", ()).unwrap();
    world.calm_down();
    assert_eq!(jobs_on_hand(&mut world), 1);
}
