//! The office's documents on jobs and assets.
//!
//! A document's bytes are a kept upload that has no technician, so backups, checks and restores
//! treat it as any other file. The view `job_documents` says which jobs list it.

use rusqlite::{Connection, Result, params};

use super::devices::DAY;
use super::feed::{self, Kind};
use super::jobs::JobRow;
use crate::common::Time;
use crate::db::{Json, exists, rows, run};
use crate::server::storage::database::{Tx, settings};
use crate::server::storage::erased_files;
use crate::work::{Document, JobStatus, assets};

/// The technicians who may have the upload `?1`, with the jobs that give them that right.
/// Jobs that were finished before `?2` give none.
const READERS: &str = "SELECT technician, n FROM job_documents
                       CROSS JOIN jobs ON n = job_documents.job
                       CROSS JOIN assignments ON assignments.job = n
                       WHERE upload = ?1 AND status != 'cancelled'
                           AND (finished_at IS NULL OR finished_at >= ?2)";

/// What a document is attached to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DocumentScope {
    Job,
    /// Every job on any of the same customer's assets at the same site, now and later.
    Asset,
}

/// A stored document.
#[derive(Debug, Clone)]
pub(crate) struct DocumentRow {
    pub(crate) upload: i64,
    pub(crate) document: Document,
}

/// The job's own documents and then its asset's, each oldest first.
pub(crate) fn of_job(db: &Connection, job: i64) -> Result<Vec<DocumentRow>> {
    let sql = "SELECT upload, file, added_at, on_asset
               FROM job_documents CROSS JOIN uploads ON n = upload
               WHERE job = ? AND place != 'lost' ORDER BY on_asset, upload";
    rows(db, sql, [job], |row| {
        let document = Document {
            file: Json::at(row, "file")?,
            added_at: Time::from_millis(row.get("added_at")?),
            on_asset: row.get("on_asset")?,
        };
        Ok(DocumentRow { upload: row.get("upload")?, document })
    })
}

/// Whether a document that the job has is on each of its assets, or else on the job itself.
pub(crate) fn covers(db: &Connection, upload: i64, job: &JobRow) -> Result<bool> {
    let sql = "SELECT 1 FROM json_each(?2), documents
               WHERE upload = ?1 AND job IS NULL AND value NOT IN (SELECT value FROM json_each(assets))";
    Ok(!exists(db, sql, params![upload, Json(assets::split(&job.work.asset))])?)
}

/// The documents that go with a job in a pull.
pub(crate) fn sent_with(db: &Connection, job: &JobRow) -> Result<Vec<Document>> {
    if job.status == JobStatus::Cancelled {
        return Ok(Vec::new());
    }
    Ok(of_job(db, job.n)?.into_iter().map(|row| row.document).collect())
}

/// Makes a kept upload a document.
pub(crate) fn add(tx: &Tx<'_>, upload: i64, job: &JobRow, scope: DocumentScope) -> Result<()> {
    let added_at = tx.now.time().whole_seconds().millis();
    match scope {
        DocumentScope::Job => {
            let sql = "INSERT INTO documents (upload, added_at, job) VALUES (?, ?, ?)";
            run(tx, sql, [upload, added_at, job.n])?
        }
        DocumentScope::Asset => {
            let sql = "INSERT INTO documents (upload, added_at, assets, contact, address)
                       VALUES (?, ?, ?, ?, ?)";
            let assets = Json(assets::split(&job.work.asset));
            run(tx, sql, params![upload, added_at, assets, job.contact, job.work.address])?
        }
    };
    send_jobs_again(tx, upload)
}

/// Removes a document. The sweep then frees its upload.
pub(crate) fn remove(tx: &Tx<'_>, upload: i64) -> Result<()> {
    send_jobs_again(tx, upload)?;
    // Nothing says afterwards whose it was, so a later erasure could not find it.
    erased_files::list(tx, upload)?;
    run(tx, "DELETE FROM documents WHERE upload = ?", [upload])?;
    run(tx, "UPDATE uploads SET id = NULL, file = NULL WHERE n = ?", [upload]).map(drop)
}

/// Whether the upload is a document of a job that is the technician's now.
pub(crate) fn is_for(tx: &Tx<'_>, technician: i64, upload: i64) -> Result<bool> {
    let sql = format!("{READERS} AND technician = ?3");
    exists(tx, &sql, [upload, retention_start(tx)?, technician])
}

fn send_jobs_again(tx: &Tx<'_>, upload: i64) -> Result<()> {
    // The next automatic backup is due, even if nobody has the job.
    tx.next_seq()?;
    let readers: Vec<(i64, i64)> = rows(tx, READERS, [upload, retention_start(tx)?], |row| {
        Ok((row.get("technician")?, row.get("n")?))
    })?;
    readers.into_iter().try_for_each(|(reader, job)| feed::notify(tx, reader, Kind::Job, job))
}

/// Terminals do not keep a job that was finished before this.
pub(super) fn retention_start(tx: &Tx<'_>) -> Result<i64> {
    Ok((tx.now.time() - DAY.saturating_mul(settings(tx)?.retention_days)).millis())
}

/// About what a document adds to a reply.
pub(crate) fn document_bytes(document: &Document) -> usize {
    const FIXED_FIELDS: usize = 200;
    FIXED_FIELDS + document.file.name.len()
}
