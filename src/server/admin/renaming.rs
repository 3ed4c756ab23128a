//! Renaming technicians, and merging two who are one person.
//!
//! A terminal knows its technician by their login, which never changes. Every other name that they
//! have had still finds them, so old sheets keep working.

use rusqlite::{Connection, Result, params};

use crate::common::Now;
use crate::common::limits::LINE_CHARS;
use crate::common::text::{quoted, tidy};
use crate::db::{one, rows, run};
use crate::language::phrase;
use crate::server::records::feed::{self, Kind};
use crate::server::records::record_changes;
use crate::server::records::roster::{Roster, key};
use crate::server::records::stock;
use crate::server::records::technicians::{add_name, find_technician, technician, technician_name};
use crate::server::storage::database::{Tx, present};
use crate::server::{Database, Error};

impl Database {
    /// Every name that a technician has or had, in lower case.
    pub fn technician_names(&self) -> Result<Vec<String>, Error> {
        self.read(|db| Ok(Roster::load(db)?.all_names()))
    }

    pub fn rename_technician(&mut self, now: &Now, old: &str, new: &str) -> Result<(), Error> {
        let name = tidy(new);
        if name.is_empty() || name.chars().count() > LINE_CHARS {
            return Err(Error::Refused(phrase!("office-name-length", most = LINE_CHARS)));
        }
        self.write(now, |tx| {
            let technician = technician(tx, old)?;
            if find_technician(tx, &name)?.is_some_and(|other| other != technician) {
                return Err(Error::Refused(phrase!("office-name-is-taken", name = quoted(&name))));
            }
            run(tx, "UPDATE technicians SET name = ? WHERE n = ?", params![name, technician])?;
            add_name(tx, &key(&name), technician)?;
            tx.next_seq()?;
            record_changes::note_work_of(tx, technician)?;
            Ok(notify_crews_of(tx, technician)?)
        })
    }

    /// Gives all that is `duplicate`'s to `kept`: jobs, terminals, work and names.
    pub fn merge_technicians(
        &mut self,
        now: &Now,
        duplicate: &str,
        kept: &str,
    ) -> Result<(), Error> {
        self.write(now, |tx| {
            let from = technician(tx, duplicate)?;
            let into = technician(tx, kept)?;
            if from == into {
                return Ok(());
            }
            if is_suspended(tx, from)? != is_suspended(tx, into)? {
                let suspended =
                    technician_name(tx, if is_suspended(tx, from)? { from } else { into })?;
                return Err(Error::Refused(phrase!("office-only-one-suspended", suspended)));
            }
            stock::merge(tx, from, into)?;
            move_references(tx, from, into)?;
            merge_feeds(tx, from, into)?;
            let sql = "DELETE FROM technicians WHERE n = ? RETURNING login";
            let login: String = present(one(tx, sql, [from], |row| row.get("login"))?)?;
            add_name(tx, &login, into)?;
            tx.next_seq()?;
            record_changes::note_work_of(tx, into)?;
            Ok(notify_crews_of(tx, into)?)
        })
    }
}

fn is_suspended(db: &Connection, technician: i64) -> Result<bool> {
    let sql = "SELECT suspended FROM technicians WHERE n = ?";
    present(one(db, sql, [technician], |row| row.get("suspended"))?)
}

/// Follows the schema's foreign keys, so that no table is ever forgotten.
fn move_references(db: &Connection, from: i64, into: i64) -> Result<()> {
    // Where both are on one crew, one of them is enough.
    let sql = "DELETE FROM assignments
               WHERE technician = ? AND job IN (SELECT job FROM assignments WHERE technician = ?)";
    run(db, sql, [from, into])?;
    let sql = r#"SELECT tables.name AS "table", keys."from" AS "column"
                 FROM sqlite_schema AS tables, pragma_foreign_key_list(tables.name) AS keys
                 WHERE tables.type = 'table' AND keys."table" = 'technicians'"#;
    let references: Vec<(String, String)> =
        rows(db, sql, [], |row| Ok((row.get("table")?, row.get("column")?)))?;
    for (table, column) in references {
        db.execute(&format!("UPDATE {table} SET {column} = ? WHERE {column} = ?"), [into, from])?;
    }
    Ok(())
}

/// Each one's terminals must get what the other had, so all of it is sent again, in its order.
fn merge_feeds(tx: &Tx<'_>, from: i64, into: i64) -> Result<()> {
    let sql = "SELECT kind, record FROM feed WHERE technician IN (?, ?) ORDER BY seq";
    let entries: Vec<(Kind, i64)> =
        rows(tx, sql, [from, into], |row| Ok((row.get("kind")?, row.get("record")?)))?;
    run(tx, "DELETE FROM feed WHERE technician = ?", [from])?;
    entries.into_iter().try_for_each(|(kind, record)| feed::notify(tx, into, kind, record))
}

/// Sends the open jobs that a technician shares to the others again, with the new name.
fn notify_crews_of(tx: &Tx<'_>, technician: i64) -> Result<()> {
    let sql = "SELECT others.job, others.technician FROM assignments AS own
               CROSS JOIN assignments AS others ON others.job = own.job
               CROSS JOIN jobs ON jobs.n = own.job
               WHERE own.technician = ?1 AND others.technician != ?1 AND finished_at IS NULL";
    let shared: Vec<(i64, i64)> =
        rows(tx, sql, [technician], |row| Ok((row.get("job")?, row.get("technician")?)))?;
    shared.into_iter().try_for_each(|(job, other)| feed::notify(tx, other, Kind::Job, job))
}
