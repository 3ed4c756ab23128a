//! Why a file cannot be read, and the limits on its size.

use std::io;

pub const MOST_BYTES: u64 = 200 << 20;

/// Cells up to the last that is filled in each row.
pub(super) const MOST_CELLS: usize = 20_000_000;

/// Why a file cannot be read as a table at all.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than {} MiB or {MOST_CELLS} cells", MOST_BYTES >> 20)]
    TooLarge,
    #[error("the workbook unpacks to too much: save the table alone, or as CSV")]
    UnpacksTooLarge,
    #[error("the workbook has a cell too far from the others: delete it, or save it as .xlsx")]
    TooSparse,
    #[error("the workbook is damaged or locked with a password ({0})")]
    Workbook(String),
    #[error("the file is {0}, which cannot be read: save it as .xlsx, .ods or CSV")]
    OtherFormat(&'static str),
    #[error("line {line} is not {encoding} text: save the file as \"CSV UTF-8\" or as .xlsx")]
    Encoding { line: usize, encoding: &'static str },
    #[error("line {0} opens a quotation mark that is not closed")]
    OpenQuote(usize),
}

impl FileError {
    pub(super) fn damaged(error: impl ToString) -> Self {
        Self::Workbook(error.to_string())
    }
}
