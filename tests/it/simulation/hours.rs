//! Clocking and correcting hours, and the check that timesheets hold the accepted work and no more.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use fastrand::Rng;
use jiff::tz::TimeZone;
use jobsheet::common::{AttendanceId, Now};
use jobsheet::device::actions::{Request, perform};
use jobsheet::device::store::{self, Store};
use jobsheet::outbox::Phase;
use jobsheet::server::{Error, HoursFilter};
use jobsheet::work::{
    Action, Activity, ClockAction, Command, CommandKind, HoursCorrection, HoursEntry, HoursKind,
    HoursSource, Minutes, Period, TechnicianHours, TimeSpent,
};
use uuid::Uuid;

use super::world::{TECHNICIANS, World};

/// The office's reason, by which the checker knows its corrections.
const BY_OFFICE: &str = "By telephone";

pub fn act(store: &mut Store, rng: &mut Rng, now: &Now) -> store::Result<&'static str> {
    use ClockAction::{Break, In, Out};
    if let Some(entry) = rng.choice(store.hours()?.entries).filter(|_| rng.u8(..3) == 0) {
        let period = shortened(entry.period, rng);
        let correction =
            HoursCorrection { source: Some(entry.source), period, reason: "Late".into() };
        return perform(store, Request::CorrectHours(correction), now).map(|_| "correct hours");
    }
    let action = rng.choice([In, In, Break, Out]).unwrap();
    perform(store, Request::Clock(action), now).map(|_| "clock")
}

/// Time as a technician might type it into a report, or none.
pub fn typed_time(rng: &mut Rng) -> Option<TimeSpent> {
    let [travel_minutes, work_minutes] = [rng.u32(..90), rng.u32(..600)];
    rng.bool().then_some(TimeSpent {
        travel_minutes,
        work_minutes,
        doubtful: false,
        corrected: true,
    })
}

fn shortened(period: Period, rng: &mut Rng) -> Period {
    let most = period.length().as_secs().min(8 * 3600);
    Period::between(period.began_at, period.began_at + Duration::from_secs(rng.u64(..=most)))
}

pub fn office_corrects(world: &mut World, now: &Now) -> Result<(), Error> {
    let all = world.server.attendance(&HoursFilter::default(), &TimeZone::UTC, now.time())?;
    let Some(held) = world.rng.choice(all) else { return Ok(()) };
    let period = Period { began_at: held.clocked_in, ended_at: held.clocked_out };
    world.server.correct_attendance(now, held.id, shortened(period, &mut world.rng), BY_OFFICE)?;
    world.corrected_attendance.insert(held.id);
    Ok(())
}

/// `accepted` holds each command that has taken effect, in the order of arrival, with whether the
/// office had to accept it.
pub fn hours_are_the_accepted_work(world: &mut World, accepted: &[(&Command, bool)]) {
    let now = world.now().time();
    let sheets = world.server.timesheet(&HoursFilter::default(), &TimeZone::UTC, now).unwrap();
    let entries = Vec::from_iter(sheets.iter().flat_map(|sheet| &sheet.entries));
    for sheet in &sheets {
        let by_day: Minutes = sheet.days.iter().map(|day| day.minutes).sum();
        assert_eq!(by_day, total(&sheet.entries), "days and entries differ");
    }
    reports_count_once(world, &sheets);
    timers_count_once(world, &entries, accepted);
    attendance_is_held_once(world, &entries, accepted);
    for device in 0..world.devices.len() {
        terminal_agrees(world, device, &sheets);
    }
}

fn total<'a>(entries: impl IntoIterator<Item = &'a HoursEntry>) -> Minutes {
    let minutes = |entry: &HoursEntry| {
        let of = |kind| if entry.kind == kind { entry.minutes } else { 0 };
        let [attendance, travel, work] =
            [HoursKind::Attendance, HoursKind::Travel, HoursKind::Work].map(of);
        Minutes { attendance, travel, work }
    };
    entries.into_iter().map(minutes).sum()
}

/// Each technician's reported hours are exactly those in the current versions of their reports.
fn reports_count_once(world: &mut World, sheets: &[TechnicianHours]) {
    let reports = world.server.reports().unwrap();
    for technician in TECHNICIANS {
        let theirs = sheets.iter().filter(|sheet| sheet.technician == technician);
        let mut entries = Vec::from_iter(theirs.flat_map(|sheet| &sheet.entries));
        for filed in reports.iter().filter(|filed| filed.technician == technician) {
            let source = HoursSource::Report(filed.report.report_id);
            let counted = total(entries.extract_if(.., |entry| entry.source == source));
            let said = filed.report.time.unwrap_or_default();
            assert_eq!((counted.travel, counted.work), (said.travel_minutes, said.work_minutes));
            if !counted.is_zero() {
                world.note("reported hours");
            }
        }
        let stray = entries.iter().find(|entry| matches!(entry.source, HoursSource::Report(_)));
        assert!(stray.is_none(), "no accepted report of {technician} holds {stray:#?}");
    }
}

