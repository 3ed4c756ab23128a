//! `jobsheet odoo`, and how the office's commands reach an Odoo.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::enrol::Trust;
use super::output::{self, say};
use super::{block_on, bundle};
use crate::device::sync::Odoo;
use crate::protocol::Secret;

/// Never an argument, which other users of the machine could read.
const KEY_VARIABLE: &str = "ODOO_API_KEY";

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Verify a bundle that was carried in from a terminal, and hand its work to Odoo
    ///
    /// ODOO_API_KEY must hold the API key of a Field Service manager.
    ImportBundle {
        file: PathBuf,
        #[command(flatten)]
        address: Address,
    },
}

/// Where an Odoo is.
#[derive(Debug, clap::Args)]
pub(super) struct Address {
    /// Odoo's address
    #[arg(long, env = "ODOO_URL", value_name = "URL")]
    odoo: String,
    /// Odoo's database, where one address serves several
    #[arg(long, env = "ODOO_DB", value_name = "NAME")]
    database: Option<String>,
    #[command(flatten)]
    trust: Trust,
}

impl Address {
    /// Reads the key from the environment.
    pub(super) fn connect(self) -> Result<Odoo> {
        let key = env::var(KEY_VARIABLE).ok().filter(|key| !key.trim().is_empty());
        let key = key.with_context(|| format!("set {KEY_VARIABLE} to a manager's API key"))?;
        let authority = self.trust.authority()?;
        Ok(Odoo::new(&self.odoo, self.database, authority, Secret(key.trim().into()))?)
    }
}

pub(super) fn run(command: Command) -> Result<()> {
    match command {
        Command::ImportBundle { file, address } => import_bundle(&file, &address.connect()?),
    }
}

fn import_bundle(path: &Path, odoo: &Odoo) -> Result<()> {
    let summary = block_on(async { Ok(odoo.import_bundle(bundle::open(path)?).await?) })
        .with_context(|| format!("cannot import {}", path.display()))?;
    output::line(&summary)?;
    if summary.revoked {
        say("This terminal's access was revoked, so its work is under Operations → Review.");
    }
    if summary.restored {
        say(
            "Either that terminal has synced since it made this bundle, or Odoo has been restored \
             and may have lost work of theirs. After a restore, ask for a bundle made with \
             `jobsheet bundle --all`.",
        );
    }
    if summary.no_room {
        say("A file passes this technician's allowance for the week. Import this bundle again in \
             a few days.");
    } else if summary.waiting > 0 {
        say(bundle::SOME_WAIT);
    }
    Ok(())
}
