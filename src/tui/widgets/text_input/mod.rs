//! A text field of one line or many.
//!
//! Text is kept in logical order and edited by grapheme: the cursor is never inside one. The
//! terminal's own cursor marks the place, so a typed character costs one cell of output. The arrows
//! move it as they point, whichever way the text under it runs.

use std::cell::Cell;
use std::ops::Range;
use std::slice;

use ratatui::layout::{Position, Rect};
use unicode_segmentation::UnicodeSegmentation;

use super::field_row::{FieldLayout, FieldRow, line_at};
use super::text::{width, wrap};
use crate::language::direction::has_right_to_left;
use crate::language::{Direction, Phrase, ToPhrase, phrase};
use crate::tui::Key;
use crate::tui::bidi::plain_letters;
use crate::tui::canvas::{Canvas, cells, split_left};
use crate::tui::theme::{Surface, Tone};

const UNDO_STEPS: usize = 100;

/// The editing keys that are not obvious, for the help screen.
pub(in crate::tui) fn help() -> [(Key, Phrase); 3] {
    [
        (Key::Ctrl('u'), phrase!("help-undo")),
        (Key::Ctrl('w'), phrase!("help-delete-word")),
        (Key::Ctrl('k'), phrase!("help-delete-rest")),
    ]
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::tui) enum Shape {
    #[default]
    Line,
    Secret,
    Lines,
}

#[derive(Debug, Clone, Default)]
pub(in crate::tui) struct TextInput {
    shape: Shape,
    text: String,
    cursor: usize,
    undo: Vec<(String, usize)>,
    /// The last edit was part of a word that is still being typed, and undoes with it.
    in_word: bool,
    /// How it was last drawn, which the arrows go by.
    layout: Cell<FieldLayout>,
    /// The first row shown or, on one line, the first byte.
    scroll: Cell<usize>,
}

impl TextInput {
    pub(in crate::tui) fn new(shape: Shape, text: impl Into<String>) -> Self {
        let text = text.into();
        let layout = Cell::new(FieldLayout { columns: 72, ..FieldLayout::default() });
        Self { shape, cursor: text.len(), text, layout, ..Self::default() }
    }

    pub(in crate::tui) fn text(&self) -> &str {
        &self.text
    }

    pub(in crate::tui) fn shape(&self) -> Shape {
        self.shape
    }

    /// Inserts pasted text. A one-line field turns line ends into spaces, and returns true if the
    /// text ended with Enter or Tab, as a scan does.
    pub(in crate::tui) fn paste(&mut self, text: &str) -> bool {
        let text = text.replace('\0', "");
        if self.shape == Shape::Lines {
            self.replace(self.cursor..self.cursor, &text);
            return false;
        }
        let one_line = text.trim_end_matches(['\n', '\t']).replace('\n', " ");
        self.replace(self.cursor..self.cursor, &one_line);
        text.ends_with(['\n', '\t'])
    }

    /// Returns true if it used the key. It does not use Up on the first row, or Down on the last.
    pub(in crate::tui) fn key(&mut self, key: Key) -> bool {
        let here = self.cursor;
        match key {
            Key::Char(c) => {
                self.replace(here..here, &c.to_string());
                self.in_word = c != ' ';
            }
            Key::Enter if self.shape == Shape::Lines => self.replace(here..here, "\n"),
            Key::Backspace => self.replace(self.last_typed()..here, ""),
            Key::Delete => self.replace(here..self.next_grapheme(), ""),
            Key::Ctrl('w') => self.replace(self.word_before()..here, ""),
            Key::Ctrl('k') => self.replace(here..self.line().end, ""),
            Key::Ctrl('u') => {
                if let Some((text, cursor)) = self.undo.pop() {
                    self.text = text;
                    self.move_to(cursor);
                }
            }
            Key::Left => self.step(Direction::RightToLeft),
            Key::Right => self.step(Direction::LeftToRight),
            Key::WordLeft => self.step_word(Direction::RightToLeft),
            Key::WordRight => self.step_word(Direction::LeftToRight),
            Key::Home | Key::Ctrl('a') => self.move_to(self.line().start),
            Key::End | Key::Ctrl('e') => self.move_to(self.line().end),
            Key::Up if self.shape == Shape::Lines => return self.move_rows(-1),
            Key::Down if self.shape == Shape::Lines => return self.move_rows(1),
            _ => return false,
        }
        true
    }

