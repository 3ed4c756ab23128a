//! What a pull has done to a job that the terminal already had, and the alert that this calls for.
//!
//! Both sides are read with the technician's own unconfirmed work laid over them. So neither that
//! work coming back, nor a pull that repeats what is known, raises an alert.

use jiff::tz::TimeZone;
use rusqlite::Connection;

use super::rows::{self, JobAlert};
use super::seen_jobs;
use crate::common::{JobRef, Now, Revision};
use crate::db::{self, Text};
use crate::device::store::Result;
use crate::device::store::outbox::queue::Item;
use crate::device::store::records::jobs;
use crate::device::store::work::{job_commands, sites};
use crate::language::Language;
use crate::work::{
    Action, AlertKind, ChangedField, ContactField, Difference, Job, JobStatus, Urgency,
};

/// A job as it is before a pull.
pub(super) struct Before {
    shown: Shown,
    marks: Marks,
    /// Its site, with the technician's own corrections.
    expected_site: String,
    /// The technician has changed the address of its contact, which may be its site.
    has_own_address: bool,
}

/// A job as the technician is shown it.
struct Shown {
    job: Job,
    taken_away: bool,
    local_status: JobStatus,
}

/// What else the store knows that makes a difference no news.
struct Marks {
    /// The server has never sent it: it is a follow-up that was made here.
    is_local: bool,
    /// The technician's own creation or reopening of it is still on its way.
    is_own_doing: bool,
    /// A revocation or damage has taken its details.
    is_blank: bool,
    /// It went missing in a restore.
    was_lost: bool,
    has_draft: bool,
}

impl Shown {
    fn read(db: &Connection, id: JobRef) -> Result<Self> {
        let jobs::StoredJob { job, taken_away, .. } = jobs::load(db, id)?;
        Ok(Self { local_status: jobs::local_status(db, id, job.status)?, job, taken_away })
    }

    /// Whether the server has it as this technician's open job.
    fn is_assigned(&self) -> bool {
        !self.taken_away && self.job.status.is_open()
    }

    /// Whether the technician still has it to do.
    fn is_to_do(&self) -> bool {
        !self.taken_away && self.local_status.is_open()
    }

    /// How the office has ended it, if it has.
    fn called_off(&self) -> Option<AlertKind> {
        if self.taken_away {
            return Some(AlertKind::Reassigned);
        }
        match self.job.status {
            JobStatus::Cancelled => Some(AlertKind::Cancelled),
            JobStatus::Closed => Some(AlertKind::Closed),
            _ => None,
        }
    }
}

impl Before {
    /// `None` if the terminal does not have the job.
    pub(super) fn read(db: &Connection, id: JobRef) -> Result<Option<Self>> {
        let sql = "SELECT revision IS NULL AS is_local, missing_details IS NOT NULL AS is_blank,
                          gone AND awaited AS was_lost,
                          EXISTS (SELECT 1 FROM drafts WHERE job = ?1) AS has_draft,
                          EXISTS (SELECT 1 FROM outbox INDEXED BY outbox_by_record
                                  WHERE record = ?1 AND overlaid
                                      AND kind IN ('create_job', 'reopen_job')) AS is_own_doing
                   FROM jobs WHERE ref = ?1";
        let marks = db::one(db, sql, [Text(id)], |row| {
            Ok(Marks {
                is_local: row.get("is_local")?,
                is_own_doing: row.get("is_own_doing")?,
                is_blank: row.get("is_blank")?,
                was_lost: row.get("was_lost")?,
                has_draft: row.get("has_draft")?,
            })
        })?;
        let Some(marks) = marks else { return Ok(None) };
        let shown = Shown::read(db, id)?;
        Ok(Some(Self {
            marks,
            expected_site: sites::expected_site(db, id)?,
            has_own_address: has_own_address(db, &shown.job)?,
            shown,
        }))
    }

    /// Raises, renews or withdraws the job's alert, now that the pull has been applied.
    pub(super) fn compare(mut self, db: &Connection, now: &Now) -> Result<()> {
        let after = Shown::read(db, self.shown.job.id)?;
        if self.marks.is_local || self.marks.is_own_doing && after.taken_away {
            return Ok(());
        }
        if let Some(kind) = after.called_off() {
            return self.note_called_off(db, kind, now);
        }
        if !after.is_assigned() {
            return rows::clear_job(db, after.job.id);
        }
        if self.marks.is_blank {
            return self.note_refilled(db, &after.job, now);
        }
        if self.shown.job.contact.is_none() && rows::is_filling(db)? {
            // The contact was lost to damage.
            self.shown.job.contact.clone_from(&after.job.contact);
        }
        let is_expected = self.marks.was_lost || self.marks.is_own_doing;
        if !self.shown.is_assigned() && after.is_to_do() && !is_expected {
            return self.note_given_back(db, &after.job, now);
        }
        self.note_details(db, &after.job, now)
    }

