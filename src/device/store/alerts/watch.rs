//! Finding the news in a pull: the jobs and messages that arrive, and the jobs that it touches.

use std::collections::BTreeMap;

use rusqlite::Connection;

use super::compare::Before;
use super::rows::{self, JobAlert};
use crate::common::{JobRef, MessageId, Now};
use crate::db::{self, Json, Text};
use crate::device::store::Result;
use crate::protocol::{Changes, SyncReply};
use crate::work::{Author, Job, JobStatus, Urgency};

/// Past this many alerts, routine new jobs get none. More would tell nobody anything, and would slow
/// every screen.
const MOST_ALERTS: usize = 1_000;

/// The jobs that a pull is about to touch, as they are before it.
pub(crate) struct Watch<'a> {
    held: BTreeMap<JobRef, Before>,
    arriving: Vec<&'a Job>,
    completed: &'a [JobRef],
    messages: Vec<MessageId>,
    is_filling: bool,
    /// No more changes wait at the server.
    is_last_page: bool,
}

impl<'a> Watch<'a> {
    pub(crate) fn begin(db: &Connection, reply: &'a SyncReply) -> Result<Self> {
        let changes = &reply.changes;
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
        Ok(Self { held, arriving, completed, messages, is_filling, is_last_page: !reply.more })
    }

    /// Raises the alerts, once the pull has been applied. The newest is shown first, so a change to a
    /// job goes after the messages that came with it.
    pub(crate) fn finish(self, db: &Connection, now: &Now) -> Result<()> {
        let mut room = MOST_ALERTS.saturating_sub(rows::count(db)?);
        for job in self.arriving.iter().filter(|job| job.status.is_open() && !job.own) {
            let is_news = match Urgency::of(&job.priority) {
                Urgency::Emergency => true,
                Urgency::High => !self.is_filling,
                Urgency::Routine => !self.is_filling && room > 0,
            };
            if is_news {
                JobAlert::NEW.raise(db, job.id, now)?;
                room = room.saturating_sub(1);
            }
        }
        for message in self.messages {
            rows::raise_message(db, message, now)?;
        }
        self.held.into_values().try_for_each(|before| before.compare(db, now))?;
        if self.is_last_page {
            rows::note_filled(db)?;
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
