//! Holds every palette to the contrast that WCAG 2 asks for.

use super::*;

const TEXT: f64 = 4.5;
const BORDERS: f64 = 3.0;
/// The level that WCAG calls enhanced.
const TEXT_IN_SUNLIGHT: f64 = 7.0;

/// A colour as xterm shows it, or one of the sixteen as the Linux console does.
fn rgb(colour: Color) -> [u8; 3] {
    match colour {
        Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Indexed(index @ 16..) => {
            let levels = [0, 95, 135, 175, 215, 255];
            [36, 6, 1].map(|place| levels[usize::from((index - 16) / place % 6)])
        }
        Black => [0, 0, 0],
        Red => [170, 0, 0],
        Green => [0, 170, 0],
        Blue => [0, 0, 170],
        Cyan => [0, 170, 170],
        Gray => [170, 170, 170],
        LightRed => [255, 85, 85],
        LightGreen => [85, 255, 85],
        LightYellow => [255, 255, 85],
        LightBlue => [85, 85, 255],
        LightMagenta => [255, 85, 255],
        LightCyan => [85, 255, 255],
        White => [255, 255, 255],
        other => panic!("{other} is in no palette"),
    }
}

fn luminance(colour: Color) -> f64 {
    let [red, green, blue] = rgb(colour).map(|level| match f64::from(level) / 255.0 {
        share @ ..=0.04045 => share / 12.92,
        share => ((share + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

fn contrast(style: Style) -> f64 {
    let text = luminance(style.fg.unwrap()) + 0.05;
    let background = luminance(style.bg.unwrap()) + 0.05;
    text.max(background) / text.min(background)
}

#[test]
fn every_tone_can_be_read_on_every_surface_that_it_is_drawn_on() {
    let mut failures = Vec::new();
    for (name, palette, least) in [
        ("dark", DARK, TEXT),
        ("light", LIGHT, TEXT),
        ("sunlight", SUNLIGHT, TEXT_IN_SUNLIGHT),
        ("dark console", CONSOLE_DARK, TEXT),
        ("light console", CONSOLE_LIGHT, TEXT),
    ] {
        for &surface in Surface::VARIANTS {
            let is_field = matches!(surface, Surface::Field | Surface::SelectedField);
            let tones = if is_field { &[Tone::Strong, Tone::Quiet] } else { Tone::VARIANTS };
            for &tone in tones {
                let ratio = contrast(palette.surface(surface).patch(palette.text(surface, tone)));
                if ratio < if tone == Tone::Faint { BORDERS } else { least } {
                    failures.push(format!("{name}: {tone:?} on {surface:?} is {ratio:.2}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn black_on_white_has_the_greatest_contrast() {
    assert_eq!(contrast(on(231, normal(16))).round(), 21.0);
}
