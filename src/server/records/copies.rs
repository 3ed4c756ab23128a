//! The queue of customers' copies, which is also the record of those that went.
//!
//! A copy is marked `sending` before the mail server can take it, and only a `waiting` one is ever
//! tried. So whatever hides the mail server's answer leaves a copy `uncertain`, never sent twice.

use rusqlite::{Connection, Result, Row, params};
use strum::{Display, EnumString};

use super::arrival::brief;
use super::feed::{self, Kind};
use super::firm;
use crate::common::{CommandId, JobRef, ReportId, Time};
use crate::db::{Text, exists, one, rows, run};
use crate::server::storage::database::{Tx, present};
use crate::work::{CopyRequest, CopyState, CopyStatus};

/// The most copies that technicians can ask for of one report.
pub(crate) const PER_REPORT: usize = 20;

/// A query of the rows that [`CopyRow::read`] can read, which `$tail` narrows or orders.
macro_rules! select_copies {
    ($tail:literal) => {
        concat!(
            "SELECT id, report, version, job, recipient, asked_at, stage, detail, attempts,
                 next_at, ended_at
             FROM copies ",
            $tail
        )
    };
}

/// How far a copy has come, as it is stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Stage {
    Waiting,
    Sending,
    Sent,
    Failed,
    Uncertain,
    Cancelled,
}

/// One email. It names no other row by number, so a restore can carry it over as it is.
#[derive(Debug, Clone)]
pub(crate) struct CopyRow {
    /// That of the command that asked for it, unless the office did.
    pub(crate) id: CommandId,
    pub(crate) report: ReportId,
    /// It waits for this version of the report, or a later one.
    pub(crate) version: u32,
    pub(crate) job: JobRef,
    pub(crate) to: String,
    pub(crate) asked_at: Time,
    pub(crate) stage: Stage,
    pub(crate) detail: String,
    pub(crate) attempts: u32,
    /// It is not tried before this.
    pub(crate) next_at: Time,
    pub(crate) ended_at: Option<Time>,
}

impl CopyRow {
    pub(crate) fn new(id: CommandId, job: JobRef, request: &CopyRequest, now: Time) -> Self {
        Self {
            id,
            report: request.report_id,
            version: request.version,
            job,
            to: request.to.clone(),
            asked_at: now,
            stage: Stage::Waiting,
            detail: String::new(),
            attempts: 0,
            next_at: now,
            ended_at: None,
        }
    }

    fn read(row: &Row<'_>) -> Result<Self> {
        Ok(Self {
            id: Text::at(row, "id")?,
            report: Text::at(row, "report")?,
            version: row.get("version")?,
            job: Text::at(row, "job")?,
            to: row.get("recipient")?,
            asked_at: Time::from_millis(row.get("asked_at")?),
            stage: Text::at(row, "stage")?,
            detail: row.get("detail")?,
            attempts: row.get("attempts")?,
            next_at: Time::from_millis(row.get("next_at")?),
            ended_at: row.get::<_, Option<i64>>("ended_at")?.map(Time::from_millis),
        })
    }

    pub(crate) fn is_pending(&self) -> bool {
        matches!(self.stage, Stage::Waiting | Stage::Sending)
    }

    /// The same copy, at a stage after which nothing more is tried.
    pub(crate) fn ended(self, stage: Stage, detail: &str, now: Time) -> Self {
        Self { stage, detail: detail.into(), ended_at: Some(now), ..self }
    }

    pub(crate) fn status(&self, db: &Connection) -> Result<CopyStatus> {
        let state = match self.stage {
            Stage::Waiting if !self.has_report(db)? => CopyState::AwaitingReport,
            Stage::Waiting if firm::mail_server(db)?.is_none() => CopyState::NoMailServer,
            Stage::Waiting | Stage::Sending => CopyState::Waiting,
            Stage::Sent => CopyState::Sent,
            Stage::Failed => CopyState::Failed,
            Stage::Uncertain => CopyState::Uncertain,
            Stage::Cancelled => CopyState::Cancelled,
        };
        Ok(CopyStatus { command_id: self.id, state, detail: self.detail.clone() })
    }

    fn has_report(&self, db: &Connection) -> Result<bool> {
        let sql = "SELECT 1 FROM reports JOIN jobs ON jobs.n = job
                   WHERE id = ? AND version >= ? AND ref = ?";
        exists(db, sql, params![Text(self.report), self.version, Text(self.job)])
    }

    /// The technician who asked for it. `None` for the office.
    pub(crate) fn technician(&self, db: &Connection) -> Result<Option<i64>> {
        let sql = "SELECT technician FROM commands WHERE id = ?";
        one(db, sql, [Text(self.id)], |row| row.get("technician"))
    }

