//! One line of a timesheet, and the reasons to doubt it.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::Display;

use crate::common::{AttendanceId, CommandId, JobRef, Moment, ReportId, Time};
use crate::language::{Phrase, phrase, sequence};
use crate::work::checks::Invalid;
use crate::work::payload::{Description, Detail};
use crate::work::timesheet::{elapsed, whole_minutes};
use crate::work::{Activity, Progress};

const HOUR: Duration = Duration::from_secs(3600);
/// The longest period that a person may type. A longer one is a wrong date.
const LONGEST_TYPED: Duration = HOUR.saturating_mul(24);

/// When something began, and when it ended if it has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Period {
    pub began_at: Time,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<Time>,
}

impl Period {
    pub fn between(began_at: Time, ended_at: Time) -> Self {
        Self { began_at, ended_at: Some(ended_at) }
    }

    /// Zero while it has no end.
    pub fn length(self) -> Duration {
        self.ended_at.map_or(Duration::ZERO, |end| end.since(self.began_at))
    }

    pub fn check(self) -> Result<(), Invalid> {
        if self.ended_at.is_some_and(|end| end < self.began_at) {
            return Err(Invalid::EndsBeforeStart);
        }
        Ok(())
    }

    /// The check on times that a person has given.
    pub fn check_typed(self) -> Result<(), Invalid> {
        if self.length() > LONGEST_TYPED {
            return Err(Invalid::OverADay);
        }
        self.check()
    }

    /// The words for a command that carries this period.
    pub(in crate::work) fn described<'a>(self, label: Phrase, reason: &'a str) -> Description<'a> {
        let mut details = vec![Detail::Time { name: phrase!("field-from"), at: self.began_at }];
        details.extend(self.ended_at.map(|at| Detail::Time { name: phrase!("field-until"), at }));
        details.push(Detail::Field { name: phrase!("field-reason"), value: reason });
        let from = self.began_at.to_string();
        let times = match self.ended_at {
            Some(end) => phrase!("hours-from-until", until = end.to_string(), from),
            None => phrase!("hours-from", from),
        };
        let gist =
            Some(if reason.is_empty() { times } else { sequence![times, " (", reason, ")"] });
        Description { label: Some(label), gist, details }
    }
}

/// What time was spent on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, Serialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum HoursKind {
    Attendance,
    Travel,
    Work,
}

impl HoursKind {
    /// `None` for a pause.
    pub fn of(activity: Activity) -> Option<Self> {
        match activity {
            Activity::Travel => Some(Self::Travel),
            Activity::Work => Some(Self::Work),
            Activity::Pause => None,
        }
    }

    /// `None` for attendance.
    pub fn activity(self) -> Option<Activity> {
        match self {
            Self::Attendance => None,
            Self::Travel => Some(Activity::Travel),
            Self::Work => Some(Activity::Work),
        }
    }

    /// With no pause for longer than this, it was probably left running.
    fn longest_likely(self) -> Duration {
        match self {
            Self::Attendance => 14 * HOUR,
            Self::Travel | Self::Work => 10 * HOUR,
        }
    }
}

/// What holds an entry's minutes, and so what must be changed to correct them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "source", content = "id", rename_all = "snake_case")]
pub enum HoursSource {
    Attendance(AttendanceId),
    /// The stretch of a job's timer that this command began. No report holds it.
    Timer(CommandId),
    Report(ReportId),
}

impl HoursSource {
    pub fn id(self) -> uuid::Uuid {
        match self {
            Self::Attendance(id) => id.0,
            Self::Timer(id) => id.0,
            Self::Report(id) => id.0,
        }
    }
}

/// Why an entry should be checked. It is counted all the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, Serialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Doubt {
    LeftRunning,
    /// The terminal marked it, usually because its clock was wrong or jumped.
    Clock,
    RanPastCompletion,
    Overlap,
}

