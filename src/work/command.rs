//! Commands: the only way in which a device changes anything at the server.
//!
//! A command is immutable. A correction is a new command that names the one it replaces.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::kinds::Action;
use super::payload::{About, Record};
use crate::common::{CommandId, ContactRef, JobRef, RecordRef, Revision, Time};
use crate::outbox::Order;

/// The `record_ref` of every command that is about no record. Sharing it keeps them in order.
pub const NO_RECORD: RecordRef = RecordRef(Uuid::nil());

/// One thing that a technician did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Command {
    pub command_id: CommandId,
    /// Counts up on the device. Two commands with one number betray a cloned device.
    pub sequence: u32,
    /// By the device's clock: evidence, which never decides order or conflicts.
    pub made_at: Time,
    pub record_ref: RecordRef,
    /// The revision of the record that the command needs (for a follow-up, of its parent).
    /// Null while that record exists only on the device.
    pub base_revision: Option<Revision>,
    /// For a correction, the first command of its line. One of a line counts at most, even if the
    /// server never saw those in between.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<CommandId>,
    #[serde(flatten)]
    pub action: Action,
}

impl Command {
    /// The record, for a command about a job.
    pub fn job(&self) -> JobRef {
        JobRef(self.record_ref.0)
    }

    /// The record, for a command about a contact.
    pub fn contact(&self) -> ContactRef {
        ContactRef(self.record_ref.0)
    }

    /// For a report, the time of its visit, which no amendment moves. Otherwise `made_at`.
    pub fn reported_at(&self) -> Time {
        self.action.amendment().map_or(self.made_at, |amendment| amendment.reported_at)
    }

    /// Whether it is applied in turn with the other commands on its record. A file is not.
    pub fn keeps_order(&self) -> bool {
        self.action.kind().order() != Order::Unordered
    }

    /// The record that must exist before this command can be applied.
    pub fn needed_record(&self) -> Option<Record> {
        match self.action.kind().about() {
            About::Job => Some(Record::Job(self.job())),
            About::Contact => Some(Record::Contact(self.contact())),
            About::NewJob | About::JobForOffice | About::NewContact | About::Nothing => {
                self.action.dependencies().parent
            }
        }
    }

    /// The ref of [`Self::needed_record`].
    pub fn needs(&self) -> Option<RecordRef> {
        self.needed_record().map(RecordRef::from)
    }

    /// The record that this command creates, if the terminal is to hold it.
    pub fn new_record(&self) -> Option<Record> {
        match self.action.kind().about() {
            About::NewJob => Some(Record::Job(self.job())),
            About::NewContact => Some(Record::Contact(self.contact())),
            About::Job | About::JobForOffice | About::Contact | About::Nothing => None,
        }
    }

    /// For the outbox: the ids of the records and files that the server must have accepted first.
    pub fn needed_ids(&self) -> Vec<Uuid> {
        let record = self.needs().map(|record| record.0);
        let files = self.action.dependencies().files.iter().map(|file| file.0);
        record.into_iter().chain(files).collect()
    }

    /// For the outbox: the id of the record or file that this command brings to the server.
    pub fn provided_id(&self) -> Option<Uuid> {
        match self.action.attachment() {
            Some(file) => Some(file.id.0),
            None => self.new_record().map(|record| RecordRef::from(record).0),
        }
    }
}
