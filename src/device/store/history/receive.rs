//! Taking in the history that a reply brings, and dropping what no job has a use for.

use rusqlite::{Connection, named_params};

use super::{by_asset, limits, version, whole};
use crate::common::{JobRef, Time};
use crate::db::{self, Json, Text};
use crate::device::store::Result;
use crate::protocol::Changes;
use crate::work::{JobHistory, SiteVisit};

/// Time alone brings a job near, so the visits to fetch are chosen again this often.
const CHOOSE_AGAIN_MILLIS: i64 = 3600 * 1000;

/// The jobs among the changes must be stored first.
pub(crate) fn store(db: &Connection, changes: &Changes) -> Result<()> {
    by_asset::store(db, changes)?;
    for history in &changes.job_histories {
        put_job_history(db, history)?;
    }
    for visit in &changes.visits {
        put_visit(db, visit)?;
    }
    for visit in &changes.whole_visits {
        whole::put(db, visit)?;
    }
    if !changes.jobs.is_empty() {
        db::run(db, "UPDATE link SET visits_chosen_at = NULL", ())?;
    }
    Ok(())
}

/// Decides which visits to keep and which to fetch whole. It is for the end of a pull, since a
/// visit may come a page before the job that it is for.
pub(crate) fn settle(db: &Connection, server_time: Time) -> Result<()> {
    let has_changed = trim(db)?;
    let sql = "UPDATE link SET visits_chosen_at = ?1
               WHERE ?2 OR visits_chosen_at IS NULL OR abs(visits_chosen_at - ?1) > ?3";
    if db::run(db, sql, (server_time.millis(), has_changed, CHOOSE_AGAIN_MILLIS))? > 0 {
        whole::want_those_of_near_jobs(db, server_time)?;
    }
    Ok(())
}

fn put_job_history(db: &Connection, history: &JobHistory) -> Result<()> {
    let sql = "INSERT INTO job_histories (job, site, crew_time, generation)
               SELECT ref, ?2, ?3, (SELECT generation FROM link) FROM jobs
               WHERE ref = ?1 AND NOT gone
               ON CONFLICT DO UPDATE SET site = ?2, crew_time = ?3, generation = excluded.generation";
    db::run(db, sql, (Text(history.job), &history.site, Json(&history.crew_time)))?;
    Ok(())
}

fn put_visit(db: &Connection, visit: &SiteVisit) -> Result<()> {
    db::run(
        db,
        "DELETE FROM visits WHERE id = ? AND version <> ?",
        (Text(visit.id), &visit.version),
    )?;
    let sql = "INSERT INTO visits (id, version, site, job_number, title, asset, at, form, holding,
                   brief, generation)
               VALUES (:id, :version, :site, :job_number, :title, :asset, :at, :form, 'brief',
                   :brief, (SELECT generation FROM link))
               ON CONFLICT (id) DO UPDATE SET site = :site, job_number = :job_number,
                   brief = :brief, generation = excluded.generation,
                   holding = iif(holding = 'refused', 'brief', holding)";
    let values = named_params! {
        ":id": Text(visit.id),
        ":version": visit.version,
        ":site": visit.site,
        ":job_number": visit.brief.job_number,
        ":title": visit.title,
        ":asset": visit.asset,
        ":at": visit.brief.at.millis(),
        ":form": visit.form.as_ref().map(|form| &form.0),
        ":brief": Json(&visit.brief),
    };
    db::run(db, sql, values)?;
    Ok(())
}

/// Drops the visits that are no longer of use at each site where something has changed. Says
/// whether there was such a site.
pub(crate) fn trim(db: &Connection) -> Result<bool> {
    let sql = "SELECT DISTINCT site FROM changed_sites";
    let sites: Vec<String> = db::rows(db, sql, (), |row| row.get("site"))?;
    if sites.is_empty() {
        return Ok(false);
    }
    for site in &sites {
        limits::trim(db, site)?;
    }
    db::run(db, "DELETE FROM changed_sites", ())?;
    version::advance(db)?;
    Ok(true)
}

/// After the pull has started over, drops what it did not bring again.
pub(crate) fn drop_older_than(db: &Connection, generation: u64) -> Result<()> {
    db::run(db, "DELETE FROM job_histories WHERE generation < ?", [generation])?;
    db::run(db, "DELETE FROM visits WHERE generation < ?", [generation])?;
    Ok(())
}

pub(crate) fn drop_all(db: &Connection) -> Result<()> {
    db.execute_batch("DELETE FROM job_histories; DELETE FROM visits;")?;
    trim(db).map(drop)
}

/// After a salvage, has the visits that lost their reports fetched again.
pub(crate) fn mend(db: &Connection) -> Result<()> {
    Ok(db.execute_batch(
        "DELETE FROM whole_visits WHERE visit NOT IN (SELECT n FROM visits);
         UPDATE visits SET holding = 'brief'
         WHERE holding = 'whole' AND n NOT IN (SELECT visit FROM whole_visits);",
    )?)
}

/// Gives a follow-up that the server has yet to see the history of the job at its address.
pub(crate) fn share_with_follow_up(db: &Connection, follow_up: JobRef) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO job_histories (job, site, generation)
               SELECT raised.ref, site, history.generation FROM jobs AS raised
               CROSS JOIN jobs AS other
                   ON other.contact = raised.contact AND other.address = raised.address
               CROSS JOIN job_histories AS history ON job = other.ref
               WHERE raised.ref = ? AND (raised.address <> '' OR other.asset = raised.asset)
               ORDER BY other.asset <> raised.asset LIMIT 1";
    db::run(db, sql, [Text(follow_up)])?;
    trim(db).map(drop)
}

/// Undoes [`share_with_follow_up`] when the server's copy first comes, before that is stored. The
/// server may have put it at another site, and says nothing of a site that has no visits.
pub(crate) fn forget_shared(db: &Connection, follow_up: JobRef) -> Result<()> {
    let sql = "DELETE FROM job_histories
               WHERE job = (SELECT ref FROM jobs WHERE ref = ? AND revision IS NULL)";
    db::run(db, sql, [Text(follow_up)])?;
    Ok(())
}
