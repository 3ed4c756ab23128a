//! DEC's sixel graphics: a palette, then bands of six rows, each painted one colour at a time.

use std::io::{self, Write};

use image::RgbImage;

use super::palette::Palette;

pub(super) const BAND_HEIGHT: u32 = 6;

pub(super) fn write(picture: &RgbImage, colours: u16, out: &mut impl Write) -> io::Result<()> {
    let palette = Palette::of(picture, colours.into());
    let (width, height) = picture.dimensions();
    // Square pixels, and no painting of those that a last band leaves over.
    write!(out, "\x1bP0;1q\"1;1;{width};{height}")?;
    for (index, colour) in palette.colours.iter().enumerate() {
        let [red, green, blue] = colour.0.map(|level| (u32::from(level) * 100 + 127) / 255);
        write!(out, "#{index};2;{red};{green};{blue}")?;
    }
    for top in (0..height).step_by(BAND_HEIGHT as usize) {
        if top > 0 {
            out.write_all(b"-")?;
        }
        for (index, columns) in band(picture, &palette, top).iter().enumerate() {
            if !columns.is_empty() {
                write!(out, "#{index}")?;
                write_runs(columns, out)?;
                out.write_all(b"$")?;
            }
        }
    }
    out.write_all(b"\x1b\\")
}

/// For each colour, a bit for each of its pixels in each column, up to the last column that has one.
fn band(picture: &RgbImage, palette: &Palette, top: u32) -> Vec<Vec<u8>> {
    let mut band = vec![Vec::new(); palette.colours.len()];
    for x in 0..picture.width() {
        for y in top..picture.height().min(top + BAND_HEIGHT) {
            let columns = &mut band[palette.index_of(picture[(x, y)])];
            columns.resize(x as usize + 1, 0);
            columns[x as usize] |= 1 << (y - top);
        }
    }
    band
}

fn write_runs(columns: &[u8], out: &mut impl Write) -> io::Result<()> {
    for run in columns.chunk_by(|left, right| left == right) {
        let sixel = b'?' + run[0];
        match run.len() {
            length @ ..4 => out.write_all(&[sixel; 3][..length])?,
            length => write!(out, "!{length}{}", char::from(sixel))?,
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    #[test]
    fn a_red_line_under_a_white_band_is_written_as_the_standard_has_it() {
        let pixel = |x, y| Rgb(if y == 6 && x > 0 { [255, 0, 0] } else { [255; 3] });
        let mut bytes = Vec::new();
        write(&RgbImage::from_fn(5, 7, pixel), 16, &mut bytes).unwrap();
        let expected = "\x1bP0;1q\"1;1;5;7#0;2;100;0;0#1;2;100;100;100#1!5~$-#0?!4@$#1@$\x1b\\";
        assert_eq!(String::from_utf8(bytes).unwrap(), expected);
    }
}
