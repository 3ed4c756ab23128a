//! A sheet as rows of clean text, whichever kind of file it came from.

use ssfmt::DateSystem;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::look::{Look, Unreadable};

/// How far down a header may lie, under titles and the like.
pub(super) const HEADER_ROWS: usize = 30;

#[derive(Debug, Default)]
pub(in crate::formats) struct Sheet {
    /// Empty for a CSV file.
    pub(in crate::formats) name: String,
    pub(in crate::formats) hidden: bool,
    /// The day from which its serial numbers count.
    pub(in crate::formats) date_system: DateSystem,
    pub(in crate::formats) records: Vec<Record>,
}

#[derive(Debug, Default)]
pub(in crate::formats) struct Record {
    /// As an editor or a spreadsheet numbers it.
    pub(in crate::formats) line: u64,
    /// The cells' values. The last is not empty.
    pub(in crate::formats) cells: Vec<String>,
    /// In text, how many cells it was written with, empty ones included.
    pub(in crate::formats) width: usize,
    /// Whether it was hidden by hand, by a filter or in a closed group.
    pub(in crate::formats) hidden: bool,
    /// Whether a merged cell reaches into it from above.
    pub(in crate::formats) is_merged: bool,
    /// The columns of the cells that hold something and have a line through them.
    pub(in crate::formats) struck_out: Vec<usize>,
    /// The cells that do not look like their values, by column.
    pub(super) looks: Vec<(usize, Look)>,
}

/// Tells the names of columns from other text.
pub(in crate::formats) type Known<'a> = &'a dyn Fn(&str) -> bool;

impl Record {
    /// A row of cells that look like their values.
    pub(in crate::formats) fn new(line: u64, mut cells: Vec<String>) -> Self {
        let width = cells.len();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Self { line, cells, width, ..Self::default() }
    }

    pub(in crate::formats) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// A cell's value, if the file holds it.
    pub(in crate::formats) fn value(&self, column: usize) -> Result<&str, Unreadable> {
        match self.look(column) {
            Some(Look::Unreadable(Unreadable::UnknownFormat) | Look::Shown(_)) | None => {
                Ok(self.cell(column))
            }
            Some(Look::Unreadable(cause)) => Err(*cause),
        }
    }

    /// A cell as the spreadsheet shows it.
    pub(in crate::formats) fn shown(&self, column: usize) -> Result<&str, Unreadable> {
        match self.look(column) {
            Some(Look::Shown(text)) => Ok(text),
            Some(Look::Unreadable(cause)) => Err(*cause),
            None => Ok(self.cell(column)),
        }
    }

    /// A cell's name in a spreadsheet, such as `AB7`.
    pub(in crate::formats) fn cell_name(&self, column: usize) -> String {
        let mut name = self.line.to_string();
        let mut rest = column + 1;
        while rest > 0 {
            name.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        name
    }

    pub(super) fn look(&self, column: usize) -> Option<&Look> {
        let found = self.looks.binary_search_by_key(&column, |(at, _)| *at);
        found.ok().map(|index| &self.looks[index].1)
    }
}

impl Sheet {
    /// The header, which is the early row with the most known names, and the rows below it.
    pub(in crate::formats) fn split(&self, known: Known<'_>) -> Option<(&Record, &[Record])> {
        let score = |record: &Record| record.cells.iter().filter(|cell| known(cell)).count();
        let early = self.records.iter().enumerate().take(HEADER_ROWS);
        let (index, header) = early.rev().max_by_key(|(_, it)| (score(it), it.cells.len()))?;
        Some((header, &self.records[index + 1..]))
    }
}

/// Text without what only tells of the program that wrote it: trimmed, and composed (NFC).
pub(in crate::formats) fn clean(text: &str) -> String {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\0\u{FEFF}\u{200B}".contains(c));
    if !text.contains(['\0', '\r', '\u{A0}']) && (text.is_ascii() || is_nfc(text)) {
        return text.into();
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ");
    text.nfc().filter(|&c| c != '\0').collect()
}
