//! The accepted reports. Each has one row, which names its current version, so whatever reads
//! `reports` counts a report once. The versions before it are in `earlier_reports`.

use rusqlite::{Connection, Result, params};

use super::feed::{self, Kind};
use super::jobs::JobRow;
use super::ledger;
use crate::common::ReportId;
use crate::db::{Text, one, rows, run};
use crate::server::storage::database::{Tx, present};
use crate::work::site::asset_key;
use crate::work::{Command, Report};

/// The version of a report that counts.
#[derive(Debug)]
pub(crate) struct CurrentVersion {
    pub(crate) ledger_row: i64,
    pub(crate) technician: i64,
    pub(crate) job: i64,
    pub(crate) number: u32,
    pub(crate) command: Command,
}

impl CurrentVersion {
    pub(crate) fn report(&self) -> Result<&Report> {
        present(self.command.action.report())
    }
}

pub(crate) fn current(db: &Connection, report: ReportId) -> Result<Option<CurrentVersion>> {
    one(db, "SELECT command, job, version FROM reports WHERE id = ?", [Text(report)], |row| {
        let judged = ledger::get(db, row.get("command")?)?;
        Ok(CurrentVersion {
            ledger_row: judged.n,
            technician: judged.technician,
            job: row.get("job")?,
            number: row.get("version")?,
            command: present(judged.command())?,
        })
    })
}

/// The ledger rows of the versions that no longer count, oldest first.
pub(crate) fn earlier_versions(db: &Connection, report: ReportId) -> Result<Vec<i64>> {
    let sql = "SELECT command FROM earlier_reports WHERE id = ? ORDER BY n";
    rows(db, sql, [Text(report)], |row| row.get("command"))
}

/// The report of the job's latest visit.
pub(crate) fn latest_on(db: &Connection, job: i64) -> Result<Option<ReportId>> {
    let sql = "SELECT id FROM reports WHERE job = ? ORDER BY first_command DESC";
    one(db, sql, [job], |row| Text::at(row, "id"))
}

/// Makes the report at `ledger_row` the one that counts, in the place of any other with its id.
///
/// A later version keeps what the job was at the visit, since a signed page must not change.
pub(crate) fn file(tx: &Tx<'_>, ledger_row: i64, command: &Command, job: &JobRow) -> Result<()> {
    let report = Text(present(command.action.report())?.report_id);
    let version = command.action.report_version();
    let sql =
        "INSERT INTO earlier_reports (id, command) SELECT id, command FROM reports WHERE id = ?";
    run(tx, sql, [&report])?;

    let sql =
        "UPDATE reports SET command = ?, version = ?, to_amend = NULL WHERE id = ? AND job = ?";
    if run(tx, sql, params![ledger_row, version, report, job.n])? > 0 {
        return Ok(());
    }
    let sql =
        "REPLACE INTO reports (command, first_command, version, id, job, contact, asset, title,
                   address, customer, asset_key, site, visited_at)
               VALUES (?1, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, (SELECT name FROM contacts WHERE n = ?5),
                   ?9, (SELECT site FROM jobs WHERE n = ?4),
                   (SELECT min(?10, received_at) FROM commands WHERE n = ?1))";
    let JobRow { n, contact, title, work, .. } = job;
    let values = params![
        ledger_row,
        version,
        report,
        n,
        contact,
        work.asset,
        title,
        work.address,
        asset_key(&work.asset),
        command.reported_at().millis()
    ];
    run(tx, sql, values)?;
    Ok(())
}

/// Asks the technician to amend the report at `ledger_row`, if that is still its current version.
pub(crate) fn send_back(tx: &Tx<'_>, ledger_row: i64, note: &str) -> Result<()> {
    let sql = "UPDATE reports SET to_amend = ?1 WHERE command = ?2 AND to_amend IS NOT ?1";
    if run(tx, sql, params![note, ledger_row])? == 0 {
        return Ok(());
    }
    feed::notify(tx, ledger::get(tx, ledger_row)?.technician, Kind::Decision, ledger_row)
}
