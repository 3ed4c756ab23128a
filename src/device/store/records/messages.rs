//! The conversation on each job: the server's thread, with this terminal's notes laid over it.

use rusqlite::Connection;

use crate::common::{JobRef, MessageId, Time};
use crate::db::{self, Json, Text};
use crate::device::store::outbox::queue::Item;
use crate::device::store::outbox::snapshot::OutboxSnapshot;
use crate::device::store::{Result, Store};
use crate::outbox::Phase;
use crate::outbox::graph::phase_alone;
use crate::work::{Author, CommandKind, ConversationEntry, JobMessage};

/// The conversation on one job.
#[derive(Debug, Clone, PartialEq)]
pub struct Conversation {
    pub job: JobRef,
    /// Empty for a follow-up that the server has yet to see.
    pub number: String,
    pub entries: Vec<ConversationEntry>,
}

impl Store {
    /// The conversation on one job, or on each that has one.
    pub fn conversations(&self, only: Option<JobRef>) -> Result<Vec<Conversation>> {
        let sql = "SELECT ref, number FROM jobs
                   WHERE (?1 IS NULL OR ref = ?1)
                       AND ref IN (SELECT job FROM messages
                                   UNION SELECT record FROM outbox WHERE kind = ?2)
                   ORDER BY id";
        self.read(|db| {
            let outbox = OutboxSnapshot::take(db)?;
            let values = (only.map(Text), Text(CommandKind::AddNote));
            let jobs =
                db::rows(db, sql, values, |row| Ok((Text::at(row, "ref")?, row.get("number")?)))?;
            let read = |(job, number)| {
                Ok(Conversation { job, number, entries: thread(db, &outbox, job)? })
            };
            jobs.into_iter().map(read).collect()
        })
    }
}

/// Stores a message, if the technician has its job.
pub(crate) fn put(db: &Connection, message: &JobMessage) -> Result<()> {
    let JobMessage { id, job, at, written_at, author, from, text } = message;
    let sql = "UPDATE messages SET author = ?, sender = ?, text = ? WHERE id = ?";
    if db::run(db, sql, (Text(author), from, text, Text(id)))? > 0 {
        return Ok(());
    }
    let sql = "INSERT INTO messages (id, job, at, written_at, author, sender, text)
               SELECT ?, ref, ?, ?, ?, ?, ? FROM jobs WHERE ref = ? AND NOT gone";
    let written_at = written_at.unwrap_or(*at).millis();
    let values = (Text(id), at.millis(), written_at, Text(author), from, text, Text(job));
    db::run(db, sql, values)?;
    Ok(())
}

pub(crate) fn remove(db: &Connection, ids: &[MessageId]) -> Result<()> {
    db::run(db, "DELETE FROM messages WHERE id IN (SELECT value FROM json_each(?))", [Json(ids)])?;
    Ok(())
}

/// A job's thread in the order that the server got it, and then the notes that it has yet to get.
pub(super) fn thread(
    db: &Connection,
    outbox: &OutboxSnapshot,
    job: JobRef,
) -> Result<Vec<ConversationEntry>> {
    let mut thread = from_server(db, job)?;
    let mut unconfirmed = Vec::new();
    for note in own_notes(db, outbox, job)? {
        if let Some(known) = thread.iter_mut().find(|entry| entry.id == note.id) {
            // After a restore the note is on its way again, though the server had sent it back.
            known.phase = note.phase;
        } else if note.phase == Phase::Confirmed {
            // A server of the first release sends no thread.
            let later = thread.iter().position(|entry| entry.written_at > note.written_at);
            thread.insert(later.unwrap_or(thread.len()), note);
        } else {
            unconfirmed.push(note);
        }
    }
    thread.extend(unconfirmed);
    Ok(thread)
}

fn from_server(db: &Connection, job: JobRef) -> Result<Vec<ConversationEntry>> {
    let sql =
        "SELECT id, written_at, author, sender, text FROM messages WHERE job = ? ORDER BY at, n";
    Ok(db::rows(db, sql, [Text(job)], |row| {
        Ok(ConversationEntry {
            id: Text::at(row, "id")?,
            written_at: Time::from_millis(row.get("written_at")?),
            author: Text::at(row, "author")?,
            from: row.get("sender")?,
            text: row.get("text")?,
            phase: Phase::Confirmed,
        })
    })?)
}

fn own_notes(
    db: &Connection,
    outbox: &OutboxSnapshot,
    job: JobRef,
) -> Result<Vec<ConversationEntry>> {
    let sql = "SELECT coalesce(display_name, technician, '') AS name FROM account";
    let name: String = db::one(db, sql, (), |row| row.get("name"))?.unwrap_or_default();
    let condition = "record = ? AND kind = ? AND resolution IS NOT 'replaced' ORDER BY position";
    let mut notes = Vec::new();
    for item in Item::all(db, condition, (Text(job), Text(CommandKind::AddNote)))? {
        let command = item.command(db)?;
        let Some(note) = command.action.note() else { continue };
        notes.push(ConversationEntry {
            id: MessageId(command.command_id.0),
            written_at: command.made_at,
            author: Author::Own,
            from: name.clone(),
            text: note.text.clone(),
            phase: outbox.phase(command.command_id).unwrap_or(phase_alone(item.status)),
        });
    }
    Ok(notes)
}
