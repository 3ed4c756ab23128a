//! Where the glyphs of one row of a text field go, and so where its cursor can stand.

use std::ops::Range;

use super::text::width;
use crate::language::Direction;
use crate::tui::bidi::{self, Bidi, Paragraph};

/// What a field was last drawn with.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct FieldLayout {
    /// The cells for text. The cursor needs one more, past the end of a full row.
    pub(super) columns: usize,
    pub(super) screen: Direction,
    pub(super) bidi: Bidi,
}

pub(super) struct FieldRow {
    pub(super) direction: Direction,
    /// From left to right.
    pub(super) stops: Vec<Stop>,
}

/// A place for the cursor: on a glyph, or on the blank after the end of a line.
pub(super) struct Stop {
    /// Where in the field's text it is.
    pub(super) at: usize,
    /// Its column from the field's left. A row may run beyond the field's edge.
    pub(super) x: isize,
    pub(super) glyph: String,
}

impl FieldLayout {
    /// Lays out some of the rows that `text` is wrapped to. A line with letters starts at the side
    /// where they do, and any other at the screen's own.
    pub(super) fn rows(self, text: &str, rows: &[Range<usize>]) -> Vec<FieldRow> {
        let mut laid_out = Vec::new();
        for rows in rows.chunk_by(|row, next| row.end == next.start) {
            let line = line_at(text, rows[0].start);
            let paragraph = Paragraph::new(&text[line.clone()], self.screen);
            let side = Direction::of(&text[line.clone()]).unwrap_or(self.screen);
            for row in rows {
                let mut shown = text[row.clone()].to_owned();
                let mut levels = paragraph.levels(row.start - line.start..row.end - line.start);
                if row.end == line.end {
                    shown.push(' ');
                    levels.push(bidi::level(paragraph.direction));
                }
                let glyphs = bidi::glyphs(&shown, &levels, self.bidi);
                let stops = self.place(glyphs, row.start, side);
                laid_out.push(FieldRow { direction: paragraph.direction, stops });
            }
        }
        laid_out
    }

    fn place(self, glyphs: Vec<bidi::Glyph<'_>>, start: usize, side: Direction) -> Vec<Stop> {
        let row_width: usize = glyphs.iter().map(|glyph| width(&glyph.text)).sum();
        let mut x = match side {
            Direction::LeftToRight => 0,
            Direction::RightToLeft => (self.columns + 1).cast_signed() - row_width.cast_signed(),
        };
        let stop = |glyph: bidi::Glyph<'_>| {
            let stop = Stop { at: start + glyph.at, x, glyph: glyph.text.into_owned() };
            x += width(&stop.glyph).cast_signed();
            stop
        };
        glyphs.into_iter().map(stop).collect()
    }
}

impl FieldRow {
    /// The index of the stop that the cursor is on. Inside a ligature, that is the ligature's.
    pub(super) fn stop_of(&self, cursor: usize) -> usize {
        let distance = |stop: &Stop| (stop.at > cursor, stop.at.abs_diff(cursor));
        (0..self.stops.len()).min_by_key(|&index| distance(&self.stops[index])).unwrap_or(0)
    }

    pub(super) fn x_of(&self, cursor: usize) -> isize {
        self.stops.get(self.stop_of(cursor)).map_or(0, |stop| stop.x)
    }

    /// The stop that something moving in this direction comes to first.
    pub(super) fn entry(&self, moving: Direction) -> Option<&Stop> {
        match moving {
            Direction::LeftToRight => self.stops.first(),
            Direction::RightToLeft => self.stops.last(),
        }
    }
}

/// The line that a place in the text is on, without its line end.
pub(super) fn line_at(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    start..text[start..].find('\n').map_or(text.len(), |length| start + length)
}
