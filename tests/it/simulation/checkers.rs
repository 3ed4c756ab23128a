//! The promises, as checks on a world. They read the server's tables, not its replies.

use std::collections::{BTreeMap, BTreeSet};

use jobsheet::common::{CommandId, Digest, RecordRef};
use jobsheet::outbox::Phase;
use jobsheet::work::{Action, Command, CommandKind, OutboxItem, Reason, Verdict};

use super::world::World;
use super::{alerts, memory};

/// A row of the server's ledger.
struct Judged {
    command: Command,
    /// Its place in the order of arrival.
    place: usize,
    accepted: bool,
    by_office: bool,
    in_review: bool,
}

type Ledger = BTreeMap<CommandId, Judged>;

fn ledger(world: &mut World) -> Ledger {
    let sql = "SELECT body, verdict, ruling IS 'accepted', command NOT NULL
               FROM commands LEFT JOIN reviews ON command = n ORDER BY n";
    let mut query = world.server.connection().prepare_cached(sql).unwrap();
    let rows = query.query_map((), |row| <(String, String, bool, bool)>::try_from(row)).unwrap();
    let judged = rows.map(Result::unwrap).enumerate().map(|(place, row)| {
        let (body, verdict, by_office, in_review) = row;
        let command: Command = serde_json::from_str(&body).unwrap();
        let accepted = matches!(serde_json::from_str(&verdict).unwrap(), Verdict::Accepted { .. });
        let judged =
            Judged { command, place, accepted: accepted || by_office, by_office, in_review };
        (judged.command.command_id, judged)
    });
    judged.collect()
}

/// The accepted commands in the order of arrival, each with whether the office had to accept it.
fn in_effect(ledger: &Ledger) -> Vec<(&Command, bool)> {
    let mut accepted = Vec::from_iter(ledger.values().filter(|judged| judged.accepted));
    accepted.sort_by_key(|judged| judged.place);
    accepted.into_iter().map(|judged| (&judged.command, judged.by_office)).collect()
}

/// For a world that has settled.
pub fn all(world: &mut World) {
    let ledger = ledger(world);
    for device in 0..world.devices.len() {
        let items = world.devices[device].store.all_items().unwrap();
        let items = items.into_iter().map(|item| (item.id, item)).collect();
        nothing_is_lost(world, device, &items, &ledger);
        records_keep_their_order(world, device, &items, &ledger);
        agrees_with_the_server(world, device);
    }
    every_acceptance_has_its_effect_once(world, &ledger);
    let accepted = ledger.values().filter(|judged| judged.accepted);
    super::amendments::the_newest_version_counts(world, accepted.map(|judged| &judged.command));
    alerts::the_office_knows_the_truth(world);
    alerts::nothing_outlives_its_job(world);
    no_child_precedes_its_parent(&ledger);
    super::hours::hours_are_the_accepted_work(world, &in_effect(&ledger));
    super::photos::originals_arrive(world);
    super::history::time_is_counted_once(world);
    super::mail::copies_are_as_shown(world);
    memory::numbers_keep_their_meaning(world);
    memory::work_finds_its_job(world);
}

/// Holds at every moment, in any weather.
pub fn green_means_accepted(world: &mut World, device: usize) {
    let sql = "SELECT id FROM outbox WHERE state = 'acknowledged'";
    let mut query = world.devices[device].store.connection().prepare_cached(sql).unwrap();
    for id in query.query_map((), |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap) {
        assert!(world.accepted.contains(&id.parse().unwrap()), "{id} is green, and never accepted");
    }
}

/// All that a technician's action can change, to show that a failed one has changed nothing.
pub fn fingerprint(world: &mut World, device: usize) -> String {
    let sql = "SELECT concat_ws('|', (SELECT group_concat(body) FROM drafts),
                   (SELECT group_concat(concat(id, state, resolution)) FROM outbox),
                   (SELECT count(*) FROM commands), (SELECT group_concat(in_draft) FROM files),
                   (SELECT count(*) FROM jobs), (SELECT count(*) FROM contacts),
                   (SELECT group_concat(timesheet) FROM timers))";
    let mut query = world.devices[device].store.connection().prepare_cached(sql).unwrap();
    query.query_row((), |row| row.get(0)).unwrap()
}

