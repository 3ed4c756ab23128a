//! Bringing back, from a device's copies, the jobs and contacts that a restore has lost.
//!
//! A job comes back only when work arrives for it, and only if its ref shows that this server gave
//! it out. A later import of its row then finds it by its number, as it finds any job.

use std::collections::HashMap;

use rusqlite::{Result, params};

use crate::common::limits::{LINE_CHARS, TEXT_CHARS};
use crate::common::{RecordRef, Revision};
use crate::db::{one, run};
use crate::server::records::feed::{self, Kind};
use crate::server::records::jobs::{self, JobRow, Work};
use crate::server::records::{contacts, earlier_work, identifiers};
use crate::server::storage::database::Tx;
use crate::work::{Action, Command, Contact, Difference, Job, JobStatus};

/// A device's copy of a record.
#[derive(Debug)]
enum RecalledRecord {
    Job(Box<Job>),
    /// It had been taken away from the technician.
    FormerJob(Box<Job>),
    Contact(Contact),
}

/// The copies that a device has handed back.
#[derive(Debug, Default)]
pub(super) struct RecalledRecords(HashMap<RecordRef, RecalledRecord>);

impl RecalledRecords {
    /// Copies that no server would have sent are left out.
    pub(super) fn new(jobs: Vec<Job>, former: Vec<Job>, contacts: Vec<Contact>) -> Self {
        let mut copies = HashMap::new();
        for job in jobs.into_iter().filter(is_valid_job) {
            copies.insert(job.id.into(), RecalledRecord::Job(job.into()));
        }
        for job in former.into_iter().filter(is_valid_job) {
            copies.insert(job.id.into(), RecalledRecord::FormerJob(job.into()));
        }
        for contact in contacts.into_iter().filter(is_valid_contact) {
            copies.insert(contact.id.into(), RecalledRecord::Contact(contact));
        }
        Self(copies)
    }

    /// Stores the record that a command needs, if the server lacks it and has been given a copy.
    pub(super) fn bring_back(&self, tx: &Tx<'_>, technician: i64, command: &Command) -> Result<()> {
        match command.needs().and_then(|record| self.0.get(&record)) {
            Some(RecalledRecord::Job(copy)) => {
                let job = bring_back_job(tx, copy)?;
                job.map_or(Ok(()), |job| join_crew(tx, job, technician, copy))
            }
            Some(RecalledRecord::FormerJob(copy)) => match bring_back_job(tx, copy)? {
                Some(job) if !job.was_ever_of(tx, technician)? => {
                    feed::notify(tx, technician, Kind::Job, job.n)
                }
                _ => Ok(()),
            },
            Some(RecalledRecord::Contact(copy)) => bring_back_contact(tx, copy, technician),
            None => Ok(()),
        }
    }

    /// How the job's work has changed since a command was made, as far as that is known.
    pub(super) fn changes_since(
        &self,
        tx: &Tx<'_>,
        command: &Command,
        job: &JobRow,
    ) -> Result<Vec<Difference>> {
        let base = command.base_revision.clone().unwrap_or_else(Revision::first);
        match self.0.get(&command.record_ref) {
            Some(RecalledRecord::Job(copy)) if copy.revision == base => {
                Ok(copy.work_asked().differences(job.work.asked()))
            }
            _ => earlier_work::changes_since(tx, job.n, &base, job.work.asked()),
        }
    }

    /// Whether a command was made on the work that the job now asks for.
    ///
    /// A job that was made again after a restore counts its revisions from another first version,
    /// so two revisions that are spelled differently may stand for the same work, and the reverse.
    pub(super) fn is_on_current_work(
        &self,
        tx: &Tx<'_>,
        command: &Command,
        job: &JobRow,
    ) -> Result<bool> {
        let base = command.base_revision.clone().unwrap_or_else(Revision::first);
        let digest = match self.0.get(&command.record_ref) {
            Some(RecalledRecord::Job(copy))
                if command.base_revision.as_ref() == Some(&copy.revision) =>
            {
                work_of(copy).digest()
            }
            _ if base == job.revision => return Ok(true),
            _ => base.0,
        };
        Ok(digest == job.work.digest()
            || earlier_work::is_earlier_wording(tx, job.n, &job.revision, &digest)?)
    }
}

