//! All the hours that the terminal holds, and those that have been left running.

use rusqlite::Connection;

use super::{attendance, job_time};
use crate::common::{JobRef, Moment};
use crate::device::store::exchange::capabilities;
use crate::device::store::work::timers;
use crate::device::store::{Result, Store};
use crate::work::{CommandKind, HoursEntry, OwnHours, Request, attendance_hours};

impl Store {
    pub fn hours(&self) -> Result<OwnHours> {
        self.read(|db| {
            let current = attendance::current(db)?.map(|it| (it.attendance, it.progress));
            Ok(OwnHours { entries: entries(db)?, current })
        })
    }

    /// What a request is about to stop that has run for too long to be believed. Whoever makes the
    /// request then asks the technician when those entries really ended.
    pub fn stopped_by(&self, request: &Request, now: Moment) -> Result<Vec<HoursEntry>> {
        self.read(|db| {
            let can_correct = capabilities::load(db)?.takes(CommandKind::CorrectTime.into());
            let mut entries = Vec::new();
            for (job, _) in timers::running(db)? {
                if request.stops_timer_of(job) && can_correct {
                    entries.extend(job_time::in_timer(db, job)?.pop());
                }
            }
            if let Request::Clock(_) = request
                && let Some(current) = attendance::current(db)?
            {
                entries.push(current.to_entry(db)?);
            }
            entries.retain(HoursEntry::is_running);
            Ok(HoursEntry::left_running(&entries, now))
        })
    }

    /// What a job's next report would take from its timer, and has run for too long to be believed.
    pub fn left_running_on(&self, job: JobRef, now: Moment) -> Result<Vec<HoursEntry>> {
        self.read(|db| Ok(HoursEntry::left_running(&job_time::in_timer(db, job)?, now)))
    }
}

/// In the order that they began.
pub(super) fn entries(db: &Connection) -> Result<Vec<HoursEntry>> {
    let periods = attendance::all(db)?.into_values().map(|shown| shown.to_entry(db));
    let mut entries = attendance_hours(periods.collect::<Result<_>>()?);
    for job in job_time::jobs(db)? {
        entries.extend(job_time::entries(db, job)?);
    }
    entries.sort_by_key(|entry| entry.period.began_at);
    Ok(entries)
}
