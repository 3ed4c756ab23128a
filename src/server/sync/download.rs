//! A device's requests for files, and who may have which.

use std::ops::Range;

use super::access::authenticate;
use crate::common::{FileId, Now};
use crate::protocol::{Problem, ProblemCode};
use crate::server::Database;
use crate::server::records::{documents, visits};
use crate::server::storage::database::Tx;
use crate::server::storage::files::KeptFile;

/// Some of a file's bytes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FilePart {
    /// The length of the whole file.
    pub length: u64,
    pub bytes: Vec<u8>,
}

impl Database {
    /// Reads as much of `range` as lies within a file that the token's technician may have.
    pub fn download(
        &mut self,
        now: &Now,
        token: &str,
        id: FileId,
        range: Range<u64>,
    ) -> Result<FilePart, Problem> {
        let store = self.folder.as_ref().map(|folder| folder.files());
        let read = self.write(now, |tx| {
            let actor = authenticate(tx, token)?;
            let file = KeptFile::find(tx, id)?.ok_or_else(no_such_file)?;
            if actor.suspended || !may_have(tx, actor.technician, &file)? {
                return Err(no_such_file());
            }
            let length = file.info.bytes;
            let range = range.start.min(length)..range.end.min(length);
            Ok(file.read_range(tx, store.as_ref(), range).map(|bytes| FilePart { length, bytes }))
        })?;
        self.note_damage(read).map_err(|error| {
            tracing::error!(%error, "a file could not be read");
            Problem::new(ProblemCode::Internal, "the server cannot read its copy of the file")
        })
    }
}

/// The one place that decides who may fetch a file.
fn may_have(tx: &Tx<'_>, technician: i64, file: &KeptFile) -> rusqlite::Result<bool> {
    Ok(documents::is_for(tx, technician, file.upload)?
        || visits::may_read_file(tx, technician, file.info.id)?)
}

/// Says nothing of whether the file exists for someone else.
pub(crate) fn no_such_file() -> Problem {
    Problem::new(ProblemCode::NotFound, "there is no such file")
}
