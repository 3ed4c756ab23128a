//! A technician who does anything that the store offers, sensible or not.

use std::ops::ControlFlow;

use fastrand::Rng;
use jobsheet::common::{CommandId, JobRef, Now};
use jobsheet::device::actions::{Request, perform};
use jobsheet::device::store::{Error, Import, Result, Store};
use jobsheet::forms::Answer;
use jobsheet::outbox::Phase;
use jobsheet::work::{
    Action, Activity, Cancellation, ContactDeletion, ContactDetails, ContactEdit, Draft, FollowUp,
    JobRequest, OutboxItem, Outcome, Parent, SiteCorrection,
};
use strum::VariantArray;

use super::device::Device;
use super::world::World;
use super::{alerts, checkers};
use crate::support::device::actions::add_note;

pub fn act(world: &mut World, device: usize) {
    let mut rng = world.rng.fork();
    let (before, life) = (checkers::fingerprint(world, device), world.devices[device].life);
    let result = world.step(device, |device, now| choose(device, &mut rng, now));
    world.trace(format_args!("device {device}: {result:?}"));
    match result {
        Ok("accept" | "decline" | "acknowledge" | "open") => {
            alerts::note_acknowledged(world, device);
            remember(world, device);
        }
        Ok(_) => remember(world, device),
        Err(Error::Database(error)) if world.devices[device].life == life => panic!("{error}"),
        Err(error @ Error::Move(_)) => panic!("{error}"),
        Err(_) => assert_eq!(checkers::fingerprint(world, device), before, "half a failed action"),
    }
}

/// Notes what the technician has just been told is saved, and wakes the sync task.
pub fn remember(world: &mut World, device: usize) {
    let Device { store, saved, given_up, .. } = &mut world.devices[device];
    let new = |id: &CommandId| !saved.contains(id);
    let mut items = store.all_items().unwrap();
    let is_given_up = |item: &&OutboxItem| matches!(item.phase, Phase::Replaced | Phase::Withdrawn);
    given_up.extend(items.iter().filter(is_given_up).map(|item| item.id));
    items.retain(|item| item.phase != Phase::InDraft && new(&item.id));
    saved.extend(items.iter().map(|item| item.id));
    for item in items {
        world.trace(format_args!("saved {} {} on {}", item.id, item.kind, item.record));
    }
    world.ring(device);
}

/// Text that no other action has, so that a doubled effect can be seen.
fn unique(rng: &mut Rng) -> String {
    format!("text {}{:x}", rng.u8(..10), rng.u64(..))
}

