//! `jobsheet bundle`: takes work off a terminal that has no network, in a sealed file.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::output;
use crate::device::store::{Bundled, Scope, Store};
use crate::outbox::Phase;

/// What an import says when commands were left waiting.
pub(super) const SOME_WAIT: &str = "Some items need a record or file that is in review, or is not \
    in the bundle. Once it is accepted, import this bundle again.";

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    file: PathBuf,
    /// Also what the server has answered, if it has since been restored from a backup
    #[arg(long)]
    all: bool,
}

pub(super) fn run(store: &mut Store, args: &Args) -> Result<()> {
    let scope = if args.all { Scope::All } else { Scope::Unanswered };
    // Read first, since a salvage must not be set off once the bundle has been announced.
    let drafts = store.status()?.counts.drafts;
    let mut losses = store.outbox()?;
    losses.retain(|item| item.phase == Phase::Unreadable);
    let Bundled { commands, files, damaged } = store.bundle(&args.file, scope)?;
    output::say(format_args!(
        "Bundled: {commands} items, {files} of them files. They stay in the queue until a sync \
         confirms them."
    ));
    if damaged > 0 {
        output::say(format_args!(
            "Files left out because this terminal's copy is damaged: {damaged}."
        ));
    }
    for loss in losses {
        output::say(format_args!("Lost to damage: {}: {}", loss.label, loss.subject));
    }
    if drafts > 0 {
        output::say(format_args!("Drafts left out: {drafts}. Submit them first."));
    }
    Ok(())
}

/// Opens a bundle that is to be imported.
pub(super) fn open(path: &Path) -> Result<BufReader<File>> {
    // It is read twice, which a pipe cannot be.
    ensure!(path.metadata()?.is_file(), "this is not an ordinary file");
    Ok(BufReader::new(File::open(path)?))
}
