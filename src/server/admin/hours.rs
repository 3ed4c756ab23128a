//! Timesheets and attendance, by person and period. The firm's time zone decides their days.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::slice;

use jiff::tz::TimeZone;
use rusqlite::Connection;
use serde::Serialize;

use super::lookup;
use crate::common::limits::LINE_CHARS;
use crate::common::{AttendanceId, Now, Time};
use crate::formats::write_table;
use crate::language::{ToPhrase, phrase};
use crate::server::records::technicians::{technician, technician_name};
use crate::server::records::{attendance, time};
use crate::server::{Database, Error};
use crate::work::{
    DayRange, Doubt, HoursCorrection, HoursEntry, HoursSource, Period, TechnicianHours,
    attendance_hours, days,
};

/// Whose hours are wanted, and of which days.
#[derive(Debug, Clone, Default)]
pub struct HoursFilter {
    pub technician: Option<String>,
    pub days: DayRange,
}

/// One period from clocking in to a break or to clocking out.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct AttendanceSummary {
    pub id: AttendanceId,
    pub technician: String,
    pub clocked_in: Time,
    pub clocked_out: Option<Time>,
    /// Zero until they have clocked out.
    pub minutes: u32,
    pub doubt: Option<Doubt>,
    /// Why it was corrected, if it was.
    pub reason: String,
    /// Its length before that.
    pub timed_minutes: Option<u32>,
}

impl Database {
    /// The hours of each technician who has any, by name. What is still running has no minutes yet,
    /// and is doubted once it has run for too long by `now`.
    pub fn timesheet(
        &self,
        filter: &HoursFilter,
        zone: &TimeZone,
        now: Time,
    ) -> Result<Vec<TechnicianHours>, Error> {
        self.timesheet_of(filter.technician.as_ref().map(slice::from_ref), filter.days, zone, now)
    }

    /// The same for these technicians, or with none for all.
    pub(in crate::server) fn timesheet_of(
        &self,
        names: Option<&[String]>,
        days: DayRange,
        zone: &TimeZone,
        now: Time,
    ) -> Result<Vec<TechnicianHours>, Error> {
        let span = lookup::period(days, zone)?;
        self.read(|db| {
            let only = row_numbers(db, names)?;
            let mut all = attendance_by_technician(db, &span)?;
            for (technician, entry) in time::hours_during(db, &span, only.as_deref())? {
                all.entry(technician).or_default().push(entry);
            }
            arrange(db, all, only.as_deref(), days, zone, now)
        })
    }

    /// Writes `timesheet.csv` into a folder, with a row for each technician and day.
    pub fn export_timesheet(
        &self,
        folder: &Path,
        filter: &HoursFilter,
        zone: &TimeZone,
        now: Time,
    ) -> Result<(), Error> {
        let header = [
            "technician",
            "date",
            "attendance_minutes",
            "travel_minutes",
            "work_minutes",
            "doubtful",
            "jobs",
        ];
        let all = self.timesheet(filter, zone, now)?;
        let days = all.iter().flat_map(|hours| hours.days.iter().map(move |day| (hours, day)));
        let rows = days.map(|(hours, day)| {
            [
                hours.technician.clone(),
                day.date.to_string(),
                day.minutes.attendance.to_string(),
                day.minutes.travel.to_string(),
                day.minutes.work.to_string(),
                if day.doubtful { "yes" } else { "" }.into(),
                day.job_list(),
            ]
        });
        Ok(write_table(&folder.join("timesheet.csv"), header, rows)?)
    }