fn choose(device: &mut Device, rng: &mut Rng, now: &Now) -> Result<&'static str> {
    let jobs = device.jobs();
    let store = &mut device.store;
    let job = rng.choice(&jobs).map(|job| job.id);
    let own_job =
        rng.choice(jobs.iter().filter(|job| job.title.starts_with("text")).collect::<Vec<_>>());
    if let Some(job) = job.filter(|_| rng.u8(..5) == 0) {
        return alerts::act(store, job, rng, now);
    }
    if rng.u8(..7) == 0 {
        return super::hours::act(store, rng, now);
    }
    let contact = rng.choice(store.contacts("", usize::MAX)?).map(|view| view.contact);
    let mut stuck = store.all_items()?;
    stuck.retain(|item| item.phase.needs_person() || item.phase == Phase::Dismissed);
    let (stuck, text) = (rng.choice(stuck), unique(rng));

    match (rng.u8(..100), job, contact, stuck) {
        (0..12, .., Some(item)) => store.resend(item.id, now).map(|_| "resend"),
        (12..15, .., Some(item)) => store.withdraw(item.id, now).map(|()| "withdraw"),
        (15..17, .., Some(item)) => store.retry(item.id).map(|()| "retry"),
        (17..19, Some(job), ..) => {
            let correction = SiteCorrection { old: store.expected_site(job)?, new: text };
            perform(store, Request::queue(job, Action::CorrectSite(correction)), now)
                .map(|_| "site")
        }
        (19..21, Some(job), ..) => {
            perform(store, Request::SendCopy(job, super::mail::address(rng)), now).map(|_| "copy")
        }
        (0..26, Some(job), ..) => add_note(store, job, text, now).map(|_| "note"),
        (26..38, Some(job), ..) => {
            let activity = rng.choice([Activity::Travel, Activity::Work, Activity::Pause]).unwrap();
            perform(store, Request::track(job, activity), now).map(|_| "time")
        }
        (38..68, Some(job), ..) => write_report(store, job, rng, now),
        (68..74, _, Some(contact), _) => {
            let edited = match rng.bool() {
                true => ContactDetails { phone: text, ..contact.details.clone() },
                false => ContactDetails { email: text, ..contact.details.clone() },
            };
            let edit =
                Action::EditContact(ContactEdit { changes: contact.details.beside(&edited) });
            perform(store, Request::queue(contact.id, edit), now).map(|_| "edit contact")
        }
        (74..77, _, Some(contact), _) => perform(
            store,
            Request::queue(contact.id, Action::DeleteContact(ContactDeletion {})),
            now,
        )
        .map(|_| "delete"),
        (77..87, Some(job), Some(contact), _) => {
            let parent = rng.choice([Parent::Job(job), Parent::Contact(contact.id)]).unwrap();
            let scheduled_on = rng.bool().then(|| jiff::civil::date(2027, 6, 1));
            let follow_up = FollowUp { scheduled_on, ..FollowUp::new(parent, text) };
            let action = match rng.u8(..4) {
                0 => Action::RequestJob(JobRequest(follow_up)),
                _ => Action::CreateJob(follow_up),
            };
            perform(store, Request::Queue(now.id(), action), now).map(|_| "follow-up")
        }
        (87..90, ..) if let Some(own) = own_job => {
            perform(store, Request::queue(own.id, Action::CancelJob(Cancellation {})), now)
                .map(|_| "cancel")
        }
        (93..96, ..) => super::stock::request_part(store, rng, now),
        (90..93, ..) => store.sync_now().map(|_| "sync now"),
        _ => {
            let details = ContactDetails { name: text, ..ContactDetails::default() };
            perform(store, Request::Queue(now.id(), Action::CreateContact(details)), now)
                .map(|_| "add contact")
        }
    }
}

fn write_report(store: &mut Store, job: JobRef, rng: &mut Rng, now: &Now) -> Result<&'static str> {
    let mut draft = super::amendments::open_draft(store, job, rng, now)?;
    draft.outcome = rng.choice(Outcome::VARIANTS).copied();
    draft.notes = unique(rng);
    draft.parts = super::stock::some_parts(rng);
    draft.time = super::hours::typed_time(rng).or(draft.time);
    draft.copy_to = if rng.u8(..3) == 0 { super::mail::address(rng) } else { String::new() };
    if rng.u8(..5) == 0 {
        draft.files.pop();
    }
    for _ in 0..rng.choice([0, 0, 1, 2]).unwrap() {
        let largest = if rng.u8(..10) == 0 { 100_000 } else { 3_000 };
        let bytes = rng.usize(1..largest);
        attach(store, &mut draft, bytes, rng, now)?;
    }
    if rng.u8(..4) == 0 {
        super::photos::attach(store, &mut draft, rng, now)?;
    }
    answer_with_files(&mut draft);
    match rng.u8(..10) {
        0..3 => store.save_draft(&draft, now).map(|()| "save draft"),
        3 => store.discard_draft(&draft, now).map(|()| "discard draft"),
        _ => store.submit(draft, now).map(|_| "submit"),
    }
}

pub fn attach(
    store: &mut Store,
    draft: &mut Draft,
    bytes: usize,
    rng: &mut Rng,
    now: &Now,
) -> Result<()> {
    let mut content = vec![0; bytes];
    rng.fill(&mut content);
    let import = Import::from_bytes(format!("photo {}", draft.files.len() + 1), content);
    draft.files.push(store.import(import, now, |_| ControlFlow::Continue(()))?);
    answer_with_files(draft);
    Ok(())
}

fn answer_with_files(draft: &mut Draft) {
    draft.answers.insert("photos".into(), Answer::of_files(draft.files.iter().map(|it| it.id)));
}
