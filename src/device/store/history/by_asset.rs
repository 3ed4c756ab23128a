//! The `histories` of a server that knows no sites. Each asset is stored as a site of its own, so
//! that all else reads them as it does any visit.

use rusqlite::{Connection, params};

use crate::db::{self, Json, Text};
use crate::device::store::Result;
use crate::protocol::Changes;
use crate::work::{AssetHistory, Holding};

pub(super) fn store(db: &Connection, changes: &Changes) -> Result<()> {
    for history in &changes.histories {
        replace_visits(db, history)?;
    }
    let has_any = db::exists(db, "SELECT 1 FROM visits WHERE holding = 'brief_only'", ())?;
    if !has_any {
        return Ok(());
    }
    // Such a server does not say which jobs a history is for, and may send it before or after them.
    let jobs = Json(Vec::from_iter(changes.jobs.iter().map(|job| job.id)));
    let sql = "DELETE FROM job_histories
               WHERE job IN (SELECT value FROM json_each(?)) AND site LIKE 'asset:%'";
    db::run(db, sql, [&jobs])?;
    link(db, "job", &jobs)?;
    if !changes.histories.is_empty() {
        link(db, "site", &Json(Vec::from_iter(changes.histories.iter().map(site))))?;
    }
    Ok(())
}

/// As the view `asset_sites` names it.
fn site(history: &AssetHistory) -> String {
    let contact = history.contact.map(|id| id.to_string()).unwrap_or_default();
    format!("asset:{contact}/{}", history.asset)
}

fn replace_visits(db: &Connection, history: &AssetHistory) -> Result<()> {
    let site = site(history);
    db::run(db, "DELETE FROM visits WHERE site = ?", [&site])?;
    for visit in history.visits.iter().rev() {
        let sql = "INSERT INTO visits (site, job_number, asset, at, holding, brief, generation)
                   VALUES (?, ?, ?, ?, ?, ?, (SELECT generation FROM link))";
        let holding = Text(Holding::BriefOnly);
        let at = visit.at.millis();
        db::run(db, sql, params![site, visit.job_number, history.asset, at, holding, Json(visit)])?;
    }
    Ok(())
}

/// Gives their asset's visits to the jobs whose `column` is among `values`.
fn link(db: &Connection, column: &str, values: &dyn rusqlite::ToSql) -> Result<()> {
    let sql = format!(
        "INSERT INTO job_histories (job, site, generation)
         SELECT job, site, (SELECT generation FROM link) FROM asset_sites
         WHERE {column} IN (SELECT value FROM json_each(?))
             AND EXISTS (SELECT 1 FROM visits WHERE visits.site = asset_sites.site)
         ON CONFLICT DO UPDATE SET generation = excluded.generation WHERE site = excluded.site"
    );
    db::run(db, &sql, [values])?;
    Ok(())
}
