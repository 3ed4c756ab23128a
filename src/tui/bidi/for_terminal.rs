//! Prepares a finished frame for a terminal that reverses right-to-left text by itself.
//!
//! Such a terminal takes each row for a paragraph that runs from the left. Every stretch of
//! right-to-left text is therefore turned back, in its place, so that the terminal's turn gives the
//! frame as it was drawn.

use ratatui::buffer::Cell;
use unicode_bidi::{BidiInfo, Level};

use super::{Paragraph, mirrored_bracket};
use crate::language::Direction;
use crate::language::direction::{LEFT_TO_RIGHT_MARK, has_right_to_left};
use crate::tui::Frame;

/// A blank that counts as a left-to-right letter. Put after a stretch, it keeps the terminal from
/// drawing a figure of the next column into that stretch.
const BLANK_BRAILLE: &str = "\u{2800}";

pub(in crate::tui) fn undo_ordering(frame: &mut Frame) {
    let width = usize::from(frame.buffer.area.width).max(1);
    for (y, row) in (0..).zip(frame.buffer.content.chunks_mut(width)) {
        if !row.iter().any(|cell| has_right_to_left(cell.symbol())) {
            continue;
        }
        let levels = stretches(row);
        let order = BidiInfo::reorder_visual(&levels);
        let turned = Vec::from_iter(order.iter().map(|&x| turned_back(&row[x], levels[x])));
        row.clone_from_slice(&turned);
        if let Some(cursor) = frame.cursor.as_mut().filter(|cursor| cursor.y == y) {
            let moved = (0..).zip(order).find(|&(_, from)| from == usize::from(cursor.x));
            cursor.x = moved.map_or(cursor.x, |(to, _)| to);
        }
    }
}

/// The level of each cell. A stretch ends with its last right-to-left letter, and a barrier.
fn stretches(row: &mut [Cell]) -> Vec<Level> {
    let mut text = String::from(LEFT_TO_RIGHT_MARK);
    let mut starts = Vec::new();
    for cell in &*row {
        starts.push(text.len());
        text += cell.symbol();
    }
    let by_byte = Paragraph::new(&text, Direction::LeftToRight).levels(0..text.len());
    let mut levels = Vec::from_iter(starts.into_iter().map(|start| by_byte[start]));
    let mut is_in_stretch = false;
    for x in (0..row.len()).rev() {
        let is_letter = has_right_to_left(row[x].symbol());
        if is_letter
            && !is_in_stretch
            && let Some(blank) = row[x..].iter_mut().zip(&levels[x..]).find(is_free_blank)
        {
            blank.0.set_symbol(BLANK_BRAILLE);
        }
        is_in_stretch = is_letter || is_in_stretch && levels[x] != Level::ltr();
        if !is_in_stretch {
            levels[x] = Level::ltr();
        }
    }
    levels
}

fn is_free_blank((cell, level): &(&mut Cell, &Level)) -> bool {
    cell.symbol() == " " && **level == Level::ltr()
}

fn turned_back(cell: &Cell, level: Level) -> Cell {
    let mut cell = cell.clone();
    let bracket = cell.symbol().parse().ok().and_then(mirrored_bracket);
    if let Some(bracket) = bracket.filter(|_| level.is_rtl()) {
        cell.set_char(bracket);
    }
    cell
}
