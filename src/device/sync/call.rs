//! What the sync task asks of a server, and what can come of it, whatever carries it.

use std::ops::Range;
use std::time::Duration;

use super::size_and_timeout::Deadline;
use crate::common::{CommandId, FileId, Time};
use crate::device::store::Account;
use crate::outbox::graph::Priority;
use crate::outbox::{ItemError, LinkError};
use crate::protocol::{HoldReply, HoldRequest, ProblemCode, ReceivedReply, SyncRequest};

/// A request to make now. Its [`Outcome`] must be handed back with its lane.
#[derive(Debug, Clone)]
pub struct Call {
    pub lane: Lane,
    pub account: Account,
    pub deadline: Deadline,
    /// That of the file which it uploads.
    pub priority: Option<Priority>,
    pub request: Request,
}

/// Each lane has one request out at a time. Files have their own, so commands overtake them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    Commands,
    File(CommandId),
    /// Each range of a download has a number of its own.
    Download(u64),
    Hold,
    Ping(u32),
}

/// One HTTP exchange. `upload` is the server's name for a file's upload.
#[derive(Debug, Clone)]
pub enum Request {
    Sync {
        key: Option<String>,
        body: Box<SyncRequest>,
    },
    Hold(HoldRequest),
    Ping {
        life: Duration,
    },
    /// With `decodes_to`, the upload holds that file in Lepton.
    Create {
        file: FileId,
        length: u64,
        bytes: Vec<u8>,
        decodes_to: Option<FileId>,
    },
    Locate {
        upload: String,
    },
    Download {
        file: FileId,
        range: Range<u64>,
    },
    Append {
        file: FileId,
        upload: String,
        offset: u64,
        bytes: Vec<u8>,
    },
}

pub type Outcome = Result<Answer, Failure>;

/// A well-formed reply.
#[derive(Debug, Clone)]
pub enum Answer {
    Synced(Box<ReceivedReply>),
    Held(HoldReply<ReceivedReply>),
    /// Something has replied to a ping.
    Reached,
    Uploaded {
        upload: String,
        offset: u64,
    },
    /// A file's bytes from `start` on.
    Downloaded {
        start: u64,
        bytes: Vec<u8>,
    },
}

/// Why a call got no answer. Each variant says what to do next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    /// Try the same again later.
    Link(LinkError),
    /// As [`LinkError::Revoked`], with the server's time. No reply will tell the device that again.
    RevokedAt(Time),
    /// The server is shedding load, and may have said for how long.
    Busy(Option<Duration>),
    /// Send less.
    TooLarge,
    /// The server will not take this file.
    File(ItemError),
    /// The server has no such upload or file. An upload starts again.
    NotFound,
    /// Ask where the upload stands.
    WrongOffset,
}

pub(super) const GARBLED: Failure = Failure::Link(LinkError::Garbled);

impl Failure {
    pub fn from_problem(code: ProblemCode, retry_after: Option<Duration>) -> Self {
        use ProblemCode as Code;
        match code {
            Code::SignedOut | Code::BadCode => Self::Link(LinkError::SignedOut),
            Code::AwaitingOffice => Self::Link(LinkError::AwaitingOffice),
            Code::DiskFull => Self::Link(LinkError::ServerDiskFull),
            Code::Revoked => Self::Link(LinkError::Revoked),
            Code::WrongAccount => Self::Link(LinkError::WrongServer),
            Code::TooOld => Self::Link(LinkError::TooOld),
            Code::Unknown(_) => Self::Link(LinkError::UnknownRefusal),
            Code::SlowDown | Code::Busy => Self::Busy(retry_after),
            Code::TooLarge => Self::TooLarge,
            Code::FileTooLarge => Self::File(ItemError::TooLarge),
            Code::StorageFull => Self::File(ItemError::StorageFull),
            Code::NotFound => Self::NotFound,
            Code::WrongOffset => Self::WrongOffset,
            Code::BadRequest | Code::UnsupportedType | Code::UnsupportedTus | Code::Internal => {
                Self::Link(LinkError::ServerError)
            }
        }
    }

    /// What it says about the link, if no item turns out to be its cause.
    pub fn link_error(self) -> LinkError {
        match self {
            Self::Link(error) => error,
            Self::RevokedAt(_) => LinkError::Revoked,
            Self::Busy(_) => LinkError::ServerBusy,
            Self::TooLarge | Self::File(_) | Self::NotFound | Self::WrongOffset => {
                LinkError::Garbled
            }
        }
    }
}
