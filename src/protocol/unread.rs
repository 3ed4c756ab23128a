//! What is known of a record that could not be read. None of it is customer data.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::Deserialize;
use serde_json::value::RawValue;
use strum::VariantNames;
use thiserror::Error;
use uuid::Uuid;

use super::sync::Changes;
use crate::common::{Digest, UnknownCode};
use crate::forms::Kind;
use crate::work::Verdict;

/// Where JSON did not have the expected shape. It holds no value from it, so it is safe to log.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[error("{path}: {cause}")]
pub struct Fault {
    /// Such as `jobs[3].scheduled_at`.
    pub path: String,
    pub cause: String,
}

impl Fault {
    /// Parses `json`. A fault's path starts with `root`.
    pub fn parse<'a, T: Deserialize<'a>>(json: &'a [u8], root: impl Display) -> Result<T, Self> {
        serde_json::from_slice(json).map_err(|error| {
            // Tracking the path is slow, so it is done only once there is a fault to find.
            let mut again = serde_json::Deserializer::from_slice(json);
            let path = match serde_path_to_error::deserialize::<_, T>(&mut again) {
                Err(at) if at.path().iter().len() > 0 => format!("{root}.{}", at.path()),
                _ => root.to_string(),
            };
            Self { path, cause: cause_of(&error) }
        })
    }
}

/// serde's own messages quote the value, except the one for a missing field.
fn cause_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    if message.starts_with("missing field") {
        message
    } else if error.is_data() {
        "an unexpected value".into()
    } else {
        "not valid JSON".into()
    }
}

/// A list of records in a sync reply.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum List {
    Receipts,
    Forms,
    Jobs,
    Statuses,
    RemovedJobs,
    Contacts,
    RemovedContacts,
    Histories,
    Parts,
    RemovedParts,
    Stock,
    PartAnswers,
    Decisions,
    Copies,
    Messages,
    RemovedMessages,
    Attendance,
    RemovedAttendance,
    JobHistories,
    Visits,
    WholeVisits,
}

/// A receipt or a changed record that could not be read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unread {
    pub list: List,
    /// The record's id, ref, SKU or form name. If it has none, a digest of its text.
    pub key: String,
    pub fault: Fault,
    /// A receipt's verdict, or the type of a form's question, that this release does not know.
    pub unknown: Option<UnknownCode>,
}

/// As much of a form or a question as is needed to find the types of its questions.
#[derive(Deserialize)]
struct Outline {
    #[serde(rename = "type")]
    kind: Option<KnownOr<Kind>>,
    #[serde(default)]
    items: Vec<Outline>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum KnownOr<T> {
    Known(T),
    Unknown(UnknownCode),
}

impl Outline {
    fn unknown_type(&self) -> Option<UnknownCode> {
        match self.kind {
            Some(KnownOr::Unknown(code)) => Some(code),
            Some(KnownOr::Known(_)) | None => self.items.iter().find_map(Self::unknown_type),
        }
    }
}

impl Unread {
    pub(super) fn new(list: List, record: &RawValue, fault: Fault) -> Self {
        let fields: BTreeMap<String, &RawValue> =
            serde_json::from_str(record.get()).unwrap_or_default();
        let text = |name: &str| serde_json::from_str::<String>(fields.get(name)?.get()).ok();
        let uuid = |name: &str| Some(text(name)?.parse::<Uuid>().ok()?.to_string());
        let key = match list {
            List::Receipts | List::Decisions | List::PartAnswers | List::Copies => {
                uuid("command_id")
            }
            List::Jobs | List::Contacts => uuid("ref"),
            List::Messages | List::Attendance | List::Visits | List::WholeVisits => uuid("id"),
            List::JobHistories => uuid("job"),
            List::Forms => text("name"),
            List::Parts => text("sku"),
            // A later one holds only what has changed since, and so cannot replace it.
            List::Stock => Some(List::Stock.to_string()),
            List::Histories => text("asset").map(|asset| history_key(uuid("contact"), &asset)),
            List::Statuses
            | List::RemovedJobs
            | List::RemovedContacts
            | List::RemovedParts
            | List::RemovedMessages
            | List::RemovedAttendance => None,
        };
        let unknown = match list {
            List::Receipts => text("verdict")
                .filter(|verdict| !Verdict::VARIANTS.contains(&verdict.as_str()))
                .map(|verdict| verdict.as_str().into()),
            List::Forms => {
                serde_json::from_str::<Outline>(record.get()).ok().and_then(|it| it.unknown_type())
            }
            _ => None,
        };
        let key = key.unwrap_or_else(|| Digest::of(record.get()).to_string());
        Self { list, key, fault, unknown }
    }
}

fn history_key(contact: Option<String>, asset: &str) -> String {
    Digest::of(format!("{}/{asset}", contact.unwrap_or_default())).to_string()
}

impl Changes {
    /// The list and key of each record that these replace or remove, as an [`Unread`] names it.
    pub fn keys(&self) -> Vec<(List, String)> {
        let mut keys = Vec::new();
        keys.extend(self.forms.iter().map(|form| (List::Forms, form.name.clone())));
        let jobs = self.jobs.iter().map(|job| &job.id).chain(&self.removed_jobs);
        keys.extend(jobs.map(|id| (List::Jobs, id.to_string())));
        let contacts = self.contacts.iter().map(|it| &it.id).chain(&self.removed_contacts);
        keys.extend(contacts.map(|id| (List::Contacts, id.to_string())));
        let messages = self.messages.iter().map(|it| &it.id).chain(&self.removed_messages);
        keys.extend(messages.map(|id| (List::Messages, id.to_string())));
        let periods = self.attendance.iter().map(|it| &it.id).chain(&self.removed_attendance);
        keys.extend(periods.map(|id| (List::Attendance, id.to_string())));
        let parts = self.parts.iter().map(|part| &part.sku).chain(&self.removed_parts);
        keys.extend(parts.map(|sku| (List::Parts, sku.clone())));
        let answers = self.part_answers.iter().map(|answer| answer.command_id.to_string());
        keys.extend(answers.map(|id| (List::PartAnswers, id)));
        keys.extend(self.decisions.iter().map(|it| (List::Decisions, it.command_id.to_string())));
        keys.extend(self.job_histories.iter().map(|it| (List::JobHistories, it.job.to_string())));
        keys.extend(self.visits.iter().map(|it| (List::Visits, it.id.to_string())));
        keys.extend(self.whole_visits.iter().map(|it| (List::WholeVisits, it.id.to_string())));
        keys.extend(self.copies.iter().map(|it| (List::Copies, it.command_id.to_string())));
        for history in &self.histories {
            let contact = history.contact.map(|id| id.to_string());
            keys.push((List::Histories, history_key(contact, &history.asset)));
        }
        keys
    }
}
