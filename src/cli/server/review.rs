//! The review list, and the office's rulings on it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Subcommand;
use clap::builder::NonEmptyStringValueParser;
use jiff::tz::TimeZone;

use super::format::Format;
use super::lists::mention_declined;
use crate::cli::output::{self, Each, local_in, say};
use crate::common::{CommandId, FileId, Now};
use crate::db::file::private_file;
use crate::server::{Database, RefusedWork, refused_work_json};

#[derive(Debug, clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    format: Format,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Apply the work after all
    Accept {
        id: CommandId,
        /// The job that it belongs to, if the server does not know its own
        #[arg(long)]
        job: Option<String>,
    },
    /// Let the refusal stand
    Dismiss {
        id: CommandId,
        /// For the technician to read
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Ask the technician for a correction
    Return {
        id: CommandId,
        /// For the technician to read
        #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
        reason: String,
    },
    /// Save one of an entry's files, to look at it before ruling
    File {
        id: CommandId,
        /// Which of its files, from 1
        number: usize,
        /// A file that does not exist yet
        to: PathBuf,
    },
}

pub(super) fn run(args: Args, database: &mut Database) -> Result<()> {
    let Some(command) = args.command else { return list(database, args.format) };
    let now = &Now::read();
    match command {
        Command::Accept { id, job } => {
            database.accept(now, id, job.as_deref())?;
            say("Accepted.");
        }
        Command::Dismiss { id, reason } => {
            database.dismiss(now, id, &reason.unwrap_or_default())?;
            say("Dismissed.");
        }
        Command::Return { id, reason } => {
            database.send_back(now, id, &reason)?;
            say("Returned.");
        }
        Command::File { id, number, to } => {
            let file = database.file_in_review(id, number)?;
            save(database, file.id, &to)?;
            say(match file.original {
                Some(_) => "Saved its viewing copy, a JPEG. The original has not arrived yet.",
                None => "Saved.",
            });
        }
    }
    Ok(())
}

fn list(database: &Database, format: Format) -> Result<()> {
    let refused = database.review()?;
    if format.json {
        return output::json(&Each(&refused, refused_work_json));
    }
    let header = ["ID", "JOB", "TECHNICIAN", "RECEIVED", "REASON", "WORK", "CHANGED"];
    let zone = &database.time_zone()?;
    output::table(header, refused.into_iter().map(|it| entry_row(it, zone)))?;
    mention_declined(database.declined_jobs()?.len());
    Ok(())
}

/// A file that cannot be written whole is removed again.
fn save(database: &Database, file: FileId, path: &Path) -> Result<()> {
    let created = private_file().create_new(true).open(path);
    let mut out = created.with_context(|| format!("cannot create {}", path.display()))?;
    if let Err(error) = database.read_file(file, &mut out) {
        fs::remove_file(path)?;
        return Err(error.into());
    }
    Ok(())
}

fn entry_row(entry: RefusedWork, zone: &TimeZone) -> [String; 7] {
    let mut changes = Vec::from_iter(entry.refusal.changes.iter().map(ToString::to_string));
    changes.extend(entry.amends.iter().map(ToString::to_string));
    let returned = if entry.returned.is_some() { " (returned)" } else { "" };
    [
        entry.id.to_string(),
        entry.job.unwrap_or_default(),
        entry.technician,
        local_in(zone, entry.received_at),
        format!("{}{returned}", entry.refusal.reason),
        entry.command.map_or(entry.refusal.detail, |command| command.action.summary()),
        changes.join("; "),
    ]
}
