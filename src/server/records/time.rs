//! The time that technicians have spent on a job: what their reports say, and what no report does.

use std::collections::BTreeMap;
use std::ops::Range;

use rusqlite::{Connection, Result, params};

use super::arrival::read_command;
use super::devices::DAY;
use super::feed::{self, Kind};
use super::jobs::{self, JobRow};
use super::technicians::technician_name;
use crate::common::Time;
use crate::db::{Json, Text, rows, run};
use crate::server::storage::database::Tx;
use crate::work::{
    Command, CrewTime, HoursEntry, MOST_DAYS, Outcome, Progress, ReportedTime, TimeEntry, TimeMark,
    TimeSpent, TimerRun, job_hours, timer_runs,
};

/// One technician's time on one job.
#[derive(Default)]
struct OwnTime {
    runs: Vec<TimerRun>,
    /// The current version of each of their accepted reports.
    reports: Vec<ReportedTime>,
}

/// A command that has to do with a job's time.
struct MarkRow {
    device: i64,
    technician: i64,
    /// Its place among what its terminal did.
    place: u32,
    is_current_report: bool,
    command: Command,
}

/// Has the command at `ledger_row` count towards a job's hours. `at` is the time that it is about.
pub(crate) fn mark(tx: &Tx<'_>, job: i64, ledger_row: i64, at: Time) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO time_marks (job, command, at) VALUES (?, ?, ?)";
    run(tx, sql, [job, ledger_row, at.millis()]).map(drop)
}

/// Even a refused report has stopped its job's timer.
pub(crate) fn mark_refusal(tx: &Tx<'_>, command: &Command, ledger_row: i64) -> Result<()> {
    if command.action.report().is_some()
        && let Some(job) = jobs::by_ref(tx, command.job())?
    {
        mark(tx, job.n, ledger_row, command.reported_at())?;
    }
    Ok(())
}

/// Tells a job's other technicians that this one's time on it has changed.
pub(crate) fn notify_others(tx: &Tx<'_>, job: &JobRow, technician: i64) -> Result<()> {
    let mut others = job.crew.iter().filter(|&&other| other != technician);
    others.try_for_each(|&other| feed::notify(tx, other, Kind::CrewTime, job.n))
}

/// Every entry of a job, oldest first.
pub(crate) fn entries(db: &Connection, job: i64, number: &str) -> Result<Vec<TimeEntry>> {
    let mut entries = Vec::new();
    for (technician, own) in by_technician(db, job)? {
        entries.extend(own.entries(number, &technician_name(db, technician)?));
    }
    entries.sort_by_key(|entry| entry.at);
    Ok(entries)
}

/// The total of each technician but one, in the order that they began.
pub(crate) fn of_others(db: &Connection, job: i64, technician: i64) -> Result<Vec<CrewTime>> {
    let mut totals = Vec::new();
    for (owner, own) in by_technician(db, job)?.into_iter().filter(|(n, _)| *n != technician) {
        let mut total = CrewTime { technician: technician_name(db, owner)?, ..CrewTime::default() };
        let entries = own.entries("", "");
        for entry in &entries {
            total.travel_minutes = total.travel_minutes.saturating_add(entry.travel_minutes);
            total.work_minutes = total.work_minutes.saturating_add(entry.work_minutes);
            total.activity = entry.running.or(total.activity);
        }
        if total.travel_minutes > 0 || total.work_minutes > 0 || total.activity.is_some() {
            totals.push((entries.iter().map(|entry| entry.at).min(), total));
        }
    }
    totals.sort_by_key(|&(began_at, _)| began_at);
    Ok(totals.into_iter().map(|(_, total)| total).collect())
}

