//! Database failures, sorted by what a person can do about them.

use rusqlite::{ErrorCode, ffi};
use thiserror::Error;

use crate::language::{Phrase, ToPhrase, phrase};

/// Why the database could not be opened, read or written. A failed write has changed nothing.
#[derive(Debug, Error, strum::IntoStaticStr)]
#[error("{}", self.to_phrase())]
#[strum(serialize_all = "snake_case")]
pub enum Error {
    DiskFull,
    ReadOnly,
    Disk,
    CannotOpen,
    Damaged,
    TooNew,
    Busy,
    Stopped,
    Migration(Box<rusqlite_migration::Error>),
    Other(rusqlite::Error),
}

impl ToPhrase for Error {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::DiskFull => phrase!("disk-full"),
            Self::ReadOnly => phrase!("disk-read-only"),
            Self::Disk => phrase!("disk-failed"),
            Self::CannotOpen => phrase!("disk-store-unopenable"),
            Self::Damaged => phrase!("disk-store-damaged"),
            Self::TooNew => phrase!("disk-store-too-new"),
            Self::Busy => phrase!("disk-store-busy"),
            Self::Stopped => phrase!("disk-store-thread-stopped"),
            Self::Migration(cause) => {
                phrase!("disk-store-not-upgraded", cause = cause.to_string())
            }
            Self::Other(cause) => phrase!("disk-store-failed", cause = cause.to_string()),
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            Some(ErrorCode::SystemIoFailure) if is_bad_sector(&error) => Self::Damaged,
            Some(ErrorCode::SystemIoFailure) => Self::Disk,
            Some(ErrorCode::CannotOpen) => Self::CannotOpen,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            Some(ErrorCode::DatabaseBusy) => Self::Busy,
            _ => Self::Other(error),
        }
    }
}

fn is_bad_sector(error: &rusqlite::Error) -> bool {
    let code = error.sqlite_error().map(|error| error.extended_code);
    matches!(code, Some(ffi::SQLITE_IOERR_READ | ffi::SQLITE_IOERR_CORRUPTFS))
}

impl From<rusqlite_migration::Error> for Error {
    fn from(error: rusqlite_migration::Error) -> Self {
        use rusqlite_migration::{Error, MigrationDefinitionError};
        match error {
            Error::MigrationDefinition(MigrationDefinitionError::DatabaseTooFarAhead) => {
                Self::TooNew
            }
            Error::RusqliteError { err, .. } => err.into(),
            other => Self::Migration(other.into()),
        }
    }
}
