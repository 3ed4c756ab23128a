//! Uploads, and the files that they become when a command attaches them.
//!
//! An upload's bytes are rows of the database. No transaction handles more than a few chunks: the
//! digest grows with the upload, and a discarded one is freed by the sweep.

use std::time::Duration;

use rusqlite::{Connection, Result, params};
use sha2::digest::common::hazmat::SerializableState;
use sha2::{Digest as _, Sha256};

use super::devices::{Actor, DAY};
use crate::common::limits::FILE_BYTES;
use crate::common::{Digest, FileId, FileInfo, MediaType};
use crate::db::{Json, Text, one, rows, run};
use crate::protocol::{Problem, ProblemCode};
use crate::server::storage::database::{Tx, settings};
use crate::server::storage::files::free_chunks;

/// How long an upload may lie unattached, and the span that a device's allowance covers.
pub(crate) const WEEK: Duration = DAY.saturating_mul(7);

/// How far an upload has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct UploadProgress {
    pub offset: u64,
    pub length: u64,
}

/// A stored upload.
#[derive(Debug)]
pub(crate) struct Upload {
    n: i64,
    /// The office's documents have none.
    technician: Option<i64>,
    pub(crate) progress: UploadProgress,
    hasher: Sha256,
    /// Set once it is kept for good.
    pub(crate) file: Option<FileInfo>,
    pub(crate) attached: bool,
    /// It holds another file in Lepton, and so is no file itself.
    is_coded: bool,
}

impl Upload {
    /// Whether all of it has arrived, and is what the device says that it sent.
    pub(crate) fn holds(&self, file: &FileInfo) -> bool {
        !self.is_coded
            && self.progress == UploadProgress { offset: file.bytes, length: file.bytes }
            && Digest::from(self.hasher.clone()) == file.sha256
    }

    pub(crate) fn media_type(&self, db: &Connection) -> Result<MediaType> {
        if let Some(kept) = &self.file {
            return Ok(kept.media_type);
        }
        let sql = "SELECT bytes FROM chunks WHERE upload = ? AND start < ? ORDER BY start";
        let head = params![self.n, MediaType::HEAD_BYTES];
        let chunks: Vec<Vec<u8>> = rows(db, sql, head, |row| row.get("bytes"))?;
        Ok(MediaType::sniff(&chunks.concat()))
    }

    /// Keeps it for good, with the media type that its bytes show.
    pub(crate) fn keep(&self, tx: &Tx<'_>, file: &FileInfo, attached: bool) -> Result<()> {
        let file = FileInfo { media_type: self.media_type(tx)?, ..file.clone() };
        let sql =
            "UPDATE uploads SET file = coalesce(file, ?), attached = attached OR ? WHERE n = ?";
        run(tx, sql, params![Json(file), attached, self.n]).map(drop)
    }

    pub(crate) fn discard(&self, tx: &Tx<'_>) -> Result<()> {
        run(tx, "UPDATE uploads SET id = NULL WHERE n = ?", [self.n]).map(drop)
    }
}

pub(crate) fn create(
    tx: &Tx<'_>,
    actor: &Actor,
    id: FileId,
    length: u64,
) -> Result<UploadProgress, Problem> {
    if !(1..=FILE_BYTES).contains(&length) {
        let code = if length == 0 { ProblemCode::BadRequest } else { ProblemCode::FileTooLarge };
        return Err(Problem::new(code, crate::work::Invalid::FileSize.to_string()));
    }
    match find(tx, id)? {
        Some(other) if other.technician != Some(actor.technician) => return Err(not_found()),
        Some(same) if same.progress.length == length => return Ok(same.progress),
        Some(kept) if kept.file.is_some() => {
            let message = "that file is already attached, with another length";
            return Err(Problem::new(ProblemCode::BadRequest, message));
        }
        Some(stale) => stale.discard(tx)?,
        None => {}
    }
    check_allowance(tx, actor, length)?;
    let sql = "INSERT INTO uploads (id, technician, device, length, hasher, touched_at)
               VALUES (?, ?, ?, ?, ?, ?)";
    let hasher = Sha256::new().serialize();
    let Actor { technician, device, .. } = actor;
    run(tx, sql, params![Text(id), technician, device, length, &hasher[..], tx.millis()])?;
    Ok(UploadProgress { offset: 0, length })
}

