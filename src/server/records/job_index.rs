//! What the office finds jobs by: their time, their urgency and their words.
//!
//! The rows are narrow, so that a search through all jobs reads little. Whatever stores a job, or
//! changes its contact, brings the job's row up to date in the same transaction.

use std::time::Duration;

use jiff::tz::TimeZone;
use rusqlite::{Connection, Result, params};

use crate::common::Time;
use crate::common::text::fold;
use crate::db::{Json, Text, exists, one, rows, run};
use crate::server::storage::database::present;
use crate::work::{JobStatus, Schedule, Urgency};

/// Brings the row of a job up to date.
pub(crate) fn update(db: &Connection, job: i64) -> Result<()> {
    let sql = "SELECT status, priority, schedule, scheduled_at, duration_minutes,
                   EXISTS (SELECT 1 FROM assignments WHERE job = jobs.n) AS is_assigned,
                   concat_ws(' ', number, title, jobs.address, asset, name, phone,
                       replace(phone, ' ', '')) AS words
               FROM jobs LEFT JOIN contacts ON contacts.n = contact AND NOT deleted
               WHERE jobs.n = ?";
    let stored = one(db, sql, [job], |row| {
        let status: JobStatus = Text::at(row, "status")?;
        let urgency = Urgency::of(&row.get::<_, String>("priority")?);
        let starts_at = row.get::<_, Option<i64>>("scheduled_at")?.map(Time::from_millis);
        let length = length(Json::maybe(row, "schedule")?, row.get("duration_minutes")?);
        // `REPLACE` would have SQLite copy each page that it touches, in case it fails half-way.
        let sql = "INSERT INTO job_index
                       (job, is_open, is_assigned, urgency, starts_at, ends_at, words)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                   ON CONFLICT DO UPDATE SET is_open = ?2, is_assigned = ?3, urgency = ?4,
                       starts_at = ?5, ends_at = ?6, words = ?7";
        let values = params![
            job,
            status.is_open(),
            row.get::<_, bool>("is_assigned")?,
            urgency as i64,
            starts_at.map(Time::millis),
            starts_at.map(|start| (start + length).millis()),
            fold(&row.get::<_, String>("words")?),
        ];
        run(db, sql, values).map(drop)
    });
    present(stored?)
}

/// As [`update`], and much quicker, for a job of which only the status has changed.
pub(crate) fn set_open(db: &Connection, job: i64, is_open: bool) -> Result<()> {
    run(db, "UPDATE job_index SET is_open = ? WHERE job = ?", params![is_open, job]).map(drop)
}

/// How long an appointment lasts. Days count as 24 hours, which is near enough to find a job by.
fn length(schedule: Option<Schedule>, duration_minutes: Option<u32>) -> Duration {
    match schedule {
        Some(schedule) => {
            let span = schedule.span(&TimeZone::UTC);
            span.end.since(span.start)
        }
        None => Duration::from_mins(duration_minutes.unwrap_or(0).into()),
    }
}

/// Brings the rows of a contact's jobs up to date.
pub(crate) fn update_jobs_of(db: &Connection, contact: i64) -> Result<()> {
    let jobs = rows(db, "SELECT n FROM jobs WHERE contact = ?", [contact], |row| row.get("n"))?;
    jobs.into_iter().try_for_each(|job| update(db, job))
}

/// Whether there are jobs and no rows, as after an upgrade from format 1.
pub(crate) fn is_missing(db: &Connection) -> Result<bool> {
    exists(
        db,
        "SELECT 1 FROM jobs WHERE n = (SELECT min(n) FROM jobs)
                    AND NOT EXISTS (SELECT 1 FROM job_index WHERE job = jobs.n)",
        [],
    )
}

pub(crate) fn rebuild(db: &Connection) -> Result<()> {
    let jobs = rows(db, "SELECT n FROM jobs", [], |row| row.get("n"))?;
    jobs.into_iter().try_for_each(|job| update(db, job))
}
