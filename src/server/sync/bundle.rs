//! Taking in a bundle. Its signature stands in for the device's token; the rest is as in a sync.
//!
//! Nothing is applied until all of it has been verified. Each record is then a transaction of its
//! own, so a running server is not held up, and an import that stops can be run again.

use std::collections::HashSet;
use std::io::{Read, Seek};
use std::mem;

use rusqlite::Connection;

use super::pull::PullPosition;
use crate::common::{DeviceId, FileId, Now};
use crate::db::{Text, one};
use crate::protocol::bundle::{self, BundleSummary, Record, Sealed};
use crate::protocol::{Problem, ProblemCode, Recall};
use crate::server::records::arrival::Arrival;
use crate::server::records::devices::Actor;
use crate::server::records::{ledger, time, uploads};
use crate::server::rules::{self, Recalled};
use crate::server::storage::database::{Tx, present, server_id};
use crate::server::{Database, Error};
use crate::work::{Missing, Reason, Verdict};

/// The device that a bundle names.
struct Sender {
    actor: Actor,
    name: String,
    signing_key: Option<String>,
    revoked: bool,
    /// After a restore, nobody has yet said whether it may have access.
    held: bool,
}

/// What became of one command.
enum Outcome {
    Accepted,
    Refused,
    Repeat,
    Waiting,
}

impl Database {
    /// Applies a bundle that one of this server's devices has signed.
    pub fn import_bundle(
        &mut self,
        now: &Now,
        file: impl Read + Seek,
    ) -> Result<BundleSummary, Error> {
        let office = self.secret.office_key();
        let sealed = Sealed::open(file, &office)?;
        let origin = sealed.origin.clone();
        if origin.server_id != server_id(&self.db)? {
            return Err(bundle::Error::Foreign.into());
        }
        let sender = sender(&self.db, origin.device_id)?;
        if sender.held && !sender.revoked {
            let name = &sender.name;
            return Err(Error::Refused(
                format!(
                    "this device of {name}'s has awaited a decision since the restore; first use \
                 `server allow` or `server revoke`"
                )
                .into(),
            ));
        }
        let mut records = sealed.verify(sender.signing_key.as_deref().unwrap_or_default())?;

        let restored =
            self.write(now, |tx| PullPosition::check(tx, origin.cursor.as_ref()))?.is_none();
        let mut summary = BundleSummary {
            technician: sender.name.clone(),
            revoked: sender.revoked,
            restored,
            ..BundleSummary::default()
        };
        let mut blocked_records = HashSet::new();
        let mut next_recall = Recall::default();
        while let Some(record) = records.next_record()? {
            let arrival = match record {
                Record::Chunk { file, length, offset, bytes } => {
                    let stored = self.write(now, |tx| {
                        store_chunk(tx, &sender.actor, file, length, offset, bytes)
                    });
                    match stored {
                        // Its command and its report then wait, and the rest go on.
                        Err(full) if full.code == ProblemCode::StorageFull => {
                            summary.no_room = true
                        }
                        stored => stored?,
                    }
                    continue;
                }
                Record::Recall(json) => {
                    next_recall =
                        serde_json::from_str(json.get()).or(Err(bundle::Error::Altered))?;
                    continue;
                }
                Record::Command(json) => Arrival::read(json.to_owned())?,
            };
            let recalled = Recalled::from(mem::take(&mut next_recall));
            // Commands on one record keep their order, and files stand outside it.
            let command = arrival.command.as_ref().ok();
            let ordered = command.filter(|command| command.keeps_order());
            let record = ordered.map(|command| command.record_ref);
            let outcome = if record.is_some_and(|record| blocked_records.contains(&record)) {
                Outcome::Waiting
            } else {
                self.write(now, |tx| judge(tx, &sender, &arrival, &recalled))?
            };
            match outcome {
                Outcome::Accepted => summary.accepted += 1,
                Outcome::Refused => summary.refused += 1,
                Outcome::Repeat => summary.repeats += 1,
                Outcome::Waiting => {
                    blocked_records.extend(record);
                    summary.waiting += 1;
                }
            }
        }
        Ok(summary)
    }
}

