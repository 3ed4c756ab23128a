//! The server's database, and the transactions that everything else is done in.
//!
//! A public method of [`Database`] is one transaction, which has its whole effect or none. Long
//! work, such as an import, is the exception: it commits in turns, so that others can write.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use rusqlite::{Connection, MAIN_DB, Result, TransactionState, params};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::folder::FolderContents;
use super::integrity;
use super::lock::wait_for_turn;
use super::secret::{SECRET_SETTING, ServerSecret};
use crate::common::{Digest, FormId, Now, ServerId};
use crate::db::{self, Json, Mode, exists, one, run};
use crate::forms::Form;
use crate::server::Error;

const MIGRATIONS: &[&str] = &[include_str!("../schema.sql"), include_str!("../schema-2.sql")];
/// KiB of pages to cache.
const CACHE_KIB: i64 = 12 << 10;
/// Pages in the log before it is written back. Under load, SQLite's 1,000 would be every commit.
const LOG_PAGES: i64 = 10_000;

/// Everything that a server knows.
#[derive(Debug)]
pub struct Database {
    pub(in crate::server) db: Connection,
    pub(in crate::server) secret: ServerSecret,
    /// A database in memory has none, and keeps its files in itself.
    pub(in crate::server) folder: Option<FolderContents>,
    forms: FormCache,
    /// The user for whom it acts. The command line and terminals name none.
    pub(in crate::server) author: Option<String>,
}

/// A version of a form never changes, so it is parsed once.
type FormCache = RefCell<HashMap<FormId, Arc<Form>>>;

/// What the office can set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// How long devices keep confirmed work and finished jobs.
    pub retention_days: u32,
    /// What one device may upload in seven days.
    pub device_storage_mb: u32,
    /// No report is accepted before its photos have arrived at full size.
    pub originals_first: bool,
}

impl Settings {
    pub const MOST_RETENTION_DAYS: u32 = 3650;
}

impl Default for Settings {
    fn default() -> Self {
        Self { retention_days: 30, device_storage_mb: 10_000, originals_first: false }
    }
}

impl Database {
    /// Opens a database file. Any number of processes may have it open.
    pub fn open(path: &Path, mode: Mode, now: &Now) -> Result<Self, Error> {
        let fresh = ServerSecret::random()?;
        let opened = Self::connect(path, mode)
            .and_then(|database| database.identify(now, fresh)?.finish_upgrade(now));
        let mut database = FolderContents::of(path)?.note_damage(opened)?;
        // A backup may have been copied into the database's place.
        if integrity::is_sealed(&database.db)? {
            database.doubt_waiting_copies(now)?;
            integrity::unseal(&database.db)?;
        }
        Ok(database)
    }

    /// A server for dry runs and simulations. All that it does follows from `now`, its secret too.
    pub fn in_memory(now: &Now) -> Result<Self, Error> {
        let secret = ServerSecret(Digest::of(now.id::<Uuid>()).0);
        Self::blank_in_memory()?.identify(now, secret)
    }

    /// Loads the server's secret. A database that has none is given `fresh`, and an id if it is new.
    pub(in crate::server) fn identify(
        mut self,
        now: &Now,
        fresh: ServerSecret,
    ) -> Result<Self, Error> {
        if setting::<ServerSecret>(&self.db, SECRET_SETTING)?.is_none() {
            // Asked again under the lock, since two first commands may race.
            self.write(now, |tx| {
                if setting::<ServerSecret>(tx, SECRET_SETTING)?.is_none() {
                    set_setting(tx, SECRET_SETTING, fresh)?;
                }
                if setting::<ServerId>(tx, "server_id")?.is_none() {
                    set_setting(tx, "server_id", now.id::<ServerId>())?;
                    tx.next_seq()?;
                }
                Ok::<_, Error>(())
            })?;
        }
        self.secret = present(setting(&self.db, SECRET_SETTING)?)?;
        Ok(self)
    }

    pub(in crate::server) fn connect(path: &Path, mode: Mode) -> Result<Self, Error> {
        let db = db::open(path, mode, None, MIGRATIONS)?;
        Self::set_up(db, Some(FolderContents::of(path)?))
    }

