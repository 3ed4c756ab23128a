//! Downloads as the technician sees and steers them.

use rusqlite::Connection;

use super::content::{self, Download};
use super::plan::{Demand, Plan};
use crate::common::{FileInfo, Now, Wait};
use crate::db::{self, Text};
use crate::device::store::exchange::link;
use crate::device::store::{Result, Store};
use crate::work::Availability;

/// How all downloads stand.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DownloadStatus {
    /// Files that are being fetched, and the bytes that they lack.
    pub coming: usize,
    pub bytes_to_come: u64,
    /// Files that are wanted, and have failed or have no room.
    pub stuck: usize,
    /// The link has failed on downloads, and the pause after that is not over.
    pub is_paused: bool,
    pub bytes_held: u64,
    pub quota: u64,
}

impl Store {
    /// For each file, whether it can be read here.
    pub fn availability(&self, files: &[FileInfo]) -> Result<Vec<Availability>> {
        self.read(|db| self.availability_in(db, files))
    }

    pub(in crate::device::store) fn availability_in<'a>(
        &self,
        db: &Connection,
        files: impl IntoIterator<Item = &'a FileInfo>,
    ) -> Result<Vec<Availability>> {
        // It is read only once a file turns out not to be held.
        let mut plan = None;
        let mut found = Vec::new();
        for file in files {
            found.push(match &mut plan {
                _ if content::is_held(db, file)? => Availability::Held,
                Some(plan) => when_not_held(db, plan, file)?,
                unread => when_not_held(db, unread.insert(self.download_plan(db)?), file)?,
            });
        }
        Ok(found)
    }

    /// Has a file fetched ahead of all others, whatever its size and its job's date.
    pub fn request_download(&mut self, file: &FileInfo) -> Result<()> {
        self.write_and_sync(|db| {
            content::begin(db, file.sha256, file.bytes)?;
            let sql = "UPDATE downloads SET faults = 0, damaged_copies = 0, error = NULL,
                           requested_at = (SELECT coalesce(server_time, 0) FROM link)
                       WHERE sha256 = ?";
            db::run(db, sql, [Text(file.sha256)])?;
            link::ask(db).map(drop)
        })
    }

    /// Takes a request back, and deletes what has come of the file.
    pub fn cancel_download(&mut self, file: &FileInfo) -> Result<()> {
        self.write_and_sync(|db| {
            if let Some(download) = Download::find(db, file.sha256, file.bytes)? {
                content::discard(db, download.n)?;
            }
            link::ask(db).map(drop)
        })
    }

    /// Sets how many bytes downloads may take, or with none goes back to the default.
    pub fn set_download_quota(&mut self, bytes: Option<u64>) -> Result<()> {
        self.write(&[], |db| {
            db::run(
                db,
                "UPDATE link SET download_quota = ?1 WHERE download_quota IS NOT ?1",
                [bytes],
            )?;
            Ok(())
        })
    }

    pub fn download_status(&self, now: &Now) -> Result<DownloadStatus> {
        let plan = self.read(|db| self.download_plan(db))?;
        let is_waiting =
            |wait: Option<Wait>| wait.is_some_and(|wait| wait.remaining(now.time()).is_some());
        let mut status = DownloadStatus {
            is_paused: is_waiting(self.download_pause()?.wait),
            quota: plan.quota,
            ..DownloadStatus::default()
        };
        for file in &plan.files {
            status.bytes_held += file.received;
            if file.is_to_fetch() && !is_waiting(file.wait) {
                status.coming += 1;
                status.bytes_to_come += file.bytes - file.received;
            } else if file.demand != Demand::None && file.received < file.bytes {
                status.stuck += 1;
            }
        }
        Ok(status)
    }
}

fn when_not_held(db: &Connection, plan: &Plan, file: &FileInfo) -> Result<Availability> {
    let planned = plan.files.iter().find(|it| it.sha256 == file.sha256 && it.bytes == file.bytes);
    if let Some(planned) = planned {
        return Ok(planned.availability());
    }
    let sql = "SELECT 1 FROM offered_files CROSS JOIN jobs ON ref = job
               WHERE sha256 = ? AND NOT gone AND status <> 'cancelled'";
    let is_offered = db::exists(db, sql, [Text(file.sha256)])?;
    Ok(if is_offered { Availability::OnRequest } else { Availability::Withdrawn })
}
