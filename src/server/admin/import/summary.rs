//! What an import or an edit did, or would do.

use crate::language::Phrase;
use crate::work::{BadRow, JobStatus};

/// What an import did, or would do.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ImportSummary {
    pub created: usize,
    pub updated: usize,
    pub unchanged: usize,
    /// Parts that have left the catalogue. An import removes no job.
    pub removed: usize,
    /// Rows that are finished or cancelled, and so make no job.
    pub finished: usize,
    /// The new jobs that have no technician.
    pub unassigned: usize,
    /// The numbers of the new jobs.
    pub new_jobs: Vec<String>,
    /// The technicians who are new.
    pub technicians: Vec<String>,
    /// The known jobs of which there is something to say.
    pub jobs: Vec<JobChanges>,
    /// The faults of the rows that were skipped.
    pub skipped: Vec<BadRow>,
    /// Parts that the sheet lacks were kept, since a skipped row may be theirs.
    pub kept_missing_parts: bool,
}

/// What became of a known job.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct JobChanges {
    pub number: String,
    pub changes: Vec<JobFieldChange>,
    pub notice: Option<ImportNotice>,
    /// The fields in which the sheet is behind a later sheet or an edit, and was not followed.
    pub kept: Vec<&'static str>,
}

/// One field's value before and after. An empty value is none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct JobFieldChange {
    pub field: &'static str,
    pub old: Phrase,
    pub new: Phrase,
}

/// A consequence that the office might not expect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImportNotice {
    /// A new date has scheduled the job again.
    NewVisit,
    /// The job has a new date or an open row, but keeps this status.
    NobodySent(JobStatus),
    /// Its row is finished, but the job keeps this status.
    StaysOpen(JobStatus),
    /// It was closed or cancelled while a technician was on it.
    WorkUnderWay,
}
