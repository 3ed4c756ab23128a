//! Why a file cannot be read, and the limits on its size.

use std::io;

use crate::language::{Phrase, ToPhrase, phrase};

pub const MOST_BYTES: u64 = 200 << 20;

/// Cells up to the last that is filled in each row.
pub(super) const MOST_CELLS: usize = 20_000_000;

/// Why a file cannot be read as a table at all.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.to_phrase())]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    Empty,
    TooLarge,
    UnpacksTooLarge,
    TooSparse,
    Workbook(String),
    OtherFormat(Phrase),
    Encoding {
        line: usize,
        encoding: &'static str,
    },
    OpenQuote(usize),
}

impl ToPhrase for FileError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Io(error) => error.to_phrase(),
            Self::Empty => phrase!("sheet-empty"),
            Self::TooLarge => {
                phrase!("sheet-too-large", size = MOST_BYTES >> 20, cells = MOST_CELLS)
            }
            Self::UnpacksTooLarge => phrase!("sheet-unpacks-too-large"),
            Self::TooSparse => phrase!("sheet-too-sparse"),
            Self::Workbook(cause) => phrase!("sheet-damaged", cause),
            Self::OtherFormat(format) => phrase!("sheet-other-format", format),
            Self::Encoding { line, encoding } => phrase!("sheet-wrong-encoding", line, encoding),
            Self::OpenQuote(line) => phrase!("sheet-open-quote", line),
        }
    }
}

impl FileError {
    pub(super) fn damaged(error: impl ToString) -> Self {
        Self::Workbook(error.to_string())
    }
}
