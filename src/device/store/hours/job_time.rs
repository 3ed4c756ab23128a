//! The hours on a job, worked out from the commands that this terminal has made about it.

use std::collections::BTreeMap;

use rusqlite::Connection;

use crate::common::{JobRef, ReportId};
use crate::db::{self, Text};
use crate::device::store::Result;
use crate::device::store::outbox::queue::Item;
use crate::device::store::work::timers;
use crate::work::{HoursEntry, Progress, ReportedTime, TimeMark, TimerRun, job_hours, timer_runs};

/// What a job's commands say about time.
#[derive(Default)]
struct JobLog {
    marks: Vec<TimeMark>,
    /// Of each report, the version that will count if all that waits is accepted.
    reports: BTreeMap<ReportId, ReportedTime>,
}

/// The jobs that have any hours.
pub(super) fn jobs(db: &Connection) -> Result<Vec<JobRef>> {
    let sql = "SELECT DISTINCT record FROM outbox WHERE kind = 'track_time' OR report IS NOT NULL";
    Ok(db::rows(db, sql, (), |row| Text::at(row, "record"))?)
}

pub(super) fn entries(db: &Connection, job: JobRef) -> Result<Vec<HoursEntry>> {
    let log = JobLog::read(db, job)?;
    let runs = log.runs(db, job)?;
    Ok(job_hours((job, &name(db, job)?), runs, &Vec::from_iter(log.reports.into_values())))
}

/// The stretches that the job's timer holds, and that its next report would take.
pub(crate) fn in_timer(db: &Connection, job: JobRef) -> Result<Vec<HoursEntry>> {
    if timers::timesheet(db, job)?.current.is_none() {
        return Ok(Vec::new());
    }
    let run = JobLog::read(db, job)?.runs(db, job)?.pop().filter(|run| run.report.is_none());
    Ok(job_hours((job, &name(db, job)?), Vec::from_iter(run), &[]))
}

/// A follow-up has no number until the server has given it one.
fn name(db: &Connection, job: JobRef) -> Result<String> {
    let sql = "SELECT iif(number = '', title, number) AS name FROM jobs WHERE ref = ?";
    Ok(db::one(db, sql, [Text(job)], |row| row.get("name"))?.unwrap_or_default())
}

impl JobLog {
    fn read(db: &Connection, job: JobRef) -> Result<Self> {
        // An event that is sent again keeps its place. A corrected report empties the timer anew.
        let condition = "record = ? AND (kind IN ('track_time', 'correct_time') OR report NOT NULL)
                         ORDER BY iif(report IS NULL, position, sequence)";
        let mut log = Self::default();
        for item in Item::all(db, condition, [Text(job)])? {
            let command = item.command(db)?;
            let progress = Progress::of(item.status);
            let reported = ReportedTime::of(&command, progress.unwrap_or(Progress::NotAccepted));
            let Some(reported) = reported else {
                log.marks.extend(progress.and_then(|progress| TimeMark::of(&command, progress)));
                continue;
            };
            log.marks.extend(TimeMark::of(&command, reported.progress));
            // A version that leaves the time as it was leaves it as far confirmed as it was.
            let is_new = log.reports.get(&reported.id).is_none_or(|it| it.spent != reported.spent);
            if item.status.is_expected_to_count() && is_new {
                log.reports.insert(reported.id, reported);
            }
        }
        Ok(log)
    }

    /// Only the stretch that the timer is counting now is running. Any other has lost its end.
    fn runs(&self, db: &Connection, job: JobRef) -> Result<Vec<TimerRun>> {
        let timer = timers::timesheet(db, job)?;
        let mut since = timer.current.filter(|_| timer.is_running()).map(|(_, since)| since);
        let mut runs = timer_runs(&self.marks, None);
        for run in runs.iter_mut().rev() {
            let running = run.stretches.pop_if(|stretch| stretch.is_running());
            if let Some((stretch, since)) = running.zip(since.take()) {
                run.stretches.push(HoursEntry { running_since: Some(since), ..stretch });
            }
        }
        Ok(runs)
    }
}
