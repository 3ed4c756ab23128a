//! What a restore would lose, found by comparing the backup with the database that it replaces.

use std::collections::{BTreeSet, HashMap, HashSet};

use rusqlite::Connection;
use uuid::Uuid;

use crate::common::{CommandId, Now};
use crate::db::{Text, exists, one};
use crate::server::records::catalogue;
use crate::server::records::devices::DAY;
use crate::server::records::ledger::{self, JudgedCommand};
use crate::server::storage::database::present;
use crate::server::{Database, Error, JobSummary, MoveKind, RequestScope, StockFilter};
use crate::work::JobStatus;

/// What is in the data folder before a restore.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ReplacedData {
    Nothing,
    /// It is too damaged to be compared.
    Unreadable,
    /// The backup is not this server's.
    AnotherServer(RecordCounts),
    SameServer(RestoreLoss),
}

/// How much a database holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RecordCounts {
    pub jobs: usize,
    pub reports: usize,
    pub devices: usize,
    pub forms: usize,
    pub parts: usize,
}

impl RecordCounts {
    pub(in crate::server) fn of(db: &Connection) -> rusqlite::Result<Self> {
        let count = |table: &str| {
            let sql = format!("SELECT count(*) AS count FROM {table}");
            present(one(db, &sql, [], |row| row.get("count"))?)
        };
        Ok(Self {
            jobs: count("jobs")?,
            reports: count("reports")?,
            devices: count("devices")?,
            forms: count("forms")?,
            parts: count("parts")?,
        })
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

/// What the server has now that the backup lacks.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RestoreLoss {
    /// Reports that terminals still hold and will send again. These are not lost.
    pub returning_reports: usize,
    /// The same for notes, time events, files and changes to contacts and follow-ups.
    pub returning_others: usize,
    /// Reports that no terminal will send again, by the numbers of their jobs.
    pub reports: Vec<String>,
    pub other_work: usize,
    /// The numbers of jobs that the office has added, and that no terminal has work on.
    pub new_jobs: Vec<String>,
    /// The numbers of jobs that the office has changed.
    pub changed_jobs: Vec<String>,
    /// The names of contacts that the office has changed.
    pub changed_contacts: Vec<String>,
    pub changed_parts: usize,
    /// The office's counts, deliveries and corrections of van stock, such as "amara P-4174".
    pub stock_changes: Vec<String>,
    /// Requests for parts that would be open again.
    pub part_answers: usize,
    /// The names of documents that the office has attached.
    pub new_documents: Vec<String>,
    /// The names of those that it has removed, which would come back.
    pub removed_documents: Vec<String>,
}

impl RestoreLoss {
    /// Whether all that the backup lacks will come back by itself.
    pub fn is_nothing(&self) -> bool {
        let Self { returning_reports, returning_others, .. } = *self;
        *self == Self { returning_reports, returning_others, ..Self::default() }
    }
}

pub(super) fn between(live: &Database, backup: &Database, now: &Now) -> Result<RestoreLoss, Error> {
    let mut loss = RestoreLoss::default();
    let kept_since = (now.time() - DAY.saturating_mul(live.settings()?.retention_days)).millis();
    let worked_on = compare_commands(&live.db, &backup.db, kept_since, &mut loss)?;
    loss.new_documents = documents_only_in(live, backup)?;
    loss.removed_documents = documents_only_in(backup, live)?;
    loss.changed_parts = count_changed_parts(&live.db, &backup.db)?;
    loss.stock_changes = stock_changes_only_in(live, backup)?;
    loss.part_answers = part_answers(live)?.difference(&part_answers(backup)?).count();

    let old_jobs: HashMap<_, _> = backup.jobs()?.into_iter().map(|job| (job.id, job)).collect();
    for job in live.jobs()? {
        let has_work = worked_on.contains(&job.id.0);
        match old_jobs.get(&job.id) {
            None if !has_work => loss.new_jobs.push(job.number),
            Some(old) if office_has_changed(old, &job, has_work) => {
                loss.changed_jobs.push(job.number);
            }
            None | Some(_) => {}
        }
    }

    let old_contacts: HashMap<_, _> =
        backup.contacts()?.into_iter().map(|contact| (contact.id, contact)).collect();
    for contact in live.contacts()? {
        let has_changed = old_contacts.get(&contact.id).is_some_and(|old| *old != contact);
        if has_changed && !worked_on.contains(&contact.id.0) {
            loss.changed_contacts.push(contact.name);
        }
    }
    Ok(loss)
}

/// Counts the commands that the backup lacks. Gives the records that the returning ones are about.
fn compare_commands(
    live: &Connection,
    backup: &Connection,
    kept_since: i64,
    loss: &mut RestoreLoss,
) -> rusqlite::Result<HashSet<Uuid>> {
    let sql = "SELECT id, received_at >= ? AND EXISTS (
                   SELECT 1 FROM tokens WHERE device = commands.device AND NOT revoked
               ) AS returns
               FROM commands ORDER BY n";
    let mut statement = live.prepare(sql)?;
    let mut found = statement.query([kept_since])?;
    let mut worked_on = HashSet::new();
    while let Some(row) = found.next()? {
        let Text(id) = row.get("id")?;
        if exists(backup, "SELECT 1 FROM commands WHERE id = ?", [Text(id)])? {
            continue;
        }
        let command = ledger::find(live, id)?.as_ref().and_then(JudgedCommand::command);
        let report = command.as_ref().and_then(|command| command.action.report());
        let returns: bool = row.get("returns")?;
        match (returns, report) {
            (true, Some(_)) => loss.returning_reports += 1,
            (true, None) => loss.returning_others += 1,
            (false, Some(report)) => loss.reports.push(report.job_number.clone()),
            (false, None) => loss.other_work += 1,
        }
        if let Some(command) = command.filter(|_| returns) {
            worked_on.insert(command.record_ref.0);
            worked_on.extend(command.needs().map(|record| record.0));
        }
    }
    Ok(worked_on)
}

