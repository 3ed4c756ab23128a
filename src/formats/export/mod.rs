//! Accepted reports as files that need no server: tables, printable pages and attachments.
//!
//! Names that people chose never become paths as they are. Exporting again gives the same names.

mod existing;
mod json;
mod page;
mod placed;
mod tables;
mod time;

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;

use self::page::CopyFile;
use self::placed::PlacedReport;
pub use self::time::local_time;
use crate::common::{FileId, FormId};
use crate::forms::Form;
use crate::work::FiledReport;

/// Why an export is not whole.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    /// Each with its cause. One damaged photo must not keep every later report from the office.
    #[error("all was exported but these files:\n{}", .0.join("\n"))]
    FilesLeftOut(Vec<String>),
}

/// Reports, and what is needed to write them out.
pub struct Export<'a> {
    pub reports: &'a [FiledReport],
    pub forms: &'a HashMap<FormId, Form>,
    pub copy_file: CopyFile<'a>,
    /// Times are given in this zone, with their offset.
    pub zone: TimeZone,
}

impl Export<'_> {
    /// Writes the tables and `reports.json`.
    pub fn write_tables(&self, folder: &Path) -> Result<(), ExportError> {
        let plain = Form::plain();
        let placed = |filed| PlacedReport::new(filed, self.forms, &plain);
        let reports: Vec<PlacedReport<'_>> = self.reports.iter().map(placed).collect();
        for (name, write) in tables::ALL {
            create(&folder.join(name), |file| write(&reports, &self.zone, file))?;
        }
        create(&folder.join("reports.json"), |file| json::write(&reports, file))
    }

    /// Writes each report's page and files, unless an earlier export has. `on_report` is told of
    /// each report once it is there.
    pub fn write_pages(
        &self,
        folder: &Path,
        on_report: &mut dyn FnMut(&FiledReport),
    ) -> Result<(), ExportError> {
        let plain = Form::plain();
        let printer = page::Printer::new(self.copy_file, &self.zone);
        let mut left_out = Vec::new();
        for filed in self.reports {
            let placed = PlacedReport::new(filed, self.forms, &plain);
            let page = folder.join(placed.page());
            let stamp = printer.stamp(&placed);
            if !(existing::ends_with(&page, &stamp) && placed.has_files_in(folder)) {
                let failures = self.copy_files(&placed, folder);
                // A page that lacks a file has no stamp, so the next export tries again.
                let stamp = if failures.is_empty() { &*stamp } else { "" };
                create(&page, |file| printer.print(&placed, stamp, file))?;
                left_out.extend(failures);
            }
            on_report(filed);
        }
        left_out.sort();
        if left_out.is_empty() { Ok(()) } else { Err(ExportError::FilesLeftOut(left_out)) }
    }

    /// Gives each file that could not be copied, with its cause.
    fn copy_files(&self, placed: &PlacedReport<'_>, folder: &Path) -> Vec<String> {
        let mut failures = Vec::new();
        for (path, file) in placed.files() {
            if !existing::holds(&folder.join(path), &file)
                && let Err(cause) = self.copy(file.id, &folder.join(path))
            {
                failures.push(format!("{path}: {cause}"));
            }
        }
        if failures.is_empty() {
            // Usually there is none to remove.
            placed.outdated_files(folder).iter().for_each(|path| _ = fs::remove_file(path));
        }
        failures
    }

    /// A file that cannot be read leaves nothing behind, and spares an earlier export's good copy.
    fn copy(&self, id: FileId, path: &Path) -> io::Result<()> {
        let partial = path.with_added_extension("partial");
        let copied = (self.copy_file)(id, &mut create_private(&partial)?);
        if copied.is_err() {
            fs::remove_file(&partial)?;
            return copied;
        }
        fs::rename(&partial, path)
    }
}

/// Writes a table that is not about reports, with the same care for spreadsheets.
pub fn write_table<const N: usize>(
    path: &Path,
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Result<(), ExportError> {
    create(path, |file| tables::write(file, header.map(String::from), rows.map(Vec::from)))
}

/// An export holds customers' data, so no other account may read it.
fn create_private(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    }
    File::options().write(true).create(true).truncate(true).mode(0o600).open(path)
}

fn create(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), ExportError> {
    let written = create_private(path).and_then(|mut file| write(&mut file));
    written.map_err(|cause| ExportError::Write { path: path.into(), cause })
}
