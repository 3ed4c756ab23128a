//! The state of the link and of the queue as a whole, in words that a technician can act on.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::common::{Time, Wait};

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
    pub fn label(self) -> &'static str {
        match self {
            Self::NoNetwork => "no network",
            Self::Dns => "server name not found",
            Self::Refused => "connection refused",
            Self::TimedOut => "no answer in time",
            Self::Cut => "connection dropped",
            Self::Portal => "a login page or proxy is in the way",
            Self::Garbled => "the exchange was garbled",
            Self::Certificate => "server certificate not trusted",
            Self::Clock => "this terminal's clock is wrong",
            Self::ServerDown => "server down",
            Self::ServerBusy => "server busy",
            Self::ServerDiskFull => "server disk full",
            Self::ServerError => "server failing",
            Self::WrongServer => "another server is at this address",
            Self::SignedOut => "sign-in expired",
            Self::AwaitingOffice => "waiting for the office to allow it",
            Self::Revoked => "access revoked",
            Self::TooOld => "this jobsheet is too old",
            Self::UnknownRefusal => "server refuses, for an unknown reason",
        }
    }

    /// What the technician can do about it.
    pub fn advice(self) -> &'static str {
        match self {
            Self::NoNetwork | Self::TimedOut | Self::Cut | Self::Garbled => {
                "Keep working. It will be sent when there is signal."
            }
            Self::Dns => "This network may not reach the internet. Try another.",
            Self::Portal => "Sign in to this Wi-Fi, or use another network.",
            Self::Refused | Self::ServerDown | Self::ServerBusy | Self::ServerError => {
                "Keep working. It will be sent when the server is back."
            }
            Self::ServerDiskFull => "Keep working, and tell the office. Unsent work is kept.",
            Self::AwaitingOffice => {
                "The server was restored. Ask the office to allow this terminal. Your work is kept."
            }
            Self::Certificate => "Try another network. If it lasts, tell the office.",
            Self::Clock => "Set the date and time, so that the certificate can be checked.",
            Self::WrongServer => "Ask the office for the server's address.",
            Self::SignedOut | Self::Revoked => {
                "Ask the office for a new code and enrol again. Unsent work is kept."
            }
            Self::UnknownRefusal => {
                "Tell the office; a newer jobsheet may help. Unsent work is kept."
            }
            Self::TooOld => "Install a newer jobsheet. Unsent work is kept.",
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
    pub fn unread_warning(&self) -> Option<String> {
        let records = match self.unread_records {
            0 => return None,
            1 => "1 record".into(),
            count => format!("{count} records"),
        };
        Some(format!("{records} from the server could not be read. Tell the office."))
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
