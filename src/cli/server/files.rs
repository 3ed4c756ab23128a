//! The office's commands that take a form in and write reports out.

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::{form, output};
use crate::common::Now;
use crate::server::ServerFolder;

#[derive(Debug, clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Publish an XLSForm as the next version of a form
    AddForm(form::Source),
    /// Write the accepted reports as CSV and printable HTML, with their files
    Export { dir: PathBuf },
}

pub(super) fn run(command: Command, folder: ServerFolder<'_>) -> Result<()> {
    let now = &Now::read();
    match command {
        Command::AddForm(source) => {
            let form = source.compile()?;
            let published = folder.open_or_create()?.publish_form(now, &form)?;
            let state = if published.changed { "published" } else { "unchanged" };
            output::line(format_args!("{}: version {}, {state}", form.name, published.version))
        }
        Command::Export { dir } => {
            let database = folder.open()?;
            let count = database.export_reports(&dir, database.time_zone()?)?;
            output::line(format_args!("reports: {count} written to {}", dir.display()))
        }
    }
}
