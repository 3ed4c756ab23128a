//! The errors and warnings that compiling a form can give.

use std::fmt;

use crate::common::limits::LINE_CHARS;
use crate::formats::workbook::FileError;
use crate::language::{Phrase, ToPhrase, phrase, sequence};

/// A form travels whole in one reply.
pub(super) const MOST_FORM_BYTES: usize = 8 << 20;

/// Something said about one row of a workbook.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remark {
    pub sheet: String,
    pub row: u64,
    pub cause: String,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, row {}: {}", self.sheet, self.row, self.cause)
    }
}

/// Why a form cannot be published.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.to_phrase())]
pub enum FormError {
    #[error(transparent)]
    File(#[from] FileError),
    Name,
    NoSurvey,
    MisplacedRow(u64),
    TooLarge,
    Refused(Vec<Remark>),
}

impl ToPhrase for FormError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::File(error) => error.to_phrase(),
            Self::Name => phrase!("sheet-form-name", most = LINE_CHARS),
            Self::NoSurvey => phrase!("sheet-form-no-survey"),
            Self::MisplacedRow(line) => phrase!("sheet-form-misplaced-row", line),
            Self::TooLarge => phrase!("sheet-form-too-large", most = MOST_FORM_BYTES >> 20),
            Self::Refused(remarks) => {
                let remarks = Phrase::joined(remarks.iter().map(ToString::to_string), "\n");
                sequence![phrase!("sheet-form-refused"), ":\n", remarks]
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Remarks {
    pub(super) errors: Vec<Remark>,
    pub(super) warnings: Vec<Remark>,
}
