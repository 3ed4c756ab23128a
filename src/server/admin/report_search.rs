//! Finding some reports among many, without reading the rest.

use rusqlite::{Connection, named_params};

use super::{lookup, reports};
use crate::common::ReportId;
use crate::db::{Text, rows};
use crate::server::records::firm;
use crate::server::records::technicians::technician;
use crate::server::{Database, Error};
use crate::work::{DayRange, FiledReport};

/// Which reports are wanted. The default is all of them.
#[derive(Debug, Clone, Default)]
pub struct ReportFilter {
    /// A number or a ref.
    pub job: Option<String>,
    pub technician: Option<String>,
    /// The days of their visits, at the office.
    pub days: DayRange,
}

impl Database {
    /// Gives `visit` each report that passes, in the order that they first arrived. They are read
    /// one at a time, from one snapshot.
    pub fn each_report<E: From<Error>>(
        &self,
        filter: &ReportFilter,
        mut visit: impl FnMut(FiledReport) -> Result<(), E>,
    ) -> Result<(), E> {
        self.read(|db| {
            for id in matching(db, filter, "first_command")? {
                if let Err(error) = visit(reports::filed(db, id)?) {
                    return Ok(Err(error));
                }
            }
            Ok(Ok(()))
        })?
    }

    /// Up to `count` of the reports that pass, latest visit first, after the first `skipped`.
    pub(in crate::server) fn find_reports(
        &self,
        filter: &ReportFilter,
        skipped: u32,
        count: u32,
    ) -> Result<Vec<FiledReport>, Error> {
        self.read(|db| {
            let found =
                matching(db, filter, &format!("visited_at DESC LIMIT {count} OFFSET {skipped}"))?;
            found.into_iter().map(|id| Ok(reports::filed(db, id)?)).collect()
        })
    }
}

/// `order` ends the query.
fn matching(db: &Connection, filter: &ReportFilter, order: &str) -> Result<Vec<ReportId>, Error> {
    let period = lookup::period(filter.days, &firm::time_zone(db)?)?;
    let job = filter.job.as_deref().map(|name| lookup::job(db, name)).transpose()?;
    // SQLite picks an index from the text of a query, before it sees the values.
    let of_job = if job.is_some() { "job = :job" } else { ":job IS NULL" };
    let sql = format!(
        "SELECT id FROM reports WHERE {of_job} AND visited_at >= :first AND visited_at < :end
             AND (:technician IS NULL
                 OR :technician = (SELECT technician FROM commands WHERE n = command))
         ORDER BY {order}"
    );
    let values = named_params! {
        ":job": job.map(|job| job.n),
        ":first": period.start.millis(),
        ":end": period.end.millis(),
        ":technician": filter.technician.as_deref().map(|name| technician(db, name)).transpose()?,
    };
    Ok(rows(db, &sql, values, |row| Text::at(row, "id"))?)
}
