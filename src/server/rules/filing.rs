//! Filing a version of a report. Every version that comes to count does so here, whether the rules
//! or the office accepted it.

use rusqlite::Result;

use super::case::Case;
use crate::common::limits::LINE_CHARS;
use crate::server::records::jobs::JobRow;
use crate::server::records::{
    asset_history, copies, crews, jobs, ledger, reports, stock, time, visits,
};
use crate::server::storage::database::present;
use crate::work::{JobStatus, Outcome, Report, assets};

/// Files the report of the command at `ledger_row`, in the place of its earlier version.
pub(super) fn file(case: &Case<'_>, ledger_row: i64) -> Result<()> {
    let report = present(case.command.action.report())?;
    let replaced = reports::current(case.tx, report.report_id)?;
    let previous = replaced.as_ref().map(reports::CurrentVersion::report).transpose()?;
    let job = with_assets_as_found(case, report, previous)?;
    reports::file(case.tx, ledger_row, case.command, &job)?;
    ledger::dismiss_rivals(case.tx, report.report_id)?;
    take_effect(case, ledger_row, report, previous)
}

/// The job, once it has the assets that the report has corrected or added.
fn with_assets_as_found(
    case: &Case<'_>,
    report: &Report,
    previous: Option<&Report>,
) -> Result<JobRow> {
    let mut job = case.job()?.clone();
    let listed = assets::split(&job.work.asset);
    let found = assets::after_report(&listed, report, previous);
    let line = assets::join(&found);
    let is_theirs_to_change = job.is_of(case.technician)
        && !matches!(job.status, JobStatus::Closed | JobStatus::Cancelled);
    if found != listed && is_theirs_to_change && line.chars().count() <= LINE_CHARS {
        jobs::restate_assets(case.tx, &mut job, line)?;
    }
    Ok(job)
}

/// All that follows from a version that now counts. What `previous` brought about has happened
/// already, so only the difference is due. Any version may be the first to count.
fn take_effect(
    case: &Case<'_>,
    ledger_row: i64,
    report: &Report,
    previous: Option<&Report>,
) -> Result<()> {
    match previous.filter(|_| case.command.action.amendment().is_some()) {
        Some(previous) => follow_amended_outcome(case, report, previous)?,
        None => end_visit(case, ledger_row, report)?,
    }
    let technician = case.technician;
    let reported_at = case.command.reported_at();
    let version = stock::AcceptedVersion { ledger_row, technician, report, previous, reported_at };
    stock::account_for(case.tx, &version)?;
    copies::note_report_accepted(case.tx, report.report_id)?;
    let job = &jobs::get(case.tx, case.job()?.n)?;
    asset_history::announce_visit(case.tx, ledger_row, job)?;
    time::mark(case.tx, job.n, ledger_row, case.command.reported_at())?;
    time::notify_others(case.tx, job, case.technician)?;
    visits::add(case.tx, ledger_row, job, report)
}

fn end_visit(case: &Case<'_>, ledger_row: i64, report: &Report) -> Result<()> {
    let job = case.job()?;
    case.update_job_status()?;
    if report.outcome == Outcome::Completed {
        crews::note_completion(case.tx, job.n, case.technician)?;
    } else if joins_crew(report, case)? && !waited_in_review(case, ledger_row)? {
        jobs::set_status(case.tx, job, report.outcome.status())?;
        crews::note_status(case.tx, job.n, case.technician, report.outcome.status())?;
    }
    Ok(())
}

/// Whether this is one more member's report on the visit that completed the job. The lead has the
/// last word, so only theirs may have another outcome.
pub(super) fn joins_crew(report: &Report, case: &Case<'_>) -> Result<bool> {
    let job = case.job()?;
    Ok(job.status == JobStatus::Completed
        && (report.outcome == Outcome::Completed || job.is_led_by(case.technician))
        && crews::is_completed_by_others(case.tx, job.n, case.technician)?)
}

/// Such a report may be older than the one that completed the job.
fn waited_in_review(case: &Case<'_>, ledger_row: i64) -> Result<bool> {
    Ok(ledger::get(case.tx, ledger_row)?.verdict.refusal().is_some())
}

/// The job takes the new outcome only while the old one is the last word on it.
fn follow_amended_outcome(case: &Case<'_>, report: &Report, previous: &Report) -> Result<()> {
    let job = case.job()?;
    let status = job.status.after_amendment(previous.outcome.status(), report.outcome.status());
    let is_last_word = job.is_of(case.technician)
        && reports::latest_on(case.tx, job.n)? == Some(report.report_id)
        && !crews::has_another_completed(case.tx, job.n, case.technician)?;
    if status == job.status || !is_last_word {
        return Ok(());
    }
    jobs::set_status(case.tx, job, status)?;
    if status == JobStatus::Completed {
        return crews::note_completion(case.tx, job.n, case.technician);
    }
    crews::note_status(case.tx, job.n, case.technician, status)
}