/// The names of the documents that `one` has and `other` lacks.
fn documents_only_in(one: &Database, other: &Database) -> Result<Vec<String>, Error> {
    let shared: HashSet<_> = other.documents(None)?.iter().map(|it| it.file.id).collect();
    let only = one.documents(None)?.into_iter().filter(|it| !shared.contains(&it.file.id));
    Ok(only.map(|it| it.file.name).collect())
}

/// The vans and parts with a move that no terminal will bring back.
fn stock_changes_only_in(live: &Database, backup: &Database) -> Result<Vec<String>, Error> {
    let all = &StockFilter::default();
    let shared: HashSet<_> = backup.stock_moves(all)?.iter().map(|it| it.id).collect();
    let mut lost = live.stock_moves(all)?;
    lost.retain(|it| it.kind != MoveKind::Report && !shared.contains(&it.id));
    let names: BTreeSet<_> =
        lost.iter().map(|it| format!("{} {}", it.technician, it.sku)).collect();
    Ok(names.into_iter().collect())
}

/// The requests for parts that the office has answered.
fn part_answers(database: &Database) -> Result<HashSet<CommandId>, Error> {
    let requests = database.part_requests(&StockFilter::default(), RequestScope::All)?;
    Ok(requests.iter().filter(|it| it.outcome.is_some()).map(|it| it.id).collect())
}

/// How many parts have been added, changed or removed.
fn count_changed_parts(live: &Connection, backup: &Connection) -> rusqlite::Result<usize> {
    let new = catalogue::parts(live)?;
    let old = catalogue::parts(backup)?;
    let skus: BTreeSet<_> = new.keys().chain(old.keys()).collect();
    Ok(skus.into_iter().filter(|&sku| new.get(sku) != old.get(sku)).count())
}

/// Whether the job differs in a way that its technician's returning work does not account for.
fn office_has_changed(old: &JobSummary, new: &JobSummary, has_work: bool) -> bool {
    let is_office_status = matches!(new.status, JobStatus::Closed | JobStatus::Cancelled);
    let status = if has_work && !is_office_status { old.status } else { new.status };
    // Its contact's details are compared as a contact's.
    let comparable = JobSummary {
        status,
        customer: old.customer.clone(),
        phone: old.phone.clone(),
        email: old.email.clone(),
        delivered: old.delivered,
        last_contact: old.last_contact,
        responses: old.responses.clone(),
        ..new.clone()
    };
    comparable != *old
}
