//! What the server last said that it can do.

use rusqlite::Connection;

use crate::db::{self, Json, Text};
use crate::device::store::{Error, Result};
use crate::protocol::Capabilities;
use crate::work::CommandKind;

pub(crate) fn load(db: &Connection) -> Result<Capabilities> {
    let sql = "SELECT capabilities FROM link";
    let said = db::one(db, sql, (), |row| Json::maybe(row, "capabilities"))?;
    Ok(said.flatten().unwrap_or_else(Capabilities::assumed))
}

pub(super) fn save(db: &Connection, capabilities: &Capabilities) -> Result<()> {
    let sql = "UPDATE link SET capabilities = ?1 WHERE capabilities IS NOT ?1";
    db::run(db, sql, [Json(capabilities)])?;
    Ok(())
}

/// Refuses new work of a kind that the server does not take.
pub(crate) fn require(db: &Connection, kind: CommandKind) -> Result<()> {
    // A clock-in cannot be made later, so it is kept even before the server has been asked.
    let is_unasked = || db::exists(db, "SELECT 1 FROM link WHERE capabilities IS NULL", ());
    if load(db)?.takes(kind.into()) || kind == CommandKind::RecordAttendance && is_unasked()? {
        return Ok(());
    }
    Err(Error::NotTaken(kind))
}

/// Whether queued work is waiting for the server to take its kind.
pub(super) fn holds_work_back(db: &Connection) -> Result<bool> {
    let sql = "SELECT 1 FROM outbox
               WHERE state <> 'acknowledged' AND verdict IS NULL AND resolution IS NULL AND kind = ?";
    for kind in load(db)?.lacking() {
        if db::exists(db, sql, [Text(kind)])? {
            return Ok(true);
        }
    }
    Ok(false)
}
