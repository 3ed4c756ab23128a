//! `attach_file`: a file for a job. Its bytes are uploaded before the command is sent.

use crate::common::FileInfo;
use crate::common::limits::{FILE_BYTES, LINE_CHARS};
use crate::language::{ToPhrase, phrase};
use crate::outbox::Order;
use crate::work::checks::{Invalid, required};
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, Detail, KindInfo, Payload};

pub(super) const INFO: KindInfo =
    KindInfo { name: || phrase!("kind-attach-file"), about: About::Job, order: Order::Unordered };

impl Payload for FileInfo {
    fn check(&self) -> Result<(), Invalid> {
        if !(1..=FILE_BYTES).contains(&self.bytes) {
            return Err(Invalid::FileSize);
        }
        if let Some(original) = self.original_file() {
            if original.id == self.id {
                return Err(Invalid::Original);
            }
            original.check()?;
        }
        required(phrase!("what-file-name"), &self.name, LINE_CHARS)
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies { upload: Some(self), ..Dependencies::default() }
    }

    fn job_status(&self) -> Option<JobStatus> {
        None
    }

    fn describe(&self) -> Description<'_> {
        Description {
            label: Some(self.name.to_phrase()),
            gist: Some(self.name.to_phrase()),
            details: vec![Detail::File(self)],
        }
    }
}
