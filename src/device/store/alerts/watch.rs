//! Finding the news in a pull, by comparing each job that it touches before and after.
//!
//! Both sides are read with the technician's own unconfirmed work laid over them. So neither that
//! work coming back, nor a pull that repeats what is known, raises an alert.

use std::collections::BTreeMap;

use jiff::tz::TimeZone;
use rusqlite::Connection;

use super::rows::{self, JobAlert};
use super::seen_jobs;
use crate::common::{JobRef, MessageId, Now};
use crate::db::{self, Json, Text};
use crate::device::store::Result;
use crate::device::store::outbox::queue::Item;
use crate::device::store::records::jobs;
use crate::device::store::work::{job_commands, sites, timers};
use crate::protocol::Changes;
use crate::work::{
    Action, Activity, AlertKind, Author, ChangedField, ContactField, Job, JobStatus, Schedule,
    Urgency,
};

/// The jobs that a pull is about to touch, as they are before it.
pub(crate) struct Watch<'a> {
    held: BTreeMap<JobRef, Before>,
    arriving: Vec<&'a Job>,
    completed: &'a [JobRef],
    messages: Vec<MessageId>,
    is_filling: bool,
}

/// A job as the technician is shown it.
struct Shown {
    job: Job,
    taken_away: bool,
    local_status: JobStatus,
}

struct Before {
    shown: Shown,
    /// It is a follow-up on its way to the server, or the technician's own reopening is.
    is_own_doing: bool,
    /// The technician has changed the address of its contact, which may be its site.
    has_own_address: bool,
    /// Its site, with the technician's own corrections.
    expected_site: String,
    /// A revocation or damage has taken its details.
    is_blank: bool,
    /// It went missing in a restore, so it is no news if it comes back.
    was_lost: bool,
}

impl<'a> Watch<'a> {
    pub(crate) fn begin(db: &Connection, changes: &'a Changes) -> Result<Self> {
        let with_status = |status| changes.statuses.get(&status).map_or(&[][..], Vec::as_slice);
        let mut held = BTreeMap::new();
        let mut arriving = Vec::new();
        for job in &changes.jobs {
            match Before::read(db, job.id)? {
                Some(before) => _ = held.insert(job.id, before),
                None => arriving.push(job),
            }
        }
        let mut others = jobs_touched_indirectly(db, changes)?;
        others.extend(&changes.removed_jobs);
        others.extend(with_status(JobStatus::Cancelled));
        others.extend(with_status(JobStatus::Closed));
        others.retain(|job| !held.contains_key(job));
        for job in others {
            held.extend(Before::read(db, job)?.map(|before| (job, before)));
        }
        let completed = with_status(JobStatus::Completed);
        let is_filling = rows::is_filling(db)?;
        let messages = if is_filling { Vec::new() } else { new_messages(db, changes)? };
        Ok(Self { held, arriving, completed, messages, is_filling })
    }

    /// Raises the alerts, once the pull has been applied.
    pub(crate) fn finish(self, db: &Connection, now: &Now) -> Result<()> {
        for job in self.arriving {
            if job.status.is_open() && !job.own && (!self.is_filling || is_emergency(job)) {
                JobAlert::NEW.raise(db, job.id, now)?;
            }
        }
        for (id, mut before) in self.held {
            let after = Shown::read(db, id)?;
            if self.is_filling {
                before.shown.job.contact.clone_from(&after.job.contact);
            }
            compare(db, before, &after, now)?;
        }
        for message in self.messages {
            rows::raise_message(db, message, now)?;
        }
        self.completed.iter().try_for_each(|&job| rows::clear_job(db, job))
    }
}

