//! `request_job`: a follow-up that is left to the office to assign.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::create_job::FollowUp;
use crate::language::phrase;
use crate::outbox::Order;
use crate::work::checks::Invalid;
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, KindInfo, Payload};

pub(super) const INFO: KindInfo = KindInfo {
    name: || phrase!("kind-request-job"),
    about: About::JobForOffice,
    order: Order::InTurn,
};

/// A follow-up that becomes nobody's job until the office assigns it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct JobRequest(pub FollowUp);

impl Payload for JobRequest {
    fn check(&self) -> Result<(), Invalid> {
        self.0.check()
    }

    fn dependencies(&self) -> Dependencies<'_> {
        self.0.dependencies()
    }

    fn job_status(&self) -> Option<JobStatus> {
        None
    }

    fn describe(&self) -> Description<'_> {
        self.0.describe()
    }
}
