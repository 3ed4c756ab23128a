//! Spreadsheets and CSV files, as rows of clean text that know their line.
//!
//! The kind of file is told from its bytes, never its name. Empty rows are left out, hidden rows
//! are marked, and a merged cell is in every row that it covers.
//!
//! A cell has two texts. Its value loses nothing: a date is in ISO 8601, and a number has all its
//! digits and any leading zeros. What the spreadsheet shows is kept beside that where it differs.

mod archive;
mod cell;
mod delimited;
mod error;
mod format;
mod grid;
mod look;
mod ods;
mod sheet;
mod xls;
mod xlsx;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::Encoding;

pub(super) use self::cell::serial_text;
pub use self::error::FileError;
pub use self::error::MOST_BYTES;
pub(super) use self::look::Unreadable;
pub(super) use self::sheet::{Known, Record, Sheet, clean};

pub(super) fn load(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let size = File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    if size as u64 > MOST_BYTES { Err(FileError::TooLarge) } else { Ok(bytes) }
}

/// Reads .xlsx, .xls, .ods or delimited text. `known` helps to find the last one's separator.
pub(super) fn read(bytes: &[u8], known: Known<'_>) -> Result<Vec<Sheet>, FileError> {
    read_encoded(bytes, known, encoding_rs::UTF_8)
}

/// As [`read`], where text with no byte-order mark is in `encoding`.
pub(super) fn read_encoded(
    bytes: &[u8],
    known: Known<'_>,
    encoding: &'static Encoding,
) -> Result<Vec<Sheet>, FileError> {
    const ZIP: &[u8] = b"PK\x03\x04";
    const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";
    let sheets = if bytes.starts_with(ZIP) {
        let archive = archive::Archive::open(bytes)?;
        if archive.has(ods::CONTENT) { ods::read(archive)? } else { xlsx::read(bytes, archive)? }
    } else if bytes.starts_with(COMPOUND_FILE) {
        xls::read(bytes)?
    } else {
        vec![delimited::read(bytes, known, encoding)?]
    };
    if sheets.iter().all(|it| it.records.is_empty()) { Err(FileError::Empty) } else { Ok(sheets) }
}
