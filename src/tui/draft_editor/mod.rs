//! One open draft: its answers, and the files on their way into it.

mod open_drafts;

pub(super) use self::open_drafts::DraftEditors;
use super::Settings;
use super::autosave::Autosave;
use super::other_writers::StoreCopy;
use super::{Effect, ImportId, OpenedDraft};
use crate::common::{FileId, FileInfo, Time};
use crate::forms::{ASSETS, Answer, Answers, AssetRow, Cause, FilledForm, Kind, Role, Row};
use crate::language::{Language, Phrase, phrase};
use crate::work::{Draft, ReportText, SignOff};

pub(super) struct DraftEditor {
    draft: Draft,
    filled_form: FilledForm,
    rows: Vec<Row>,
    /// For an amendment, what the report says so far.
    pub(super) amended: Option<ReportText>,
    /// The job's assets, if the server takes a form that is answered for each.
    assets: Option<Vec<AssetRow>>,
    /// Which of the form's languages is shown.
    language: Option<String>,
    screen_language: Language,
    imports: Vec<Importing>,
    /// Something has been entered. Merely looking at a report leaves no draft behind.
    begun: bool,
    saves: Autosave,
    pub(super) store_copy: StoreCopy,
    /// It has been to review, so missing answers are now shown as errors.
    pub(super) reviewed: bool,
    /// A pop-up has answered the selected question, so the report should select the next one.
    pub(super) moves_on: bool,
}

/// A file that is being copied into the store.
pub(super) struct Importing {
    pub(super) id: ImportId,
    pub(super) slot: AttachmentSlot,
    pub(super) name: Phrase,
    pub(super) done: u64,
    pub(super) total: u64,
}

/// Where in a report a file goes.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum AttachmentSlot {
    Question { path: String, kind: Kind },
    SignOff,
}

impl DraftEditor {
    fn new(opened: OpenedDraft, settings: &Settings) -> Self {
        let OpenedDraft { draft, form, context, amended, assets, .. } = opened;
        let filled_form = FilledForm::new(form, draft.answers.clone(), context);
        let mut editor = Self {
            rows: Vec::new(),
            begun: !draft.place.is_empty(),
            store_copy: StoreCopy::new(draft.clone()),
            draft,
            filled_form,
            amended,
            assets,
            language: None,
            screen_language: Language::ENGLISH,
            imports: Vec::new(),
            saves: Autosave::default(),
            reviewed: false,
            moves_on: false,
        };
        editor.follow_language(settings);
        editor
    }

    fn follow_language(&mut self, settings: &Settings) {
        self.language = settings.language_of(self.filled_form.form()).map(String::from);
        self.screen_language = settings.appearance.language;
        self.relabel();
    }

    fn relabel(&mut self) {
        self.filled_form.show_own_labels_in(self.screen_language);
        self.filled_form.set_language(self.language.clone());
        self.rows = self.filled_form.rows();
    }

    /// Loads the store's draft, and applies any unsaved changes on top of it.
    fn reload(&mut self, opened: OpenedDraft) {
        let OpenedDraft { draft: stored, form, context, amended, .. } = opened;
        self.amended = amended;
        self.draft = if self.is_saved() {
            self.begun = !stored.place.is_empty();
            Draft { place: self.draft.place.clone(), ..stored.clone() }
        } else {
            self.snapshot().merged_into(self.store_copy.draft(), &stored)
        };
        self.store_copy = StoreCopy::new(stored);
        self.filled_form = FilledForm::new(form, self.draft.answers.clone(), context);
        self.relabel();
    }

    fn save(&mut self) -> Effect {
        let draft = self.snapshot();
        self.store_copy.save_begun(&draft);
        Effect::SaveDraft(draft)
    }

    /// Its answers are out of date: the current ones are in [`DraftEditor::filled_form`].
    pub(super) fn draft(&self) -> &Draft {
        &self.draft
    }

