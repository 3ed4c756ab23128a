//! Why the office could not do something, and what a device is told when the database fails.

use std::io;
use std::path::PathBuf;

use thiserror::Error;

use super::bad_rows::BadRows;
use crate::common::FileInfo;
use crate::common::text::{quoted, size};
use crate::db;
use crate::formats::{ExportError, FieldsError};
use crate::language::{Phrase, ToPhrase, phrase, sequence};
use crate::protocol::{Problem, ProblemCode};
use crate::work::{BadRow, JobStatus};

/// Why an action of the office had no effect.
#[derive(Debug, Error)]
#[error("{}", self.to_phrase())]
pub enum Error {
    #[error(transparent)]
    Db(#[from] db::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Bundle(#[from] crate::protocol::bundle::Error),
    #[error(transparent)]
    Problem(#[from] Problem),
    Unknown {
        kind: Phrase,
        name: String,
    },
    WrongStatus {
        number: String,
        status: JobStatus,
        action: Phrase,
    },
    Refused(Phrase),
    Rows {
        bad: Vec<BadRow>,
        good_rows: usize,
    },
    #[error(transparent)]
    Fields(#[from] FieldsError),
    #[error(transparent)]
    Export(#[from] ExportError),
    /// Another error, with the file or folder that it is about.
    AtPath {
        action: &'static str,
        path: PathBuf,
        source: Box<Error>,
    },
    Damaged(String),
    DamagedFile(Box<FileInfo>),
    LostFile(Box<FileInfo>),
    UnknownCursor,
    ExportTooLarge {
        bytes: u64,
        most_bytes: u64,
    },
    UserExists(String),
    WrongPassword,
    DeadLink,
    /// Someone else has changed a job since the office read it, in a way that bears on this action.
    Overtaken {
        number: String,
    },
    Stopping,
    Tls(String),
}

/// What only a command or the API can meet is in English alone.
impl ToPhrase for Error {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Db(error) => error.to_phrase(),
            Self::Io(error) => error.to_phrase(),
            Self::Fields(error) => error.to_phrase(),
            Self::Refused(why) => why.clone(),
            Self::Unknown { kind, name } => phrase!("office-unknown", kind, name = quoted(name)),
            Self::WrongStatus { number, status, action } => {
                phrase!("office-wrong-status", number, status = status.label(), action)
            }
            Self::Rows { bad, .. } => {
                sequence![phrase!("sheet-nothing-imported"), ":\n", BadRows(bad)]
            }
            Self::DamagedFile(file) => phrase!("office-file-damaged", file = file.id.to_string()),
            Self::LostFile(file) => phrase!("office-file-lost", file = file.id.to_string()),
            Self::ExportTooLarge { bytes, most_bytes } => {
                phrase!("office-export-too-large", size = size(*bytes), most = size(*most_bytes))
            }
            Self::UserExists(name) => phrase!("office-user-exists", name = quoted(name)),
            Self::WrongPassword => phrase!("office-wrong-password"),
            Self::DeadLink => phrase!("office-dead-link"),
            Self::Overtaken { number } => phrase!("office-overtaken", number),
            Self::Stopping => phrase!("office-stopping"),
            Self::Bundle(error) => error.to_string().into(),
            Self::Problem(problem) => problem.to_string().into(),
            Self::Export(error) => error.to_string().into(),
            Self::AtPath { action, path, .. } => {
                format!("cannot {action} {}", path.display()).into()
            }
            Self::Damaged(how) => format!("the database is damaged: {how}").into(),
            Self::UnknownCursor => {
                "this server does not know that cursor, as after a restore; read again with none"
                    .into()
            }
            Self::Tls(why) => format!("the certificate or its key cannot be used: {why}").into(),
        }
    }
}

impl Error {
    pub(super) fn unknown(kind: Phrase, name: impl ToString) -> Self {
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
