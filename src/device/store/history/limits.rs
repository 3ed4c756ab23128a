//! Which of a site's visits are of use to the jobs there.

use std::collections::HashMap;

use rusqlite::{Connection, Row};

use crate::db::{self, Json};
use crate::device::store::Result;
use crate::work::history::{ASSET_VISITS, JOB_VISITS, SITE_VISITS};
use crate::work::site::asset_key;
use crate::work::{Relation, VisitKey};

/// As much of a job as decides which visits it has.
pub(super) struct JobAtSite {
    number: String,
    asset: String,
    is_open: bool,
    crew: Vec<String>,
}

impl JobAtSite {
    pub(super) const COLUMNS: &str = "number, asset, open, crew";

    pub(super) fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            number: row.get("number")?,
            asset: row.get("asset")?,
            is_open: row.get("open")?,
            crew: Json::at(row, "crew")?,
        })
    }
}

/// The visits of these jobs at one site, newest first, each with how close it is to one of them.
///
/// A finished job has only its crew's reports on it. Servers send no news of its other visits, so
/// one that was amended since would be shown as it no longer is.
pub(super) fn visits_of(
    db: &Connection,
    site: &str,
    jobs: &[JobAtSite],
) -> Result<Vec<(VisitKey, Relation)>> {
    let mut by_job: HashMap<&str, (&JobAtSite, usize)> =
        jobs.iter().map(|job| (&*job.number, (job, 0))).collect();
    let open_jobs = jobs.iter().filter(|job| job.is_open);
    let mut by_asset: HashMap<String, usize> =
        open_jobs.map(|job| (asset_key(&job.asset), 0)).collect();
    by_asset.remove("");
    let mut at_site = jobs.iter().any(|job| job.is_open).then_some(0);

    // A job that has been moved keeps the reports that were made on it elsewhere.
    let sql =
        "SELECT n, job_number, asset, brief ->> 'technician' AS technician, site = ?1 AS is_here
               FROM visits WHERE site = ?1 OR job_number IN (SELECT value FROM json_each(?2))
               ORDER BY at DESC, n DESC";
    let numbers = Vec::from_iter(jobs.iter().map(|job| &job.number));
    let visits = db::rows(db, sql, (site, Json(numbers)), |row| {
        let is_here: bool = row.get("is_here")?;
        let asset = asset_key(row.get_ref("asset")?.as_str()?);
        let mut counts = Vec::new();
        if let Some((job, so_far)) = by_job.get_mut(row.get_ref("job_number")?.as_str()?)
            && (job.is_open || job.crew.contains(&row.get("technician")?))
        {
            counts.push(Count { relation: Relation::Job, so_far, limit: JOB_VISITS });
        }
        if let Some(so_far) = by_asset.get_mut(&asset).filter(|_| is_here) {
            counts.push(Count { relation: Relation::Asset, so_far, limit: ASSET_VISITS });
        }
        if let Some(so_far) = at_site.as_mut().filter(|_| is_here) {
            counts.push(Count { relation: Relation::Site, so_far, limit: SITE_VISITS });
        }
        let is_kept = counts.iter().any(|count| *count.so_far < count.limit);
        counts.iter_mut().for_each(|count| *count.so_far += 1);
        let key = VisitKey(row.get("n")?);
        Ok(counts.first().filter(|_| is_kept).map(|closest| (key, closest.relation)))
    })?;
    Ok(visits.into_iter().flatten().collect())
}

/// How many newer visits have the same relation to a job.
struct Count<'a> {
    relation: Relation,
    so_far: &'a mut usize,
    limit: usize,
}

/// Deletes the visits at a site that no job has a use for.
pub(super) fn trim(db: &Connection, site: &str) -> Result<()> {
    let columns = JobAtSite::COLUMNS;
    let sql =
        format!("SELECT {columns} FROM job_histories CROSS JOIN jobs ON ref = job WHERE site = ?");
    let jobs = db::rows(db, &sql, [site], JobAtSite::read)?;
    let kept = Vec::from_iter(visits_of(db, site, &jobs)?.into_iter().map(|(key, _)| key.0));
    let sql = "DELETE FROM visits
               WHERE site = ?1 AND n NOT IN (SELECT value FROM json_each(?2)) AND NOT EXISTS (
                   SELECT 1 FROM jobs CROSS JOIN job_histories AS moved ON job = ref
                   WHERE number = job_number COLLATE NOCASE AND moved.site <> ?1)";
    db::run(db, sql, (site, Json(kept)))?;
    Ok(())
}
