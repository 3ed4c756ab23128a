//! One field of a prompt, which is typed in or chosen from.

use crate::language::{Phrase, ToPhrase, phrase};
use crate::tui::QueryAnswer;
use crate::tui::message::QueryKind;
use crate::tui::widgets::text_input::{Shape, TextInput};
use crate::tui::world::World;

/// Says what some text is taken to mean, or why it cannot be read.
type Reader = Box<dyn Fn(&str) -> Result<Phrase, Phrase>>;

pub(in crate::tui::screens) struct Field {
    pub(super) label: Phrase,
    pub(super) placeholder: Phrase,
    pub(super) input: TextInput,
    pub(super) initial: String,
    pub(super) kind: FieldKind,
    reader: Option<Reader>,
}

/// How a field is filled in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum FieldKind {
    Typed,
    /// The name of one of the office's forms is chosen.
    Form,
    /// One of these values is chosen, by its label.
    Choice(Vec<(&'static str, Phrase)>),
}

impl Field {
    pub(in crate::tui::screens) fn new(label: Phrase, shape: Shape, text: &str) -> Self {
        let input = TextInput::new(shape, text);
        Self {
            label,
            placeholder: Phrase::EMPTY,
            input,
            initial: text.into(),
            kind: FieldKind::Typed,
            reader: None,
        }
    }

    pub(in crate::tui::screens) fn line(label: Phrase, text: &str) -> Self {
        Self::new(label, Shape::Line, text)
    }

    pub(in crate::tui::screens) fn form(name: &str) -> Self {
        Self { kind: FieldKind::Form, ..Self::line(phrase!("prompt-form"), name) }
    }

    pub(in crate::tui::screens) fn choice(
        label: Phrase,
        among: Vec<(&'static str, Phrase)>,
        chosen: &str,
    ) -> Self {
        Self { kind: FieldKind::Choice(among), ..Self::line(label, chosen) }
    }

    pub(super) fn is_chosen(&self) -> bool {
        self.kind != FieldKind::Typed
    }

    /// Each value that can be chosen, with what it is called.
    pub(super) fn choices<'a>(&self, world: &'a World) -> Vec<(&'a str, Phrase)> {
        match &self.kind {
            FieldKind::Typed => Vec::new(),
            FieldKind::Form => {
                let forms = forms(world).iter().map(|(name, title)| (&**name, title.to_phrase()));
                [("", phrase!("prompt-plain-report"))].into_iter().chain(forms).collect()
            }
            FieldKind::Choice(among) => among.clone(),
        }
    }

    pub(in crate::tui::screens) fn with_placeholder(self, placeholder: Phrase) -> Self {
        Self { placeholder, ..self }
    }

    /// The field shows what `read` makes of its text, and refuses what that cannot read.
    pub(in crate::tui::screens) fn read_by(
        self,
        read: impl Fn(&str) -> Result<Phrase, Phrase> + 'static,
    ) -> Self {
        Self { reader: Some(Box::new(read)), ..self }
    }

    /// What its text means. That is empty if the text is, or if it needs no reading.
    pub(super) fn meaning(&self) -> Result<Phrase, Phrase> {
        let text = self.input.text().trim();
        let reader = self.reader.as_ref().filter(|_| !text.is_empty());
        reader.map_or(Ok(Phrase::EMPTY), |read| read(text))
    }

    pub(super) fn height(&self) -> u16 {
        if self.input.shape() == Shape::Lines { 4 } else { 1 }
    }
}

fn forms(world: &World) -> &[(String, String)] {
    match world.cache.latest(QueryKind::Forms) {
        Some(QueryAnswer::Forms(forms)) => forms,
        _ => &[],
    }
}
