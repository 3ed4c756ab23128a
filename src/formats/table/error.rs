//! Why no row of a sheet can be read.

use crate::common::text::quoted;
use crate::formats::workbook::FileError;
use crate::language::{Phrase, ToPhrase, phrase};

/// A fault of the whole sheet. The fault of one row is a `BadRow`.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.to_phrase())]
pub enum TableError {
    #[error(transparent)]
    File(FileError),
    Encoding {
        line: usize,
        encoding: &'static str,
    },
    UnknownField {
        field: String,
        fields: Vec<&'static str>,
    },
    UnknownSheet {
        sheet: String,
        sheets: Vec<String>,
    },
    SeveralSheets(Vec<String>),
    UnknownColumn {
        column: String,
        columns: Vec<String>,
    },
    TwoColumns(String),
    Missing {
        fields: Vec<&'static str>,
        first: &'static str,
        columns: Vec<String>,
    },
    Overlooked {
        field: &'static str,
        column: String,
    },
    NoRows,
    AllHidden,
}

/// Those that name options are for the command line. The office's pages have their own words.
impl ToPhrase for TableError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::File(error) => error.to_phrase(),
            Self::Encoding { line, encoding } => Phrase::from(format!(
                "line {line} is not {encoding} text: name the file's encoding with --encoding, \
                 such as windows-1252 (Western) or windows-1256 (Arabic), or save it as \
                 \"CSV UTF-8\""
            )),
            Self::UnknownField { field, fields } => phrase!(
                "sheet-unknown-field",
                field = quoted(field),
                fields = Phrase::listed(fields)
            ),
            Self::UnknownSheet { sheet, sheets } => phrase!(
                "sheet-unknown-sheet",
                sheet = quoted(sheet),
                sheets = Phrase::listed(sheets)
            ),
            Self::SeveralSheets(sheets) => format!(
                "several sheets could be meant ({}): choose one with --sheet NAME",
                sheets.join(", ")
            )
            .into(),
            Self::UnknownColumn { column, columns } => phrase!(
                "sheet-unknown-column",
                column = quoted(column),
                columns = Phrase::listed(columns)
            ),
            Self::TwoColumns(column) => phrase!("sheet-two-columns", column = quoted(column)),
            Self::Missing { fields, first, columns } => format!(
                "no column was recognised as {}: give --map {first}=COLUMN or \
                 --set {first}=VALUE. The columns are {}",
                fields.join(" or as "),
                columns.join(", ")
            )
            .into(),
            Self::Overlooked { field, column } => format!(
                "the column {column:?} looks like each row's {field}: give \
                 --map \"{field}={column}\" if it is, or --map {field}= if it is not"
            )
            .into(),
            Self::NoRows => phrase!("sheet-no-rows"),
            Self::AllHidden => phrase!("sheet-all-hidden"),
        }
    }
}

impl From<FileError> for TableError {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Encoding { line, encoding } => Self::Encoding { line, encoding },
            other => Self::File(other),
        }
    }
}
