//! The option that every listing takes.

use anyhow::Result;
use serde::Serialize;

use crate::cli::output::{JsonArray, Table};

/// How a listing is printed.
#[derive(Debug, Clone, Copy, clap::Args)]
pub(in crate::cli) struct Format {
    /// Print JSON, with every field
    #[arg(long)]
    pub(super) json: bool,
}

impl Format {
    /// Begins a listing in this format. The columns are for the table.
    pub(super) fn listing<const N: usize>(self, columns: [&str; N]) -> Listing<N> {
        if self.json {
            Listing::Json(JsonArray::new())
        } else {
            Listing::Table(Table::new(columns))
        }
    }
}

/// A list that is printed as its items are read.
pub(super) enum Listing<const N: usize> {
    Json(JsonArray),
    Table(Table<N>),
}

impl<const N: usize> Listing<N> {
    /// `row` gives the item's cells in a table.
    pub(super) fn push<T: Serialize>(
        &mut self,
        item: T,
        row: impl FnOnce(T) -> [String; N],
    ) -> Result<()> {
        match self {
            Self::Json(array) => array.push(&item),
            Self::Table(table) => table.push(row(item)),
        }
    }

    pub(super) fn finish(self) -> Result<()> {
        match self {
            Self::Json(array) => array.finish(),
            Self::Table(table) => table.finish(),
        }
    }
}
