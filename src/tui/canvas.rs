//! The surface that screens draw on.
//!
//! All text reaches the terminal through [`Canvas::line`], which makes it harmless and keeps it
//! inside its area. No area, however small, can make drawing fail.
//!
//! Screens lay themselves out from left to right. For a language that runs the other way, the canvas
//! mirrors every area that it is given, so that "left" and "right" mean a row's start and its end.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Clear, Fill, Widget};

use super::bidi::{self, Bidi, Paragraph};
use super::keymap::KeyAction;
use super::theme::{self, Appearance, Surface, Tone};
use super::widgets::page::Document;
use super::widgets::text::{Line, Span, width};
use super::zoom::FramePicture;
use crate::common::text::harmless;
use crate::language::direction::has_right_to_left;
use crate::language::{Direction, ToPhrase};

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
    direction: Direction,
    frame: Frame,
    /// This and `surfaces` hold areas as they are on the screen, after any mirroring.
    targets: Vec<(Rect, ClickTarget)>,
    /// The areas that have been filled, in order. The style of text depends on what it is on.
    surfaces: Vec<(Rect, Surface)>,
}

impl Canvas {
    pub(super) fn new(size: Size, appearance: Appearance) -> Self {
        let area = Rect::new(0, 0, size.width, size.height);
        let frame = Frame { buffer: Buffer::empty(area), cursor: None, picture: None };
        let direction = appearance.language.direction();
        let mut canvas =
            Self { appearance, direction, frame, targets: Vec::new(), surfaces: Vec::new() };
        canvas.frame.buffer.set_style(area, appearance.surface(Surface::Page));
        canvas
    }

    pub(super) fn area(&self) -> Rect {
        self.frame.buffer.area
    }

    pub(super) fn say(&self, text: impl ToPhrase) -> String {
        self.appearance.language.say(text)
    }

    pub(super) fn document(&self, width: u16) -> Document {
        Document::new(width, self.appearance.language)
    }

    /// Where an area of the layout is on the screen.
    fn on_screen(&self, area: Rect) -> Rect {
        let area = area.intersection(self.area());
        match self.direction {
            Direction::LeftToRight => area,
            Direction::RightToLeft => {
                Rect { x: self.area().width.saturating_sub(area.right()), ..area }
            }
        }
    }

    /// Draws what has a left and a right of its own, such as a picture, in the place of `area`.
    pub(super) fn unmirrored(&mut self, area: Rect, draw: impl FnOnce(&mut Self, Rect)) {
        let area = self.on_screen(area);
        let direction = std::mem::take(&mut self.direction);
        draw(self, area);
        self.direction = direction;
    }

    /// Blanks an area.
    pub(super) fn fill(&mut self, area: Rect, mut surface: Surface) {
        if surface == Surface::Field && self.surface_under(area) == Surface::Selected {
            surface = Surface::SelectedField;
        }
        self.render(Clear, area);
        let area = self.on_screen(area);
        self.frame.buffer.set_style(area, self.appearance.surface(surface));
        self.surfaces.push((area, surface));
    }

    fn surface_under(&self, area: Rect) -> Surface {
        let area = self.on_screen(area);
        let last = self.surfaces.iter().rfind(|(filled, _)| filled.contains(area.as_position()));
        last.map_or(Surface::Page, |&(_, surface)| surface)
    }

