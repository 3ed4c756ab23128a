//! `correct_site`: a job's address is put right. It is still the same work.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::common::limits::LINE_CHARS;
use crate::outbox::Order;
use crate::work::checks::{Invalid, optional, required};
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, Detail, KindInfo, Payload};

pub(super) const INFO: KindInfo =
    KindInfo { name: "Site correction", about: About::Job, order: Order::InTurn };

/// A job's address as the technician saw it, and as it should be.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SiteCorrection {
    pub old: String,
    pub new: String,
}

impl Payload for SiteCorrection {
    fn check(&self) -> Result<(), Invalid> {
        optional("old address", &self.old, LINE_CHARS)?;
        required("address", &self.new, LINE_CHARS)
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies::default()
    }

    fn job_status(&self) -> Option<JobStatus> {
        None
    }

    fn describe(&self) -> Description<'_> {
        let details = vec![
            Detail::Field { name: "Was", value: &self.old },
            Detail::Field { name: "Now", value: &self.new },
        ];
        Description { label: None, gist: Some(self.new.clone()), details }
    }
}
