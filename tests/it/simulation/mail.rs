//! A mail server that fails in every way, and the checker for customers' copies.

use std::collections::BTreeSet;

use fastrand::Rng;
use jobsheet::common::CommandId;
use jobsheet::outbox::Phase;
use jobsheet::server::{AttemptResult, FirmChange, MailServerChange};
use jobsheet::work::CopyState;

use super::world::World;

/// What has really happened, which no restore changes.
#[derive(Default)]
pub struct Record {
    /// The copies that the mail server has taken.
    taken: BTreeSet<CommandId>,
    /// Those of them that a lost database had sent, and that can come again with no sign of that.
    untraceable: BTreeSet<CommandId>,
}

/// A backup has been copied into the place of a database that is gone.
pub fn lose_database(world: &mut World) {
    let now = &world.now();
    world.server.doubt_waiting_copies(now).unwrap();
    let mut forgotten = world.mail.taken.clone();
    for copy in world.server.copies(None).unwrap() {
        forgotten.remove(&copy.id);
    }
    let sql = "SELECT 1 FROM outbox
               WHERE id = ? AND coalesce(verdict, earlier_verdict) ->> 'verdict' IS NOT 'accepted'";
    for id in forgotten {
        let lacks_receipt = world.devices.iter_mut().any(|device| {
            device.store.connection().prepare_cached(sql).unwrap().exists([id.to_string()]).unwrap()
        });
        if lacks_receipt || world.is_wire_busy() {
            world.mail.untraceable.insert(id);
            world.note("copy untraceable");
        }
    }
}

pub fn address(rng: &mut Rng) -> String {
    format!("customer{}@example.com", rng.u8(..3))
}

/// The server tries the copies that are due. It has no mail server until it first does so.
pub fn send_due(world: &mut World) {
    let now = &world.now();
    if world.server.firm().unwrap().mail_server.is_none() {
        let mail = MailServerChange {
            server: Some("localhost".into()),
            from: Some("office@example.com".into()),
            ..MailServerChange::default()
        };
        world.server.change_firm(now, &FirmChange { mail, ..FirmChange::default() }).unwrap();
    }
    while let Some(copy) = world.server.next_due_copy(now).unwrap() {
        assert!(world.server.begin_handover(now, copy.id).unwrap());
        let (is_taken, result) = match world.rng.u8(..10) {
            0 => (false, Some(AttemptResult::Deferred("451".into()))),
            1 => (false, Some(AttemptResult::Refused("550".into()))),
            2 => (world.rng.bool(), Some(AttemptResult::Unanswered("cut".into()))),
            // The server crashes before it has stored the answer.
            3 => (world.rng.bool(), None),
            _ => (true, Some(AttemptResult::Taken)),
        };
        if is_taken {
            let is_first = world.mail.taken.insert(copy.id);
            assert!(
                is_first || world.mail.untraceable.contains(&copy.id),
                "{} went twice",
                copy.id
            );
            world.note("copy taken");
        }
        if let Some(result) = result {
            world.server.end_attempt(now, copy.id, &result).unwrap();
        }
    }
}

/// Holds at every moment, in any weather.
pub fn emailed_means_taken(world: &mut World, device: usize) {
    // A request that was sent again has the position of the first.
    let sql = "SELECT group_concat(id) AS ids FROM outbox
               WHERE position IN (SELECT position FROM outbox WHERE copy_status ->> 'state' = 'sent')
               GROUP BY position";
    let mut query = world.devices[device].store.connection().prepare_cached(sql).unwrap();
    for ids in query.query_map((), |row| row.get::<_, String>("ids")).unwrap().map(Result::unwrap) {
        let is_taken = |id: &str| world.mail.taken.contains(&id.parse().unwrap());
        assert!(ids.split(',').any(is_taken), "{ids} is shown as emailed");
    }
}

/// In a world that has settled, the server's word on each copy is true, and its terminal shows it.
pub fn copies_are_as_shown(world: &mut World) {
    let held = world.server.copies(None).unwrap();
    let is_traceable = |id| !world.mail.untraceable.contains(&id);
    for copy in held.iter().filter(|it| it.state != CopyState::Uncertain && is_traceable(it.id)) {
        let is_sent = copy.state == CopyState::Sent;
        assert_eq!(world.mail.taken.contains(&copy.id), is_sent, "{copy:#?}");
    }
    for device in &world.devices {
        for item in device.store.all_items().unwrap() {
            let Some(shown) = item.copy.as_ref().filter(|_| item.phase == Phase::Confirmed) else {
                continue;
            };
            // A request that was sent again makes no second email.
            let first = device.store.item(item.id).unwrap().command.replaces;
            let held_as = |id| held.iter().find(|copy| copy.id == id);
            let copy = held_as(item.id).or_else(|| held_as(first?));
            let copy = copy.unwrap_or_else(|| panic!("{item:?} is not among {held:?}"));
            assert!(shown.state == copy.state || !is_traceable(item.id), "{shown:?} for {copy:#?}");
        }
    }
}
