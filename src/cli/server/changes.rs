//! Telling the office what an import or an edit has changed.

use anyhow::Result;

use crate::cli::output::{line, say};
use crate::server::{ImportNotice, ImportSummary, JobChanges, JobFieldChange};

/// The jobs that are named in a remark, which unlike a change need not be complete.
const JOBS_NAMED: usize = 20;
/// The characters of a value that are shown.
const VALUE_CHARS: usize = 120;

/// The counts on one line, then each changed job.
pub(super) fn print_import(what: &str, imported: &ImportSummary) -> Result<()> {
    let ImportSummary { created, updated, unchanged, .. } = imported;
    let mut counts = format!("{what}: {created} new, {updated} updated, {unchanged} unchanged");
    if imported.removed > 0 {
        counts += &format!(", {} removed", imported.removed);
    }
    if imported.finished > 0 {
        counts += &format!(", {} finished or cancelled, and left out", imported.finished);
    }
    line(counts)?;
    if !imported.technicians.is_empty() {
        line(format_args!("new technicians: {}", imported.technicians.join(", ")))?;
    }
    imported.jobs.iter().try_for_each(print_job)?;

    if !imported.new_jobs.is_empty() {
        say(format_args!("New jobs: {}.", some_of(&imported.new_jobs)));
    }
    if imported.unassigned > 0 {
        let count = imported.unassigned;
        say(format_args!("New jobs with no technician yet: {count}. `server assign` gives one."));
    }
    let behind = imported.jobs.iter().filter(|job| !job.kept.is_empty());
    let behind =
        Vec::from_iter(behind.map(|job| format!("{} ({})", job.number, job.kept.join(", "))));
    if !behind.is_empty() {
        say(format_args!(
            "Changed since this sheet last said otherwise, and kept so: {}. `server edit-job` \
             changes them back.",
            some_of(&behind)
        ));
    }
    Ok(())
}

/// A line for each changed field, each of which names the job so that it can be searched for.
pub(super) fn print_job(job: &JobChanges) -> Result<()> {
    let number = &job.number;
    for change in &job.changes {
        let [old, new] = shown(change);
        line(format_args!("{number}: {}: {old} -> {new}", change.field))?;
    }
    match job.notice {
        None => Ok(()),
        Some(ImportNotice::NewVisit) => {
            line(format_args!("{number}: its new date makes a new visit"))
        }
        Some(ImportNotice::NobodySent(status)) => line(format_args!(
            "{number}: it stays \"{}\", so nobody is sent; `server reopen {number}` makes a new visit",
            status.label()
        )),
        Some(ImportNotice::StaysOpen(status)) => line(format_args!(
            "{number}: its row is finished, but it stays \"{}\"; `server close {number}` ends it",
            status.label()
        )),
        Some(ImportNotice::WorkUnderWay) => {
            line(format_args!("{number}: work on it was under way; a report will go to review"))
        }
    }
}

/// The old and the new value. Long ones are cut to the part where they begin to differ.
fn shown(change: &JobFieldChange) -> [String; 2] {
    let [old, new] = [&change.old, &change.new].map(ToString::to_string);
    let alike = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
    let skipped = if alike < VALUE_CHARS * 2 / 3 { 0 } else { alike - VALUE_CHARS / 3 };
    [old, new].map(|value| {
        if value.is_empty() {
            return "(none)".into();
        }
        let mut rest = value.chars().skip(skipped);
        let part: String = rest.by_ref().take(VALUE_CHARS).collect();
        let before = if skipped > 0 { "…" } else { "" };
        let after = if rest.next().is_some() { "…" } else { "" };
        format!("{before}{part}{after}")
    })
}

fn some_of(names: &[String]) -> String {
    match names.split_at_checked(JOBS_NAMED) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(", "), rest.len())
        }
        _ => names.join(", "),
    }
}
