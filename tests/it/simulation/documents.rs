//! Documents: what the office does with them, and their checker.

use std::time::Duration;

use jobsheet::common::{Digest, FileInfo, Time};
use jobsheet::server::{DocumentScope, Error};
use jobsheet::work::{Availability, DownloadError, Schedule};

use super::world::World;
use crate::support::documents::{attach, manual};

/// How far ahead documents are fetched.
const WEEK: Duration = Duration::from_secs(7 * 24 * 3600);

/// The office attaches a document to some job or asset, or removes one.
pub fn change(world: &mut World) {
    let now = &world.now();
    let World { rng, server, .. } = world;
    let job = rng.choice(server.jobs().unwrap()).unwrap().number;
    let old = rng.choice(server.documents(Some(&job)).unwrap()).filter(|_| rng.bool());
    let result = match old {
        Some(old) => server.detach_document(now, &job, &old.file.id.to_string()),
        None => {
            let scope = rng.choice([DocumentScope::Job, DocumentScope::Asset]).unwrap();
            // There are few contents, so that jobs come to share them.
            let bytes = rng.choice([50, 9_000, 33_000, 90_000]).unwrap();
            attach(server, now, &job, scope, ("manual.pdf", &manual(1, bytes))).map(drop)
        }
    };
    assert!(!matches!(result, Err(Error::Db(_))), "{result:?}");
    world.note("documents changed");
}

/// The server then gives the technician no files.
fn is_suspended(world: &World, device: usize) -> bool {
    let technicians = world.server.technicians().unwrap();
    technicians.iter().any(|it| it.suspended && it.name == world.devices[device].technician)
}

/// Whether a document is still on its way. One that has arrived damaged is asked for, as a
/// technician would, since the terminal gives up on it after a few times.
pub fn any_is_coming(world: &mut World, device: usize) -> bool {
    if is_suspended(world, device) {
        return false;
    }
    let store = &mut world.devices[device].store;
    let files: Vec<FileInfo> = {
        let mut query =
            store.connection().prepare_cached("SELECT document FROM documents").unwrap();
        let rows = query.query_map((), |row| row.get::<_, String>("document")).unwrap();
        rows.map(|json| serde_json::from_str(&json.unwrap()).unwrap()).collect()
    };
    let states = store.availability(&files).unwrap();
    let damaged = Availability::Failed(DownloadError::Damaged);
    if let Some(index) = states.iter().position(|state| *state == damaged) {
        store.request_download(&files[index]).unwrap();
        world.ring(device);
    }
    states
        .iter()
        .any(|state| matches!(state, Availability::Coming { .. } | Availability::Failed(_)))
}

/// An open job has exactly the server's documents, byte for byte. Nothing is kept for a job that
/// has been taken away, or of a document that has been removed.
pub fn agrees_with_the_server(world: &mut World, device: usize) {
    for job in world.devices[device].jobs() {
        let store = &world.devices[device].store;
        let shown = store.job(job.id).unwrap().documents;
        if job.taken_away {
            assert_eq!(shown, [], "they stayed");
        }
        if job.taken_away || !job.local_status.is_open() {
            continue;
        }
        let Ok(held) = world.server.documents(Some(&job.id.to_string())) else { continue };
        assert_eq!(shown.len(), held.len(), "{shown:#?} is not {held:#?}");
        for file in held.iter().map(|document| &document.file) {
            let view = shown.iter().find(|view| view.document.file == *file);
            let availability = view.expect("it is not listed").availability;
            if availability != Availability::Held {
                // Only follow-ups have a day, which is months ahead. A time is as far off if it
                // was set by a server whose clock had jumped.
                let is_far_off = match job.schedule {
                    Some(Schedule::At(at)) => at > Time::from_millis(world.true_millis()) + WEEK,
                    other => matches!(other, Some(Schedule::Day(_))),
                };
                let may_wait = is_far_off && availability == Availability::OnRequest;
                assert!(
                    may_wait || is_suspended(world, device),
                    "{file:?} of {job:?} is {availability:?}"
                );
                continue;
            }
            let mut bytes = Vec::new();
            store.copy_file(file, &mut bytes).unwrap();
            assert_eq!(Digest::of(bytes), file.sha256);
            *world.seen.entry("document held".into()).or_default() += 1;
        }
    }
    let sql = "SELECT count(*) FROM download_chunks WHERE download NOT IN
                   (SELECT n FROM downloads JOIN offered_files USING (sha256))";
    let db = world.devices[device].store.connection();
    assert_eq!(db.query_row(sql, (), |row| row.get::<_, u64>(0)).unwrap(), 0, "bytes stayed");
}
