//! Deleting the bytes of files that no draft or report holds, a few chunks at a time.

use std::time::Duration;

use crate::common::{FileId, Now};
use crate::db::{self, Text};
use crate::device::store::retention::scrub;
use crate::device::store::{Result, Store};

/// Loose bytes may belong to an import under way, or to a removal that is about to be undone.
const LOOSE_FOR: Duration = Duration::from_secs(24 * 3600);

impl Store {
    /// Frees some bytes of an import that never finished, or of a file that nothing holds any more.
    /// Says whether there was one.
    pub(in crate::device::store) fn sweep_loose_files(&mut self, now: &Now) -> Result<bool> {
        let sql = "SELECT id FROM loose_files WHERE touched_at IS NULL OR abs(touched_at - ?) > ?";
        let age = (now.time().millis(), LOOSE_FOR.as_secs() * 1000);
        let file = db::one(&self.db, sql, age, |row| Text::at(row, "id"))?;
        file.map_or(Ok(false), |file| self.erase_some(file).map(|_| true))
    }

    /// Deletes a loose file a few chunks at a time. It stops if a draft takes the file back.
    pub fn erase(&mut self, file: FileId) -> Result<()> {
        while self.erase_some(file)? {}
        Ok(())
    }

    /// Says whether any of it may be left.
    fn erase_some(&mut self, file: FileId) -> Result<bool> {
        const CHUNKS: usize = 4;
        self.write(&[], |db| {
            let some = "DELETE FROM chunks WHERE rowid IN (
                            SELECT c.rowid FROM loose_files l JOIN chunks c ON c.file = l.id
                            WHERE l.id = ? LIMIT ?)";
            let has_more = db::run(db, some, (Text(file), CHUNKS))? == CHUNKS;
            if !has_more {
                let is_expired = "SELECT 1 FROM loose_files WHERE id = ? AND touched_at IS NULL";
                if db::exists(db, is_expired, [Text(file)])? {
                    scrub::ask_for_scrub(db)?;
                }
                db::run(db, "DELETE FROM loose_files WHERE id = ?", [Text(file)])?;
            }
            Ok(has_more)
        })
    }
}