/// Stores a lost job from a device's copy, and returns it. A job that exists is returned only if it
/// was brought back in this way and the office has not changed it since.
fn bring_back_job(tx: &Tx<'_>, copy: &Job) -> Result<Option<JobRow>> {
    if let Some(job) = jobs::by_ref(tx, copy.id)? {
        let sql = "SELECT 1 FROM jobs WHERE n = ? AND is_from_devices AND NOT changed_by_office";
        return one(tx, sql, [job.n], |_| Ok(job.clone()));
    }
    let was_given_out = copy.id == identifiers::job_ref(tx, &copy.number)?;
    if !was_given_out || jobs::by_number(tx, &copy.number)?.is_some() {
        return Ok(None);
    }
    let mut job = JobRow::new(copy.id, copy.number.clone(), Vec::new());
    job.title.clone_from(&copy.title);
    job.priority.clone_from(&copy.priority);
    job.schedule = copy.schedule();
    job.scheduled_at = copy.scheduled_at;
    job.duration_minutes = copy.duration_minutes;
    job.work = work_of(copy);
    // The technician's own work brings any other status back.
    if matches!(copy.status, JobStatus::Closed | JobStatus::Cancelled) {
        job.status = copy.status;
    }
    // Its first version is lost, so work that was based on that must not match this one.
    if copy.revision != Revision::first() {
        job.revision = Revision(job.work.digest());
        job.first_work = Some(String::new());
    }
    if let Some(contact) = copy.contact.as_ref().filter(|contact| !contact.own) {
        job.contact = Some(match contacts::by_ref(tx, contact.id)? {
            Some(known) => known.n,
            None => contacts::insert(tx, contact.id, &contact.details, None)?,
        });
    }
    job.n = jobs::insert(tx, &job)?;
    run(tx, "UPDATE jobs SET is_from_devices = 1 WHERE n = ?", params![job.n])?;
    Ok(Some(job))
}

/// Whoever led the crew leads it again, in whatever order its members come back.
fn join_crew(tx: &Tx<'_>, job: JobRow, technician: i64, copy: &Job) -> Result<()> {
    if job.is_of(technician) {
        return Ok(());
    }
    let mut crew = job.crew.clone();
    let place = if copy.is_lead == Some(true) { 0 } else { crew.len() };
    crew.insert(place, technician);
    jobs::set_crew(tx, &job, &crew)
}

fn bring_back_contact(tx: &Tx<'_>, copy: &Contact, technician: i64) -> Result<()> {
    if contacts::by_ref(tx, copy.id)?.is_none() {
        let contact = contacts::insert(tx, copy.id, &copy.details, None)?;
        feed::notify(tx, technician, Kind::Contact, contact)?;
    }
    Ok(())
}

fn work_of(job: &Job) -> Work {
    Work {
        address: job.address.clone(),
        asset: job.asset.clone(),
        form: job.form.clone(),
        description: job.description.clone(),
    }
}

fn is_valid_job(job: &Job) -> bool {
    let fits =
        |text: &str, max_chars: usize| text.chars().count() <= max_chars && !text.contains('\0');
    let form = job.form.as_deref().unwrap_or_default();
    let lines = [&*job.number, &job.title, &job.address, &job.asset, &job.priority, form];
    lines.into_iter().all(|line| fits(line, LINE_CHARS))
        && fits(&job.description, TEXT_CHARS)
        && job.contact.as_ref().is_none_or(is_valid_contact)
}

fn is_valid_contact(contact: &Contact) -> bool {
    Action::CreateContact(contact.details.clone()).check().is_ok()
}
