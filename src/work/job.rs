//! Jobs, and the reference data that travels with them.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::document::Document;
use super::{Contact, Part, Schedule, ScheduleFields};
use crate::common::{JobRef, Revision, Time, UnknownCode};
use crate::forms::Number;
use crate::language::{Phrase, phrase};

/// A job as the server last described it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Job {
    #[serde(rename = "ref")]
    pub id: JobRef,
    /// The office's number for it. Empty until the server has seen the job.
    pub number: String,
    pub title: String,
    /// The instructions.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// The site.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub address: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contact: Option<Contact>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub asset: String,
    /// If it has several assets, each of them. `asset` then names them all in one line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assets: Vec<String>,
    /// The name of its form. With none, the plain built-in form is used.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub form: Option<String>,
    /// In the office's own words, such as `high` or `5`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub priority: String,
    pub status: JobStatus,
    pub revision: Revision,
    /// The appointment, or the start of its window. With `scheduled_on` it is only the start of
    /// that day at the office, and is not shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scheduled_at: Option<Time>,
    /// The end of the window that begins at `scheduled_at`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scheduled_until: Option<Time>,
    /// A day with no time, which is the same day in every zone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>", extend("format" = "date"))]
    pub scheduled_on: Option<Date>,
    /// The last of several days that begin with `scheduled_on`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>", extend("format" = "date"))]
    pub scheduled_last_day: Option<Date>,
    /// How long the work is expected to take.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duration_minutes: Option<u32>,
    /// The names of the other technicians who have it. If one of them leads, that one is first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub crew: Vec<String>,
    /// Whether this technician leads that crew, and so is the one to report.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub is_lead: Option<bool>,
    /// Its own documents, then its asset's. They come only with a pull.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub documents: Vec<Document>,
    /// This technician raised it, and so may cancel it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own: bool,
}

impl Job {
    pub fn schedule(&self) -> Option<Schedule> {
        let Self { scheduled_at, scheduled_until, scheduled_on, scheduled_last_day, .. } = *self;
        ScheduleFields { scheduled_at, scheduled_until, scheduled_on, scheduled_last_day }
            .schedule()
    }
}

/// How far a job has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, EnumString)]
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum JobStatus {
    Scheduled,
    Travelling,
    InProgress,
    Paused,
    NeedsReturn,
    NoAccess,
    Completed,
    /// Finished by the office, and perhaps billed. It cannot be reopened from a terminal.
    Closed,
    Cancelled,
    /// From a newer server. Such a job counts as open.
    #[serde(untagged)]
    #[schemars(skip)]
    #[strum(default)]
    Unknown(UnknownCode),
}

impl JobStatus {
    /// Whether a technician's work can still change it.
    pub fn is_open(self) -> bool {
        !matches!(self, Self::Completed | Self::Closed | Self::Cancelled)
    }

    /// Whether nobody goes to it again unless the office schedules a new visit.
    pub fn is_visit_over(self) -> bool {
        !self.is_open() || matches!(self, Self::NoAccess | Self::NeedsReturn)
    }

    pub fn label(self) -> Phrase {
        match self {
            Self::Scheduled => phrase!("job-scheduled"),
            Self::Travelling => phrase!("job-travelling"),
            Self::InProgress => phrase!("job-in-progress"),
            Self::Paused => phrase!("job-paused"),
            Self::NeedsReturn => phrase!("job-needs-return"),
            Self::NoAccess => phrase!("job-no-access"),
            Self::Completed => phrase!("job-completed"),
            Self::Closed => phrase!("job-closed"),
            Self::Cancelled => phrase!("job-cancelled"),
            Self::Unknown(code) => phrase!("job-unknown", code),
        }
    }
}

/// A line of the parts catalogue. It has no price.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CataloguePart {
    pub sku: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub barcode: String,
    /// Such as `m` or `kg`. Empty for a part that is counted in pieces.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub unit: String,
}

impl CataloguePart {
    /// Stands for a part that the catalogue lacks.
    pub fn unlisted(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn with_quantity(self, quantity: Number) -> Part {
        Part { sku: self.sku, name: self.name, quantity, unit: self.unit }
    }
}
