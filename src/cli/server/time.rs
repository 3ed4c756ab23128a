//! `server time`: each technician's time on each job.

use anyhow::Result;
use jiff::tz::TimeZone;

use super::format::Format;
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
    let mut listing = args.format.listing(["JOB", "TECHNICIAN", "WHEN", "TRAVEL", "WORK", "FROM"]);
    let zone = &database.time_zone()?;
    let job = args.job.as_deref();
    database.each_time_entry(job, |entry| listing.push(entry, |entry| row(entry, zone)))?;
    listing.finish()
}

fn row(entry: TimeEntry, zone: &TimeZone) -> [String; 6] {
    let mut source = vec![if entry.report_id.is_some() { "report" } else { "timer" }.to_owned()];
    source.extend(entry.running.map(|activity| format!("still timing {activity}")));
    source.extend(entry.doubtful.then(|| "to check".into()));
    [
        entry.job,
        entry.technician,
        entry.at.in_figures(zone),
        format!("{} min", entry.travel_minutes),
        format!("{} min", entry.work_minutes),
        source.join(", "),
    ]
}
