//! Entries added up by calendar day. An entry that runs past midnight is split there.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::entry::{HoursEntry, HoursKind};
use crate::common::Time;
use crate::work::Progress;
use crate::work::timesheet::whole_minutes;

/// An entry is spread over at most this many days, and the last takes the rest.
pub const MOST_DAYS: u32 = 31;

/// Minutes of each kind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Minutes {
    #[serde(rename = "attendance_minutes")]
    pub attendance: u32,
    #[serde(rename = "travel_minutes")]
    pub travel: u32,
    #[serde(rename = "work_minutes")]
    pub work: u32,
}

impl Minutes {
    fn count(&mut self, kind: HoursKind, minutes: u32) {
        let total = match kind {
            HoursKind::Attendance => &mut self.attendance,
            HoursKind::Travel => &mut self.travel,
            HoursKind::Work => &mut self.work,
        };
        *total = total.saturating_add(minutes);
    }

    pub fn is_zero(&self) -> bool {
        *self == Self::default()
    }
}

impl std::iter::Sum for Minutes {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |mut total, minutes| {
            total.count(HoursKind::Attendance, minutes.attendance);
            total.count(HoursKind::Travel, minutes.travel);
            total.count(HoursKind::Work, minutes.work);
            total
        })
    }
}

/// One technician's hours on one day.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct DayHours {
    pub date: Date,
    #[serde(flatten)]
    pub minutes: Minutes,
    /// Those of the minutes that the server has yet to confirm.
    #[serde(skip_serializing_if = "Minutes::is_zero")]
    pub unconfirmed: Minutes,
    pub doubtful: bool,
    /// In the order that they were begun.
    pub jobs: Vec<JobMinutes>,
}

/// One job's part of a day.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct JobMinutes {
    pub job: String,
    pub travel_minutes: u32,
    pub work_minutes: u32,
    pub doubtful: bool,
}

/// Some calendar days. Both ends are included, and either may be open.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DayRange {
    pub from: Option<Date>,
    pub to: Option<Date>,
}

impl DayRange {
    pub fn has(self, date: Date) -> bool {
        self.from.is_none_or(|from| from <= date) && self.to.is_none_or(|to| date <= to)
    }

    pub fn touches(self, entry: &HoursEntry, zone: &TimeZone) -> bool {
        entry.by_day(zone).iter().any(|&(date, _)| self.has(date))
    }

    /// From the start of its first day to the end of its last.
    pub fn span(self, zone: &TimeZone) -> Range<Time> {
        let start = |date: Option<Date>| zone.to_timestamp(date?.into()).ok().map(Time);
        let after = self.to.and_then(|to| to.tomorrow().ok());
        let first = start(self.from).unwrap_or(Time::from_millis(i64::MIN));
        first..start(after).unwrap_or(Time::from_millis(i64::MAX))
    }
}

/// One technician's timesheet for a period.
#[derive(Debug, Clone, PartialEq)]
pub struct TechnicianHours {
    pub technician: String,
    /// All that touch the period, whole, in the order that they began.
    pub entries: Vec<HoursEntry>,
    /// The period's days that have any hours.
    pub days: Vec<DayHours>,
}

/// The days that have any entry, in order.
pub fn days(entries: &[HoursEntry], zone: &TimeZone) -> Vec<DayHours> {
    let mut days = BTreeMap::new();
    for entry in entries {
        for (date, minutes) in entry.by_day(zone) {
            days.entry(date).or_insert_with(|| DayHours::empty(date)).count(entry, minutes);
        }
    }
    days.into_values().collect()
}

impl DayHours {
    pub fn empty(date: Date) -> Self {
        let none = Minutes::default();
        Self { date, minutes: none, unconfirmed: none, doubtful: false, jobs: Vec::new() }
    }

    /// The numbers of its jobs, with commas between them.
    pub fn job_list(&self) -> String {
        Vec::from_iter(self.jobs.iter().map(|it| it.job.as_str())).join(", ")
    }

    fn count(&mut self, entry: &HoursEntry, minutes: u32) {
        self.minutes.count(entry.kind, minutes);
        if entry.progress != Progress::Confirmed || entry.is_running() {
            self.unconfirmed.count(entry.kind, minutes);
        }
        self.doubtful |= entry.doubt.is_some();
        if entry.kind == HoursKind::Attendance {
            return;
        }
        let place = self.jobs.iter().position(|it| it.job == entry.job).unwrap_or_else(|| {
            let job = entry.job.clone();
            self.jobs.push(JobMinutes { job, travel_minutes: 0, work_minutes: 0, doubtful: false });
            self.jobs.len() - 1
        });
        let job = &mut self.jobs[place];
        let is_travel = entry.kind == HoursKind::Travel;
        let total = if is_travel { &mut job.travel_minutes } else { &mut job.work_minutes };
        *total = total.saturating_add(minutes);
        job.doubtful |= entry.doubt.is_some();
    }
}

impl HoursEntry {
    /// Its minutes on each day that it touches. They add up to its own.
    pub fn by_day(&self, zone: &TimeZone) -> Vec<(Date, u32)> {
        let began_at = self.period.began_at;
        let so_far = Duration::from_secs(u64::from(self.minutes) * 60);
        let ended_at = self.period.ended_at.unwrap_or(began_at + so_far);
        let mut shares = Vec::new();
        let mut from = began_at;
        let mut counted = 0;
        loop {
            let date = from.date(zone);
            let midnight = from.day(zone).end;
            if midnight >= ended_at || midnight <= from || shares.len() + 1 == MOST_DAYS as usize {
                shares.push((date, self.minutes - counted));
                return shares;
            }
            let by_midnight = whole_minutes(midnight.since(began_at)).min(self.minutes);
            shares.push((date, by_midnight - counted));
            counted = by_midnight;
            from = midnight;
        }
    }
}
