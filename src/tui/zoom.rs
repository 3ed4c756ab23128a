//! A picture that can be zoomed and panned, and the part of it that is in sight.
//!
//! The same viewport is drawn in characters by the screens and in pixels by the runtime. It is
//! therefore kept as proportions, which hold for any number of pixels.

use std::sync::Arc;

use image::RgbImage;
use image::imageops::{self, FilterType};
use ratatui::layout::Rect;
use ratatui::style::Style;

/// The copies of a picture stop at about this length.
const SMALLEST_COPY: u32 = 64;
/// Even a tiny picture can be doubled this often.
const LEAST_ZOOM_STEPS: u8 = 2;

/// A width and a height, in pixels.
pub(super) type Pixels = (u32, u32);

/// A picture, then copies of it that each have half the length of the one before. Drawing starts from
/// the nearest copy, so its cost depends on the screen and not on the picture.
#[derive(Debug, Clone)]
pub struct ZoomablePicture(Arc<[RgbImage]>);

impl PartialEq for ZoomablePicture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl ZoomablePicture {
    pub fn new(picture: RgbImage) -> Self {
        let halve = |last: &RgbImage| {
            let (width, height) = last.dimensions();
            let is_large = width.max(height) > SMALLEST_COPY;
            is_large.then(|| imageops::thumbnail(last, width.div_ceil(2), height.div_ceil(2)))
        };
        Self(std::iter::successors(Some(picture), halve).collect())
    }

    pub(super) fn size(&self) -> Pixels {
        self.0[0].dimensions()
    }

    pub(super) fn smallest_copy(&self) -> &RgbImage {
        &self.0[self.0.len() - 1]
    }

    /// The part that is in sight, scaled so that it fits `room`.
    pub(super) fn render(&self, viewport: Viewport, room: Pixels) -> RgbImage {
        let [across, down] = viewport.spans(self.size(), room);
        let (width, height) = viewport.drawn_size(self.size(), room);
        let has_detail = |copy: &&RgbImage| {
            across.length * f64::from(copy.width()) >= f64::from(width)
                && down.length * f64::from(copy.height()) >= f64::from(height)
        };
        let copy = self.0.iter().rfind(has_detail).unwrap_or(&self.0[0]);
        let (left, part_width) = across.within(copy.width());
        let (top, part_height) = down.within(copy.height());
        let part = imageops::crop_imm(copy, left, top, part_width, part_height);
        imageops::resize(&*part, width, height, FilterType::Triangle)
    }
}

/// The stretch of a picture's width or height that is in sight, as fractions of the whole.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Span {
    pub(super) start: f64,
    pub(super) length: f64,
}

impl Span {
    /// Its start and its length where the whole has this many pixels or cells. It is never empty.
    pub(super) fn within(self, whole: u32) -> (u32, u32) {
        let length = ((self.length * f64::from(whole)).round() as u32).max(1);
        let start = (self.start * f64::from(whole)).round() as u32;
        (start.min(whole.saturating_sub(length)), length)
    }

    /// The position at which a span of this length begins at `start`, or as near as it can.
    fn position_at(self, start: f64) -> f64 {
        let travel = (1.0 - self.length).max(f64::EPSILON);
        (start / travel).clamp(0.0, 1.0)
    }
}

/// How far a picture is zoomed, and where it is panned to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Viewport {
    /// How often its size has been doubled, from that at which it just fits.
    steps: u8,
    /// Across and down: 0 at the left or top edge, and 1 at the other.
    position: [f64; 2],
}

impl Default for Viewport {
    fn default() -> Self {
        Self { steps: 0, position: [0.5; 2] }
    }
}

impl Viewport {
    pub(super) fn magnification(self) -> u32 {
        1 << self.steps
    }

    /// Pixels on the screen to one of the picture's.
    fn scale(self, picture: Pixels, room: Pixels) -> f64 {
        let across = f64::from(room.0.max(1)) / f64::from(picture.0);
        let down = f64::from(room.1.max(1)) / f64::from(picture.1);
        across.min(down) * f64::from(self.magnification())
    }

    pub(super) fn drawn_size(self, picture: Pixels, room: Pixels) -> Pixels {
        let scale = self.scale(picture, room);
        let drawn = |whole, room| ((f64::from(whole) * scale).round() as u32).min(room).max(1);
        (drawn(picture.0, room.0), drawn(picture.1, room.1))
    }

