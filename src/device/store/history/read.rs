//! Reading a job's history, and one visit.

use rusqlite::Connection;

use super::limits::{self, JobAtSite};
use crate::common::JobRef;
use crate::db::{self, Json, Text};
use crate::device::store::records::catalogue;
use crate::device::store::{Error, Result, Store};
use crate::forms::Form;
use crate::work::{CrewTime, Report, VisitContent, VisitDetail, VisitKey, VisitRow, VisitSummary};

impl Store {
    pub fn visit(&self, key: VisitKey) -> Result<VisitDetail> {
        self.read(|db| Ok(VisitDetail { visit: summary(db, key)?, content: content(db, key)? }))
    }
}

/// The reports on the job, then the visits to its asset, then the others to its site. Each of those
/// is newest first.
pub(crate) fn visits_of(db: &Connection, job: JobRef) -> Result<Vec<VisitRow>> {
    let columns = JobAtSite::COLUMNS;
    let sql = format!(
        "SELECT site, {columns} FROM job_histories CROSS JOIN jobs ON ref = job WHERE job = ?"
    );
    let found = db::one(db, &sql, [Text(job)], |row| {
        Ok((row.get::<_, String>("site")?, JobAtSite::read(row)?))
    })?;
    let Some((site, job)) = found else { return Ok(Vec::new()) };
    let mut visits = limits::visits_of(db, &site, &[job])?;
    visits.sort_by_key(|&(_, relation)| relation);
    let row = |(key, relation)| Ok(VisitRow { relation, visit: summary(db, key)? });
    visits.into_iter().map(row).collect()
}

/// What the other technicians have spent on a job, as far as the server has heard.
pub(crate) fn crew_time(db: &Connection, job: JobRef) -> Result<Vec<CrewTime>> {
    let sql = "SELECT crew_time FROM job_histories WHERE job = ?";
    Ok(db::one(db, sql, [Text(job)], |row| Json::at(row, "crew_time"))?.unwrap_or_default())
}

fn summary(db: &Connection, key: VisitKey) -> Result<VisitSummary> {
    let sql = "SELECT title, asset, brief, holding FROM visits WHERE n = ?";
    let found = db::one(db, sql, [key.0], |row| {
        Ok(VisitSummary {
            key,
            title: row.get("title")?,
            asset: row.get("asset")?,
            brief: Json::at(row, "brief")?,
            holding: Text::at(row, "holding")?,
        })
    })?;
    found.ok_or(Error::VisitGone)
}

pub(crate) fn content(db: &Connection, key: VisitKey) -> Result<Option<VisitContent>> {
    let sql = "SELECT report, files FROM whole_visits WHERE visit = ?";
    let found = db::one(db, sql, [key.0], |row| {
        Ok((Json::<Report>::at(row, "report")?, Json::at(row, "files")?))
    })?;
    let Some((report, files)) = found else { return Ok(None) };
    let form = match catalogue::form(db, report.form.as_ref()) {
        Err(Error::Unknown(..)) => Form::plain().into(),
        found => found?,
    };
    Ok(Some(VisitContent { report, form, files }))
}
