//! What the device remembers of a server that may have been restored, and hands back with its work.

use std::collections::HashSet;

use rusqlite::Connection;

use crate::common::{CommandId, JobRef, RecordRef};
use crate::db::{self, Json, Text};
use crate::device::store::Result;
use crate::device::store::records::{contacts, jobs};
use crate::protocol::Recall;
use crate::work::{CopyState, CopyStatus, Decision, Reason, Receipt, Refusal, Verdict};

/// Which of the server's records are handed back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Records {
    /// Those that have not come again since the pull started over.
    Unseen,
    /// All of them, for a bundle, whose device cannot know whether the server was restored.
    All,
}

/// Notes which jobs are the technician's as the pull starts over.
///
/// After a revocation they have lost their details, and are no longer copies of anything.
pub(crate) fn mark_jobs(db: &Connection) -> Result<()> {
    let sql = "UPDATE jobs SET awaited = NOT (SELECT revoked FROM link) WHERE awaited OR NOT gone";
    db::run(db, sql, ())?;
    Ok(())
}

/// What there is to hand back with these commands.
pub(crate) fn of(db: &Connection, commands: &[CommandId], records: Records) -> Result<Recall> {
    let mut recall = Recall::default();
    let sql = "SELECT 1 FROM link WHERE generation > 0";
    if records == Records::Unseen && !db::exists(db, sql, ())? {
        return Ok(recall);
    }
    let mut added = HashSet::new();
    for &id in commands {
        let Some(remembered) = Remembered::load(db, id)? else { continue };
        for record in remembered.records.iter().filter(|&&record| added.insert(record)) {
            add_job(db, JobRef(record.0), records, &mut recall)?;
            add_contact(db, *record, records, &mut recall)?;
        }
        let receipt = remembered.verdict().map(|verdict| Receipt { command_id: id, verdict });
        recall.receipts.extend(receipt);
        recall.copies.extend(copy_status(db, id)?);
        recall.decisions.extend(remembered.decision);
    }
    Ok(recall)
}

/// What is known of the email, if this is a request for one that a server has accepted.
fn copy_status(db: &Connection, id: CommandId) -> Result<Option<CopyStatus>> {
    let sql = "SELECT copy_status FROM outbox WHERE id = ? AND kind = 'send_copy'
                   AND (copy_status IS NOT NULL OR earlier_verdict ->> 'verdict' = 'accepted')";
    let waiting = CopyStatus { command_id: id, state: CopyState::Waiting, detail: String::new() };
    let heard = db::one(db, sql, [Text(id)], |row| Json::maybe(row, "copy_status"))?;
    // It may have been heard under the id of the request that this one repeats.
    Ok(heard.map(|status| CopyStatus { command_id: id, ..status.unwrap_or(waiting) }))
}

/// The last that the device has heard of a command.
struct Remembered {
    verdict: Option<Verdict>,
    decision: Option<Decision>,
    /// Its own record, and those that it needs.
    records: Vec<RecordRef>,
}

impl Remembered {
    fn load(db: &Connection, id: CommandId) -> Result<Option<Self>> {
        let sql = "SELECT coalesce(verdict, earlier_verdict) AS verdict,
                       coalesce(decision, earlier_decision) AS decision,
                       json_insert(needs, '$[#]', record) AS records
                   FROM outbox WHERE id = ?";
        Ok(db::one(db, sql, [Text(id)], |row| {
            let verdict: Option<Json<_>> = row.get("verdict")?;
            let decision: Option<Json<_>> = row.get("decision")?;
            let Json(records) = row.get("records")?;
            Ok(Self {
                verdict: verdict.map(|Json(verdict)| verdict),
                decision: decision.map(|Json(decision)| decision),
                records,
            })
        })?)
    }

    /// As much of its verdict as a server has use for.
    fn verdict(&self) -> Option<Verdict> {
        let brief = |refusal: &Refusal| Refusal { current: None, ..refusal.clone() };
        match &self.verdict {
            Some(Verdict::Conflict(refusal)) => Some(Verdict::Conflict(brief(refusal))),
            Some(Verdict::Rejected(refusal)) => Some(Verdict::Rejected(brief(refusal))),
            Some(Verdict::Accepted { proof: Some(proof), .. }) => {
                Some(Verdict::Accepted { created: None, proof: Some(proof.clone()) })
            }
            Some(Verdict::Accepted { proof: None, .. } | Verdict::NotYet { .. }) => None,
            // Its receipt was lost on the way, but the office rules only on what was refused.
            // A report that it has returned for amendment may never have been.
            None if self.decision.as_ref().is_some_and(|it| it.to_amend.is_none()) => {
                Some(Verdict::Conflict(Reason::ChangedByOffice.into()))
            }
            None => None,
        }
    }
}

fn add_job(db: &Connection, id: JobRef, records: Records, recall: &mut Recall) -> Result<()> {
    let sql = "SELECT NOT revoked AND (awaited OR (?2 AND NOT gone)) AS is_theirs FROM jobs, link
               WHERE ref = ?1 AND revision IS NOT NULL AND (?2 OR jobs.generation < link.generation)";
    let values = (Text(id), records == Records::All);
    let Some(is_theirs) = db::one(db, sql, values, |row| row.get::<_, bool>("is_theirs"))? else {
        return Ok(());
    };
    let mut job = jobs::load(db, id)?.job;
    if let Some(contact) = job.contact {
        job.contact = contacts::as_stored(db, contact.id)?.map(|stored| stored.contact);
    }
    if is_theirs { &mut recall.jobs } else { &mut recall.former_jobs }.push(job);
    Ok(())
}

/// A contact that was made here comes back by its own command.
fn add_contact(
    db: &Connection,
    id: RecordRef,
    records: Records,
    recall: &mut Recall,
) -> Result<()> {
    let sql = "SELECT 1 FROM contacts
               WHERE ref = ? AND NOT own AND (? OR generation < (SELECT generation FROM link))";
    if db::exists(db, sql, (Text(id), records == Records::All))? {
        recall.contacts.extend(contacts::as_stored(db, id.0.into())?.map(|stored| stored.contact));
    }
    Ok(())
}
