//! What sheets and the office have said of one job.

use rusqlite::{Connection, Result, params};

use crate::db::{Json, one, run};
use crate::work::ImportedJob;

/// The orders behind a job as it stands.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct SheetMemory {
    /// For each field, the last value that was taken from a sheet.
    pub(super) said: ImportedJob,
    /// The values that the office has set by hand since.
    pub(super) edits: Option<ImportedJob>,
}

impl SheetMemory {
    /// `None` for a follow-up, a job from 0.1.0, or one that a terminal gave back after a restore.
    pub(super) fn load(db: &Connection, job: i64) -> Result<Option<Self>> {
        one(db, "SELECT said, edits FROM orders WHERE job = ?", [job], |row| {
            Ok(Self { said: Json::at(row, "said")?, edits: Json::maybe(row, "edits")? })
        })
    }
}

pub(super) fn save(
    db: &Connection,
    job: i64,
    said: &ImportedJob,
    edits: Option<&ImportedJob>,
) -> Result<()> {
    let sql = "INSERT INTO orders (job, said, edits) VALUES (?1, ?2, ?3)
               ON CONFLICT DO UPDATE SET said = ?2, edits = ?3";
    run(db, sql, params![job, Json(said), edits.map(Json)]).map(drop)
}

/// The job's row as sheets had it at an import. `None` if they have never differed.
pub(super) fn version(db: &Connection, number: &str, as_of: i64) -> Result<Option<ImportedJob>> {
    let sql = "SELECT said FROM order_versions WHERE number = ? AND import <= ?
               ORDER BY import DESC LIMIT 1";
    one(db, sql, params![number, as_of], |row| Json::at(row, "said"))
}

/// A row that differs from the one before it.
#[derive(Debug)]
pub(super) struct NewVersion {
    pub(super) before: ImportedJob,
    pub(super) after: ImportedJob,
}

impl NewVersion {
    pub(super) fn save(&self, db: &Connection, number: &str, import: i64) -> Result<()> {
        // The first difference also stores what every import until then had said.
        let sql = "INSERT OR IGNORE INTO order_versions (number, import, said)
                   VALUES (?1, 0, ?2), (?1, ?3, ?4)";
        run(db, sql, params![number, Json(&self.before), import, Json(&self.after)]).map(drop)
    }
}
