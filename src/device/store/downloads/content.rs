//! The bytes of downloads. They are added in order, and a file counts as whole only with its digest.

use rusqlite::{Connection, params};
use sha2::digest::common::hazmat::SerializableState;
use sha2::{Digest as _, Sha256};

use crate::common::{Digest, FileInfo};
use crate::db::{self, Text};
use crate::device::store::Result;

const CHUNK_BYTES: usize = 256 << 10;

/// A row of `downloads`.
pub(super) struct Download {
    pub(super) n: i64,
    pub(super) received: u64,
    sha256: Digest,
    bytes: u64,
    /// The digest so far, so that the last bytes need not read the file again.
    hasher: Sha256,
}

/// What adding bytes to a download has led to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Appended {
    Partial,
    Whole,
    /// The file has its length and not its digest. The last bytes were not stored.
    Damaged,
}

impl Download {
    pub(super) fn find(db: &Connection, sha256: Digest, bytes: u64) -> Result<Option<Self>> {
        let sql = "SELECT n, received, hasher FROM downloads WHERE sha256 = ? AND bytes = ?";
        Ok(db::one(db, sql, (Text(sha256), bytes), |row| {
            // A state that cannot be read gives a wrong digest, and the file is then fetched again.
            let state = row.get_ref("hasher")?.as_blob()?.try_into().ok();
            let hasher =
                state.and_then(|state| Sha256::deserialize(state).ok()).unwrap_or_default();
            Ok(Self { n: row.get("n")?, received: row.get("received")?, sha256, bytes, hasher })
        })?)
    }

    pub(super) fn append(self, db: &Connection, bytes: &[u8]) -> Result<Appended> {
        let received = self.received + bytes.len() as u64;
        let hasher = self.hasher.chain_update(bytes);
        let is_complete = received >= self.bytes;
        if is_complete && (received > self.bytes || Digest::from(hasher.clone()) != self.sha256) {
            return Ok(Appended::Damaged);
        }
        let starts = (self.received..).step_by(CHUNK_BYTES);
        for (start, chunk) in starts.zip(bytes.chunks(CHUNK_BYTES)) {
            let sql = "INSERT INTO download_chunks (download, start, bytes) VALUES (?, ?, ?)";
            db::run(db, sql, params![self.n, start, chunk])?;
        }
        let sql =
            "UPDATE downloads SET received = ?, hasher = ?, faults = 0, error = NULL, wait = NULL
                   WHERE n = ?";
        db::run(db, sql, params![received, &hasher.serialize()[..], self.n])?;
        Ok(if is_complete { Appended::Whole } else { Appended::Partial })
    }

    /// Gives `take` each chunk with its offset, and returns the digest of them all.
    fn read(
        &self,
        db: &Connection,
        mut take: impl FnMut(u64, &[u8]) -> Result<()>,
    ) -> Result<Digest> {
        let sql = "SELECT start, bytes FROM download_chunks WHERE download = ? ORDER BY start";
        let mut query = db.prepare_cached(sql)?;
        let mut chunks = query.query([self.n])?;
        let mut hasher = Sha256::new();
        while let Some(row) = chunks.next()? {
            let bytes: Vec<u8> = row.get("bytes")?;
            hasher.update(&bytes);
            take(row.get("start")?, &bytes)?;
        }
        Ok(hasher.into())
    }
}

/// Makes a file's row, unless it has one.
pub(super) fn begin(db: &Connection, sha256: Digest, bytes: u64) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO downloads (sha256, bytes) VALUES (?, ?)";
    db::run(db, sql, (Text(sha256), bytes))?;
    Ok(())
}

/// Gives up a download. Its bytes are then freed a few at a time.
pub(super) fn discard(db: &Connection, download: i64) -> Result<()> {
    db::run(db, "UPDATE downloads SET sha256 = NULL WHERE n = ?", [download])?;
    Ok(())
}

pub(super) fn is_held(db: &Connection, file: &FileInfo) -> Result<bool> {
    let sql = "SELECT 1 FROM downloads WHERE sha256 = ?1 AND bytes = ?2 AND received = ?2
               UNION ALL SELECT 1 FROM chunks WHERE file = ?3";
    Ok(db::exists(db, sql, (Text(file.sha256), file.bytes, Text(file.id)))?)
}

/// Gives `take` each chunk of a whole download. Says whether there was one.
pub(crate) fn read_whole(
    db: &Connection,
    file: &FileInfo,
    take: impl FnMut(u64, &[u8]) -> Result<()>,
) -> Result<bool> {
    let found = Download::find(db, file.sha256, file.bytes)?;
    let Some(download) = found.filter(|found| found.received == file.bytes) else {
        return Ok(false);
    };
    if download.read(db, take)? == file.sha256 { Ok(true) } else { Err(db::Error::Damaged.into()) }
}

/// After a salvage, gives up each download that has lost any bytes, so that it is fetched again.
pub(crate) fn discard_damaged(db: &Connection) -> Result<()> {
    db::run(db, "DELETE FROM download_chunks WHERE download NOT IN (SELECT n FROM downloads)", ())?;
    let sql = "SELECT sha256, bytes FROM downloads WHERE sha256 IS NOT NULL AND received > 0";
    let keys: Vec<(Digest, u64)> =
        db::rows(db, sql, (), |row| Ok((Text::at(row, "sha256")?, row.get("bytes")?)))?;
    for (sha256, bytes) in keys {
        if let Some(download) = Download::find(db, sha256, bytes)?
            && download.read(db, |_, _| Ok(()))? != Digest::from(download.hasher.clone())
        {
            discard(db, download.n)?;
        }
    }
    Ok(())
}
