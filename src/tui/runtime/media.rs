//! Pictures: previews of them, a camera's, and a drawn signature's.

use std::fs::{File, Permissions};
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, Luma, RgbImage};
use tempfile::TempDir;
use tokio_util::sync::CancellationToken;

use crate::common::picture::on_white;
use crate::device::store::Import;
use crate::language::phrase;
use crate::tui::{AttachmentSource, Picture, Stroke, trace};

/// More than a terminal has cells for.
const PREVIEW_PIXELS: u32 = 400;
/// More than an A0 sheet has at 200 dots to the inch, or most cameras.
const MEGAPIXELS: u64 = 110;
/// The width and height of a cell of the signature pad, in pixels.
const CELL: (u16, u16) = (8, 16);
const PEN_PIXELS: u32 = 3;
const CAMERA_TIMEOUT: Duration = Duration::from_secs(120);
const IN_MEMORY: &str = "/dev/shm";

pub(super) fn preview(path: &Path) -> Result<Picture> {
    let picture = DynamicImage::from(decode(BufReader::new(File::open(path)?))?);
    Ok(Picture(picture.thumbnail(PREVIEW_PIXELS, PREVIEW_PIXELS).into_rgb8()))
}

/// A picture, upright and on white. A drawing with no background would otherwise be black on black.
pub(super) fn decode(source: impl BufRead + Seek) -> Result<RgbImage> {
    let mut decoder = ImageReader::new(source).with_guessed_format()?.into_decoder()?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    ensure!(pixels > 0, phrase!("media-empty"));
    ensure!(pixels <= MEGAPIXELS * 1_000_000, phrase!("media-over-megapixels", most = MEGAPIXELS));
    image::Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(on_white(picture))
}

/// A private folder that is on no disk, for a program that must read or write a file in the clear.
pub(super) fn folder_in_memory() -> Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(0o700)).tempdir_in(IN_MEMORY).context(IN_MEMORY)
}

/// Opens the file, takes the photo or renders the signature that is to be attached.
pub(super) fn take(
    source: AttachmentSource,
    camera: Option<&str>,
    stop: &CancellationToken,
) -> Result<Import> {
    match source {
        AttachmentSource::File { path, max_pixels, is_signature } => {
            let import = Import::open(&path, max_pixels)?;
            Ok(if is_signature { import.without_viewing_copy() } else { import })
        }
        AttachmentSource::Signature(strokes) => {
            Ok(Import::from_bytes("signature.png".into(), signature(&strokes)?)
                .without_viewing_copy())
        }
        AttachmentSource::Camera { max_pixels } => {
            // The folder goes with this scope, and the photo is then read through its open handle.
            let folder = folder_in_memory()?;
            let name = jiff::ZonedDateTime::now().strftime("photo-%Y%m%d-%H%M%S.jpg").to_string();
            let path = folder.path().join(name);
            capture(camera.context(phrase!("media-no-camera-configured"))?, &path, stop)?;
            ensure!(path.exists(), phrase!("media-camera-wrote-nothing"));
            Ok(Import::open(&path, max_pixels)?)
        }
    }
}

fn capture(command: &str, path: &Path, stop: &CancellationToken) -> Result<()> {
    let mut shell = tokio::process::Command::new("sh");
    shell.args(["-c", command, "camera"]).arg(path).stdin(Stdio::null()).kill_on_drop(true);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let run = async {
        stop.run_until_cancelled(tokio::time::timeout(CAMERA_TIMEOUT, shell.output())).await
    };
    let output = runtime
        .block_on(run)
        .context(phrase!("media-cancelled"))?
        .context(phrase!("media-camera-timed-out"))??;
    if !output.status.success() {
        let stderr = String::from_utf8_lossy(&output.stderr);
        bail!(phrase!(
            "media-camera-failed",
            status = output.status.to_string(),
            message = stderr.lines().last()
        ));
    }
    Ok(())
}

/// Black on white, cropped to the ink with a margin of one cell.
fn signature(strokes: &[Stroke]) -> Result<Vec<u8>> {
    let ink = strokes.iter().flat_map(|stroke| trace(stroke, CELL));
    let ink: Vec<(u32, u32)> = ink.map(|(x, y)| (x.into(), y.into())).collect();
    let (left, right) = bounds(ink.iter().map(|&(x, _)| x))?;
    let (top, bottom) = bounds(ink.iter().map(|&(_, y)| y))?;
    let margin = u32::from(CELL.1);
    let mut picture =
        GrayImage::from_pixel(right - left + 2 * margin, bottom - top + 2 * margin, Luma([255]));
    for (x, y) in ink {
        for dot in 0..PEN_PIXELS * PEN_PIXELS {
            picture.put_pixel(
                x - left + margin + dot % PEN_PIXELS,
                y - top + margin + dot / PEN_PIXELS,
                Luma([0]),
            );
        }
    }
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

fn bounds(values: impl Iterator<Item = u32> + Clone) -> Result<(u32, u32)> {
    values.clone().min().zip(values.max()).context(phrase!("media-nothing-was-drawn"))
}
