//! The versions of a report on this terminal. Each is a command of its own, with the report's id.
//!
//! They are in queue order: an amendment goes last, and a correction takes the place of what it corrects.

use rusqlite::Connection;

use crate::common::{JobRef, Now, RecordRef, ReportId, Time};
use crate::db::{self, Text};
use crate::device::store::outbox::history::Event;
use crate::device::store::outbox::queue::Item;
use crate::device::store::{Error, Result};
use crate::outbox::Move;
use crate::work::{Command, Report};

/// In SQL, whether the outbox's row `$row` is accepted, or on its way and not refused so far.
macro_rules! stands {
    ($row:literal) => {
        concat!(
            "(",
            $row,
            ".state = 'acknowledged' OR ",
            $row,
            ".resolution IS NULL AND ",
            $row,
            ".state NOT IN ('conflict', 'rejected'))"
        )
    };
}
pub(crate) use stands;

/// Whether the row `o` has a later version that has not been given up.
macro_rules! is_amended {
    () => {
        "EXISTS (SELECT 1 FROM outbox later
                 WHERE later.report = o.report AND later.position > o.position
                     AND coalesce(later.resolution, '') NOT IN ('replaced', 'withdrawn', 'dismissed'))"
    };
}
pub(crate) use is_amended;

pub(crate) const IS_AMENDED: &str = is_amended!();

/// A report as it will count once all that is waiting has been accepted.
pub(super) struct CurrentVersion {
    pub(super) report: Report,
    /// The time of the visit.
    pub(super) reported_at: Time,
}

/// `None` if every version of the report is refused or given up.
pub(super) fn current(db: &Connection, report: ReportId) -> Result<Option<CurrentVersion>> {
    let newest = all(db, report)?.into_iter().rfind(|item| item.status.is_expected_to_count());
    let Some(newest) = newest else { return Ok(None) };
    let command = newest.command(db)?;
    Ok(Some(CurrentVersion { report: report_of(&command)?, reported_at: command.reported_at() }))
}

pub(super) fn report_of(command: &Command) -> Result<Report> {
    command.action.report().cloned().ok_or(Error::OtherKind)
}

/// Every command that has carried the report, oldest version first.
pub(crate) fn all(db: &Connection, report: ReportId) -> Result<Vec<Item>> {
    Item::all(db, "report = ? ORDER BY position, sequence", [Text(report)])
}

/// The report of the technician's latest visit to a job, of those that they have not given up.
pub(crate) fn latest_on(db: &Connection, job: JobRef) -> Result<Option<ReportId>> {
    let sql = "SELECT report FROM outbox INDEXED BY outbox_by_record
               WHERE record = ? AND report IS NOT NULL GROUP BY report
               HAVING max(coalesce(resolution, '') NOT IN ('replaced', 'withdrawn', 'dismissed'))
               ORDER BY min(position) DESC";
    Ok(db::one(db, sql, [Text(job)], |row| Text::at(row, "report"))?)
}

/// Clears the alerts about a report's earlier versions, which a new one has answered.
pub(super) fn clear_alerts(db: &Connection, report: ReportId) -> Result<()> {
    let sql = "DELETE FROM alerts
               WHERE topic = 'ruling' AND key IN (SELECT id FROM outbox WHERE report = ?)";
    db::run(db, sql, [Text(report)])?;
    Ok(())
}

/// Marks as replaced the refused versions on a job that a later version has made pointless. The
/// server takes them off its review list when it gets that one.
pub(crate) fn retire_amended(db: &Connection, job: RecordRef, now: &Now) -> Result<()> {
    let sql = format!(
        "SELECT id FROM outbox o INDEXED BY outbox_by_record
         WHERE record = ? AND state IN ('conflict', 'rejected') AND {IS_AMENDED}"
    );
    for id in db::rows(db, &sql, [Text(job)], |row| Text::at(row, "id"))? {
        if let Some(mut item) = Item::load(db, id)? {
            item.try_advance(db, Move::Replace, Event::Replaced, now)?;
        }
    }
    Ok(())
}

/// The jobs with an accepted report that the office has returned, and that is not amended yet.
pub(crate) fn jobs_with_returns(db: &Connection) -> Result<Vec<RecordRef>> {
    let sql = format!(
        "SELECT record FROM outbox o INDEXED BY reports_with_decisions
         WHERE report IS NOT NULL AND decision IS NOT NULL
             AND decision ->> 'to_amend' IS NOT NULL AND NOT {IS_AMENDED}"
    );
    Ok(db::rows(db, &sql, (), |row| Text::at(row, "record"))?)
}

/// Alerts the technician to the return of an accepted report, unless they have amended it meanwhile.
pub(crate) fn alert_to_return(db: &Connection, item: Item, now: &Now) -> Result<()> {
    let sql = format!(
        "REPLACE INTO alerts (topic, key, job, kind, raised_at)
         SELECT 'ruling', id, (SELECT ref FROM jobs WHERE ref = record), 'ruling', ?
         FROM outbox o WHERE sequence = ? AND NOT {IS_AMENDED}"
    );
    db::run(db, &sql, (now.time().millis(), item.sequence))?;
    Ok(())
}