    /// Writes on the first row of `area`, and gives what is left of that row.
    pub(super) fn line(&mut self, area: Rect, line: &Line) -> Rect {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return area;
        }
        if line.width() > area.width.into() {
            return self.line(area, &line.clone().cut_to(area.width.into()));
        }
        let surface = self.surface_under(area);
        let mut rest = split_top(area, 1).0;
        for sentence in line.spans().chunk_by(|_, next| next.continues) {
            let place;
            (place, rest) =
                split_left(rest, cells(sentence.iter().map(|it| width(&it.text)).sum()));
            self.write(place, sentence, surface);
        }
        rest
    }

    /// Writes spans that are ordered together, in a place that is as wide as they are.
    fn write(&mut self, place: Rect, spans: &[Span], surface: Surface) {
        let place = self.on_screen(place);
        let appearance = self.appearance;
        let style = |span: &Span| appearance.tone_on(surface, span.tone);
        if let [span] = spans
            && self.direction == Direction::LeftToRight
            && span.levels.is_empty()
            && !has_right_to_left(&span.text)
        {
            self.put(place, &harmless(&span.text), style(span));
            return;
        }
        let text = String::from_iter(spans.iter().map(|span| &*span.text));
        let mut levels = Vec::from_iter(spans.iter().flat_map(|span| span.levels.iter().copied()));
        // The spaces round a span part it from its neighbours, so they keep to the screen's order.
        let words = if levels.is_empty() { text.trim_matches(' ') } else { &text };
        let lead =
            if levels.is_empty() { text.len() - text.trim_start_matches(' ').len() } else { 0 };
        if levels.is_empty() {
            levels = Paragraph::new(words, self.direction).levels(0..words.len());
        }
        let glyphs = bidi::glyphs(words, &levels, appearance.bidi);
        // A ligature takes less than the letters that were measured, which leaves a blank at the end.
        self.put(place, &" ".repeat(place.width.into()), style(&spans[0]));
        let used: usize = glyphs.iter().map(|glyph| width(&glyph.text)).sum();
        let mut rest = match self.direction {
            Direction::LeftToRight => split_left(place, cells(lead)).1,
            Direction::RightToLeft => split_right(place, cells(lead + used)).1,
        };
        for glyph in glyphs {
            rest = self.put(rest, &glyph.text, style(span_at(spans, glyph.at)));
        }
    }

    /// Sets cells of the screen from harmless text, and gives what is left of the row.
    fn put(&mut self, row: Rect, text: &str, style: Style) -> Rect {
        if row.is_empty() {
            return row;
        }
        let (end, _) = self.frame.buffer.set_stringn(row.x, row.y, text, row.width.into(), style);
        split_left(row, end - row.x).1
    }

    /// Writes one glyph that is ordered and shaped already, at the start of `row`.
    pub(super) fn glyph(&mut self, row: Rect, glyph: &str, tone: Tone) {
        let style = self.appearance.tone_on(self.surface_under(row), tone);
        self.put(self.on_screen(row), &harmless(glyph), style);
    }

    pub(super) fn text(&mut self, area: Rect, text: impl ToPhrase, tone: Tone) -> Rect {
        self.line(area, &Line::new(self.say(text), tone))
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
    pub(super) fn panel(&mut self, area: Rect, title: impl ToPhrase, tone: Tone) -> Rect {
        self.fill(area, Surface::Page);
        let border = self.appearance.tone(Tone::Faint);
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(border);
        self.render(block, area);
        let title = self.say(title);
        if !title.is_empty() {
            self.text(area.inner(Margin::new(2, 0)), format!(" {title} "), tone);
        }
        area.inner(Margin::new(2, 1))
    }

    /// Repeats one of our own symbols over an area.
    pub(super) fn repeat(&mut self, area: Rect, symbol: &'static str, tone: Tone) {
        let style = self.appearance.tone_on(self.surface_under(area), tone);
        let mirrored =
            bidi::mirror_image(symbol).filter(|_| self.direction == Direction::RightToLeft);
        let symbol = mirrored.map_or(symbol.into(), String::from);
        self.render(Fill::new(symbol).style(style), area);
    }

    /// Draws a ratatui widget. It must not hold users' text, which [`Canvas::line`] is for.
    pub(super) fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(self.on_screen(area), &mut self.frame.buffer);
    }

    /// Like [`Canvas::line`], and makes what it writes clickable.
    pub(super) fn clickable(&mut self, row: Rect, line: &Line, target: ClickTarget) -> Rect {
        let rest = self.line(row, line);
        self.target(Rect { width: row.width - rest.width, ..row }, target);
        rest
    }

    /// Sets one cell of a picture. Like the next two, it is for use within [`Canvas::unmirrored`].
    pub(super) fn dot(&mut self, at: Position, glyph: char, style: Style) {
        if let Some(cell) = self.frame.buffer.cell_mut(at) {
            cell.set_char(glyph).set_style(style);
        }
    }

    /// Says which picture the dots in an area stand for.
    pub(super) fn place_picture(&mut self, picture: FramePicture) {
        self.frame.picture = Some(picture);
    }

    pub(super) fn place_cursor(&mut self, at: Position) {
        self.frame.cursor = self.area().contains(at).then_some(at);
    }

    pub(super) fn cursor(&self) -> Option<Position> {
        self.frame.cursor
    }

    pub(super) fn target(&mut self, area: Rect, target: ClickTarget) {
        self.targets.push((self.on_screen(area), target));
    }

    /// Dims what has been drawn so far, behind a pop-up, and removes its cursor and click targets.
    pub(super) fn dim_as_backdrop(&mut self, area: Rect) {
        self.frame.cursor = None;
        self.targets.clear();
        // Pixels would lie over the pop-up, and dimmed dots show nothing.
        if let Some(picture) = self.frame.picture.take() {
            self.fill(self.on_screen(picture.area), Surface::Page);
        }
        let faint = self.appearance.surface(Surface::Page).patch(self.appearance.tone(Tone::Faint));
        self.frame.buffer.set_style(self.on_screen(area), Style::reset().patch(faint));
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
        if self.appearance.bidi == Bidi::Terminal {
            bidi::undo_ordering(&mut self.frame);
        }
        self.frame
    }
}

/// The span that holds a byte of the text which they make together.
fn span_at(spans: &[Span], mut at: usize) -> &Span {
    for span in spans {
        if at < span.text.len() {
            return span;
        }
        at -= span.text.len();
    }
    &spans[0]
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
