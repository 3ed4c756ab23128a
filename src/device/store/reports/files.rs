//! The rows of attached files. A file's row and its command commit with the draft that lists it.

use std::ops::Range;

use rusqlite::Connection;
use sha2::{Digest as _, Sha256};

use crate::common::{FileId, FileInfo, MediaType, Now, ReportId};
use crate::db::{self, Json, Text};
use crate::device::store::outbox::history::Event;
use crate::device::store::outbox::queue::{Item, NewCommand};
use crate::device::store::{Error, Result};
use crate::lepton;
use crate::outbox::Move;
use crate::work::{Action, Draft, OriginalPhoto};

pub(crate) const CHUNK_BYTES: u64 = 256 * 1024;
/// The pieces that a file of this length is stored in.
fn chunk_ranges(length: u64) -> impl Iterator<Item = Range<u64>> {
    let starts = (0..length).step_by(CHUNK_BYTES as usize);
    starts.map(move |start| start..length.min(start + CHUNK_BYTES))
}

/// Gives `take` each chunk with its offset. Says whether they add up to the file's digest.
pub(crate) fn read_whole(
    db: &Connection,
    file: &FileInfo,
    mut take: impl FnMut(u64, &[u8]) -> Result<()>,
) -> Result<bool> {
    let mut hasher = Sha256::new();
    for range in chunk_ranges(file.bytes) {
        let offset = range.start;
        let bytes = read(db, file.id, range)?;
        hasher.update(&bytes);
        take(offset, &bytes)?;
    }
    Ok(file.sha256 == hasher.into())
}

/// Stores a file that is small enough for one transaction, in place of any bytes that it had.
pub(crate) fn write_whole(db: &Connection, file: FileId, bytes: &[u8]) -> Result<()> {
    for range in chunk_ranges(bytes.len() as u64) {
        let chunk = &bytes[range.start as usize..range.end as usize];
        let sql = "REPLACE INTO chunks (file, start, bytes) VALUES (?, ?, ?)";
        db::run(db, sql, (Text(file), range.start, chunk))?;
    }
    Ok(())
}

pub(crate) fn is_whole(db: &Connection, file: &FileInfo) -> Result<bool> {
    match read_whole(db, file, |_, _| Ok(())) {
        Err(Error::FileDamaged(_)) => Ok(false),
        checked => checked,
    }
}

/// Notes that no draft or report holds a file's bytes, so that they are swept up in time.
pub(crate) fn mark_loose(db: &Connection, file: FileId, now: &Now) -> Result<()> {
    let sql = "REPLACE INTO loose_files (id, touched_at) VALUES (?, ?)";
    db::run(db, sql, (Text(file), now.time().millis()))?;
    Ok(())
}

/// Attaches the files that are new in a draft, and drops those that have left it.
/// Says whether it attached any.
pub(crate) fn reconcile(db: &Connection, draft: &Draft, now: &Now) -> Result<bool> {
    let sql = "SELECT id, in_draft FROM files WHERE report = ?";
    let held: Vec<(FileId, bool)> = db::rows(db, sql, [Text(draft.report_id)], |row| {
        Ok((Text::at(row, "id")?, row.get("in_draft")?))
    })?;
    let listed = with_originals(&draft.files);
    for &(id, in_draft) in &held {
        // Its command has never left the device, so it can simply go.
        if in_draft && !listed.contains(&id) {
            db::run(db, "DELETE FROM outbox WHERE provides = ?", [Text(id)])?;
            db::run(db, "DELETE FROM files WHERE id = ?", [Text(id)])?;
            mark_loose(db, id, now)?;
        }
    }
    let mut has_attached = false;
    for file in &draft.files {
        if !held.iter().any(|&(id, _)| id == file.id) {
            attach(db, draft, file, Action::AttachFile(file.clone()), now)?;
            if let Some(photo) = OriginalPhoto::of(file) {
                attach_original(db, draft, photo, now)?;
            }
            has_attached = true;
        }
    }
    Ok(has_attached)
}

/// The ids of these files, and of the originals of those that are viewing copies.
pub(crate) fn with_originals(files: &[FileInfo]) -> Vec<FileId> {
    let originals = files.iter().filter_map(|file| Some(file.original.as_ref()?.id));
    files.iter().map(|file| file.id).chain(originals).collect()
}

