//! `jobsheet export`: takes unconfirmed work off a terminal, for a person to read.

use std::path::PathBuf;

use anyhow::Result;

use super::output;
use crate::common::{CommandId, Now};
use crate::device::store::Store;
use crate::work::ExportScope;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    folder: PathBuf,
    /// Only this job's, by its number or ref
    #[arg(long, conflicts_with = "item")]
    job: Option<String>,
    /// Only this item of the outbox
    #[arg(long, value_name = "COMMAND_ID")]
    item: Option<CommandId>,
}

pub(super) fn run(store: &mut Store, args: &Args) -> Result<()> {
    let scope = match (&args.job, args.item) {
        (Some(job), _) => ExportScope::Job(store.find_job(job)?),
        (None, Some(item)) => ExportScope::Item(item),
        (None, None) => ExportScope::All,
    };
    let text_file = store.export(scope, &args.folder, &Now::read())?;
    output::say("Exported. Anyone who has this folder can read it.");
    output::line(text_file.display())
}
