//! The database as a file: its log, its size, and the space that it no longer needs.

use std::thread;
use std::time::Duration;

use super::database::set_setting;
use crate::common::Now;
use crate::db;
use crate::server::{Database, Error};

/// Free pages that are kept for the next uploads to use.
const SPARE_PAGES: i64 = 1_024;
/// Pages given back in one transaction.
const PAGES_AT_ONCE: i64 = 512;
const LOG_ATTEMPTS: usize = 10;
const LOG_PAUSE: Duration = Duration::from_millis(200);

impl Database {
    /// The bytes in the pages that are in use.
    pub(in crate::server) fn size(&self) -> Result<u64, Error> {
        let pages = self.pragma("page_count")? - self.pragma("freelist_count")?;
        Ok((pages * self.pragma("page_size")?).unsigned_abs())
    }

    /// Differs from the last one read here once another connection has committed.
    pub(in crate::server) fn data_version(&self) -> Result<i64, Error> {
        self.pragma("data_version")
    }

    /// Gives free pages back to the file system, a few at a time.
    pub(in crate::server) fn shrink(&mut self) -> Result<(), Error> {
        let surplus = self.pragma("freelist_count")? - SPARE_PAGES;
        for _ in 0..surplus / PAGES_AT_ONCE {
            self.db.pragma(None, "incremental_vacuum", PAGES_AT_ONCE, |_| Ok(()))?;
        }
        Ok(())
    }

    /// Copies the log into the database's own file, as far as it can without waiting for anyone.
    pub(in crate::server) fn write_log_back(&self) -> Result<(), Error> {
        Ok(self.db.pragma(None, "wal_checkpoint", "PASSIVE", |_| Ok(()))?)
    }

    /// Closes the only connection, and fails unless the database is then whole without its log.
    pub(in crate::server) fn disconnect(self) -> Result<(), Error> {
        self.empty_log()
    }

    /// Writes the database anew and empties its log, so that neither holds anything deleted.
    pub(in crate::server) fn wipe_free_space(&self) -> Result<(), Error> {
        self.db.execute_batch("VACUUM")?;
        self.empty_log()
    }

    fn empty_log(&self) -> Result<(), Error> {
        let sql = "PRAGMA wal_checkpoint(TRUNCATE)";
        // Another connection may be writing the log back just then, which SQLite does not wait for.
        for _ in 0..LOG_ATTEMPTS {
            if !self.db.query_row(sql, [], |row| row.get::<_, bool>("busy"))? {
                return Ok(());
            }
            thread::sleep(LOG_PAUSE);
        }
        Err(db::Error::Busy.into())
    }

    /// A write that changes nothing of use, to see whether the disk takes one.
    pub(in crate::server) fn try_writing(&mut self, now: &Now) -> rusqlite::Result<()> {
        self.write(now, |tx| set_setting(tx, "last_trial_write", tx.millis()))
    }

    fn pragma(&self, name: &str) -> Result<i64, Error> {
        Ok(self.db.pragma_query_value(None, name, |row| row.get(name))?)
    }
}

impl Drop for Database {
    /// What an office command has written is then in the database's own file, even while a server
    /// keeps the log open. If this fails, it is safe in the log.
    fn drop(&mut self) {
        if self.db.total_changes() > 0 {
            let _ = self.write_log_back();
        }
    }
}
