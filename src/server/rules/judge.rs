//! Judging a batch of commands, by the numbered rules of `docs/protocol.md` that all kinds share.
//!
//! Every check on a command comes before its first effect, so a refusal has nothing to undo.

use std::collections::HashMap;

use rusqlite::Result;

use super::after_restore::{EarlierAnswer, EarlierAnswers};
use super::case::{Case, Subject};
use super::finding::Finding;
use super::kinds::rule_for;
use super::lost_records::RecalledRecords;
use crate::common::{CommandId, RecordRef};
use crate::protocol::{Problem, ProblemCode, Recall};
use crate::server::records::arrival::Arrival;
use crate::server::records::devices::Actor;
use crate::server::records::jobs::job_bytes;
use crate::server::records::{copies, erasure, ledger, originals, time, uploads};
use crate::server::storage::database::{Tx, settings};
use crate::server::storage::secret::AcceptedBy;
use crate::work::{CopyStatus, Created, Current, Missing, Reason, Receipt, Refusal, Verdict};

/// How much text of jobs the refusals in one reply may carry.
const REFUSAL_BYTES: usize = 1 << 20;

/// What a device has handed back after a restore, ready to be looked up.
#[derive(Debug, Default)]
pub(in crate::server) struct Recalled {
    answers: EarlierAnswers,
    records: RecalledRecords,
    emails: HashMap<CommandId, CopyStatus>,
}

impl From<Recall> for Recalled {
    fn from(recall: Recall) -> Self {
        let Recall { receipts, decisions, copies, jobs, former_jobs, contacts } = recall;
        Self {
            answers: EarlierAnswers::new(receipts, decisions),
            records: RecalledRecords::new(jobs, former_jobs, contacts),
            emails: copies.into_iter().map(|status| (status.command_id, status)).collect(),
        }
    }
}

/// Gives each command its receipt, and counts those that had one already.
pub(in crate::server) fn judge_all(
    tx: &Tx<'_>,
    actor: &Actor,
    arrivals: &[Arrival],
    recalled: &Recalled,
) -> Result<(Vec<Receipt>, u32), Problem> {
    let mut judge = Judge { tx, actor, recalled: &recalled.records, waiting: HashMap::new() };
    let mut receipts = Vec::with_capacity(arrivals.len());
    let mut repeats = 0;
    let mut refusal_bytes = 0;
    for arrival in arrivals {
        let earlier = recalled.answers.find(tx, arrival.id)?;
        let email = recalled.emails.get(&arrival.id);
        let known_email =
            email.and_then(|_| copies::find(tx, arrival.id).transpose()).transpose()?;
        let verdict = match ledger::find(tx, arrival.id)? {
            Some(old) if old.technician == actor.technician && arrival.is_same_as(&old.body) => {
                repeats += 1;
                earlier.repeat_ruling(tx, arrival.id)?;
                old.verdict
            }
            Some(_) => Verdict::Rejected(Reason::IdReused.into()),
            None => {
                let verdict = judge.settle(arrival, &earlier)?;
                earlier.repeat_ruling(tx, arrival.id)?;
                verdict
            }
        };
        if let Some(email) = email {
            copies::take_recalled(tx, actor.technician, email, known_email.map(|it| it.stage))?;
        }
        if let Some(refusal) = verdict.refusal()
            && let Some(Current::Job(job)) = &refusal.current
        {
            refusal_bytes += job_bytes(job);
        }
        let changes = verdict.refusal().into_iter().flat_map(|refusal| &refusal.changes);
        refusal_bytes += changes.map(|change| change.old.len() + change.new.len()).sum::<usize>();
        if refusal_bytes > REFUSAL_BYTES && arrivals.len() > 1 {
            let message = "the receipts would not fit one reply; send fewer commands";
            return Err(Problem::new(ProblemCode::TooLarge, message));
        }
        receipts.push(Receipt { command_id: arrival.id, verdict });
    }
    Ok((receipts, repeats))
}

/// Judges the commands of one batch that have no receipt yet.
struct Judge<'a> {
    tx: &'a Tx<'a>,
    actor: &'a Actor,
    recalled: &'a RecalledRecords,
    /// The first command on each record that was told to wait.
    waiting: HashMap<RecordRef, CommandId>,
}

