//! The stored timesheet of each job whose timer has been started.

use rusqlite::Connection;

use crate::common::JobRef;
use crate::db::{self, Json, Text};
use crate::device::store::Result;
use crate::work::Timesheet;

pub(crate) fn running(db: &Connection) -> Result<Vec<(JobRef, Timesheet)>> {
    let mut timers = db::rows(db, "SELECT job, timesheet FROM timers", (), |row| {
        Ok((Text::at(row, "job")?, Json::<Timesheet>::at(row, "timesheet")?))
    })?;
    timers.retain(|(_, timesheet)| timesheet.is_running());
    Ok(timers)
}

pub(crate) fn timesheet(db: &Connection, job: JobRef) -> Result<Timesheet> {
    let sql = "SELECT timesheet FROM timers WHERE job = ?";
    Ok(db::one(db, sql, [Text(job)], |row| Json::at(row, "timesheet"))?.unwrap_or_default())
}

pub(crate) fn put_timesheet(db: &Connection, job: JobRef, timesheet: Timesheet) -> Result<()> {
    db::run(
        db,
        "REPLACE INTO timers (job, timesheet) VALUES (?, ?)",
        (Text(job), Json(timesheet)),
    )?;
    Ok(())
}

/// Stops a job's timer and gives what it held.
pub(crate) fn take_timesheet(db: &Connection, job: JobRef) -> Result<Timesheet> {
    let timesheet = timesheet(db, job)?;
    db::run(db, "DELETE FROM timers WHERE job = ?", [Text(job)])?;
    Ok(timesheet)
}
