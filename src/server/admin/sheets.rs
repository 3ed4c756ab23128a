//! Taking in jobs and parts as the office writes them: in a sheet, or as one job's fields.
//!
//! These actions begin from the folder, since the first of them makes the server. A dry run
//! leaves no server behind where there was none.

use super::folder::ServerFolder;
use super::import::{ImportMode, ImportOptions, ImportSummary};
use crate::common::Now;
use crate::formats::{Conventions, Rows, job_from_fields};
use crate::server::{Database, Error};
use crate::work::{CataloguePart, ImportedJob};

/// Fields that are only part of a value, each with the field that it is joined to. Alone, one
/// would take the place of the whole.
const PARTS: [(&str, &str); 11] = [
    ("technician_2", "technician"),
    ("technician_3", "technician"),
    ("address_2", "address"),
    ("address_3", "address"),
    ("city", "address"),
    ("postcode", "address"),
    ("time", "scheduled_at"),
    ("window", "scheduled_at"),
    ("time_zone", "scheduled_at"),
    ("end_date", "scheduled_at"),
    ("end_time", "scheduled_at"),
];

impl ServerFolder<'_> {
    /// Adds the names that the server knows, which show whether "Ruiz, Ana" is one person or two.
    pub fn with_known_technicians(
        self,
        mut conventions: Conventions,
    ) -> Result<Conventions, Error> {
        if self.has_server() {
            conventions.technicians.extend(self.open()?.technician_names()?);
        }
        Ok(conventions)
    }

    /// Creates and updates jobs from a sheet that has been read.
    pub fn import_jobs(
        self,
        now: &Now,
        sheet: Rows<ImportedJob>,
        options: &ImportOptions,
        mode: ImportMode,
    ) -> Result<ImportSummary, Error> {
        self.open_to_import(now, mode)?.import_job_rows(now, &sheet.rows, sheet.bad, options, mode)
    }

    /// Replaces the parts catalogue with a sheet that has been read.
    pub fn import_parts(
        self,
        now: &Now,
        sheet: Rows<CataloguePart>,
        mode: ImportMode,
    ) -> Result<ImportSummary, Error> {
        mode.check(&sheet.bad, sheet.rows.len())?;
        self.open_to_import(now, mode)?.import_part_rows(now, &sheet.rows, sheet.bad, mode)
    }

    /// Creates a job from fields and their values, which are read as a sheet's row is.
    pub fn add_job(
        self,
        now: &Now,
        fields: &[(String, String)],
        conventions: &Conventions,
        options: &ImportOptions,
    ) -> Result<ImportSummary, Error> {
        let order = job_from_fields(fields, conventions)?;
        if order.title.is_empty() {
            return Err(Error::Refused("a new job needs a --title".into()));
        }
        self.open_or_create()?.add_job(now, order, options)
    }

    /// Sets some fields of the job with this number or ref. An empty value clears a field.
    pub fn edit_job(
        self,
        now: &Now,
        job: &str,
        fields: &[(String, String)],
        conventions: &Conventions,
        options: &ImportOptions,
    ) -> Result<ImportSummary, Error> {
        let has = |field: &str| fields.iter().any(|(name, _)| name == field);
        for (part, whole) in PARTS {
            if has(part) && !has(whole) {
                let message = format!("give --{whole} with --{part}").replace('_', "-");
                return Err(Error::Refused(message.into()));
            }
        }
        let edits = job_from_fields(fields, conventions)?;
        if has("title") && edits.title.is_empty() {
            return Err(Error::Refused("a job needs a title".into()));
        }
        self.open()?.edit_job(now, job, &edits, options)
    }

    fn open_to_import(self, now: &Now, mode: ImportMode) -> Result<Database, Error> {
        if mode.dry_run && !self.database().try_exists()? {
            return Database::in_memory(now);
        }
        self.open_or_create()
    }
}
