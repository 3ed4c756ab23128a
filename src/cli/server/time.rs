//! `server time`: each technician's time on each job.

use anyhow::Result;

use super::format::Format;
use crate::cli::output::{self, local, table};
use crate::server::Database;
use crate::work::TimeEntry;

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Args {
    /// Only this job's
    job: Option<String>,
    #[command(flatten)]
    format: Format,
}

pub(super) fn run(args: &Args, database: &Database) -> Result<()> {
    let entries = database.time_entries(args.job.as_deref())?;
    if args.format.json {
        return output::json(&entries);
    }
    table(["JOB", "TECHNICIAN", "WHEN", "TRAVEL", "WORK", "FROM"], entries.into_iter().map(row))
}

fn row(entry: TimeEntry) -> [String; 6] {
    let mut source = vec![if entry.report_id.is_some() { "report" } else { "timer" }.to_owned()];
    source.extend(entry.running.map(|activity| format!("still timing {activity}")));
    source.extend(entry.doubtful.then(|| "to check".into()));
    [
        entry.job,
        entry.technician,
        local(entry.at),
        format!("{} min", entry.travel_minutes),
        format!("{} min", entry.work_minutes),
        source.join(", "),
    ]
}
