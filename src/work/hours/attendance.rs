//! Attendance: the periods from clocking in to a break or to clocking out.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::entry::{Doubt, HoursEntry, HoursKind, HoursSource, Period};
use crate::common::{AttendanceId, Moment, Time};
use crate::work::timesheet::{elapsed, whole_minutes};

/// Someone who has not come back from a break by then has gone home.
const LONGEST_BREAK: Duration = Duration::from_secs(6 * 3600);

/// One period at work. Coming back from a break begins another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Attendance {
    pub id: AttendanceId,
    #[serde(flatten)]
    pub period: Period,
    /// It ended with a break, and not with the working day.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub for_break: bool,
    /// The device's clock was wrong, or jumped.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub doubtful: bool,
    /// A person has given or confirmed its end, so its length is not doubted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub checked: bool,
    /// Why it was last corrected.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
}

impl Attendance {
    pub fn beginning(id: AttendanceId, began_at: Time) -> Self {
        Self {
            id,
            period: Period { began_at, ended_at: None },
            for_break: false,
            doubtful: false,
            checked: false,
            reason: String::new(),
        }
    }

    /// The same attendance, ended `now`. With the terminal's clocks at its start, its length is
    /// right even if the wall clock has jumped.
    pub fn ended(&self, since: Option<Moment>, now: Moment) -> Self {
        let began_at = self.period.began_at;
        let wall = now.wall.whole_seconds();
        let steady = since.filter(|since| since.boot == now.boot).map(|since| elapsed(since, now));
        let (period, has_jumped) = match steady {
            // A clock that was behind at the start has been set since.
            Some((length, true)) if self.doubtful && wall > began_at + length => {
                (Period::between((wall - length).whole_seconds(), wall), true)
            }
            Some((length, true)) => {
                (Period::between(began_at, (began_at + length).whole_seconds()), true)
            }
            _ => (Period::between(began_at, wall.max(began_at)), wall < began_at),
        };
        Self { period, doubtful: self.doubtful || has_jumped, ..Self::beginning(self.id, began_at) }
    }

    /// The same attendance, with the times that a person has given it.
    pub fn corrected(&self, period: Period, reason: &str) -> Self {
        Self {
            id: self.id,
            period,
            for_break: self.for_break && period.ended_at.is_some(),
            doubtful: false,
            checked: period.ended_at.is_some(),
            reason: reason.trim().into(),
        }
    }

    pub fn to_entry(&self) -> HoursEntry {
        let source = HoursSource::Attendance(self.id);
        let mut entry = HoursEntry::new(source, HoursKind::Attendance, self.period);
        entry.reason.clone_from(&self.reason);
        entry.doubt = self.doubtful.then_some(Doubt::Clock);
        if !self.checked {
            entry.doubt_length(self.period.length());
        }
        entry
    }
}

/// What a technician can do at the clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClockAction {
    /// It also ends a break.
    In,
    Break,
    Out,
}

/// Whether a technician is at work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    In { since: Time },
    OnBreak { since: Time },
    Out,
}

impl Presence {
    /// `current` is their open attendance, or else their latest.
    pub fn of(current: Option<&Attendance>, now: Time) -> Self {
        let Some(Attendance { period, for_break, .. }) = current else { return Self::Out };
        match period.ended_at {
            None => Self::In { since: period.began_at },
            Some(since) if *for_break && now.since(since) < LONGEST_BREAK => {
                Self::OnBreak { since }
            }
            Some(_) => Self::Out,
        }
    }
}

/// Puts one technician's attendance in order. Two terminals may have clocked the same hour, which
/// then counts once.
pub fn attendance_hours(mut entries: Vec<HoursEntry>) -> Vec<HoursEntry> {
    entries.sort_by_key(|entry| (entry.period.began_at, entry.source.id()));
    let mut counted_to = None;
    for entry in &mut entries {
        let Period { began_at, ended_at: Some(ended_at) } = entry.period else { continue };
        if let Some(earlier_end) = counted_to.filter(|&end| end > began_at && ended_at > began_at) {
            entry.minutes = whole_minutes(ended_at.since(earlier_end));
            entry.doubt = entry.doubt.or(Some(Doubt::Overlap));
        }
        counted_to = counted_to.max(Some(ended_at));
    }
    entries
}
