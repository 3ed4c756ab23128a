//! The Lepton coding of an original, which is uploaded in its place.
//!
//! The coded bytes are stored as a file with an id of their own, so that an upload resumes after a
//! restart. While they exist, `files.bytes` is their length. `files.coding` says where a file stands:
//!
//! | `coding` | Means |
//! |---|---|
//! | `due` | It is to be coded, if the server takes that and its upload has not begun |
//! | `lepton` | `coded_file` is uploaded |
//! | `plain` | It is uploaded as it is. No file leaves this state, so a fallback cannot loop. |

use rusqlite::Connection;

use super::files;
use crate::common::{FileId, FileInfo};
use crate::db::{self, Json, Text};
use crate::device::store::exchange::capabilities;
use crate::device::store::{Error, Result, Store};
use crate::protocol::Feature;

/// How many originals are kept coded ahead of their upload. Each takes room on the disk.
const CODED_AHEAD: u32 = 8;

/// Files whose command is still to be sent.
const UNSENT: &str = "files f INDEXED BY files_by_coding CROSS JOIN outbox o ON o.provides = f.id
                      WHERE f.coding <> 'plain' AND o.state <> 'acknowledged'
                          AND o.verdict IS NULL AND o.resolution IS NULL";

/// Makes a file's row say that no upload of it has begun.
const RESET: &str = "coded_file = NULL, bytes = info ->> 'bytes', upload = NULL";

/// An original whose upload waits for it to be coded.
#[derive(Debug)]
pub struct Uncoded {
    pub id: FileId,
    /// Empty if they cannot be read.
    pub bytes: Vec<u8>,
}

impl Store {
    /// The next original to code. [`Store::finish_coding`] must be told what came of it.
    pub fn next_to_code(&self) -> Result<Option<Uncoded>> {
        self.read(|db| {
            let Some(file) = next_due(db)? else { return Ok(None) };
            let bytes = match files::read(db, file.id, 0..file.bytes) {
                // Its upload will meet the damage too, and report it.
                Err(Error::FileDamaged(_)) => Vec::new(),
                read => read?,
            };
            Ok(Some(Uncoded { id: file.id, bytes }))
        })
    }

    /// Lets an original's upload begin: of `coded`, under the id `coded_file`, or else plain.
    pub fn finish_coding(
        &mut self,
        original: FileId,
        coded_file: FileId,
        coded: Option<&[u8]>,
    ) -> Result<()> {
        self.write_and_sync(|db| {
            if let Some(coded) = coded {
                let sql = "UPDATE files SET coding = 'lepton', coded_file = ?1, bytes = ?2
                           WHERE id = ?3 AND coding = 'due' AND upload IS NULL AND bytes > ?2";
                if db::run(db, sql, (Text(coded_file), coded.len(), Text(original)))? > 0 {
                    return files::write_whole(db, coded_file, coded);
                }
            }
            let sql = "UPDATE files SET coding = 'plain' WHERE id = ? AND coding = 'due'";
            db::run(db, sql, [Text(original)])?;
            Ok(())
        })
    }
}

fn next_due(db: &Connection) -> Result<Option<FileInfo>> {
    let sql = format!(
        "SELECT count(*) AS files FROM {UNSENT} AND f.coding = 'lepton' AND f.sent < f.bytes"
    );
    let ahead: Option<u32> = db::one(db, &sql, (), |row| row.get("files"))?;
    if ahead >= Some(CODED_AHEAD) || !capabilities::load(db)?.has(Feature::Lepton) {
        return Ok(None);
    }
    let sql = format!(
        "SELECT f.info FROM {UNSENT} AND f.coding = 'due' AND f.upload IS NULL
         ORDER BY f.in_draft, o.position, o.sequence LIMIT 1"
    );
    Ok(db::one(db, &sql, (), |row| Json::at(row, "info"))?)
}

/// The file that is uploaded in this one's place, if it is coded.
pub(crate) fn coded_file(db: &Connection, file: FileId) -> Result<Option<FileId>> {
    let sql = "SELECT coded_file FROM files WHERE id = ?";
    Ok(db::one(db, sql, [Text(file)], |row| Text::maybe(row, "coded_file"))?.flatten())
}

/// Gives up the coding of the file that a command attaches, because that command has failed.
///
/// The upload is created again, which costs nothing if the server has it already.
pub(crate) fn fall_back(db: &Connection, sequence: u32) -> Result<()> {
    let sql = format!(
        "UPDATE files SET coding = 'plain', {RESET}, sent = 0
         WHERE id = (SELECT provides FROM outbox WHERE sequence = ? AND kind = 'attach_original')"
    );
    db::run(db, &sql, [sequence])?;
    Ok(())
}

/// Drops the coding of the file that a command attaches, because that command has its verdict.
pub(crate) fn release(db: &Connection, sequence: u32) -> Result<()> {
    let sql = format!(
        "UPDATE files SET coding = 'plain', {RESET}, sent = info ->> 'bytes'
         WHERE id = (SELECT provides FROM outbox WHERE sequence = ?) AND coding <> 'plain'"
    );
    db::run(db, &sql, [sequence])?;
    Ok(())
}

/// Drops every coding, to be made again if it is wanted.
pub(crate) fn drop_all(db: &Connection) -> Result<()> {
    let sql = format!(
        "UPDATE files SET coding = 'due', {RESET}, sent = 0
         WHERE coding <> 'plain' AND coding = 'lepton'"
    );
    db::run(db, &sql, ())?;
    Ok(())
}
