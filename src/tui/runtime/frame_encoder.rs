//! Turns a frame into the bytes that change the previous frame into it.
//!
//! ratatui finds the changed cells, and its backend clears the screen and moves the cursor. The
//! backend's `draw` is not used, for two reasons. It writes the 16 basic colours as `38;5;N`, which
//! a 16-colour terminal reads as "blink". It also assumes that the terminal agrees with it about
//! the width of every character, which is not so for emoji in tmux.

use std::io::{self, Write};

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

use super::graphics::{Graphics, SharpPicture};
use crate::tui::Frame;

type Output<'a> = CrosstermBackend<&'a mut Vec<u8>>;

const RESET_STYLE: &[u8] = b"\x1b[0m";
/// The code of a black foreground. The other foreground codes are counted from it.
const FOREGROUND: u8 = 30;
const BACKGROUND: u8 = 40;

/// Remembers the terminal's state, so that only changes are written. `None` means unknown.
#[derive(Default)]
pub(super) struct FrameEncoder {
    cells: Option<Buffer>,
    picture: Option<SharpPicture>,
    style: Option<CellStyle>,
    cursor: Option<Position>,
    is_cursor_shown: Option<bool>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct CellStyle {
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

impl FrameEncoder {
    pub(super) fn encode(
        &mut self,
        frame: Frame,
        graphics: Option<Graphics>,
    ) -> io::Result<Vec<u8>> {
        let Frame { mut buffer, cursor, picture } = frame;
        let picture = picture.zip(graphics).map(|(it, graphics)| SharpPicture::new(it, graphics));
        picture.iter().for_each(|picture| picture.blank(&mut buffer));
        let mut bytes = Vec::new();
        let out = &mut CrosstermBackend::new(&mut bytes);
        self.erase_unless_covered(picture.as_ref(), out)?;
        let old = match self.cells.take() {
            Some(old) if old.area == buffer.area => old,
            _ => {
                *self = Self::default();
                out.write_all(RESET_STYLE)?;
                out.clear()?;
                Buffer::empty(buffer.area)
            }
        };
        let changes = changed_cells(&old, &buffer);
        // The cursor would flicker across the screen, unless only one cell changes.
        if (changes.len() > 1 || cursor.is_none())
            && self.is_cursor_shown.replace(false) != Some(false)
        {
            out.hide_cursor()?;
        }
        for (x, y, cell) in changes {
            self.write_cell(Position::new(x, y), cell, out)?;
        }
        if let Some(new) = picture.as_ref().filter(|_| picture != self.picture) {
            self.move_to(new.footprint().0, out)?;
            new.write(out)?;
            self.cursor = None;
        }
        self.picture = picture;
        if let Some(cursor) = cursor {
            self.move_to(cursor, out)?;
            if self.is_cursor_shown.replace(true) != Some(true) {
                out.show_cursor()?;
            }
        }
        self.cells = Some(buffer);
        Ok(bytes)
    }

    /// Terminals differ over whether text erases pixels, so the screen is then drawn afresh.
    fn erase_unless_covered(
        &mut self,
        new: Option<&SharpPicture>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        if let Some(old) = &self.picture
            && new.is_none_or(|new| new.footprint() != old.footprint())
        {
            old.erase(out)?;
            self.cells = None;
        }
        Ok(())
    }

    fn write_cell(&mut self, at: Position, cell: &Cell, out: &mut Output<'_>) -> io::Result<()> {
        self.move_to(at, out)?;
        self.set_style(cell, out)?;
        if is_compound_emoji(cell) {
            // A terminal that draws it narrow would leave what was in its second column.
            out.write_all(" ".repeat(cell.cell_width().into()).as_bytes())?;
            out.set_cursor_position(at)?;
        }
        self.cursor = is_narrow_everywhere(cell).then(|| Position::new(at.x + 1, at.y));
        out.write_all(cell.symbol().as_bytes())
    }

    fn move_to(&mut self, to: Position, out: &mut Output<'_>) -> io::Result<()> {
        if self.cursor.replace(to) != Some(to) {
            out.set_cursor_position(to)?;
        }
        Ok(())
    }

    fn set_style(&mut self, cell: &Cell, out: &mut Output<'_>) -> io::Result<()> {
        let new = CellStyle { foreground: cell.fg, background: cell.bg, modifier: cell.modifier };
        let mut codes = Vec::new();
        let old = match self.style.replace(new) {
            Some(old) if old == new => return Ok(()),
            Some(old) if old.modifier == new.modifier => old,
            // A VT100 can only turn an attribute off by resetting the whole style.
            _ => {
                codes.extend(modifier_codes(new.modifier));
                CellStyle::default()
            }
        };
        if new.foreground != old.foreground {
            codes.push(colour_code(new.foreground, FOREGROUND));
        }
        if new.background != old.background {
            codes.push(colour_code(new.background, BACKGROUND));
        }
        write!(out, "\x1b[{}m", codes.join(";"))
    }
}

/// Whether all terminals give it one column: Latin letters, and box and block characters.
fn is_narrow_everywhere(cell: &Cell) -> bool {
    matches!(cell.symbol().parse(), Ok(' '..='\u{17f}' | '\u{2500}'..='\u{259f}'))
}

/// An emoji made of several characters takes one, two or more columns, depending on the terminal.
fn is_compound_emoji(cell: &Cell) -> bool {
    cell.symbol().chars().count() > 1 && cell.cell_width() > 1
}

/// The cells to write, from left to right.
///
/// A row that has or had a compound emoji is written whole, which covers whatever the emoji spills
/// over. Its second column is never written after it: that would erase it where it is drawn wide.
fn changed_cells<'a>(old: &Buffer, new: &'a Buffer) -> Vec<(u16, u16, &'a Cell)> {
    let mut changes = Vec::new();
    for row in old.diff(new).chunk_by(|(_, y, _), (_, next_y, _)| y == next_y) {
        let (_, y, _) = row[0];
        let has_emoji = |x| is_compound_emoji(&old[(x, y)]) || is_compound_emoji(&new[(x, y)]);
        if !(0..new.area.width).any(has_emoji) {
            changes.extend_from_slice(row);
            continue;
        }
        let mut x = 0;
        while x < new.area.width {
            changes.push((x, y, &new[(x, y)]));
            x += new[(x, y)].cell_width().max(1);
        }
    }
    changes
}

/// The code that resets the style, followed by those that turn `modifier` on.
fn modifier_codes(modifier: Modifier) -> impl Iterator<Item = String> {
    let all = [(Modifier::BOLD, "1"), (Modifier::UNDERLINED, "4"), (Modifier::REVERSED, "7")];
    let wanted = all.into_iter().filter(move |(flag, _)| modifier.contains(*flag));
    ["0"].into_iter().chain(wanted.map(|(_, code)| code)).map(String::from)
}

/// A colour in the oldest form that can express it. `base` is [`FOREGROUND`] or [`BACKGROUND`].
fn colour_code(colour: Color, base: u8) -> String {
    let offset = match colour {
        Color::Indexed(index) => return format!("{};5;{index}", base + 8),
        Color::Rgb(red, green, blue) => return format!("{};2;{red};{green};{blue}", base + 8),
        Color::Black => 0,
        Color::Red => 1,
        Color::Green => 2,
        Color::Yellow => 3,
        Color::Blue => 4,
        Color::Magenta => 5,
        Color::Cyan => 6,
        Color::Gray => 7,
        Color::Reset => 9,
        Color::DarkGray => 60,
        Color::LightRed => 61,
        Color::LightGreen => 62,
        Color::LightYellow => 63,
        Color::LightBlue => 64,
        Color::LightMagenta => 65,
        Color::LightCyan => 66,
        Color::White => 67,
    };
    (base + offset).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a terminal shows after these rows have been painted on it in turn. Like tmux, it gives
    /// no width to the selector that asks for an emoji.
    fn shown(rows: &[&str]) -> String {
        let mut encoder = FrameEncoder::default();
        let mut terminal = vt100::Parser::default();
        for row in rows {
            let mut buffer = Buffer::empty(ratatui::layout::Rect::new(0, 0, 12, 1));
            buffer.set_string(0, 0, row, ratatui::style::Style::new());
            let bytes =
                encoder.encode(Frame { buffer, cursor: None, picture: None }, None).unwrap();
            let out = String::from_utf8(bytes).unwrap();
            terminal.process(out.replace('\u{FE0F}', "").as_bytes());
        }
        terminal.screen().contents().trim_end().to_owned()
    }

    #[test]
    fn an_emoji_drawn_over_text_is_neither_erased_nor_littered() {
        assert_eq!(shown(&["abcdefgh", "a⛅\u{FE0F}d"]), "a⛅d");
        assert_eq!(shown(&["abcdefgh", "a☀\u{FE0F}d"]), "a☀ d");
        assert_eq!(shown(&["a👍🏽defgh", "ab defgh"]), "ab defgh");
    }

    #[test]
    fn sixteen_colours_are_written_in_codes_that_a_sixteen_colour_terminal_knows() {
        let mut buffer = Buffer::empty(ratatui::layout::Rect::new(0, 0, 1, 1));
        buffer[(0, 0)].set_char('a').set_fg(Color::LightCyan).set_bg(Color::Blue);
        let bytes = FrameEncoder::default()
            .encode(Frame { buffer, cursor: None, picture: None }, None)
            .unwrap();
        assert!(bytes.ends_with(b"\x1b[0;96;44ma"), "{}", bytes.escape_ascii());
    }
}
