//! Deleting the files of erased customers, and documents that were removed, from a file store.
//!
//! An erasure only lists them, in its own transaction. Deleting can be done again, so a crash leaves
//! none behind for good.

use std::collections::HashSet;

use rusqlite::Connection;

use super::database::Tx;
use super::file_store::FileStore;
use super::files::KeptFile;
use crate::common::Digest;
use crate::db::{Text, rows, run};
use crate::server::Error;

/// Lists an upload's file to be deleted, if it has one.
pub(crate) fn list(tx: &Tx<'_>, upload: i64) -> rusqlite::Result<()> {
    let sql = "REPLACE INTO erased_files (sha256, seq)
               SELECT file ->> 'sha256', ? FROM uploads WHERE n = ? AND file IS NOT NULL";
    run(tx, sql, [tx.next_seq()?, upload]).map(drop)
}

/// Deletes the files that were erased up to this point of the history, unless other work has the
/// same bytes.
pub(crate) fn delete(db: &Connection, store: &FileStore, up_to: i64) -> Result<(), Error> {
    let sql = "SELECT sha256 FROM erased_files WHERE seq <= ?";
    let erased: Vec<Digest> = rows(db, sql, [up_to], |row| Text::at(row, "sha256"))?;
    if erased.is_empty() {
        return Ok(());
    }
    let kept = HashSet::<Digest>::from_iter(KeptFile::all(db)?.iter().map(|file| file.info.sha256));
    for digest in erased.into_iter().filter(|digest| !kept.contains(digest)) {
        store.remove(digest)?;
    }
    Ok(())
}
