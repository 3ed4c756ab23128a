//! Making a picture smaller: for a form that asks for that, and for a printed report.

use std::io::{BufReader, Cursor, Read, Seek};

use base64::prelude::{BASE64_STANDARD, Engine};
use exif::{In, Tag};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{
    DynamicImage, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, ImageResult, Rgb, RgbImage,
};

use super::file::MediaType;

const JPEG_QUALITY: u8 = 85;
/// A JPEG holds its EXIF in one segment, with a length of 16 bits.
const MAX_EXIF_BYTES: usize = 65_000;

/// A picture's file, held in memory.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    pub media_type: MediaType,
    pub bytes: Vec<u8>,
}

impl From<Vec<u8>> for Picture {
    fn from(bytes: Vec<u8>) -> Self {
        Self { media_type: MediaType::sniff(&bytes), bytes }
    }
}

impl Picture {
    /// A URL that holds the whole picture, for a page that loads nothing.
    pub fn data_url(&self) -> String {
        format!("data:{};base64,{}", self.media_type, BASE64_STANDARD.encode(&self.bytes))
    }
}

/// The picture with its longer side cut to `max_pixels`, upright, and still saying when and where
/// it was taken. A JPEG or an opaque WebP gives a JPEG, and any other a PNG.
///
/// `None` if it is small enough already, or is not a JPEG, PNG, WebP or GIF.
pub fn shrink(file: impl Read + Seek, max_pixels: u32) -> ImageResult<Option<Vec<u8>>> {
    let Some((mut decoder, format)) = open(file)? else { return Ok(None) };
    let (width, height) = decoder.dimensions();
    if width.max(height) <= max_pixels {
        return Ok(None);
    }
    let exif = decoder.exif_metadata()?.and_then(capture_details);
    redraw(decoder, format, max_pixels, exif).map(Some)
}

/// As [`shrink`], for a page that leaves the office: whatever its size, the picture says nothing of
/// when, where or with what it was taken.
pub fn without_metadata(file: impl Read + Seek, max_pixels: u32) -> ImageResult<Option<Vec<u8>>> {
    let Some((decoder, format)) = open(file)? else { return Ok(None) };
    redraw(decoder, format, max_pixels, None).map(Some)
}

pub(super) fn open<'a>(
    file: impl Read + Seek + 'a,
) -> ImageResult<Option<(impl ImageDecoder + 'a, ImageFormat)>> {
    let reader = ImageReader::new(BufReader::new(file)).with_guessed_format()?;
    match reader.format().filter(ImageFormat::reading_enabled) {
        Some(format) => Ok(Some((reader.into_decoder()?, format))),
        None => Ok(None),
    }
}

/// The picture, scaled by `resize` and upright, with its colour profile and the given EXIF.
pub(super) fn decode(
    mut decoder: impl ImageDecoder,
    exif: Option<Vec<u8>>,
    resize: impl FnOnce(DynamicImage) -> DynamicImage,
) -> ImageResult<(DynamicImage, Metadata)> {
    image::Limits::default().reserve(decoder.total_bytes())?;
    let colour_profile = decoder.icc_profile()?.filter(|profile| is_rgb(profile));
    let orientation = decoder.orientation()?;
    let mut picture = resize(DynamicImage::from_decoder(decoder)?);
    picture.apply_orientation(orientation);
    Ok((picture, Metadata { exif, colour_profile }))
}

/// Encodes the picture anew, upright and at most `max_pixels` long, with only the given EXIF.
fn redraw(
    decoder: impl ImageDecoder,
    format: ImageFormat,
    max_pixels: u32,
    exif: Option<Vec<u8>>,
) -> ImageResult<Vec<u8>> {
    let (picture, metadata) = decode(decoder, exif, |picture| {
        let is_too_long = picture.width().max(picture.height()) > max_pixels;
        if is_too_long { picture.thumbnail(max_pixels, max_pixels) } else { picture }
    })?;

    let mut bytes = Vec::new();
    if matches!(format, ImageFormat::Jpeg | ImageFormat::WebP) && !picture.has_alpha() {
        encode(&picture, metadata, JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))?;
    } else {
        encode(&picture, metadata, PngEncoder::new(&mut bytes))?;
    }
    Ok(bytes)
}

pub(super) struct Metadata {
    pub(super) exif: Option<Vec<u8>>,
    pub(super) colour_profile: Option<Vec<u8>>,
}

fn encode(
    picture: &DynamicImage,
    metadata: Metadata,
    mut encoder: impl ImageEncoder,
) -> ImageResult<()> {
    if let Some(exif) = metadata.exif {
        encoder.set_exif_metadata(exif).map_err(image::ImageError::Unsupported)?;
    }
    if let Some(profile) = metadata.colour_profile {
        encoder.set_icc_profile(profile).map_err(image::ImageError::Unsupported)?;
    }
    picture.write_with_encoder(encoder)
}

/// A CMYK picture is decoded to RGB, which its profile would misdescribe.
fn is_rgb(profile: &[u8]) -> bool {
    profile.get(16..20) == Some(b"RGB ")
}

/// The EXIF that is still true of the small picture, without the thumbnail and the maker's notes,
/// which can outweigh it. Fields that cannot be read are left out.
pub(super) fn capture_details(chunk: Vec<u8>) -> Option<Vec<u8>> {
    const DROPPED: [Tag; 6] = [
        Tag::Orientation,
        Tag::ImageWidth,
        Tag::ImageLength,
        Tag::PixelXDimension,
        Tag::PixelYDimension,
        Tag::MakerNote,
    ];
    // Some programs write a JPEG's prefix into a WebP too.
    let tiff = chunk.strip_prefix(b"Exif\0\0").unwrap_or(&chunk).to_vec();
    let read = exif::Reader::new().continue_on_error(true).read_raw(tiff);
    let original = read.or_else(|error| error.distill_partial_result(drop)).ok()?;
    let mut writer = exif::experimental::Writer::new();
    for field in original.fields() {
        let is_readable = !matches!(field.value, exif::Value::Unknown(..));
        if field.ifd_num == In::PRIMARY && is_readable && !DROPPED.contains(&field.tag) {
            writer.push_field(field);
        }
    }
    let mut kept = Cursor::new(Vec::new());
    writer.write(&mut kept, original.little_endian()).ok()?;
    Some(kept.into_inner()).filter(|kept| kept.len() <= MAX_EXIF_BYTES)
}

/// The picture without transparency. Black lines on a clear ground stay visible.
pub fn on_white(picture: DynamicImage) -> RgbImage {
    if !picture.has_alpha() {
        return picture.into_rgb8();
    }
    let clear = picture.into_rgba8();
    RgbImage::from_fn(clear.width(), clear.height(), |x, y| {
        let [red, green, blue, alpha] = clear.get_pixel(x, y).0.map(u16::from);
        Rgb([red, green, blue].map(|colour| (255 - (255 - colour) * alpha / 255) as u8))
    })
}
