//! Accepted reports as the history of their sites, and who may read them.

use rusqlite::{Connection, Params, Result, params};

use super::arrival::read_command;
use super::feed::{self, Kind};
use super::jobs::JobRow;
use super::{documents, sites};
use crate::common::{FileId, ReportId, Time};
use crate::db::{Text, exists, one, rows, run};
use crate::server::storage::database::Tx;
use crate::server::storage::integrity::checksum;
use crate::work::history::{ASSET_VISITS, BRIEF_NOTES_CHARS, JOB_VISITS, SITE_VISITS};
use crate::work::site::asset_key;
use crate::work::{Report, SiteVisit, Visit};

/// A visit's place in time. The later of two is the greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct VisitRank {
    visited_at: i64,
    pub(crate) command: i64,
}

/// An accepted report, with what its job was when it was filed.
pub(crate) struct StoredVisit {
    pub(crate) summary: SiteVisit,
    pub(crate) report: Report,
    pub(crate) job: i64,
    pub(crate) site: i64,
    pub(crate) technician: i64,
}

/// Lists the files of a report that has just been filed, and tells those who work at its site.
pub(crate) fn add(tx: &Tx<'_>, command: i64, job: &JobRow, report: &Report) -> Result<()> {
    for file in &report.files {
        let sql = "INSERT OR IGNORE INTO report_files (file, report) VALUES (?, ?)";
        run(tx, sql, params![Text(file), command])?;
    }
    let sql = "SELECT technician FROM jobs CROSS JOIN assignments ON job = n
               WHERE site = (SELECT site FROM reports WHERE command = ?2) AND finished_at IS NULL
               UNION SELECT technician FROM assignments
               WHERE job = ?1 AND technician != (SELECT technician FROM commands WHERE n = ?2)";
    rows(tx, sql, [job.n, command], |row| row.get("technician"))?
        .into_iter()
        .try_for_each(|technician| feed::notify(tx, technician, Kind::History, command))
}

fn ranks(db: &Connection, condition: &str, values: impl Params) -> Result<Vec<VisitRank>> {
    let sql = format!(
        "SELECT visited_at, command FROM reports WHERE {condition}
         ORDER BY visited_at DESC, command DESC LIMIT ?"
    );
    rows(db, &sql, values, |row| {
        Ok(VisitRank { visited_at: row.get("visited_at")?, command: row.get("command")? })
    })
}

pub(crate) fn latest_at_site(db: &Connection, site: i64) -> Result<Vec<VisitRank>> {
    ranks(db, "site = ?", params![site, SITE_VISITS])
}

pub(crate) fn latest_on_asset(db: &Connection, site: i64, asset: &str) -> Result<Vec<VisitRank>> {
    let condition = "site = ? AND asset_key = ? AND asset_key != ''";
    ranks(db, condition, params![site, asset_key(asset), ASSET_VISITS])
}

pub(crate) fn latest_on_job(db: &Connection, job: i64) -> Result<Vec<VisitRank>> {
    ranks(db, "job = ?", params![job, JOB_VISITS])
}

/// `None` if the command's report has been replaced, or is damaged: one bad row must not stop the
/// syncs of everyone who works at its site.
pub(crate) fn get(db: &Connection, command: i64) -> Result<Option<StoredVisit>> {
    let sql = "SELECT body, checksum, job, reports.site, reports.title, reports.asset, visited_at,
                   number, commands.technician, technicians.name
               FROM reports CROSS JOIN commands ON commands.n = command
               CROSS JOIN jobs ON jobs.n = job
               CROSS JOIN technicians ON technicians.n = commands.technician
               WHERE command = ?";
    let found = one(db, sql, [command], |row| {
        let body = row.get_ref("body")?.as_bytes()?;
        let is_intact =
            row.get::<_, Option<i64>>("checksum")?.is_none_or(|it| it == checksum(body));
        let text = str::from_utf8(body).ok().filter(|_| is_intact);
        let Some(command) = text.and_then(|text| read_command(text).ok()) else { return Ok(None) };
        let Some(report) = command.action.report().cloned() else { return Ok(None) };
        let site = row.get("site")?;
        let summary = SiteVisit {
            id: report.report_id,
            version: SiteVisit::version_of(command.command_id),
            site: sites::name(site),
            title: row.get("title")?,
            asset: row.get("asset")?,
            form: report.form.clone(),
            brief: Visit {
                at: Time::from_millis(row.get("visited_at")?).whole_seconds(),
                job_number: row.get("number")?,
                technician: row.get("name")?,
                outcome: report.outcome,
                notes: report.all_notes().chars().take(BRIEF_NOTES_CHARS).collect(),
            },
        };
        let technician = row.get("technician")?;
        Ok(Some(StoredVisit { summary, report, job: row.get("job")?, site, technician }))
    })?;
    Ok(found.flatten())
}

/// The technician's open jobs at a site.
pub(crate) fn open_jobs_at(db: &Connection, technician: i64, site: i64) -> Result<Vec<i64>> {
    let sql = "SELECT n FROM jobs CROSS JOIN assignments ON job = n
               WHERE site = ? AND finished_at IS NULL AND technician = ?";
    rows(db, sql, [site, technician], |row| row.get("n"))
}

/// The visit with this id, if the technician may read all of it.
pub(crate) fn readable(tx: &Tx<'_>, technician: i64, id: ReportId) -> Result<Option<StoredVisit>> {
    let sql = "SELECT command FROM reports WHERE id = ?";
    match one(tx, sql, [Text(id)], |row| row.get("command"))? {
        Some(command) if may_read(tx, technician, command)? => get(tx, command),
        _ => Ok(None),
    }
}

/// Whether a file belongs to a visit that the technician may read.
pub(crate) fn may_read_file(tx: &Tx<'_>, technician: i64, file: FileId) -> Result<bool> {
    let sql = "SELECT report FROM report_files CROSS JOIN commands ON commands.n = report
               CROSS JOIN uploads ON uploads.id = report_files.file
               WHERE report_files.file = ? AND uploads.technician = commands.technician";
    for command in rows(tx, sql, [Text(file)], |row| row.get("report"))? {
        if may_read(tx, technician, command)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// They may while their terminals hold its job, or another job at its site.
fn may_read(tx: &Tx<'_>, technician: i64, command: i64) -> Result<bool> {
    let sql = "SELECT 1 FROM reports CROSS JOIN jobs ON jobs.site = reports.site OR n = reports.job
               WHERE command = ?1 AND (finished_at IS NULL OR finished_at >= ?3)
                   AND EXISTS (SELECT 1 FROM assignments WHERE job = jobs.n AND technician = ?2)
                   AND NOT (SELECT suspended FROM technicians WHERE technicians.n = ?2)";
    exists(tx, sql, [command, technician, documents::retention_start(tx)?])
}
