//! Why the office could not do something, and what a device is told when the database fails.

use std::io;
use std::path::PathBuf;

use thiserror::Error;

use super::bad_rows::BadRows;
use crate::common::FileInfo;
use crate::common::text::size;
use crate::db;
use crate::formats::{ExportError, FieldsError};
use crate::protocol::{Problem, ProblemCode};
use crate::work::{BadRow, JobStatus};

/// Why an action of the office had no effect.
#[derive(Debug, Error)]
pub enum Error {
    #[error(transparent)]
    Db(#[from] db::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Bundle(#[from] crate::protocol::bundle::Error),
    #[error(transparent)]
    Problem(#[from] Problem),
    #[error("there is no {kind} {name:?}")]
    Unknown { kind: &'static str, name: String },
    #[error("job {number} is {}, so it cannot be {action}", status.label())]
    WrongStatus { number: String, status: JobStatus, action: &'static str },
    #[error("{0}")]
    Refused(String),
    #[error("nothing was imported:{}", BadRows(bad))]
    Rows { bad: Vec<BadRow>, good_rows: usize },
    #[error(transparent)]
    Fields(#[from] FieldsError),
    #[error(transparent)]
    Export(#[from] ExportError),
    /// Another error, with the file or folder that it is about.
    #[error("cannot {action} {}", path.display())]
    AtPath { action: &'static str, path: PathBuf, source: Box<Error> },
    #[error("the database is damaged: {0}")]
    Damaged(String),
    #[error("file {} is damaged or missing; `jobsheet server check` says more", .0.id)]
    DamagedFile(Box<FileInfo>),
    #[error("file {} was damaged, and no whole copy of it was left", .0.id)]
    LostFile(Box<FileInfo>),
    #[error("this server does not know that cursor, as after a restore; read again with none")]
    UnknownCursor,
    #[error(
        "those reports' files come to {}, and one download holds {}; choose fewer, or run \
         `jobsheet server export`", size(*bytes), size(*most_bytes)
    )]
    ExportTooLarge { bytes: u64, most_bytes: u64 },
    #[error("there is a user {0:?} already")]
    UserExists(String),
    #[error("the name or the password is wrong")]
    WrongPassword,
    #[error("this link has been used, replaced or has expired; ask an admin for a new one")]
    DeadLink,
    /// Someone else has changed a job since the office read it, in a way that bears on this action.
    #[error("someone has changed job {number} since you looked at it, so nothing was done")]
    Overtaken { number: String },
    #[error("the server is stopping")]
    Stopping,
    #[error("the certificate or its key cannot be used: {0}")]
    Tls(String),
}

impl Error {
    pub(super) fn unknown(kind: &'static str, name: impl ToString) -> Self {
        Self::Unknown { kind, name: name.to_string() }
    }

    /// Whether what is stored is not what was written.
    pub fn is_damage(&self) -> bool {
        match self {
            Self::AtPath { source, .. } => source.is_damage(),
            Self::Damaged(_) | Self::DamagedFile(_) | Self::Db(db::Error::Damaged) => true,
            _ => false,
        }
    }

    pub(super) fn at_path(self, action: &'static str, path: impl Into<PathBuf>) -> Self {
        Self::AtPath { action, path: path.into(), source: self.into() }
    }

    /// Passes over a full disk, for a step that can wait until there is room.
    pub(super) fn unless_disk_full(self) -> Result<(), Self> {
        match self {
            Self::Db(db::Error::DiskFull) => Ok(()),
            Self::Io(error) if error.kind() == io::ErrorKind::StorageFull => Ok(()),
            error => Err(error),
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Db(error.into())
    }
}

impl From<db::Error> for Problem {
    /// A fault of the whole machine has a code of its own, so that no device holds it against a command.
    fn from(error: db::Error) -> Self {
        tracing::error!(%error, "the database failed");
        match error {
            db::Error::DiskFull | db::Error::Disk | db::Error::ReadOnly => {
                Self::new(ProblemCode::DiskFull, "the server's disk is full, or cannot be written")
            }
            db::Error::Busy => Self::new(ProblemCode::Busy, "the server's database is busy"),
            _ => Self::new(ProblemCode::Internal, "the server failed; its log has the cause"),
        }
    }
}

impl From<rusqlite::Error> for Problem {
    fn from(error: rusqlite::Error) -> Self {
        db::Error::from(error).into()
    }
}
