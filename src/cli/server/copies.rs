//! The customer's copy of a report: printing it, emailing it, and seeing whether it went.

use std::io::{self, Write};

use anyhow::Result;

use super::format::Format;
use crate::cli::output::{self, say};
use crate::common::{CommandId, Now};
use crate::server::{CopySummary, Database};

#[derive(Debug, clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Print the customer's copy of a report as HTML, or email it
    Copy {
        /// A report's id, or a job's number or ref for its latest report
        report: String,
        /// Email it to this address
        #[arg(long, value_name = "ADDRESS")]
        to: Option<String>,
    },
    /// List the emails of customers' copies, and whether they went
    Copies {
        /// Only this job's
        job: Option<String>,
        #[command(flatten)]
        format: Format,
    },
    /// Stop an email that is still waiting
    CancelCopy { id: CommandId },
}

pub(super) fn run(command: Command, database: &mut Database) -> Result<()> {
    let now = &Now::read();
    match command {
        Command::Copy { report, to } => {
            let report = database.find_report(&report)?;
            let Some(to) = to else {
                return Ok(writeln!(io::stdout(), "{}", database.customer_copy(report)?)?);
            };
            let copy = database.send_copy(now, report, &to)?;
            say(format_args!("Queued, and not emailed yet: {}.", copy.state.explanation("")));
            output::line(copy.id)
        }
        Command::Copies { job, format } => {
            let zone = &database.time_zone()?;
            let row = |copy: CopySummary| {
                [
                    copy.id.to_string(),
                    copy.job,
                    copy.to,
                    copy.asked_at.in_figures(zone),
                    copy.state.label().to_string(),
                    copy.state.explanation(&copy.detail).to_string(),
                ]
            };
            let mut listing = format.listing(["ID", "JOB", "TO", "ASKED", "STATE", "WHY"]);
            database.each_copy(job.as_deref(), |copy| listing.push(copy, row))?;
            listing.finish()
        }
        Command::CancelCopy { id } => {
            database.cancel_copy(now, id)?;
            say("Cancelled.");
            Ok(())
        }
    }
}
