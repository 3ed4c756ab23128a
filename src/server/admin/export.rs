//! Writing the accepted reports out as files that need no server.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use super::hours::HoursFilter;
use super::report_search::ReportFilter;
use crate::common::Now;
use crate::formats::Export;
use crate::server::storage::files::{FileProgress, OnProgress};
use crate::server::{Database, Error};
use crate::work::FiledReport;

/// How much an export holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExportContents {
    Tables,
    /// Also each report's page and attached files, unless they come to more than this.
    WithFiles {
        most_bytes: u64,
    },
}

impl Database {
    /// Writes the reports that pass into `folder`, and says how many there were. Hours and stock
    /// belong to no one job, and go with any other export.
    pub fn export(
        &self,
        now: &Now,
        folder: &Path,
        filter: &ReportFilter,
        contents: ExportContents,
        on_progress: OnProgress<'_>,
    ) -> Result<usize, Error> {
        let zone = self.time_zone()?;
        let mut reports = Vec::new();
        self.each_report(filter, |filed| {
            reports.push(filed);
            Ok::<_, Error>(())
        })?;
        let mut progress = FileProgress {
            total_files: reports.iter().map(|filed| filed.files.len()).sum(),
            total_bytes: reports.iter().map(file_bytes).sum(),
            ..FileProgress::default()
        };
        if let ExportContents::WithFiles { most_bytes } = contents
            && progress.total_bytes > most_bytes
        {
            return Err(Error::ExportTooLarge { bytes: progress.total_bytes, most_bytes });
        }

        if filter.job.is_none() {
            let hours = HoursFilter { technician: filter.technician.clone(), days: filter.days };
            self.export_timesheet(folder, &hours, &zone, now.time())?;
            self.export_stock(folder, filter, &zone)?;
        }
        let mut forms = HashMap::new();
        for id in reports.iter().filter_map(|filed| filed.report.form.as_ref()) {
            if !forms.contains_key(id) {
                forms.extend(self.form(id)?.map(|form| (id.clone(), form)));
            }
        }
        let export = Export {
            reports: &reports,
            forms: &forms,
            copy_file: &|id, file| self.read_file(id, file).map_err(io::Error::other),
            zone,
        };
        export.write_tables(folder)?;
        if contents != ExportContents::Tables {
            export.write_pages(folder, &mut |filed| {
                progress.done_files += filed.files.len();
                progress.done_bytes += file_bytes(filed);
                // Nothing stops an export but the end of its process, which leaves it fit to go on.
                let _ = on_progress(progress);
            })?;
        }
        Ok(reports.len())
    }
}

fn file_bytes(filed: &FiledReport) -> u64 {
    filed.files.iter().map(|file| file.best(&filed.held_originals).bytes).sum()
}