/// A stretch outside reports was begun by an accepted event, and has the times of an accepted
/// correction if there is one. On a job with no report, every such stretch is there.
fn timers_count_once(world: &mut World, entries: &[&HoursEntry], accepted: &[(&Command, bool)]) {
    let mut begun = BTreeMap::new();
    let mut corrections = BTreeMap::<Uuid, Vec<Period>>::new();
    let mut reported = BTreeSet::new();
    for (command, _) in accepted {
        if let Action::TrackTime(event) = &command.action
            && event.activity != Activity::Pause
        {
            begun.insert(command.replaces.unwrap_or(command.command_id), command.record_ref);
        } else if let Action::CorrectTime(correction) = &command.action {
            corrections.entry(correction.stretch.0).or_default().push(correction.period());
        } else if command.action.report().is_some() {
            reported.insert(command.record_ref);
        }
    }
    for entry in entries {
        let HoursSource::Timer(id) = entry.source else { continue };
        assert!(begun.remove(&id).is_some(), "not accepted, or counted twice: {entry:#?}");
        let given = corrections.get(&id.0);
        assert_eq!(given.is_some(), !entry.reason.is_empty(), "{entry:#?}");
        if let Some(given) = given {
            assert!(given.contains(&entry.period), "{entry:#?}");
            world.note("corrected time");
        }
    }
    begun.retain(|_, job| !reported.contains(job));
    assert!(begun.is_empty(), "these stretches are in no timesheet: {begun:?}");
}

/// There is one period for each id that was accepted. Where nobody else has had a hand in it, it is
/// as its last change says.
fn attendance_is_held_once(
    world: &mut World,
    entries: &[&HoursEntry],
    accepted: &[(&Command, bool)],
) {
    let mut expected = BTreeMap::<AttendanceId, Option<Period>>::new();
    for (command, by_office) in accepted {
        let Action::RecordAttendance(change) = &command.action else { continue };
        let new = change.attendance.period;
        let id = change.attendance.id;
        let period = expected.entry(id).or_insert(Some(new));
        let follows_on = change.was.is_none() || change.was == *period || *period == Some(new);
        if *by_office || !follows_on || world.corrected_attendance.contains(&id) {
            *period = None;
        } else if change.was.is_some() {
            *period = Some(new);
        }
    }
    for entry in entries {
        let HoursSource::Attendance(id) = entry.source else { continue };
        let period = expected.remove(&id).expect("attendance is doubled, or was never accepted");
        assert!(period.is_none_or(|period| period == entry.period), "{entry:#?}, not {period:?}");
        world.note("attendance");
    }
    assert!(expected.is_empty(), "accepted attendance is missing: {expected:?}");
}

/// Once all is confirmed, a terminal shows the attendance that the office has. If it is its
/// technician's only one and has cleared nothing out, it shows the same time on jobs too.
fn terminal_agrees(world: &mut World, device: usize, sheets: &[TechnicianHours]) {
    let may_have_expired = world.count("weeks") + world.count("server clock jump") > 0;
    let technician = world.devices[device].technician;
    let is_alone = world.devices.iter().filter(|it| it.technician == technician).count() == 1;
    let store = &world.devices[device].store;
    let mut unconfirmed = store.all_items().unwrap();
    unconfirmed.retain(|item| item.phase != Phase::Confirmed);
    let own = store.hours().unwrap().entries;
    let theirs = sheets.iter().filter(|sheet| sheet.technician == technician);
    let office = Vec::from_iter(theirs.flat_map(|sheet| sheet.entries.clone()));

    if unconfirmed.iter().all(|item| item.kind != CommandKind::RecordAttendance) {
        let periods = |entries: &[HoursEntry]| {
            let attended = entries.iter().filter(|entry| entry.kind == HoursKind::Attendance);
            BTreeMap::from_iter(attended.map(|entry| (entry.source.id(), entry.period)))
        };
        let (shown, mut held) = (periods(&own), periods(&office));
        // A terminal whose clock was years behind has made attendance that is old at once.
        let is_old = |period: &Period| {
            may_have_expired || world.count("clock jump") > 0 && period.ended_at.is_some()
        };
        held.retain(|id, period| shown.contains_key(id) || !is_old(period));
        assert_eq!(shown, held, "device {device} and the office differ on attendance");
    }
    if is_alone && unconfirmed.is_empty() && world.devices[device].purged.is_empty() {
        let [own, office] = [&own, &office].map(total).map(|it| (it.travel, it.work));
        assert_eq!(own, office, "device {device} and the office differ on travel and work");
        world.note("hours agree");
    }
}
