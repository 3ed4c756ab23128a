//! How far an outbox item has got, as a technician is told it.

use serde::Serialize;

/// What is said of work that is committed on the device and not yet confirmed.
pub const WAITING: &str = "Saved on this device · waiting to sync";

/// What an item's state means to the technician.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// A file of a report that is not yet submitted. It is uploaded ahead of it.
    InDraft,
    Waiting,
    Uploading,
    Sending,
    /// It waits for an item that needs a person, or for the server to take its kind of work.
    Blocked,
    /// The server keeps failing on it. It is still retried, slowly.
    Parked,
    /// It was lost to damage before the server had confirmed it.
    Unreadable,
    Conflict,
    /// A conflict that the technician has left to the office.
    InReview,
    Rejected,
    Returned,
    Replaced,
    Withdrawn,
    Dismissed,
    Confirmed,
}

impl Phase {
    pub fn label(self) -> &'static str {
        match self {
            Self::InDraft => "in a draft",
            Self::Waiting => "waiting",
            Self::Uploading => "uploading",
            Self::Sending => "sending",
            Self::Blocked => "held up",
            Self::Parked => "parked",
            Self::Unreadable => "unreadable",
            Self::Conflict => "conflict",
            Self::InReview => "in review",
            Self::Rejected => "rejected",
            Self::Returned => "returned",
            Self::Replaced => "replaced",
            Self::Withdrawn => "withdrawn",
            Self::Dismissed => "dismissed",
            Self::Confirmed => "confirmed",
        }
    }

    /// It will reach the server with no help.
    pub fn is_waiting(self) -> bool {
        matches!(self, Self::Waiting | Self::Uploading | Self::Sending)
    }

    /// It can be corrected or withdrawn, and is unlikely to get through otherwise.
    pub fn needs_person(self) -> bool {
        self == Self::InReview || self.needs_technician()
    }

    /// And that person is the one at the terminal.
    pub fn needs_technician(self) -> bool {
        matches!(
            self,
            Self::Blocked
                | Self::Parked
                | Self::Unreadable
                | Self::Conflict
                | Self::Rejected
                | Self::Returned
        )
    }
}

/// How much the server has received. Uploaded is not yet accepted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Transfer {
    pub bytes_sent: u64,
    pub bytes: u64,
    pub files_sent: usize,
    pub files: usize,
}

impl std::iter::Sum for Transfer {
    fn sum<I: Iterator<Item = Self>>(transfers: I) -> Self {
        transfers.fold(Self::default(), |sum, next| Self {
            bytes_sent: sum.bytes_sent + next.bytes_sent,
            bytes: sum.bytes + next.bytes,
            files_sent: sum.files_sent + next.files_sent,
            files: sum.files + next.files,
        })
    }
}