    pub(in crate::server) fn blank_in_memory() -> Result<Self, Error> {
        Self::set_up(db::in_memory(MIGRATIONS)?, None)
    }

    fn set_up(mut db: Connection, folder: Option<FolderContents>) -> Result<Self, Error> {
        db.busy_handler(Some(wait_for_turn))?;
        db.pragma_update(None, "cache_size", -CACHE_KIB)?;
        db.pragma_update(None, "wal_autocheckpoint", LOG_PAGES)?;
        // A log that is cut back must grow again, which makes each flush slower.
        db.pragma_update(None, "journal_size_limit", LOG_PAGES * 4096 * 3 / 2)?;

        Ok(Self {
            db,
            secret: ServerSecret::default(),
            folder,
            forms: FormCache::default(),
            author: None,
        })
    }

    /// For tests that inject faults or look at the tables.
    #[doc(hidden)]
    pub fn connection(&mut self) -> &mut Connection {
        &mut self.db
    }

    pub fn settings(&self) -> Result<Settings, Error> {
        Ok(settings(&self.db)?)
    }

    /// Changes some of the settings, and gives all of them as they then are.
    pub fn configure(
        &mut self,
        now: &Now,
        change: impl Fn(&mut Settings),
    ) -> Result<Settings, Error> {
        let old = self.settings()?;
        let mut new = old;
        change(&mut new);
        if new == old {
            return Ok(old);
        }
        self.write(now, |tx| {
            // Read again under the lock, so that another command's change is kept.
            let mut new = settings(tx)?;
            change(&mut new);
            tx.next_seq()?;
            set_setting(tx, "settings", new)?;
            Ok(new)
        })
    }

    pub(in crate::server) fn data_folder(&self) -> Result<&FolderContents, Error> {
        self.folder.as_ref().ok_or_else(|| Error::Refused("this server has no data folder".into()))
    }

    /// Passes `result` on. If it is an error about damage, `/health` says so from now on.
    pub(in crate::server) fn note_damage<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        match &self.folder {
            Some(folder) => folder.note_damage(result),
            None => result,
        }
    }

    /// Runs `work` in a transaction, or in a savepoint if a group commit has one open.
    pub(in crate::server) fn write<T, E: From<rusqlite::Error>>(
        &mut self,
        now: &Now,
        work: impl FnOnce(&Tx<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let scope = Scope::begin(&self.db)?;
        let tx = self.tx(now);
        let result = work(&tx)?;
        tx.write_history()?;
        scope.commit()?;
        Ok(result)
    }

    fn tx<'a>(&'a self, now: &'a Now) -> Tx<'a> {
        let Self { db, secret, forms, author, .. } = self;
        Tx { db, now, secret, forms, author: author.as_deref(), unrecorded_seq: Cell::new(None) }
    }

    /// Makes several actions one: no other writer comes between them, and they all have their
    /// effect or none does.
    pub(in crate::server) fn all_or_nothing<T>(
        &mut self,
        actions: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        run(&self.db, "BEGIN IMMEDIATE", [])?;
        let result = actions(self).and_then(|done| Ok(run(&self.db, "COMMIT", []).map(|_| done)?));
        if !self.db.is_autocommit() {
            run(&self.db, "ROLLBACK", [])?;
        }
        result
    }

    /// Runs `work` on one snapshot, without holding up writers.
    pub(in crate::server) fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if !self.db.is_autocommit() {
            return work(&self.db);
        }
        let behavior = rusqlite::TransactionBehavior::Deferred;
        work(&*rusqlite::Transaction::new_unchecked(&self.db, behavior)?)
    }
}

/// A transaction or a savepoint, which is rolled back unless it is committed.
///
/// rusqlite's own borrow the connection mutably, and parse their statements anew each time.
struct Scope<'a> {
    db: &'a Connection,
    nested: bool,
    committed: bool,
}

impl<'a> Scope<'a> {
    fn begin(db: &'a Connection) -> Result<Self> {
        let nested = !db.is_autocommit();
        run(db, if nested { "SAVEPOINT request" } else { "BEGIN IMMEDIATE" }, [])?;
        Ok(Self { db, nested, committed: false })
    }

