//! Checks on who holds which earlier visits, and on whose time the office counts.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use jobsheet::common::{JobRef, ReportId};
use jobsheet::device::actions::{Request, perform};
use jobsheet::work::history::SITE_VISITS;
use jobsheet::work::{
    Action, Activity, FollowUp, Holding, ImportedJob, Outcome, Parent, Relation, SiteCorrection,
};
use rusqlite::{Connection, Params};

use super::dispatcher::order;
use super::world::{DAY, RETENTION, TECHNICIANS, World};
use super::{checkers, technician};
use crate::support::device::actions::queue;

const MINUTE: Duration = Duration::from_secs(60);

fn texts(db: &Connection, sql: &str, values: impl Params) -> BTreeSet<String> {
    let mut query = db.prepare_cached(sql).unwrap();
    query.query_map(values, |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

/// A settled device holds no visit but those of its technician's jobs and their sites, and lacks
/// none of the latest at the site of an open job.
pub fn holds_what_it_may_and_must(world: &mut World, device: usize) {
    let technician = world.devices[device].technician;
    let sql = "SELECT reports.id FROM reports, jobs, assignments, technicians
               WHERE (reports.site = jobs.site OR reports.job = jobs.n)
                   AND assignments.job = jobs.n AND technician = technicians.n AND login = ?";
    let allowed = texts(world.server.connection(), sql, [technician]);
    let store = &mut world.devices[device].store;
    let held = texts(store.connection(), "SELECT id FROM visits", ());
    // A follow-up that the server has refused keeps the history that it was raised with.
    let sql = "SELECT id FROM visits WHERE site IN (
                   SELECT site FROM job_histories JOIN jobs ON ref = job WHERE revision IS NULL)";
    let of_follow_ups = texts(store.connection(), sql, ());
    let forbidden = &(&held - &allowed) - &of_follow_ups;
    assert!(forbidden.is_empty(), "device {device} holds {forbidden:?}");

    let notes = |id: &String| {
        let id: ReportId = id.parse().unwrap();
        let reports = world.server.reports().unwrap();
        reports.into_iter().find(|filed| filed.report.report_id == id).map(|it| it.report.notes)
    };
    let notes: BTreeMap<_, _> = held.iter().map(|id| (id.clone(), notes(id))).collect();
    for job in world.server.jobs().unwrap() {
        if !job.status.is_open() || !job.technicians.iter().any(|name| name == technician) {
            continue;
        }
        // Of two visits in one second, a terminal need not know which was the later.
        let sql =
            "SELECT id FROM reports AS visit WHERE site = (SELECT site FROM jobs WHERE ref = ?)
                   AND (SELECT count(*) FROM reports WHERE site = visit.site
                        AND visited_at / 1000 >= visit.visited_at / 1000) <= ?";
        let due = texts(world.server.connection(), sql, (job.id.to_string(), SITE_VISITS));
        let store = &world.devices[device].store;
        let shown = store.job(job.id).unwrap().visits;
        for id in due {
            let is_it = |row: &&jobsheet::work::VisitRow| {
                notes.get(&id).is_some_and(|it| it.as_ref() == Some(&row.visit.brief.notes))
            };
            let row = shown.iter().find(is_it);
            let row = row.unwrap_or_else(|| panic!("{} on device {device} lacks {id}", job.number));
            assert_ne!(row.visit.holding, Holding::Wanted, "{row:#?}");
            if let Some(content) = store.visit(row.visit.key).unwrap().content {
                assert_eq!(content.report.notes, row.visit.brief.notes);
            }
            *world.seen.entry("earlier visit".into()).or_default() += 1;
        }
    }
}

/// Each accepted report's time is counted, and no other time that the office counts is in a report.
pub fn time_is_counted_once(world: &mut World) {
    let entries = world.server.time_entries(None).unwrap();
    let reports = world.server.reports().unwrap();
    let timed =
        reports.iter().filter_map(|it| Some((it.report.report_id, it.report.time?.work_minutes)));
    let counted = entries.iter().filter_map(|it| Some((it.report_id?, it.work_minutes)));
    assert_eq!(BTreeMap::from_iter(counted), BTreeMap::from_iter(timed));

    // A clone's timer is a copy of another, and a lost report takes its minutes with it.
    if world.count("clone") > 0 || world.devices.len() > TECHNICIANS.len() {
        return;
    }
    for device in 0..world.devices.len() {
        let items = world.devices[device].store.all_items().unwrap();
        if items.iter().any(|item| !item.status.is_confirmed()) || world.count("purge") > 0 {
            continue;
        }
        let now = world.now_at(device).moment;
        let technician = world.devices[device].technician;
        for row in world.devices[device].jobs() {
            let timer = world.devices[device].store.job(row.id).unwrap().timesheet;
            let unreported = entries.iter().filter(|entry| {
                entry.job == row.number
                    && entry.technician == technician
                    && entry.report_id.is_none()
            });
            let unreported = Vec::from_iter(unreported);
            if timer.current.is_some() {
                let ended =
                    timer.begin_after(Duration::ZERO, Activity::Pause, now).spent(now).unwrap();
                let entry = unreported.last().expect("a timer is known to the office");
                // The terminal keeps fractions of a second, and the events do not.
                assert!(
                    entry.work_minutes.abs_diff(ended.work_minutes) <= 1,
                    "{entry:?} {ended:?}"
                );
                assert!(entry.travel_minutes.abs_diff(ended.travel_minutes) <= 1, "{entry:?}");
                world.note("unreported time");
            }
        }
    }
}

/// North leads J-0, and south is with them. Both have started work.
fn crew_at_work() -> World {
    let mut world = World::new(1, false);
    let technicians = Some(TECHNICIANS.map(String::from).into());
    world.import(&[ImportedJob { technicians, ..order(0, "") }]);
    for technician in TECHNICIANS {
        world.add_device(technician);
    }
    world.run_for(MINUTE);
    for device in 0..2 {
        let job = world.devices[device].job("J-0");
        ask(&mut world, device, Request::track(job, Activity::Work));
    }
    world
}

fn ask(world: &mut World, device: usize, request: Request) {
    world.step(device, |device, now| queue(&mut device.store, request, now)).unwrap();
    technician::remember(world, device);
}

fn complete(world: &mut World, device: usize) {
    let job = world.devices[device].job("J-0");
    let now = world.now_at(device);
    let mut draft = world.devices[device].store.open_draft(job, &now).unwrap().draft;
    draft.outcome = Some(Outcome::Completed);
    ask(world, device, Request::Submit(draft.into()));
}

fn work_minutes(world: &World) -> Vec<(String, u32, bool)> {
    let entries = world.server.time_entries(None).unwrap().into_iter();
    let mut minutes =
        Vec::from_iter(entries.map(|it| (it.technician, it.work_minutes, it.doubtful)));
    minutes.sort();
    minutes
}

#[test]
fn a_timer_that_outlasts_the_leads_report_stops_as_of_it_or_is_doubted() {
    for stops_with_the_job in [true, false] {
        let mut world = crew_at_work();
        world.run_for(60 * MINUTE);
        complete(&mut world, 0);
        world.run_for(120 * MINUTE);

        let job = world.devices[1].job("J-0");
        let detail = world.devices[1].store.job(job).unwrap();
        assert!(detail.timesheet.is_running(), "nothing stops it behind the technician's back");
        let at_completion = detail.stop_at_completion(world.now_at(1).moment).unwrap();
        let now = Request::track(job, Activity::Pause);
        ask(&mut world, 1, if stops_with_the_job { at_completion } else { now });
        world.settle();
        let south = if stops_with_the_job { (60, false) } else { (180, true) };
        let expected = [("north".into(), 60, false), ("south".into(), south.0, south.1)];
        assert_eq!(work_minutes(&world), expected);
        checkers::all(&mut world);
    }
}

#[test]
fn a_members_time_survives_a_restore_and_their_own_later_report() {
    let mut world = crew_at_work();
    let backup = world.server.copy().unwrap();
    world.run_for(45 * MINUTE);
    let job = world.devices[1].job("J-0");
    ask(&mut world, 1, Request::track(job, Activity::Pause));
    complete(&mut world, 0);
    world.settle();
    let expected = [("north".into(), 45, false), ("south".into(), 45, false)];
    assert_eq!(work_minutes(&world), expected);

    world.server = backup;
    world.settle();
    assert_eq!(work_minutes(&world), expected);
    complete(&mut world, 1);
    world.settle();
    assert_eq!(work_minutes(&world), expected);
    checkers::all(&mut world);
}

#[test]
fn history_goes_with_the_retention_period_of_its_job() {
    let mut world = crew_at_work();
    complete(&mut world, 0);
    let job = world.devices[1].job("J-0");
    ask(&mut world, 1, Request::track(job, Activity::Pause));
    world.settle();
    assert_eq!(world.devices[1].store.job(job).unwrap().visits[0].relation, Relation::Job);

    world.elapsed += RETENTION + DAY;
    world.crash(0);
    world.crash(1);
    world.settle();
    let sql = "SELECT site FROM visits UNION SELECT site FROM job_histories
               UNION SELECT report FROM whole_visits";
    assert_eq!(texts(world.devices[1].store.connection(), sql, ()), BTreeSet::new());
}

#[test]
fn a_follow_up_that_the_server_puts_at_a_new_site_loses_the_visits_of_the_old_one() {
    let mut world = World::new(1, false);
    let at_the_mill = ImportedJob { address: Some("4 Mill Lane".into()), ..order(0, "north") };
    world.import(&[at_the_mill.clone(), ImportedJob { number: "J-1".into(), ..at_the_mill }]);
    world.add_device("north");
    world.settle();
    complete(&mut world, 0);
    world.settle();

    let job = world.devices[0].job("J-1");
    let correction = SiteCorrection { old: "4 Mill Lane".into(), new: "9 Quay Street".into() };
    ask(&mut world, 0, Request::queue(job, Action::CorrectSite(correction)));
    // The link goes between the job's new address and its new history.
    let sql = "SELECT address FROM jobs WHERE number = 'J-1'";
    for _ in 0..10_000 {
        if texts(world.devices[0].store.connection(), sql, ()).contains("9 Quay Street") {
            break;
        }
        world.run_for(Duration::from_millis(1));
    }
    world.devices[0].offline = true;
    let follow_up: JobRef = world.now_at(0).id();
    let details = FollowUp::new(Parent::Job(job), "Return".into());
    let request = Request::queue(follow_up, Action::CreateJob(details));
    world.step(0, |device, now| perform(&mut device.store, request, now)).unwrap();
    technician::remember(&mut world, 0);
    assert_eq!(world.devices[0].store.job(follow_up).unwrap().visits.len(), 1);

    world.devices[0].offline = false;
    world.settle();
    assert!(world.devices[0].store.job(follow_up).unwrap().visits.is_empty());
}
