//! Jobs that come round again.
//!
//! Each new job is a copy of the first as that then is, made four weeks ahead. It is numbered by the
//! first job and its own day, so it is the same job if it is made again after a restore.

use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rusqlite::{Connection, Result, params};
use serde::Serialize;

use super::lookup;
use crate::common::Now;
use crate::db::{Json, exists, rows, run};
use crate::language::{Phrase, ToPhrase, phrase};
use crate::server::records::jobs::{self, JobRow};
use crate::server::records::{firm, identifiers, job_log};
use crate::server::storage::database::Tx;
use crate::server::{Database, Error};
use crate::work::{Recurrence, Schedule};

/// How far ahead jobs are made, so that there is time to plan them.
const DAYS_AHEAD: i64 = 28;

/// A job that comes round again.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct RecurringJob {
    /// The number of the job that is copied.
    pub job: String,
    pub title: String,
    /// Such as `3 months`.
    pub every: Phrase,
    pub until: Option<Date>,
    /// The day of the next job that is still to be made.
    pub next: Option<Date>,
}

/// A stored recurrence.
struct Series {
    job: i64,
    rule: Recurrence,
    first: Schedule,
    made: u32,
}

impl Series {
    /// That of one job, or with none all of them.
    fn read(db: &Connection, job: Option<i64>) -> Result<Vec<Self>> {
        let sql = "SELECT job, rule, first, made FROM recurrences WHERE job BETWEEN ? AND ?";
        rows(db, sql, [job.unwrap_or(0), job.unwrap_or(i64::MAX)], |row| {
            Ok(Self {
                job: row.get("job")?,
                rule: Json::at(row, "rule")?,
                first: Json::at(row, "first")?,
                made: row.get("made")?,
            })
        })
    }

    fn summary(&self, db: &Connection, zone: &TimeZone) -> Result<RecurringJob> {
        let JobRow { number, title, .. } = jobs::get(db, self.job)?;
        Ok(RecurringJob {
            job: number,
            title,
            every: self.rule.every.to_phrase(),
            until: self.rule.until,
            next: self.next_day(zone),
        })
    }

    fn next_day(&self, zone: &TimeZone) -> Option<Date> {
        self.rule.day(self.first.first_day(zone), self.made + 1)
    }

    fn due_day(&self, today: Date, zone: &TimeZone) -> Option<Date> {
        self.next_day(zone).filter(|day| *day <= today.saturating_add(DAYS_AHEAD.days()))
    }

    /// Makes the jobs that are due, and gives their numbers.
    fn catch_up(&mut self, tx: &Tx<'_>, zone: &TimeZone) -> Result<Vec<String>, Error> {
        let today = tx.now.time().date(zone);
        let pattern = jobs::get(tx, self.job)?;
        let mut numbers = Vec::new();
        while let Some(day) = self.due_day(today, zone) {
            let schedule = self.first.moved_to(day, self.first.time_of_day(zone), zone);
            let schedule = schedule.map_err(|error| Error::Refused(error.to_string().into()))?;
            let number = format!("{}-{}", pattern.number, day.strftime("%Y%m%d"));
            if jobs::by_number(tx, &number)?.is_none() {
                copy(tx, &pattern, &number, schedule, zone)?;
                numbers.push(number);
            }
            self.made += 1;
        }
        let sql = "REPLACE INTO recurrences (job, rule, first, made) VALUES (?, ?, ?, ?)";
        run(tx, sql, params![self.job, Json(self.rule), Json(self.first), self.made])?;
        tx.next_seq()?;
        Ok(numbers)
    }
}

/// A technician who is suspended is left off the copy.
fn copy(
    tx: &Tx<'_>,
    pattern: &JobRow,
    number: &str,
    schedule: Schedule,
    zone: &TimeZone,
) -> Result<()> {
    let mut crew = Vec::new();
    for &technician in &pattern.crew {
        if exists(tx, "SELECT 1 FROM technicians WHERE n = ? AND NOT suspended", [technician])? {
            crew.push(technician);
        }
    }
    let job = JobRow {
        contact: pattern.contact,
        title: pattern.title.clone(),
        priority: pattern.priority.clone(),
        schedule: Some(schedule),
        scheduled_at: Some(schedule.span(zone).start),
        duration_minutes: pattern.duration_minutes,
        work: pattern.work.clone(),
        ..JobRow::new(identifiers::job_ref(tx, number)?, number.into(), crew)
    };
    job_log::note_creation(tx, jobs::insert(tx, &job)?)
}

impl Database {
    /// Makes a job come round again, counted from its appointment, in the place of any earlier rule.
    /// Gives the numbers of the jobs that are made at once. Days that are past get none.
    pub fn repeat_job(
        &mut self,
        now: &Now,
        job: &str,
        rule: Recurrence,
    ) -> Result<Vec<String>, Error> {
        self.write(now, |tx| {
            let job = lookup::job_to_change(tx, job)?;
            let Some(first) = job.schedule else {
                return Err(Error::Refused(phrase!(
                    "office-repeat-needs-date",
                    number = job.number
                )));
            };
            let zone = firm::time_zone(tx)?;
            let today = now.time().date(&zone);
            let mut series = Series { job: job.n, rule, first, made: 0 };
            while series.next_day(&zone).is_some_and(|day| day < today) {
                series.made += 1;
            }
            if series.next_day(&zone).is_none() {
                return Err(Error::Refused(phrase!("office-never-repeats")));
            }
            series.catch_up(tx, &zone)
        })
    }

    /// The jobs that have been made already stay.
    pub fn stop_repeating(&mut self, now: &Now, job: &str) -> Result<(), Error> {
        self.write(now, |tx| {
            let job = lookup::job(tx, job)?;
            if run(tx, "DELETE FROM recurrences WHERE job = ?", [job.n])? == 0 {
                return Err(Error::Refused(phrase!("office-does-not-repeat", number = job.number)));
            }
            tx.next_seq()?;
            Ok(())
        })
    }

    /// Those whose next job is soonest come first.
    pub fn recurring_jobs(&self) -> Result<Vec<RecurringJob>, Error> {
        self.read(|db| {
            let zone = firm::time_zone(db)?;
            let all = Series::read(db, None)?.into_iter().map(|series| series.summary(db, &zone));
            let mut found = all.collect::<Result<Vec<_>>>()?;
            found.sort_by_key(|it| it.next.unwrap_or(Date::MAX));
            Ok(found)
        })
    }

    /// `None` unless copies are made of this job.
    pub(in crate::server) fn recurrence_of(
        &self,
        job: &str,
    ) -> Result<Option<RecurringJob>, Error> {
        self.read(|db| {
            let series = Series::read(db, Some(lookup::job(db, job)?.n))?.pop();
            Ok(series.map(|series| series.summary(db, &firm::time_zone(db)?)).transpose()?)
        })
    }

    /// Makes every job that has come within reach. A running server does so each hour.
    pub fn make_recurring_jobs(&mut self, now: &Now) -> Result<(), Error> {
        let zone = self.time_zone()?;
        let today = now.time().date(&zone);
        let mut due = Series::read(&self.db, None)?;
        due.retain(|series| series.due_day(today, &zone).is_some());
        self.write_in_turns(now, due, |tx, mut series| {
            // The office may have changed or stopped it since it was read.
            let sql = "SELECT 1 FROM recurrences WHERE job = ? AND rule = ? AND first = ?";
            if exists(tx, sql, params![series.job, Json(series.rule), Json(series.first)])? {
                series.catch_up(tx, &zone)?;
            }
            Ok(())
        })
    }
}
