//! Draws pictures and signatures with ordinary characters, which every terminal can show.

use std::path::Path;

use image::imageops::thumbnail;
use image::{Rgb, RgbImage};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::symbols::Marker;
use ratatui::widgets::canvas::{Canvas as Plot, Points};

use crate::language::phrase;
use crate::tui::canvas::{Canvas, cells, centred};
use crate::tui::theme::{Colours, Surface, Theme, Tone};
use crate::tui::world::World;
use crate::tui::zoom::{FramePicture, Pixels, Viewport, ZoomablePicture};
use crate::tui::{Picture, Query, QueryAnswer, Stroke};

/// The characters that draw a picture in one colour.
struct Glyphs {
    /// From no ink to full.
    shades: &'static [char],
    upper_half: char,
    lower_half: char,
}

const ASCII: Glyphs = Glyphs {
    shades: &[' ', '.', ':', '-', '=', '+', '*', '#', '%', '@'],
    upper_half: '"',
    lower_half: 'o',
};
const BLOCKS: Glyphs =
    Glyphs {
        shades: &[' ', '░', '░', '▒', '▒', '▓', '█', '█'], upper_half: '▀', lower_half: '▄'
    };

/// A picture that is this bright on average is a drawing or a page.
const PAPER_BRIGHTNESS: usize = 200;
/// Ink is never made stronger by more than this would make it, or blank paper would show its grain.
const FAINTEST_INK: usize = 64;

/// Shows a picture once it has been read, or why it cannot be.
pub(in crate::tui) fn preview(world: &World, canvas: &mut Canvas, area: Rect, path: &Path) {
    match world.cache.answer_to(&Query::Picture(path.into())) {
        Some(Ok(QueryAnswer::Picture(Picture(picture)))) => {
            let (width, height) = Viewport::default().drawn_size(picture.dimensions(), room(area));
            let small = thumbnail(picture, width, height);
            canvas.unmirrored(area, |canvas, area| {
                draw(canvas, area, &small, Ink::of(canvas, &small))
            });
        }
        Some(Err(why)) => {
            let mut doc = world.document(area.width);
            doc.para(phrase!("picture-no-preview", why), Tone::Quiet);
            canvas.lines(area, &doc.lines);
        }
        _ => drop(canvas.text(area, "…", Tone::Quiet)),
    }
}

/// A cell is two pixels, one over the other.
pub(in crate::tui) fn room(area: Rect) -> Pixels {
    (area.width.into(), u32::from(area.height) * 2)
}

/// Draws the part of a picture that is in sight, and offers it to a terminal that has graphics.
/// The canvas must not be mirroring.
pub(in crate::tui) fn draw_zoomed(
    canvas: &mut Canvas,
    area: Rect,
    picture: &ZoomablePicture,
    viewport: Viewport,
) {
    if area.is_empty() {
        return;
    }
    let ink = Ink::of(canvas, picture.smallest_copy());
    draw(canvas, area, &picture.render(viewport, room(area)), ink);
    let background = canvas.appearance.surface(Surface::Page);
    canvas.place_picture(FramePicture { picture: picture.clone(), viewport, area, background });
}

/// Which parts of a picture get the dense characters, where there are too few colours for it.
#[derive(Clone, Copy)]
enum Ink {
    Dark,
    Light,
}

impl Ink {
    /// A drawing's lines are its ink on any screen.
    fn of(canvas: &Canvas, picture: &RgbImage) -> Self {
        let total: usize = picture.pixels().copied().map(brightness).sum();
        let is_paper = total > PAPER_BRIGHTNESS * picture.pixels().len();
        if is_paper || canvas.appearance.theme != Theme::Dark { Self::Dark } else { Self::Light }
    }

    fn amount(self, pixel: Rgb<u8>) -> usize {
        match self {
            Self::Dark => 255 - brightness(pixel),
            Self::Light => brightness(pixel),
        }
    }
}

/// Draws a picture that fits the [`room`] of an area, in the middle of it.
fn draw(canvas: &mut Canvas, area: Rect, picture: &RgbImage, ink: Ink) {
    let (width, height) = picture.dimensions();
    let area = centred(area, cells(width as usize), cells(height.div_ceil(2) as usize));
    let appearance = canvas.appearance;
    let glyphs = if appearance.ascii { ASCII } else { BLOCKS };
    // A thin line is faint once it is scaled down, so the strongest ink in sight counts as full.
    let full = picture.pixels().map(|&pixel| ink.amount(pixel)).fold(FAINTEST_INK, usize::max);
    for at in area.positions() {
        let [upper, lower] = [0, 1].map(|half| {
            let y = u32::from(at.y - area.y) * 2 + half;
            picture[(u32::from(at.x - area.x), y.min(height - 1))]
        });
        if appearance.ascii || appearance.colours < Colours::Indexed {
            let glyph = glyphs.for_ink([upper, lower].map(|pixel| ink.amount(pixel) * 255 / full));
            let hue = hue(upper).or(hue(lower)).filter(|_| appearance.colours != Colours::None);
            canvas.dot(at, glyph, hue.map_or(Style::new(), |hue| Style::new().fg(hue)));
        } else {
            let [upper, lower] = [upper, lower].map(|pixel| colour(pixel, appearance.colours));
            canvas.dot(at, '▀', Style::new().fg(upper).bg(lower));
        }
    }
}

