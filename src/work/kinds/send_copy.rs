//! `send_copy`: the technician asks for the customer's copy of a report to be emailed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::common::{ReportId, email};
use crate::language::{ToPhrase, phrase};
use crate::outbox::Order;
use crate::work::checks::Invalid;
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, Detail, KindInfo, Payload};
use crate::work::report::FIRST_VERSION;

pub(super) const INFO: KindInfo =
    KindInfo { name: || phrase!("kind-send-copy"), about: About::Job, order: Order::InTurn };

/// Asks for one email. Its acceptance only says that the server has the request: the email waits
/// until the report is accepted, and `copies` in a later pull says whether it went.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CopyRequest {
    /// A report on this job.
    pub report_id: ReportId,
    /// The email waits for this version of it, or a later one.
    #[serde(default = "first_version")]
    pub version: u32,
    /// One email address.
    pub to: String,
}

fn first_version() -> u32 {
    FIRST_VERSION
}

impl Payload for CopyRequest {
    fn check(&self) -> Result<(), Invalid> {
        Ok(email::check(&self.to)?)
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies::default()
    }

    fn job_status(&self) -> Option<JobStatus> {
        None
    }

    fn describe(&self) -> Description<'_> {
        Description {
            label: None,
            gist: Some(self.to.to_phrase()),
            details: vec![Detail::Field { name: phrase!("field-email-to"), value: &self.to }],
        }
    }
}
