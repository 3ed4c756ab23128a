//! Fetching visits whole: ahead for the jobs that are near, and on request for the rest.

use std::collections::HashSet;
use std::time::Duration;

use rusqlite::{Connection, params};

use super::limits::{self, JobAtSite};
use crate::common::limits::FILE_BYTES;
use crate::common::{CommandId, Time};
use crate::db::{self, Json, Text};
use crate::device::store::exchange::link;
use crate::device::store::records::catalogue;
use crate::device::store::reports::files;
use crate::device::store::{Result, Store};
use crate::protocol::SyncReply;
use crate::work::{Command, SiteVisit, VisitKey, WantedVisit, WholeVisit};

/// A job is near if it is overdue, has no date, or is due within this long.
const AHEAD: Duration = Duration::from_secs(7 * 24 * 3600);
/// The most jobs whose visits are fetched ahead.
const NEAR_JOBS: usize = 50;
/// How many are asked for in one sync. New jobs and commands wait while those arrive.
const AT_ONCE: usize = 20;

impl Store {
    /// Has the next sync fetch these visits whole.
    pub(in crate::device) fn want_visits(&mut self, visits: &[VisitKey]) -> Result<()> {
        self.write_and_sync(|db| {
            let keys = Vec::from_iter(visits.iter().map(|key| key.0));
            let sql = "UPDATE visits SET holding = 'brief'
                       WHERE holding = 'refused' AND n IN (SELECT value FROM json_each(?))";
            db::run(db, sql, [Json(&keys)])?;
            want(db, &keys)?;
            link::ask(db).map(drop)
        })
    }
}

/// The next visits to ask for. A form that the terminal lacks is asked for with one of them.
pub(crate) fn wanted(db: &Connection) -> Result<Vec<WantedVisit>> {
    let sql = "SELECT id, iif(form IN (SELECT id FROM forms), NULL, form) AS lacking FROM visits
               WHERE holding = 'wanted' ORDER BY turn LIMIT ?";
    let mut forms_asked = HashSet::new();
    Ok(db::rows(db, sql, [AT_ONCE], |row| {
        let lacking: Option<String> = row.get("lacking")?;
        let with_form = lacking.is_some_and(|form| forms_asked.insert(form));
        Ok(WantedVisit { id: Text::at(row, "id")?, with_form })
    })?)
}

/// If a reply had room for these visits and brought none, they are not asked for again until the
/// technician opens their history.
pub(crate) fn give_up_if_withheld(
    db: &Connection,
    asked: &[WantedVisit],
    reply: &SyncReply,
) -> Result<()> {
    if asked.is_empty() || reply.more || !reply.changes.jobs.is_empty() {
        return Ok(());
    }
    let sql = "WITH asked AS (SELECT n, holding FROM visits
                              WHERE id IN (SELECT value FROM json_each(?)))
               UPDATE visits SET holding = 'refused'
               WHERE n IN (SELECT n FROM asked WHERE holding = 'wanted')
                   AND NOT EXISTS (SELECT 1 FROM asked WHERE holding = 'whole')";
    db::run(db, sql, [Json(Vec::from_iter(asked.iter().map(|visit| visit.id)))])?;
    Ok(())
}

pub(super) fn want_those_of_near_jobs(db: &Connection, now: Time) -> Result<()> {
    if !db::exists(db, "SELECT 1 FROM visits WHERE holding = 'brief'", ())? {
        return Ok(());
    }
    let sql = format!(
        "SELECT site, {} FROM jobs CROSS JOIN job_histories ON job = ref
         WHERE open = 1
             AND (scheduled_at IS NULL OR scheduled_at < ?2 OR ref IN (SELECT job FROM timers))
         ORDER BY ref NOT IN (SELECT job FROM timers), abs(scheduled_at - ?1) NULLS LAST, id DESC
         LIMIT ?3",
        JobAtSite::COLUMNS
    );
    let values = params![now.millis(), (now + AHEAD).millis(), NEAR_JOBS];
    let near: Vec<(String, JobAtSite)> =
        db::rows(db, &sql, values, |row| Ok((row.get("site")?, JobAtSite::read(row)?)))?;
    let mut keys = Vec::new();
    for (site, job) in near {
        keys.extend(limits::visits_of(db, &site, &[job])?.into_iter().map(|(key, _)| key.0));
    }
    want(db, &keys)
}

/// The earlier a visit is among `keys`, the sooner it is fetched.
fn want(db: &Connection, keys: &[i64]) -> Result<()> {
    let mut is_any_new = false;
    for (turn, key) in keys.iter().enumerate() {
        let sql =
            "UPDATE visits SET holding = 'wanted', turn = ? WHERE n = ? AND holding = 'brief'";
        is_any_new |= db::run(db, sql, params![turn, key])? > 0;
    }
    if is_any_new { copy_own_reports(db) } else { Ok(()) }
}

/// A report that was made here need not be fetched.
fn copy_own_reports(db: &Connection) -> Result<()> {
    let sql = "SELECT outbox.id, body FROM outbox CROSS JOIN visits ON visits.id = report
               CROSS JOIN commands USING (sequence)
               WHERE holding = 'wanted'";
    let own: Vec<(CommandId, Command)> =
        db::rows(db, sql, (), |row| Ok((Text::at(row, "id")?, Json::at(row, "body")?)))?;
    for (id, command) in own {
        let Some(report) = command.action.report().cloned() else { continue };
        let visit = WholeVisit {
            id: report.report_id,
            version: SiteVisit::version_of(id),
            files: files::infos(db, &report.files)?,
            form: None,
            report,
        };
        put(db, &visit)?;
    }
    Ok(())
}

/// It is passed over unless that version of it is held in brief.
pub(super) fn put(db: &Connection, visit: &WholeVisit) -> Result<()> {
    let sql = "UPDATE visits SET holding = 'whole' WHERE id = ? AND version = ? RETURNING n";
    let key = db::one(db, sql, (Text(visit.id), &visit.version), |row| row.get::<_, i64>("n"))?;
    let Some(key) = key else { return Ok(()) };
    if let Some(form) = &visit.form {
        catalogue::put_earlier_form(db, form)?;
    }
    let sql = "REPLACE INTO whole_visits (visit, files, report) VALUES (?, ?, ?)";
    let files = Vec::from_iter(visit.files.iter().filter(|file| file.bytes <= FILE_BYTES));
    db::run(db, sql, (key, Json(files), Json(&visit.report)))?;
    Ok(())
}
