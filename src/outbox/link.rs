//! The state of the link and of the queue as a whole, in words that a technician can act on.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::common::{Time, Wait};
use crate::language::{Phrase, phrase};

/// Why the server cannot be reached or used. None of these is any one item's fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum LinkError {
    NoNetwork,
    Dns,
    Refused,
    TimedOut,
    Cut,
    Portal,
    Garbled,
    Certificate,
    Clock,
    ServerDown,
    ServerBusy,
    ServerDiskFull,
    ServerError,
    WrongServer,
    SignedOut,
    AwaitingOffice,
    Revoked,
    TooOld,
    /// The server refuses with a code that this release does not know.
    UnknownRefusal,
}

impl LinkError {
    pub fn label(self) -> Phrase {
        match self {
            Self::NoNetwork => phrase!("link-no-network"),
            Self::Dns => phrase!("link-server-name-not-found"),
            Self::Refused => phrase!("link-connection-refused"),
            Self::TimedOut => phrase!("link-timed-out"),
            Self::Cut => phrase!("link-connection-dropped"),
            Self::Portal => phrase!("link-intercepted"),
            Self::Garbled => phrase!("link-garbled"),
            Self::Certificate => phrase!("link-server-certificate-not-trusted"),
            Self::Clock => phrase!("link-terminal-clock-wrong"),
            Self::ServerDown => phrase!("link-server-down"),
            Self::ServerBusy => phrase!("link-server-busy"),
            Self::ServerDiskFull => phrase!("link-server-disk-full"),
            Self::ServerError => phrase!("link-server-failing"),
            Self::WrongServer => phrase!("link-other-server"),
            Self::SignedOut => phrase!("link-sign-in-expired"),
            Self::AwaitingOffice => phrase!("link-awaiting-office"),
            Self::Revoked => phrase!("link-access-revoked"),
            Self::TooOld => phrase!("link-jobsheet-too-old"),
            Self::UnknownRefusal => phrase!("link-unknown-refusal"),
        }
    }

    /// What the technician can do about it.
    pub fn advice(self) -> Phrase {
        match self {
            Self::NoNetwork | Self::TimedOut | Self::Cut | Self::Garbled => {
                phrase!("link-advice-no-signal")
            }
            Self::Dns => phrase!("link-advice-other-network"),
            Self::Portal => phrase!("link-advice-sign-in-to-network"),
            Self::Refused | Self::ServerDown | Self::ServerBusy | Self::ServerError => {
                phrase!("link-advice-server-down")
            }
            Self::ServerDiskFull => phrase!("link-advice-tell-office"),
            Self::AwaitingOffice => {
                phrase!("link-advice-restored")
            }
            Self::Certificate => phrase!("link-advice-untrusted"),
            Self::Clock => phrase!("link-advice-set-clock"),
            Self::WrongServer => phrase!("link-advice-ask-address"),
            Self::SignedOut | Self::Revoked => {
                phrase!("link-advice-enrol-again")
            }
            Self::UnknownRefusal => {
                phrase!("link-advice-unknown")
            }
            Self::TooOld => phrase!("link-advice-upgrade"),
        }
    }

    /// Whether waiting is unlikely to help, so that the queue is paused.
    pub fn needs_person(self) -> bool {
        matches!(
            self,
            Self::WrongServer
                | Self::SignedOut
                | Self::AwaitingOffice
                | Self::Revoked
                | Self::TooOld
        )
    }
}

/// What the last attempts to reach the server showed.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Link {
    /// `None` if the last attempt succeeded, or there has been none.
    #[serde(rename = "trouble")]
    pub error: Option<LinkError>,
    /// Failures since the last success.
    pub failures: u32,
    /// The pause before the next attempt.
    pub wait: Option<Wait>,
    /// The server asked for that pause, so only a person may cut it short.
    #[serde(skip)]
    pub wait_is_asked: bool,
    pub last_contact: Option<Time>,
    /// The server has more changes to pull.
    pub pulling: bool,
    /// How fast files have been going up.
    pub bytes_per_second: Option<u64>,
    /// The command types that this release has and the server does not take.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_taken: Vec<&'static str>,
    /// How many of the server's records could not be read, and so are missing or out of date.
    #[serde(skip_serializing_if = "is_zero")]
    pub unread_records: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Link {
    /// What to tell the technician about records that could not be read, if there are any.
    pub fn unread_warning(&self) -> Option<Phrase> {
        let count = self.unread_records;
        (count > 0).then(|| phrase!("link-records-unread", count))
    }
}

/// How much work stands where. A file counts once its report is submitted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub drafts: usize,
    /// Items that will go by themselves, those being sent included.
    pub waiting: usize,
    /// Of those, the originals of photos.
    pub originals: usize,
    pub sending: usize,
    /// Items that are refused or parked, or that wait for one that is.
    pub attention: usize,
    /// Conflicts that the technician has left to the office.
    pub in_review: usize,
    /// Items that the office has dismissed, or the technician withdrawn. They stay on the device.
    pub not_accepted: usize,
    /// Bytes of files that are still to go up.
    pub bytes_left: u64,
}

impl Counts {
    /// Items that are neither confirmed nor given up.
    pub fn unsent(self) -> usize {
        self.waiting + self.attention + self.in_review
    }
}

/// All that the status line shows.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct TerminalStatus {
    pub technician: String,
    pub server: String,
    pub link: Link,
    pub counts: Counts,
    /// The office keeps stock for this technician.
    pub has_van: bool,
}

/// How syncing has gone for the commands that this device still holds.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct SyncStatistics {
    pub median_seconds_to_confirm: Option<f64>,
    pub longest_seconds_to_confirm: Option<f64>,
    pub backlog: usize,
    pub backlog_age_seconds: Option<u64>,
    /// The share of answered commands, from 0 to 1.
    pub rejection_rate: f64,
    pub conflict_rate: f64,
    pub duplicates_prevented: u64,
}
