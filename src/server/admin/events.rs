//! The time events and notes that technicians have recorded on jobs.

use rusqlite::{Connection, Result, Row};
use serde::Serialize;

use super::long_lists::{gather, visit_rows};
use super::lookup;
use crate::common::{CommandId, Time};
use crate::server::records::ledger;
use crate::server::records::technicians::technician_name;
use crate::server::storage::database::present;
use crate::server::{Database, Error};
use crate::work::Action;

/// An accepted time event or note.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct JobEvent {
    pub command_id: CommandId,
    pub job: String,
    pub technician: String,
    /// By the device's clock.
    pub made_at: Time,
    pub received_at: Time,
    #[serde(flatten)]
    pub action: Action,
}

impl Database {
    /// The time events and notes of one job or of all, job by job in the order that they arrived.
    pub fn events(&self, job: Option<&str>) -> Result<Vec<JobEvent>, Error> {
        gather(|visit| self.each_event(job, visit))
    }

    /// Gives `visit` each of [`Database::events`], as it is read.
    pub fn each_event<E: From<Error>>(
        &self,
        job: Option<&str>,
        visit: impl FnMut(JobEvent) -> Result<(), E>,
    ) -> Result<(), E> {
        self.read(|db| {
            let sql = "SELECT command, number FROM events CROSS JOIN jobs ON jobs.n = job
                       WHERE job BETWEEN ? AND ? ORDER BY job, command";
            let read =
                |row: &Row<'_>| Ok([job_event(db, row.get("command")?, row.get("number")?)?]);
            visit_rows(db, sql, lookup::job_bounds(db, job)?, read, visit)
        })?
    }
}

fn job_event(db: &Connection, ledger_row: i64, job: String) -> Result<JobEvent> {
    let judged = ledger::get(db, ledger_row)?;
    let command = present(judged.command())?;
    Ok(JobEvent {
        command_id: judged.id,
        job,
        technician: technician_name(db, judged.technician)?,
        made_at: command.made_at,
        received_at: judged.received_at,
        action: command.action,
    })
}