/// The office's messages that the store lacks, and others' notes on jobs that it has. Notes that
/// come with a job, or with a pull that has started over, are its past and no news.
fn new_messages(db: &Connection, changes: &Changes) -> Result<Vec<MessageId>> {
    let sql = "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM messages WHERE id = ?)
                   AND (? OR EXISTS (SELECT 1 FROM jobs, link
                                     WHERE ref = ? AND NOT gone
                                         AND swept_generation = link.generation))";
    let mut new = Vec::new();
    for message in changes.messages.iter().filter(|message| message.author != Author::Own) {
        let is_from_office = message.author == Author::Office;
        if db::exists(db, sql, (Text(message.id), is_from_office, Text(message.job)))? {
            new.push(message.id);
        }
    }
    Ok(new)
}

/// The open jobs of contacts that have changed, and the jobs in hand that a pull which has started
/// over may find gone. One with work still to be sent again may yet come back with it.
fn jobs_touched_indirectly(db: &Connection, changes: &Changes) -> Result<Vec<JobRef>> {
    let of_jobs = changes.jobs.iter().filter_map(|job| job.contact.as_ref());
    let mut contacts = Vec::new();
    for contact in changes.contacts.iter().chain(of_jobs) {
        let sql = "SELECT 1 FROM contacts WHERE ref = ? AND (name <> ? OR phone <> ?)";
        let details = &contact.details;
        if db::exists(db, sql, (Text(contact.id), &details.name, &details.phone))? {
            contacts.push(contact.id);
        }
    }
    let sql = "SELECT ref FROM jobs INDEXED BY jobs_by_contact
               WHERE contact IN (SELECT value FROM json_each(?)) AND open
               UNION
               SELECT job FROM (SELECT job FROM timers UNION SELECT job FROM drafts)
               WHERE EXISTS (SELECT 1 FROM link WHERE swept_generation < generation)
                   AND NOT EXISTS (SELECT 1 FROM outbox WHERE record = job
                       AND earlier_verdict IS NOT NULL AND verdict IS NULL)";
    Ok(db::rows(db, sql, [Json(contacts)], |row| Text::at(row, "ref"))?)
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
        match self.job.status {
            _ if self.taken_away => Some(AlertKind::Reassigned),
            JobStatus::Cancelled => Some(AlertKind::Cancelled),
            JobStatus::Closed => Some(AlertKind::Closed),
            _ => None,
        }
    }
}

