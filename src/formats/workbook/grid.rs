//! Gathers a workbook's cells into rows, within limits that hold for the whole workbook.
//!
//! Only rows that hold something take memory, so a stray cell far down costs nothing.

use std::ops::Range;

use calamine::Dimensions;

use super::cell::Cell;
use super::error::{FileError, MOST_CELLS};
use super::look::Look;
use super::sheet::Record;

/// Bytes of text, which a workbook may hold far more of than its size suggests.
const MOST_TEXT: usize = 256 << 20;
/// Bytes that merged and repeated cells may add. A few bytes of a file can ask for any number.
const MOST_COPIED: usize = 64 << 20;
/// Roughly the memory that a cell and a row take, besides their text, on their way to a server.
const CELL_BYTES: usize = 64;
const ROW_BYTES: usize = 1024;

/// A row and a column, each counted from zero.
pub(super) type Position = (u32, u32);

/// What a sheet says of its rows and cells, apart from their values.
#[derive(Debug, Default)]
pub(super) struct Outline {
    pub(super) hidden_rows: Vec<Range<u32>>,
    pub(super) merged: Vec<Dimensions>,
}

#[derive(Default)]
pub(super) struct Grid {
    /// The rows of the sheet that is being read, in order.
    records: Vec<Record>,
    cells: usize,
    text: usize,
    copied: usize,
}

fn line_of(row: u32) -> u64 {
    u64::from(row) + 1
}

impl Grid {
    pub(super) fn put(&mut self, (row, column): Position, cell: Cell) -> Result<(), FileError> {
        if cell.value.is_empty() {
            return Ok(());
        }
        let line = line_of(row);
        let index = match self.records.last_mut() {
            Some(last) if last.line == line => self.records.len() - 1,
            Some(last) if last.line > line => {
                let found = self.records.binary_search_by_key(&line, |record| record.line);
                found.unwrap_or_else(|index| self.insert_row(index, line))
            }
            last => {
                if let Some(last) = last {
                    last.cells.shrink_to_fit();
                }
                self.insert_row(self.records.len(), line)
            }
        };
        self.set(index, column as usize, cell)
    }

    fn insert_row(&mut self, index: usize, line: u64) -> usize {
        self.records.insert(index, Record { line, ..Record::default() });
        index
    }

    /// Fills each of `rows` alike, with each cell in its range of columns.
    pub(super) fn repeat(
        &mut self,
        rows: Range<u32>,
        cells: &[(Range<u32>, Cell)],
    ) -> Result<(), FileError> {
        if cells.is_empty() {
            return Ok(());
        }
        self.count_copies(rows.len().saturating_sub(1), ROW_BYTES)?;
        for (columns, cell) in cells {
            let places = rows.len().saturating_mul(columns.len());
            self.count_copies(places.saturating_sub(1), CELL_BYTES + cell.value.len())?;
        }
        for row in rows {
            for (columns, cell) in cells {
                columns.clone().try_for_each(|column| self.put((row, column), cell.clone()))?;
            }
        }
        Ok(())
    }

    /// Ends a sheet, and gives its rows.
    pub(super) fn finish(&mut self, outline: &Outline) -> Result<Vec<Record>, FileError> {
        for rows in &outline.hidden_rows {
            let indexes = self.indexes(line_of(rows.start)..line_of(rows.end));
            self.records[indexes].iter_mut().for_each(|record| record.hidden = true);
        }
        outline.merged.iter().try_for_each(|block| self.merge(block))?;
        let mut records = std::mem::take(&mut self.records);
        for record in &mut records {
            while record.cells.pop_if(|cell| cell.is_empty()).is_some() {}
        }
        records.retain(|record| !record.cells.is_empty());
        Ok(records)
    }

    /// Gives a merged cell to each of its rows, in its first column, and drops what it covers.
    fn merge(&mut self, block: &Dimensions) -> Result<(), FileError> {
        let top = line_of(block.start.0);
        let first = block.start.1 as usize;
        let indexes = self.indexes(top..line_of(block.end.0) + 1);
        let corner = self.records[indexes.clone()].first().filter(|record| record.line == top);
        let cell = corner.map_or_else(Cell::default, |record| {
            let is_struck_out = record.struck_out.contains(&first);
            Cell {
                is_struck_out,
                ..Cell::new(record.cell(first).into(), record.look(first).cloned())
            }
        });
        self.count_copies(indexes.len().saturating_sub(1), CELL_BYTES + cell.value.len())?;
        for index in indexes {
            let record = &mut self.records[index];
            let covered = first..=block.end.1 as usize;
            record.is_merged |= record.line > top;
            record.looks.retain(|(column, _)| !covered.contains(column));
            record.struck_out.retain(|column| !covered.contains(column));
            let cells = record.cells.iter_mut().take(covered.end() + 1).skip(first);
            cells.for_each(String::clear);
            if !cell.value.is_empty() {
                self.set(index, first, cell.clone())?;
            }
        }
        Ok(())
    }

    /// Where the rows on these lines are kept.
    fn indexes(&self, lines: Range<u64>) -> Range<usize> {
        let index = |line| self.records.partition_point(|record| record.line < line);
        index(lines.start)..index(lines.end.max(lines.start))
    }

    fn set(&mut self, index: usize, column: usize, cell: Cell) -> Result<(), FileError> {
        let record = &mut self.records[index];
        let width = record.cells.len().max(column + 1);
        self.cells += width - record.cells.len();
        self.text += cell.value.len();
        if let Some(Look::Shown(shown)) = &cell.look {
            self.text += shown.len();
        }
        if self.cells > MOST_CELLS {
            return Err(FileError::TooLarge);
        }
        if self.text > MOST_TEXT {
            return Err(FileError::UnpacksTooLarge);
        }
        record.cells.resize(width, String::new());
        record.cells[column] = cell.value;
        record.struck_out.extend(cell.is_struck_out.then_some(column));
        let place = record.looks.partition_point(|(at, _)| *at < column);
        if record.look(column).is_some() {
            record.looks.remove(place);
        }
        if let Some(look) = cell.look {
            record.looks.insert(place, (column, look));
        }
        Ok(())
    }

    fn count_copies(&mut self, copies: usize, bytes_each: usize) -> Result<(), FileError> {
        self.copied = self.copied.saturating_add(copies.saturating_mul(bytes_each));
        if self.copied > MOST_COPIED { Err(FileError::UnpacksTooLarge) } else { Ok(()) }
    }
}
