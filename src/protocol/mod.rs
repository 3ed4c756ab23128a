//! What travels between a device and a server. `docs/protocol.md` gives the rules.

pub mod bundle;
mod capabilities;
mod coding;
mod enrolment;
pub mod first_release;
mod hold;
pub mod limits;
mod problem;
mod recall;
mod received;
mod sync;
mod unread;

pub use capabilities::{Capabilities, Feature};
pub use coding::{Coding, DecodeError};
pub use enrolment::{EnrolReply, EnrolRequest, Secret};
pub use hold::{HoldReply, HoldRequest};
pub use problem::{Problem, ProblemCode};
pub use recall::Recall;
pub use received::ReceivedReply;
pub use sync::{Backlog, Changes, Cursor, SyncReply, SyncRequest, batch_key};
pub use unread::{Fault, List, Unread};

/// Sent in [`VERSION_HEADER`] both ways. A reply without it is not from our server.
pub const VERSION: &str = "1";
pub const VERSION_HEADER: &str = "jobsheet-protocol";
/// Sent with every request that writes, and echoed by its reply.
pub const IDEMPOTENCY_HEADER: &str = "idempotency-key";
/// The version of tus that uploads speak.
pub const TUS_VERSION: &str = "1.0.0";
/// The key in `Upload-Metadata` whose value is the id of the file that an upload holds in Lepton.
pub const LEPTON_METADATA: &str = "lepton";

pub const ENROL_PATH: &str = "/jobsheet/v1/enroll";
pub const SYNC_PATH: &str = "/jobsheet/v1/sync";
pub const WAIT_PATH: &str = "/jobsheet/v1/wait";
pub const UPLOADS_PATH: &str = "/jobsheet/v1/uploads";
pub const FILES_PATH: &str = "/jobsheet/v1/files";
