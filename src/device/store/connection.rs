//! One connection to the store, and the transactions that every other file builds on.

use std::os::unix::fs::MetadataExt;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::error::AtPath;
use super::folder::DATABASE;
use super::records::list_cache::ListCache;
use super::reports::draft_writers::SeenDrafts;
use super::salvage::lock::{SalvageGuard, SalvageLock};
use super::salvage::swap;
use super::schema::MIGRATIONS;
use super::{Error, Notification, Result, Unlocked};
use crate::db;

const LARGE_CACHE_KIB: i64 = 24 << 10;

/// One connection to the store. Its methods block, so screens reach it through a [`Worker`](db::Worker).
#[derive(Debug)]
pub struct Store {
    pub(super) db: Connection,
    /// `None` for a store in memory.
    pub(super) folder: Option<Unlocked>,
    pub(super) lists: ListCache,
    pub(super) seen_drafts: SeenDrafts,
    /// The inode of the file that `db` is open on.
    pub(super) inode: u64,
    /// It was opened to be read, so a copy in memory will do if it is damaged and the disk is full.
    pub(super) only_reads: bool,
    /// Comes after `db`, so that it is held while that closes.
    pub(super) salvage_lock: SalvageLock,
}

impl Store {
    /// A store that lasts as long as this value, for simulations.
    pub fn in_memory() -> Result<Self> {
        Ok(Self::without_folder(db::in_memory(MIGRATIONS)?))
    }

    pub(super) fn without_folder(db: Connection) -> Self {
        Self {
            db,
            folder: None,
            lists: ListCache::default(),
            seen_drafts: SeenDrafts::default(),
            inode: 0,
            only_reads: false,
            salvage_lock: SalvageLock::default(),
        }
    }

    /// The connection itself, for checks and faults that no technician's action could make.
    #[doc(hidden)]
    pub fn connection(&mut self) -> &mut Connection {
        &mut self.db
    }

    /// Runs `work` in one transaction, and sends the `notifications` if it changed anything.
    pub(super) fn write<T>(
        &mut self,
        notifications: &[Notification],
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        let _shared = self.hold_in_place()?;
        let before = self.db.total_changes();
        let transaction = self.db.transaction()?;
        let result = work(&transaction)?;
        transaction.commit()?;
        if self.db.total_changes() != before {
            for &notification in notifications {
                self.notify(notification);
            }
        }
        Ok(result)
    }

    pub(super) fn notify(&self, notification: Notification) {
        if let Some(folder) = &self.folder {
            notification.send(&folder.dir);
        }
    }

    /// As [`Store::write`], and wakes the sync task to act on the change.
    pub(super) fn write_and_sync<T>(
        &mut self,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        self.write(&[Notification::Changed, Notification::Work], work)
    }

    /// Runs `work` on one snapshot, which holds up no writer.
    pub(super) fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        work(&*snapshot(&self.db)?)
    }
}

/// For work that keeps coming back to the same pages: lists, a long pull and a check of the whole
/// store. With SQLite's own 2 MiB, which other work keeps, each would be decrypted again and again.
pub(super) fn enlarge_page_cache(db: &Connection) -> Result<()> {
    Ok(db.pragma_update(None, "cache_size", -LARGE_CACHE_KIB)?)
}

pub(super) fn snapshot(db: &Connection) -> rusqlite::Result<Transaction<'_>> {
    Transaction::new_unchecked(db, TransactionBehavior::Deferred)
}

impl Store {
    /// Whether this is a copy in memory, and not the store itself.
    pub fn is_copy(&self) -> bool {
        self.folder.is_none()
    }

    /// Whether a salvage has put a fresh database in the place of the one that this has open.
    pub(super) fn is_replaced(&self) -> bool {
        self.folder.as_ref().is_some_and(|folder| {
            swap::is_swap_unfinished(&folder.dir)
                || !folder.database().metadata().is_ok_and(|file| file.ino() == self.inode)
        })
    }

    /// Keeps a salvage from replacing the database, unless one already has.
    pub(super) fn hold_in_place(&self) -> Result<SalvageGuard> {
        let shared = self.salvage_lock.share().at(DATABASE.as_ref())?;
        if self.is_replaced() { Err(Error::Replaced) } else { Ok(shared) }
    }
}

impl Drop for Store {
    /// The last connection to close deletes the log by its name, which after a salvage is that of
    /// the fresh database's log.
    fn drop(&mut self) {
        match self.hold_in_place() {
            Ok(shared) => shared.until_closed(),
            Err(_) => _ = self.db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true),
        }
    }
}
