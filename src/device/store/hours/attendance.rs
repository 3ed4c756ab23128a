//! The server's copy of the technician's attendance, and their unconfirmed changes laid over it.

use std::collections::BTreeMap;

use rusqlite::Connection;

use crate::common::{AttendanceId, Moment, Time};
use crate::db::{self, Json, Text};
use crate::device::store::Result;
use crate::device::store::outbox::queue::Item;
use crate::protocol::Changes;
use crate::work::{Action, Attendance, CommandKind, HoursEntry, Progress};

/// A period of attendance as the technician sees it.
#[derive(Debug, Clone)]
pub(crate) struct ShownAttendance {
    pub(crate) attendance: Attendance,
    pub(crate) progress: Progress,
}

impl ShownAttendance {
    pub(super) fn to_entry(&self, db: &Connection) -> Result<HoursEntry> {
        let entry = self.attendance.to_entry();
        let running_since =
            if entry.is_running() { clocked_in_at(db, &self.attendance)? } else { None };
        Ok(HoursEntry { progress: self.progress, running_since, ..entry })
    }
}

pub(crate) fn take_in(db: &Connection, changes: &Changes) -> Result<()> {
    for attendance in &changes.attendance {
        let sql = "REPLACE INTO attendance (id, ended_at, body, generation)
                   VALUES (?, ?, ?, (SELECT generation FROM link))";
        let ended_at = attendance.period.ended_at.map(Time::millis);
        db::run(db, sql, (Text(attendance.id), ended_at, Json(attendance)))?;
    }
    for id in &changes.removed_attendance {
        db::run(db, "DELETE FROM attendance WHERE id = ?", [Text(id)])?;
    }
    Ok(())
}

/// The server's copy.
pub(crate) fn held(db: &Connection, id: AttendanceId) -> Result<Option<Attendance>> {
    let sql = "SELECT body FROM attendance WHERE id = ?";
    Ok(db::one(db, sql, [Text(id)], |row| Json::at(row, "body"))?)
}

/// Every period, by its id.
///
/// A refused change stays laid over until it is dealt with. Otherwise someone whose clock-in is in
/// review could not clock out, and the end of their day would be lost.
pub(super) fn all(db: &Connection) -> Result<BTreeMap<AttendanceId, ShownAttendance>> {
    let held = db::rows(db, "SELECT body FROM attendance", (), |row| {
        let attendance: Attendance = Json::at(row, "body")?;
        Ok((attendance.id, ShownAttendance { attendance, progress: Progress::Confirmed }))
    })?;
    let mut shown = BTreeMap::from_iter(held);
    let condition = "kind = ? AND (overlaid OR state <> 'acknowledged') ORDER BY position";
    for item in Item::all(db, condition, [Text(CommandKind::RecordAttendance)])? {
        let Some(progress) = Progress::of(item.status) else { continue };
        let Action::RecordAttendance(change) = item.command(db)?.action else { continue };
        let before = shown.get(&change.attendance.id);
        let attendance = change.applied_to(before.map(|it| &it.attendance));
        if before.is_none_or(|before| before.attendance != attendance) {
            let progress = before.map_or(progress, |before| before.progress.max(progress));
            shown.insert(attendance.id, ShownAttendance { attendance, progress });
        }
    }
    Ok(shown)
}

/// The period that is open, or else the latest.
pub(super) fn current(db: &Connection) -> Result<Option<ShownAttendance>> {
    Ok(all(db)?.into_values().max_by_key(|shown| {
        let period = shown.attendance.period;
        (period.ended_at.is_none(), period.began_at, period.ended_at, shown.attendance.id)
    }))
}

/// Keeps the terminal's clocks at a clock-in, so that the period is timed by the steady one.
pub(super) fn note_clock_in(db: &Connection, id: AttendanceId, at: Moment) -> Result<()> {
    db::run(db, "UPDATE clocks SET clocked_in = ?", [Json((id, at))])?;
    Ok(())
}

/// The terminal's clocks at the start of a period, if it was clocked here and has not been moved.
pub(super) fn clocked_in_at(db: &Connection, attendance: &Attendance) -> Result<Option<Moment>> {
    let is_its_start = |(id, at): &(AttendanceId, Moment)| {
        *id == attendance.id && at.wall.whole_seconds() == attendance.period.began_at
    };
    let last =
        db::one(db, "SELECT clocked_in FROM clocks", (), |row| Json::maybe(row, "clocked_in"))?;
    Ok(last.flatten().filter(is_its_start).map(|(_, at)| at))
}
