//! What each kind of work must do at this server. The kinds' rules are in `kinds/`.

use rusqlite::Result;

use super::case::{Case, Subject};
use super::finding::Finding;
use super::lost_records::RecalledRecords;
use crate::language::{Phrase, ToPhrase, phrase};
use crate::work::Created;

/// The rules of one kind of work, implemented by its payload.
pub(super) trait Rule {
    /// Decides about a command that has passed the checks common to all kinds: its payload is
    /// valid, and the record that it needs exists and has been the technician's.
    fn judge(&self, case: &Case<'_>, recalled: &RecalledRecords) -> Result<Finding>;

    /// Why not even the office can accept a refused command, or `None` if it can. The record that
    /// the command needs may be unknown.
    fn office_obstacle(&self, case: &Case<'_>) -> Result<Option<Obstacle>>;

    /// The effect of a command that the rules or the office have accepted. It runs after the command
    /// is stored in the ledger, at `ledger_row`.
    fn apply_effect(&self, case: &Case<'_>, ledger_row: i64) -> Result<()>;

    /// Makes the record that the command creates. It runs before [`Self::apply_effect`], and before the
    /// receipt is written, because the receipt names the record.
    fn create(&self, _: &Case<'_>) -> Result<()> {
        Ok(())
    }

    /// The server's names for the record that the command creates, if that exists.
    fn created(&self, _: &Case<'_>) -> Result<Option<Created>> {
        Ok(None)
    }

    /// Judges a command that is proven to have been accepted before a restore.
    ///
    /// Work that was done should stand, whatever has become of its job since. A change that would
    /// overwrite the office's should still go to review, since nothing says which came later.
    fn judge_accepted_before(
        &self,
        case: &Case<'_>,
        recalled: &RecalledRecords,
    ) -> Result<Finding> {
        self.judge(case, recalled)
    }

    /// Whether a refused command goes to the office's review list.
    fn is_reviewed(&self) -> bool {
        true
    }

    /// Whether the office may accept a command although another version of it has been accepted.
    fn can_replace_accepted(&self) -> bool {
        false
    }

    /// Whether it is kept for the office to see even when its record is unknown, or its technician
    /// is suspended.
    fn is_evidence(&self) -> bool {
        false
    }
}

/// Why the office cannot accept a refused command.
#[derive(Debug, Clone, Copy)]
pub(super) enum Obstacle {
    OtherVersionAccepted,
    LaterVersionAccepted,
    AnothersReport,
    UnknownJob,
    ContactGone,
    RecordExists,
    MissingUpload,
}

impl ToPhrase for Obstacle {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::OtherVersionAccepted => phrase!("office-other-version-accepted"),
            Self::LaterVersionAccepted => phrase!("office-later-version-accepted"),
            Self::AnothersReport => phrase!("office-anothers-report"),
            Self::UnknownJob => phrase!("office-job-is-unknown"),
            Self::ContactGone => phrase!("office-contact-gone"),
            Self::RecordExists => phrase!("office-record-exists"),
            Self::MissingUpload => phrase!("office-upload-missing"),
        }
    }
}

impl Obstacle {
    /// For the kinds that the office can accept onto any job that it knows.
    pub(super) fn unless_job_is_known(case: &Case<'_>) -> Option<Self> {
        if matches!(case.subject, Subject::Job(_)) { None } else { Some(Self::UnknownJob) }
    }
}
