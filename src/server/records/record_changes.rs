//! The order in which records last changed, which the API and webhooks follow.
//!
//! The schema's triggers note every change to a record's own row. What a record shows from other
//! rows is noted here.

use rusqlite::{Connection, Result, params};

use crate::common::FileId;
use crate::db::{Text, one, run};
use crate::server::storage::database::present;

/// The place of the latest change, or 0.
pub(crate) fn latest(db: &Connection) -> Result<i64> {
    let sql = "SELECT coalesce(max(seq), 0) AS seq FROM record_changes";
    present(one(db, sql, [], |row| row.get("seq"))?)
}

pub(crate) fn note_job(db: &Connection, job: i64) -> Result<()> {
    run(db, "INSERT INTO changed VALUES ('job', ?)", [job]).map(drop)
}

/// For a file whose original has arrived.
pub(crate) fn note_reports_with(db: &Connection, file: FileId) -> Result<()> {
    let sql = "INSERT INTO changed
               SELECT 'report', id FROM report_files JOIN reports ON command = report WHERE file = ?";
    run(db, sql, [Text(file)]).map(drop)
}

/// For a technician whose name has changed.
pub(crate) fn note_work_of(db: &Connection, technician: i64) -> Result<()> {
    let sql = "INSERT INTO changed
               SELECT 'job', job FROM assignments WHERE technician = ?1
               UNION ALL
               SELECT 'report', reports.id FROM reports JOIN commands ON commands.n = command
               WHERE technician = ?1
               UNION ALL
               SELECT 'message', messages.n FROM messages JOIN commands ON commands.n = command
               WHERE technician = ?1";
    run(db, sql, params![technician]).map(drop)
}
