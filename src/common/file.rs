//! What is known about an attached file, apart from its bytes.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use strum::{Display, EnumString};

use super::FileId;
use super::text::safe_name;
use crate::language::{Phrase, phrase};

/// A file as it was attached on the device. The server checks the uploaded bytes against this.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FileInfo {
    pub id: FileId,
    /// For people to read. Never use it as a path.
    pub name: String,
    pub bytes: u64,
    pub sha256: Digest,
    pub media_type: MediaType,
    /// If this file is a viewing copy, the photo that it was made from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub original: Option<Box<Original>>,
}

/// What a viewing copy says of its original, which has the same name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Original {
    pub id: FileId,
    pub bytes: u64,
    pub sha256: Digest,
    pub media_type: MediaType,
}

impl FileInfo {
    /// The original of a viewing copy, as a file of its own.
    pub fn original_file(&self) -> Option<Self> {
        let Original { id, bytes, sha256, media_type } = **self.original.as_ref()?;
        Some(Self { id, name: self.name.clone(), bytes, sha256, media_type, original: None })
    }

    /// What a viewing copy of this file would say of it.
    pub fn as_original(&self) -> Original {
        let Self { id, bytes, sha256, media_type, .. } = *self;
        Original { id, bytes, sha256, media_type }
    }

    /// The file that the technician chose: the original of a viewing copy, or else this one.
    pub fn as_attached(&self) -> Self {
        self.original_file().unwrap_or_else(|| self.clone())
    }

    /// Whether this is a viewing copy whose original is not among those that are `held`.
    pub fn awaits_original(&self, held: &[FileId]) -> bool {
        self.original.as_ref().is_some_and(|original| !held.contains(&original.id))
    }

    /// The best that there is of this file: its original, if that is among those that are `held`.
    pub fn best(&self, held: &[FileId]) -> Self {
        if self.awaits_original(held) { self.clone() } else { self.as_attached() }
    }

    /// A name to save it under. If its type is known, that gives the extension, whatever its own
    /// name claims. A viewing copy's name says what it is.
    pub fn safe_name(&self) -> String {
        let (stem, claimed) = self.name.rsplit_once('.').unwrap_or((&self.name, "bin"));
        let extension = match self.media_type {
            MediaType::Jpeg => "jpg",
            MediaType::Png => "png",
            MediaType::Gif => "gif",
            MediaType::Webp => "webp",
            MediaType::Heif => "heic",
            MediaType::Pdf => "pdf",
            MediaType::Other if claimed.len() <= 10 => claimed,
            MediaType::Other => "bin",
        };
        let mark = if self.original.is_some() { ".viewing-copy" } else { "" };
        format!("{}{mark}.{}", safe_name(stem), safe_name(extension))
    }
}

/// A SHA-256 digest, written in hexadecimal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Digest(
    #[serde(with = "hex")]
    #[schemars(with = "String", pattern("^[0-9a-f]{64}$"))]
    pub [u8; 32],
);

impl Digest {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }
}

impl From<Sha256> for Digest {
    fn from(hasher: Sha256) -> Self {
        Self(hasher.finalize().into())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl FromStr for Digest {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(Self)
    }
}

/// The kinds of file that are safe to show. Everything else is only ever offered for download.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[derive(Serialize, Deserialize, JsonSchema)]
pub enum MediaType {
    #[serde(rename = "image/jpeg")]
    #[strum(serialize = "image/jpeg")]
    Jpeg,
    #[serde(rename = "image/png")]
    #[strum(serialize = "image/png")]
    Png,
    #[serde(rename = "image/gif")]
    #[strum(serialize = "image/gif")]
    Gif,
    #[serde(rename = "image/webp")]
    #[strum(serialize = "image/webp")]
    Webp,
    #[serde(rename = "image/heif")]
    #[strum(serialize = "image/heif")]
    Heif,
    #[serde(rename = "application/pdf")]
    #[strum(serialize = "application/pdf")]
    Pdf,
    #[serde(rename = "application/octet-stream")]
    #[strum(serialize = "application/octet-stream")]
    Other,
}

impl MediaType {
    /// How many of a file's first bytes [`MediaType::sniff`] reads.
    pub const HEAD_BYTES: usize = 512;

    /// The type that a file's first bytes show, whatever its name says.
    pub fn sniff(bytes: &[u8]) -> Self {
        let head = &bytes[..bytes.len().min(Self::HEAD_BYTES)];
        infer::get(head).and_then(|kind| kind.mime_type().parse().ok()).unwrap_or(Self::Other)
    }

    /// What to tell the technician, if a picture of this type cannot be cut to a form's size.
    pub fn why_not_shrunk(self) -> Option<Phrase> {
        (self == Self::Heif).then_some(phrase!("file-heic-not-shrunk"))
    }

    pub fn is_image(self) -> bool {
        !matches!(self, Self::Pdf | Self::Other)
    }
}
