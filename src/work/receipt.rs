//! What the server says to a command, and what the office later decides about a refused one.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::{Contact, Difference, Job};
use crate::common::{CommandId, FileId, RecordRef, UnknownCode};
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
    pub fn particulars(&self) -> String {
        if self.changes.is_empty() {
            return self.detail.clone();
        }
        Vec::from_iter(self.changes.iter().map(Difference::to_string)).join("; ")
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
    pub fn label(self) -> Cow<'static, str> {
        Cow::Borrowed(match self {
            Self::JobCancelled => "the office cancelled this job",
            Self::JobClosed => "this job is already closed",
            Self::JobReassigned => "this job was given to someone else",
            Self::WorkChanged => "the site, asset, form or instructions changed",
            Self::UnknownRecord => "the server no longer knows this record",
            Self::UnknownForm => "the server does not know this form",
            Self::AlreadyAccepted => "another version was already accepted",
            Self::FieldChanged => "someone else changed the same field",
            Self::ChangedByOffice => "the office has changed or used it since",
            Self::NotPermitted => "you do not have the right to do this",
            Self::Invalid => "the server found it invalid",
            Self::WrongFileType => "the file is not of the type it claims",
            Self::IdReused => "its id was already used for something else",
            Self::Superseded => "a correction has taken its place",
            Self::BusinessRule => "a rule at the office forbids it",
            Self::Unknown(code) => {
                return format!("a reason unknown to this jobsheet ({code})").into();
            }
        })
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
