//! Keeping a restore from bringing back a customer who was erased.
//!
//! What the backup holds of them is erased before it becomes the database. Terminals then hand back
//! the work that the backup lacks, and [`Database::erase_late_work`] deals with that.
//!
//! [`Database::erase_late_work`]: crate::server::Database::erase_late_work

use rusqlite::{Connection, Result};

use super::archive::Archive;
use crate::common::RecordRef;
use crate::db::{Text, rows};
use crate::server::records::arrival::ERASED_START;
use crate::server::records::erasure;
use crate::server::records::redaction::ERASED;
use crate::server::storage::database::Tx;

/// The ids of the contacts, jobs and commands that are erased in a database, or are due to be.
#[derive(Debug, Default)]
pub(super) struct Erasures(Vec<RecordRef>);

impl Erasures {
    pub(super) fn read(db: &Connection) -> Result<Self> {
        let sql = "SELECT id FROM to_erase
                   UNION SELECT ref FROM contacts WHERE deleted AND name = ?1
                   UNION SELECT ref FROM jobs WHERE title = ?1
                   UNION SELECT id FROM commands WHERE substr(body, 1, length(?2)) = ?2";
        rows(db, sql, [ERASED, ERASED_START], |row| Text::at(row, "id")).map(Self)
    }

    /// Adds those of the newest automatic backup, unless that cannot be read.
    pub(super) fn add_newest_in(&mut self, archive: &Archive) {
        if let Ok(Some(newest)) = archive.newest()
            && let Ok(Self(ids)) = newest.open().and_then(|db| Self::read(&db))
        {
            self.0.extend(ids);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn carry_into(&self, tx: &Tx<'_>) -> Result<()> {
        self.0.iter().try_for_each(|id| erasure::mark(tx, id.0))?;
        erasure::erase_marked_commands(tx)?;
        self.0.iter().try_for_each(|&id| erasure::erase_if_marked(tx, id))
    }
}
