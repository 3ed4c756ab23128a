//! Writing the accepted reports out as files that need no server.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use jiff::tz::TimeZone;

use super::hours::HoursFilter;
use crate::common::Now;
use crate::formats::Export;
use crate::server::{Database, Error};

impl Database {
    /// Writes every accepted report into `folder`, with times in `zone`. Says how many there were.
    pub fn export_reports(&self, folder: &Path, zone: TimeZone) -> Result<usize, Error> {
        self.export_timesheet(folder, &HoursFilter::default(), &zone, Now::read().time())?;
        let reports = self.reports()?;
        let mut forms = HashMap::new();
        for id in reports.iter().filter_map(|filed| filed.report.form.as_ref()) {
            if !forms.contains_key(id) {
                forms.extend(self.form(id)?.map(|form| (id.clone(), form)));
            }
        }
        self.export_stock(folder, &zone)?;
        let export = Export {
            reports: &reports,
            forms: &forms,
            copy_file: &|id, file| self.read_file(id, file).map_err(io::Error::other),
            zone,
        };
        export.write(folder)?;
        Ok(reports.len())
    }
}
