//! The rows of a job sheet, as the office imports them.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};
use strum::{Display, EnumString};

use super::Schedule;
use crate::language::{Phrase, ToPhrase, phrase, sequence};

/// One row of a job sheet.
///
/// `None` means that the sheet has no such column, and so says nothing. An empty cell is an empty
/// string, an empty list or `Some(None)`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ImportedJob {
    /// Its line in the file, for messages.
    #[serde(skip)]
    pub line: u64,
    pub number: String,
    /// What 0.1.0 may have stored for this number, if that differs: `417` for `000417`.
    #[serde(skip)]
    pub former_number: Option<String>,
    pub title: String,
    /// The crew, in the sheet's order and each once.
    #[serde(alias = "technician", deserialize_with = "one_or_many")]
    pub technicians: Option<Vec<String>>,
    pub description: Option<String>,
    pub customer: Option<String>,
    pub address: Option<String>,
    pub phone: Option<String>,
    pub email: Option<String>,
    pub priority: Option<String>,
    #[serde(alias = "scheduled_at", deserialize_with = "present")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Option<Schedule>>,
    /// How long the work is expected to take.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub duration_minutes: Option<Option<u32>>,
    pub status: Option<OrderStatus>,
    pub asset: Option<String>,
    pub form: Option<String>,
}

/// What a sheet's status column means for a job. An empty cell is `Open`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum OrderStatus {
    Open,
    Finished,
    Cancelled,
}

/// Tells a `null`, which is an empty cell, from a key that is absent.
fn present<'de, D, T>(deserializer: D) -> Result<Option<Option<T>>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    Option::deserialize(deserializer).map(Some)
}

/// Orders that 0.1.0 stored name one technician.
fn one_or_many<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Vec<String>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Names {
        One(String),
        Many(Vec<String>),
    }
    Ok(Option::deserialize(from)?.map(|names| match names {
        Names::One(name) => vec![name],
        Names::Many(names) => names,
    }))
}

/// What is wrong with one row of a sheet, whether its reader or the server objects.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BadRow {
    pub line: u64,
    /// The fault and its remedy, in the same words for every row that has it.
    pub cause: Phrase,
    /// What is particular to this row, such as the text of its cell. It may be empty.
    pub detail: Phrase,
}

impl ToPhrase for BadRow {
    fn to_phrase(&self) -> Phrase {
        let fault = phrase!("sheet-line", line = self.line).with_detail(&self.cause);
        if self.detail.is_empty() { fault } else { sequence![fault, " (", self.detail, ")"] }
    }
}

impl fmt::Display for BadRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_phrase().fmt(f)
    }
}
