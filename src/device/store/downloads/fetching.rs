//! Downloads as the sync task uses them: what is due, and what came of each request.

use rusqlite::{Connection, params};

use super::content::{self, Appended, Download};
use super::eviction;
use super::plan::PlannedFile;
use crate::common::Wait;
use crate::db::{self, Json, Text};
use crate::device::store::exchange::link;
use crate::device::store::history;
use crate::device::store::{Notification, Result, Store, Ticket};
use crate::protocol::Cursor;
use crate::work::DownloadError;

/// Differs after a pull that has brought anything, a "sync now", or a request for a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct PlanVersion {
    cursor: Option<Cursor>,
    /// A whole visit brings files without moving the cursor.
    history: i64,
    pub(crate) asked: Ticket,
}

/// The pause of all downloads, after failures that were no one file's.
#[derive(Debug, Clone, Copy)]
pub(crate) struct DownloadPause {
    pub(crate) failures: u32,
    pub(crate) wait: Option<Wait>,
}

impl Store {
    pub(crate) fn plan_version(&self) -> Result<PlanVersion> {
        self.read(|db| {
            Ok(PlanVersion {
                cursor: link::cursor(db)?,
                history: history::version::read(db)?,
                asked: link::tickets(db)?.0,
            })
        })
    }

    pub(crate) fn download_pause(&self) -> Result<DownloadPause> {
        let mut query =
            self.db.prepare_cached("SELECT download_failures, download_wait FROM link")?;
        Ok(query.query_row((), |row| {
            let wait = Json::maybe(row, "download_wait")?;
            Ok(DownloadPause { failures: row.get("download_failures")?, wait })
        })?)
    }

    /// Makes room for the files that are to be fetched, and gives them in order. One that keeps
    /// failing goes after the others, so that it cannot hold them up.
    pub(crate) fn prepare_downloads(&mut self) -> Result<Vec<PlannedFile>> {
        let (mut due, evicted) = self.read(|db| {
            let plan = self.download_plan(db)?;
            let due: Vec<_> =
                plan.files.iter().filter(|file| file.is_to_fetch()).cloned().collect();
            let incoming = due.iter().map(|file| file.bytes - file.received).sum();
            Ok((due, eviction::to_evict(db, &plan, incoming)?))
        })?;
        self.evict(&evicted)?;
        if due.iter().any(|file| file.row.is_none()) {
            self.write(&[], |db| {
                due.iter().try_for_each(|file| content::begin(db, file.sha256, file.bytes))
            })?;
        }
        due.sort_by_key(|file| file.faults.saturating_sub(1));
        Ok(due)
    }

    /// Adds the bytes that follow `file.received`. `None` if the download is no longer as the
    /// caller knows it, as after a revocation.
    pub(crate) fn append_download(
        &mut self,
        file: &PlannedFile,
        bytes: &[u8],
    ) -> Result<Option<Appended>> {
        self.write(&[Notification::Changed], |db| {
            let found = Download::find(db, file.sha256, file.bytes)?;
            let Some(download) = found.filter(|found| found.received == file.received) else {
                return Ok(None);
            };
            let n = download.n;
            let appended = download.append(db, bytes)?;
            if appended == Appended::Damaged {
                start_again(db, n, file)?;
            }
            let sql = "UPDATE link SET download_failures = 0, download_wait = NULL
                       WHERE download_failures > 0";
            db::run(db, sql, ())?;
            Ok(Some(appended))
        })
    }

    /// Pauses one file, which the server cannot give.
    pub(crate) fn download_refused(
        &mut self,
        file: &PlannedFile,
        error: DownloadError,
        wait: Wait,
    ) -> Result<()> {
        self.write(&[Notification::Changed], |db| {
            let sql =
                "UPDATE downloads SET faults = faults + 1, error = ?, wait = ? WHERE sha256 = ?";
            db::run(db, sql, (Text(error), Json(wait), Text(file.sha256)))?;
            Ok(())
        })
    }

    /// Pauses all downloads, since the link failed on this one.
    pub(crate) fn download_interrupted(&mut self, file: &PlannedFile, wait: Wait) -> Result<()> {
        self.write(&[Notification::Changed], |db| {
            let sql = "UPDATE downloads SET faults = faults + 1 WHERE sha256 = ?";
            db::run(db, sql, [Text(file.sha256)])?;
            let sql =
                "UPDATE link SET download_failures = download_failures + 1, download_wait = ?";
            db::run(db, sql, [Json(wait)])?;
            Ok(())
        })
    }
}

/// Puts an empty download in the place of one that has arrived damaged.
fn start_again(db: &Connection, damaged: i64, file: &PlannedFile) -> Result<()> {
    content::discard(db, damaged)?;
    let sql = "INSERT INTO downloads (sha256, bytes, requested_at, damaged_copies, error)
               SELECT ?, bytes, requested_at, damaged_copies + 1, ? FROM downloads WHERE n = ?";
    db::run(db, sql, params![Text(file.sha256), Text(DownloadError::Damaged), damaged])?;
    Ok(())
}
