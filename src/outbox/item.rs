//! How far an outbox item has got, as a technician is told it.

use serde::Serialize;

use crate::language::{Phrase, phrase};

/// What is said of work that is committed on the device and not yet confirmed.
pub fn waiting_notice() -> Phrase {
    phrase!("item-waiting-notice")
}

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
    pub fn label(self) -> Phrase {
        match self {
            Self::InDraft => phrase!("item-in-a-draft"),
            Self::Waiting => phrase!("item-waiting"),
            Self::Uploading => phrase!("item-uploading"),
            Self::Sending => phrase!("item-sending"),
            Self::Blocked => phrase!("item-held-up"),
            Self::Parked => phrase!("item-parked"),
            Self::Unreadable => phrase!("item-unreadable"),
            Self::Conflict => phrase!("item-conflict"),
            Self::InReview => phrase!("item-in-review"),
            Self::Rejected => phrase!("item-rejected"),
            Self::Returned => phrase!("item-returned"),
            Self::Replaced => phrase!("item-replaced"),
            Self::Withdrawn => phrase!("item-withdrawn"),
            Self::Dismissed => phrase!("item-dismissed"),
            Self::Confirmed => phrase!("item-confirmed"),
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
