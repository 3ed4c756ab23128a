//! Making a copy of the database that is known to be sound, while others go on writing.

use std::io::{self, Write};
use std::path::Path;

use rusqlite::backup::Backup;
use rusqlite::{Connection, params};

use crate::common::{Now, Time};
use crate::db::run;
use crate::server::storage::files::{KeptFile, OnProgress, Place, for_each_file};
use crate::server::storage::integrity;
use crate::server::{Database, Error};

/// A verified copy that has yet to be sealed.
pub(super) struct Snapshot {
    pub(super) db: Connection,
    taken_at: Time,
}

impl Snapshot {
    /// Copies the database to `path`, which must be empty or missing.
    pub(super) fn take(database: &Database, now: &Now, path: &Path) -> Result<Self, Error> {
        let copy = integrity::unreadable_is_damaged(|| {
            // Copying can turn a mangled page into rows that look sound, so the original is checked.
            database.read(integrity::verify)?;
            database
                .db
                .execute("VACUUM INTO CAST(? AS TEXT)", [path.as_os_str().as_encoded_bytes()])?;
            Ok(Connection::open(path)?)
        });
        let db = database.note_damage(copy)?;
        // Nobody reads the copy before it is finished and flushed. An upload that is not attached
        // yet is left out, since its terminal sends it again.
        db.execute_batch(
            "PRAGMA journal_mode = OFF;
             PRAGMA synchronous = OFF;
             DELETE FROM chunks
             WHERE upload IN (SELECT n FROM uploads WHERE file IS NULL OR place != 'database');
             DELETE FROM uploads WHERE file IS NULL;",
        )?;
        Ok(Self { db, taken_at: now.time() })
    }

    /// Seals the copy, and verifies it as a restore will.
    pub(super) fn finish(self) -> Result<(), Error> {
        self.db.pragma(None, "incremental_vacuum", 0, |_| Ok(()))?;
        integrity::seal(&self.db, self.taken_at)?;
        integrity::verify(&self.db)
            .map_err(|error| Error::Refused(format!("the copy came out wrong: {error}").into()))?;
        Ok(())
    }
}

impl Database {
    /// Writes one self-contained backup to `path`, which must be empty or missing.
    ///
    /// It fails if the database or any file is damaged.
    pub fn backup(&self, now: &Now, path: &Path, on_progress: OnProgress<'_>) -> Result<(), Error> {
        let store = self.data_folder()?.files();
        let snapshot = Snapshot::take(self, now, path)?;
        let db = &snapshot.db;
        let files = KeptFile::all(db)?;
        let gathered = for_each_file(&files, on_progress, |file| {
            if file.place == Place::Database {
                return file.copy_out(db, None, &mut io::sink());
            }
            store.copy_out(&file.info, &mut ChunkWriter { db, upload: file.upload, start: 0 })?;
            Ok(file.set_place(db, Place::Database)?)
        });
        self.note_damage(gathered)?;
        snapshot.finish()
    }

    /// A copy in memory, for simulations.
    pub fn copy(&self) -> Result<Self, Error> {
        let mut copy = Self::blank_in_memory()?;
        Backup::new(&self.db, &mut copy.db)?.step(-1)?;
        copy.secret = self.secret.clone();
        Ok(copy)
    }
}

/// Stores what is written to it as an upload's chunks.
struct ChunkWriter<'a> {
    db: &'a Connection,
    upload: i64,
    start: usize,
}

impl Write for ChunkWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sql = "INSERT INTO chunks (upload, start, bytes) VALUES (?, ?, ?)";
        run(self.db, sql, params![self.upload, self.start, bytes])
            .map_err(|error| io::Error::other(crate::db::Error::from(error)))?;
        self.start += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
