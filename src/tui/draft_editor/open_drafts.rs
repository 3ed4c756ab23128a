//! All the open drafts, and when each is saved.
//!
//! An editor outlives its screen for as long as it holds anything that the store does not, so
//! leaving a report never loses a change or an import.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{AttachmentSlot, DraftEditor, Importing};
use crate::common::{FileInfo, JobRef, Moment};
use crate::language::{Phrase, phrase};
use crate::tui::Settings;
use crate::tui::autosave::{Autosave, UnsentTextAutosave};
use crate::tui::{AttachmentSource, AutosaveSubject, Effect, ImportId, OpenedDraft};

#[derive(Default)]
pub(in crate::tui) struct DraftEditors {
    open: BTreeMap<JobRef, DraftEditor>,
    imports_begun: u64,
    pub(in crate::tui) unsent_text: UnsentTextAutosave,
}

impl DraftEditors {
    /// An editor that is still open keeps whatever it has yet to save.
    pub(in crate::tui) fn open(&mut self, opened: OpenedDraft, settings: &Settings) {
        let job = opened.draft.job;
        match self.open.get_mut(&job) {
            Some(editor) => editor.reload(opened),
            None => _ = self.open.insert(job, DraftEditor::new(opened, settings)),
        }
    }

    pub(in crate::tui) fn follow_language(&mut self, settings: &Settings) {
        self.open.values_mut().for_each(|editor| editor.follow_language(settings));
    }

    pub(in crate::tui) fn get(&self, job: JobRef) -> Option<&DraftEditor> {
        self.open.get(&job)
    }

    pub(in crate::tui) fn edit(&mut self, job: JobRef, edit: impl FnOnce(&mut DraftEditor)) {
        if let Some(editor) = self.open.get_mut(&job) {
            edit(editor);
        }
    }

    /// Drops an editor whose draft is gone, and stops its imports.
    pub(in crate::tui) fn forget(&mut self, job: JobRef) -> Vec<Effect> {
        let imports = self.open.remove(&job).into_iter().flat_map(|editor| editor.imports);
        imports.map(|import| Effect::CancelImport(import.id)).collect()
    }

    /// Saves what is due, and at once what is no longer on a screen.
    pub(in crate::tui) fn autosave(&mut self, on_screen: &[JobRef], now: Moment) -> Vec<Effect> {
        self.open.retain(|job, editor| {
            if !on_screen.contains(job) {
                editor.saves.hurry();
            }
            on_screen.contains(job) || !editor.is_saved() || !editor.imports.is_empty()
        });
        self.save(|saves| saves.take_due(now))
    }

    pub(in crate::tui) fn flush(&mut self) -> Vec<Effect> {
        self.save(Autosave::take)
    }

    fn save(&mut self, should_save: impl Fn(&mut Autosave) -> bool) -> Vec<Effect> {
        let draft =
            |editor: &mut DraftEditor| should_save(&mut editor.saves).then(|| editor.save());
        self.open
            .values_mut()
            .filter_map(draft)
            .chain(self.unsent_text.save(&should_save))
            .collect()
    }

    fn saves(&self) -> impl Iterator<Item = &Autosave> {
        self.open.values().map(|editor| &editor.saves).chain([&self.unsent_text.saves])
    }

    pub(in crate::tui) fn next_save(&self, now: Moment) -> Option<Duration> {
        self.saves().filter_map(|saves| saves.due_in(now)).min()
    }

    pub(in crate::tui) fn saved(
        &mut self,
        what: AutosaveSubject,
        result: Result<(), Phrase>,
        now: Moment,
    ) {
        match what {
            AutosaveSubject::Draft(job) => self.edit(job, |editor| {
                editor.store_copy.save_ended(&result);
                editor.saves.saved(result, now);
            }),
            AutosaveSubject::UnsentText => self.unsent_text.saves.saved(result, now),
        }
    }

    pub(in crate::tui) fn failure(&self) -> Option<&Phrase> {
        self.saves().find_map(|saves| saves.failure.as_ref())
    }

    pub(in crate::tui) fn imports(&self) -> impl Iterator<Item = &Importing> {
        self.open.values().flat_map(|editor| &editor.imports)
    }

    pub(in crate::tui) fn import(
        &mut self,
        job: JobRef,
        slot: AttachmentSlot,
        source: AttachmentSource,
    ) -> Effect {
        self.imports_begun += 1;
        let id = ImportId(self.imports_begun);
        let name = match &source {
            AttachmentSource::File { path, .. } => {
                path.file_name().unwrap_or_default().display().to_string().into()
            }
            AttachmentSource::Camera { .. } => phrase!("attach-camera"),
            AttachmentSource::Signature(_) => phrase!("attach-signature"),
        };
        self.edit(job, |editor| {
            editor.imports.push(Importing { id, slot, name, done: 0, total: 0 })
        });
        Effect::Import(id, source)
    }

    pub(in crate::tui) fn importing(&mut self, id: ImportId, done: u64, total: u64) {
        let mut imports = self.open.values_mut().flat_map(|editor| &mut editor.imports);
        if let Some(import) = imports.find(|import| import.id == id) {
            import.done = done;
            import.total = total;
        }
    }

    /// Puts a copied file in its place. An import that was cancelled has none, and is ignored.
    pub(in crate::tui) fn imported(
        &mut self,
        id: ImportId,
        result: Result<FileInfo, Phrase>,
    ) -> Result<(), Phrase> {
        for editor in self.open.values_mut() {
            if let Some(import) = editor.take_import(id) {
                let attached = result.and_then(|file| editor.attach(&import.slot, file));
                return attached.map_err(|why| phrase!("attach-failed", name = import.name, why));
            }
        }
        Ok(())
    }
}
