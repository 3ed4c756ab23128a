//! Measures and wraps text a grapheme at a time, as a terminal draws it. ratatui's `Line` measures
//! whole strings, which counts an Arabic ligature as one cell, and its `Paragraph` does not say
//! where it wrapped, which a text cursor needs.

use std::ops::Range;

use ratatui::buffer::CellWidth;
use unicode_segmentation::UnicodeSegmentation;

use crate::common::text::harmless;
use crate::tui::theme::Tone;

/// One row of text, in pieces that each have a tone.
#[derive(Debug, Clone, Default, PartialEq)]
pub(in crate::tui) struct Line(Vec<(String, Tone)>);

impl Line {
    pub(in crate::tui) fn new(text: impl Into<String>, tone: Tone) -> Self {
        Self::default().then(text, tone)
    }

    pub(in crate::tui) fn then(mut self, text: impl Into<String>, tone: Tone) -> Self {
        self.0.push((text.into(), tone));
        self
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
        for (text, tone) in self.0 {
            let text = harmless(&text);
            for (at, grapheme) in text.grapheme_indices(true) {
                if width(grapheme) > room {
                    return cut.then(format!("{}…", &text[..at]), tone);
                }
                room -= width(grapheme);
            }
            cut = cut.then(text, tone);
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
            && let Some((text, _)) = self.0.last_mut()
        {
            text.truncate(text.trim_end().len());
        }
        self
    }

    pub(in crate::tui) fn text(&self) -> String {
        self.0.iter().map(|(text, _)| text.as_str()).collect()
    }

    pub(in crate::tui) fn spans(&self) -> &[(String, Tone)] {
        &self.0
    }

    pub(in crate::tui) fn width(&self) -> usize {
        self.0.iter().map(|(text, _)| width(text)).sum()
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
