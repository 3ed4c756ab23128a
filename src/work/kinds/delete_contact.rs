//! `delete_contact`: the technician removes a contact that they added.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::language::phrase;
use crate::outbox::Order;
use crate::work::checks::Invalid;
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, KindInfo, Payload};

pub(super) const INFO: KindInfo = KindInfo {
    name: || phrase!("kind-delete-contact"),
    about: About::Contact,
    order: Order::AfterChildren,
};

/// The deletion of a contact. It carries nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ContactDeletion {}

impl Payload for ContactDeletion {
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
