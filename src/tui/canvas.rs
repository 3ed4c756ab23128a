//! The surface that screens draw on.
//!
//! All text reaches the terminal through [`Canvas::line`], which makes it harmless and keeps it
//! inside its area. No area, however small, can make drawing fail.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Clear, Fill, Widget};

use super::keymap::KeyAction;
use super::theme::{self, Appearance, Surface, Tone};
use super::widgets::text::{self, Line};
use super::zoom::FramePicture;
use crate::common::text::harmless;

/// A finished picture of the screen.
#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    pub buffer: Buffer,
    /// Where typing goes.
    pub cursor: Option<Position>,
    pub picture: Option<FramePicture>,
}

/// What a click or a touch on some part of the screen means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ClickTarget {
    KeyAction(KeyAction),
    Row(usize),
    /// A row's index, and the index of one of its choices.
    Choice(usize, usize),
    /// A cell of the signature pad, or of a picture that can be dragged.
    Pad(Position),
}

pub(super) struct Canvas {
    pub(super) appearance: Appearance,
    frame: Frame,
    targets: Vec<(Rect, ClickTarget)>,
    /// The areas that have been filled, in order. The style of text depends on what it is on.
    surfaces: Vec<(Rect, Surface)>,
}

impl Canvas {
    pub(super) fn new(size: Size, appearance: Appearance) -> Self {
        let area = Rect::new(0, 0, size.width, size.height);
        let frame = Frame { buffer: Buffer::empty(area), cursor: None, picture: None };
        let mut canvas = Self { appearance, frame, targets: Vec::new(), surfaces: Vec::new() };
        canvas.frame.buffer.set_style(area, appearance.surface(Surface::Page));
        canvas
    }

    pub(super) fn area(&self) -> Rect {
        self.frame.buffer.area
    }

    /// Blanks an area.
    pub(super) fn fill(&mut self, area: Rect, mut surface: Surface) {
        if surface == Surface::Field && self.surface_under(area) == Surface::Selected {
            surface = Surface::SelectedField;
        }
        self.render(Clear, area);
        self.frame.buffer.set_style(area, self.appearance.surface(surface));
        self.surfaces.push((area, surface));
    }

    fn surface_under(&self, area: Rect) -> Surface {
        let last = self.surfaces.iter().rfind(|(filled, _)| filled.contains(area.as_position()));
        last.map_or(Surface::Page, |&(_, surface)| surface)
    }

