//! Reads each of a table's rows, and gathers their faults.

use super::Table;
use super::cells::Cells;
use crate::language::{Phrase, ToPhrase, phrase};
use crate::work::BadRow;

/// The rows of a sheet, as far as they could be read.
#[derive(Debug)]
pub struct Rows<T> {
    /// The rows in which the reader found no fault.
    pub rows: Vec<T>,
    /// Each fault of the other rows. One row may have several.
    pub bad: Vec<BadRow>,
    /// Each field that was read from a column, with that column's name.
    pub columns: Vec<(&'static str, String)>,
    /// The headings of the columns that were not read.
    pub ignored: Vec<String>,
    /// The numbers, from 1, of the columns that were not read because they have no heading.
    pub unnamed: Vec<usize>,
    /// How many rows were left out because the sheet hides them.
    pub hidden: usize,
    /// How many rows were left out because they only add up the others.
    pub totals: usize,
}

impl<T> Rows<T> {
    /// All the columns that were not read.
    pub fn unread(&self) -> Vec<Phrase> {
        let unnamed = self.unnamed.iter().map(|number| phrase!("sheet-unnamed-column", number));
        self.ignored.iter().map(ToPhrase::to_phrase).chain(unnamed).collect()
    }
}

impl Table {
    /// The numbers, from 1, of the columns that hold something but have no heading.
    fn unnamed_columns(&self) -> impl Iterator<Item = usize> {
        let width = self.records.iter().map(|record| record.cells.len()).max().unwrap_or(0);
        let is_filled = |column| self.records.iter().any(|record| !record.cell(column).is_empty());
        (0..width)
            .filter(move |&column| self.header.cell(column).is_empty() && is_filled(column))
            .map(|column| column + 1)
    }

    /// Makes something of each row, and gathers every complaint.
    pub(in crate::formats) fn read<T>(&self, mut make: impl FnMut(&mut Cells<'_>) -> T) -> Rows<T> {
        // Some programs end every row with a separator, which shifts nothing.
        let narrowest = self.records.iter().map(|it| it.width).min().unwrap_or(0);
        let usual_width = narrowest.max(self.header.width);
        let headings = self.header.cells.len();
        let mut rows = Vec::with_capacity(self.records.len());
        let mut bad = Vec::new();
        for record in &self.records {
            let mut cells = Cells::new(self, record);
            let overflows = record.cells.len() > headings
                || (record.cells.len() == headings && record.width > usual_width);
            if self.is_text && overflows {
                cells.refuse_row(phrase!("sheet-too-many-cells"), "");
            } else {
                let row = make(&mut cells);
                rows.extend(cells.faults.is_empty().then_some(row));
            }
            bad.append(&mut cells.faults);
        }
        let columns: Vec<_> = (self.sources.iter())
            .filter_map(|(field, source)| Some((*field, self.header.cell(source.column()?).into())))
            .collect();
        let ignored = self.unread_columns().map(|(heading, _)| heading.to_owned()).collect();
        let unnamed = self.unnamed_columns().collect();
        Rows { rows, bad, columns, ignored, unnamed, hidden: self.hidden, totals: self.totals }
    }
}
