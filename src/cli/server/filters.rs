//! The options that narrow a listing or an export.

use crate::cli::hours_table::Days;
use crate::server::{JobFilter, JobStage, ReportFilter};

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct JobArgs {
    /// Only jobs with these words in their number, title, site, asset, customer or phone number
    #[arg(long, value_name = "WORDS")]
    search: Option<String>,
    /// Only this technician's
    #[arg(long, value_name = "NAME")]
    technician: Option<String>,
    #[arg(long, value_name = "open|unassigned|undated|late|finished")]
    stage: Option<JobStage>,
    #[command(flatten)]
    days: Days,
}

impl From<JobArgs> for JobFilter {
    fn from(JobArgs { search, technician, stage, days }: JobArgs) -> Self {
        Self { search: search.unwrap_or_default(), technician, stage, days: days.range() }
    }
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct ReportArgs {
    /// Only this job's
    #[arg(long)]
    job: Option<String>,
    /// Only this technician's
    #[arg(long, value_name = "NAME")]
    technician: Option<String>,
    #[command(flatten)]
    days: Days,
}

impl From<ReportArgs> for ReportFilter {
    fn from(ReportArgs { job, technician, days }: ReportArgs) -> Self {
        Self { job, technician, days: days.range() }
    }
}
