//! `answer_job`: the technician accepts a job, or declines it with a reason.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::common::limits::LINE_CHARS;
use crate::language::phrase;
use crate::outbox::Order;
use crate::work::checks::{Invalid, optional, required};
use crate::work::job::JobStatus;
use crate::work::job_version::JobVersion;
use crate::work::payload::{About, Dependencies, Description, Detail, KindInfo, Payload};

pub(super) const INFO: KindInfo =
    KindInfo { name: || phrase!("kind-answer-job"), about: About::Job, order: Order::InTurn };

/// Whether the technician will do a job. A declined job stays theirs until the office moves it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct JobAnswer {
    pub answer: Willingness,
    /// Required for declining.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// The version of the job that they were shown.
    pub version: JobVersion,
}

/// The two answers to a job.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Willingness {
    Accepted,
    Declined,
}

impl JobAnswer {
    pub fn accepting(version: JobVersion) -> Self {
        Self { answer: Willingness::Accepted, reason: String::new(), version }
    }

    pub fn declining(version: JobVersion, reason: &str) -> Self {
        Self { answer: Willingness::Declined, reason: reason.trim().into(), version }
    }

    /// An acceptance lapses when the job changes. Declining holds until the technician accepts.
    pub fn holds_for(&self, current: &JobVersion) -> bool {
        self.answer == Willingness::Declined || self.version == *current
    }
}

impl Payload for JobAnswer {
    fn check(&self) -> Result<(), Invalid> {
        if !self.version.is_well_formed() {
            return Err(Invalid::Version);
        }
        match self.answer {
            Willingness::Accepted => optional(phrase!("what-reason"), &self.reason, LINE_CHARS),
            Willingness::Declined => {
                required(phrase!("what-reason-for-declining"), &self.reason, LINE_CHARS)
            }
        }
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies::default()
    }

    fn job_status(&self) -> Option<JobStatus> {
        None
    }

    fn describe(&self) -> Description<'_> {
        let details = vec![Detail::Field { name: phrase!("field-reason"), value: &self.reason }];
        match self.answer {
            Willingness::Accepted => Description {
                label: Some(phrase!("work-accepting-the-job")),
                gist: Some(phrase!("work-accepted")),
                details,
            },
            Willingness::Declined => Description {
                label: Some(phrase!("work-declining-the-job")),
                gist: Some(phrase!("work-declined", reason = self.reason)),
                details,
            },
        }
    }
}
