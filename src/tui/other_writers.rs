//! Keeping an open report in step with what other screens do to its draft.
//!
//! The store merges the writers' changes by itself. This module only affects what is shown.

use std::collections::VecDeque;

use super::Intent;
use super::screen::ScreenContext;
use crate::common::JobRef;
use crate::language::{Phrase, phrase};
use crate::work::Draft;

/// An editor's draft as the store last gave or took it.
pub(super) struct StoreCopy {
    draft: Draft,
    /// The saves that are running, oldest first.
    saving: VecDeque<Draft>,
    /// The newer draft that was last asked for, so that one which fails to open is tried only once.
    asked_for: Option<Draft>,
    /// A change of form has been acknowledged, so the store may have moved the draft.
    pub(super) is_outdated: bool,
}

impl StoreCopy {
    pub(super) fn new(draft: Draft) -> Self {
        Self { draft, saving: VecDeque::new(), asked_for: None, is_outdated: false }
    }

    pub(super) fn draft(&self) -> &Draft {
        &self.draft
    }

    pub(super) fn save_begun(&mut self, draft: &Draft) {
        self.saving.push_back(draft.clone());
    }

    pub(super) fn save_ended(&mut self, result: &Result<(), Phrase>) {
        if let Some(draft) = self.saving.pop_front().filter(|_| result.is_ok()) {
            self.draft = draft;
        }
    }

    fn should_ask_for(&self, saved: &Draft) -> bool {
        let is_known = saved.report_id == self.draft.report_id
            && saved.form == self.draft.form
            && saved.says_the_same(&self.draft);
        !is_known && self.asked_for.as_ref() != Some(saved)
    }
}

/// Reloads the open draft if another screen has changed it and nothing here is unsaved. Returns the
/// job if its draft has gone.
pub(super) fn follow(job: JobRef, cx: &mut ScreenContext<'_>) -> Option<JobRef> {
    let editor = cx.world.drafts.get(job)?;
    if cx.world.pending.is_some() || !editor.is_saved() || !editor.imports().is_empty() {
        return None;
    }
    if editor.store_copy.is_outdated {
        // An amendment stays on the form of its visit.
        let follows_job = editor.draft().amends.is_none();
        cx.world.drafts.edit(job, |editor| editor.store_copy.is_outdated = false);
        if follows_job {
            cx.request(Intent::OpenDraft(job));
        }
        return None;
    }
    match cx.world.cache.saved_draft(job)? {
        Some(saved) if editor.store_copy.should_ask_for(saved) => {
            let saved = saved.clone();
            cx.world.drafts.edit(job, |editor| editor.store_copy.asked_for = Some(saved));
            cx.request(Intent::OpenDraft(job));
            None
        }
        None if editor.is_begun() => {
            cx.notify(phrase!("notice-draft-gone"));
            Some(job)
        }
        _ => None,
    }
}