    pub(super) fn filled_form(&self) -> &FilledForm {
        &self.filled_form
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// What stops a row from being sent. A blank does not, on a visit that left the job unfinished.
    pub(super) fn problem<'a>(&self, row: &'a Row) -> Option<&'a Cause> {
        let is_allowed_blank = |cause: &&Cause| {
            matches!(cause, Cause::Required(_)) && !self.draft.demands_everything()
        };
        row.problem.as_ref().filter(|cause| !is_allowed_blank(cause))
    }

    pub(super) fn language(&self) -> Option<&str> {
        self.language.as_deref()
    }

    pub(super) fn screen_language(&self) -> Language {
        self.screen_language
    }

    pub(super) fn imports(&self) -> &[Importing] {
        &self.imports
    }

    /// The files that are being copied into the question at this path.
    pub(super) fn imports_into(&self, question: &str) -> impl Iterator<Item = &Importing> {
        self.imports.iter().filter(move |import| {
            matches!(&import.slot, AttachmentSlot::Question { path, .. } if path == question)
        })
    }

    pub(super) fn file(&self, id: FileId) -> Option<&FileInfo> {
        self.draft.files.iter().find(|file| file.id == id)
    }

    pub(super) fn flag(&self, path: &str) -> Option<&str> {
        self.draft.flags.iter().find(|flag| flag.question == path).map(|flag| &*flag.reason)
    }

    pub(super) fn is_begun(&self) -> bool {
        self.begun
    }

    pub(super) fn is_saved(&self) -> bool {
        self.saves.is_saved()
    }

    pub(super) fn has_failed(&self) -> bool {
        self.saves.failure.is_some()
    }

    /// The draft as it now stands, with only the files that something in it names.
    pub(super) fn snapshot(&self) -> Box<Draft> {
        let mut draft = Draft { answers: self.filled_form.typed().clone(), ..self.draft.clone() };
        draft.keep_named_files();
        Box::new(draft)
    }

    pub(super) fn change(&mut self, change: impl FnOnce(&mut Draft)) {
        self.edit(|_, draft| change(draft));
    }

    pub(super) fn fill(&mut self, fill: impl FnOnce(&mut FilledForm, &mut Draft)) {
        self.edit(fill);
        self.rows = self.filled_form.rows();
    }

    /// An edit after signing keeps the signature, since the customer may have left. It marks the
    /// sign-off as changed, so that it does not seem to cover what they never saw.
    fn edit(&mut self, edit: impl FnOnce(&mut FilledForm, &mut Draft)) {
        let before = self.signed_content();
        edit(&mut self.filled_form, &mut self.draft);
        self.begun = true;
        self.saves.changed = true;
        if before.zip(self.signed_content()).is_some_and(|(before, after)| before != after)
            && let Some(SignOff::Signed { changed_since, .. }) = &mut self.draft.sign_off
        {
            *changed_since = true;
        }
    }

    /// What the customer has signed for, if there is a signature that still covers the report.
    fn signed_content(&self) -> Option<impl PartialEq + use<>> {
        let sign_off = &self.draft.sign_off;
        let is_signed = matches!(sign_off, Some(SignOff::Signed { changed_since: false, .. }));
        is_signed.then(|| self.draft.signed_content(self.filled_form.typed().clone()))
    }

    /// Sets an answer, and removes the flag that explained the previous one.
    pub(super) fn answer(&mut self, path: &str, answer: Answer) {
        self.fill(|filled_form, draft| {
            filled_form.set(path, answer);
            draft.flags.retain(|flag| flag.question != path);
        });
    }

    /// Brings the form's clock up to date, as submitting will.
    pub(super) fn review(&mut self, now: Time) {
        self.filled_form.set_now(self.draft.form_time(now));
        self.rows = self.filled_form.rows();
        self.reviewed = true;
    }

    pub(super) fn set_place(&mut self, place: &str) {
        if self.draft.place != place {
            self.draft.place = place.into();
            self.saves.changed |= self.begun;
        }
    }

    pub(super) fn can_name_assets(&self) -> bool {
        self.assets.is_some() && self.imports.is_empty()
    }

    /// Goes to the list of assets. A form that was answered once is from now on answered for each.
    pub(super) fn go_to_assets(&mut self) {
        if self.filled_form.form().is_for_each_asset() {
            return self.set_place(ASSETS);
        }
        let assets = self.assets.clone().unwrap_or_default();
        self.fill(|filled_form, draft| {
            if filled_form.answer_for_each(&assets, &mut draft.flags) {
                draft.form = Some(filled_form.form().id.clone());
            }
        });
        self.relabel();
        let name = self.rows.iter().find(|row| row.role == Role::Question);
        self.set_place(&name.map(|row| row.path.clone()).unwrap_or_default());
    }

    pub(super) fn next_language(&mut self) {
        let form = self.filled_form.form().clone();
        let languages = form.languages();
        let shown = self.language.as_deref().or(form.default_language.as_deref());
        let at = languages.iter().position(|name| *name == shown.unwrap_or("default"));
        let next = languages.iter().cycle().nth(at.unwrap_or(0) + 1);
        self.language = next.map(ToString::to_string);
        self.relabel();
    }

    pub(super) fn take_import(&mut self, id: ImportId) -> Option<Importing> {
        let at = self.imports.iter().position(|import| import.id == id)?;
        Some(self.imports.remove(at))
    }

    fn attach(&mut self, slot: &AttachmentSlot, file: FileInfo) -> Result<(), Phrase> {
        match slot {
            AttachmentSlot::SignOff => {
                if let Some(SignOff::Signed { signature, .. }) = &mut self.draft.sign_off {
                    *signature = Some(file.id);
                }
            }
            AttachmentSlot::Question { kind, .. }
                if *kind != Kind::File && !file.media_type.is_image() =>
            {
                return Err(phrase!("attach-needs-picture"));
            }
            AttachmentSlot::Question { path, kind } => {
                // The question may be hidden by now, so its answer is not read from the rows.
                let earlier =
                    typed_at(self.filled_form.typed(), path).filter(|_| *kind != Kind::Signature);
                let files = earlier.into_iter().flat_map(Answer::files).chain([file.id]);
                self.answer(path, Answer::of_files(files.collect::<Vec<_>>()));
            }
        }
        self.change(|draft| draft.files.push(file));
        self.saves.hurry();
        Ok(())
    }
}

/// What was typed at a path such as `units[2]/photo`.
fn typed_at<'a>(answers: &'a Answers, path: &str) -> Option<&'a Answer> {
    let Some((row, rest)) = path.split_once("]/") else { return answers.get(path) };
    let (repeat, number) = row.split_once('[')?;
    let Answer::Rows(rows) = answers.get(repeat)? else { return None };
    typed_at(rows.get(number.parse::<usize>().ok()?.checked_sub(1)?)?, rest)
}
