//! Noticing damage, and running a salvage from start to end.

use rusqlite::Connection;

use super::lock::{SalvageGuard, SalvageLock};
use super::losses::Salvaged;
use super::spare::Spare;
use super::{rebuild, swap};
use crate::common::{Now, Time};
use crate::db::salvage::{Pages, log_looks_damaged};
use crate::db::{self, Mode};
use crate::device::store::connection::enlarge_page_cache;
use crate::device::store::error::AtPath;
use crate::device::store::schema::MIGRATIONS;
use crate::device::store::{Error, Notification, Result, Store, Unlocked};

/// An error that may have come of damage to the store.
pub trait MaybeDamage: From<Error> {
    fn store_error(&self) -> Option<&Error>;
}

impl MaybeDamage for Error {
    fn store_error(&self) -> Option<&Error> {
        Some(self)
    }
}

impl Store {
    /// Runs `work`. If that meets damage, salvages the store and runs it once more.
    pub fn salvaging<T, E: MaybeDamage>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.is_replaced() {
            self.reconnect()?;
        }
        let result = work(self);
        let error = result.as_ref().err().and_then(E::store_error);
        let Some(folder) = self.folder.clone().filter(|_| error.is_some_and(Error::may_be_damage))
        else {
            return result;
        };
        let salvaged = if self.is_replaced() { Ok(()) } else { folder.salvage() };
        match salvaged {
            Err(error) if self.only_reads && error.is_unwritable() => {
                *self = folder.copy_to_memory()?;
            }
            // Even a failed salvage leaves this connection refusing every page.
            salvaged => salvaged.and(self.reconnect())?,
        }
        work(self)
    }
}

impl Unlocked {
    /// Checks the whole database, and if it is damaged puts a fresh one in its place.
    pub fn salvage(&self) -> Result<()> {
        let _alone = self.hold_alone()?;
        if self.is_log_damaged()? || !self.is_whole()? { self.replace_database() } else { Ok(()) }
    }

    /// What must be done before SQLite sees the files: it would drop the rest of a damaged log.
    pub(in crate::device::store) fn prepare_to_open(&self) -> Result<()> {
        if swap::is_swap_unfinished(&self.dir) || log_looks_damaged(&self.database()) {
            let _alone = self.hold_alone()?;
            if self.is_log_damaged()? {
                return self.replace_database();
            }
        }
        Ok(())
    }

    /// A copy that can only be read, for a disk with no room to salvage or upgrade the store.
    pub(in crate::device::store) fn copy_to_memory(&self) -> Result<Store> {
        let _alone = SalvageLock::open(&self.dir).hold_alone().at(&self.dir)?;
        let copy =
            self.read_pages(|pages, spare| rebuild::in_memory(pages, spare, &Now::read()))?;
        copy.pragma_update(None, "query_only", true)?;
        Ok(Store::without_folder(copy))
    }

    /// All that someone with the key could read in the database and its log, for checks that it is gone.
    #[doc(hidden)]
    pub fn decrypted_pages(&self) -> Result<Vec<u8>> {
        self.read_pages(|pages, _| pages.decrypt_all(&self.database()).at(&self.dir))
    }

    /// Takes the lock, and ends a swap that a kill has interrupted.
    fn hold_alone(&self) -> Result<SalvageGuard> {
        let alone = SalvageLock::open(&self.dir).hold_alone().at(&self.dir)?;
        swap::finish(&self.dir).at(&self.dir)?;
        Ok(alone)
    }

    fn is_log_damaged(&self) -> Result<bool> {
        if !log_looks_damaged(&self.database()) {
            return Ok(false);
        }
        self.read_pages(|pages, _| Ok(pages.is_log_damaged()))
    }

    fn is_whole(&self) -> Result<bool> {
        let checked = db::open(&self.database(), Mode::Existing, Some(&self.key), MIGRATIONS)
            .map_err(|error| self.explain(error).into())
            .and_then(|db| {
                // The check of the MACs reads the database's file alone.
                db.pragma(None, "wal_checkpoint", "PASSIVE", |_| Ok(()))?;
                check_whole(&db)
            });
        match checked {
            Err(error) if error.may_be_damage() => Ok(false),
            checked => checked.map(|()| true),
        }
    }

    fn replace_database(&self) -> Result<()> {
        tracing::warn!("the store is damaged; salvaging it");
        let fresh = swap::begin(&self.dir).at(&self.dir)?;
        let rebuilt = self.read_pages(|pages, spare| {
            rebuild::in_file(pages, spare, &fresh, &self.key, &Now::read())
        });
        if let Err(error) = rebuilt {
            swap::abandon(&self.dir);
            return Err(if error.is_unwritable() { Error::NoRoomToSalvage } else { error });
        }
        swap::commit(&self.dir).at(&self.dir)?;
        self.raw_file.close();
        Notification::Changed.send(&self.dir);
        Notification::Work.send(&self.dir);
        Ok(())
    }

    fn read_pages<T>(
        &self,
        read: impl FnOnce(&mut Pages<'_>, Option<&Spare>) -> Result<T>,
    ) -> Result<T> {
        let path = self.database();
        let file = self.raw_file.open(&path)?;
        let spare = Spare::read(self);
        let salt = spare.as_ref().map(|spare| spare.salt);
        let pages = Pages::open(&file, &path, &self.key, salt).at(&path)?;
        read(&mut pages.ok_or(db::Error::Damaged)?, spare.as_ref())
    }
}

/// Reads every page, and checks it against its MAC and the database's own structure.
pub(crate) fn check_whole(db: &Connection) -> Result<()> {
    enlarge_page_cache(db)?;
    let verdict: String =
        db.query_row("PRAGMA integrity_check(1)", (), |row| row.get("integrity_check"))?;
    // SQLCipher lets a page of zeros through when it is read, and only this finds one.
    let has_bad_page = db.prepare("PRAGMA cipher_integrity_check")?.exists(())?;
    if verdict == "ok" && !has_bad_page { Ok(()) } else { Err(db::Error::Damaged.into()) }
}

impl Store {
    /// Oldest first.
    pub fn salvages(&self) -> Result<Vec<Salvaged>> {
        let sql = "SELECT at, pages_mended, pages_lost FROM salvages ORDER BY rowid";
        Ok(db::rows(&self.db, sql, (), |row| {
            Ok(Salvaged {
                at: Time::from_millis(row.get("at")?),
                pages_mended: row.get("pages_mended")?,
                pages_lost: row.get("pages_lost")?,
            })
        })?)
    }
}