pub(crate) fn append(
    tx: &Tx<'_>,
    actor: &Actor,
    id: FileId,
    offset: u64,
    bytes: &[u8],
) -> Result<UploadProgress, Problem> {
    let Upload { n, mut progress, hasher, .. } = authorise(tx, actor, id)?;
    if offset != progress.offset {
        let message = format!("the upload stands at {}", progress.offset);
        return Err(Problem::new(ProblemCode::WrongOffset, message));
    }
    progress.offset += bytes.len() as u64;
    if progress.offset > progress.length {
        let message = "the body runs past the upload's length";
        return Err(Problem::new(ProblemCode::BadRequest, message));
    }
    if !bytes.is_empty() {
        run(
            tx,
            "INSERT INTO chunks (upload, start, bytes) VALUES (?, ?, ?)",
            params![n, offset, bytes],
        )?;
        let hasher = hasher.chain_update(bytes).serialize();
        let sql = "UPDATE uploads SET received = ?, hasher = ?, touched_at = ? WHERE n = ?";
        run(tx, sql, params![progress.offset, &hasher[..], tx.millis(), n])?;
    }
    Ok(progress)
}

fn find(db: &Connection, id: FileId) -> Result<Option<Upload>> {
    let sql = "SELECT n, technician, received, length, hasher, file, attached,
                   decodes_to IS NOT NULL AS is_coded
               FROM uploads WHERE id = ?";
    one(db, sql, [Text(id)], |row| {
        // A state that cannot be read gives a wrong digest, and the device then uploads again.
        let state = row.get_ref("hasher")?.as_blob()?.try_into().ok();
        Ok(Upload {
            n: row.get("n")?,
            technician: row.get("technician")?,
            progress: UploadProgress { offset: row.get("received")?, length: row.get("length")? },
            hasher: state.and_then(|state| Sha256::deserialize(state).ok()).unwrap_or_default(),
            file: Json::maybe(row, "file")?,
            attached: row.get("attached")?,
            is_coded: row.get("is_coded")?,
        })
    })
}

/// An upload, if it is this technician's.
pub(crate) fn of(db: &Connection, technician: i64, id: FileId) -> Result<Option<Upload>> {
    Ok(find(db, id)?.filter(|upload| upload.technician == Some(technician)))
}

/// Those of a technician's files that the server keeps.
pub(crate) fn kept(db: &Connection, technician: i64, ids: &[FileId]) -> Result<Vec<FileInfo>> {
    let kept = |&id| of(db, technician, id).map(|found| found?.file).transpose();
    ids.iter().filter_map(kept).collect()
}

pub(crate) fn authorise(tx: &Tx<'_>, actor: &Actor, id: FileId) -> Result<Upload, Problem> {
    of(tx, actor.technician, id)?.ok_or_else(not_found)
}

pub(crate) fn not_found() -> Problem {
    Problem::new(ProblemCode::NotFound, "there is no such upload")
}

fn check_allowance(tx: &Tx<'_>, actor: &Actor, length: u64) -> Result<(), Problem> {
    let sql = "SELECT coalesce(sum(length), 0) AS used FROM uploads
               WHERE device = ? AND touched_at >= ? AND decoding IS NOT 'done'";
    let since = (tx.now.time() - WEEK).millis();
    let used: u64 = one(tx, sql, [actor.device, since], |row| row.get("used"))?.unwrap_or(0);
    let megabytes = settings(tx)?.device_storage_mb;
    if used + length > u64::from(megabytes) * 1_000_000 {
        let message = format!("a device may upload {megabytes} MB in seven days");
        return Err(Problem::new(ProblemCode::StorageFull, message));
    }
    Ok(())
}

/// Does a short step of clearing out orphaned uploads, and says if more is due.
pub(crate) fn sweep(tx: &Tx<'_>) -> Result<bool> {
    let sql = "UPDATE uploads SET id = NULL
               WHERE file IS NULL AND touched_at < ? AND id IS NOT NULL";
    run(tx, sql, [(tx.now.time() - WEEK).millis()])?;
    free_unneeded_chunks(tx)
}

/// Frees some chunks of an upload that is discarded or has been moved out. Says if there was one.
fn free_unneeded_chunks(db: &Connection) -> Result<bool> {
    let sql = "SELECT n FROM uploads WHERE id IS NULL
               UNION ALL
               SELECT upload FROM chunks CROSS JOIN uploads ON n = upload WHERE place = 'file_store'
               LIMIT 1";
    let Some(upload) = one(db, sql, [], |row| row.get::<_, i64>("n"))? else { return Ok(false) };
    if !free_chunks(db, upload)? {
        run(db, "DELETE FROM uploads WHERE n = ? AND id IS NULL", [upload])?;
    }
    Ok(true)
}
