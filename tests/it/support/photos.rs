//! Real JPEGs that are large enough to get a viewing copy, and small enough to be quick.

use std::sync::LazyLock;

use fastrand::Rng;
use jobsheet::common::viewing_copy::SMALL_FILE_BYTES;
use jpeg_encoder::{ColorType, Encoder};

/// A gradient with a sensor's noise, as a JPEG of the highest quality.
pub fn grainy_jpeg(width: u16, height: u16) -> Vec<u8> {
    let mut rng = Rng::with_seed(7);
    let mut pixels = Vec::new();
    for y in 0..height {
        for x in 0..width {
            let colour = [x % 200, y % 200, 100];
            pixels.extend(colour.map(|level| level as u8 + rng.u8(..16)));
        }
    }
    let mut jpeg = Vec::new();
    Encoder::new(&mut jpeg, 100).encode(&pixels, width, height, ColorType::Rgb).unwrap();
    jpeg
}

/// A photo of about 300 KB. Each seed gives another file.
pub fn camera_photo(seed: u64) -> Vec<u8> {
    static PHOTO: LazyLock<Vec<u8>> = LazyLock::new(|| grainy_jpeg(480, 360));
    assert!(PHOTO.len() as u64 > SMALL_FILE_BYTES);
    [&PHOTO[..], &seed.to_be_bytes()].concat()
}

/// A tiny picture, made as heavy as a photo by what follows it. Lepton leaves about `noise` bytes.
pub fn padded_photo(noise: usize, rng: &mut Rng) -> Vec<u8> {
    static PICTURE: LazyLock<Vec<u8>> = LazyLock::new(|| grainy_jpeg(16, 16));
    let mut padding = vec![0; SMALL_FILE_BYTES as usize];
    rng.fill(&mut padding[..noise]);
    [&PICTURE[..], &padding].concat()
}

/// What [`placed_photo`] says of where it was taken.
pub const PLACE: &[u8] = b"Taken at 51.5N";

/// A photo with a place in its EXIF. It is too small to be scaled down.
pub fn placed_photo() -> Vec<u8> {
    let value = exif::Value::Undefined(PLACE.into(), 0);
    let field =
        exif::Field { tag: exif::Tag::GPSAreaInformation, ifd_num: exif::In::PRIMARY, value };
    let mut writer = exif::experimental::Writer::new();
    writer.push_field(&field);
    let mut metadata = std::io::Cursor::new(Vec::new());
    writer.write(&mut metadata, false).unwrap();

    let mut jpeg = Vec::new();
    let mut encoder = Encoder::new(&mut jpeg, 90);
    encoder.add_exif_metadata(metadata.get_ref()).unwrap();
    encoder.encode(&[90; 64 * 48 * 3], 64, 48, ColorType::Rgb).unwrap();
    jpeg
}