    fn replace(&mut self, range: Range<usize>, with: &str) {
        if range.is_empty() && with.is_empty() {
            return;
        }
        let with = plain_letters(with);
        if !self.in_word || with.is_empty() {
            if self.undo.len() == UNDO_STEPS {
                self.undo.remove(0);
            }
            self.undo.push((self.text.clone(), self.cursor));
        }
        self.cursor = range.start + with.len();
        self.text.replace_range(range, &with);
        self.in_word = false;
    }

    fn move_to(&mut self, cursor: usize) {
        self.cursor = cursor;
        self.in_word = false;
    }

    fn previous_grapheme(&self) -> usize {
        self.cursor - self.text[..self.cursor].graphemes(true).next_back().map_or(0, str::len)
    }

    /// A vowel mark of Arabic or Hebrew has a key of its own, so it is taken back by itself.
    fn last_typed(&self) -> usize {
        let start = self.previous_grapheme();
        let grapheme = &self.text[start..self.cursor];
        let last = grapheme.char_indices().next_back().filter(|_| has_right_to_left(grapheme));
        start + last.map_or(0, |(at, _)| at)
    }

    fn next_grapheme(&self) -> usize {
        self.cursor + self.text[self.cursor..].graphemes(true).next().map_or(0, str::len)
    }

    fn word_before(&self) -> usize {
        self.text[..self.cursor].unicode_word_indices().next_back().map_or(0, |(at, _)| at)
    }

    fn word_after(&self) -> usize {
        let word = self.text[self.cursor..].unicode_word_indices().next();
        word.map_or(self.text.len(), |(at, word)| self.cursor + at + word.len())
    }

    fn line(&self) -> Range<usize> {
        line_at(&self.text, self.cursor)
    }

    /// The rows of the text, and which one the cursor is on.
    fn rows(&self) -> (Vec<Range<usize>>, usize) {
        let columns =
            if self.shape == Shape::Lines { self.layout.get().columns } else { usize::MAX };
        let rows = wrap(&self.text, columns);
        let row = rows.partition_point(|row| row.start <= self.cursor) - 1;
        (rows, row)
    }

    fn lay_out(&self, row: &Range<usize>) -> FieldRow {
        self.layout.get().rows(&self.text, slice::from_ref(row)).remove(0)
    }

    /// Moves to the next glyph in sight, and from the end of a row into the next one.
    fn step(&mut self, moving: Direction) {
        if self.shape == Shape::Secret {
            let is_forward = moving == Direction::LeftToRight;
            return self.move_to(if is_forward {
                self.next_grapheme()
            } else {
                self.previous_grapheme()
            });
        }
        let (rows, index) = self.rows();
        let row = self.lay_out(&rows[index]);
        let by = if moving == Direction::LeftToRight { 1 } else { -1 };
        if let Some(stop) =
            row.stop_of(self.cursor).checked_add_signed(by).and_then(|it| row.stops.get(it))
        {
            return self.move_to(stop.at);
        }
        let is_forward = moving == row.direction;
        let Some(other) =
            index.checked_add_signed(if is_forward { 1 } else { -1 }).and_then(|it| rows.get(it))
        else {
            return;
        };
        let laid_out = self.lay_out(other);
        let entering = if is_forward { laid_out.direction } else { laid_out.direction.opposite() };
        self.move_to(laid_out.entry(entering).map_or(other.start, |stop| stop.at));
    }

    fn step_word(&mut self, moving: Direction) {
        let line = Direction::of(&self.text[self.line()]).unwrap_or_default();
        self.move_to(if moving == line { self.word_after() } else { self.word_before() });
    }

    fn move_rows(&mut self, by: isize) -> bool {
        let (rows, from) = self.rows();
        let Some(to) = from.checked_add_signed(by).and_then(|to| rows.get(to)) else {
            return false;
        };
        let x = self.lay_out(&rows[from]).x_of(self.cursor);
        let nearest = self.lay_out(to).stops.into_iter().min_by_key(|stop| stop.x.abs_diff(x));
        self.move_to(nearest.map_or(to.start, |stop| stop.at));
        true
    }

