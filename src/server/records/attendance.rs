//! Each technician's periods of attendance, as they now stand. The ledger has every change.

use std::ops::Range;

use rusqlite::{Connection, Result, Row, named_params, params};

use super::feed::{self, Kind};
use crate::common::{AttendanceId, Time};
use crate::db::{Json, Text, one, rows};
use crate::server::storage::database::{Tx, present};
use crate::work::{Attendance, HoursEntry};

/// A period, with whose it is.
#[derive(Debug)]
pub(crate) struct AttendanceRow {
    pub(crate) technician: i64,
    pub(crate) attendance: Attendance,
    /// Its length before it was first corrected.
    timed_minutes: Option<u32>,
}

impl AttendanceRow {
    fn read(row: &Row<'_>) -> Result<Self> {
        Ok(Self {
            technician: row.get("technician")?,
            attendance: Json::at(row, "body")?,
            timed_minutes: row.get("timed_minutes")?,
        })
    }

    pub(crate) fn to_entry(&self) -> HoursEntry {
        HoursEntry { timed_minutes: self.timed_minutes, ..self.attendance.to_entry() }
    }
}

pub(crate) fn get(db: &Connection, n: i64) -> Result<AttendanceRow> {
    let sql = "SELECT technician, body, timed_minutes FROM attendance WHERE n = ?";
    present(one(db, sql, [n], AttendanceRow::read)?)
}

pub(crate) fn find(db: &Connection, id: AttendanceId) -> Result<Option<AttendanceRow>> {
    let sql = "SELECT technician, body, timed_minutes FROM attendance WHERE id = ?";
    one(db, sql, [Text(id)], AttendanceRow::read)
}

/// Everyone's periods that touch a span of time, or are still open, in the order that they began.
pub(crate) fn during(db: &Connection, span: &Range<Time>) -> Result<Vec<AttendanceRow>> {
    let sql = "SELECT technician, body, timed_minutes FROM attendance
               WHERE (ended_at >= ? OR ended_at IS NULL) AND began_at < ? ORDER BY began_at, n";
    rows(db, sql, params![span.start.millis(), span.end.millis()], AttendanceRow::read)
}

/// Stores a period in the place of `old`, and sends it to the technician's terminals.
pub(crate) fn put(
    tx: &Tx<'_>,
    technician: i64,
    attendance: &Attendance,
    old: Option<&AttendanceRow>,
) -> Result<()> {
    let ended_before = old.map(AttendanceRow::to_entry).filter(|entry| !entry.is_running());
    let timed_minutes = ended_before.and_then(|before| {
        before.timed_minutes.or((before.period != attendance.period).then_some(before.minutes))
    });
    let sql = "INSERT INTO attendance (id, technician, began_at, ended_at, timed_minutes, body)
               VALUES (:id, :technician, :began_at, :ended_at, :timed_minutes, :body)
               ON CONFLICT (id) DO UPDATE SET began_at = :began_at, ended_at = :ended_at,
                   timed_minutes = :timed_minutes, body = :body
               RETURNING n";
    let values = named_params! {
        ":id": Text(attendance.id),
        ":technician": technician,
        ":began_at": attendance.period.began_at.millis(),
        ":ended_at": attendance.period.ended_at.map(Time::millis),
        ":timed_minutes": timed_minutes,
        ":body": Json(attendance),
    };
    let n = present(one(tx, sql, values, |row| row.get("n"))?)?;
    feed::notify(tx, technician, Kind::Attendance, n)
}
