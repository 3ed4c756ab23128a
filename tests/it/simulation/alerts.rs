//! Alerts, what technicians have seen, and their answers to jobs.

use fastrand::Rng;
use jobsheet::common::{JobRef, Now};
use jobsheet::device::actions::{Request, perform};
use jobsheet::device::store::{Result, Store};
use jobsheet::work::{Action, JobAnswer, Seen, SeenJob};

use super::device::Device;
use super::world::World;

/// Opens a job, acknowledges its alerts, or answers it.
pub fn act(store: &mut Store, job: JobRef, rng: &mut Rng, now: &Now) -> Result<&'static str> {
    let detail = store.job(job)?;
    let version = detail.job.version();
    let answer = |answer| Request::queue(job, Action::AnswerJob(answer));
    let alerts = detail.alerts.iter().map(|alert| alert.id).collect();
    let (name, request) = match rng.u8(..6) {
        0 => ("accept", answer(JobAnswer::accepting(version))),
        1 => ("decline", answer(JobAnswer::declining(version, "No time"))),
        2 | 3 => ("acknowledge", Request::See(Seen::Alerts(alerts))),
        _ => ("open", Request::See(Seen::Job(SeenJob::as_it_is(&detail.job)))),
    };
    perform(store, request, now).map(|_| name)
}

/// A pull stops the timer of a job that is called off, and so saves a command of its own.
pub fn remember_stopped_timers(world: &mut World, device: usize) {
    let device = &mut world.devices[device];
    let sql = "SELECT id FROM outbox WHERE kind = 'track_time' ORDER BY sequence";
    let mut query = device.store.connection().prepare_cached(sql).unwrap();
    for id in query.query_map((), |row| row.get::<_, String>("id")).unwrap() {
        let id = id.unwrap().parse().unwrap();
        if !device.saved.contains(&id) {
            device.saved.push(id);
        }
    }
}

/// An open job from the office, as a terminal holds it.
struct Held {
    id: JobRef,
    instructions: String,
    has_alert: bool,
}

fn held_jobs(store: &mut Store) -> Vec<Held> {
    let sql = "SELECT ref, description,
                      EXISTS (SELECT 1 FROM alerts WHERE topic = 'job' AND key = ref) AS has_alert
               FROM jobs WHERE open AND missing_details IS NULL AND NOT own";
    let mut query = store.connection().prepare_cached(sql).unwrap();
    let rows = query.query_map((), |row| {
        Ok(Held {
            id: row.get::<_, String>("ref")?.parse().unwrap(),
            instructions: row.get("description")?,
            has_alert: row.get("has_alert")?,
        })
    });
    rows.unwrap().map(|row| row.unwrap()).collect()
}

/// The technician has just dealt with alerts, and so knows each job that has none left.
pub fn note_acknowledged(world: &mut World, device: usize) {
    let Device { store, known_work, .. } = &mut world.devices[device];
    let known = held_jobs(store).into_iter().filter(|job| !job.has_alert);
    known_work.extend(known.map(|job| (job.id, job.instructions)));
}

/// Holds after every reply: an open job's instructions are those that its technician knows, or else
/// it has an alert.
pub fn no_change_goes_untold(world: &mut World, device: usize) {
    let Device { store, known_work, .. } = &mut world.devices[device];
    let jobs = held_jobs(store);
    known_work.retain(|id, _| jobs.iter().any(|job| job.id == *id));
    let mut has_told = false;
    for Held { id, instructions, has_alert } in jobs {
        match known_work.get(&id) {
            None if has_alert => {}
            None => _ = known_work.insert(id, instructions),
            Some(known) if *known == instructions => {}
            Some(_) => {
                assert!(has_alert, "{id} changed in silence on device {device}");
                has_told = true;
            }
        }
    }
    if has_told {
        world.note("change told");
    }
}

/// For a world that has settled: the office and a technician's only terminal agree on what was seen,
/// and on how each open job was answered.
pub fn the_office_knows_the_truth(world: &mut World) {
    let may_have_forgotten = world.count("weeks") + world.count("revocation") > 0;
    for job in world.server.jobs().unwrap() {
        for response in job.responses.iter().filter(|_| job.status.is_open()) {
            let mut theirs = world.devices.iter().filter(|it| it.technician == response.technician);
            let (Some(only), None) = (theirs.next(), theirs.next()) else { continue };
            let detail = only.store.job(job.id).unwrap();
            if !may_have_forgotten {
                assert_eq!(detail.is_seen, response.seen, "{detail:#?}");
                let given = detail.answer.as_ref().filter(|given| given.is_confirmed);
                assert_eq!(given.map(|given| given.answer.answer), response.answer, "{detail:#?}");
            }
            if response.seen {
                *world.seen.entry("seen by the office".into()).or_default() += 1;
            }
        }
    }
}

/// Retention and revocation leave no alert behind, and no word of what was seen.
pub fn nothing_outlives_its_job(world: &mut World) {
    let sql = "SELECT count(*) AS orphans
               FROM (SELECT job FROM alerts UNION ALL SELECT job FROM seen_jobs)
               WHERE job NOT IN (SELECT ref FROM jobs)";
    for device in &mut world.devices {
        assert_eq!(device.store.connection().query_row(sql, (), |row| row.get("orphans")), Ok(0));
    }
}
