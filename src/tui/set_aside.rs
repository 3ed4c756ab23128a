//! Typing that was left with Esc, kept until its prompt is opened again.

use crate::language::Phrase;
use crate::work::{Target, UnsentText};

#[derive(Default)]
pub(super) struct SetAside {
    /// Notes, contacts and follow-ups, oldest first. The store holds the last of them too.
    work: Vec<Work>,
    /// From a prompt that queues nothing. It is forgotten when the page under it closes.
    fields: Option<Fields>,
}

/// The title tells a note from a follow-up on the same job.
pub(super) struct Work {
    pub(super) title: Phrase,
    pub(super) text: UnsentText,
}

pub(super) struct Fields {
    /// The prompt's title and its introduction.
    pub(super) prompt: [Phrase; 2],
    pub(super) texts: Vec<String>,
}

impl Work {
    fn is_for(&self, title: &Phrase, target: Target) -> bool {
        self.title == *title && self.text.target == target
    }
}

impl SetAside {
    pub(super) fn keep_work(&mut self, work: Work) {
        self.work.push(work);
    }

    pub(super) fn all_work(&self) -> &[Work] {
        &self.work
    }

    pub(super) fn work(&self, title: &Phrase, target: Target) -> Option<&UnsentText> {
        self.work.iter().find(|work| work.is_for(title, target)).map(|work| &work.text)
    }

    pub(super) fn forget_work(&mut self, title: &Phrase, target: Target) {
        self.work.retain(|work| !work.is_for(title, target));
    }

    pub(super) fn keep_fields(&mut self, fields: Fields) {
        self.fields = Some(fields);
    }

    pub(super) fn take_fields(&mut self, prompt: &[Phrase; 2]) -> Option<Vec<String>> {
        self.fields.take_if(|fields| fields.prompt == *prompt).map(|fields| fields.texts)
    }

    pub(super) fn forget_fields(&mut self) {
        self.fields = None;
    }
}
