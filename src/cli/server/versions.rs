//! The versions of an accepted report, and returning one to its technician.

use anyhow::Result;
use clap::Subcommand;
use jiff::tz::TimeZone;

use super::format::Format;
use crate::cli::output::{self, Each, say};
use crate::common::Now;
use crate::language::Phrase;
use crate::server::{Database, ReportVersion, report_version_json};

#[derive(Debug, Subcommand)]
pub(in crate::cli) enum Command {
    /// List the versions of a report, with what each amendment changed
    Versions {
        /// A report's id, or a job's number for its latest report
        report: String,
        #[command(flatten)]
        format: Format,
    },
    /// Ask a technician to amend an accepted report, which counts until they do
    ReturnReport {
        /// A report's id, or a job's number for its latest report
        report: String,
        /// For the technician to read
        #[arg(long, value_name = "TEXT")]
        reason: String,
    },
}

pub(super) fn run(command: Command, database: &mut Database) -> Result<()> {
    match command {
        Command::Versions { report, format } => {
            let versions = database.report_versions(database.find_report(&report)?)?;
            if format.json {
                return output::json(&Each(&versions, report_version_json));
            }
            let header = ["VERSION", "RECEIVED", "REASON", "CHANGED", "FROM", "TO"];
            let zone = &database.time_zone()?;
            output::table(header, versions.into_iter().flat_map(|it| version_rows(it, zone)))
        }
        Command::ReturnReport { report, reason } => {
            database.return_report(&Now::read(), database.find_report(&report)?, &reason)?;
            say("Returned. It counts as it is until the technician amends it.");
            Ok(())
        }
    }
}

/// One row for each change. Only the first names the version.
fn version_rows(
    ReportVersion { filed, changes }: ReportVersion,
    zone: &TimeZone,
) -> Vec<[String; 6]> {
    let number = filed.version().to_string();
    let reason = filed.amended.map(|amended| amended.reason).unwrap_or_default();
    let mut heading = [number, filed.received_at.in_figures(zone), reason];
    let mut changes = Vec::from_iter(changes.into_iter().map(|it| [it.label, it.old, it.new]));
    if changes.is_empty() {
        changes.push(Default::default());
    }
    let row = |change: [Phrase; 3]| {
        let [label, old, new] = change.map(|it| it.to_string());
        let [number, received, reason] = std::mem::take(&mut heading);
        [number, received, reason, label, old, new]
    };
    changes.into_iter().map(row).collect()
}
