//! Frames round a list, and round the sections of a page.

use ratatui::layout::{Margin, Rect};

use super::text::Line;
use crate::language::{Phrase, ToPhrase, sequence};
use crate::tui::canvas::{Canvas, padded, split_bottom, split_left, split_top};
use crate::tui::theme::{Appearance, Tone};

/// What a box's borders and their padding take of its width.
pub(in crate::tui) const BOX_MARGINS: usize = 4;

/// A narrow screen needs its columns for text, and frames of `+` and `|` are mere clutter.
pub(in crate::tui) fn has_frames(appearance: Appearance, area: Rect) -> bool {
    area.width >= 60 && area.height >= 12 && !appearance.ascii
}

/// The parts of a list's area.
pub(in crate::tui) struct ListFrame {
    /// The row for its title, its filters or its search.
    pub(in crate::tui) top: Rect,
    /// It includes the right border, over which the scrollbar is drawn.
    pub(in crate::tui) rows: Rect,
    /// The row for a caption. It is empty on a short screen.
    bottom: Rect,
}

impl ListFrame {
    /// Draws the border, where the screen has frames.
    pub(in crate::tui) fn draw(canvas: &mut Canvas, area: Rect) -> Self {
        let (top, rest) = split_top(area, 1);
        if has_frames(canvas.appearance, area) {
            canvas.panel(area, "", Tone::Faint);
            let (rows, bottom) = split_bottom(rest, 1);
            let inset = Margin::new(2, 0);
            return Self {
                top: top.inner(inset),
                rows: split_left(rows, 1).1,
                bottom: bottom.inner(inset),
            };
        }
        let (rows, bottom) = split_bottom(rest, (area.height > 14).into());
        Self { top: padded(top), rows, bottom: padded(bottom) }
    }

    pub(in crate::tui) fn title(&self, canvas: &mut Canvas, title: impl ToPhrase) {
        canvas.text(self.top, sequence![" ", title, " "], Tone::Strong);
    }

    /// Says what the list holds, and where in it the selection is.
    pub(in crate::tui) fn caption(
        &self,
        canvas: &mut Canvas,
        about: impl ToPhrase,
        position: Phrase,
    ) {
        let [about, position] = [canvas.say(about), canvas.say(position)].map(|text| {
            if text.is_empty() {
                Line::default()
            } else {
                Line::new(format!(" {text} "), Tone::Quiet)
            }
        });
        let rest = canvas.right(self.bottom, &position);
        canvas.line(rest, &about);
    }
}

/// Lines of text with a title, to be drawn in a frame.
pub(in crate::tui) struct TextBox {
    pub(in crate::tui) title: String,
    pub(in crate::tui) lines: Vec<Line>,
    /// It takes a share of the rows that its column has to spare.
    pub(in crate::tui) can_grow: bool,
}

impl TextBox {
    pub(in crate::tui) fn height(&self) -> usize {
        self.lines.len() + 2
    }

    fn framed(self, width: usize) -> Vec<Line> {
        let inside = width.saturating_sub(BOX_MARGINS);
        let title = Line::new("╭─", Tone::Faint).then(format!(" {} ", self.title), Tone::Accent);
        let rule = "─".repeat(width.saturating_sub(title.width() + 1));
        let mut lines = vec![title.then(format!("{rule}╮"), Tone::Faint)];
        for line in self.lines {
            let text = line.cut_to(inside).padded_to(inside);
            lines.push(Line::new("│ ", Tone::Faint).join(text).then(" │", Tone::Faint));
        }
        lines.push(Line::new(format!("╰{}╯", "─".repeat(inside + 2)), Tone::Faint));
        lines
    }
}

/// Boxes above one another. If they are shorter than `height`, they grow to fill it.
pub(in crate::tui) fn stack(mut boxes: Vec<TextBox>, width: usize, height: usize) -> Vec<Line> {
    let spare = height.saturating_sub(boxes.iter().map(TextBox::height).sum());
    for _ in 0..spare {
        let shortest = boxes.iter_mut().min_by_key(|text| (!text.can_grow, text.height()));
        if let Some(shortest) = shortest {
            shortest.lines.push(Line::default());
        }
    }
    boxes.into_iter().flat_map(|text| text.framed(width)).collect()
}
