//! `attach_original`: a photo as it was taken, which follows its viewing copy.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::common::{FileId, FileInfo};
use crate::language::phrase;
use crate::outbox::Order;
use crate::work::checks::Invalid;
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, KindInfo, Payload};

pub(super) const INFO: KindInfo = KindInfo {
    name: || phrase!("kind-attach-original"),
    about: About::Job,
    order: Order::Unordered,
};

/// The original that a viewing copy has announced.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OriginalPhoto {
    #[serde(flatten)]
    pub file: FileInfo,
    pub viewing_copy: FileId,
}

impl OriginalPhoto {
    /// `None` for a file that is no viewing copy.
    pub fn of(copy: &FileInfo) -> Option<Self> {
        Some(Self { file: copy.original_file()?, viewing_copy: copy.id })
    }
}

impl Payload for OriginalPhoto {
    fn check(&self) -> Result<(), Invalid> {
        if self.file.original.is_some() {
            return Err(Invalid::Original);
        }
        self.file.check()
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies { files: std::slice::from_ref(&self.viewing_copy), ..self.file.dependencies() }
    }

    fn job_status(&self) -> Option<JobStatus> {
        None
    }

    fn describe(&self) -> Description<'_> {
        let label = Some(phrase!("work-full-size", name = self.file.name));
        Description { label, ..self.file.describe() }
    }
}