/// Whatever was saved is accepted, in review, waiting visibly for a person, or given up by its
/// author.
fn nothing_is_lost(
    world: &mut World,
    device: usize,
    items: &BTreeMap<CommandId, OutboxItem>,
    ledger: &Ledger,
) {
    for id in world.devices[device].saved.clone() {
        let (judged, given_up) = (ledger.get(&id), world.devices[device].given_up.contains(&id));
        if world.devices[device].purged.contains(&id) {
            assert!(given_up || judged.is_some_and(|it| it.accepted), "{id} is purged and lost");
            continue;
        }
        let item = items.get(&id).unwrap_or_else(|| panic!("{id} has left device {device}"));
        let holds = match item.phase {
            Phase::Confirmed => judged.is_some_and(|it| it.accepted),
            // A clone of this device has corrected it.
            Phase::Rejected if ledger.values().any(|it| it.command.replaces == Some(id)) => true,
            Phase::Conflict | Phase::Rejected | Phase::Returned | Phase::Dismissed => {
                // A request for a copy holds no work for the office to review.
                judged.is_some_and(|it| (it.in_review || item.copy.is_some()) && !it.accepted)
            }
            Phase::Blocked => item.waiting_for.as_ref().is_some_and(|first| {
                !items[&first.id].phase.is_waiting() && items[&first.id].phase != Phase::Confirmed
            }),
            Phase::Replaced | Phase::Withdrawn => given_up,
            _ => false,
        };
        assert!(holds, "device {device} has {item:#?}, judged: {}", judged.is_some());
        *world.seen.entry(item.phase.label().to_string()).or_default() += 1;
    }
}

fn records_keep_their_order(
    world: &World,
    device: usize,
    items: &BTreeMap<CommandId, OutboxItem>,
    ledger: &Ledger,
) {
    let (saved, mut last) = (&world.devices[device].saved, BTreeMap::<RecordRef, usize>::new());
    for (item, judged) in saved.iter().filter_map(|id| items.get(id).zip(ledger.get(id))) {
        // What is corrected or given up, here or on a clone, has stepped out of line.
        let given_up = world.devices.iter().any(|it| it.given_up.contains(&item.id));
        let in_line = !given_up && judged.command.replaces.is_none();
        if in_line && !matches!(item.kind, CommandKind::AttachFile | CommandKind::AttachOriginal) {
            let before = last.insert(item.record, judged.place);
            assert!(before < Some(judged.place), "{item:#?} overtook an earlier command");
        }
    }
}

fn no_child_precedes_its_parent(ledger: &Ledger) {
    let accepted = || ledger.values().filter(|judged| judged.accepted);
    let mut arrived = BTreeMap::new();
    for Judged { command, place, .. } in accepted() {
        let brought = match &command.action {
            Action::CreateContact(_) | Action::CreateJob(_) => command.record_ref.0,
            Action::AttachFile(file) => file.id.0,
            _ => continue,
        };
        let first = arrived.entry(brought).or_insert(*place);
        *first = (*place).min(*first);
    }
    for Judged { command, place, .. } in accepted().filter(|judged| !judged.by_office) {
        let mut needs = Vec::from_iter(command.needs().map(|record| record.0));
        needs.retain(|_| command.base_revision.is_none());
        if let Some(report) = command.action.report() {
            needs.extend(report.files.iter().map(|file| file.0));
        }
        for need in needs {
            assert!(arrived.get(&need).is_some_and(|at| at < place), "{command:#?} came too early");
        }
    }
}

/// Each note, time event, report, contact and follow-up stands at the server once if a command that
/// carried it was accepted, and otherwise not at all. Files arrive unaltered.
fn every_acceptance_has_its_effect_once(world: &mut World, ledger: &Ledger) {
    let saved: BTreeSet<_> = world.devices.iter().flat_map(|device| &device.saved).collect();
    let origin = |id| ledger.get(&id).map(|it| it.command.replaces.unwrap_or(id)).map(|id| id.0);
    let mut expected = BTreeSet::new();
    let mut deleted = BTreeSet::new();
    for Judged { command, accepted, .. } in ledger.values() {
        assert!(saved.contains(&command.command_id), "nobody saved {command:#?}");
        match &command.action {
            _ if !accepted => {}
            Action::AddNote(_) | Action::TrackTime(_) | Action::CorrectTime(_) => {
                expected.extend(origin(command.command_id));
            }
            action if let Some(report) = action.report() => expected.extend([report.report_id.0]),
            Action::CreateJob(_) | Action::RequestJob(_) | Action::CreateContact(_) => {
                expected.extend([command.record_ref.0])
            }
            Action::DeleteContact(_) => deleted.extend([command.record_ref.0]),
            _ => {}
        }
    }

    let server = &world.server;
    let (events, reports) = (server.events(None).unwrap(), server.reports().unwrap());
    let mut found: Vec<_> = events.iter().map(|event| origin(event.command_id).unwrap()).collect();
    found.extend(reports.iter().map(|filed| filed.report.report_id.0));
    let (jobs, contacts) = (server.jobs().unwrap(), server.contacts().unwrap());
    found.extend(jobs.iter().filter(|job| job.title.starts_with("text")).map(|job| job.id.0));
    found.extend(contacts.iter().filter(|it| it.name.starts_with("text")).map(|it| it.id.0));
    found.retain(|id| !deleted.contains(id));
    found.sort();
    assert_eq!(found, Vec::from_iter(&expected - &deleted), "effects and acceptances differ");

    for filed in &reports {
        assert_eq!(filed.files.len(), filed.report.files.len(), "a report lacks a file");
        for file in &filed.files {
            let mut bytes = Vec::new();
            server.read_file(file.id, &mut bytes).unwrap();
            assert_eq!(Digest::of(bytes), file.sha256, "a file was altered");
        }
    }
}

