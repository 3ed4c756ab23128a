//! Pictures in the terminal's own pixels, where it has kitty or sixel graphics.
//!
//! Every frame holds its picture in characters too, so a terminal with neither loses only sharpness.

mod kitty;
mod palette;
pub(super) mod probe;
mod sixel;

use std::io;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use crate::tui::FramePicture;
use crate::tui::canvas::{cells, centred};
use crate::tui::zoom::Pixels;

/// How a terminal draws pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Graphics {
    protocol: Protocol,
    cell: Pixels,
    /// The largest picture that it takes.
    largest: Pixels,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Protocol {
    Kitty,
    Sixel { colours: u16 },
}

/// A frame's picture as one terminal is to draw it.
#[derive(PartialEq)]
pub(super) struct SharpPicture {
    picture: FramePicture,
    graphics: Graphics,
}

impl SharpPicture {
    pub(super) fn new(picture: FramePicture, graphics: Graphics) -> Self {
        Self { picture, graphics }
    }

    /// Takes the characters that stand for it out of a frame.
    pub(super) fn blank(&self, buffer: &mut Buffer) {
        for at in self.picture.area.positions() {
            if let Some(cell) = buffer.cell_mut(at) {
                cell.reset();
                cell.set_style(self.picture.background);
            }
        }
    }

    fn room(&self) -> Pixels {
        let Graphics { cell, largest, .. } = self.graphics;
        let width = (u32::from(self.picture.area.width) * cell.0).min(largest.0);
        let height = (u32::from(self.picture.area.height) * cell.1).min(largest.1);
        // A last band of sixels must not reach into the row below.
        (width, height - height % sixel::BAND_HEIGHT)
    }

    /// The cell of its top left corner, and its size.
    pub(super) fn footprint(&self) -> (Position, Pixels) {
        let FramePicture { picture, viewport, area, .. } = &self.picture;
        let (width, height) = viewport.drawn_size(picture.size(), self.room());
        let columns = cells(width.div_ceil(self.graphics.cell.0) as usize);
        let rows = cells(height.div_ceil(self.graphics.cell.1) as usize);
        (centred(*area, columns, rows).as_position(), (width, height))
    }

    /// Draws it at the cursor, over the last picture.
    pub(super) fn write(&self, out: &mut impl io::Write) -> io::Result<()> {
        let pixels = self.picture.picture.render(self.picture.viewport, self.room());
        match self.graphics.protocol {
            Protocol::Kitty => kitty::write(&pixels, out),
            Protocol::Sixel { colours } => sixel::write(&pixels, colours, out),
        }
    }

    /// Has the terminal forget it. Sixels need only the clearing of the screen that follows.
    pub(super) fn erase(&self, out: &mut impl io::Write) -> io::Result<()> {
        match self.graphics.protocol {
            Protocol::Kitty => kitty::erase(out),
            Protocol::Sixel { .. } => Ok(()),
        }
    }
}
