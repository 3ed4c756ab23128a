//! Writing to a job's technicians, and reading what has been said.

use anyhow::Result;

use super::format::Format;
use crate::cli::output::say;
use crate::common::Now;
use crate::server::{Database, MessageSummary};

#[derive(Debug, clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Write to a job's technicians
    Message {
        job: String,
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// Sign it with this name
        #[arg(long, value_name = "NAME", default_value = "", hide_default_value = true)]
        from: String,
    },
    /// List the office's messages and the technicians' notes
    Messages {
        /// Only this job's
        job: Option<String>,
        #[command(flatten)]
        format: Format,
    },
}

pub(super) fn run(command: Command, database: &mut Database) -> Result<()> {
    match command {
        Command::Message { job, text, from } => {
            let readers = database.send_message(&Now::read(), &job, &from, &text)?;
            if readers.is_empty() {
                say(format_args!(
                    "{job} has no technician yet. Whoever is given it will get this."
                ));
            } else {
                let readers = readers.join(", ");
                say(format_args!(
                    "Stored for {readers}, whose terminal gets it when it is in touch."
                ));
            }
            Ok(())
        }
        Command::Messages { job, format } => {
            let zone = &database.time_zone()?;
            let row = |it: MessageSummary| [it.job, it.at.in_figures(zone), it.from, it.text];
            let mut listing = format.listing(["JOB", "WHEN", "FROM", "TEXT"]);
            database.each_message(job.as_deref(), |message| listing.push(message, row))?;
            listing.finish()
        }
    }
}
