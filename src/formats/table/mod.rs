//! Finds the table in a sheet of jobs, parts or stock, and reads its rows by field.
//!
//! What cannot be told apart is asked about, not guessed.

mod cells;
mod columns;
mod error;
mod field_names;
mod layout;
mod rows;
mod totals;

use std::collections::HashSet;
use std::path::Path;

use ssfmt::DateSystem;

pub(super) use self::cells::{Cells, ungrouped};
use self::columns::{Columns, Source};
pub(super) use self::columns::{Field, key};
pub use self::error::TableError;
pub use self::field_names::field_name;
pub use self::layout::Layout;
pub use self::rows::Rows;
use super::workbook::{self, Known, Record, Sheet};

/// A sheet's rows below its header. The first field that has a column identifies a row.
#[derive(Default)]
pub(super) struct Table {
    header: Record,
    records: Vec<Record>,
    /// In text, a cell beyond the header means that a separator has shifted the row.
    is_text: bool,
    date_system: DateSystem,
    sources: Vec<(&'static str, Source)>,
    hidden: usize,
    totals: usize,
}

impl Table {
    pub(super) fn open(path: &Path, fields: &[Field], layout: &Layout) -> Result<Self, TableError> {
        columns::check_names(fields, layout.map.iter().chain(&layout.set))?;
        let usual = fields.iter().flat_map(Field::headings);
        let names: HashSet<_> = usual.chain(layout.map.iter().map(|it| &*it.1)).map(key).collect();
        let known = |heading: &str| !heading.is_empty() && names.contains(&key(heading));
        let encoding = layout.encoding.unwrap_or(encoding_rs::UTF_8);
        let mut sheets = workbook::read_encoded(&workbook::load(path)?, &known, encoding)?;
        if let Some(wanted) = &layout.sheet {
            let all = sheets.iter().map(|sheet| sheet.name.clone()).collect();
            sheets.retain(|sheet| key(&sheet.name) == key(wanted));
            if sheets.is_empty() {
                return Err(TableError::UnknownSheet { sheet: wanted.clone(), sheets: all });
            }
        } else {
            sheets.retain(|sheet| !sheet.hidden);
        }

        let score = |sheet: &Sheet| {
            let (header, _) = sheet.split(&known)?;
            Some(header.cells.iter().filter(|it| known(it)).count())
        };
        sheets.sort_by_cached_key(|sheet| std::cmp::Reverse(score(sheet)));
        let mut found = Vec::new();
        let mut first_error = None;
        for sheet in sheets {
            let name = sheet.name.clone();
            match Self::of(sheet, &known, fields, layout) {
                Ok(table) => found.push((name, table)),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        if found.len() > 1 {
            return Err(TableError::SeveralSheets(found.into_iter().map(|it| it.0).collect()));
        }
        found.pop().map(|it| it.1).ok_or(first_error.unwrap_or(TableError::NoRows))
    }

    /// A table of one row, in which each field has the value that is paired with it.
    pub(super) fn of_values(
        fields: &[Field],
        values: &[(String, String)],
    ) -> Result<Self, TableError> {
        columns::check_names(fields, values)?;
        let source =
            |field: &Field| Some((field.name, Source::Constant(columns::given(values, field)?)));
        let sources = fields.iter().filter_map(source).collect();
        Ok(Self { records: vec![Record::default()], sources, ..Self::default() })
    }

    fn of(
        mut sheet: Sheet,
        known: Known<'_>,
        fields: &[Field],
        layout: &Layout,
    ) -> Result<Self, TableError> {
        let (_, below) = sheet.split(known).ok_or(TableError::NoRows)?;
        let mut records = sheet.records.split_off(sheet.records.len() - below.len());
        let header = sheet.records.pop().ok_or(TableError::NoRows)?;
        // A paged export repeats its header.
        records.retain(|record| record.cells != header.cells);
        let all = records.len();
        records.retain(|record| !record.hidden);
        let mut table = Self {
            sources: Columns::new(&header, &records, layout).sources(fields)?,
            is_text: sheet.name.is_empty(),
            date_system: sheet.date_system,
            hidden: all - records.len(),
            totals: 0,
            header,
            records,
        };
        table.drop_continuations();
        table.drop_totals();
        match (table.records.is_empty(), table.hidden) {
            (false, _) => Ok(table),
            (true, 0) => Err(TableError::NoRows),
            (true, _) => Err(TableError::AllHidden),
        }
    }

    /// Drops the lower rows of a job or header whose cells are merged, if they add nothing to it.
    fn drop_continuations(&mut self) {
        let columns: Vec<usize> = self.sources.iter().filter_map(|it| it.1.column()).collect();
        let continues = |record: &Record, above: &Record| {
            let repeats = |column: &usize| record.cell(*column) == above.cell(*column);
            let adds_nothing = |column| repeats(column) || record.cell(*column).is_empty();
            record.is_merged
                && columns.first().is_some_and(repeats)
                && columns.iter().all(adds_nothing)
        };
        self.records.dedup_by(|record, above| continues(record, above));
        if self.records.first().is_some_and(|first| continues(first, &self.header)) {
            self.records.remove(0);
        }
    }

    fn drop_totals(&mut self) {
        let identifier = self.sources.iter().find_map(|(_, source)| source.column());
        let all = self.records.len();
        totals::drop_from(&mut self.records, identifier);
        self.totals = all - self.records.len();
    }

    fn find(&self, field: &str) -> Option<&Source> {
        self.sources.iter().find(|(name, _)| *name == field).map(|(_, source)| source)
    }

    pub(super) fn has(&self, field: &str) -> bool {
        self.find(field).is_some()
    }

    /// Reads a field from nowhere, after all.
    pub(super) fn ignore(&mut self, field: &str) {
        self.sources.retain(|(name, _)| *name != field);
    }

    pub(super) fn share_a_column(&self, one: &str, other: &str) -> bool {
        matches!(self.find(one), Some(Source::Column(_))) && self.find(one) == self.find(other)
    }

    /// The different values that these fields have, in any row.
    pub(super) fn distinct(&self, fields: &[&str]) -> HashSet<&str> {
        let mut values = HashSet::new();
        for source in fields.iter().filter_map(|field| self.find(field)) {
            match source {
                Source::Column(at) => values.extend(self.records.iter().map(|it| it.cell(*at))),
                Source::Constant(value) => values.extend([value.as_str()]),
            }
        }
        values
    }

    fn is_read(&self, column: usize) -> bool {
        self.sources.iter().any(|(_, source)| source.column() == Some(column))
    }

    /// The heading and the cells of each named column from which no field is read.
    pub(super) fn unread_columns(
        &self,
    ) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
        let headings = self.header.cells.iter().enumerate();
        headings.filter(|(column, heading)| !heading.is_empty() && !self.is_read(*column)).map(
            |(column, heading)| {
                (heading.as_str(), self.records.iter().map(move |record| record.cell(column)))
            },
        )
    }
}
