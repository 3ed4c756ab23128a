//! The search line over a list.

use ratatui::layout::Rect;

use super::list::List;
use super::text_input::TextInput;
use crate::language::{Phrase, phrase, sequence};
use crate::tui::Key;
use crate::tui::canvas::Canvas;
use crate::tui::theme::Tone;

#[derive(Default)]
pub(in crate::tui) struct Search {
    input: TextInput,
    pub(in crate::tui) typing: bool,
}

impl Search {
    pub(in crate::tui) fn text(&self) -> &str {
        self.input.text().trim()
    }

    pub(in crate::tui) fn is_shown(&self) -> bool {
        self.typing || !self.text().is_empty()
    }

    /// Starts a new search, in place of the last.
    pub(in crate::tui) fn begin(&mut self) {
        *self = Self { input: TextInput::default(), typing: true };
    }

    /// Returns true if it used the key. The list then starts again from its top.
    pub(in crate::tui) fn key<K>(&mut self, key: Key, list: &mut List<K>) -> bool {
        let is_used = self.typing && self.input.key(key);
        if is_used {
            *list = List::default();
        }
        is_used
    }

    /// Starts a new search, or adds to the one that is being typed. Returns true if the text ended
    /// with Enter or Tab, as a scan does.
    pub(in crate::tui) fn paste(&mut self, mut text: &str) -> bool {
        if !self.typing {
            self.begin();
            text = text.strip_prefix('/').unwrap_or(text);
        }
        let ended = self.input.paste(text);
        self.typing = !ended;
        ended
    }

    pub(in crate::tui) fn draw(&self, canvas: &mut Canvas, row: Rect, empty: Phrase) {
        let field = canvas.text(row, sequence![phrase!("list-search"), " "], Tone::Accent);
        self.input.draw(canvas, field, self.typing, empty);
    }
}
