//! Who at the office changed a job, what they changed, and when.

use rusqlite::{Connection, Result, params};
use serde::{Deserialize, Serialize};

use crate::common::Time;
use crate::db::{Json, rows, run};
use crate::server::storage::database::Tx;
use crate::work::{JobStatus, Schedule};

/// One field's value before a change, and after it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JobEdit {
    Number(String, String),
    Title(String, String),
    Status(JobStatus, JobStatus),
    Technicians(Vec<String>, Vec<String>),
    Appointment(Option<Schedule>, Option<Schedule>),
    DurationMinutes(Option<u32>, Option<u32>),
    Priority(String, String),
    Customer(String, String),
    Site(String, String),
    Asset(String, String),
    Form(Option<String>, Option<String>),
    Instructions(String, String),
}

/// One action of the office on a job.
#[derive(Debug, Clone, PartialEq)]
pub struct JobLogEntry {
    pub at: Time,
    /// `None` for the command line.
    pub author: Option<String>,
    /// `None` for the job's creation.
    pub edits: Option<Vec<JobEdit>>,
}

pub(crate) fn note_creation(tx: &Tx<'_>, job: i64) -> Result<()> {
    let sql = "INSERT INTO job_log (job, at, author) VALUES (?, ?, ?)";
    run(tx, sql, params![job, tx.millis(), tx.author]).map(drop)
}

pub(crate) fn note_edits(tx: &Tx<'_>, job: i64, edits: &[JobEdit]) -> Result<()> {
    // A job with no technician is in no feed, but the next backup must hold the change.
    tx.next_seq()?;
    let sql = "INSERT INTO job_log (job, at, author, changes) VALUES (?, ?, ?, ?)";
    run(tx, sql, params![job, tx.millis(), tx.author, Json(edits)]).map(drop)
}

/// Oldest first.
pub(crate) fn of_job(db: &Connection, job: i64) -> Result<Vec<JobLogEntry>> {
    rows(db, "SELECT at, author, changes FROM job_log WHERE job = ? ORDER BY n", [job], |row| {
        Ok(JobLogEntry {
            at: Time::from_millis(row.get("at")?),
            author: row.get("author")?,
            edits: Json::maybe(row, "changes")?,
        })
    })
}
