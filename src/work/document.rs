//! The office's documents, and whether a terminal has a file that the server offers it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::common::{FileInfo, Time};
use crate::language::{Phrase, phrase};

/// A file that the office has put on a job, or on the job's asset.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Document {
    #[serde(flatten)]
    pub file: FileInfo,
    pub added_at: Time,
    /// It goes with every job on the asset.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub on_asset: bool,
}

/// A document as the screens see it.
#[derive(Debug, Clone, PartialEq)]
pub struct DocumentView {
    pub document: Document,
    pub availability: Availability,
}

/// Whether a file can be read on this terminal, and if not, what will bring it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Availability {
    /// All of it is here, and has its digest.
    Held,
    /// It is fetched whenever there is a link.
    Coming {
        received: u64,
        is_requested: bool,
    },
    /// It is large, or its job is not in the coming days.
    OnRequest,
    /// It is wanted, and would pass the quota.
    OverQuota,
    /// It is wanted, and would leave too little of the disk for the technician's own work.
    DiskFull,
    Failed(DownloadError),
    /// The server no longer offers it.
    Withdrawn,
}

/// Why one file could not be fetched over a link that works.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum DownloadError {
    NotFound,
    ServerFault,
    /// What arrived did not have the file's digest.
    Damaged,
}

impl Availability {
    /// In a few words, for a file of this length.
    pub fn label(self, bytes: u64) -> Phrase {
        match self {
            Self::Held => phrase!("download-on-this-device"),
            Self::Coming { received: 0, .. } => phrase!("download-coming"),
            Self::Coming { received, .. } => {
                phrase!("download-coming-percent", percent = received * 100 / bytes.max(1))
            }
            Self::OnRequest => phrase!("download-on-request"),
            Self::OverQuota => phrase!("download-over-the-quota"),
            Self::DiskFull => phrase!("download-disk-full"),
            Self::Failed(DownloadError::NotFound) => phrase!("download-not-on-server"),
            Self::Failed(DownloadError::ServerFault) => phrase!("download-server-fails"),
            Self::Failed(DownloadError::Damaged) => phrase!("download-arrived-damaged"),
            Self::Withdrawn => phrase!("download-no-longer-available"),
        }
    }

    /// Whether asking for it may bring it.
    pub fn can_be_requested(self) -> bool {
        match self {
            Self::OnRequest | Self::OverQuota | Self::DiskFull | Self::Failed(_) => true,
            Self::Coming { is_requested, .. } => !is_requested,
            Self::Held | Self::Withdrawn => false,
        }
    }
}
