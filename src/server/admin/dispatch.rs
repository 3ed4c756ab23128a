//! The dispatcher's decisions. Making one twice is the same as making it once.

use super::import::ImportOptions;
use super::lookup::{job, job_to_change};
use crate::common::{ContactRef, Now};
use crate::db::{Text, rows};
use crate::language::{Phrase, ToPhrase, phrase};
use crate::server::records::contacts;
use crate::server::records::job_log::{self, JobLogEntry};
use crate::server::records::jobs::{self, JobRow};
use crate::server::records::technicians::technician;
use crate::server::{Database, Error};
use crate::work::{Action, ContactField, ImportedJob, JobStatus};

impl Database {
    /// Cancels a job that is not finished.
    pub fn cancel(&mut self, now: &Now, job: &str) -> Result<(), Error> {
        self.set_job_status(
            now,
            job,
            JobStatus::Cancelled,
            phrase!("office-be-cancelled"),
            JobStatus::is_open,
        )
    }

    /// Finishes a job for good, as when it has been billed: no technician can reopen it.
    pub fn close(&mut self, now: &Now, job: &str) -> Result<(), Error> {
        self.set_job_status(now, job, JobStatus::Closed, phrase!("office-be-closed"), |from| {
            from != JobStatus::Cancelled
        })
    }

    /// Schedules a job again: one that is finished or cancelled, or whose last visit was not enough.
    pub fn reopen(&mut self, now: &Now, job: &str) -> Result<(), Error> {
        self.set_job_status(
            now,
            job,
            JobStatus::Scheduled,
            phrase!("office-be-reopened"),
            JobStatus::is_visit_over,
        )
    }

    /// Gives a job to one technician. If it was under way with others, it is scheduled again.
    pub fn assign(&mut self, now: &Now, job: &str, to: &str) -> Result<(), Error> {
        self.assign_crew(now, job, &[to.into()])
    }

    /// Gives a job to these technicians, all of whom must exist, in the place of those that it had.
    pub fn assign_crew(&mut self, now: &Now, job: &str, crew: &[String]) -> Result<(), Error> {
        for name in crew {
            technician(&self.db, name)?;
        }
        let edits = ImportedJob { technicians: Some(crew.into()), ..ImportedJob::default() };
        self.edit_job(now, job, &edits, &ImportOptions::default()).map(drop)
    }

    /// The numbers of a contact's open jobs whose site is the contact's address.
    pub fn jobs_at_address_of(&self, id: ContactRef) -> Result<Vec<String>, Error> {
        let sql = "SELECT number FROM contacts JOIN jobs ON jobs.contact = contacts.n
                   WHERE contacts.ref = ? AND jobs.address = contacts.address
                       AND finished_at IS NULL
                   ORDER BY jobs.n";
        Ok(rows(&self.db, sql, [Text(id)], |row| row.get("number"))?)
    }

    /// Gives a job another site, which is a change to its work. It keeps its contact.
    pub fn move_site(&mut self, now: &Now, number: &str, address: &str) -> Result<(), Error> {
        self.write(now, |tx| {
            let old = job_to_change(tx, number)?;
            let mut moved = old.clone();
            address.clone_into(&mut moved.work.address);
            jobs::amend(tx, &old, moved)?;
            Ok(())
        })
    }

    /// Sets some of a contact's fields.
    pub fn edit_contact(
        &mut self,
        now: &Now,
        id: ContactRef,
        fields: &[(ContactField, String)],
    ) -> Result<(), Error> {
        self.write(now, |tx| {
            let found = contacts::by_ref(tx, id)?.filter(|contact| !contact.deleted);
            let contact = found.ok_or_else(|| Error::unknown(phrase!("office-a-contact"), id))?;
            let mut details = contact.details.clone();
            for (field, value) in fields {
                details.set(*field, value.clone());
            }
            let checked = Action::CreateContact(details.clone()).check();
            checked.map_err(|invalid| Error::Refused(invalid.to_phrase()))?;
            Ok(contacts::edit(tx, &contact, &details, None)?)
        })
    }

    /// What the office has done to a job, oldest first.
    pub fn job_log(&self, number: &str) -> Result<Vec<JobLogEntry>, Error> {
        self.read(|db| Ok(job_log::of_job(db, job(db, number)?.n)?))
    }

    fn set_job_status(
        &mut self,
        now: &Now,
        number: &str,
        status: JobStatus,
        action: Phrase,
        allowed_from: fn(JobStatus) -> bool,
    ) -> Result<(), Error> {
        self.write(now, |tx| {
            let old = if status.is_open() { job_to_change(tx, number) } else { job(tx, number) }?;
            if old.status != status && !allowed_from(old.status) {
                return Err(Error::WrongStatus { number: old.number, status: old.status, action });
            }
            jobs::amend(tx, &old, JobRow { status, ..old.clone() })?;
            Ok(())
        })
    }
}
