//! Headings, paragraphs and labelled values, laid out as lines of a given width.

use super::text::{Line, width, wrap};
use crate::tui::canvas::cells;
use crate::tui::theme::Tone;

/// Lines of text, wrapped to a width.
pub(in crate::tui) struct Document {
    pub(in crate::tui) lines: Vec<Line>,
    width: usize,
    label_width: usize,
}

impl Document {
    pub(in crate::tui) fn new(width: u16) -> Self {
        Self { lines: Vec::new(), width: width.into(), label_width: 10 }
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

    pub(in crate::tui) fn heading(&mut self, text: &str) {
        self.gap();
        let rule = "─".repeat(self.width.saturating_sub(width(text) + 1));
        self.line(Line::new(text, Tone::Accent).then(format!(" {rule}"), Tone::Faint));
    }

    /// Adds what `write` writes under a heading, or after an empty line if the title is empty. If
    /// it writes nothing, nothing is added.
    pub(in crate::tui) fn section(&mut self, title: &str, write: impl FnOnce(&mut Self)) {
        let mut body = Self::new(cells(self.width));
        write(&mut body);
        if body.lines.is_empty() {
            return;
        }
        if title.is_empty() {
            self.gap();
        } else {
            self.heading(title);
        }
        self.lines.append(&mut body.lines);
    }

    pub(in crate::tui) fn para(&mut self, text: &str, tone: Tone) {
        self.hanging(Line::default(), text, tone);
    }

    /// Adds a label and its value, unless the value is empty.
    pub(in crate::tui) fn field(&mut self, label: &str, value: &str, tone: Tone) {
        if value.is_empty() {
            return;
        }
        let mut label = Line::new(label, Tone::Quiet);
        if label.width() >= self.label_width {
            let (text, _) = &label.spans()[0];
            self.para(text, Tone::Quiet);
            label = Line::default();
        }
        self.hanging(label.padded_to(self.label_width), value, tone);
    }

    /// Adds wrapped text after `lead`, with a hanging indent.
    pub(in crate::tui) fn hanging(&mut self, mut lead: Line, text: &str, tone: Tone) {
        let indent = lead.width();
        for row in wrap(text, self.width.saturating_sub(indent)) {
            let lead = std::mem::take(&mut lead).padded_to(indent);
            self.lines.push(lead.then(text[row].trim_end(), tone));
        }
    }

    /// Adds wrapped text with `bar` at the start of every line.
    pub(in crate::tui) fn quote(&mut self, bar: &Line, text: &str, tone: Tone) {
        for row in wrap(text, self.width.saturating_sub(bar.width())) {
            self.lines.push(bar.clone().then(text[row].trim_end(), tone));
        }
    }

    /// As [`Document::hanging`], for text in several tones.
    pub(in crate::tui) fn hanging_line(&mut self, mut lead: Line, text: &Line) {
        let indent = lead.width();
        let plain = String::from_iter(text.spans().iter().map(|(piece, _)| piece.as_str()));
        for row in wrap(&plain, self.width.saturating_sub(indent)) {
            let row = row.start..row.start + plain[row].trim_end().len();
            let mut line = std::mem::take(&mut lead).padded_to(indent);
            let mut start = 0;
            for (piece, tone) in text.spans() {
                let shared = row.start.max(start)..row.end.min(start + piece.len());
                if !shared.is_empty() {
                    line = line.then(&plain[shared], *tone);
                }
                start += piece.len();
            }
            self.lines.push(line);
        }
    }

    /// Two texts side by side, or the right one first where there is no room for that.
    pub(in crate::tui) fn columns(&mut self, left: impl Fn(&mut Self), right: impl Fn(&mut Self)) {
        if self.width < 60 {
            right(self);
            return left(self);
        }
        let half = (self.width - 3) / 2;
        let mut first = Self::new(cells(half));
        let mut second = Self::new(cells(half));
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
