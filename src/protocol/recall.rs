//! What a device hands back to a server that has been restored from a backup.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::work::{Contact, CopyStatus, Decision, Job, Receipt};

/// What the server once told the device about the commands that it is now sending.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Recall {
    /// The refusals that they met, and the acceptances that came with a proof.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub receipts: Vec<Receipt>,
    /// The office's rulings on them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub decisions: Vec<Decision>,
    /// For each `send_copy` that was accepted, the last that was heard of its email, or `waiting`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub copies: Vec<CopyStatus>,
    /// The jobs that they need, which the server has not sent since it was restored.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub jobs: Vec<Job>,
    /// The same, for jobs that had been taken away from this technician before that.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub former_jobs: Vec<Job>,
    /// The same, for the office's contacts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub contacts: Vec<Contact>,
}

impl Recall {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
