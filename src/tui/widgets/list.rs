//! A scrolling list of rows of any height, which builds only the rows that are seen.

use std::cell::Cell;

use ratatui::layout::Rect;

use super::scroll::scrollbar;
use super::text::Line;
use crate::language::{Phrase, ToPhrase, phrase};
use crate::tui::canvas::{
    Canvas, ClickTarget, cells, centred, padded, split_left, split_right, split_top,
};
use crate::tui::keymap::KeyAction;
use crate::tui::theme::{Surface, Tone};

/// A selection that stays on its row when rows come and go around it.
pub(in crate::tui) struct List<K> {
    index: usize,
    len: usize,
    /// `None` just after a move, until [`List::follow`] looks the row up.
    key: Option<K>,
    top: Cell<usize>,
    /// How many rows were last seen.
    page: Cell<usize>,
}

impl<K> Default for List<K> {
    fn default() -> Self {
        Self { index: 0, len: 0, key: None, top: Cell::new(0), page: Cell::new(5) }
    }
}

impl<K: PartialEq> List<K> {
    pub(in crate::tui) fn index(&self) -> usize {
        self.index
    }

    pub(in crate::tui) fn key(&self) -> Option<&K> {
        self.key.as_ref()
    }

    pub(in crate::tui) fn select(&mut self, index: usize) {
        self.index = index;
        self.key = None;
    }

    /// Such as "2 of 6", and nothing for an empty list.
    pub(in crate::tui) fn position(&self) -> Phrase {
        self.position_among(self.len.to_phrase())
    }

    /// Such as "2 of 60+", if there are more rows than have been read.
    pub(in crate::tui) fn position_so_far(&self, has_more: bool) -> Phrase {
        if has_more {
            self.position_among(format!("{}+", self.len).into())
        } else {
            self.position()
        }
    }

    fn position_among(&self, total: Phrase) -> Phrase {
        if self.len == 0 {
            return Phrase::EMPTY;
        }
        phrase!("part-of-whole", done = self.index + 1, total)
    }

    /// Selects the row with this key at the next [`List::follow`].
    pub(in crate::tui) fn seek(&mut self, key: K) {
        self.key = Some(key);
    }

    /// Finds the selected row among the current rows. If it has gone, the selection keeps its
    /// position.
    pub(in crate::tui) fn follow<T>(&mut self, rows: &[T], key: impl Fn(&T) -> K) {
        let is_selected = |row: &T| self.key.as_ref().is_none_or(|selected| key(row) == *selected);
        if !rows.get(self.index).is_some_and(is_selected) {
            let moved = self.key.as_ref().and_then(|_| rows.iter().position(is_selected));
            self.index = moved.unwrap_or(self.index.min(rows.len().saturating_sub(1)));
        }
        self.len = rows.len();
        self.key = rows.get(self.index).map(key);
    }

    /// Like [`List::follow`], for rows that are only known by their position.
    pub(in crate::tui) fn set_len(&mut self, len: usize) {
        self.len = len;
        self.index = self.index.min(len.saturating_sub(1));
    }

    /// Moves the selection. Returns false if the action is not a movement.
    pub(in crate::tui) fn navigate(&mut self, action: KeyAction) -> bool {
        let page = self.page.get().max(1);
        let index = match action {
            KeyAction::Up => self.index.saturating_sub(1),
            KeyAction::Down => self.index + 1,
            KeyAction::PageUp => self.index.saturating_sub(page),
            KeyAction::PageDown => self.index + page,
            KeyAction::First => 0,
            KeyAction::Last => usize::MAX,
            _ => return false,
        };
        self.select(index.min(self.len.saturating_sub(1)));
        true
    }

    /// Selects the clicked row. Returns true if it was selected already, and so should open.
    pub(in crate::tui) fn press(&mut self, target: ClickTarget) -> bool {
        let ClickTarget::Row(index) = target else { return false };
        let again = index == self.index;
        self.select(index);
        again
    }

    /// Draws `len` rows. Each gets its own area, which is cut short at the bottom of the list.
    pub(in crate::tui) fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        len: usize,
        height: impl Fn(usize) -> u16,
        mut row: impl FnMut(&mut Canvas, usize, Rect),
    ) {
        let Some(last) = len.checked_sub(1) else { return };
        // The top row when the row `end` is at the bottom.
        let top_ending_with = |end: usize| {
            let mut top = end;
            let mut used = height(end);
            while top > 0 && used.saturating_add(height(top - 1)) <= area.height {
                top -= 1;
                used += height(top);
            }
            top
        };
        // A row is kept in sight on each side of the selection, to show what comes next.
        let index = self.index.min(last);
        let min_top = top_ending_with((index + 1).min(last)).min(index);
        let top =
            self.top.get().min(top_ending_with(last)).min(index.saturating_sub(1)).max(min_top);
        self.top.set(top);

        let (mut rest, gutter) = split_right(area, 1);
        let mut next = top;
        let mut fully_shown = 0;
        while next < len && !rest.is_empty() {
            let wanted = height(next);
            let here;
            (here, rest) = split_top(rest, wanted);
            canvas.target(here, ClickTarget::Row(next));
            row(canvas, next, here);
            fully_shown += usize::from(here.height == wanted);
            next += 1;
        }
        self.page.set(fully_shown);
        scrollbar(canvas, gutter, top, fully_shown, len);
    }
}

/// Marks a row as selected or not, and gives the room for its text.
pub(in crate::tui) fn marked(canvas: &mut Canvas, area: Rect, selected: bool) -> Rect {
    let (mark, rest) = split_left(area, 2);
    if selected {
        canvas.fill(area, Surface::Selected);
        canvas.repeat(split_left(mark, 1).0, "▌", Tone::Accent);
    }
    split_right(rest, 1).0
}

/// Draws a heading on the first row, if there is one, and gives the rest.
pub(in crate::tui) fn headed(
    canvas: &mut Canvas,
    area: Rect,
    heading: Option<impl ToPhrase>,
) -> Rect {
    let heading = heading.map(|text| Line::new(canvas.say(text), Tone::Accent));
    under_heading(canvas, area, heading)
}

/// As [`headed`], for a heading with tones of its own.
pub(in crate::tui) fn under_heading(
    canvas: &mut Canvas,
    area: Rect,
    heading: Option<Line>,
) -> Rect {
    let Some(heading) = heading else { return area };
    let (row, rest) = split_top(area, 1);
    let after = canvas.line(split_left(row, 1).1, &heading.then(" ", Tone::Plain));
    canvas.repeat(split_right(after, 1).0, "─", Tone::Faint);
    rest
}

/// Says what to do next, where a list has nothing in it.
pub(in crate::tui) fn empty(canvas: &mut Canvas, area: Rect, text: impl ToPhrase) {
    let mut doc = canvas.document(padded(area).width.min(56));
    doc.para(text, Tone::Plain);
    let width = doc.lines.iter().map(Line::width).max().unwrap_or(0);
    canvas.lines(centred(area, cells(width), cells(doc.lines.len())), &doc.lines);
}
