//! `reopen_job`: the technician asks for a completed job to be opened again.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::language::phrase;
use crate::outbox::Order;
use crate::work::checks::Invalid;
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, KindInfo, Payload};

pub(super) const INFO: KindInfo =
    KindInfo { name: || phrase!("kind-reopen-job"), about: About::Job, order: Order::InTurn };

/// A request to reopen a job. It carries nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Reopening {}

impl Payload for Reopening {
    fn check(&self) -> Result<(), Invalid> {
        Ok(())
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies::default()
    }

    fn job_status(&self) -> Option<JobStatus> {
        None
    }

    fn describe(&self) -> Description<'_> {
        Description::default()
    }
}
