//! Scrolling through lines of text, and the scrollbar.

use std::cell::Cell;

use ratatui::layout::Rect;

use super::text::Line;
use crate::tui::canvas::{Canvas, cells, split_top};
use crate::tui::keymap::KeyAction;
use crate::tui::theme::Tone;

/// How far some lines are scrolled.
#[derive(Default)]
pub(in crate::tui) struct Scroll {
    /// Drawing keeps it within the lines.
    top: Cell<usize>,
    /// How many rows there was room for when they were last drawn.
    height: Cell<usize>,
}

impl Scroll {
    /// Scrolls, and returns any other action.
    pub(in crate::tui) fn navigate(&mut self, action: KeyAction) -> Option<KeyAction> {
        let top = self.top.get();
        let page = self.height.get();
        self.top.set(match action {
            KeyAction::Up => top.saturating_sub(1),
            KeyAction::Down => top.saturating_add(1),
            KeyAction::PageUp => top.saturating_sub(page),
            KeyAction::PageDown => top.saturating_add(page),
            KeyAction::First => 0,
            KeyAction::Last => usize::MAX,
            other => return Some(other),
        });
        None
    }

    /// Draws the lines that are in sight in `area`, and the scrollbar in `gutter`.
    pub(in crate::tui) fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        gutter: Rect,
        lines: &[Line],
    ) {
        let height = usize::from(area.height);
        let top = self.top.get().min(lines.len().saturating_sub(height));
        self.top.set(top);
        self.height.set(height);
        canvas.lines(area, &lines[top..]);
        scrollbar(canvas, gutter, top, height, lines.len());
    }
}

/// Draws a scrollbar, unless all `len` rows are shown.
pub(super) fn scrollbar(canvas: &mut Canvas, area: Rect, top: usize, shown: usize, len: usize) {
    if shown >= len {
        return;
    }
    let height = usize::from(area.height);
    let size = (height * shown / len).max(1);
    let start = cells(height.saturating_sub(size) * top / (len - shown));
    let (_, below_start) = split_top(area, start);
    let (thumb, _) = split_top(below_start, cells(size));
    canvas.repeat(thumb, "┃", Tone::Accent);
}
