//! The review list: refused work, kept whole until the office rules on it.

use rusqlite::{Connection, params};

use super::job_search::Page;
use super::lookup::job_to_change;
use super::reports::changes_by;
use crate::common::{CommandId, FileId, FileInfo, JobRef, Now, Time};
use crate::db::{Text, one, rows};
use crate::language::phrase;
use crate::server::records::jobs;
use crate::server::records::ledger::{self, IS_IN_REVIEW, JudgedCommand};
use crate::server::records::technicians::technician_name;
use crate::server::records::{originals, uploads};
use crate::server::rules;
use crate::server::storage::database::present;
use crate::server::{Database, Error};
use crate::work::{Command, Refusal, ReportChange, Ruling, Verdict};

/// A refused command that awaits a ruling, or has been returned and not yet corrected.
#[derive(Debug, Clone, PartialEq)]
pub struct RefusedWork {
    pub id: CommandId,
    pub technician: String,
    pub received_at: Time,
    /// True for a conflict, and false for a rejection.
    pub conflict: bool,
    pub refusal: Refusal,
    /// The note that it was returned with.
    pub returned: Option<String>,
    /// The number of its job, as the device gave it if the server does not know the job.
    pub job: Option<String>,
    /// `None` if it cannot be read.
    pub command: Option<Command>,
    /// The command as it arrived.
    pub json: String,
    pub files: Vec<FileInfo>,
    /// The originals of those files that have arrived.
    pub held_originals: Vec<FileId>,
    /// What accepting it would change, if it is another version of an accepted report.
    pub amends: Vec<ReportChange>,
}

impl Database {
    /// What awaits the office, oldest first.
    pub fn review(&self) -> Result<Vec<RefusedWork>, Error> {
        Ok(self.review_page(None, u32::MAX as usize)?.items)
    }

    /// Up to `count` entries of that list, from the place that an earlier page gave as its `next`.
    pub fn review_page(&self, from: Option<i64>, count: usize) -> Result<Page<RefusedWork>, Error> {
        self.read(|db| {
            let sql = format!(
                "SELECT command FROM reviews WHERE {IS_IN_REVIEW} AND command >= ?
                 ORDER BY command LIMIT ?"
            );
            let mut found =
                rows(db, &sql, params![from.unwrap_or(0), count + 1], |row| row.get("command"))?;
            let next = if found.len() > count { found.pop() } else { None };
            let items = found.into_iter().map(|n| describe(db, ledger::get(db, n)?));
            Ok(Page { items: items.collect::<Result<_, _>>()?, next })
        })
    }

    /// One entry of the list.
    pub fn review_entry(&self, id: CommandId) -> Result<RefusedWork, Error> {
        self.read(|db| {
            let sql = format!(
                "SELECT n FROM commands JOIN reviews ON command = n WHERE id = ? AND {IS_IN_REVIEW}"
            );
            let found =
                one(db, &sql, [Text(id)], |row| describe(db, ledger::get(db, row.get("n")?)?))?;
            found.ok_or_else(|| Error::unknown(phrase!("office-a-waiting-entry"), id))
        })
    }

    /// The entries of the list that are about this job.
    pub(in crate::server) fn review_of_job(&self, job: JobRef) -> Result<Vec<CommandId>, Error> {
        let sql = format!(
            "SELECT id FROM reviews CROSS JOIN commands ON command = n
             WHERE {IS_IN_REVIEW} AND lower(iif(json_valid(body), body ->> 'record_ref', NULL)) = ?"
        );
        Ok(rows(&self.db, &sql, [Text(job)], |row| Text::at(row, "id"))?)
    }

    /// How many entries nobody has ruled on.
    pub(super) fn count_unruled(&self) -> Result<usize, Error> {
        let sql = format!(
            "SELECT count(*) AS count FROM reviews WHERE {IS_IN_REVIEW} AND ruling IS NULL"
        );
        Ok(present(one(&self.db, &sql, [], |row| row.get("count"))?)?)
    }

    /// One of the files of an entry in the list, counted from 1.
    pub fn file_in_review(&self, id: CommandId, number: usize) -> Result<FileInfo, Error> {
        let work = self.review_entry(id).ok();
        let file = work.and_then(|work| {
            Some(work.files.get(number.checked_sub(1)?)?.best(&work.held_originals))
        });
        file.ok_or_else(|| Error::Refused(format!("no entry {id} has a file {number}").into()))
    }

    /// Applies a refused command after all, to the job `onto` if its own is unknown.
    pub fn accept(&mut self, now: &Now, id: CommandId, onto: Option<&str>) -> Result<(), Error> {
        self.write(now, |tx| {
            let onto = onto.map(|number| job_to_change(tx, number)).transpose()?;
            rules::accept(tx, id, onto)
        })
    }

    /// Lets a refusal stand.
    pub fn dismiss(&mut self, now: &Now, id: CommandId, note: &str) -> Result<(), Error> {
        self.write(now, |tx| rules::decline(tx, id, Ruling::Dismissed, note))
    }

    /// Asks the technician for a correction.
    pub fn send_back(&mut self, now: &Now, id: CommandId, note: &str) -> Result<(), Error> {
        self.write(now, |tx| rules::decline(tx, id, Ruling::Returned, note))
    }
}

fn describe(db: &Connection, judged: JudgedCommand) -> rusqlite::Result<RefusedWork> {
    let command = judged.command();
    let report = command.as_ref().and_then(|command| command.action.report());
    let job =
        command.as_ref().map(|command| jobs::by_ref(db, command.job())).transpose()?.flatten();
    let file_ids = command.as_ref().map(|command| command.action.file_ids()).unwrap_or_default();
    let (conflict, refusal) = present(match judged.verdict {
        Verdict::Conflict(refusal) => Some((true, refusal)),
        Verdict::Rejected(refusal) => Some((false, refusal)),
        Verdict::Accepted { .. } | Verdict::NotYet { .. } => None,
    })?;
    let files = uploads::kept(db, judged.technician, &file_ids)?;
    let amends = report.map(|report| changes_by(db, judged.technician, report, &files));
    Ok(RefusedWork {
        amends: amends.transpose()?.unwrap_or_default(),
        id: judged.id,
        technician: technician_name(db, judged.technician)?,
        received_at: judged.received_at,
        conflict,
        refusal,
        returned: ledger::decision(db, judged.n)?.map(|decision| decision.note),
        job: job.map(|job| job.number).or_else(|| report.map(|report| report.job_number.clone())),
        held_originals: originals::held(db, judged.technician, &files)?,
        files,
        command,
        json: judged.body,
    })
}