    fn commit(mut self) -> Result<()> {
        run(self.db, if self.nested { "RELEASE request" } else { "COMMIT" }, [])?;
        self.committed = true;
        Ok(())
    }
}

impl Drop for Scope<'_> {
    fn drop(&mut self) {
        if self.committed {
            return;
        }
        // Half a request must never commit with its group: if it cannot be undone, all of it goes.
        if !self.nested || self.db.execute_batch("ROLLBACK TO request; RELEASE request").is_err() {
            // This fails only if SQLite has rolled back already.
            let _ = self.db.execute_batch("ROLLBACK");
        }
    }
}

/// A write in progress.
pub(crate) struct Tx<'a> {
    db: &'a Connection,
    pub(crate) now: &'a Now,
    pub(crate) secret: &'a ServerSecret,
    pub(crate) forms: &'a FormCache,
    pub(crate) author: Option<&'a str>,
    /// The last sequence number given out, until the history has it.
    unrecorded_seq: Cell<Option<i64>>,
}

impl Deref for Tx<'_> {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        self.db
    }
}

/// A point in the server's history.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct HistoryPoint {
    pub(crate) seq: i64,
    /// Random, so that a history which went on from a backup differs from the one that was lost.
    pub(crate) mark: i64,
}

impl Tx<'_> {
    pub(crate) fn millis(&self) -> i64 {
        self.now.time().millis()
    }

    /// Gives a change its sequence number. That moves the history on, so a restore which loses the
    /// change is noticed, and the next automatic backup is due.
    pub(crate) fn next_seq(&self) -> Result<i64> {
        let last = match self.unrecorded_seq.get() {
            Some(last) => last,
            None => head(self)?.seq,
        };
        let seq = last + 1;
        self.unrecorded_seq.set(Some(seq));
        Ok(seq)
    }

    /// Writes the changes so far into the history.
    pub(crate) fn write_history(&self) -> Result<()> {
        if let Some(seq) = self.unrecorded_seq.take() {
            let [a, b, c, d, e, f, ..] = Digest::of(self.now.id::<Uuid>()).0;
            let mark = i64::from_be_bytes([0, 0, a, b, c, d, e, f]);
            run(self, "INSERT INTO history (seq, mark) VALUES (?, ?)", [seq, mark])?;
        }
        Ok(())
    }

    /// False while a request that only reads is being answered without the write lock.
    pub(crate) fn can_write(&self) -> Result<bool> {
        Ok(self.db.transaction_state(Some(MAIN_DB))? == TransactionState::Write)
    }
}

/// The latest point in the history.
pub(crate) fn head(db: &Connection) -> Result<HistoryPoint> {
    let sql = "SELECT seq, mark FROM history ORDER BY seq DESC LIMIT 1";
    let head =
        one(db, sql, [], |row| Ok(HistoryPoint { seq: row.get("seq")?, mark: row.get("mark")? }))?;
    Ok(head.unwrap_or_default())
}

/// Whether this database's history has passed through `point`.
pub(crate) fn history_has(db: &Connection, point: HistoryPoint) -> Result<bool> {
    let sql = "SELECT 1 FROM history WHERE seq = ? AND mark = ?";
    exists(db, sql, [point.seq, point.mark])
}

pub(crate) fn setting<T: DeserializeOwned>(db: &Connection, name: &str) -> Result<Option<T>> {
    one(db, "SELECT value FROM settings WHERE name = ?", [name], |row| Json::at(row, "value"))
}

pub(crate) fn set_setting(db: &Connection, name: &str, value: impl Serialize) -> Result<()> {
    run(db, "REPLACE INTO settings (name, value) VALUES (?, ?)", params![name, Json(value)])
        .map(drop)
}

pub(crate) fn settings(db: &Connection) -> Result<Settings> {
    Ok(setting(db, "settings")?.unwrap_or_default())
}

pub(crate) fn server_id(db: &Connection) -> Result<ServerId> {
    present(setting(db, "server_id")?)
}

/// For a row that the schema's constraints, or an earlier check, guarantee.
pub(crate) fn present<T>(row: Option<T>) -> Result<T> {
    row.ok_or(rusqlite::Error::QueryReturnedNoRows)
}
