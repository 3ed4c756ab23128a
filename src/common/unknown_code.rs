//! A code from a newer server, which this release keeps and shows without knowing what it means.

use std::fmt;

use arrayvec::ArrayString;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::language::{Phrase, ToPhrase};

/// Longer than any code that is known, so that a code which is cut never passes for one of those.
const MOST_BYTES: usize = 40;

/// The code's text. It is held inline, so that the enums that carry it can be `Copy`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnknownCode(ArrayString<MOST_BYTES>);

impl From<&str> for UnknownCode {
    fn from(text: &str) -> Self {
        let kept = &text[..text.floor_char_boundary(MOST_BYTES)];
        Self(ArrayString::from(kept).unwrap_or_default())
    }
}

impl fmt::Display for UnknownCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for UnknownCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for UnknownCode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(String::deserialize(deserializer)?.as_str().into())
    }
}

impl ToPhrase for UnknownCode {
    fn to_phrase(&self) -> Phrase {
        self.to_string().into()
    }
}
