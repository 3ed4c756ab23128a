//! A text in the viewer. It may be a whole manual, so it is wrapped once for each width and not
//! for each frame.

use std::cell::{Cell, RefCell};

use ratatui::layout::Rect;

use crate::tui::canvas::{Canvas, padded, split_right};
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::theme::Tone;
use crate::tui::widgets::list::scrollbar;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::Line;

pub(super) struct TextView {
    text: Line,
    /// The rows at the width of `area`.
    rows: RefCell<Vec<Line>>,
    /// Where it was last drawn.
    area: Cell<Rect>,
    top: Cell<usize>,
}

impl TextView {
    pub(super) fn new(text: &str) -> Self {
        // A form feed ends each page of a PDF's text.
        let text = text.replace("\r\n", "\n").replace(['\r', '\x0c'], "\n").replace('\t', "    ");
        let text = Line::new(text, Tone::Plain);
        Self { text, rows: RefCell::default(), area: Cell::default(), top: Cell::default() }
    }

    pub(super) fn offers() -> Vec<Offer> {
        Page::offers(Vec::new())
    }

    /// Scrolls, and returns any other action.
    pub(super) fn navigate(&mut self, action: KeyAction) -> Option<KeyAction> {
        let top = self.top.get();
        let page = usize::from(self.area.get().height);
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

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inside = padded(area);
        if self.area.replace(inside).width != inside.width {
            self.rows.replace(
                self.text.wrapped(inside.width.into(), canvas.appearance.language.direction()),
            );
        }
        let rows = self.rows.borrow();
        let height = usize::from(inside.height);
        let top = self.top.get().min(rows.len().saturating_sub(height));
        self.top.set(top);
        canvas.lines(inside, &rows[top..]);
        scrollbar(canvas, split_right(area, 1).1, top, height, rows.len());
    }
}