impl Doubt {
    pub fn label(self) -> Phrase {
        match self {
            Self::LeftRunning => phrase!("hours-probably-left-running"),
            Self::Clock => phrase!("hours-doubtful-clock"),
            Self::RanPastCompletion => phrase!("hours-ran-after-job-completed"),
            Self::Overlap => phrase!("hours-overlaps-another-entry"),
        }
    }
}

/// A period of attendance, or of travel or work on one job.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct HoursEntry {
    #[serde(flatten)]
    pub source: HoursSource,
    pub kind: HoursKind,
    /// The job's number. Empty for attendance.
    pub job: String,
    pub job_ref: Option<JobRef>,
    #[serde(flatten)]
    pub period: Period,
    /// What counts. A report may say more than its timer's periods hold.
    pub minutes: u32,
    pub doubt: Option<Doubt>,
    /// Why it was corrected, if it was.
    pub reason: String,
    /// What the clock had counted, if a person has changed that.
    pub timed_minutes: Option<u32>,
    pub progress: Progress,
    /// On the terminal that started it, the clocks at the start of an entry that is still running.
    #[serde(skip)]
    pub running_since: Option<Moment>,
}

impl HoursEntry {
    pub(super) fn new(source: HoursSource, kind: HoursKind, period: Period) -> Self {
        Self {
            source,
            kind,
            job: String::new(),
            job_ref: None,
            period,
            minutes: whole_minutes(period.length()),
            doubt: None,
            reason: String::new(),
            timed_minutes: None,
            progress: Progress::Confirmed,
            running_since: None,
        }
    }

    /// Such as "Attendance" or "Work on J-1042".
    pub fn title(&self) -> Phrase {
        match self.kind {
            HoursKind::Attendance => phrase!("hours-attendance"),
            HoursKind::Travel => phrase!("hours-travel-to", job = self.job),
            HoursKind::Work => phrase!("hours-work-on", job = self.job),
        }
    }

    /// Why it is doubted or was corrected, if either is so.
    pub fn note(&self) -> Phrase {
        let changed = self.timed_minutes.filter(|&timed| timed != self.minutes);
        let notes = [
            self.doubt.map(|doubt| phrase!("hours-doubtful", doubt = doubt.label())),
            changed.map(|timed| {
                phrase!("hours-timed-as", length = format!("{}:{:02}", timed / 60, timed % 60))
            }),
            (!self.reason.is_empty()).then(|| format!("\"{}\"", self.reason).into()),
        ];
        Phrase::clauses(notes)
    }

    pub fn is_running(&self) -> bool {
        self.period.ended_at.is_none()
    }

    /// Whether the technician should be asked when it really ended.
    pub fn needs_an_end(&self) -> bool {
        self.doubt == Some(Doubt::LeftRunning) && !matches!(self.source, HoursSource::Report(_))
    }

    /// Those of `entries` that need an end `now`.
    pub fn left_running(entries: &[Self], now: Moment) -> Vec<Self> {
        entries.iter().map(|entry| entry.clone().as_of(now)).filter(Self::needs_an_end).collect()
    }

    /// Doubts it if it has gone on for too long.
    pub fn doubt_length(&mut self, length: Duration) {
        if length > self.kind.longest_likely() {
            self.doubt = Some(Doubt::LeftRunning);
        }
    }

    /// As its technician sees it `now`, with the minutes so far if it is running.
    pub fn as_of(mut self, now: Moment) -> Self {
        if !self.is_running() {
            return self;
        }
        let by_wall = now.wall.since(self.period.began_at);
        let length = self.running_since.map_or(by_wall, |since| elapsed(since, now).0);
        self.minutes = whole_minutes(length);
        // A terminal that was off for days has counted only the time since it came on again.
        let is_start_doubted = self.doubt == Some(Doubt::Clock);
        self.doubt_length(if is_start_doubted { length } else { length.max(by_wall) });
        self
    }
}
