//! `server restore`: say what would be lost, ask if that is anything, and then say who has access.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::interrupt::delete_on_signal;
use super::progress::ProgressLine;
use crate::cli::output::{self, local, say};
use crate::common::Now;
use crate::server::{
    DeviceAccess, DeviceSummary, Error, PreparedRestore, RecordCounts, ReplacedData, RestoreLoss,
    RestoreSummary, ServerFolder,
};

/// How many names a line of losses gives.
const NAMES_SHOWN: usize = 10;

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Args {
    /// A backup, `-` for standard input, or a folder of automatic backups for the newest of them
    file: PathBuf,
    /// Go on without asking, whatever would be lost
    #[arg(long, short)]
    yes: bool,
    /// Say what would be lost, and change nothing
    #[arg(long, conflicts_with = "yes")]
    dry_run: bool,
    /// Restore it even though attached files are damaged or missing, and record those as lost
    #[arg(long)]
    give_up_damaged_files: bool,
}

pub(super) fn run(args: &Args, folder: ServerFolder<'_>) -> Result<()> {
    let _alone = folder.lock_exclusive()?;
    delete_on_signal(PreparedRestore::draft_files(&folder.database()))?;
    let now = &Now::read();
    let restored = prepare(args, folder, now).and_then(|restore| {
        explain(&restore, now);
        if args.dry_run {
            return Ok(None);
        }
        if restore.loses_something(now) && !args.yes {
            ask()?;
        }
        Ok(Some(restore.finish(now, &mut ProgressLine::new("Restoring").into_callback())?))
    });
    match restored.with_context(|| format!("{} was not restored", args.file.display()))? {
        Some(restored) => print_restored(restored),
        None => output::line("This was a dry run: nothing has changed."),
    }
}

fn prepare(args: &Args, folder: ServerFolder<'_>, now: &Now) -> Result<PreparedRestore> {
    let is_piped = args.file == Path::new("-");
    let path = (!is_piped).then(|| PreparedRestore::choose(&args.file)).transpose()?;
    let mut source: Box<dyn Read> = match &path {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin()),
    };
    let mut on_progress = ProgressLine::new("Verifying").into_callback();
    let prepared = PreparedRestore::prepare(
        now,
        &mut source,
        path.as_deref(),
        &folder.database(),
        &mut on_progress,
    );
    let restore = prepared.map_err(|error| match error {
        Error::Damaged(why) => anyhow!("that file is damaged, or is not a server's backup ({why})"),
        error => error.into(),
    })?;
    if !restore.damaged_files.is_empty() && !args.give_up_damaged_files {
        bail!(
            "attached files are damaged or missing: {}. Use another backup, or restore this one \
             without them with --give-up-damaged-files",
            some_of(restore.damaged_files.iter().map(|file| &file.name))
        );
    }
    Ok(restore)
}

/// Says what restoring means, and lists what would be lost.
fn explain(restore: &PreparedRestore, now: &Now) {
    let taken = local(restore.taken_at);
    let held = describe(restore.counts);
    say(format_args!("The backup is from {taken}. It holds {held}."));
    if !restore.is_sealed {
        say("It is a plain copy or is from 0.1.0, so not all of it could be verified.");
    }
    let mut losses = Vec::new();
    match &restore.replaced {
        ReplacedData::SameServer(loss) => losses = explain_comparison(loss),
        ReplacedData::AnotherServer(other) => {
            say("It is not a backup of the server that is in this folder now.");
            explain_without_comparison(restore);
            if !other.is_empty() {
                losses.push(format!("All that this folder's server holds: {}", describe(*other)));
            }
        }
        ReplacedData::Unreadable => {
            say("The database in this folder is damaged, so the two cannot be compared.");
            explain_without_comparison(restore);
        }
        ReplacedData::Nothing => explain_without_comparison(restore),
    }
    if let Some(period) = restore.uncovered_period(now) {
        losses.push(format!(
            "Reports and other work from {} to {}, which terminals no longer keep",
            local(period.start),
            local(period.end)
        ));
    }
    let damaged = Vec::from_iter(restore.damaged_files.iter().map(|file| file.name.clone()));
    losses.extend(listed("Attached files that are damaged or missing", &damaged));
    if !losses.is_empty() {
        say("This cannot come back, and will be lost:");
        losses.iter().for_each(|loss| say(format_args!("  - {loss}")));
    }
}

