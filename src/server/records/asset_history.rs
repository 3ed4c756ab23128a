//! The latest visits to an asset, for terminals that do not ask for a site's history, as 0.1.0
//! does not. The others are served from `visits`.

use rusqlite::{Connection, Result, params};

use super::contacts;
use super::feed::{self, Kind};
use super::jobs::JobRow;
use crate::db::{Json, one, rows};
use crate::server::storage::database::{Tx, present};
use crate::work::{AssetHistory, Command, Visit};

/// Tells those who have an open job on the asset of a report that its history has changed.
pub(crate) fn announce_visit(tx: &Tx<'_>, command: i64, job: &JobRow) -> Result<()> {
    let asset = &job.work.asset;
    if asset.is_empty() {
        return Ok(());
    }
    let sql = "SELECT DISTINCT technician FROM jobs CROSS JOIN assignments ON job = n
               WHERE asset = ? AND contact IS ? AND asset != '' AND finished_at IS NULL";
    rows(tx, sql, params![asset, job.contact], |row| row.get("technician"))?
        .into_iter()
        .try_for_each(|technician| feed::notify(tx, technician, Kind::History, command))
}

/// A piece of equipment. Two customers may each have one with the same name.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Asset {
    pub(crate) name: String,
    pub(crate) contact: Option<i64>,
}

/// The asset of a command's report, if the technician has an open job on it.
pub(crate) fn asset_of_open_job(
    db: &Connection,
    technician: i64,
    command: i64,
) -> Result<Option<Asset>> {
    let sql = "SELECT asset, contact FROM reports WHERE command = ? AND EXISTS (
                   SELECT 1 FROM jobs CROSS JOIN assignments ON assignments.job = n
                   WHERE asset = reports.asset AND contact IS reports.contact
                       AND technician = ? AND asset != '' AND finished_at IS NULL)";
    one(db, sql, [command, technician], |row| {
        Ok(Asset { name: row.get("asset")?, contact: row.get("contact")? })
    })
}

/// The last visits to an asset, if there were any.
pub(crate) fn latest(db: &Connection, asset: &Asset) -> Result<Option<AssetHistory>> {
    let sql = "SELECT body, number, technicians.name FROM reports
               JOIN commands ON commands.n = command
               JOIN jobs ON jobs.n = job
               JOIN technicians ON technicians.n = commands.technician
               WHERE reports.asset = ? AND reports.contact IS ? AND reports.asset != ''
               ORDER BY first_command DESC LIMIT 5";
    let visits = rows(db, sql, params![asset.name, asset.contact], |row| {
        let command: Command = Json::at(row, "body")?;
        let report = present(command.action.report())?;
        Ok(Visit {
            at: command.reported_at(),
            job_number: row.get("number")?,
            technician: row.get("name")?,
            outcome: report.outcome,
            notes: report.all_notes(),
        })
    })?;
    if visits.is_empty() {
        return Ok(None);
    }
    let contact = asset.contact.map(|n| contacts::get(db, n)).transpose()?;
    let contact = contact.map(|contact| contact.id);
    Ok(Some(AssetHistory { contact, asset: asset.name.clone(), visits }))
}
