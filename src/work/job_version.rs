//! The version of a job that a technician has seen or answered.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::job::{Job, JobStatus};
use crate::common::{Digest, JobRef, Time};

const BYTES: usize = 8;

/// A digest of what the office says of a job. Terminal and server each work it out, so it means the
/// same after a restore. Unlike a revision, it covers the appointment and the priority.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct JobVersion(pub String);

impl JobVersion {
    pub fn is_well_formed(&self) -> bool {
        hex::decode(&self.0).is_ok_and(|bytes| bytes.len() == BYTES)
    }
}

/// The technician has looked at this version of a job.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SeenJob {
    pub job: JobRef,
    pub version: JobVersion,
    /// The version that this terminal last told the server of. That one no longer counts as seen,
    /// even if the office has gone back to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<JobVersion>,
}

impl SeenJob {
    pub fn as_it_is(job: &Job) -> Self {
        Self { job: job.id, version: job.version(), replaces: None }
    }
}

impl Job {
    pub fn version(&self) -> JobVersion {
        let seconds = |time: Time| time.0.as_second().to_string();
        let start = self.scheduled_at.map(seconds).or(self.scheduled_on.map(|it| it.to_string()));
        let end =
            self.scheduled_until.map(seconds).or(self.scheduled_last_day.map(|it| it.to_string()));
        let duration = self.duration_minutes.map(|minutes| minutes.to_string());
        let fields: [&str; 10] = [
            &self.title,
            &self.description,
            &self.address,
            &self.asset,
            self.form.as_deref().unwrap_or_default(),
            &self.priority,
            start.as_deref().unwrap_or_default(),
            end.as_deref().unwrap_or_default(),
            duration.as_deref().unwrap_or_default(),
            if self.status == JobStatus::Cancelled { "cancelled" } else { "" },
        ];
        JobVersion(hex::encode(&Digest::of(fields.join("\0")).0[..BYTES]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_protocols_example_has_its_version() {
        let job = serde_json::json!({
            "ref": uuid::Uuid::nil(), "number": "J-1", "status": "scheduled", "revision": "0",
            "title": "Leak", "address": "4 Mill Lane", "priority": "high",
            "scheduled_at": "2027-01-04T09:00:00Z",
        });
        assert_eq!(serde_json::from_value::<Job>(job).unwrap().version().0, "8d9a996c643b5176");
    }
}
