//! `server import-bundle`.

use std::path::Path;

use anyhow::{Context, Result};

use crate::cli::bundle;
use crate::cli::output::{self, say};
use crate::common::Now;
use crate::server::Database;

pub(super) fn run(path: &Path, database: &mut Database) -> Result<()> {
    let summary = bundle::open(path)
        .and_then(|file| Ok(database.import_bundle(&Now::read(), file)?))
        .with_context(|| format!("cannot import {}", path.display()))?;
    output::line(&summary)?;
    if summary.revoked {
        say("This device's access was revoked, so its work is in `jobsheet server review`.");
    }
    if summary.restored {
        say("This server has been restored since that device last synced, and may have lost work \
             of theirs. Ask for a bundle made with `jobsheet bundle --all`.");
    } else if summary.no_room {
        say("A file passes this device's storage. Raise it with `jobsheet server settings`, then \
             import this bundle again.");
    } else if summary.waiting > 0 {
        say(bundle::SOME_WAIT);
    }
    Ok(())
}
