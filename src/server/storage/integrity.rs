//! Finding damage in a server's database.
//!
//! SQLite checks its own structure, and keeps no checksum of what the rows say. So each command,
//! which is the evidence, is stored with one, and a backup is sealed with a digest of all its rows.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row};
use sha2::{Digest as _, Sha256};

use crate::common::{Digest, Time};
use crate::db::{self, Text, one, rows, run};
use crate::server::Error;

/// No text has so many NULs in a row, unless a disk has put them there.
const ZEROED_RUN: usize = 64;

/// What a backup says of itself.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Seal {
    pub(crate) taken_at: Time,
    rows_sha256: Digest,
}

/// Checks the structure and every row of a database, and its seal if it has one.
///
/// Files have digests of their own, which are not checked here.
pub(crate) fn verify(db: &Connection) -> Result<Option<Seal>, Error> {
    unreadable_is_damaged(|| {
        check_structure(db)?;
        let seal = read_seal(db)?;
        let digest = digest_rows(db, seal.map(|seal| seal.taken_at).unwrap_or_default())?;
        if seal.is_some_and(|seal| seal.rows_sha256 != digest) {
            return Err(Error::Damaged("its contents are not those that were backed up".into()));
        }
        check_commands(db)?;
        Ok(seal)
    })
}

/// Seals a copy that is to be a backup. Any later change to its rows then shows.
pub(crate) fn seal(db: &Connection, taken_at: Time) -> Result<(), Error> {
    run(db, "CREATE TABLE seal (taken_at INTEGER NOT NULL, rows_sha256 TEXT NOT NULL) STRICT", [])?;
    let digest = digest_rows(db, taken_at)?;
    let sql = "INSERT INTO seal (taken_at, rows_sha256) VALUES (?, ?)";
    run(db, sql, (taken_at.millis(), Text(digest)))?;
    Ok(())
}

pub(crate) fn is_sealed(db: &Connection) -> rusqlite::Result<bool> {
    db.table_exists(None, "seal")
}

/// Makes a backup a database again, whose rows may change.
pub(crate) fn unseal(db: &Connection) -> rusqlite::Result<()> {
    db.execute_batch("DROP TABLE IF EXISTS seal")
}

/// SQLite meets a mangled schema or row with all manner of errors. Only the machine's are not damage.
pub(crate) fn unreadable_is_damaged<T>(
    read: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    match read() {
        Err(Error::Db(db::Error::Damaged)) => Err(Error::Damaged("it cannot be read".into())),
        Err(Error::Db(db::Error::Other(cause))) => Err(Error::Damaged(cause.to_string())),
        result => result,
    }
}

/// What shows that a stored command is as it arrived.
pub(crate) fn checksum(body: &[u8]) -> i64 {
    let [a, b, c, d, e, f, ..] = Digest::of(body).0;
    i64::from_be_bytes([0, 0, a, b, c, d, e, f])
}

fn check_structure(db: &Connection) -> Result<(), Error> {
    let finding =
        one(db, "PRAGMA integrity_check(1)", [], |row| row.get::<_, String>("integrity_check"))?;
    if let Some(finding) = finding.filter(|finding| finding != "ok") {
        return Err(Error::Damaged(finding.lines().last().unwrap_or_default().into()));
    }
    match one(db, "PRAGMA foreign_key_check", [], |row| row.get::<_, String>("table"))? {
        Some(table) => Err(Error::Damaged(format!("a row of {table} refers to one that is gone"))),
        None => Ok(()),
    }
}

fn read_seal(db: &Connection) -> Result<Option<Seal>, Error> {
    if !is_sealed(db)? {
        return Ok(None);
    }
    let seal = one(db, "SELECT taken_at, rows_sha256 FROM seal", [], |row| {
        let Text(rows_sha256) = row.get("rows_sha256")?;
        Ok(Seal { taken_at: Time::from_millis(row.get("taken_at")?), rows_sha256 })
    })?;
    seal.map(Some).ok_or_else(|| Error::Damaged("its seal is gone".into()))
}

/// The digest of the schema and of all rows but the files' bytes. It fails on text that was zeroed.
fn digest_rows(db: &Connection, taken_at: Time) -> Result<Digest, Error> {
    let mut hasher = Sha256::new().chain_update(taken_at.millis().to_be_bytes());
    let sql = "SELECT name FROM sqlite_schema
               WHERE type = 'table' AND name NOT IN ('chunks', 'seal') ORDER BY name";
    let mut tables: Vec<String> = rows(db, sql, [], |row| row.get("name"))?;
    tables.push("sqlite_schema".into());
    for table in tables {
        let quoted = table.replace('"', "\"\"");
        // Every column counts here, whatever the table and its format.
        let mut statement = db.prepare(&format!("SELECT * FROM \"{quoted}\" NOT INDEXED"))?;
        let columns = statement.column_count();
        let mut found = statement.query([])?;
        while let Some(row) = found.next()? {
            for column in 0..columns {
                let value = row.get_ref(column)?;
                if is_zeroed(value) {
                    return Err(Error::Damaged(format!("part of a row of {table} is blank")));
                }
                digest_value(&mut hasher, value);
            }
        }
    }
    Ok(hasher.into())
}

/// Each value goes in with its type and length, so that no two rows give the same bytes.
fn digest_value(hasher: &mut Sha256, value: ValueRef<'_>) {
    let mut add = |kind: u8, bytes: &[u8]| {
        hasher.update([kind]);
        hasher.update((bytes.len() as u64).to_be_bytes());
        hasher.update(bytes);
    };
    match value {
        ValueRef::Null => add(0, &[]),
        ValueRef::Integer(number) => add(1, &number.to_be_bytes()),
        ValueRef::Real(number) => add(2, &number.to_be_bytes()),
        ValueRef::Text(text) => add(3, text),
        ValueRef::Blob(bytes) => add(4, bytes),
    }
}

fn is_zeroed(value: ValueRef<'_>) -> bool {
    let ValueRef::Text(text) = value else { return false };
    text.contains(&0) && text.split(|&byte| byte != 0).any(|run| run.len() >= ZEROED_RUN)
}

/// A command that was stored in format 1 has no checksum until the sweep gives it one.
fn check_commands(db: &Connection) -> Result<(), Error> {
    if !db.column_exists(None::<&str>, "commands", "checksum")? {
        return Ok(());
    }
    let is_altered = |row: &Row<'_>| {
        let body = row.get_ref("body")?.as_bytes()?;
        Ok::<_, rusqlite::Error>(checksum(body) != row.get::<_, i64>("checksum")?)
    };
    let mut statement =
        db.prepare("SELECT id, body, checksum FROM commands WHERE checksum IS NOT NULL")?;
    let mut found = statement.query([])?;
    while let Some(row) = found.next()? {
        if is_altered(row)? {
            let id: String = row.get("id")?;
            return Err(Error::Damaged(format!("command {id} is not as it arrived")));
        }
    }
    Ok(())
}
