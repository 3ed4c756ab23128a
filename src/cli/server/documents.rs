//! `server attach`, `server detach` and `server documents`.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use jiff::tz::TimeZone;

use super::format::Format;
use crate::cli::output::{self, say};
use crate::common::{Now, text};
use crate::server::{AttachedDocument, Database, DocumentScope, DocumentSummary, NewDocument};

#[derive(Debug, clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Send a document, such as a drawing or a manual, to a job's technicians
    Attach(AttachArgs),
    /// Take a document off a job or its asset; terminals delete their copies
    Detach {
        job: String,
        /// Its name, or its id
        document: String,
    },
    /// List the documents of a job and its asset, or all documents
    Documents {
        job: Option<String>,
        #[command(flatten)]
        format: Format,
    },
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct AttachArgs {
    job: String,
    file: PathBuf,
    /// Attach it to the job's asset, so that every job on that asset has it
    #[arg(long)]
    asset: bool,
    /// What technicians see it as, in place of the file's name
    #[arg(long)]
    name: Option<String>,
    /// Remove the earlier documents of that name
    #[arg(long)]
    replace: bool,
}

pub(super) fn run(command: Command, database: &mut Database) -> Result<()> {
    match command {
        Command::Attach(args) => attach(&args, database)
            .with_context(|| format!("cannot attach {}", args.file.display())),
        Command::Detach { job, document } => {
            database.detach_document(&Now::read(), &job, &document)?;
            say(format_args!("{document} is removed."));
            Ok(())
        }
        Command::Documents { job, format } => {
            let documents = database.documents(job.as_deref())?;
            if format.json {
                return output::json(&documents);
            }
            let zone = &database.time_zone()?;
            output::table(
                ["NAME", "SIZE", "ADDED", "ON", "ID"],
                documents.iter().map(|it| row(it, zone)),
            )
        }
    }
}

fn attach(args: &AttachArgs, database: &mut Database) -> Result<()> {
    // Asked before opening, which would wait for ever on a pipe.
    let metadata = args.file.metadata()?;
    ensure!(metadata.is_file(), "this is not an ordinary file");
    let file_name = args.file.file_name().unwrap_or_default().to_string_lossy();
    let name = text::harmless(args.name.as_deref().unwrap_or(&file_name));
    let new = NewDocument {
        name: &name,
        bytes: metadata.len(),
        content: &mut File::open(&args.file)?,
        scope: if args.asset { DocumentScope::Asset } else { DocumentScope::Job },
        replaces_namesakes: args.replace,
    };
    let AttachedDocument { is_new, namesakes, .. } =
        database.attach_document(&Now::read(), &args.job, new)?;

    let state = if is_new { "is attached" } else { "was already attached" };
    let target = if args.asset { format!("the asset of {}", args.job) } else { args.job.clone() };
    say(format_args!("{name} {state} to {target}."));
    if namesakes > 0 && args.replace {
        say(format_args!("Earlier documents of that name that were removed: {namesakes}."));
    } else if namesakes > 0 {
        say(format_args!("Other documents of that name: {namesakes}. --replace removes them."));
    }
    Ok(())
}

fn row(document: &DocumentSummary, zone: &TimeZone) -> [String; 5] {
    let DocumentSummary { file, added_at, job, asset, address } = document;
    let holder = match (asset, address) {
        (Some(asset), Some(address)) if !address.is_empty() => format!("asset {asset}, {address}"),
        (Some(asset), _) => format!("asset {asset}"),
        (None, _) => job.clone().unwrap_or_default(),
    };
    [
        file.name.clone(),
        text::size(file.bytes).to_string(),
        added_at.in_figures(zone),
        holder,
        file.id.to_string(),
    ]
}