    /// What is in sight, across and down.
    pub(super) fn spans(self, picture: Pixels, room: Pixels) -> [Span; 2] {
        let scale = self.scale(picture, room);
        let span = |whole: u32, room: u32, position: f64| {
            let length = (f64::from(room.max(1)) / scale / f64::from(whole)).min(1.0);
            Span { start: (1.0 - length) * position, length }
        };
        [span(picture.0, room.0, self.position[0]), span(picture.1, room.1, self.position[1])]
    }

    /// Twice the size, unless every pixel of the picture can be seen already.
    pub(super) fn zoomed_in(self, picture: Pixels, room: Pixels) -> Self {
        if self.steps >= LEAST_ZOOM_STEPS && self.scale(picture, room) >= 1.0 {
            return self;
        }
        self.with_steps(self.steps + 1, picture, room)
    }

    pub(super) fn zoomed_out(self, picture: Pixels, room: Pixels) -> Self {
        match self.steps {
            0 | 1 => Self::default(),
            steps => self.with_steps(steps - 1, picture, room),
        }
    }

    /// Keeps what is in the middle there.
    fn with_steps(self, steps: u8, picture: Pixels, room: Pixels) -> Self {
        let before = self.spans(picture, room);
        let after = Self { steps, ..self }.spans(picture, room);
        let position = std::array::from_fn(|axis| {
            let middle = before[axis].start + before[axis].length / 2.0;
            let fills_room = after[axis].length < 1.0;
            if fills_room {
                after[axis].position_at(middle - after[axis].length / 2.0)
            } else {
                0.5
            }
        });
        Self { steps, position }
    }

    /// Moved right and down by these fractions of what is in sight.
    pub(super) fn panned(mut self, by: [f64; 2], picture: Pixels, room: Pixels) -> Self {
        for (axis, span) in self.spans(picture, room).into_iter().enumerate() {
            if by[axis] != 0.0 {
                self.position[axis] = span.position_at(span.start + by[axis] * span.length);
            }
        }
        self
    }
}

/// A picture that a frame holds in characters, for a terminal that can show it in pixels.
#[derive(Debug, Clone, PartialEq)]
pub struct FramePicture {
    pub(super) picture: ZoomablePicture,
    pub(super) viewport: Viewport,
    /// The picture is in the middle of this, and nothing else is in it.
    pub(super) area: Rect,
    pub(super) background: Style,
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    const ROOM: Pixels = (78, 40);

    #[test]
    fn zooming_keeps_the_middle_and_stops_once_each_pixel_shows() {
        let picture = (1600, 1000);
        let middle = |viewport: Viewport| {
            viewport.spans(picture, ROOM).map(|span| (span.start + span.length / 2.0) * 1000.0)
        };
        let twice = Viewport::default().zoomed_in(picture, ROOM);
        let mut viewport = twice.panned([0.2, -0.3], picture, ROOM);
        let aim = middle(viewport).map(f64::round);
        for _ in 0..20 {
            viewport = viewport.zoomed_in(picture, ROOM);
        }
        assert_eq!(viewport.magnification(), 32);
        assert_eq!(middle(viewport).map(f64::round), aim);
    }

    #[test]
    fn every_corner_can_be_reached_whatever_the_shape_of_the_cells() {
        let red = Rgb([255, 0, 0]);
        let is_corner = |x, y| x >= 290 && y >= 190;
        let pixel = |x, y| if is_corner(x, y) { red } else { Rgb([0; 3]) };
        let picture = ZoomablePicture::new(RgbImage::from_fn(300, 200, pixel));
        let mut viewport = Viewport::default().zoomed_in(picture.size(), ROOM);
        for _ in 0..9 {
            viewport = viewport.panned([0.3, 0.3], picture.size(), ROOM);
        }
        for room in [ROOM, (156, 120), (234, 80)] {
            let seen = picture.render(viewport, room);
            assert_eq!(seen[(seen.width() - 1, seen.height() - 1)], red, "{room:?}");
        }
    }

    #[test]
    fn any_picture_fits_any_room() {
        for (width, height) in [(1, 1), (1, 900), (900, 1), (65, 129)] {
            let picture = ZoomablePicture::new(RgbImage::new(width, height));
            for room in [(0, 0), (1, 2), (200, 2), ROOM] {
                let mut viewport = Viewport::default();
                for _ in 0..14 {
                    let seen = picture.render(viewport, room);
                    assert!(seen.width() <= room.0.max(1) && seen.height() <= room.1.max(1));
                    viewport = viewport.zoomed_in(picture.size(), room);
                    viewport = viewport.panned([9.0, -9.0], picture.size(), room);
                }
            }
        }
    }
}
