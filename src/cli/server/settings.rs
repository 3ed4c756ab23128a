//! `server settings`.

use anyhow::Result;
use clap::value_parser;

use crate::cli::output;
use crate::common::Now;
use crate::server::ServerFolder;

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Args {
    /// How long devices keep confirmed work and finished jobs
    #[arg(long, value_name = "DAYS", value_parser = value_parser!(u32).range(1..=3650))]
    retention_days: Option<u32>,
    /// What one device may upload in seven days
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..))]
    device_storage_mb: Option<u32>,
    /// Accept a report only once its photos have arrived at full size
    #[arg(long, value_name = "true|false", num_args = 0..=1, default_missing_value = "true")]
    originals_first: Option<bool>,
}

pub(super) fn run(args: &Args, folder: ServerFolder<'_>) -> Result<()> {
    let settings = folder.open_or_create()?.configure(&Now::read(), |settings| {
        settings.retention_days = args.retention_days.unwrap_or(settings.retention_days);
        settings.device_storage_mb = args.device_storage_mb.unwrap_or(settings.device_storage_mb);
        settings.originals_first = args.originals_first.unwrap_or(settings.originals_first);
    })?;
    output::json(&settings)
}
