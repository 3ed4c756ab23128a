//! Uploads that hold another file in Lepton. Once such an upload is whole it is decoded, and the
//! result is stored as if the device had uploaded that file.
//!
//! The decoding itself happens between two transactions, and is not done here.

use rusqlite::params;

use super::access::authenticate;
use crate::common::{FileId, Now};
use crate::db::{Text, one, rows, run};
use crate::lepton;
use crate::protocol::{Problem, ProblemCode};
use crate::server::Database;
use crate::server::records::uploads::{self, UploadProgress};

/// The size of the rows that a decoded file is stored in.
const CHUNK_BYTES: usize = 256 << 10;

/// A whole upload that has yet to be decoded.
struct Undecoded {
    row: i64,
    decodes_to: FileId,
}

impl Database {
    /// As [`Database::create_upload`], for an upload that holds the file `decodes_to` in Lepton.
    pub fn create_coded_upload(
        &mut self,
        now: &Now,
        token: &str,
        id: FileId,
        length: u64,
        decodes_to: FileId,
    ) -> Result<UploadProgress, Problem> {
        if id == decodes_to {
            let message = "a coded upload needs an id of its own";
            return Err(Problem::new(ProblemCode::BadRequest, message));
        }
        if length > lepton::MAX_BYTES {
            let message = format!("a coded upload holds at most {} MiB", lepton::MAX_BYTES >> 20);
            return Err(Problem::new(ProblemCode::FileTooLarge, message));
        }
        self.write(now, |tx| {
            let progress = uploads::create(tx, &authenticate(tx, token)?, id, length)?;
            let sql = "UPDATE uploads SET decodes_to = ?, decoding = 'due'
                       WHERE id = ? AND received = 0";
            run(tx, sql, params![Text(decodes_to), Text(id)])?;
            Ok(progress)
        })
    }

    /// Whether an upload is whole, coded, and not yet decoded.
    pub fn is_undecoded(&self, id: FileId) -> Result<bool, Problem> {
        Ok(undecoded(&self.db, id)?.is_some())
    }

    /// The bytes of such an upload.
    pub fn undecoded_bytes(&self, id: FileId) -> Result<Option<Vec<u8>>, Problem> {
        let Some(upload) = undecoded(&self.db, id)? else { return Ok(None) };
        let sql = "SELECT bytes FROM chunks WHERE upload = ? ORDER BY start";
        let chunks: Vec<Vec<u8>> = rows(&self.db, sql, [upload.row], |row| row.get("bytes"))?;
        Ok(Some(chunks.concat()))
    }

    /// Stores what an upload decoded to, or with `None` that it could not be decoded.
    ///
    /// A failure is not reported. The file is then missing, and the device sends it plain.
    pub fn finish_decoding(
        &mut self,
        now: &Now,
        token: &str,
        id: FileId,
        decoded: Option<&[u8]>,
    ) -> Result<(), Problem> {
        self.write(now, |tx| {
            let actor = authenticate(tx, token)?;
            uploads::authorise(tx, &actor, id)?;
            let Some(Undecoded { row, decodes_to }) = undecoded(tx, id)? else { return Ok(()) };
            let sql = "UPDATE uploads SET decoding = ? WHERE n = ?";
            run(tx, "DELETE FROM chunks WHERE upload = ?", [row])?;
            // From here on the file counts against the device's allowance, in this upload's place.
            run(tx, sql, params!["done", row])?;
            let length = decoded.map_or(0, <[u8]>::len) as u64;
            match uploads::create(tx, &actor, decodes_to, length) {
                Ok(progress) => {
                    let mut offset = progress.offset;
                    let lacking = &decoded.unwrap_or_default()[offset as usize..];
                    for chunk in lacking.chunks(CHUNK_BYTES) {
                        offset = uploads::append(tx, &actor, decodes_to, offset, chunk)?.offset;
                    }
                }
                Err(problem) if problem.code.status() >= 500 => return Err(problem),
                // There is no file, or its id is taken, or there is no room for it.
                Err(_) => _ = run(tx, sql, params!["failed", row])?,
            }
            Ok(())
        })
    }
}

fn undecoded(db: &rusqlite::Connection, id: FileId) -> rusqlite::Result<Option<Undecoded>> {
    let sql = "SELECT n, decodes_to FROM uploads
               WHERE id = ? AND decoding = 'due' AND received = length";
    one(db, sql, [Text(id)], |row| {
        Ok(Undecoded { row: row.get("n")?, decodes_to: Text::at(row, "decodes_to")? })
    })
}
