//! The office's side of the conversation on a job.

use rusqlite::Row;
use serde::Serialize;

use super::long_lists::{gather, visit_rows};
use super::lookup;
use crate::common::{MessageId, Now, Time};
use crate::language::ToPhrase;
use crate::server::records::messages::MessageRow;
use crate::server::records::technicians::technician_name;
use crate::server::records::{jobs, messages};
use crate::server::{Database, Error};
use crate::work::{Author, JobMessage};

/// A message from the office, or an accepted note.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct MessageSummary {
    pub id: MessageId,
    /// The job's number.
    pub job: String,
    pub from: String,
    pub from_office: bool,
    /// When the server stored it.
    pub at: Time,
    pub text: String,
    /// It is a note that nobody has marked as read on the office's pages.
    pub unread: bool,
}

impl MessageSummary {
    pub(super) fn new(job: String, message: MessageRow) -> Self {
        let from_office = message.technician.is_none();
        let author = if from_office { Author::Office } else { Author::Crew };
        Self {
            id: message.id,
            job,
            from: author.name(&message.from).into(),
            from_office,
            at: message.at,
            text: message.text,
            unread: message.is_unread,
        }
    }
}

impl Database {
    /// Writes to whoever has a job, now or later. Gives the names of those who have it now.
    pub fn send_message(
        &mut self,
        now: &Now,
        job: &str,
        from: &str,
        text: &str,
    ) -> Result<Vec<String>, Error> {
        JobMessage::check(from, text).map_err(|invalid| Error::Refused(invalid.to_phrase()))?;
        self.write(now, |tx| {
            let job = lookup::job_to_change(tx, job)?;
            messages::add_from_office(tx, &job, from.trim(), text.trim())?;
            job.crew.iter().map(|&technician| Ok(technician_name(tx, technician)?)).collect()
        })
    }

    /// The conversation on one job or on all, job by job and oldest first.
    pub fn messages(&self, job: Option<&str>) -> Result<Vec<MessageSummary>, Error> {
        gather(|visit| self.each_message(job, visit))
    }

    /// Gives `visit` each of [`Database::messages`], as it is read.
    pub fn each_message<E: From<Error>>(
        &self,
        job: Option<&str>,
        visit: impl FnMut(MessageSummary) -> Result<(), E>,
    ) -> Result<(), E> {
        self.read(|db| {
            let sql = "SELECT DISTINCT job FROM messages WHERE job BETWEEN ? AND ? ORDER BY job";
            let read = |row: &Row<'_>| {
                let job = jobs::get(db, row.get("job")?)?;
                let thread = messages::all(db, job.n)?.into_iter();
                Ok(thread.map(move |message| MessageSummary::new(job.number.clone(), message)))
            };
            visit_rows(db, sql, lookup::job_bounds(db, job)?, read, visit)
        })?
    }
}
