//! A person's correction of an entry, and the checks that it must pass among their other hours.

use std::time::Duration;

use thiserror::Error;

use super::entry::{HoursEntry, HoursKind, HoursSource, Period};
use crate::common::Time;
use crate::language::{Language, Phrase, ToPhrase, phrase};
use crate::work::Invalid;
use crate::work::timesheet::Activity;
use crate::work::timesheet::whole_minutes;

/// Times are typed in minutes and clocked in seconds, so they may miss each other by this much.
const ROUNDING: Duration = Duration::from_secs(60);

/// The times that a person gives to an entry, and why.
#[derive(Debug, Clone, PartialEq)]
pub struct HoursCorrection {
    /// With none, it adds attendance that was never clocked.
    pub source: Option<HoursSource>,
    pub period: Period,
    pub reason: String,
}

/// Why an entry cannot have those times.
#[derive(Debug, Clone, PartialEq, Error)]
#[error("{}", self.to_phrase())]
pub enum CorrectionError {
    #[error(transparent)]
    Invalid(#[from] Invalid),
    InFuture,
    NoEnd,
    Overlaps(Phrase),
}

impl ToPhrase for CorrectionError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Invalid(error) => error.to_phrase(),
            Self::InFuture => phrase!("hours-in-future"),
            Self::NoEnd => phrase!("hours-needs-end"),
            Self::Overlaps(other) => phrase!("hours-overlap", other),
        }
    }
}

impl HoursCorrection {
    /// The answer to the question of when an entry that was left running really ended.
    pub fn ending(entry: &HoursEntry, ended_at: Time, language: Language) -> Self {
        let period = Period::between(entry.period.began_at, ended_at);
        let is_as_timed = whole_minutes(period.length()).abs_diff(entry.minutes) <= 5;
        let reason = if is_as_timed {
            phrase!("hours-checked-and-right")
        } else {
            phrase!("hours-left-running")
        };
        Self { source: Some(entry.source), period, reason: language.write(&reason) }
    }

    /// Its period, made to meet the neighbours that it overlaps by seconds. `entries` are those of
    /// one technician. No hour may count twice, as attendance or for jobs.
    pub fn period_among(
        &self,
        entries: &[HoursEntry],
        now: Time,
    ) -> Result<Period, CorrectionError> {
        let Period { mut began_at, ended_at } = self.period;
        let own = entries.iter().find(|entry| Some(entry.source) == self.source);
        if ended_at.is_none() && !own.is_some_and(HoursEntry::is_running) {
            return Err(CorrectionError::NoEnd);
        }
        self.period.check()?;
        let mut end = ended_at.unwrap_or(now);
        if began_at.max(end) > now + ROUNDING {
            return Err(CorrectionError::InFuture);
        }
        self.period.check_typed()?;

        let is_attendance = own.is_none_or(|entry| entry.kind == HoursKind::Attendance);
        let is_neighbour = |other: &&HoursEntry| {
            Some(other.source) != self.source
                && (other.kind == HoursKind::Attendance) == is_attendance
                && other.doubt.is_none()
        };
        for other in entries.iter().filter(is_neighbour) {
            let other_end = other.period.ended_at.unwrap_or(now + ROUNDING);
            let shared_from = began_at.max(other.period.began_at);
            if end.min(other_end) <= shared_from {
                continue;
            } else if other_end.since(began_at) < ROUNDING {
                began_at = other_end;
            } else if end.since(other.period.began_at) < ROUNDING {
                end = other.period.began_at;
            } else if is_attendance {
                return Err(CorrectionError::Overlaps(phrase!("hours-other-attendance")));
            } else {
                return Err(CorrectionError::Overlaps(phrase!(
                    "hours-activity-on-job",
                    activity = other.kind.activity().map(Activity::label),
                    job = other.job
                )));
            }
        }
        Ok(Period { began_at, ended_at: ended_at.map(|_| end.max(began_at)) })
    }
}
