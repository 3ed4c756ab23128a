//! The files that are kept for good: those that are attached, or in review.
//!
//! A file arrives as rows of the database, so that it commits with its receipt. Soon afterwards it
//! is moved to the file store, where a backup need copy it only once. It can be read throughout.

use std::io::{self, Write};
use std::ops::Range;

use rusqlite::{Connection, Row, params};
use strum::{Display, EnumString};

use super::file_store::{CheckedCopy, FileStore, was_whole};
use crate::common::{FileId, FileInfo, Now};
use crate::db::{Json, Text, one, rows, run};
use crate::language::phrase;
use crate::server::{Database, Error};

const KEPT_FILES: &str = "SELECT n, file, place FROM uploads WHERE file IS NOT NULL";

/// Where a kept file's bytes are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Place {
    Database,
    FileStore,
    /// No whole copy was left, and a person has chosen to go on without it.
    Lost,
}

/// A kept file's row.
#[derive(Debug, Clone)]
pub(crate) struct KeptFile {
    pub(crate) upload: i64,
    pub(crate) info: FileInfo,
    pub(crate) place: Place,
}

/// How far a long task has come with the files that it must read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct FileProgress {
    pub done_files: usize,
    pub total_files: usize,
    pub done_bytes: u64,
    pub total_bytes: u64,
}

/// Is told of progress before each file and at the end. An error from it stops the task.
pub type OnProgress<'a> = &'a mut dyn FnMut(FileProgress) -> Result<(), Error>;

impl KeptFile {
    /// Every file that is not lost, oldest first.
    pub(crate) fn all(db: &Connection) -> rusqlite::Result<Vec<Self>> {
        rows(db, &format!("{KEPT_FILES} AND place != 'lost' ORDER BY n"), [], Self::read)
    }

    pub(crate) fn find(db: &Connection, id: FileId) -> rusqlite::Result<Option<Self>> {
        one(db, &format!("{KEPT_FILES} AND id = ?"), [Text(id)], Self::read)
    }

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        let Json(info) = row.get("file")?;
        let Text(place) = row.get("place")?;
        Ok(Self { upload: row.get("n")?, info, place })
    }

    /// Writes the file to `to`, and fails at its end if it was damaged.
    pub(crate) fn copy_out(
        &self,
        db: &Connection,
        store: Option<&FileStore>,
        to: &mut dyn Write,
    ) -> Result<(), Error> {
        match (self.place, store) {
            (Place::Database, _) => self.copy_chunks(db, to),
            (Place::FileStore, Some(store)) => store.copy_out(&self.info, to),
            (Place::FileStore, None) => Err(Error::DamagedFile(self.info.clone().into())),
            (Place::Lost, _) => Err(Error::LostFile(self.info.clone().into())),
        }
    }

    /// Reads a range that lies within the file. Only the whole can be held to the digest.
    pub(crate) fn read_range(
        &self,
        db: &Connection,
        store: Option<&FileStore>,
        range: Range<u64>,
    ) -> Result<Vec<u8>, Error> {
        let wanted = range.end - range.start;
        let bytes = match (self.place, store) {
            (Place::Database, _) => Some(self.read_chunks(db, range)?),
            (Place::FileStore, store) => {
                store.and_then(|store| store.read_range(&self.info, range).ok())
            }
            (Place::Lost, _) => return Err(Error::LostFile(self.info.clone().into())),
        };
        let whole = bytes.filter(|bytes| bytes.len() as u64 == wanted);
        whole.ok_or_else(|| Error::DamagedFile(self.info.clone().into()))
    }

    fn read_chunks(&self, db: &Connection, range: Range<u64>) -> rusqlite::Result<Vec<u8>> {
        let sql = "SELECT substr(bytes, max(?2 - start, 0) + 1, ?3 - max(?2, start)) AS part
                   FROM chunks WHERE upload = ?1 AND start < ?3
                       AND start >= (SELECT max(start) FROM chunks WHERE upload = ?1 AND start <= ?2)
                   ORDER BY start";
        let values = params![self.upload, range.start, range.end];
        Ok(rows(db, sql, values, |row| row.get::<_, Vec<u8>>("part"))?.concat())
    }

    /// Whether its bytes are where they should be, and have its digest.
    pub(crate) fn is_whole(&self, db: &Connection, store: &FileStore) -> Result<bool, Error> {
        was_whole(self.copy_out(db, Some(store), &mut io::sink()))
    }

    fn copy_chunks(&self, db: &Connection, to: &mut dyn Write) -> Result<(), Error> {
        let sql = "SELECT bytes FROM chunks WHERE upload = ? ORDER BY start";
        let mut statement = db.prepare_cached(sql)?;
        let mut copy = CheckedCopy::new(&self.info, to);
        for chunk in statement.query_map([self.upload], |row| row.get::<_, Vec<u8>>("bytes"))? {
            copy.add(&chunk?)?;
        }
        copy.finish()
    }

    /// Records where the bytes now are. The sweep frees chunks that are no longer needed.
    pub(crate) fn set_place(&self, db: &Connection, place: Place) -> rusqlite::Result<()> {
        run(db, "UPDATE uploads SET place = ? WHERE n = ?", params![Text(place), self.upload])?;
        Ok(())
    }
}

