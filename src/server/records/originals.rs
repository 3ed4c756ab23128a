//! Which of the originals that viewing copies have announced are here.

use rusqlite::{Connection, Result};

use super::uploads;
use crate::common::{FileId, FileInfo};

/// The originals of these files that the technician has attached.
pub(crate) fn held(db: &Connection, technician: i64, files: &[FileInfo]) -> Result<Vec<FileId>> {
    let mut held = Vec::new();
    for original in files.iter().filter_map(FileInfo::original_file) {
        let upload = uploads::of(db, technician, original.id)?;
        if upload.is_some_and(|upload| upload.attached && upload.holds(&original)) {
            held.push(original.id);
        }
    }
    Ok(held)
}

/// The first original that one of these attached files still waits for.
pub(crate) fn first_awaited(
    db: &Connection,
    technician: i64,
    ids: &[FileId],
) -> Result<Option<FileId>> {
    let files = uploads::kept(db, technician, ids)?;
    let held = held(db, technician, &files)?;
    let mut announced = files.iter().filter_map(|file| Some(file.original.as_ref()?.id));
    Ok(announced.find(|original| !held.contains(original)))
}
