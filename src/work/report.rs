//! A finished report, as it is sent and kept.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::checks::{Invalid, optional, required};
use super::quantity::with_unit;
use crate::common::limits::LINE_CHARS;
use crate::common::{FileId, FileInfo, FormId, ReportId, Time};
use crate::forms::{Answers, Flag, Number};
use crate::language::{Phrase, ToPhrase, phrase};

/// The number of a report that has not been amended.
pub const FIRST_VERSION: u32 = 1;

/// What a technician found and did on one visit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    /// All versions of a report share it, and only one of them counts.
    pub report_id: ReportId,
    /// The job's number as the device knew it, in case the server no longer does.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub job_number: String,
    /// The version of the form that was filled. With none, the plain built-in form.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub form: Option<FormId>,
    pub outcome: Outcome,
    #[serde(default)]
    pub answers: Answers,
    /// Answers that are missing or out of range on purpose.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<Flag>,
    /// For the office alone.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub notes: String,
    /// The customer reads these when signing, and in their copy.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub customer_notes: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<TimeSpent>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// Every file that the answers and the sign-off name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FileId>,
    /// A line about each of those files that the technician has described.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub captions: BTreeMap<FileId, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sign_off: Option<SignOff>,
}

/// A report as the office holds it, with what a printed copy must say about its job.
#[derive(Debug, Clone, PartialEq)]
pub struct FiledReport {
    pub job_number: String,
    pub title: String,
    pub customer: String,
    pub address: String,
    pub asset: String,
    pub technician: String,
    /// When its first version was made, by the device's clock.
    pub made_at: Time,
    /// When this version arrived.
    pub received_at: Time,
    /// `None` for a first version.
    pub amended: Option<Amended>,
    /// The note with which the office has asked for an amendment.
    pub returned: Option<String>,
    pub report: Report,
    pub files: Vec<FileInfo>,
    /// The originals of those files that have arrived.
    pub held_originals: Vec<FileId>,
}

/// What a later version of a report says about itself.
#[derive(Debug, Clone, PartialEq)]
pub struct Amended {
    pub version: u32,
    /// By the device's clock.
    pub at: Time,
    pub reason: String,
}

impl FiledReport {
    pub fn version(&self) -> u32 {
        self.amended.as_ref().map_or(FIRST_VERSION, |amended| amended.version)
    }

    /// The viewing copies whose originals have yet to arrive.
    pub fn awaited_originals(&self) -> impl Iterator<Item = &FileInfo> {
        self.files.iter().filter(|file| file.awaits_original(&self.held_originals))
    }
}

/// How a visit ended. Only `completed` closes the job.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    #[default]
    Completed,
    NeedsReturn,
    /// The form's questions are skipped.
    NoAccess,
}

/// Time on a job, from its timer or as the technician corrected it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TimeSpent {
    pub travel_minutes: u32,
    pub work_minutes: u32,
    /// The device's clock was wrong or jumped while the timer ran, or the timer was probably left on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub doubtful: bool,
    /// Typed by the technician.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub corrected: bool,
}

/// An amount of a part that was used, or is wanted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Part {
    /// Empty for a part that is not in the catalogue.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub sku: String,
    pub name: String,
    pub quantity: Number,
    /// Such as `m` or `kg`. Empty for a part that is counted in pieces.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub unit: String,
}

impl Part {
    /// Such as "2.5 m", or "2" with no unit.
    pub fn amount(&self) -> String {
        with_unit(self.quantity, &self.unit)
    }

    pub(super) fn check(&self) -> Result<(), Invalid> {
        required(phrase!("what-part-name"), &self.name, LINE_CHARS)?;
        optional(phrase!("what-part-number"), &self.sku, LINE_CHARS)?;
        optional(phrase!("what-part-unit"), &self.unit, LINE_CHARS)?;
        if self.quantity.is_positive() { Ok(()) } else { Err(Invalid::Quantity) }
    }
}

/// Such as "2.5 m x Copper pipe CU-15".
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} x {} {}", self.amount(), self.name, self.sku).trim_end())
    }
}

/// What the customer said to the summary.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SignOff {
    Signed {
        name: String,
        /// A picture of the signature, where the terminal could take one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        signature: Option<FileId>,
        /// The report was edited afterwards, so the signer has not seen all of it.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        changed_since: bool,
    },
    Refused {
        reason: String,
    },
}

impl SignOff {
    /// The signer's name, with a warning if they signed for something else; or why nobody signed.
    pub fn label(&self) -> Phrase {
        match self {
            Self::Signed { name, changed_since: true, .. } => {
                phrase!("report-changed-since-signing", name)
            }
            Self::Signed { name: words, .. } | Self::Refused { reason: words } => words.to_phrase(),
        }
    }

    /// Removes the picture of the signature, if it is `file`. The signer's name stays.
    pub fn remove_signature(&mut self, file: FileId) {
        if let Self::Signed { signature, .. } = self {
            signature.take_if(|signature| *signature == file);
        }
    }

    pub fn signature(&self) -> Option<FileId> {
        match self {
            Self::Signed { signature, .. } => *signature,
            Self::Refused { .. } => None,
        }
    }
}
