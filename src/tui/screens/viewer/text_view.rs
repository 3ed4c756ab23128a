//! A text in the viewer. It may be a whole manual, so it is wrapped once for each width and not
//! for each frame.

use std::cell::{Cell, RefCell};

use ratatui::layout::Rect;

use crate::tui::canvas::{Canvas, padded, split_right};
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::theme::Tone;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::scroll::Scroll;
use crate::tui::widgets::text::Line;

pub(super) struct TextView {
    text: Line,
    /// The text, wrapped to `width`.
    rows: RefCell<Vec<Line>>,
    width: Cell<u16>,
    scroll: Scroll,
}

impl TextView {
    pub(super) fn new(text: &str) -> Self {
        // A form feed ends each page of a PDF's text.
        let text = text.replace("\r\n", "\n").replace(['\r', '\x0c'], "\n").replace('\t', "    ");
        let text = Line::new(text, Tone::Plain);
        Self { text, rows: RefCell::default(), width: Cell::default(), scroll: Scroll::default() }
    }

    pub(super) fn offers() -> Vec<Offer> {
        Page::offers(Vec::new())
    }

    /// Scrolls, and returns any other action.
    pub(super) fn navigate(&mut self, action: KeyAction) -> Option<KeyAction> {
        self.scroll.navigate(action)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inside = padded(area);
        if self.width.replace(inside.width) != inside.width {
            self.rows.replace(
                self.text.wrapped(inside.width.into(), canvas.appearance.language.direction()),
            );
        }
        self.scroll.draw(canvas, inside, split_right(area, 1).1, &self.rows.borrow());
    }
}
