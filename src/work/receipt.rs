//! What the server says to a command, and what the office later decides about a refused one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::{Contact, Difference, Job};
use crate::common::{CommandId, FileId, RecordRef, UnknownCode};
use crate::language::{Phrase, ToPhrase, phrase};
use crate::outbox::Ruling;

/// The answer to one command. Nothing else can confirm it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Receipt {
    pub command_id: CommandId,
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// All but `not_yet` are final: the server stores them, and repeats them to a repeated command.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, strum::VariantNames)]
#[serde(tag = "verdict", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Verdict {
    Accepted {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        created: Option<Created>,
        /// Opaque. Handed back after a restore, it shows the server that it has accepted this.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        proof: Option<String>,
    },
    /// The server has moved on. The work is kept for the office to review.
    Conflict(Refusal),
    /// The command is not allowed or not valid. The work is kept for review too.
    Rejected(Refusal),
    NotYet {
        missing: Missing,
    },
}

impl Verdict {
    pub fn refusal(&self) -> Option<&Refusal> {
        match self {
            Self::Conflict(refusal) | Self::Rejected(refusal) => Some(refusal),
            Self::Accepted { .. } | Self::NotYet { .. } => None,
        }
    }
}

/// The server's own names for a record that a device made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Created {
    pub id: String,
    /// A job's number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
}

/// Why a command had no effect.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Refusal {
    pub reason: Reason,
    /// Particulars, for a person to read.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// What the server has now, as far as the technician may still see it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub current: Option<Current>,
    /// What someone else has changed since the command was made, as far as the server knows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Difference>,
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Self {
        Self { reason, detail: String::new(), current: None, changes: Vec::new() }
    }
}

impl Refusal {
    /// Its changes in one line, or else its detail.
    pub fn particulars(&self) -> Phrase {
        if self.changes.is_empty() {
            self.detail.to_phrase()
        } else {
            Phrase::clauses(&self.changes)
        }
    }
}

/// The server's side of a conflict.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Current {
    Job(Box<Job>),
    Contact(Box<Contact>),
}

/// The cause of a conflict or a rejection.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    JobCancelled,
    JobClosed,
    JobReassigned,
    WorkChanged,
    UnknownRecord,
    UnknownForm,
    AlreadyAccepted,
    FieldChanged,
    ChangedByOffice,
    NotPermitted,
    Invalid,
    WrongFileType,
    IdReused,
    Superseded,
    BusinessRule,
    /// From a newer server.
    #[serde(untagged)]
    #[schemars(skip)]
    #[strum(default)]
    Unknown(UnknownCode),
}

impl Reason {
    pub fn label(self) -> Phrase {
        match self {
            Self::JobCancelled => phrase!("refusal-job-cancelled"),
            Self::JobClosed => phrase!("refusal-job-closed"),
            Self::JobReassigned => phrase!("refusal-job-reassigned"),
            Self::WorkChanged => phrase!("refusal-work-changed"),
            Self::UnknownRecord => phrase!("refusal-unknown-record"),
            Self::UnknownForm => phrase!("refusal-unknown-form"),
            Self::AlreadyAccepted => phrase!("refusal-other-version"),
            Self::FieldChanged => phrase!("refusal-field-changed"),
            Self::ChangedByOffice => phrase!("refusal-in-use"),
            Self::NotPermitted => phrase!("refusal-forbidden"),
            Self::Invalid => phrase!("refusal-invalid"),
            Self::WrongFileType => phrase!("refusal-wrong-file-type"),
            Self::IdReused => phrase!("refusal-id-reused"),
            Self::Superseded => phrase!("refusal-replaced"),
            Self::BusinessRule => phrase!("refusal-office-rule"),
            Self::Unknown(code) => phrase!("refusal-unknown", code),
        }
    }
}

/// What must reach the server before a command can be judged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Missing {
    /// The creation of a job or contact.
    Record(RecordRef),
    /// A file's `attach_file` command.
    File(FileId),
    /// A file's bytes, which must be uploaded from the start.
    Upload(FileId),
    /// An earlier command on the same record.
    Command(CommandId),
}

/// The office's decision on a command in its review list, or on an accepted report.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Decision {
    pub command_id: CommandId,
    pub ruling: Ruling,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// Of an acceptance, as in a receipt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
    /// On an accepted report: what the office wants changed. The report counts meanwhile.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_amend: Option<String>,
}
