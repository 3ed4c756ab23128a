//! A number that goes up whenever the visits that are held have changed.

use rusqlite::Connection;

use crate::db;
use crate::device::store::Result;

pub(crate) fn read(db: &Connection) -> Result<i64> {
    let mut query = db.prepare_cached("SELECT history_version FROM link")?;
    Ok(query.query_row((), |row| row.get("history_version"))?)
}

pub(super) fn advance(db: &Connection) -> Result<()> {
    db::run(db, "UPDATE link SET history_version = history_version + 1", ())?;
    Ok(())
}