impl Glyphs {
    /// For this much ink in a cell's upper and lower halves, out of 255.
    fn for_ink(&self, [upper, lower]: [usize; 2]) -> char {
        if upper > lower + 112 {
            self.upper_half
        } else if lower > upper + 112 {
            self.lower_half
        } else {
            self.shades[(upper + lower) / 2 * self.shades.len() / 256]
        }
    }
}

/// The basic colour that a pixel clearly has, such as a wire's.
fn hue(Rgb(levels @ [red, green, blue]): Rgb<u8>) -> Option<Color> {
    let lowest = red.min(green).min(blue);
    let spread = red.max(green).max(blue) - lowest;
    match levels.map(|level| level - lowest > spread / 2) {
        _ if spread < 48 => None,
        [true, false, false] => Some(Color::Red),
        [false, true, false] => Some(Color::Green),
        [false, false, true] => Some(Color::LightBlue),
        [true, true, _] => Some(Color::Yellow),
        [true, false, true] => Some(Color::Magenta),
        [false, ..] => Some(Color::Cyan),
    }
}

fn brightness(Rgb([red, green, blue]): Rgb<u8>) -> usize {
    (3 * usize::from(red) + 6 * usize::from(green) + usize::from(blue)) / 10
}

fn colour(pixel @ Rgb([red, green, blue]): Rgb<u8>, colours: Colours) -> Color {
    if colours == Colours::True {
        return Color::Rgb(red, green, blue);
    }
    // The 256 colours end with a cube of six levels a side and a ramp of 24 greys.
    if red.max(green).max(blue) - red.min(green).min(blue) < 28 {
        return Color::Indexed(232 + (brightness(pixel).saturating_sub(3) / 10).min(23) as u8);
    }
    let level = |value: u8| if value < 48 { 0 } else { ((value - 35) / 40).max(1) };
    Color::Indexed(16 + 36 * level(red) + 6 * level(green) + level(blue))
}

/// Draws strokes in Braille dots, of which a cell has two by four.
pub(in crate::tui) fn draw_strokes(canvas: &mut Canvas, area: Rect, strokes: &[Stroke]) {
    let appearance = canvas.appearance;
    let (marker, dots_per_cell) =
        if appearance.ascii { (Marker::Custom('*'), (1, 1)) } else { (Marker::Braille, (2, 4)) };
    let right = f64::from(area.width) * f64::from(dots_per_cell.0) - 1.0;
    let top = f64::from(area.height) * f64::from(dots_per_cell.1) - 1.0;
    // The widget's y axis points up.
    let dots = strokes.iter().flat_map(|stroke| trace(stroke, dots_per_cell));
    let dots: Vec<_> = dots.map(|(x, y)| (f64::from(x), top - f64::from(y))).collect();
    let ink = appearance.tone(Tone::Strong).fg.unwrap_or_default();
    let plot = Plot::default()
        .marker(marker)
        .background_color(appearance.surface(Surface::Page).bg.unwrap_or_default())
        .x_bounds([0.0, right])
        .y_bounds([0.0, top])
        .paint(|context| context.draw(&Points::new(&dots, ink)));
    canvas.render(plot, area);
}

/// Every point along a stroke, on a grid with this many points to a cell.
pub fn trace(stroke: &[Position], (width, height): (u16, u16)) -> impl Iterator<Item = (u16, u16)> {
    let scaled = move |at: &Position| {
        (f32::from(at.x) * f32::from(width), f32::from(at.y) * f32::from(height))
    };
    let from = stroke.first().into_iter().chain(stroke).map(scaled);
    from.zip(stroke.iter().map(scaled)).flat_map(|((x0, y0), (x1, y1))| {
        let steps = (x1 - x0).abs().max((y1 - y0).abs()).max(1.0);
        (1..=steps as u16).map(move |step| {
            let along = f32::from(step) / steps;
            ((x0 + (x1 - x0) * along).round() as u16, (y0 + (y1 - y0) * along).round() as u16)
        })
    })
}
