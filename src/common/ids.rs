//! Identifiers. None is a row number, so none is reused after a restore.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

macro_rules! uuid_ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[serde(transparent)]
        pub struct $name(pub Uuid);

        impl From<Uuid> for $name {
            fn from(uuid: Uuid) -> Self {
                Self(uuid)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = uuid::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }
    )*};
}

uuid_ids! {
    /// Made when a command is queued. The server applies each id once.
    CommandId,
    /// Made with a draft, and kept by every correction of it.
    ReportId,
    /// Names an attached file, its upload and its place in a report.
    FileId,
    /// A message on a job. A note has the id of its command.
    MessageId,
    /// One period of a technician's attendance, through all its changes.
    AttendanceId,
    /// One store on one terminal.
    DeviceId,
    /// One server's data, whatever address it is reached at.
    ServerId,
    /// Names a job on every device and server, from the moment that it is made.
    JobRef,
    /// Names a contact, as a [`JobRef`] names a job.
    ContactRef,
    /// The job or contact that a command is about. The command's type says which.
    RecordRef,
}

impl From<JobRef> for RecordRef {
    fn from(job: JobRef) -> Self {
        Self(job.0)
    }
}

impl From<ContactRef> for RecordRef {
    fn from(contact: ContactRef) -> Self {
        Self(contact.0)
    }
}

/// Names the work that a job asks for: its site, asset, form and instructions.
///
/// A device only hands it back. One revision of a job never means two things.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Revision(pub String);

impl Revision {
    /// The revision of a record as it was created, and the only one that a contact has.
    pub fn first() -> Self {
        Self("0".into())
    }
}

/// Names one immutable version of a form by its content.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct FormId(pub String);