    /// Stores it, in the place of any row with its id, and tells its technician.
    pub(crate) fn save(&self, tx: &Tx<'_>) -> Result<()> {
        let sql =
            "INSERT INTO copies (id, report, job, recipient, asked_at, stage, detail, attempts,
                       next_at, ended_at, version)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
                   ON CONFLICT DO UPDATE
                   SET stage = ?6, detail = ?7, attempts = ?8, next_at = ?9, ended_at = ?10
                   RETURNING n";
        let values = params![
            Text(self.id),
            Text(self.report),
            Text(self.job),
            self.to,
            self.asked_at.millis(),
            Text(self.stage),
            self.detail,
            self.attempts,
            self.next_at.millis(),
            self.ended_at.map(Time::millis),
            self.version,
        ];
        let n = present(one(tx, sql, values, |row| row.get("n"))?)?;
        match self.technician(tx)? {
            Some(technician) => feed::notify(tx, technician, Kind::Copy, n),
            None => tx.next_seq().map(drop),
        }
    }
}

pub(crate) fn get(db: &Connection, n: i64) -> Result<CopyRow> {
    present(one(db, select_copies!("WHERE n = ?"), [n], CopyRow::read)?)
}

pub(crate) fn find(db: &Connection, id: CommandId) -> Result<Option<CopyRow>> {
    one(db, select_copies!("WHERE id = ?"), [Text(id)], CopyRow::read)
}

pub(crate) fn all(db: &Connection) -> Result<Vec<CopyRow>> {
    rows(db, select_copies!("ORDER BY n"), [], CopyRow::read)
}

pub(crate) fn of_report(db: &Connection, report: ReportId) -> Result<Vec<CopyRow>> {
    rows(db, select_copies!("WHERE report = ? ORDER BY n"), [Text(report)], CopyRow::read)
}

pub(crate) fn at_stage(db: &Connection, stage: Stage) -> Result<Vec<CopyRow>> {
    rows(db, select_copies!("WHERE stage = ?"), [Text(stage)], CopyRow::read)
}

/// The copy that has waited longest, among those whose report is accepted and whose pause is over.
/// A pause that ends after `latest` was begun by a clock that has since gone back.
pub(crate) fn next_due(db: &Connection, now: Time, latest: Time) -> Result<Option<CopyRow>> {
    let sql = select_copies!(
        "WHERE stage = 'waiting' AND (next_at <= ? OR next_at > ?) AND EXISTS (
             SELECT 1 FROM reports JOIN jobs ON jobs.n = reports.job
             WHERE reports.id = copies.report AND reports.version >= copies.version
                 AND jobs.ref = copies.job)
         ORDER BY next_at, n LIMIT 1"
    );
    one(db, sql, [now.millis(), latest.millis()], CopyRow::read)
}

/// Tells technicians that their copies of this report no longer wait for it.
pub(crate) fn note_report_accepted(tx: &Tx<'_>, report: ReportId) -> Result<()> {
    of_report(tx, report)?.iter().filter(|copy| copy.is_pending()).try_for_each(|it| it.save(tx))
}

/// Has every waiting copy tried at once, and afresh, with the new settings.
pub(crate) fn note_new_mail_server(tx: &Tx<'_>) -> Result<()> {
    let sql = "UPDATE copies SET attempts = 0, next_at = ?, detail = '' WHERE stage = 'waiting'";
    run(tx, sql, [tx.millis()])?;
    at_stage(tx, Stage::Waiting)?.iter().try_for_each(|copy| copy.save(tx))
}

/// Gives up on knowing whether the copies at this stage went.
pub(crate) fn doubt(tx: &Tx<'_>, stage: Stage) -> Result<()> {
    let doubted = |copy: CopyRow| copy.ended(Stage::Uncertain, "", tx.now.time()).save(tx);
    at_stage(tx, stage)?.into_iter().try_for_each(doubted)
}

/// After a restore, stores what a terminal last heard of an email. It never causes one to be sent.
/// `known` is the stage that this database had for it before its command came again.
pub(crate) fn take_recalled(
    tx: &Tx<'_>,
    technician: i64,
    recalled: &CopyStatus,
    known: Option<Stage>,
) -> Result<()> {
    let stage = match (recalled.state, known) {
        (_, Some(Stage::Sending | Stage::Sent | Stage::Failed | Stage::Cancelled)) => return Ok(()),
        (CopyState::Sent, _) => Stage::Sent,
        (CopyState::Failed, _) => Stage::Failed,
        (CopyState::Cancelled, _) => Stage::Cancelled,
        // The database that was lost may have sent it.
        (_, None) => Stage::Uncertain,
        (_, Some(Stage::Waiting | Stage::Uncertain)) => return Ok(()),
    };
    match find(tx, recalled.command_id)? {
        Some(copy) if copy.technician(tx)? == Some(technician) => {
            copy.ended(stage, &brief(&recalled.detail), tx.now.time()).save(tx)
        }
        Some(_) | None => Ok(()),
    }
}
