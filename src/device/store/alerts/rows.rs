//! Writing and deleting the rows of `alerts`.

use rusqlite::{Connection, named_params};

use crate::common::{CommandId, JobRef, MessageId, Now};
use crate::db::{self, Json, Text};
use crate::device::store::Result;
use crate::work::{AlertKind, Job};

/// The one alert that a job can have about itself. Its key is the job's ref.
#[derive(Debug, Clone)]
pub(super) struct JobAlert {
    pub(super) kind: AlertKind,
    /// The job as the technician last acknowledged it, once it has changed.
    pub(super) known: Option<Job>,
    /// The job was never opened, so it is new again if the change is undone.
    pub(super) is_new: bool,
    pub(super) stopped_timer: bool,
}

impl JobAlert {
    pub(super) const NEW: Self =
        Self { kind: AlertKind::New, known: None, is_new: true, stopped_timer: false };

    /// For a job that the technician knows as `known`.
    pub(super) fn since(known: Job) -> Self {
        Self { kind: AlertKind::Changed, known: Some(known), is_new: false, stopped_timer: false }
    }

    pub(super) fn load(db: &Connection, job: JobRef) -> Result<Option<Self>> {
        let sql = "SELECT kind, known, is_new, stopped_timer FROM alerts
                   WHERE topic = 'job' AND key = ?";
        Ok(db::one(db, sql, [Text(job)], |row| {
            Ok(Self {
                kind: Text::at(row, "kind")?,
                known: Json::maybe(row, "known")?,
                is_new: row.get("is_new")?,
                stopped_timer: row.get("stopped_timer")?,
            })
        })?)
    }

    /// Stores it under a new id, in the place of the job's earlier alert.
    pub(super) fn raise(&self, db: &Connection, job: JobRef, now: &Now) -> Result<()> {
        let sql = "REPLACE INTO alerts (topic, key, job, kind, known, is_new, stopped_timer,
                                        raised_at)
                   VALUES ('job', :job, :job, :kind, :known, :is_new, :stopped_timer, :now)";
        let values = named_params! {
            ":job": Text(job),
            ":kind": Text(self.kind),
            ":known": self.known.as_ref().map(Json),
            ":is_new": self.is_new,
            ":stopped_timer": self.stopped_timer,
            ":now": now.time().millis(),
        };
        db::run(db, sql, values)?;
        Ok(())
    }
}

/// Deletes a job's alert about itself. Its messages and rulings stay.
pub(crate) fn clear_job(db: &Connection, job: JobRef) -> Result<()> {
    db::run(db, "DELETE FROM alerts WHERE topic = 'job' AND key = ?", [Text(job)])?;
    Ok(())
}

pub(super) fn count(db: &Connection) -> Result<usize> {
    let sql = "SELECT count(*) AS alerts FROM alerts";
    Ok(db::one(db, sql, (), |row| row.get("alerts"))?.unwrap_or(0))
}

/// Notes that the store now holds all that the server has for it.
pub(super) fn note_filled(db: &Connection) -> Result<()> {
    db::run(db, "UPDATE link SET is_filled = 1 WHERE NOT is_filled", ())?;
    Ok(())
}

/// Whether the store is still being filled, as in a first pull, so that what it lacks is no news.
pub(super) fn is_filling(db: &Connection) -> Result<bool> {
    Ok(db::exists(db, "SELECT 1 FROM link WHERE NOT is_filled", ())?)
}

/// Alerts the technician to a message, if the pull has stored it.
pub(super) fn raise_message(db: &Connection, message: MessageId, now: &Now) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO alerts (topic, key, job, kind, raised_at)
               SELECT 'message', id, job, 'message', ? FROM messages WHERE id = ?";
    db::run(db, sql, (now.time().millis(), Text(message)))?;
    Ok(())
}

/// Alerts the technician to the ruling that is stored with a command, unless it only repeats the
/// one from before a restore.
pub(crate) fn raise_ruling(db: &Connection, command: CommandId, now: &Now) -> Result<()> {
    let sql = "REPLACE INTO alerts (topic, key, job, kind, raised_at)
               SELECT 'ruling', id, (SELECT ref FROM jobs WHERE ref = record), 'ruling', ?
               FROM outbox
               WHERE id = ? AND decision ->> 'ruling' IS NOT earlier_decision ->> 'ruling'";
    db::run(db, sql, (now.time().millis(), Text(command)))?;
    Ok(())
}
