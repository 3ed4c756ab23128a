//! Earlier visits and the time of others on a job, as a server sends them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Activity, Outcome, Report};
use crate::common::{CommandId, ContactRef, FileInfo, FormId, JobRef, ReportId, Time};
use crate::forms::Form;

/// How many of the latest visits to a job's site come with it.
pub const SITE_VISITS: usize = 10;
/// How many of the latest visits to its asset do.
pub const ASSET_VISITS: usize = 5;
/// How many of the latest reports on the job itself do.
pub const JOB_VISITS: usize = 10;
/// How many visits one request may ask for whole.
pub const WHOLE_VISITS: usize = 50;
/// The characters of its notes that a visit has in brief.
pub const BRIEF_NOTES_CHARS: usize = 1_000;

/// An accepted report, in brief.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Visit {
    pub at: Time,
    pub job_number: String,
    pub technician: String,
    pub outcome: Outcome,
    #[serde(default)]
    pub notes: String,
}

/// The latest visits to one customer's asset, newest first. It is all that release 0.1.0 knows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AssetHistory {
    /// Two customers may each have a "Boiler 1".
    pub contact: Option<ContactRef>,
    pub asset: String,
    pub visits: Vec<Visit>,
}

/// A visit in brief, with where it was made and how to ask for the rest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SiteVisit {
    pub id: ReportId,
    /// The last 8 characters of the id of the command that carried the accepted version.
    pub version: String,
    /// The server's name for one customer's place.
    pub site: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub asset: String,
    /// The version of the form that it answered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub form: Option<FormId>,
    #[serde(flatten)]
    pub brief: Visit,
}

impl SiteVisit {
    /// The `version` of the report that a command carries.
    pub fn version_of(command: CommandId) -> String {
        hex::encode(&command.0.as_bytes()[12..])
    }
}

/// Which site's visits a job has, and what others have spent on it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct JobHistory {
    pub job: JobRef,
    pub site: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub crew_time: Vec<CrewTime>,
}

/// All of one technician's time on a job, whether or not it is in a report.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CrewTime {
    pub technician: String,
    #[serde(default)]
    pub travel_minutes: u32,
    #[serde(default)]
    pub work_minutes: u32,
    /// What their timer is counting now. That stretch is not in the minutes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub activity: Option<Activity>,
}

/// Says that a device reads `visits`, and which of them it wants whole.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct HistoryRequest {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub whole: Vec<WantedVisit>,
}

/// A request for all of one visit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct WantedVisit {
    pub id: ReportId,
    /// The device lacks the version of the form that it answered.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub with_form: bool,
}

/// All of a visit but the bytes of its files.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WholeVisit {
    pub id: ReportId,
    pub version: String,
    pub report: Report,
    /// Those of the report's files that the server holds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FileInfo>,
    /// Only if it was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub form: Option<Form>,
}
