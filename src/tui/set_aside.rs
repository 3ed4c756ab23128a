//! Typing that was left with Esc, kept until its prompt is opened again.

use crate::language::Phrase;
use crate::work::UnsentText;

#[derive(Default)]
pub(super) struct SetAside {
    /// Notes, contacts and follow-ups, oldest first. The store holds them too.
    work: Vec<UnsentText>,
    /// From a prompt that queues nothing. It is forgotten when the page under it closes.
    fields: Option<Fields>,
}

pub(super) struct Fields {
    /// The prompt's title and its introduction.
    pub(super) prompt: [Phrase; 2],
    pub(super) texts: Vec<String>,
}

impl SetAside {
    pub(super) fn keep_work(&mut self, work: UnsentText) {
        self.work.push(work);
    }

    pub(super) fn all_work(&self) -> &[UnsentText] {
        &self.work
    }

    /// What was set aside for the same purpose as `text`.
    pub(super) fn work(&self, text: &UnsentText) -> Option<&UnsentText> {
        self.work.iter().find(|work| work.has_purpose_of(text))
    }

    pub(super) fn forget_work(&mut self, text: &UnsentText) {
        self.work.retain(|work| !work.has_purpose_of(text));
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