fn sender(db: &Connection, device: DeviceId) -> Result<Sender, Error> {
    let sql = "SELECT technician, devices.n, suspended, technicians.name, signing_key,
                   NOT EXISTS (SELECT 1 FROM tokens WHERE device = devices.n AND NOT revoked)
                       AS revoked,
                   NOT EXISTS (SELECT 1 FROM tokens WHERE device = devices.n AND NOT held AND NOT revoked)
                       AS held
               FROM devices JOIN technicians ON technicians.n = technician WHERE id = ?";
    let found = one(db, sql, [Text(device)], |row| {
        let revoked: bool = row.get("revoked")?;
        let is_suspended: bool = row.get("suspended")?;
        let actor = Actor {
            technician: row.get("technician")?,
            device: row.get("n")?,
            // A revoked device's work goes to review, as a suspended technician's does.
            suspended: is_suspended || revoked,
        };
        Ok(Sender {
            actor,
            name: row.get("name")?,
            signing_key: row.get("signing_key")?,
            revoked,
            held: row.get("held")?,
        })
    })?;
    found.ok_or_else(|| {
        Error::Refused(format!(
            "this server does not know the device {device}, so its signature cannot be checked; \
             if it enrolled after the backup that was restored, it must enrol again"
        ).into())
    })
}

/// Stores what the server lacks of a chunk. The link may have brought some of the file already.
fn store_chunk(
    tx: &Tx<'_>,
    actor: &Actor,
    file: FileId,
    length: u64,
    offset: u64,
    bytes: &[u8],
) -> Result<(), Problem> {
    let reached = uploads::create(tx, actor, file, length)?.offset;
    match reached.checked_sub(offset).and_then(|stored| bytes.get(usize::try_from(stored).ok()?..))
    {
        Some(rest) => uploads::append(tx, actor, file, reached, rest).map(drop),
        None => Ok(()),
    }
}

fn judge(
    tx: &Tx<'_>,
    sender: &Sender,
    arrival: &Arrival,
    recalled: &Recalled,
) -> Result<Outcome, Problem> {
    let (mut receipts, repeats) =
        rules::judge_all(tx, &sender.actor, std::slice::from_ref(arrival), recalled)?;
    if repeats > 0 {
        return Ok(Outcome::Repeat);
    }
    let verdict = match present(receipts.pop())?.verdict {
        // What it needs is itself in review, and a revoked device will not be back to ask again.
        Verdict::NotYet { missing: Missing::Record(_) | Missing::File(_) } if sender.revoked => {
            keep_for_review(tx, &sender.actor, arrival)?
        }
        verdict => verdict,
    };
    Ok(match verdict {
        Verdict::Accepted { .. } => Outcome::Accepted,
        Verdict::Conflict(_) | Verdict::Rejected(_) => Outcome::Refused,
        Verdict::NotYet { .. } => Outcome::Waiting,
    })
}

/// Stores a command as refused. A file is kept as evidence, so that its report can be accepted.
fn keep_for_review(tx: &Tx<'_>, actor: &Actor, arrival: &Arrival) -> rusqlite::Result<Verdict> {
    let command = arrival.command.as_ref().ok();
    if let Some(file) = command.and_then(|command| command.action.attachment()) {
        let upload = uploads::of(tx, actor.technician, file.id)?;
        let Some(whole) = upload.filter(|upload| upload.holds(file)) else {
            return Ok(Verdict::NotYet { missing: Missing::Upload(file.id) });
        };
        whole.keep(tx, file, true)?;
        let verdict = Verdict::Accepted { created: None, proof: None };
        return ledger::record(tx, actor, arrival, &verdict).map(|_| verdict);
    }
    let verdict = Verdict::Rejected(Reason::NotPermitted.into());
    let judged = ledger::record(tx, actor, arrival, &verdict)?;
    if let Some(command) = command {
        time::mark_refusal(tx, command, judged)?;
    }
    ledger::hold_for_review(tx, judged, command.map(|command| &command.action)).map(|()| verdict)
}
