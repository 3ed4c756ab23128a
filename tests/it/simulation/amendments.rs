//! Amending reports and returning them, and the promise that the newest accepted version counts.

use std::collections::BTreeMap;

use fastrand::Rng;
use jobsheet::common::{JobRef, Now, ReportId};
use jobsheet::device::store::{Result, Store};
use jobsheet::server::Error;
use jobsheet::work::{Command, Draft};

use super::world::World;

/// A draft of any report on the job that the terminal holds, now and then, or else the job's own.
pub fn open_draft(store: &Store, job: JobRef, rng: &mut Rng, now: &Now) -> Result<Draft> {
    let reports = Vec::from_iter(store.job(job)?.items.iter().filter_map(|item| item.report));
    let opened = match rng.choice(reports) {
        Some(report) if rng.u8(..5) < 3 => store.open_amendment(report, now)?,
        _ => store.open_draft(job, now)?,
    };
    Ok(opened.draft)
}

pub fn office_returns_a_report(world: &mut World) {
    let now = &world.now();
    let Some(filed) = world.rng.choice(world.server.reports().unwrap()) else { return };
    let note = format!("check {:x}", world.rng.u32(..));
    match world.server.return_report(now, filed.report.report_id, &note) {
        Ok(()) => world.note("report returned"),
        Err(Error::Refused(_)) => {}
        Err(error) => panic!("{error}"),
    }
}

/// A refused version that the terminal has set aside, because a later one is to take its place.
pub fn note_retired(world: &mut World, device: usize) {
    let device = &mut world.devices[device];
    let sql = "SELECT old.id FROM outbox old JOIN outbox later USING (report)
               WHERE old.resolution = 'replaced' AND later.kind = 'amend_report'
                   AND later.position > old.position";
    let mut query = device.store.connection().prepare_cached(sql).unwrap();
    for id in query.query_map((), |row| row.get::<_, String>("id")).unwrap() {
        device.given_up.insert(id.unwrap().parse().unwrap());
    }
}

/// Each report counts in its newest accepted version, and the office has the others in order.
pub fn the_newest_version_counts<'a>(
    world: &mut World,
    accepted: impl Iterator<Item = &'a Command>,
) {
    let mut by_report = BTreeMap::<ReportId, Vec<&Command>>::new();
    for command in accepted {
        if let Some(report) = command.action.report() {
            by_report.entry(report.report_id).or_default().push(command);
        }
    }
    for filed in world.server.reports().unwrap() {
        let id = filed.report.report_id;
        let sent = &by_report[&id];
        let newest = sent.iter().map(|command| command.action.report_version()).max().flatten();
        let is_filed = |command: &&Command| {
            command.action.report() == Some(&filed.report)
                && command.action.report_version() == newest
                && command.reported_at() == filed.made_at
        };
        assert!(sent.iter().any(is_filed), "{filed:#?} is not the newest of {sent:#?}");

        let kept = world.server.report_versions(id).unwrap();
        assert!(kept.is_sorted_by_key(|version| version.filed.version()), "{kept:#?}");
        for command in sent {
            let is_kept = kept.iter().any(|it| command.action.report() == Some(&it.filed.report));
            assert!(is_kept, "the office has lost {command:#?}");
        }
        if kept.len() > 1 {
            world.note("amended");
        }
    }
}