/// The device shows exactly the technician's jobs, as the server has them.
fn agrees_with_the_server(world: &mut World, device: usize) {
    super::conversation::agrees_with_the_server(world, device);
    super::history::holds_what_it_may_and_must(world, device);
    super::documents::agrees_with_the_server(world, device);
    super::stock::agrees_with_the_server(world, device);
    let contacts = world.server.contacts().unwrap();
    let mut theirs = world.server.jobs().unwrap();
    // A finished job goes with the retention period, which a first pull takes from the server's clock.
    let may_have_expired = world.count("weeks") + world.count("server clock jump") > 0;
    let device = &mut world.devices[device];
    theirs.retain(|job| job.technicians.iter().any(|name| *name == device.technician));
    let unconfirmed: BTreeSet<_> =
        device.store.outbox().unwrap().iter().map(|it| it.record).collect();

    let mut shown = device.jobs();
    shown.retain(|job| !job.taken_away);
    for job in theirs {
        let at = shown.iter().position(|row| row.id == job.id);
        if at.is_none() && may_have_expired && !job.status.is_open() {
            continue;
        }
        let row = shown.swap_remove(at.unwrap_or_else(|| panic!("{job:#?} is not on its device")));
        assert_eq!(
            (&row.number, row.status, &row.priority),
            (&job.number, job.status, &job.priority)
        );
        assert!(row.local_status == job.status || unconfirmed.contains(&job.id.into()), "{row:#?}");
    }
    shown.retain(|job| !unconfirmed.contains(&job.id.into()));
    assert!(shown.is_empty(), "the server does not have {shown:#?}");

    for mine in device.store.contacts("", usize::MAX).unwrap().into_iter().map(|view| view.contact)
    {
        if !unconfirmed.contains(&mine.id.into()) {
            let held = contacts.iter().find(|held| held.id == mine.id);
            let held = held.map(|held| (&held.name, &held.phone, &held.email));
            let details = &mine.details;
            assert_eq!(held, Some((&details.name, &details.phone, &details.email)), "{}", mine.id);
        }
    }
}

/// With one device each and an office that changes nothing, everything is accepted, unless the
/// technician has given up something that later work built on.
pub fn no_conflict_with_oneself(world: &mut World) {
    for device in &world.devices {
        let items = device.store.all_items().unwrap();
        if items.iter().all(|item| item.status.resolution.is_none()) {
            let is_refused = |item: &&OutboxItem| match item.refusal.as_ref().map(|it| it.reason) {
                None => false,
                // They may have cancelled their own follow-up since they reported on it.
                Some(Reason::JobCancelled) if item.kind == CommandKind::AmendReport => false,
                // Once its cancellation is purged, a follow-up looks like a job that the office has
                // cancelled, on which a report is still taken as evidence.
                Some(Reason::JobCancelled) => device.purged.is_empty(),
                // A parked report may be confirmed while its correction is being typed.
                Some(Reason::AlreadyAccepted) => {
                    device.store.item(item.id).unwrap().command.replaces.is_none()
                }
                // The terminal holds no record of a follow-up that it left to the office, so it
                // cannot tell that a contact is on one.
                Some(Reason::ChangedByOffice) if item.kind == CommandKind::DeleteContact => {
                    device.purged.is_empty()
                        && items.iter().all(|it| it.kind != CommandKind::RequestJob)
                }
                Some(_) => true,
            };
            let refused = items.iter().find(is_refused);
            assert!(refused.is_none(), "{refused:#?}");
        }
    }
}
