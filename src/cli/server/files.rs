//! The office's commands that take a form in and write reports out.

use std::path::PathBuf;

use anyhow::Result;

use super::filters::ReportArgs;
use super::progress::ProgressLine;
use crate::cli::{form, output};
use crate::common::Now;
use crate::server::{ExportContents, ServerFolder};

#[derive(Debug, clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Publish an XLSForm as the next version of a form
    AddForm(form::Source),
    /// Write the accepted reports as CSV and printable HTML, with their files
    ///
    /// Exporting again into one folder redoes no page or file that is there already.
    Export {
        dir: PathBuf,
        #[command(flatten)]
        filter: ReportArgs,
        /// Write the tables alone, with no pages or attached files
        #[arg(long)]
        no_files: bool,
    },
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
        Command::Export { dir, filter, no_files } => {
            let with_files = ExportContents::WithFiles { most_bytes: u64::MAX };
            let contents = if no_files { ExportContents::Tables } else { with_files };
            let mut on_progress = ProgressLine::new("Exporting").into_callback();
            let count =
                folder.open()?.export(now, &dir, &filter.into(), contents, &mut on_progress)?;
            drop(on_progress);
            output::line(format_args!("reports: {count} written to {}", dir.display()))
        }
    }
}
