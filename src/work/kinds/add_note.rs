//! `add_note`: a note on a job.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::common::limits::TEXT_CHARS;
use crate::language::{ToPhrase, phrase};
use crate::outbox::Order;
use crate::work::checks::{Invalid, required};
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, Detail, KindInfo, Payload};

pub(super) const INFO: KindInfo =
    KindInfo { name: || phrase!("kind-add-note"), about: About::Job, order: Order::InTurn };

/// A note for the office.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Note {
    pub text: String,
}

impl Payload for Note {
    fn check(&self) -> Result<(), Invalid> {
        required(phrase!("what-note"), &self.text, TEXT_CHARS)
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
            gist: Some(self.text.to_phrase()),
            details: vec![Detail::Paragraph { name: phrase!("field-note"), text: &self.text }],
        }
    }
}
