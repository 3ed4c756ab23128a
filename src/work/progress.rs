//! How far work has come on its way to the server.

use crate::language::{Phrase, phrase};
use crate::outbox::ItemStatus;

/// Where the work on a record stands. When several apply, the last listed is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    /// Nothing has been done on this device.
    Untouched,
    /// The server has accepted all that was sent.
    Confirmed,
    /// The last thing sent was withdrawn or dismissed.
    NotAccepted,
    Waiting,
    /// A conflict is left to the office.
    InReview,
    /// On this device only.
    Draft,
    Attention,
}

impl Progress {
    /// How far one command has come, or `None` once it is given up.
    pub fn of(status: ItemStatus) -> Option<Self> {
        if status.is_confirmed() {
            Some(Self::Confirmed)
        } else if status.is_refused() {
            Some(Self::InReview)
        } else {
            status.is_unanswered().then_some(Self::Waiting)
        }
    }

    pub fn label(self) -> Phrase {
        match self {
            Self::Untouched => Phrase::EMPTY,
            Self::Confirmed => phrase!("progress-confirmed"),
            Self::NotAccepted => phrase!("progress-not-accepted"),
            Self::Waiting => phrase!("progress-waiting"),
            Self::InReview => phrase!("progress-in-review"),
            Self::Draft => phrase!("progress-draft"),
            Self::Attention => phrase!("progress-needs-you"),
        }
    }
}
