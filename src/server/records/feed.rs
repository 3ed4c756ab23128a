//! The feed: which records have changed, for each technician. A pull reads this in order of `seq`.
//!
//! A record has one entry of each kind for each technician, which moves to the end when the record
//! changes. An entry holds no data: the pull sends the record as it then is.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, Result, Row, ToSql, params};
use strum::FromRepr;

use crate::db::{exists, rows, run};
use crate::server::storage::database::Tx;

/// Stands for a technician in the entries that are for all of them.
pub(crate) const EVERYONE: i64 = 0;

/// What has changed. The numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, FromRepr)]
#[repr(i64)]
pub(crate) enum Kind {
    Job = 1,
    /// A job's status alone. Its own entry stays behind, for a device that has yet to reach it.
    Status = 2,
    /// A report at one of their sites, by its command.
    History = 3,
    Contact = 4,
    Part = 5,
    /// The office's ruling on a command.
    Decision = 6,
    /// A message or a note on one of their jobs.
    Message = 16,
    /// The time that others have spent on one of their jobs.
    CrewTime = 24,
    /// A period of their attendance.
    Attendance = 32,
    /// Their van. It only wakes their held requests, since stock goes ahead of the feed.
    Stock = 40,
    /// The office's answer to a request for a part, by its command.
    PartAnswer = 41,
    /// The email of a customer's copy that they asked for.
    Copy = 56,
}

impl ToSql for Kind {
    fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
        Ok((*self as i64).into())
    }
}

impl FromSql for Kind {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let number = value.as_i64()?;
        Self::from_repr(number).ok_or(FromSqlError::OutOfRange(number))
    }
}

/// An entry of the feed: this record, by its row number, has changed.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Change {
    pub(crate) seq: i64,
    pub(crate) kind: Kind,
    pub(crate) record: i64,
}

impl Change {
    pub(crate) fn read(row: &Row<'_>) -> Result<Self> {
        Ok(Self { seq: row.get("seq")?, kind: row.get("kind")?, record: row.get("record")? })
    }
}

/// Puts the record at the end of the technician's feed.
pub(crate) fn notify(tx: &Tx<'_>, technician: i64, kind: Kind, record: i64) -> Result<()> {
    let sql = "INSERT INTO feed (kind, record, technician, seq) VALUES (?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET seq = excluded.seq";
    run(tx, sql, params![kind, record, technician, tx.next_seq()?]).map(drop)
}

/// Whether the technician has ever been notified of the record.
pub(crate) fn was_notified(
    db: &Connection,
    technician: i64,
    kind: Kind,
    record: i64,
) -> Result<bool> {
    let sql = "SELECT 1 FROM feed WHERE kind = ? AND record = ? AND technician = ?";
    exists(db, sql, params![kind, record, technician])
}

/// Everyone who has ever been notified of the record.
pub(crate) fn audience(db: &Connection, kind: Kind, record: i64) -> Result<Vec<i64>> {
    let sql = "SELECT technician FROM feed WHERE kind = ? AND record = ?";
    rows(db, sql, params![kind, record], |row| row.get("technician"))
}

/// The technician's first `count` entries after `seq`.
pub(crate) fn after(
    db: &Connection,
    technician: i64,
    seq: i64,
    count: usize,
) -> Result<Vec<Change>> {
    let sql = "SELECT seq, kind, record FROM feed WHERE technician = ?1 AND seq > ?3
               UNION ALL
               SELECT seq, kind, record FROM feed WHERE technician = ?2 AND seq > ?3
               ORDER BY seq LIMIT ?4";
    rows(db, sql, params![technician, EVERYONE, seq, count], Change::read)
}
