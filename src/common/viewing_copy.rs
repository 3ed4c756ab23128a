//! A photo's viewing copy: small enough to travel with its report, and sharp enough to read a
//! nameplate in.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, RgbImage};
use jpeg_encoder::{ChromaSubsamplingMethod, ColorType, Encoder, SamplingFactor};

use super::picture::{self, Metadata};

/// A file of this size or less goes as it is, since a copy would save too little.
pub const SMALL_FILE_BYTES: u64 = 200_000;
/// Four copies of this size cross a link of 750 kbit/s in under four seconds.
const WANTED_BYTES: usize = 85_000;
/// EXIF or a colour profile that is larger is left to the original.
const MAX_METADATA_BYTES: usize = 4_000;

/// One attempt at a copy. The size is an area, so that a panorama keeps as much as any photo.
struct Attempt {
    pixels: u32,
    qualities: &'static [u8],
}

/// Small print survives a low quality better than a low resolution, so quality gives way first.
/// The last attempt stands, whatever its size.
const ATTEMPTS: [Attempt; 3] = [
    Attempt { pixels: 1600 * 1200, qualities: &[60, 38] },
    Attempt { pixels: 1280 * 960, qualities: &[38, 24] },
    Attempt { pixels: 1024 * 768, qualities: &[24] },
];

/// An upright JPEG of the photo, which still says when and where it was taken.
///
/// `None` if the file is no picture that can be read here, or the copy would not halve it.
pub fn make(photo: &[u8]) -> Option<Vec<u8>> {
    let (mut decoder, _format) = picture::open(Cursor::new(photo)).ok()??;
    let exif = decoder.exif_metadata().ok()?.and_then(picture::capture_details);
    let (mut picture, mut metadata) = picture::decode(decoder, exif, scale_down).ok()?;
    for kept in [&mut metadata.exif, &mut metadata.colour_profile] {
        kept.take_if(|bytes| bytes.len() > MAX_METADATA_BYTES);
    }
    picture = picture::on_white(picture).into();

    let mut copy = Vec::new();
    'search: for attempt in ATTEMPTS {
        let pixels = with_area(&picture, attempt.pixels, Resampling::Smooth).into_rgb8();
        for &quality in attempt.qualities {
            copy = encode(&pixels, quality, &metadata)?;
            if copy.len() <= WANTED_BYTES {
                break 'search;
            }
        }
    }
    Some(copy).filter(|copy| copy.len() <= photo.len() / 2)
}

fn scale_down(picture: DynamicImage) -> DynamicImage {
    with_area(&picture, ATTEMPTS[0].pixels, Resampling::Quick)
}

#[derive(Clone, Copy)]
enum Resampling {
    /// Averages whole pixels, which suits a large reduction.
    Quick,
    /// For a slight reduction, where whole pixels would leave thin lines uneven.
    Smooth,
}

fn with_area(picture: &DynamicImage, pixels: u32, resampling: Resampling) -> DynamicImage {
    let area = f64::from(picture.width()) * f64::from(picture.height());
    let scale = (f64::from(pixels) / area).sqrt();
    if scale >= 1.0 {
        return picture.clone();
    }
    let scaled = |side: u32| ((f64::from(side) * scale) as u32).max(1);
    let width = scaled(picture.width());
    let height = scaled(picture.height());
    match resampling {
        Resampling::Quick => picture.thumbnail_exact(width, height),
        Resampling::Smooth => {
            picture.resize_exact(width, height, image::imageops::FilterType::CatmullRom)
        }
    }
}

/// `None` for a picture with a side that is too long for a JPEG.
fn encode(pixels: &RgbImage, quality: u8, metadata: &Metadata) -> Option<Vec<u8>> {
    let mut jpeg = Vec::new();
    let mut encoder = Encoder::new(&mut jpeg, quality);
    encoder.set_sampling_factor(SamplingFactor::F_2_2);
    encoder.set_chroma_subsampling_method(ChromaSubsamplingMethod::Average);
    encoder.set_optimized_huffman_tables(true);
    if let Some(exif) = &metadata.exif {
        encoder.add_exif_metadata(exif).ok()?;
    }
    if let Some(profile) = &metadata.colour_profile {
        encoder.add_icc_profile(profile).ok()?;
    }
    let width = pixels.width().try_into().ok()?;
    let height = pixels.height().try_into().ok()?;
    encoder.encode(pixels, width, height, ColorType::Rgb).ok()?;
    Some(jpeg)
}

#[cfg(test)]
mod tests {
    use image::{ImageFormat, Rgb, Rgba, RgbaImage};

    use super::*;

    /// An EXIF chunk whose one field says that the picture is to be turned a quarter clockwise.
    const TURNED: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

    /// Pads a file, so that a copy is less than half its size.
    fn heavy(mut file: Vec<u8>) -> Vec<u8> {
        file.resize(100_000, 0);
        file
    }

    fn is_near(pixel: &Rgb<u8>, wanted: [u8; 3]) -> bool {
        pixel.0.into_iter().zip(wanted).all(|(level, wanted)| level.abs_diff(wanted) < 16)
    }

    #[test]
    fn a_copy_is_upright() {
        let red_then_blue = |x, _| if x < 45 { Rgb([255, 0, 0]) } else { Rgb([0, 0, 255]) };
        let metadata = Metadata { exif: Some(TURNED.into()), colour_profile: None };
        let photo = encode(&RgbImage::from_fn(90, 50, red_then_blue), 90, &metadata).unwrap();

        let copy = make(&heavy(photo)).unwrap();
        let (mut decoder, _) = picture::open(Cursor::new(&copy)).unwrap().unwrap();
        assert_eq!(decoder.orientation().unwrap(), image::metadata::Orientation::NoTransforms);
        let pixels = image::load_from_memory(&copy).unwrap().into_rgb8();
        assert_eq!(pixels.dimensions(), (50, 90));
        assert!(is_near(pixels.get_pixel(40, 10), [255, 0, 0]));
        assert!(is_near(pixels.get_pixel(10, 80), [0, 0, 255]));
    }

    #[test]
    fn other_formats_give_a_jpeg_in_which_what_was_clear_is_white() {
        let ink = |x, _| Rgba([0, 0, 0, if x < 32 { 255 } else { 0 }]);
        for format in [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Gif] {
            let mut file = Cursor::new(Vec::new());
            RgbaImage::from_fn(64, 64, ink).write_to(&mut file, format).unwrap();
            let copy = make(&heavy(file.into_inner())).unwrap();
            let pixels = image::load_from_memory_with_format(&copy, ImageFormat::Jpeg);
            let pixels = pixels.unwrap().into_rgb8();
            assert!(is_near(pixels.get_pixel(8, 8), [0; 3]), "{format:?}");
            assert!(is_near(pixels.get_pixel(56, 8), [255; 3]), "{format:?}");
        }
    }

    #[test]
    fn a_picture_that_claims_to_be_vast_gets_no_copy() {
        let metadata = Metadata { exif: None, colour_profile: None };
        let mut photo = encode(&RgbImage::new(16, 16), 90, &metadata).unwrap();
        let frame = photo.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
        photo[frame + 5..frame + 9].copy_from_slice(&[0xEA, 0x60, 0xEA, 0x60]);
        assert_eq!(make(&heavy(photo)), None);
    }
}
