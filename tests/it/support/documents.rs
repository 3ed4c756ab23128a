//! Documents for the office to attach.

use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use jobsheet::common::{FileInfo, Now};
use jobsheet::server::{Database, DocumentScope, Error, NewDocument};

pub fn attach(
    office: &mut Database,
    now: &Now,
    job: &str,
    scope: DocumentScope,
    (name, mut content): (&str, &[u8]),
) -> Result<FileInfo, Error> {
    let bytes = content.len() as u64;
    let new = NewDocument { name, bytes, content: &mut content, scope, replaces_namesakes: false };
    Ok(office.attach_document(now, job, new)?.file)
}

/// Seeded bytes that begin as a PDF does.
pub fn manual(seed: u64, bytes: usize) -> Vec<u8> {
    let mut manual = vec![0; bytes.max(8)];
    fastrand::Rng::with_seed(seed).fill(&mut manual);
    manual[..8].copy_from_slice(b"%PDF-1.4");
    manual
}

/// A PNG of 320 by 160 with no background. It has a red square in its top left corner, and a blue
/// one in the opposite corner.
pub fn drawing() -> Vec<u8> {
    let pixel = |x, y| match (x, y) {
        (..40, ..40) => Rgba([255, 0, 0, 255]),
        (280.., 120..) => Rgba([0, 0, 255, 255]),
        _ => Rgba([0; 4]),
    };
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_fn(320, 160, pixel).write_to(&mut png, ImageFormat::Png).unwrap();
    png.into_inner()
}