fn attach_original(db: &Connection, draft: &Draft, photo: OriginalPhoto, now: &Now) -> Result<()> {
    let file = photo.file.clone();
    attach(db, draft, &file, Action::AttachOriginal(photo), now)?;
    if file.media_type == MediaType::Jpeg && file.bytes <= lepton::MAX_BYTES {
        db::run(db, "UPDATE files SET coding = 'due' WHERE id = ?", [Text(file.id)])?;
    }
    Ok(())
}

fn attach(
    db: &Connection,
    draft: &Draft,
    file: &FileInfo,
    action: Action,
    now: &Now,
) -> Result<()> {
    let sql = "SELECT count(*) AS chunks FROM chunks WHERE file = ?";
    let chunks = db::one(db, sql, [Text(file.id)], |row| row.get::<_, u64>("chunks"))?;
    if chunks != Some(file.bytes.div_ceil(CHUNK_BYTES)) {
        return Err(Error::FileIncomplete(file.name.clone()));
    }
    db::run(db, "DELETE FROM loose_files WHERE id = ?", [Text(file.id)])?;
    let insert = "INSERT INTO files (id, report, bytes, info) VALUES (?, ?, ?, ?)";
    db::run(db, insert, (Text(file.id), Text(draft.report_id), file.bytes, Json(file)))?;
    NewCommand::new(draft.job, draft.base_revision.clone(), action).queue(db, now).map(drop)
}

pub(crate) fn infos(db: &Connection, ids: &[FileId]) -> Result<Vec<FileInfo>> {
    let sql = "SELECT info FROM json_each(?) JOIN files ON files.id = value ORDER BY key";
    Ok(db::rows(db, sql, [Json(ids)], |row| Json::at(row, "info"))?)
}

pub(crate) fn read(db: &Connection, file: FileId, range: Range<u64>) -> Result<Vec<u8>> {
    let wanted = (range.end - range.start) as usize;
    let mut bytes = Vec::with_capacity(wanted);
    let sql = "SELECT start, bytes FROM chunks WHERE file = ? AND start >= ? AND start < ?
               ORDER BY start";
    let first = range.start - range.start % CHUNK_BYTES;
    db::rows(db, sql, (Text(file), first, range.end), |row| {
        let skip = range.start.saturating_sub(row.get("start")?) as usize;
        let chunk = row.get_ref("bytes")?.as_blob()?.get(skip..).unwrap_or_default();
        bytes.extend_from_slice(&chunk[..chunk.len().min(wanted - bytes.len())]);
        Ok(())
    })?;
    if bytes.len() == wanted { Ok(bytes) } else { Err(Error::FileDamaged(file)) }
}

/// The originals of a report whose viewing copies the server has accepted.
pub(crate) fn announced_originals(db: &Connection, report: ReportId) -> Result<Vec<FileId>> {
    let sql = "SELECT info ->> '$.original.id' AS original
               FROM files JOIN outbox ON provides = files.id
               WHERE files.report = ? AND state = 'acknowledged' AND original IS NOT NULL";
    Ok(db::rows(db, sql, [Text(report)], |row| Text::at(row, "original"))?)
}

/// Gives up those of a report's unconfirmed files that are not in `kept`, and that no version of it
/// which is accepted or still open names.
pub(crate) fn withdraw_files(
    db: &Connection,
    report: ReportId,
    kept: &[FileId],
    now: &Now,
) -> Result<()> {
    let sql = "SELECT DISTINCT value FROM outbox, json_each(needs)
               WHERE report = ? AND coalesce(resolution, '') NOT IN ('replaced', 'withdrawn')";
    let named: Vec<FileId> = db::rows(db, sql, [Text(report)], |row| Text::at(row, "value"))?;
    let kept = [kept, &with_originals(&infos(db, &named)?)].concat();
    let unused = "provides IN (SELECT id FROM files WHERE report = ? AND NOT in_draft
                               EXCEPT SELECT value FROM json_each(?))";
    for mut item in Item::all(db, unused, (Text(report), db::Json(kept)))? {
        item.try_advance(db, Move::Withdraw, Event::LeftOutOfReport, now)?;
    }
    Ok(())
}