    /// Attendance alone, in the order that it began.
    pub fn attendance(
        &self,
        filter: &HoursFilter,
        zone: &TimeZone,
        now: Time,
    ) -> Result<Vec<AttendanceSummary>, Error> {
        let span = lookup::period(filter.days, zone)?;
        let all = self.read(|db| {
            let only = row_numbers(db, filter.technician.as_ref().map(slice::from_ref))?;
            arrange(
                db,
                attendance_by_technician(db, &span)?,
                only.as_deref(),
                filter.days,
                zone,
                now,
            )
        })?;
        let mut summaries = Vec::new();
        for TechnicianHours { technician, entries, .. } in all {
            summaries.extend(entries.into_iter().map(|entry| AttendanceSummary {
                id: entry.source.id().into(),
                technician: technician.clone(),
                clocked_in: entry.period.began_at,
                clocked_out: entry.period.ended_at,
                minutes: entry.minutes,
                doubt: entry.doubt,
                reason: entry.reason,
                timed_minutes: entry.timed_minutes,
            }));
        }
        summaries.sort_by_key(|summary| summary.clocked_in);
        Ok(summaries)
    }

    pub fn attendance_period(&self, id: AttendanceId) -> Result<Period, Error> {
        self.read(|db| Ok(find(db, id)?.attendance.period))
    }

    /// Gives a period other times. The technician's terminals get them, with the reason.
    pub fn correct_attendance(
        &mut self,
        now: &Now,
        id: AttendanceId,
        period: Period,
        reason: &str,
    ) -> Result<(), Error> {
        if reason.trim().is_empty() || reason.chars().count() > LINE_CHARS {
            return Err(Error::Refused(
                format!("a reason has 1 to {LINE_CHARS} characters").into(),
            ));
        }
        let source = Some(HoursSource::Attendance(id));
        let correction = HoursCorrection { source, period, reason: reason.into() };
        self.write(now, |tx| {
            let held = find(tx, id)?;
            let span = period.began_at..period.ended_at.unwrap_or(now.time());
            let mut nearby = attendance_by_technician(tx, &span)?;
            let mut entries = nearby.remove(&held.technician).unwrap_or_default();
            entries.push(held.to_entry());
            let period = correction
                .period_among(&entries, now.time())
                .map_err(|why| Error::Refused(why.to_phrase()))?;
            let corrected = held.attendance.corrected(period, reason);
            Ok(attendance::put(tx, held.technician, &corrected, Some(&held))?)
        })
    }
}

fn find(db: &Connection, id: AttendanceId) -> Result<attendance::AttendanceRow, Error> {
    attendance::find(db, id)?.ok_or_else(|| Error::unknown(phrase!("office-an-attendance"), id))
}

/// Entries by the row number of their technician.
type ByTechnician = BTreeMap<i64, Vec<HoursEntry>>;

fn attendance_by_technician(db: &Connection, span: &Range<Time>) -> Result<ByTechnician, Error> {
    let mut all = ByTechnician::new();
    for row in attendance::during(db, span)? {
        all.entry(row.technician).or_default().push(row.to_entry());
    }
    Ok(all.into_iter().map(|(n, entries)| (n, attendance_hours(entries))).collect())
}

fn row_numbers(db: &Connection, names: Option<&[String]>) -> Result<Option<Vec<i64>>, Error> {
    names.map(|names| names.iter().map(|name| technician(db, name)).collect()).transpose()
}

/// Keeps the hours of `only` those technicians in `period`, and adds them up by day.
fn arrange(
    db: &Connection,
    all: ByTechnician,
    only: Option<&[i64]>,
    period: DayRange,
    zone: &TimeZone,
    now: Time,
) -> Result<Vec<TechnicianHours>, Error> {
    let mut arranged = Vec::new();
    for (n, mut entries) in all {
        entries.retain(|entry| period.touches(entry, zone));
        if entries.is_empty() || only.is_some_and(|only| !only.contains(&n)) {
            continue;
        }
        entries.sort_by_key(|entry| entry.period.began_at);
        for entry in entries.iter_mut().filter(|entry| entry.is_running()) {
            entry.doubt_length(now.since(entry.period.began_at));
        }
        let mut days = days(&entries, zone);
        days.retain(|day| period.has(day.date));
        arranged.push(TechnicianHours { technician: technician_name(db, n)?, entries, days });
    }
    arranged.sort_by_cached_key(|hours| hours.technician.to_lowercase());
    Ok(arranged)
}
