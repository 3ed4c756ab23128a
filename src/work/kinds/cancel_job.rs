//! `cancel_job`: the technician cancels a follow-up that they raised.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::language::phrase;
use crate::outbox::Order;
use crate::work::checks::Invalid;
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, KindInfo, Payload};

pub(super) const INFO: KindInfo =
    KindInfo { name: || phrase!("kind-cancel-job"), about: About::Job, order: Order::InTurn };

/// The cancellation of a follow-up. It carries nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Cancellation {}

impl Payload for Cancellation {
    fn check(&self) -> Result<(), Invalid> {
        Ok(())
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies::default()
    }

    fn job_status(&self) -> Option<JobStatus> {
        Some(JobStatus::Cancelled)
    }

    fn describe(&self) -> Description<'_> {
        Description::default()
    }
}
