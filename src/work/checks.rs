//! The checks on text that the kinds of work share, and the ways in which a payload can fail.

use thiserror::Error;

use crate::common::email::BadAddress;
use crate::common::limits::{FILE_BYTES, REPORT_VERSIONS};

/// Why no server would take a payload.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum Invalid {
    #[error("the {0} is empty")]
    Empty(&'static str),
    #[error("the {0} is longer than {1} characters")]
    TooLong(&'static str, usize),
    #[error("the {0} holds a NUL character")]
    Nul(&'static str),
    #[error("a report can have at most {1} {0}")]
    TooMany(&'static str, usize),
    #[error("a file must hold between 1 byte and {} GiB", FILE_BYTES >> 30)]
    FileSize,
    #[error("a part's quantity must be more than zero")]
    Quantity,
    #[error("the signature is not among the report's files")]
    Signature,
    #[error("the original is not the one that its viewing copy describes")]
    Original,
    #[error("a caption must be one line, about one of the report's files")]
    Caption,
    #[error(transparent)]
    Address(#[from] BadAddress),
    #[error("an amendment's version must be from 2 to {REPORT_VERSIONS}")]
    ReportVersion,
    #[error("a job's version is 16 hexadecimal digits")]
    Version,
    #[error("it ends before it begins")]
    EndsBeforeStart,
    #[error("it is longer than 24 hours")]
    OverADay,
}

/// Checks a text that must not be blank. `what` names it in the error.
pub(super) fn required(what: &'static str, text: &str, max_chars: usize) -> Result<(), Invalid> {
    if text.trim().is_empty() {
        return Err(Invalid::Empty(what));
    }
    optional(what, text, max_chars)
}

/// Checks a text that may be blank.
pub(super) fn optional(what: &'static str, text: &str, max_chars: usize) -> Result<(), Invalid> {
    if text.chars().count() > max_chars {
        return Err(Invalid::TooLong(what, max_chars));
    }
    // PostgreSQL cannot store it.
    if text.contains('\0') {
        return Err(Invalid::Nul(what));
    }
    Ok(())
}
