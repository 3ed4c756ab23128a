//! Giving up downloads: those that are no longer on offer, and those that the quota has no room for.

use rusqlite::Connection;

use super::content;
use super::plan::Plan;
use crate::db::{self, Json};
use crate::device::store::retention::scrub;
use crate::device::store::{Notification, Result, Store};

/// Chunks freed in one transaction, so that no other writer waits long.
const CHUNKS_AT_ONCE: usize = 16;

/// The downloads to give up, so that `incoming` more bytes fit in the quota. The least wanted go
/// first, and none goes for which the plan has room.
pub(super) fn to_evict(db: &Connection, plan: &Plan, incoming: u64) -> Result<Vec<i64>> {
    let offered: Vec<i64> = plan.files.iter().filter_map(|file| file.row).collect();
    let sql = "SELECT n FROM downloads
               WHERE sha256 IS NOT NULL AND n NOT IN (SELECT value FROM json_each(?))";
    let mut evicted = db::rows(db, sql, [Json(offered)], |row| row.get("n"))?;

    let mut needed = incoming + plan.files.iter().map(|file| file.received).sum::<u64>();
    for file in plan.files.iter().rev().filter(|file| !file.has_room() && file.received > 0) {
        if needed > plan.quota {
            needed -= file.received;
            evicted.extend(file.row);
        }
    }
    Ok(evicted)
}

impl Store {
    pub(super) fn evict(&mut self, downloads: &[i64]) -> Result<()> {
        if downloads.is_empty() {
            return Ok(());
        }
        self.write(&[Notification::Changed], |db| {
            downloads.iter().try_for_each(|&download| content::discard(db, download))
        })
    }

    /// Does one short step of clearing out downloads, and says whether more is due.
    pub(in crate::device::store) fn tidy_downloads(&mut self) -> Result<bool> {
        if self.free_discarded_download()? {
            return Ok(true);
        }
        if !db::exists(&self.db, "SELECT 1 FROM downloads", ())? {
            return Ok(false);
        }
        let evicted = self.read(|db| to_evict(db, &self.download_plan(db)?, 0))?;
        self.evict(&evicted)?;
        Ok(!evicted.is_empty())
    }

    /// Frees some bytes of a download that was given up. Says whether there was one.
    pub(crate) fn free_discarded_download(&mut self) -> Result<bool> {
        let sql = "SELECT n FROM downloads WHERE sha256 IS NULL";
        let Some(download) = db::one(&self.db, sql, (), |row| row.get::<_, i64>("n"))? else {
            return Ok(false);
        };
        self.write(&[], |db| {
            let sql = "DELETE FROM download_chunks WHERE rowid IN (
                           SELECT c.rowid FROM downloads JOIN download_chunks c ON download = n
                           WHERE n = ? AND sha256 IS NULL LIMIT ?)";
            if db::run(db, sql, (download, CHUNKS_AT_ONCE))? < CHUNKS_AT_ONCE {
                db::run(db, "DELETE FROM downloads WHERE n = ? AND sha256 IS NULL", [download])?;
                scrub::ask_for_scrub(db)?;
            }
            Ok(true)
        })
    }
}