    fn note_called_off(self, db: &Connection, kind: AlertKind, now: &Now) -> Result<()> {
        let id = self.shown.job.id;
        let stopped_timer =
            self.shown.called_off().is_none() && job_commands::pause_if_running(db, id, now)?;
        if !(stopped_timer || self.shown.is_to_do() && !self.marks.is_blank) {
            return Ok(());
        }
        let known = JobAlert::load(db, id)?.and_then(|alert| alert.known).or(Some(self.shown.job));
        JobAlert { kind, known, is_new: false, stopped_timer }.raise(db, id, now)
    }

    /// Its details are back. What they were is not known, but a draft shows that they have changed.
    fn note_refilled(self, db: &Connection, job: &Job, now: &Now) -> Result<()> {
        if self.marks.has_draft && self.shown.job.revision != job.revision {
            let revision = Revision(String::new());
            let known = Job { title: job.title.clone(), revision, ..self.shown.job };
            return note_changes(db, JobAlert::since(known), job, now);
        }
        if Urgency::of(&job.priority) == Urgency::Emergency {
            return JobAlert::NEW.raise(db, job.id, now);
        }
        Ok(())
    }

    /// It is theirs to do again. That is a new job, unless a draft stands on its earlier details.
    fn note_given_back(self, db: &Connection, job: &Job, now: &Now) -> Result<()> {
        let known = JobAlert::load(db, job.id)?.and_then(|alert| alert.known);
        let known = known.or(Some(self.shown.job)).filter(|_| self.marks.has_draft);
        note_changes(db, JobAlert { known, ..JobAlert::NEW }, job, now)
    }

    /// It was open and theirs, and still is.
    fn note_details(self, db: &Connection, job: &Job, now: &Now) -> Result<()> {
        let old = self.shown.job;
        let earlier = JobAlert::load(db, job.id)?;
        if differences(&old, job).is_empty() {
            return match earlier.map(|alert| alert.kind) {
                // It was lost in a restore, and has come back.
                Some(AlertKind::Reassigned) => rows::clear_job(db, job.id),
                Some(AlertKind::Changed) => Ok(()),
                // After a restore the same work may have another revision.
                _ if old.revision != job.revision => seen_jobs::note_revision(db, job),
                _ => Ok(()),
            };
        }
        let is_own_site = old.address != job.address
            && (self.expected_site == job.address
                || self.has_own_address && old.revision == job.revision);
        let is_new = earlier.as_ref().is_some_and(|alert| alert.is_new);
        let mut known = earlier.and_then(|alert| alert.known).unwrap_or(old);
        if is_own_site {
            known.address.clone_from(&job.address);
        }
        note_changes(db, JobAlert { is_new, ..JobAlert::since(known) }, job, now)
    }
}

/// Stores `alert` with the kind that its differences from `job` call for, or drops it if they are none.
fn note_changes(db: &Connection, alert: JobAlert, job: &Job, now: &Now) -> Result<()> {
    let known = alert.known.as_ref().unwrap_or(job);
    if known.work_asked().differences(job.work_asked()).is_empty() {
        seen_jobs::note_revision(db, job)?;
    }
    let fields = Vec::from_iter(differences(known, job).iter().map(|difference| difference.field));
    let kind = match fields[..] {
        [] if alert.is_new => return JobAlert::NEW.raise(db, job.id, now),
        [] => return rows::clear_job(db, job.id),
        [ChangedField::Appointment] | [ChangedField::Appointment, ChangedField::Duration] => {
            AlertKind::Moved
        }
        _ => AlertKind::Changed,
    };
    JobAlert { kind, ..alert }.raise(db, job.id, now)
}

/// Any zone will do to find out whether two appointments differ.
fn differences(old: &Job, new: &Job) -> Vec<Difference> {
    old.differences(new, Language::ENGLISH, |schedule| schedule.in_figures(&TimeZone::UTC))
}

fn has_own_address(db: &Connection, job: &Job) -> Result<bool> {
    let Some(contact) = &job.contact else { return Ok(false) };
    for item in Item::all(db, "record = ? AND +overlaid", [Text(contact.id)])? {
        if let Action::EditContact(edit) = item.command(db)?.action
            && edit.changes.iter().any(|it| it.field == ContactField::Address && it.old != it.new)
        {
            return Ok(true);
        }
    }
    Ok(false)
}
