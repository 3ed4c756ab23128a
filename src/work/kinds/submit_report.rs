//! `submit_report`: the report of one visit to a job.

use crate::common::limits::{FILES, LINE_CHARS, PARTS, TEXT_CHARS};
use crate::language::phrase;
use crate::outbox::Order;
use crate::work::checks::{Invalid, optional, required};
use crate::work::job::JobStatus;
use crate::work::payload::{About, Dependencies, Description, Detail, KindInfo, Payload};
use crate::work::report::{Outcome, Report, SignOff};

pub(super) const INFO: KindInfo =
    KindInfo { name: || phrase!("kind-submit-report"), about: About::Job, order: Order::InTurn };

impl Payload for Report {
    fn check(&self) -> Result<(), Invalid> {
        optional(phrase!("what-note"), &self.notes, TEXT_CHARS)?;
        optional(phrase!("what-note-for-the-customer"), &self.customer_notes, TEXT_CHARS)?;
        if self.parts.len() > PARTS {
            return Err(Invalid::TooMany(phrase!("what-parts"), PARTS));
        }
        if self.files.len() > FILES {
            return Err(Invalid::TooMany(phrase!("what-files"), FILES));
        }
        for part in &self.parts {
            part.check()?;
        }
        for flag in &self.flags {
            required(phrase!("what-reason-for-a-flag"), &flag.reason, LINE_CHARS)?;
        }
        for (file, caption) in &self.captions {
            required(phrase!("what-caption"), caption, LINE_CHARS)?;
            if !self.files.contains(file) || caption.contains(['\n', '\r']) {
                return Err(Invalid::Caption);
            }
        }
        match &self.sign_off {
            Some(SignOff::Signed { signature: Some(file), .. }) if !self.files.contains(file) => {
                Err(Invalid::Signature)
            }
            Some(SignOff::Signed { name, .. }) => {
                required(phrase!("what-signer-name"), name, LINE_CHARS)
            }
            Some(SignOff::Refused { reason }) => {
                required(phrase!("what-reason-for-not-signing"), reason, LINE_CHARS)
            }
            None => Ok(()),
        }
    }

    fn dependencies(&self) -> Dependencies<'_> {
        Dependencies { files: &self.files, ..Dependencies::default() }
    }

    fn job_status(&self) -> Option<JobStatus> {
        Some(self.outcome.status())
    }

    fn describe(&self) -> Description<'_> {
        Description {
            label: None,
            gist: Some(self.outcome.status().label()),
            details: vec![Detail::Report(self)],
        }
    }
}

impl Outcome {
    /// The status that it gives an open job.
    pub fn status(self) -> JobStatus {
        match self {
            Self::Completed => JobStatus::Completed,
            Self::NeedsReturn => JobStatus::NeedsReturn,
            Self::NoAccess => JobStatus::NoAccess,
        }
    }
}