impl Judge<'_> {
    /// Reaches a verdict, and stores it with its effect unless it is `not_yet`.
    fn settle(&mut self, arrival: &Arrival, earlier: &EarlierAnswer) -> Result<Verdict> {
        let command = match &arrival.command {
            Ok(command) => command,
            Err(why) => {
                let refusal = Refusal { detail: why.clone(), ..Reason::Invalid.into() };
                return self.record_refusal(arrival, Verdict::Rejected(refusal));
            }
        };
        let technician = self.actor.technician;
        self.recalled.bring_back(self.tx, technician, command)?;
        let subject = Subject::load(self.tx, command)?;
        let case = Case { tx: self.tx, technician, command, subject };
        let rule = rule_for(&command.action);

        let finding = match self.check_readiness(&case)? {
            Some(finding) => finding,
            None => self.examine(&case, arrival, earlier)?,
        };
        match finding {
            Finding::Wait(missing) => {
                if command.keeps_order() {
                    self.waiting.entry(command.record_ref).or_insert(command.command_id);
                }
                Ok(Verdict::NotYet { missing })
            }
            Finding::Apply => {
                rule.create(&case)?;
                let verdict = self.acceptance(arrival, rule.created(&case)?);
                let ledger_row = ledger::record(self.tx, self.actor, arrival, &verdict)?;
                rule.apply_effect(&case, ledger_row)?;
                Ok(verdict)
            }
            Finding::AlreadyApplied => {
                let verdict = self.acceptance(arrival, rule.created(&case)?);
                ledger::record(self.tx, self.actor, arrival, &verdict)?;
                Ok(verdict)
            }
            Finding::Conflict(mut refusal) => {
                refusal.current = case.into_current()?;
                self.record_refusal(arrival, Verdict::Conflict(refusal))
            }
            Finding::Rejected(mut refusal) => {
                refusal.current = case.into_current()?;
                self.record_refusal(arrival, Verdict::Rejected(refusal))
            }
        }
    }

    /// Rules 3 to 7: why a command cannot be judged on its merits, if it cannot.
    fn check_readiness(&self, case: &Case<'_>) -> Result<Option<Finding>> {
        let command = case.command;
        if let Err(invalid) = command.action.check() {
            return Ok(Some(Finding::invalid(&invalid)));
        }
        if let Some(&earlier) = self.waiting.get(&command.record_ref)
            && command.keeps_order()
        {
            return Ok(Some(Finding::Wait(Missing::Command(earlier))));
        }
        if ledger::is_replaced(self.tx, case.technician, command.command_id)? {
            return Ok(Some(Finding::rejected(Reason::Superseded)));
        }
        if let Some(record) = command.needs()
            && matches!(case.subject, Subject::Unknown)
            && command.base_revision.is_none()
        {
            return Ok(Some(Finding::Wait(Missing::Record(record))));
        }
        for &file in command.action.dependencies().files {
            let upload = uploads::of(self.tx, case.technician, file)?;
            if !upload.is_some_and(|upload| upload.attached)
                && !erasure::is_erased_upload(self.tx, case.technician, file)?
            {
                return Ok(Some(Finding::Wait(Missing::File(file))));
            }
        }
        if let Some(report) = command.action.report()
            && settings(self.tx)?.originals_first
            && let Some(file) = originals::first_awaited(self.tx, case.technician, &report.files)?
        {
            return Ok(Some(Finding::Wait(Missing::File(file))));
        }
        Ok(None)
    }

    /// Rules 8 to 11, as far as the answer that the command had before a restore leaves them open.
    fn examine(
        &self,
        case: &Case<'_>,
        arrival: &Arrival,
        earlier: &EarlierAnswer,
    ) -> Result<Finding> {
        let rule = rule_for(&case.command.action);
        if let Some(refusal) = earlier.refusal()
            && !rule.is_evidence()
        {
            return Ok(refusal);
        }
        if let Some(origin) = case.command.replaces
            && let Some(accepted) = ledger::accepted_version(self.tx, case.technician, origin)?
        {
            return Ok(case.compare_with(&accepted));
        }
        // What was accepted before a restore was permitted then.
        let was_accepted = earlier.was_accepted(self.tx, arrival.body.get());
        let is_suspended = self.actor.suspended && !rule.is_evidence();
        if !was_accepted && (is_suspended || case.was_never_theirs()?) {
            return Ok(Finding::rejected(Reason::NotPermitted));
        }
        if matches!(case.subject, Subject::Unknown) && !rule.is_evidence() {
            return Ok(Finding::conflict(Reason::UnknownRecord));
        }
        if was_accepted {
            rule.judge_accepted_before(case, self.recalled)
        } else {
            rule.judge(case, self.recalled)
        }
    }

    fn acceptance(&self, arrival: &Arrival, created: Option<Created>) -> Verdict {
        let proof = self.tx.secret.proof(AcceptedBy::Rules, arrival.body.get());
        Verdict::Accepted { created, proof: Some(proof) }
    }

    /// Stores a refusal, and puts the command on the review list if the office has to decide.
    fn record_refusal(&self, arrival: &Arrival, verdict: Verdict) -> Result<Verdict> {
        let action = arrival.command.as_ref().ok().map(|command| &command.action);
        let is_corrected = ledger::is_replaced(self.tx, self.actor.technician, arrival.id)?;
        let ledger_row = ledger::record(self.tx, self.actor, arrival, &verdict)?;
        if let Ok(command) = &arrival.command {
            time::mark_refusal(self.tx, command, ledger_row)?;
        }
        if !is_corrected && action.is_none_or(|action| rule_for(action).is_reviewed()) {
            ledger::hold_for_review(self.tx, ledger_row, action)?;
        }
        Ok(verdict)
    }
}
