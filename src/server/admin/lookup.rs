//! Finding the job or the period that the office names.

use std::ops::Range;

use jiff::tz::TimeZone;
use rusqlite::Connection;

use crate::common::Time;
use crate::language::phrase;
use crate::server::Error;
use crate::server::records::jobs::{self, JobRow};
use crate::work::DayRange;

/// The job with this number, or else with this ref.
pub(super) fn job(db: &Connection, name: &str) -> Result<JobRow, Error> {
    let found = match (jobs::by_number(db, name)?, name.parse()) {
        (None, Ok(id)) => jobs::by_ref(db, id)?,
        (found, _) => found,
    };
    found.ok_or_else(|| Error::unknown(phrase!("office-a-job"), name))
}

/// As [`job`], for putting something new in it. An erased job stays empty, since a restore erases
/// it again.
pub(super) fn job_to_change(db: &Connection, name: &str) -> Result<JobRow, Error> {
    let job = job(db, name)?;
    if job.is_erased() {
        return Err(Error::Refused(phrase!("office-job-erased", number = job.number)));
    }
    Ok(job)
}

/// The bounds for `BETWEEN ? AND ?` that take in the row of this job, or with none of all jobs.
pub(super) fn job_bounds(db: &Connection, name: Option<&str>) -> Result<[i64; 2], Error> {
    match name {
        Some(name) => Ok([job(db, name)?.n; 2]),
        None => Ok([0, i64::MAX]),
    }
}

/// The instants that these days cover in `zone`.
pub(super) fn period(days: DayRange, zone: &TimeZone) -> Result<Range<Time>, Error> {
    match days {
        DayRange { from: Some(from), to: Some(to) } if from > to => {
            Err(Error::Refused(phrase!("office-period-backwards", to, from)))
        }
        days => Ok(days.span(zone)),
    }
}
