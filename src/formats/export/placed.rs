//! A report, and the names of its page and files in an export.

use std::collections::{HashMap, HashSet};
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};

use super::existing;
use crate::common::limits::FILES;
use crate::common::text::safe_name;
use crate::common::{FileId, FileInfo, FormId};
use crate::forms::Form;
use crate::work::FiledReport;

/// A report, and the places in the export of its page and its files.
pub(super) struct PlacedReport<'a> {
    pub(super) filed: &'a FiledReport,
    pub(super) form: &'a Form,
    /// The name of its page without `.html`, and of the folder of its files.
    stem: String,
    /// Relative to the export's folder. A viewing copy's is that of its original, if that is held.
    pub(super) paths: HashMap<FileId, String>,
}

impl<'a> PlacedReport<'a> {
    pub(super) fn new(
        filed: &'a FiledReport,
        forms: &'a HashMap<FormId, Form>,
        plain: &'a Form,
    ) -> Self {
        // The end of an id is its random part.
        let tail = filed.report.report_id.0.as_u128() & 0xFFFF_FFFF_FFFF;
        let stem = format!("{}-{tail:012x}", safe_name(&filed.job_number));
        let path = |(number, file): (usize, &FileInfo)| {
            (file.id, file_path(&stem, number, &file.best(&filed.held_originals)))
        };
        let paths = (1..).zip(&filed.files).map(path).collect();
        let form = filed.report.form.as_ref().and_then(|id| forms.get(id)).unwrap_or(plain);
        Self { filed, form, stem, paths }
    }

    pub(super) fn page(&self) -> String {
        format!("{}.html", self.stem)
    }

    /// Each file as it is exported, with its path.
    pub(super) fn files(&self) -> impl Iterator<Item = (&String, FileInfo)> {
        let FiledReport { files, held_originals, .. } = self.filed;
        files.iter().map(|file| (&self.paths[&file.id], file.best(held_originals)))
    }

    pub(super) fn has_files_in(&self, folder: &Path) -> bool {
        self.files().all(|(path, file)| existing::has_length(&folder.join(path), file.bytes))
    }

    /// What an earlier export into `folder` wrote for this report, and is no longer part of it: a
    /// viewing copy whose original has arrived, or a file that an amendment has removed or moved.
    pub(super) fn outdated_files(&self, folder: &Path) -> Vec<PathBuf> {
        let current = HashSet::<PathBuf>::from_iter(self.paths.values().map(|it| folder.join(it)));
        let is_exported = |entry: &DirEntry| {
            let name = entry.file_name();
            let number = name.to_str().and_then(|name| Some(name.split_once('-')?.0));
            number.is_some_and(|number| number.parse().is_ok_and(|it: usize| it <= FILES))
        };
        let entries = fs::read_dir(folder.join("files").join(&self.stem)).into_iter().flatten();
        let exported = entries.flatten().filter(is_exported).map(|entry| entry.path());
        exported.filter(|path| !current.contains(path)).collect()
    }
}

fn file_path(stem: &str, number: usize, file: &FileInfo) -> String {
    format!("files/{stem}/{number}-{}", file.safe_name())
}
