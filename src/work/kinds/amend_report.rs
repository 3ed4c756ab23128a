//! `amend_report`: a later version of a report, which takes the place of those before it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::common::Time;
use crate::common::limits::{LINE_CHARS, REPORT_VERSIONS};
use crate::language::phrase;
use crate::outbox::Order;
use crate::work::checks::{Invalid, optional};
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, Detail, KindInfo, Payload};
use crate::work::report::{FIRST_VERSION, Report};

pub(super) const INFO: KindInfo =
    KindInfo { name: || phrase!("kind-amend-report"), about: About::Job, order: Order::InTurn };

/// A whole report under the id of an earlier one. It stands by itself if that one never counted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Amendment {
    /// Counts up from 2. A version may be left out, if it was withdrawn.
    pub version: u32,
    /// When the first version was made, which stays the time of the visit.
    pub reported_at: Time,
    /// Why the report was changed, for the office.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
    #[serde(flatten)]
    pub report: Report,
}

impl Payload for Amendment {
    fn check(&self) -> Result<(), Invalid> {
        if self.version <= FIRST_VERSION || self.version > REPORT_VERSIONS {
            return Err(Invalid::ReportVersion);
        }
        optional(phrase!("what-reason-for-the-amendment"), &self.reason, LINE_CHARS)?;
        self.report.check()
    }

    fn dependencies(&self) -> Dependencies<'_> {
        self.report.dependencies()
    }

    /// Once an earlier version counts, [`JobStatus::after_amendment`] says whether this applies.
    fn job_status(&self) -> Option<JobStatus> {
        self.report.job_status()
    }

    fn describe(&self) -> Description<'_> {
        let outcome = self.report.outcome;
        Description {
            label: None,
            gist: Some(phrase!(
                "work-version",
                version = self.version,
                outcome = outcome.status().label()
            )),
            details: vec![
                Detail::Field { name: phrase!("field-reason"), value: &self.reason },
                Detail::Report(&self.report),
            ],
        }
    }
}

impl JobStatus {
    /// A job's status once its latest report, which gave it `before`, is amended to give `after`.
    ///
    /// A job that has moved on since, as to a new visit, stays where it is.
    pub fn after_amendment(self, before: Self, after: Self) -> Self {
        if self == before { after } else { self }
    }
}
