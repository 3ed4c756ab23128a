//! Keeping a restore from emailing a customer's copy again.
//!
//! A copy that waits in a backup may have gone since. It goes on waiting only if the database that
//! is replaced went on from that backup, and shows that it still waited.

use rusqlite::{Connection, Result};

use crate::common::Now;
use crate::server::records::copies::{self, CopyRow, Stage};
use crate::server::storage::database::Tx;
use crate::server::{Database, Error};

/// The copies of the database that a restore replaces.
#[derive(Debug, Default)]
pub(super) struct SentMail(Vec<CopyRow>);

impl SentMail {
    pub(super) fn read(db: &Connection) -> Result<Self> {
        copies::all(db).map(Self)
    }

    /// For a database that did not go on from the backup: its waiting copies prove nothing.
    pub(super) fn doubt_pending(&mut self) {
        for copy in self.0.iter_mut().filter(|copy| copy.is_pending()) {
            copy.stage = Stage::Uncertain;
        }
    }

    pub(super) fn carry_into(&self, tx: &Tx<'_>) -> Result<()> {
        copies::doubt(tx, Stage::Waiting)?;
        for copy in &self.0 {
            let restored = copies::find(tx, copy.id)?.map(|restored| restored.stage);
            if matches!(restored, None | Some(Stage::Uncertain | Stage::Sending)) {
                copy.save(tx)?;
            }
        }
        Ok(())
    }
}

impl Database {
    /// For a backup that has been put in the database's place by hand.
    pub fn doubt_waiting_copies(&mut self, now: &Now) -> Result<(), Error> {
        Ok(self.write(now, |tx| copies::doubt(tx, Stage::Waiting))?)
    }
}
