//! Answering a command, after a restore, as it was answered before.
//!
//! A device is believed when it says that its work was refused, since it gains nothing by that. It
//! is believed when it says that its work was accepted only if it has this server's proof.

use std::collections::HashMap;

use rusqlite::{Connection, Result, params};

use super::finding::Finding;
use super::rulings;
use crate::common::CommandId;
use crate::db::{self, Json, Text, one, rows, run};
use crate::server::error::Error;
use crate::server::records::arrival::brief;
use crate::server::records::{ledger, reports};
use crate::server::storage::database::Tx;
use crate::server::storage::secret::AcceptedBy;
use crate::work::{Decision, Receipt, Refusal, Ruling, Verdict};

/// What is known of how a command was answered before a restore.
#[derive(Debug, Clone, Default)]
pub(super) struct EarlierAnswer {
    verdict: Option<Verdict>,
    decision: Option<Decision>,
}

/// What a device has handed back, by command.
#[derive(Debug, Default)]
pub(in crate::server) struct EarlierAnswers(HashMap<CommandId, EarlierAnswer>);

impl EarlierAnswers {
    pub(super) fn new(receipts: Vec<Receipt>, decisions: Vec<Decision>) -> Self {
        let mut answers = HashMap::<_, EarlierAnswer>::new();
        for receipt in receipts {
            answers.entry(receipt.command_id).or_default().verdict = Some(receipt.verdict);
        }
        for decision in decisions {
            let answer = answers.entry(decision.command_id).or_default();
            answer.decision = Some(decision);
        }
        Self(answers)
    }

    /// The refusals and rulings of a database that a restore is about to replace.
    pub(in crate::server) fn of_review(db: &Connection) -> Result<Self> {
        let sql = "SELECT id, verdict, decision FROM earlier_answers";
        let mut answers = HashMap::from_iter(rows(db, sql, [], |row| {
            let Text(id) = row.get("id")?;
            Ok((id, EarlierAnswer::read(row)?))
        })?);
        let sql = "SELECT n, id, verdict FROM commands WHERE n IN (
                       SELECT command FROM reviews
                       UNION SELECT command FROM reports WHERE to_amend IS NOT NULL)";
        answers.extend(rows(db, sql, [], |row| {
            let Text(id) = row.get("id")?;
            let Json(verdict) = row.get("verdict")?;
            let decision = ledger::decision(db, row.get("n")?)?;
            Ok((id, EarlierAnswer { verdict: Some(verdict), decision }))
        })?);
        Ok(Self(answers))
    }

    /// Rules again on the commands that the restored database has, and keeps the answers to the
    /// others for when they come. This holds even for a device that never heard them.
    pub(in crate::server) fn carry_into(&self, tx: &Tx<'_>) -> Result<(), db::Error> {
        let mut known = Vec::new();
        for (&id, answer) in &self.0 {
            match ledger::find(tx, id)? {
                Some(entry) => known.push((entry.n, id, answer)),
                None => {
                    let sql =
                        "REPLACE INTO earlier_answers (id, verdict, decision) VALUES (?, ?, ?)";
                    let decision = answer.decision.as_ref().map(Json);
                    run(tx, sql, params![Text(id), answer.verdict.as_ref().map(Json), decision])?;
                }
            }
        }
        // A follow-up must be accepted before the work that was done on it.
        known.sort_by_key(|&(arrived, ..)| arrived);
        known.into_iter().try_for_each(|(_, id, answer)| answer.repeat_ruling(tx, id))
    }

    /// The earlier answer to a command. The old database is preferred to the device, which may not
    /// have pulled its latest rulings. The exception is a return, which another ruling can follow.
    pub(super) fn find(&self, db: &Connection, id: CommandId) -> Result<EarlierAnswer> {
        let sql = "SELECT verdict, decision FROM earlier_answers WHERE id = ?";
        let carried = one(db, sql, [Text(id)], EarlierAnswer::read)?.unwrap_or_default();
        let recalled = self.0.get(&id).cloned().unwrap_or_default();
        let decision = match carried.decision {
            Some(last) if last.ruling != Ruling::Returned => Some(last),
            returned => recalled.decision.or(returned),
        };
        Ok(EarlierAnswer { verdict: carried.verdict.or(recalled.verdict), decision })
    }
}

impl EarlierAnswer {
    fn read(row: &rusqlite::Row<'_>) -> Result<Self> {
        Ok(Self { verdict: Json::maybe(row, "verdict")?, decision: Json::maybe(row, "decision")? })
    }

    /// If the command was refused before, the same refusal.
    pub(super) fn refusal(&self) -> Option<Finding> {
        let again = |old: &Refusal| Refusal {
            detail: brief(&old.detail),
            changes: old.changes.clone(),
            ..old.reason.into()
        };
        match self.verdict.as_ref()? {
            Verdict::Conflict(refusal) => Some(Finding::Conflict(again(refusal))),
            Verdict::Rejected(refusal) => Some(Finding::Rejected(again(refusal))),
            Verdict::Accepted { .. } | Verdict::NotYet { .. } => None,
        }
    }

    /// Whether the rules are proven to have accepted the command with this `body`.
    pub(super) fn was_accepted(&self, tx: &Tx<'_>, body: &str) -> bool {
        matches!(&self.verdict, Some(Verdict::Accepted { proof: Some(given), .. })
            if *given == tx.secret.proof(AcceptedBy::Rules, body))
    }

    /// Makes the office's ruling again, unless the office has ruled otherwise since the restore.
    pub(super) fn repeat_ruling(&self, tx: &Tx<'_>, id: CommandId) -> Result<(), db::Error> {
        let Some(earlier) = &self.decision else { return Ok(()) };
        let Some(entry) = ledger::find(tx, id)? else { return Ok(()) };
        let is_ruled = ledger::decision(tx, entry.n)?.is_some();
        let is_proven = earlier.proof == Some(tx.secret.proof(AcceptedBy::Office, &entry.body));
        let ruled = match earlier.ruling {
            Ruling::Accepted if is_proven => rulings::accept(tx, id, None),
            Ruling::Accepted | Ruling::Unknown(_) => Ok(()),
            Ruling::Returned if is_ruled => Ok(()),
            Ruling::Returned | Ruling::Dismissed => {
                rulings::decline(tx, id, earlier.ruling, &earlier.note)
            }
        };
        // What cannot be ruled on now stays as it is, for a person to see.
        if let Err(Error::Db(error)) = ruled {
            return Err(error);
        }
        let is_returned = ledger::decision(tx, entry.n)?.is_some_and(|it| it.to_amend.is_some());
        if let Some(note) = &earlier.to_amend
            && !is_returned
            && rulings::check_note(note).is_ok()
        {
            reports::send_back(tx, entry.n, note)?;
        }
        Ok(())
    }
}
