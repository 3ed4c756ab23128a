//! What each terminal has been told, and the promises that must outlive a restore or a wrong clock.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use jobsheet::common::CommandId;
use jobsheet::work::{CommandKind, Reason, Receipt, Verdict};

use super::world::{RETENTION, World};

/// The last word on a command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Accepted,
    AcceptedByOffice,
    Refused,
    Dismissed,
}

/// An answer that a terminal has stored.
#[derive(Debug, Clone, Copy)]
pub struct Heard {
    pub answer: Answer,
    pub kind: CommandKind,
    /// When it first stored that answer, in true time.
    pub at: Duration,
}

/// Notes the answers that a terminal now holds.
pub fn note_answers(world: &mut World, device: usize) {
    super::amendments::note_retired(world, device);
    let at = world.elapsed;
    let device = &mut world.devices[device];
    let sql = "SELECT id, kind, state, resolution FROM outbox WHERE verdict IS NOT NULL";
    let mut query = device.store.connection().prepare_cached(sql).unwrap();
    let rows = query.query_map((), |row| <(String, String, String, Option<String>)>::try_from(row));
    for (id, kind, state, resolution) in rows.unwrap().map(Result::unwrap) {
        let answer = match (&*state, resolution.as_deref()) {
            ("acknowledged", None) => Answer::Accepted,
            ("acknowledged", Some(_)) => Answer::AcceptedByOffice,
            (_, Some("dismissed")) => Answer::Dismissed,
            _ => Answer::Refused,
        };
        let new = Heard { answer, kind: kind.parse().unwrap(), at };
        let heard = device.heard.entry(id.parse().unwrap()).or_insert(new);
        if heard.answer != answer {
            *heard = new;
        }
    }
}

/// The commands among `sent` that the server has no receipt for.
pub fn unknown_to_server(
    world: &mut World,
    sent: &BTreeMap<CommandId, Heard>,
) -> BTreeSet<CommandId> {
    let sql = "SELECT 1 FROM commands WHERE id = ?";
    let mut query = world.server.connection().prepare_cached(sql).unwrap();
    sent.keys().copied().filter(|id| !query.exists([id.to_string()]).unwrap()).collect()
}

/// A restored server answers a command as its terminal remembers it being answered.
pub fn answer_stands(world: &mut World, receipt: &Receipt, heard: Heard, is_new: bool) {
    let id = receipt.command_id;
    match (heard.answer, &receipt.verdict) {
        (_, Verdict::NotYet { .. }) => return,
        (
            Answer::Refused | Answer::Dismissed | Answer::AcceptedByOffice,
            Verdict::Accepted { .. },
        ) => {
            // A file is judged afresh, since a refused report needs it in order to reach review.
            let is_file =
                matches!(heard.kind, CommandKind::AttachFile | CommandKind::AttachOriginal);
            assert!(
                !is_new || is_file,
                "{id} was refused before the restore, and is accepted after it"
            );
        }
        (Answer::Accepted, Verdict::Conflict(refusal) | Verdict::Rejected(refusal)) => {
            let is_work_done = matches!(
                heard.kind,
                CommandKind::SubmitReport
                    | CommandKind::AmendReport
                    | CommandKind::AddNote
                    | CommandKind::TrackTime
            );
            // Only a clone's work, or the loss of its job with a revocation, may stand in its way.
            let has_excuse = matches!(
                refusal.reason,
                Reason::AlreadyAccepted | Reason::Superseded | Reason::UnknownRecord
            );
            let was_refused_since = world.refused.contains(&id);
            assert!(
                !is_new || !is_work_done || has_excuse || was_refused_since,
                "{id} was accepted before the restore, and is refused after it: {refusal:?}"
            );
        }
        _ => {}
    }
    if heard.answer == Answer::Dismissed {
        let review = world.server.review().unwrap();
        assert!(review.iter().all(|entry| entry.id != id), "{id} was dismissed, and is in review");
    }
    if is_new {
        world.note(&format!("recalled {:?}", heard.answer));
    }
}

/// A number never comes to mean another job, nor a job to have another number.
pub fn numbers_keep_their_meaning(world: &mut World) {
    for job in world.server.jobs().unwrap() {
        let first = *world.numbers.entry(job.number.clone()).or_insert(job.id);
        assert_eq!(first, job.id, "{} has come to mean another job", job.number);
    }
    let refs = BTreeSet::from_iter(world.numbers.values());
    assert_eq!(refs.len(), world.numbers.len(), "a job has had two numbers: {:?}", world.numbers);
}

/// No work on one of the office's jobs waits in review for want of that job.
pub fn work_finds_its_job(world: &mut World) {
    // A revoked terminal has dropped the copies that it would hand back.
    if world.count("revocation") > 0 {
        return;
    }
    let from_sheets = world.numbers.iter().filter(|(number, _)| number.starts_with("J-"));
    let refs = BTreeSet::from_iter(from_sheets.map(|(_, job)| job.0));
    for entry in world.server.review().unwrap() {
        let needed = entry.command.as_ref().unwrap().needs();
        let is_on_sheets_job = needed.is_some_and(|record| refs.contains(&record.0));
        assert!(
            !is_on_sheets_job || entry.refusal.reason != Reason::UnknownRecord,
            "work has lost its job: {entry:#?}"
        );
    }
}

/// Lets a terminal clear out what is old. Only what has truly been confirmed for so long may go.
pub fn tidy(world: &mut World, device: usize) {
    let now = world.now_at(device);
    let store = &mut world.devices[device].store;
    let before = store.connection().total_changes();
    while store.tidy(&now).unwrap() {}
    if store.connection().total_changes() == before {
        return;
    }
    let held = BTreeSet::from_iter(store.all_items().unwrap().into_iter().map(|item| item.id));
    let device = &mut world.devices[device];
    let mut purged = 0;
    for &id in device.saved.iter().filter(|id| !held.contains(id)) {
        if !device.purged.insert(id) || device.given_up.contains(&id) {
            continue;
        }
        let Heard { answer, at, .. } = device.heard[&id];
        assert!(matches!(answer, Answer::Accepted | Answer::AcceptedByOffice), "{id} was purged");
        // The server's times are in whole seconds, and a reply takes a moment to arrive.
        let age = world.elapsed - at + Duration::from_secs(60);
        assert!(age >= RETENTION, "{id} was purged after {age:?}");
        purged += 1;
    }
    if purged > 0 {
        world.note("purge");
    }
}
