//! One command, with all that a rule needs to judge it or apply it.

use rusqlite::{Connection, Result};

use super::finding::Finding;
use crate::db::run;
use crate::server::records::contacts::{self, ContactRow};
use crate::server::records::crews;
use crate::server::records::jobs::{self, JobRow};
use crate::server::records::ledger::JudgedCommand;
use crate::server::storage::database::{Tx, present};
use crate::work::{Command, Current, JobStatus, Reason, Record};

/// The server's row for the record that a command needs.
#[derive(Debug)]
pub(super) enum Subject {
    Job(Box<JobRow>),
    Contact(ContactRow),
    /// It needs one that the server does not have.
    Unknown,
    /// It needs none.
    Nothing,
}

impl Subject {
    pub(super) fn load(db: &Connection, command: &Command) -> Result<Self> {
        let found = match command.needed_record() {
            Some(Record::Job(id)) => jobs::by_ref(db, id)?.map(|job| Self::Job(job.into())),
            Some(Record::Contact(id)) => contacts::by_ref(db, id)?.map(Self::Contact),
            None => Some(Self::Nothing),
        };
        Ok(found.unwrap_or(Self::Unknown))
    }
}

/// A command that is being judged or applied.
pub(super) struct Case<'a> {
    pub(super) tx: &'a Tx<'a>,
    /// The row number of the technician who made it.
    pub(super) technician: i64,
    pub(super) command: &'a Command,
    pub(super) subject: Subject,
}

impl Case<'_> {
    /// The job that the command needs. It is an error to ask when that is not known to exist.
    pub(super) fn job(&self) -> Result<&JobRow> {
        if let Subject::Job(job) = &self.subject { Ok(job) } else { present(None) }
    }

    /// The contact that the command needs, on the same terms as [`Self::job`].
    pub(super) fn contact(&self) -> Result<&ContactRow> {
        if let Subject::Contact(contact) = &self.subject { Ok(contact) } else { present(None) }
    }

    /// Whether the record that the command needs has never been this technician's.
    pub(super) fn was_never_theirs(&self) -> Result<bool> {
        Ok(match &self.subject {
            Subject::Job(job) => !job.was_ever_of(self.tx, self.technician)?,
            Subject::Contact(contact) => {
                !contacts::holders(self.tx, contact.n)?.contains(&self.technician)
            }
            Subject::Unknown | Subject::Nothing => false,
        })
    }

    /// As much of the record as the technician may see, to go with a refusal.
    pub(super) fn into_current(self) -> Result<Option<Current>> {
        if self.was_never_theirs()? {
            return Ok(None);
        }
        Ok(match self.subject {
            Subject::Job(job) if job.is_of(self.technician) => {
                Some(Current::Job(job.into_job(self.tx, self.technician)?.into()))
            }
            Subject::Contact(contact) => {
                contact.seen_by(self.technician).map(|contact| Current::Contact(contact.into()))
            }
            Subject::Job(_) | Subject::Unknown | Subject::Nothing => None,
        })
    }

    /// Judges the command as another version of one that has been accepted.
    pub(super) fn compare_with(&self, accepted: &JudgedCommand) -> Finding {
        if accepted.carries(&self.command.action) {
            Finding::AlreadyApplied
        } else {
            Finding::conflict(Reason::AlreadyAccepted)
        }
    }

    /// Why the technician can no longer work on the job, or `None` while it is open and theirs.
    pub(super) fn why_job_is_over(&self) -> Result<Option<Reason>> {
        let job = self.job()?;
        Ok(if job.status == JobStatus::Cancelled {
            Some(Reason::JobCancelled)
        } else if !job.is_of(self.technician) {
            Some(Reason::JobReassigned)
        } else if !job.status.is_open() {
            Some(Reason::JobClosed)
        } else {
            None
        })
    }

    /// Gives the job the status that the command calls for, while the job is open and theirs.
    pub(super) fn update_job_status(&self) -> Result<()> {
        if let Some(status) = self.command.action.status()
            && self.why_job_is_over()?.is_none()
        {
            crews::note_status(self.tx, self.job()?.n, self.technician, status)?;
            jobs::set_status(self.tx, self.job()?, status)?;
        }
        Ok(())
    }

    /// Lists the command among its job's events.
    pub(super) fn add_job_event(&self, ledger_row: i64) -> Result<()> {
        let sql = "INSERT INTO events (job, command) VALUES (?, ?)";
        run(self.tx, sql, [self.job()?.n, ledger_row])?;
        Ok(())
    }
}