impl Before {
    fn read(db: &Connection, id: JobRef) -> Result<Option<Self>> {
        let sql = "SELECT missing_details IS NOT NULL AS is_blank, gone AND awaited AS was_lost,
                          revision IS NULL OR EXISTS (
                              SELECT 1 FROM outbox INDEXED BY outbox_by_record
                              WHERE record = ?1 AND overlaid
                                  AND kind IN ('create_job', 'reopen_job')) AS is_own_doing
                   FROM jobs WHERE ref = ?1";
        let flags = db::one(db, sql, [Text(id)], |row| {
            Ok([row.get("is_blank")?, row.get("was_lost")?, row.get("is_own_doing")?])
        })?;
        let Some([is_blank, was_lost, is_own_doing]) = flags else { return Ok(None) };
        let shown = Shown::read(db, id)?;
        let has_own_address = has_own_address(db, &shown.job)?;
        let expected_site = sites::expected_site(db, id)?;
        Ok(Some(Self { shown, is_own_doing, has_own_address, expected_site, is_blank, was_lost }))
    }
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

fn is_emergency(job: &Job) -> bool {
    Urgency::of(&job.priority) == Urgency::Emergency
}

fn compare(db: &Connection, before: Before, after: &Shown, now: &Now) -> Result<()> {
    let id = after.job.id;
    if before.is_own_doing {
        return Ok(());
    }
    if let Some(kind) = after.called_off() {
        let is_news = before.shown.is_to_do() && !before.is_blank;
        let stopped_timer = before.shown.called_off().is_none() && stop_timer(db, id, now)?;
        if is_news || stopped_timer {
            let earlier = JobAlert::load(db, id)?.and_then(|alert| alert.known);
            let known = earlier.or(Some(before.shown.job));
            JobAlert { kind, known, is_new: false, stopped_timer }.raise(db, id, now)?;
        }
        return Ok(());
    }
    if !after.is_assigned() {
        return rows::clear_job(db, id);
    }
    let has_draft = db::exists(db, "SELECT 1 FROM drafts WHERE job = ?", [Text(id)])?;
    if before.is_blank {
        if has_draft && before.shown.job.revision != after.job.revision {
            let known = Job { title: after.job.title.clone(), ..before.shown.job };
            return note_changes(db, known, None, &after.job, now);
        }
        return if is_emergency(&after.job) { JobAlert::NEW.raise(db, id, now) } else { Ok(()) };
    }
    let mut earlier = JobAlert::load(db, id)?;
    let is_back = !before.shown.is_assigned() && !before.was_lost;
    if is_back && after.is_to_do() {
        let known = earlier.and_then(|alert| alert.known).filter(|_| has_draft);
        earlier = Some(JobAlert { known, ..JobAlert::NEW });
        if !has_draft {
            return JobAlert::NEW.raise(db, id, now);
        }
    } else if before.shown.job.differences(&after.job, in_figures).is_empty() {
        return note_repeat(db, &before, earlier.as_ref(), &after.job);
    }
    let is_own_site = before.shown.job.address != after.job.address
        && (before.expected_site == after.job.address
            || before.has_own_address && before.shown.job.revision == after.job.revision);
    let mut known = earlier.as_mut().and_then(|it| it.known.take()).unwrap_or(before.shown.job);
    if is_own_site {
        known.address.clone_from(&after.job.address);
    }
    note_changes(db, known, earlier.as_ref(), &after.job, now)
}

/// Any wording will do to find out whether two appointments differ.
fn in_figures(schedule: Schedule) -> String {
    schedule.in_figures(&TimeZone::UTC)
}

/// Nothing that the technician is shown has changed, though the revision may be spelled otherwise.
fn note_repeat(
    db: &Connection,
    before: &Before,
    earlier: Option<&JobAlert>,
    job: &Job,
) -> Result<()> {
    match earlier.map(|alert| alert.kind) {
        // It was lost in a restore, and has come back.
        Some(AlertKind::Reassigned) => rows::clear_job(db, job.id),
        Some(AlertKind::Changed) => Ok(()),
        _ if before.shown.job.revision != job.revision => seen_jobs::stand_on(db, job),
        _ => Ok(()),
    }
}

/// Raises, renews or withdraws the alert of a job that the technician knows as `known`.
fn note_changes(
    db: &Connection,
    known: Job,
    earlier: Option<&JobAlert>,
    job: &Job,
    now: &Now,
) -> Result<()> {
    if known.work_asked().differences(job.work_asked()).is_empty() {
        seen_jobs::stand_on(db, job)?;
    }
    let is_new = earlier.is_some_and(|alert| alert.is_new);
    let is_timing = |field| matches!(field, ChangedField::Appointment | ChangedField::Duration);
    let kind = match &known.differences(job, in_figures)[..] {
        [] if is_new => return JobAlert::NEW.raise(db, job.id, now),
        [] => return rows::clear_job(db, job.id),
        [first, rest @ ..]
            if first.field == ChangedField::Appointment
                && rest.iter().all(|it| is_timing(it.field)) =>
        {
            AlertKind::Moved
        }
        _ => AlertKind::Changed,
    };
    JobAlert { kind, known: Some(known), is_new, stopped_timer: false }.raise(db, job.id, now)
}

/// Pauses the job's timer as the technician would, so that the office gets the hours too. Says
/// whether it was running.
fn stop_timer(db: &Connection, job: JobRef, now: &Now) -> Result<bool> {
    let is_running = timers::timesheet(db, job)?.is_running();
    if is_running {
        job_commands::track(db, job, Activity::Pause, now)?;
    }
    Ok(is_running)
}