    pub(in crate::tui) fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        focused: bool,
        placeholder: impl ToPhrase,
    ) {
        if area.is_empty() {
            return;
        }
        canvas.fill(area, Surface::Field);
        let columns = usize::from(area.width - 1);
        let screen = canvas.appearance.language.direction();
        self.layout.set(FieldLayout { columns, screen, bidi: canvas.appearance.bidi });
        if self.text.is_empty() {
            canvas.text(area, placeholder, Tone::Quiet);
        }
        canvas.unmirrored(area, |canvas, area| {
            let (x, row) = match self.shape {
                Shape::Secret if !self.text.is_empty() => (self.draw_secret(canvas, area), 0),
                Shape::Line | Shape::Secret => (self.draw_line(canvas, area, focused), 0),
                Shape::Lines => self.draw_rows(canvas, area),
            };
            if focused {
                let x = area.x + cells(x.max(0).cast_unsigned().min(columns));
                canvas.place_cursor(Position::new(x, area.y + cells(row)));
            }
        });
    }

    fn draw_secret(&self, canvas: &mut Canvas, area: Rect) -> isize {
        let count = |text: &str| text.graphemes(true).count().min(self.layout.get().columns);
        canvas.text(area, "•".repeat(count(&self.text)), Tone::Strong);
        count(&self.text[..self.cursor]).cast_signed()
    }

    /// Scrolls by half the field at a time, so that most keys leave the rest of it in place.
    fn draw_line(&self, canvas: &mut Canvas, area: Rect, focused: bool) -> isize {
        let columns = self.layout.get().columns;
        let shown = |start| {
            self.text
                .get(start..self.cursor)
                .filter(|text| width(text) < columns + usize::from(self.cursor == self.text.len()))
        };
        let mut start = self.scroll.get();
        if !focused || shown(0).is_some() {
            start = 0;
        } else if shown(start).is_none_or(str::is_empty) {
            let starts = self.text[..self.cursor].grapheme_indices(true).rev().map(|(at, _)| at);
            let near = |&at: &usize| width(&self.text[at..self.cursor]) <= columns / 2;
            start = starts.take_while(near).last().unwrap_or(self.cursor);
        }
        self.scroll.set(start);
        let mut used = 0;
        let is_beyond = |(_, grapheme): &(usize, &str)| {
            used += width(grapheme);
            used > columns || grapheme.contains('\n')
        };
        let cut = self.text[start..].grapheme_indices(true).find(is_beyond);
        let row = self.lay_out(&(start..cut.map_or(self.text.len(), |(at, _)| start + at)));
        draw_row(canvas, area, &row);
        if cut.is_some() {
            let x = if row.direction == Direction::LeftToRight { area.right() - 1 } else { area.x };
            canvas.glyph(Rect::new(x, area.y, 1, 1), "…", Tone::Strong);
        }
        row.x_of(self.cursor)
    }

    fn draw_rows(&self, canvas: &mut Canvas, area: Rect) -> (isize, usize) {
        let (rows, row) = self.rows();
        let height = usize::from(area.height);
        let top = self.scroll.get().clamp((row + 1).saturating_sub(height), row);
        self.scroll.set(top);
        let shown = self.layout.get().rows(&self.text, &rows[top..rows.len().min(top + height)]);
        for (place, row) in area.rows().zip(&shown) {
            draw_row(canvas, place, row);
        }
        (shown[row - top].x_of(self.cursor), row - top)
    }
}

fn draw_row(canvas: &mut Canvas, area: Rect, row: &FieldRow) {
    // A blank is left as the field has it, or it would hide the placeholder.
    for stop in row.stops.iter().filter(|stop| stop.glyph != " ") {
        if let Ok(x) = u16::try_from(stop.x) {
            canvas.glyph(split_left(area, x).1, &stop.glyph, Tone::Strong);
        }
    }
}

#[cfg(test)]
mod tests;