fn explain_comparison(loss: &RestoreLoss) -> Vec<String> {
    if loss.returning_reports + loss.returning_others > 0 {
        say(format_args!(
            "Terminals will send again what it lacks of theirs (reports: {}, other items: {}).",
            loss.returning_reports, loss.returning_others
        ));
    }
    if loss.is_nothing() {
        say("Nothing will be lost.");
    }
    let counted = |what: &str, count: usize| (count > 0).then(|| format!("{what}: {count}"));
    let losses = [
        listed("Reports that no terminal still holds", &loss.reports),
        counted("Notes, time events and other items that no terminal still holds", loss.other_work),
        listed("New jobs, until they are imported or added again", &loss.new_jobs),
        listed("The office's changes to jobs", &loss.changed_jobs),
        listed("The office's changes to contacts", &loss.changed_contacts),
        listed("New documents, until they are attached again", &loss.new_documents),
        listed("The removal of documents, which would come back", &loss.removed_documents),
        counted("Changes to the parts catalogue", loss.changed_parts),
        listed(
            "Counts and deliveries of van stock, until they are entered again",
            &loss.stock_changes,
        ),
        counted("Answers to requests for parts", loss.part_answers),
    ];
    losses.into_iter().flatten().collect()
}

fn explain_without_comparison(restore: &PreparedRestore) {
    let days = restore.retention_days;
    say("What the office did after that is not in it: import the later job sheets again.");
    say(format_args!("Terminals will send again their work of the last {days} days."));
}

fn describe(held: RecordCounts) -> String {
    let count =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let jobs = count(held.jobs, "job");
    let reports = count(held.reports, "report");
    format!("{jobs}, {reports} and {}", count(held.devices, "device"))
}

fn listed(what: &str, names: &[String]) -> Option<String> {
    (!names.is_empty()).then(|| format!("{what}: {}", some_of(names.iter())))
}

/// How many there are, and the first few.
fn some_of<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let count = names.len();
    let shown = Vec::from_iter(names.take(NAMES_SHOWN).map(String::as_str)).join(", ");
    let more = if count > NAMES_SHOWN { ", ..." } else { "" };
    format!("{count} ({shown}{more})")
}

fn ask() -> Result<()> {
    let agrees = output::ask("Restore it all the same?")?;
    ensure!(agrees, "nothing has changed; to accept the loss, answer y or give --yes");
    Ok(())
}

fn print_restored(restored: RestoreSummary) -> Result<()> {
    say("Restored.");
    if let Some(path) = restored.set_aside {
        say(format_args!("The old database is now {}.", path.display()));
    }
    if restored.devices.iter().any(|device| device.held) {
        say(
            "Nothing here shows who was revoked or suspended after the backup, so devices have no \
             access until you decide. Use `jobsheet server revoke NAME` for any that should stay \
             out, then `jobsheet server allow --all`. One that is not listed needs an invitation.",
        );
    }
    let row = |device: DeviceSummary| {
        let access = match device.access() {
            DeviceAccess::Revoked => "revoked",
            DeviceAccess::Held => "no access until it is allowed",
            DeviceAccess::Expired => "needs a new invitation",
            DeviceAccess::Active => "has access",
        };
        [device.technician, device.name, device.id.to_string(), access.into()]
    };
    output::table(["TECHNICIAN", "DEVICE", "ID", "ACCESS"], restored.devices.into_iter().map(row))
}
