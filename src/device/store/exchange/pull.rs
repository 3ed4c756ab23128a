//! Taking in the server's changes. They touch only the server's copies: never a draft, a timer,
//! or a command that is waiting.

use rusqlite::Connection;

use crate::common::{Revision, Time};
use crate::db::{self, Json, Text};
use crate::device::store::Result;
use crate::device::store::downloads::documents;
use crate::device::store::history;
use crate::device::store::hours::attendance;
use crate::device::store::records::{catalogue, contacts, jobs, messages, stock};
use crate::device::store::work::copies;
use crate::protocol::Changes;

/// Stores the changes. Says whether they hold a job that the device did not have.
pub(crate) fn apply(db: &Connection, changes: &Changes, server_time: Time) -> Result<bool> {
    let sql = "SELECT max(id) AS id FROM jobs";
    let newest_job = || db::one(db, sql, (), |row| row.get::<_, Option<i64>>("id"));
    let before = newest_job()?;
    let known = Revision::first();
    let at = server_time.millis();

    for form in &changes.forms {
        catalogue::put_form(db, form)?;
    }
    let of_jobs = changes.jobs.iter().filter_map(|job| job.contact.as_ref());
    for contact in of_jobs.chain(&changes.contacts) {
        contacts::put(db, contact, Some(&known))?;
    }
    for job in &changes.jobs {
        if job.own {
            history::receive::forget_shared(db, job.id)?;
        }
        jobs::put(db, job, Some(server_time))?;
        documents::put(db, job)?;
    }
    for (status, refs) in &changes.statuses {
        let sql = "UPDATE jobs SET status = ?, changed_at = ?
                   WHERE ref IN (SELECT value FROM json_each(?))";
        db::run(db, sql, (Text(status), at, Json(refs)))?;
    }
    for job in &changes.removed_jobs {
        db::run(db, "UPDATE jobs SET gone = 1, changed_at = ? WHERE ref = ?", (at, Text(job)))?;
    }
    for contact in &changes.removed_contacts {
        db::run(db, "UPDATE contacts SET gone = 1 WHERE ref = ?", [Text(contact)])?;
    }

    history::receive::store(db, changes)?;
    for message in &changes.messages {
        messages::put(db, message)?;
    }
    messages::remove(db, &changes.removed_messages)?;
    attendance::take_in(db, changes)?;
    for status in &changes.copies {
        copies::put_status(db, status)?;
    }
    for part in &changes.parts {
        catalogue::put_part(db, part)?;
    }
    for sku in &changes.removed_parts {
        db::run(db, "DELETE FROM parts WHERE sku = ?", [sku])?;
    }
    stock::put(db, changes)?;
    Ok(newest_job()? != before)
}

/// The device now holds all that the server has.
pub(crate) fn caught_up(db: &Connection, server_time: Time) -> Result<()> {
    // A follow-up that the server has accepted and not sent was finished too long ago to be sent.
    let sql = "UPDATE jobs SET gone = 1, changed_at = ?
               WHERE (revision IS NULL OR generation < (SELECT generation FROM link)) AND NOT gone
                   AND ref IN (SELECT provides FROM outbox INDEXED BY outbox_overlaid
                               WHERE overlaid AND state = 'acknowledged')";
    db::run(db, sql, [server_time.millis()])?;

    let sql = "UPDATE outbox INDEXED BY outbox_overlaid SET overlaid = 0
               WHERE overlaid AND state = 'acknowledged'";
    db::run(db, sql, ())?;

    drop_what_did_not_come_again(db, server_time)?;
    history::receive::settle(db, server_time)
}

/// It does nothing unless the pull had started over.
fn drop_what_did_not_come_again(db: &Connection, server_time: Time) -> Result<()> {
    let started_over = "UPDATE link SET swept_generation = generation
                        WHERE swept_generation < generation RETURNING generation";
    let Some(generation) = db::one(db, started_over, (), |row| row.get::<_, u64>("generation"))?
    else {
        return Ok(());
    };
    // What the fresh pull did not bring is gone, unless its creation is still on its way back.
    let unseen = "generation < ?1 AND revision IS NOT NULL AND NOT gone
                  AND ref NOT IN (SELECT provides FROM outbox WHERE overlaid AND provides NOT NULL)";
    let sql = format!("UPDATE jobs SET gone = 1, changed_at = ?2 WHERE {unseen}");
    db.execute(&sql, (generation, server_time.millis()))?;
    db.execute(&format!("UPDATE contacts SET gone = 1 WHERE {unseen}"), [generation])?;
    db.execute("DELETE FROM attendance WHERE generation < ?", [generation])?;
    db.execute("DELETE FROM parts WHERE generation < ?", [generation])?;
    history::receive::drop_older_than(db, generation)
}
