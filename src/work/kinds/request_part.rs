//! `request_part`: the technician asks the office for a part.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::common::limits::LINE_CHARS;
use crate::language::phrase;
use crate::outbox::Order;
use crate::work::checks::{Invalid, optional};
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, Detail, KindInfo, Payload};
use crate::work::report::Part;

pub(super) const INFO: KindInfo =
    KindInfo { name: || phrase!("kind-request-part"), about: About::Nothing, order: Order::InTurn };

/// A request for a part. It moves no stock until the office supplies it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PartRequest {
    pub part: Part,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

impl Payload for PartRequest {
    fn check(&self) -> Result<(), Invalid> {
        self.part.check()?;
        optional(phrase!("what-note"), &self.note, LINE_CHARS)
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
            gist: Some(self.part.to_string().into()),
            details: vec![
                Detail::Part(&self.part),
                Detail::Field { name: phrase!("field-note"), value: &self.note },
            ],
        }
    }
}
