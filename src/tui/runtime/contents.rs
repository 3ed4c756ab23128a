//! Reads a stored file into what the viewer can show. It is decrypted into memory and nowhere else.

use std::io::Cursor;

use anyhow::{Result, ensure};

use super::media;
use crate::common::{FileInfo, MediaType, text};
use crate::device::store::Store;
use crate::language::phrase;
use crate::tui::{Contents, ZoomablePicture};
use crate::work::Availability;

const PICTURE_BYTES: u64 = 128_000_000;
pub(super) const TEXT_BYTES: u64 = 2_000_000;

pub(super) fn read(store: &Store, file: &FileInfo) -> Result<Contents> {
    // An original has more to zoom into. Where it is not here, its viewing copy will do.
    if let Some(original) = file.original_file()
        && store.availability(std::slice::from_ref(&original))? == [Availability::Held]
        && let Ok(picture @ Contents::Picture(_)) = read(store, &original)
    {
        return Ok(picture);
    }
    match file.media_type {
        MediaType::Jpeg | MediaType::Png | MediaType::Gif | MediaType::Webp => {
            ensure!(
                file.bytes <= PICTURE_BYTES,
                phrase!("file-too-large", size = text::size(PICTURE_BYTES))
            );
            let picture = media::decode(Cursor::new(bytes(store, file)?))?;
            Ok(Contents::Picture(ZoomablePicture::new(picture)))
        }
        MediaType::Other if file.bytes <= TEXT_BYTES => {
            Ok(as_text(&bytes(store, file)?).map_or(Contents::Other, Contents::Text))
        }
        MediaType::Heif | MediaType::Pdf | MediaType::Other => Ok(Contents::Other),
    }
}

fn bytes(store: &Store, file: &FileInfo) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    store.copy_file(file, &mut bytes)?;
    Ok(bytes)
}

/// Plain text in UTF-8, or in UTF-16 with its mark. Markup, such as SVG or RTF, is for a viewer.
fn as_text(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let is_binary = is_malformed || text.contains('\0');
    let is_markup = ["<", "{\\rtf"].iter().any(|start| text.trim_start().starts_with(start));
    (!is_binary && !is_markup).then(|| text.into_owned())
}
