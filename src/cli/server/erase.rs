//! `server erase-customer`.

use anyhow::{Result, ensure};

use crate::cli::output::{self, say};
use crate::common::{ContactRef, Now};
use crate::server::Database;

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Args {
    /// From `server contacts`. A customer has a contact for each of their sites
    #[arg(value_name = "REF", required = true)]
    contacts: Vec<ContactRef>,
    /// Do not ask first
    #[arg(long)]
    yes: bool,
}

pub(super) fn run(args: &Args, database: &mut Database) -> Result<()> {
    say(database.plan_erasure(&Now::read(), &args.contacts)?);
    let is_confirmed = args.yes || output::can_ask() && output::ask("Erase them for good?")?;
    ensure!(is_confirmed, "nothing was erased; --yes goes ahead without asking");
    database.erase_customer(&Now::read(), &args.contacts)?;
    say("Erased.");
    Ok(())
}
