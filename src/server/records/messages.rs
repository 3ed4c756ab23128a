//! The thread of each job. A note's words stay in the ledger, and its row here gives it a place.

use rusqlite::{Connection, Result, Row, params};

use super::feed::{self, Kind};
use super::jobs::JobRow;
use super::ledger;
use super::technicians::technician_name;
use crate::common::{MessageId, Time};
use crate::db::{Text, one, rows, run};
use crate::protocol::limits::{THREAD_BYTES, THREAD_MESSAGES};
use crate::server::storage::database::{Tx, present};
use crate::work::{Author, JobMessage};

/// A stored message. People and jobs are named by their row numbers.
#[derive(Debug, Clone)]
pub(crate) struct MessageRow {
    pub(crate) id: MessageId,
    pub(crate) job: i64,
    pub(crate) at: Time,
    pub(crate) written_at: Option<Time>,
    /// Who wrote it, if it is a note.
    pub(crate) technician: Option<i64>,
    pub(crate) from: String,
    pub(crate) text: String,
    pub(crate) is_unread: bool,
}

impl MessageRow {
    fn read(db: &Connection, row: &Row<'_>) -> Result<Self> {
        let mut message = Self {
            id: Text::at(row, "id")?,
            job: row.get("job")?,
            at: Time::from_millis(row.get("at")?),
            written_at: None,
            technician: None,
            from: row.get("sender")?,
            text: row.get("text")?,
            is_unread: row.get("is_unread")?,
        };
        if let Some(ledger_row) = row.get("command")? {
            let judged = ledger::get(db, ledger_row)?;
            let command = present(judged.command())?;
            message.written_at = Some(command.made_at);
            message.technician = Some(judged.technician);
            message.from = technician_name(db, judged.technician)?;
            message.text = present(command.action.note())?.text.clone();
        }
        Ok(message)
    }

    /// The message as a technician of its job is sent it.
    pub(crate) fn into_message(self, job: &JobRow, reader: i64) -> JobMessage {
        let author = match self.technician {
            None => Author::Office,
            Some(writer) if writer == reader => Author::Own,
            Some(_) => Author::Crew,
        };
        let Self { id, at, written_at, from, text, .. } = self;
        JobMessage { id, job: job.id, at, written_at, author, from, text }
    }
}

/// Adds an accepted note to its job's thread.
pub(crate) fn add_note(tx: &Tx<'_>, job: &JobRow, ledger_row: i64) -> Result<()> {
    let sql = "INSERT INTO messages (id, job, at, command, is_unread)
               SELECT id, ?, ?, n, 1 FROM commands WHERE n = ?";
    run(tx, sql, params![job.n, tx.millis(), ledger_row])?;
    notify_crew(tx, job, tx.last_insert_rowid())
}

pub(crate) fn add_from_office(tx: &Tx<'_>, job: &JobRow, from: &str, text: &str) -> Result<()> {
    let id: MessageId = tx.now.id();
    let sql = "INSERT INTO messages (id, job, at, sender, text) VALUES (?, ?, ?, ?, ?)";
    run(tx, sql, params![Text(id), job.n, tx.millis(), from, text])?;
    notify_crew(tx, job, tx.last_insert_rowid())
}

fn notify_crew(tx: &Tx<'_>, job: &JobRow, message: i64) -> Result<()> {
    job.crew.iter().try_for_each(|&technician| feed::notify(tx, technician, Kind::Message, message))
}

pub(crate) fn get(db: &Connection, n: i64) -> Result<MessageRow> {
    let sql = "SELECT id, job, at, command, sender, text, is_unread FROM messages WHERE n = ?";
    present(one(db, sql, [n], |row| MessageRow::read(db, row))?)
}

/// As much of the end of a job's thread as goes with the job, oldest first.
pub(crate) fn latest(db: &Connection, job: i64) -> Result<Vec<MessageRow>> {
    let sql = "SELECT n FROM messages WHERE job = ? ORDER BY n DESC LIMIT ?";
    let mut thread = Vec::new();
    let mut bytes = 0;
    for n in rows(db, sql, params![job, THREAD_MESSAGES], |row| row.get("n"))? {
        let message = get(db, n)?;
        bytes += message.text.len();
        if bytes > THREAD_BYTES {
            break;
        }
        thread.push(message);
    }
    thread.reverse();
    Ok(thread)
}

/// A job's whole thread, oldest first.
pub(crate) fn all(db: &Connection, job: i64) -> Result<Vec<MessageRow>> {
    let sql = "SELECT id, job, at, command, sender, text, is_unread FROM messages
               WHERE job = ? ORDER BY n";
    rows(db, sql, [job], |row| MessageRow::read(db, row))
}
