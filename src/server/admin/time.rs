//! Who has spent what time on which job, as the office counts it.

use rusqlite::Row;

use super::long_lists::{gather, visit_rows};
use super::lookup;
use crate::server::records::time;
use crate::server::{Database, Error};
use crate::work::TimeEntry;

impl Database {
    /// The time on one job or on all: that of each accepted report, and that which is in no report.
    pub fn time_entries(&self, job: Option<&str>) -> Result<Vec<TimeEntry>, Error> {
        gather(|visit| self.each_time_entry(job, visit))
    }

    /// Gives `visit` each of [`Database::time_entries`], as it is read.
    pub fn each_time_entry<E: From<Error>>(
        &self,
        job: Option<&str>,
        visit: impl FnMut(TimeEntry) -> Result<(), E>,
    ) -> Result<(), E> {
        self.read(|db| {
            let sql = "SELECT n, number FROM jobs
                       WHERE n BETWEEN ? AND ?
                           AND (n IN (SELECT job FROM events) OR n IN (SELECT job FROM reports))
                       ORDER BY n";
            let read =
                |row: &Row<'_>| time::entries(db, row.get("n")?, row.get_ref("number")?.as_str()?);
            visit_rows(db, sql, lookup::job_bounds(db, job)?, read, visit)
        })?
    }
}
