//! `correct_site`: a job's address is put right. It is still the same work.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::common::limits::LINE_CHARS;
use crate::language::{ToPhrase, phrase};
use crate::outbox::Order;
use crate::work::checks::{Invalid, optional, required};
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, Detail, KindInfo, Payload};

pub(super) const INFO: KindInfo =
    KindInfo { name: || phrase!("kind-correct-site"), about: About::Job, order: Order::InTurn };

/// A job's address as the technician saw it, and as it should be.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SiteCorrection {
    pub old: String,
    pub new: String,
}

impl Payload for SiteCorrection {
    fn check(&self) -> Result<(), Invalid> {
        optional(phrase!("what-old-address"), &self.old, LINE_CHARS)?;
        required(phrase!("what-address"), &self.new, LINE_CHARS)
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies::default()
    }

    fn job_status(&self) -> Option<JobStatus> {
        None
    }

    fn describe(&self) -> Description<'_> {
        let details = vec![
            Detail::Field { name: phrase!("field-was"), value: &self.old },
            Detail::Field { name: phrase!("field-now"), value: &self.new },
        ];
        Description { label: None, gist: Some(self.new.to_phrase()), details }
    }
}
