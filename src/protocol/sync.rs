//! The one exchange that pushes commands and pulls changes.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sha2::{Digest as _, Sha256};

use super::capabilities::Capabilities;
use super::enrolment::Secret;
use super::recall::Recall;
use crate::common::{AttendanceId, CommandId, ContactRef, JobRef, MessageId, ServerId, Time};
use crate::forms::Form;
use crate::work::{
    AssetHistory, Attendance, CataloguePart, Command, Contact, CopyStatus, Decision,
    HistoryRequest, Job, JobHistory, JobMessage, JobStatus, PartAnswer, Receipt, SeenJob,
    SiteVisit, StockChanges, WholeVisit,
};

/// The server's bookmark for a device. It also vouches for every receipt given with or before it,
/// so a server that does not know a cursor may have forgotten commands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Cursor(pub String);

/// Commands to apply in order, and a request for what has changed.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct SyncRequest {
    /// From the last reply. Null asks for everything.
    pub cursor: Option<Cursor>,
    /// The most changes to send back.
    pub limit: u32,
    /// Each is parsed alone, so a bad one cannot take its neighbours with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<Command>")]
    pub commands: Vec<Box<RawValue>>,
    /// What the device holds unsent beyond these commands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backlog: Option<Backlog>,
    /// Replaces the recovery code that the office holds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recovery_code: Option<Secret>,
    /// After a restore, what the server had told the device about these commands.
    #[serde(default, skip_serializing_if = "Recall::is_empty")]
    pub recall: Recall,
    /// The jobs that the technician has looked at. Only for a server that takes `answer_job`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seen: Vec<SeenJob>,
    /// Asks for `visits` and `job_histories` in the place of `histories`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub history: Option<HistoryRequest>,
    /// Asks for `capabilities` in the reply.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ask_capabilities: bool,
}

/// Work that is still on a device.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Backlog {
    pub items: u32,
    pub oldest: Time,
}

/// The `Idempotency-Key` of a batch.
pub fn batch_key(commands: impl IntoIterator<Item = CommandId>) -> String {
    let hasher = commands.into_iter().fold(Sha256::new(), |hasher, id| hasher.chain_update(id.0));
    hex::encode(&hasher.finalize()[..16])
}

/// A receipt for each command, and what has changed since the cursor, their effects included.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SyncReply {
    pub server_id: ServerId,
    pub time: Time,
    /// How long the device keeps confirmed work and closed jobs.
    pub retention_days: u32,
    /// Null if the server does not know the cursor that it was given. It has then applied nothing,
    /// and the device starts again: it sends all that was answered and pulls everything.
    pub cursor: Option<Cursor>,
    /// More changes are waiting.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub more: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub receipts: Vec<Receipt>,
    /// How many of those receipts had been given before.
    #[serde(default)]
    pub repeats: u32,
    #[serde(default)]
    pub changes: Changes,
    /// Only if the request asked. A server that then leaves it out takes what release 0.1.0 did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub capabilities: Option<Capabilities>,
}

/// Records as they are now. A device applies the fields in this order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Changes {
    /// The newest version of each. A form comes no later than the jobs that name it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forms: Vec<Form>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub jobs: Vec<Job>,
    /// Jobs by their new status, where nothing else about them has changed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub statuses: BTreeMap<JobStatus, Vec<JobRef>>,
    /// Jobs that are no longer this technician's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed_jobs: Vec<JobRef>,
    /// A contact also arrives inside each of its jobs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub contacts: Vec<Contact>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed_contacts: Vec<ContactRef>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub histories: Vec<AssetHistory>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<CataloguePart>,
    /// By SKU.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed_parts: Vec<String>,
    /// In every reply that has any changes, so it comes with the receipts that it includes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stock: Option<StockChanges>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub part_answers: Vec<PartAnswer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub decisions: Vec<Decision>,
    /// What has become of the emails that this technician asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub copies: Vec<CopyStatus>,
    /// Oldest first within a job, and never before that job.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<JobMessage>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed_messages: Vec<MessageId>,
    /// The technician's periods of attendance.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attendance: Vec<Attendance>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed_attendance: Vec<AttendanceId>,
    /// These three go only to a device that asks for `history`, and never in a reply with `jobs`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub job_histories: Vec<JobHistory>,
    /// One replaces any other version of itself.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub visits: Vec<SiteVisit>,
    /// Some or all of those that the request asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub whole_visits: Vec<WholeVisit>,
}
