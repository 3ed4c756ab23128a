//! The review list, and the office's rulings on it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Subcommand;
use clap::builder::NonEmptyStringValueParser;
use jiff::tz::TimeZone;

use super::format::Format;
use super::lists::mention_declined;
use crate::cli::output::{self, say};
use crate::common::{CommandId, FileId, Now};
use crate::db::file::private_file;
use crate::language::ToPhrase;
use crate::server::{
    Database, Discrepancy, RefusedWork, RequestScope, Settlement, StockFilter, discrepancy_json,
    refused_work_json,
};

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
    /// Put back the parts that a report took, since the count had left them out already
    AlreadyCounted { id: CommandId },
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
    let in_stock_review = database.discrepancies(&StockFilter::default())?;
    let is_about_stock = |id: CommandId| in_stock_review.iter().any(|it| it.stock_move.id == id.0);
    match command {
        Command::Accept { id, .. } | Command::Dismiss { id, .. } if is_about_stock(id) => {
            database.settle_discrepancy(now, id.0, Settlement::Stands)?;
            say("The quantity stands, and so does the report.");
        }
        Command::Return { id, .. } if is_about_stock(id) => {
            bail!(
                "that entry is about stock, and its report was accepted; dismiss it, or count the part"
            );
        }
        Command::AlreadyCounted { id } => {
            database.settle_discrepancy(now, id.0, Settlement::AlreadyCounted)?;
            say("The move is undone. The report stands.");
        }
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
    let discrepancies = database.discrepancies(&StockFilter::default())?;
    if format.json {
        let of_stock = discrepancies.iter().map(discrepancy_json);
        return output::json(&Vec::from_iter(
            refused.iter().map(refused_work_json).chain(of_stock),
        ));
    }
    let header = ["ID", "JOB", "TECHNICIAN", "RECEIVED", "REASON", "WORK", "CHANGED"];
    let zone = &database.time_zone()?;
    let of_stock = discrepancies.into_iter().map(|it| discrepancy_row(it, zone));
    output::table(header, refused.into_iter().map(|it| entry_row(it, zone)).chain(of_stock))?;
    let requests = database.part_requests(&StockFilter::default(), RequestScope::Open)?.len();
    if requests > 0 {
        say(format_args!(
            "Requests for parts: {requests}. `jobsheet server part-requests` lists them."
        ));
    }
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
    let changes =
        entry.refusal.changes.iter().map(|change| change.in_zone(zone).to_phrase().to_string());
    let mut changes = Vec::from_iter(changes);
    changes.extend(entry.amends.iter().map(|change| change.to_phrase().to_string()));
    let returned = if entry.returned.is_some() { " (returned)" } else { "" };
    [
        entry.id.to_string(),
        entry.job.unwrap_or_default(),
        entry.technician,
        entry.received_at.in_figures(zone),
        format!("{}{returned}", entry.refusal.reason),
        entry.command.map_or(entry.refusal.detail, |command| command.action.summary().to_string()),
        changes.join("; "),
    ]
}

fn discrepancy_row(entry: Discrepancy, zone: &TimeZone) -> [String; 7] {
    let detail = entry.detail().to_string();
    [
        entry.stock_move.id.to_string(),
        entry.stock_move.job.unwrap_or_default(),
        entry.stock_move.technician,
        entry.stock_move.at.in_figures(zone),
        entry.reason.to_string(),
        detail,
        String::new(),
    ]
}