/// Does `work` on each file in turn, and tells of the progress.
pub(crate) fn for_each_file(
    files: &[KeptFile],
    on_progress: OnProgress<'_>,
    mut work: impl FnMut(&KeptFile) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut progress = FileProgress {
        total_files: files.len(),
        total_bytes: files.iter().map(|file| file.info.bytes).sum(),
        ..FileProgress::default()
    };
    for file in files {
        on_progress(progress)?;
        work(file)?;
        progress.done_files += 1;
        progress.done_bytes += file.info.bytes;
    }
    on_progress(progress)
}

impl Database {
    /// What is known of a file that is attached, in review, or a document.
    pub(in crate::server) fn file_info(&self, id: FileId) -> Result<FileInfo, Error> {
        Ok(KeptFile::find(&self.db, id)?
            .ok_or_else(|| Error::unknown(phrase!("office-a-file"), id))?
            .info)
    }

    /// Writes out a file that is attached or in review. Of a damaged one, nothing is written.
    pub fn read_file(&self, id: FileId, to: &mut impl Write) -> Result<(), Error> {
        let store = self.folder.as_ref().map(|folder| folder.files());
        self.note_damage(self.read(|db| {
            let file = KeptFile::find(db, id)?
                .ok_or_else(|| Error::unknown(phrase!("office-a-file"), id))?;
            file.copy_out(db, store.as_ref(), &mut io::sink())?;
            file.copy_out(db, store.as_ref(), to)
        }))
    }

    /// Moves the kept files that are still in the database to the file store, and frees their rows.
    ///
    /// A file is on the disk before its row says so, so this can be stopped at any moment.
    pub fn move_files_out(&mut self, on_progress: OnProgress<'_>) -> Result<(), Error> {
        let Some(folder) = self.folder.clone() else { return Ok(()) };
        let store = folder.files();
        let sql = format!("{KEPT_FILES} AND place = 'database' ORDER BY n");
        let waiting = rows(&self.db, &sql, [], KeptFile::read)?;
        for_each_file(&waiting, on_progress, |file| {
            let moved = self.move_file_out(file, &store);
            match folder.note_damage(moved) {
                // It stays where it is, and must not keep the others there.
                Err(Error::DamagedFile(_)) => Ok(()),
                moved => moved,
            }
        })
    }

    fn move_file_out(&mut self, file: &KeptFile, store: &FileStore) -> Result<(), Error> {
        self.read(|db| {
            // Another process may have moved it since the list was read.
            let sql = format!("{KEPT_FILES} AND n = ? AND place = 'database'");
            match one(db, &sql, [file.upload], KeptFile::read)? {
                Some(file) => store.put(&file.info, |to| file.copy_chunks(db, to)),
                None => Ok(()),
            }
        })?;
        let now = &Now::read();
        let mut more = self.write(now, |tx| {
            file.set_place(tx, Place::FileStore)?;
            free_chunks(tx, file.upload)
        })?;
        while more {
            more = self.write(now, |tx| free_chunks(tx, file.upload))?;
        }
        self.shrink()
    }
}

/// Deletes a few of an upload's chunks, so that no other writer waits long. Says if more may be left.
pub(crate) fn free_chunks(db: &Connection, upload: i64) -> rusqlite::Result<bool> {
    const AT_ONCE: usize = 32;
    let sql =
        "DELETE FROM chunks WHERE rowid IN (SELECT rowid FROM chunks WHERE upload = ? LIMIT ?)";
    Ok(run(db, sql, params![upload, AT_ONCE])? == AT_ONCE)
}