    /// Writes on the first row of `area`, and gives what is left of that row.
    pub(super) fn line(&mut self, area: Rect, line: &Line) -> Rect {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return area;
        }
        let is_too_long = line.width() > area.width.into();
        let surface = self.surface_under(area);
        let mut x = area.x;
        let end = area.right() - u16::from(is_too_long);
        for (text, tone) in line.spans() {
            let text = harmless(text);
            let room = usize::from(end - x);
            let style = self.appearance.tone_on(surface, *tone);
            x = self.frame.buffer.set_stringn(x, area.y, &text, room, style).0;
            if is_too_long && text::width(&text) > room {
                x = self.frame.buffer.set_stringn(x, area.y, "…", 1, style).0;
                break;
            }
        }
        Rect::new(x, area.y, area.right() - x, 1)
    }

    pub(super) fn text(&mut self, area: Rect, text: &str, tone: Tone) -> Rect {
        self.line(area, &Line::new(text, tone))
    }

    pub(super) fn lines(&mut self, area: Rect, lines: &[Line]) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    /// Writes at the right end of a row, and gives what is left before it.
    pub(super) fn right(&mut self, area: Rect, line: &Line) -> Rect {
        if line.width() == 0 {
            return area;
        }
        let (before, end) = split_right(area, cells(line.width()));
        self.line(end, line);
        split_right(before, 1).0
    }

    /// Blanks an area, draws a border round it, and gives the inside.
    pub(super) fn panel(&mut self, area: Rect, title: &str, tone: Tone) -> Rect {
        self.fill(area, Surface::Page);
        let border = self.appearance.tone(Tone::Faint);
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(border);
        self.render(block, area);
        if !title.is_empty() {
            self.text(area.inner(Margin::new(2, 0)), &format!(" {title} "), tone);
        }
        area.inner(Margin::new(2, 1))
    }

    /// Repeats one of our own symbols over an area.
    pub(super) fn repeat(&mut self, area: Rect, symbol: &'static str, tone: Tone) {
        let style = self.appearance.tone_on(self.surface_under(area), tone);
        self.render(Fill::new(symbol).style(style), area);
    }

    /// Draws a ratatui widget. It must not hold users' text, which [`Canvas::line`] is for.
    pub(super) fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.area()), &mut self.frame.buffer);
    }

    /// Like [`Canvas::line`], and makes what it writes clickable.
    pub(super) fn clickable(&mut self, row: Rect, line: &Line, target: ClickTarget) -> Rect {
        let rest = self.line(row, line);
        self.target(Rect { width: row.width - rest.width, ..row }, target);
        rest
    }

    /// Sets one cell of a picture.
    pub(super) fn dot(&mut self, at: Position, glyph: char, style: Style) {
        if let Some(cell) = self.frame.buffer.cell_mut(at) {
            cell.set_char(glyph).set_style(style);
        }
    }

    /// Says which picture the dots in an area stand for.
    pub(super) fn place_picture(&mut self, picture: FramePicture) {
        self.frame.picture = Some(picture);
    }

    pub(super) fn cursor(&self) -> Option<Position> {
        self.frame.cursor
    }

    pub(super) fn place_cursor(&mut self, at: Position) {
        self.frame.cursor = self.area().contains(at).then_some(at);
    }

    pub(super) fn target(&mut self, area: Rect, target: ClickTarget) {
        self.targets.push((area, target));
    }

    /// Dims what has been drawn so far, behind a pop-up, and removes its cursor and click targets.
    pub(super) fn dim_as_backdrop(&mut self, area: Rect) {
        self.frame.cursor = None;
        self.targets.clear();
        // Pixels would lie over the pop-up, and dimmed dots show nothing.
        if let Some(picture) = self.frame.picture.take() {
            self.fill(picture.area, Surface::Page);
        }
        let faint = self.appearance.surface(Surface::Page).patch(self.appearance.tone(Tone::Faint));
        self.frame.buffer.set_style(area, Style::reset().patch(faint));
    }

    pub(super) fn target_at(&self, at: Position) -> Option<ClickTarget> {
        let (area, target) = self.targets.iter().rev().find(|(area, _)| area.contains(at))?;
        Some(match target {
            ClickTarget::Pad(_) => ClickTarget::Pad(Position::new(at.x - area.x, at.y - area.y)),
            other => *other,
        })
    }

    pub(super) fn finish(mut self) -> Frame {
        if self.appearance.ascii {
            for cell in &mut self.frame.buffer.content {
                if let Some(plain) = theme::ascii(cell.symbol()) {
                    cell.set_symbol(plain);
                }
            }
        }
        self.frame
    }
}

/// A count as a length on the screen.
pub(super) fn cells(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

/// The first `height` rows, and the rest.
pub(super) fn split_top(area: Rect, height: u16) -> (Rect, Rect) {
    let height = height.min(area.height);
    (Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area })
}

/// All but the last `height` rows, and those.
pub(super) fn split_bottom(area: Rect, height: u16) -> (Rect, Rect) {
    split_top(area, area.height.saturating_sub(height))
}

/// The first `width` columns, and the rest.
pub(super) fn split_left(area: Rect, width: u16) -> (Rect, Rect) {
    let width = width.min(area.width);
    (Rect { width, ..area }, Rect { x: area.x + width, width: area.width - width, ..area })
}

/// All but the last `width` columns, and those.
pub(super) fn split_right(area: Rect, width: u16) -> (Rect, Rect) {
    split_left(area, area.width.saturating_sub(width))
}

/// An area without a column at each side.
pub(super) fn padded(area: Rect) -> Rect {
    split_right(split_left(area, 1).1, 1).0
}

/// The middle of an area.
pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}
