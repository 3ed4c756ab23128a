//! Copying unconfirmed work out in readable form. It is the one way that work leaves unencrypted.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::snapshot::OutboxSnapshot;
use crate::common::{FileInfo, FormId, JobRef, Now};
use crate::db::{self, Json};
use crate::device::store::error::AtPath;
use crate::device::store::records::jobs;
use crate::device::store::work::timers;
use crate::device::store::{Error, Result, Store, disk};
use crate::forms::Form;
use crate::outbox::{ItemError, Phase};
use crate::work::{CommandKind, Draft, ExportScope, ItemDetail, TextExport};

const TEXT_FILE: &str = "work.txt";

impl Store {
    /// Makes `folder`, whole or not at all, and gives the path of the text in it.
    pub fn export(&mut self, scope: ExportScope, folder: &Path, now: &Now) -> Result<PathBuf> {
        let mut export = self.describe(scope, now)?;
        if export.text.is_empty() {
            return Err(Error::NothingToExport);
        }
        if folder.exists() && !folder.read_dir().is_ok_and(|mut inside| inside.next().is_none()) {
            return Err(Error::InTheWay(folder.into()));
        }
        disk::create_folder(folder, |new| {
            for (name, file) in &export.files {
                export.text += &self.export_file(file, new, name)?;
            }
            disk::replace(&new.join(TEXT_FILE), |out| {
                out.write_all(export.text.as_bytes()).at(folder)
            })
        })?;
        Ok(folder.join(TEXT_FILE))
    }

    /// Writes a file, or its original if it has one. Gives what the text must say if it could not.
    fn export_file(&self, file: &FileInfo, folder: &Path, name: &str) -> Result<String> {
        let is_written =
            |file: &FileInfo, name: &str| match disk::replace(&folder.join(name), |out| {
                self.copy_file(file, out)
            }) {
                Err(Error::FileDamaged(_)) => Ok(false),
                copied => copied.map(|()| true),
            };
        if is_written(&file.as_attached(), name)? {
            return Ok(String::new());
        }
        let mut remark = format!("\n{name} is left out: this terminal's copy is damaged.\n");
        let copy_name = format!("{name}.viewing-copy.jpg");
        if file.original.is_some() && is_written(file, &copy_name)? {
            remark += &format!("{copy_name} is a smaller copy of it.\n");
        }
        Ok(remark)
    }

    fn describe(&self, scope: ExportScope, now: &Now) -> Result<TextExport> {
        let mut export = TextExport::default();
        if let ExportScope::Item(id) = scope {
            return self.describe_item(&self.item(id)?, &mut export).map(|()| export);
        }
        let is_wanted = |job| [ExportScope::All, ExportScope::Job(job)].contains(&scope);
        let drafts: Vec<Draft> =
            db::rows(&self.db, "SELECT body FROM drafts ORDER BY rowid", (), |row| {
                Json::at(row, "body")
            })?;
        for draft in drafts.iter().filter(|draft| is_wanted(draft.job)) {
            let job = jobs::load(&self.db, draft.job)?.job;
            let time = draft.time_spent(timers::timesheet(&self.db, draft.job)?, now.moment);
            let name = format!("{} {}", job.number, job.title);
            let form = self.form_unless_lost(draft.form.as_ref())?;
            export.add_draft(name.trim(), draft, form.as_deref(), time);
        }
        let mut items = self.all_items()?;
        items.retain(|item| !matches!(item.phase, Phase::Confirmed | Phase::Replaced));
        // A file is shown with its report, and alone only if no report has shown it.
        items.sort_by_key(|item| {
            (item.kind == CommandKind::AttachOriginal, item.kind == CommandKind::AttachFile)
        });
        let outbox = OutboxSnapshot::take(&self.db)?;
        for item in items.iter().filter(|item| is_wanted(JobRef(item.record.0))) {
            if item.error == Some(ItemError::Unreadable) {
                export.add_summary(item);
            } else {
                self.describe_item(&outbox.detail(&self.db, item.id)?, &mut export)?;
            }
        }
        Ok(export)
    }

    fn describe_item(&self, detail: &ItemDetail, export: &mut TextExport) -> Result<()> {
        let action = &detail.command.action;
        if action.attachment().is_some_and(|file| export.holds(file.id)) {
            return Ok(());
        }
        let form = action.report().and_then(|report| report.form.as_ref());
        export.add_item(detail, self.form_unless_lost(form)?.as_deref());
        Ok(())
    }

    fn form_unless_lost(&self, id: Option<&FormId>) -> Result<Option<Arc<Form>>> {
        match self.form(id) {
            Err(Error::Unknown(..)) => Ok(None),
            found => found.map(Some),
        }
    }
}
