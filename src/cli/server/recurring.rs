//! Jobs that come round again.

use anyhow::Result;
use clap::Subcommand;
use jiff::civil::Date;

use super::format::Format;
use crate::cli::output::{self, say};
use crate::common::Now;
use crate::server::Database;
use crate::work::{Interval, Recurrence};

#[derive(Debug, Subcommand)]
pub(in crate::cli) enum Command {
    /// Make a job come round again, and print the numbers of those that are made now
    ///
    /// Each is a copy of this job, counted from its appointment and made four weeks ahead.
    RepeatJob {
        job: String,
        /// Such as week, "3 months" or year
        #[arg(long, value_name = "INTERVAL")]
        every: Interval,
        /// The last day on which it may come round
        #[arg(long, value_name = "YYYY-MM-DD")]
        until: Option<Date>,
    },
    /// Make no more copies of a job
    StopRepeating { job: String },
    /// List the jobs that repeat
    Recurring(Format),
}

pub(super) fn run(command: Command, database: &mut Database) -> Result<()> {
    let now = &Now::read();
    match command {
        Command::RepeatJob { job, every, until } => {
            let made = database.repeat_job(now, &job, Recurrence { every, until })?;
            say(format_args!(
                "{job} repeats every {every}. The running server makes each job four weeks ahead."
            ));
            made.iter().try_for_each(output::line)
        }
        Command::StopRepeating { job } => {
            database.stop_repeating(now, &job)?;
            say("It no longer repeats. The jobs that were made already stay.");
            Ok(())
        }
        Command::Recurring(Format { json: true }) => output::json(&database.recurring_jobs()?),
        Command::Recurring(_) => {
            let day = |day: Option<Date>| day.map(|it| it.to_string()).unwrap_or_default();
            let series = database.recurring_jobs()?.into_iter();
            let rows = series
                .map(|it| [it.job, it.every.to_string(), day(it.next), day(it.until), it.title]);
            output::table(["JOB", "EVERY", "NEXT", "UNTIL", "TITLE"], rows)
        }
    }
}
