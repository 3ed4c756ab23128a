//! Measures and wraps text a grapheme at a time, as a terminal draws it. ratatui's `Line` measures
//! whole strings, which counts an Arabic ligature as one cell, and its `Paragraph` does not say
//! where it wrapped, which a text cursor needs.

use std::ops::Range;

use ratatui::buffer::CellWidth;
use unicode_bidi::Level;
use unicode_segmentation::UnicodeSegmentation;

use crate::common::text::harmless;
use crate::language::Direction;
use crate::language::direction::has_right_to_left;
use crate::tui::bidi::Paragraph;
use crate::tui::theme::Tone;

/// One row of text, in pieces that each have a tone.
#[derive(Debug, Clone, Default, PartialEq)]
pub(in crate::tui) struct Line(Vec<Span>);

/// Spans follow each other in the screen's direction, and each runs its own way within.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::tui) struct Span {
    pub(in crate::tui) text: String,
    pub(in crate::tui) tone: Tone,
    /// For a part of a wrapped paragraph, the bidi level of each byte. Otherwise it is empty.
    pub(in crate::tui) levels: Vec<Level>,
    /// It is ordered together with the span before it, as one sentence in two tones is.
    pub(in crate::tui) continues: bool,
}

impl Line {
    pub(in crate::tui) fn new(text: impl Into<String>, tone: Tone) -> Self {
        Self::default().then(text, tone)
    }

    pub(in crate::tui) fn then(mut self, text: impl Into<String>, tone: Tone) -> Self {
        self.0.push(Span { text: text.into(), tone, levels: Vec::new(), continues: false });
        self
    }

    /// Adds a dot and then `text`, unless that is empty.
    pub(in crate::tui) fn then_dotted(self, text: impl Into<String>, tone: Tone) -> Self {
        let text = text.into();
        if text.is_empty() { self } else { self.then(" · ", tone).then(text, tone) }
    }

    pub(in crate::tui) fn join(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// The lines that are not empty, with a space between each two.
    pub(in crate::tui) fn spaced(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = parts.into_iter().filter(|part| part.width() > 0);
        parts.reduce(|all, next| all.then(" ", Tone::Plain).join(next)).unwrap_or_default()
    }

    /// Ends it with an ellipsis if it is wider than `max_width`.
    pub(in crate::tui) fn cut_to(self, max_width: usize) -> Self {
        if self.width() <= max_width {
            return self;
        }
        let mut cut = Self::default();
        let Some(mut room) = max_width.checked_sub(1) else { return cut };
        for span in self.0 {
            let Span { text, tone, .. } = &span;
            for (at, grapheme) in text.grapheme_indices(true) {
                if width(grapheme) > room {
                    return cut.then(format!("{}…", &text[..at]), *tone);
                }
                room -= width(grapheme);
            }
            cut.0.push(span);
        }
        cut
    }

    /// Adds spaces up to a column.
    pub(in crate::tui) fn padded_to(self, column: usize) -> Self {
        let room = column.saturating_sub(self.width());
        self.then(" ".repeat(room), Tone::Plain)
    }

    /// Removes its trailing spaces if it is wider than `width`.
    pub(in crate::tui) fn trimmed_to(mut self, width: u16) -> Self {
        if self.width() > width.into()
            && let Some(Span { text, .. }) = self.0.last_mut()
        {
            text.truncate(text.trim_end().len());
        }
        self
    }

    /// Its text as paragraphs, wrapped to rows. Each is ordered whole, so that a row which begins
    /// with a Latin word or a figure still runs as its paragraph does.
    pub(in crate::tui) fn wrapped(&self, max_width: usize, screen: Direction) -> Vec<Self> {
        let text = self.text();
        let needs_ordering = screen == Direction::RightToLeft || has_right_to_left(&text);
        let mut lines = Vec::new();
        for rows in wrap(&text, max_width).chunk_by(|row, next| row.end == next.start) {
            let start = rows[0].start;
            let whole = &text[start..rows[rows.len() - 1].end];
            let paragraph = needs_ordering.then(|| Paragraph::new(whole, screen));
            for row in rows {
                let row = row.start..row.start + text[row.clone()].trim_end().len();
                let levels =
                    paragraph.as_ref().map(|it| it.levels(row.start - start..row.end - start));
                lines.push(self.part(row, &levels.unwrap_or_default()));
            }
        }
        lines
    }

    /// Some bytes of its text, with their tones and with these levels, if there are any.
    fn part(&self, bytes: Range<usize>, levels: &[Level]) -> Self {
        let mut spans = Vec::new();
        let mut start = 0;
        for Span { text, tone, .. } in &self.0 {
            let shared = bytes.start.max(start)..bytes.end.min(start + text.len());
            if !shared.is_empty() {
                let levels = levels.get(shared.start - bytes.start..shared.end - bytes.start);
                spans.push(Span {
                    text: text[shared.start - start..shared.end - start].into(),
                    tone: *tone,
                    levels: levels.unwrap_or_default().to_vec(),
                    continues: levels.is_some() && !spans.is_empty(),
                });
            }
            start += text.len();
        }
        Self(spans)
    }

    pub(in crate::tui) fn text(&self) -> String {
        self.0.iter().map(|span| span.text.as_str()).collect()
    }

    pub(in crate::tui) fn spans(&self) -> &[Span] {
        &self.0
    }

    pub(in crate::tui) fn width(&self) -> usize {
        self.0.iter().map(|span| width(&span.text)).sum()
    }
}

/// The cells that text takes once it is made harmless.
pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    harmless(text).graphemes(true).map(|grapheme| usize::from(grapheme.cell_width())).sum()
}

/// The rows that text takes: broken at line ends, then after spaces, then anywhere.
///
/// A row keeps the space that it was broken at, so with the line ends the rows cover every byte.
pub(in crate::tui) fn wrap(text: &str, max_width: usize) -> Vec<Range<usize>> {
    let mut rows = Vec::new();
    let mut offset = 0;
    for line in text.split('\n') {
        let mut start = offset;
        let mut used = 0;
        for word in line.split_inclusive(' ') {
            let needed = width(word.trim_end_matches(' '));
            if used > 0 && used + needed > max_width {
                rows.push(start..offset);
                start = offset;
                used = 0;
            }
            if needed > max_width {
                for (at, grapheme) in word.grapheme_indices(true) {
                    if used > 0 && used + width(grapheme) > max_width && grapheme != " " {
                        rows.push(start..offset + at);
                        start = offset + at;
                        used = 0;
                    }
                    used += width(grapheme);
                }
            } else {
                used += width(word);
            }
            offset += word.len();
        }
        rows.push(start..offset);
        offset += 1;
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str, max_width: usize) -> Vec<&str> {
        wrap(text, max_width).into_iter().map(|row| &text[row]).collect()
    }

    #[test]
    fn width_counts_cells_and_not_ligatures() {
        assert_eq!(["سلام", "e\u{301}", "冷却", "a\x1b"].map(width), [4, 1, 4, 2]);
    }

    #[test]
    fn text_breaks_at_line_ends_then_spaces_then_anywhere() {
        assert_eq!(
            rows("one two three\n\nabcdefghij", 7),
            ["one two ", "three", "", "abcdefg", "hij"]
        );
        assert_eq!(rows("冷却水泵", 5), ["冷却", "水泵"]);
        assert_eq!(rows("ab", 0), ["a", "b"]);
    }
}
