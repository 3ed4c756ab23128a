//! Headings, paragraphs and labelled values, laid out as lines of a given width.

use super::text::{Line, width};
use crate::language::{Language, ToPhrase};
use crate::tui::canvas::cells;
use crate::tui::theme::Tone;

/// Lines of text, wrapped to a width.
pub(in crate::tui) struct Document {
    pub(in crate::tui) lines: Vec<Line>,
    width: usize,
    label_width: usize,
    pub(in crate::tui) language: Language,
}

impl Document {
    pub(in crate::tui) fn new(width: u16, language: Language) -> Self {
        Self { lines: Vec::new(), width: width.into(), label_width: 10, language }
    }

    pub(in crate::tui) fn say(&self, text: impl ToPhrase) -> String {
        self.language.say(text)
    }

    /// Sets the column at which the values of later fields start.
    pub(in crate::tui) fn labels(&mut self, width: usize) {
        self.label_width = width.min(self.width * 3 / 5);
    }

    pub(in crate::tui) fn line(&mut self, line: Line) {
        self.lines.push(line);
    }

    /// Adds an empty line, unless it would be the first line or follow another empty one.
    pub(in crate::tui) fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| line.width() > 0) {
            self.lines.push(Line::default());
        }
    }

    pub(in crate::tui) fn heading(&mut self, text: impl ToPhrase) {
        self.gap();
        let text = self.say(text);
        let rule = "─".repeat(self.width.saturating_sub(width(&text) + 1));
        self.line(Line::new(text, Tone::Accent).then(format!(" {rule}"), Tone::Faint));
    }

    /// Adds what `write` writes under a heading, or after an empty line if the title is empty. If
    /// it writes nothing, nothing is added.
    pub(in crate::tui) fn section(&mut self, title: impl ToPhrase, write: impl FnOnce(&mut Self)) {
        let mut body = Self::new(cells(self.width), self.language);
        write(&mut body);
        if body.lines.is_empty() {
            return;
        }
        if title.to_phrase().is_empty() {
            self.gap();
        } else {
            self.heading(title);
        }
        self.lines.append(&mut body.lines);
    }

    pub(in crate::tui) fn para(&mut self, text: impl ToPhrase, tone: Tone) {
        self.hanging(Line::default(), text, tone);
    }

    /// Adds a label and its value, unless the value is empty.
    pub(in crate::tui) fn field(&mut self, label: impl ToPhrase, value: impl ToPhrase, tone: Tone) {
        if value.to_phrase().is_empty() {
            return;
        }
        let mut label = Line::new(self.say(label), Tone::Quiet);
        if label.width() >= self.label_width {
            self.para(label.text(), Tone::Quiet);
            label = Line::default();
        }
        self.hanging(label.padded_to(self.label_width), value, tone);
    }

    /// Adds wrapped text after `lead`, with a hanging indent.
    pub(in crate::tui) fn hanging(&mut self, lead: Line, text: impl ToPhrase, tone: Tone) {
        self.hanging_line(lead, &Line::new(self.say(text), tone));
    }

    /// Adds wrapped text with `bar` at the start of every line.
    pub(in crate::tui) fn quote(&mut self, bar: &Line, text: impl ToPhrase, tone: Tone) {
        for row in self.wrapped(&Line::new(self.say(text), tone), bar.width()) {
            self.lines.push(bar.clone().join(row));
        }
    }

    /// As [`Document::hanging`], for text in several tones.
    pub(in crate::tui) fn hanging_line(&mut self, mut lead: Line, text: &Line) {
        let indent = lead.width();
        for row in self.wrapped(text, indent) {
            self.lines.push(std::mem::take(&mut lead).padded_to(indent).join(row));
        }
    }

    fn wrapped(&self, text: &Line, indent: usize) -> Vec<Line> {
        text.wrapped(self.width.saturating_sub(indent), self.language.direction())
    }

    /// Two texts side by side, or the right one first where there is no room for that.
    pub(in crate::tui) fn columns(&mut self, left: impl Fn(&mut Self), right: impl Fn(&mut Self)) {
        if self.width < 60 {
            right(self);
            return left(self);
        }
        let half = (self.width - 3) / 2;
        let mut first = Self::new(cells(half), self.language);
        let mut second = Self::new(cells(half), self.language);
        left(&mut first);
        right(&mut second);
        self.gap();
        for row in 0..first.lines.len().max(second.lines.len()) {
            let side =
                |doc: &mut Self| doc.lines.get_mut(row).map(std::mem::take).unwrap_or_default();
            let line = side(&mut first).padded_to(half).then(" │ ", Tone::Faint);
            self.lines.push(line.join(side(&mut second)));
        }
    }
}
