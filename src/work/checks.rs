//! The checks on text that the kinds of work share, and the ways in which a payload can fail.

use thiserror::Error;

use crate::common::email::BadAddress;
use crate::common::limits::{FILE_BYTES, REPORT_VERSIONS};
use crate::language::{Phrase, ToPhrase, phrase};

/// Why no server would take a payload.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[error("{}", self.to_phrase())]
pub enum Invalid {
    Empty(Phrase),
    TooLong(Phrase, usize),
    Nul(Phrase),
    TooMany(Phrase, usize),
    FileSize,
    Quantity,
    Signature,
    Original,
    Caption,
    #[error(transparent)]
    Address(#[from] BadAddress),
    ReportVersion,
    Version,
    EndsBeforeStart,
    OverADay,
}

impl ToPhrase for Invalid {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Empty(what) => phrase!("invalid-empty", what),
            Self::TooLong(what, count) => phrase!("invalid-too-long", what, count),
            Self::Nul(what) => phrase!("invalid-holds-nul-character", what),
            Self::TooMany(what, most) => phrase!("invalid-too-many", most, what),
            Self::FileSize => phrase!("invalid-file-size", most = FILE_BYTES >> 30),
            Self::Quantity => phrase!("invalid-part-quantity"),
            Self::Signature => phrase!("invalid-signature"),
            Self::Original => phrase!("invalid-original"),
            Self::Caption => phrase!("invalid-caption"),
            Self::Address(error) => error.to_phrase(),
            Self::ReportVersion => {
                phrase!("invalid-amendment-version", report_versions = REPORT_VERSIONS)
            }
            Self::Version => phrase!("invalid-job-version"),
            Self::EndsBeforeStart => phrase!("invalid-ends-before-begins"),
            Self::OverADay => phrase!("invalid-longer-than-24-hours"),
        }
    }
}

/// Checks a text that must not be blank. `what` names it in the error.
pub(super) fn required(what: Phrase, text: &str, max_chars: usize) -> Result<(), Invalid> {
    if text.trim().is_empty() {
        return Err(Invalid::Empty(what));
    }
    optional(what, text, max_chars)
}

/// Checks a text that may be blank.
pub(super) fn optional(what: Phrase, text: &str, max_chars: usize) -> Result<(), Invalid> {
    if text.chars().count() > max_chars {
        return Err(Invalid::TooLong(what, max_chars));
    }
    // PostgreSQL cannot store it.
    if text.contains('\0') {
        return Err(Invalid::Nul(what));
    }
    Ok(())
}
