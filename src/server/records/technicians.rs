//! Finding and creating technicians. Each is known to the other tables by a row number.

use rusqlite::{Connection, params};

use super::roster::{self, Roster};
use crate::common::limits::LINE_CHARS;
use crate::common::text::tidy;
use crate::db::{one, run};
use crate::language::phrase;
use crate::server::Error;
use crate::server::storage::database::present;

/// By any name that they have had, however it is typed.
pub(crate) fn find_technician(db: &Connection, name: &str) -> rusqlite::Result<Option<i64>> {
    Ok(Roster::load(db)?.find(name).map(|person| person.n))
}

pub(crate) fn technician(db: &Connection, name: &str) -> Result<i64, Error> {
    find_technician(db, name)?.ok_or_else(|| Error::unknown(phrase!("office-a-technician"), name))
}

/// Creates a technician whose name nobody has.
pub(crate) fn create_technician(db: &Connection, name: &str) -> rusqlite::Result<()> {
    let sql = "INSERT INTO technicians (login, name) VALUES (?, ?) ON CONFLICT DO NOTHING";
    run(db, sql, [roster::key(name), tidy(name).into()]).map(drop)
}

/// Finds a technician, or creates them.
pub(crate) fn enlist(db: &Connection, name: &str) -> Result<i64, Error> {
    if roster::key(name).is_empty() {
        return Err(Error::Refused(phrase!("office-technician-needs-name")));
    }
    if name.chars().count() > LINE_CHARS {
        return Err(Error::Refused(phrase!("office-name-length", most = LINE_CHARS)));
    }
    if find_technician(db, name)?.is_none() {
        create_technician(db, name)?;
    }
    technician(db, name)
}

/// From now on `name`, which is in lower case, finds this technician.
pub(crate) fn add_name(db: &Connection, name: &str, technician: i64) -> rusqlite::Result<()> {
    let sql = "REPLACE INTO technician_names (name, technician) VALUES (?, ?)";
    run(db, sql, params![name, technician]).map(drop)
}

pub(crate) fn technician_name(db: &Connection, n: i64) -> rusqlite::Result<String> {
    present(one(db, "SELECT name FROM technicians WHERE n = ?", [n], |row| row.get("name"))?)
}