/// All the hours on the jobs that may have some in a span of time, each with its technician.
/// With `only`, jobs on which none of those technicians has time are passed over.
pub(crate) fn hours_during(
    db: &Connection,
    span: &Range<Time>,
    only: Option<&[i64]>,
) -> Result<Vec<(i64, HoursEntry)>> {
    // A stretch that was left running may have begun before the span and ended after it.
    let longest = DAY.saturating_mul(MOST_DAYS + 1);
    let sql = "SELECT n, ref, number FROM jobs WHERE n IN (
                   SELECT job FROM time_marks INDEXED BY time_marks_by_time
                   WHERE at BETWEEN ?1 AND ?2 GROUP BY job HAVING max(at) >= ?3 AND min(at) <= ?4)
               AND (?5 IS NULL OR EXISTS (SELECT 1 FROM time_marks CROSS JOIN commands ON commands.n = command
                   WHERE job = jobs.n AND technician IN (SELECT value FROM json_each(?5))))";
    let times = [span.start - longest, span.end + longest, span.start - DAY, span.end + DAY];
    let mut hours = Vec::new();
    let [earliest, latest, first, last] = times.map(Time::millis);
    rows(db, sql, (earliest, latest, first, last, only.map(Json)), |row| {
        let job = (Text::at(row, "ref")?, row.get_ref("number")?.as_str()?);
        for (technician, own) in by_technician(db, row.get("n")?)? {
            let entries = job_hours(job, own.runs, &own.reports);
            hours.extend(entries.into_iter().map(|entry| (technician, entry)));
        }
        Ok(())
    })?;
    Ok(hours)
}

impl OwnTime {
    /// One for each report that has a time, and for each use of a timer that no report holds.
    fn entries(&self, job: &str, technician: &str) -> Vec<TimeEntry> {
        let entry = |at, spent: TimeSpent| TimeEntry {
            job: job.into(),
            technician: technician.into(),
            at,
            report_id: None,
            travel_minutes: spent.travel_minutes,
            work_minutes: spent.work_minutes,
            doubtful: spent.doubtful,
            running: None,
        };
        let timed = self.reports.iter().filter(|report| report.is_given);
        let reported = timed.map(|report| TimeEntry {
            report_id: Some(report.id),
            ..entry(report.reported_at, report.spent)
        });
        let is_unreported =
            |run: &&TimerRun| self.reports.iter().all(|it| run.report != Some(it.id));
        let unreported = self.runs.iter().filter(is_unreported);
        let unreported = unreported
            .map(|run| TimeEntry { running: run.running(), ..entry(run.began_at, run.spent()) });
        reported.chain(unreported).collect()
    }
}

fn by_technician(db: &Connection, job: i64) -> Result<BTreeMap<i64, OwnTime>> {
    let marks = marks(db, job)?;
    let current = || marks.iter().filter(|row| row.is_current_report);
    let latest = current().map(|row| &row.command).max_by_key(|command| command.reported_at());
    let completed_at = latest
        .filter(|it| it.action.report().is_some_and(|report| report.outcome == Outcome::Completed))
        .map(Command::reported_at);

    let mut all = BTreeMap::<i64, OwnTime>::new();
    for row in current() {
        let reported = ReportedTime::of(&row.command, Progress::Confirmed);
        all.entry(row.technician).or_default().reports.extend(reported);
    }
    // Each terminal has a timer of its own.
    for own in marks.chunk_by(|a, b| a.device == b.device) {
        let marks = own.iter().filter_map(|row| TimeMark::of(&row.command, Progress::Confirmed));
        let runs = timer_runs(&Vec::from_iter(marks), completed_at);
        all.entry(own[0].technician).or_default().runs.extend(runs);
    }
    Ok(all)
}

/// By terminal, in the order that each made them. An event that is sent again keeps its place, but a
/// corrected report empties the timer anew.
fn marks(db: &Connection, job: i64) -> Result<Vec<MarkRow>> {
    let sql = "SELECT own.device, own.technician, own.body, origin.sequence AS first_sequence,
                   reports.job IS time_marks.job AS is_current_report
               FROM time_marks CROSS JOIN commands AS own ON own.n = time_marks.command
               LEFT JOIN commands AS origin ON origin.id = own.replaces
               LEFT JOIN reports ON reports.command = own.n
               WHERE time_marks.job = ?";
    let read = rows(db, sql, params![job], |row| {
        let Ok(command) = read_command(row.get_ref("body")?.as_str()?) else { return Ok(None) };
        let first: Option<u32> = row.get("first_sequence")?;
        Ok(Some(MarkRow {
            device: row.get("device")?,
            technician: row.get("technician")?,
            place: first.filter(|_| command.action.report().is_none()).unwrap_or(command.sequence),
            is_current_report: row.get("is_current_report")?,
            command,
        }))
    })?;
    let mut marks = Vec::from_iter(read.into_iter().flatten());
    marks.sort_by_key(|row| (row.device, row.place, row.command.command_id));
    Ok(marks)
}
