//! How a cell looks, where that differs from its value.

use crate::language::{Phrase, ToPhrase, phrase};

/// Why the file does not tell what a cell shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.to_phrase())]
pub(in crate::formats) enum Unreadable {
    Uncalculated,
    LostDigits,
    UnknownFormat,
}

impl ToPhrase for Unreadable {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Uncalculated => phrase!("sheet-uncalculated"),
            Self::LostDigits => phrase!("sheet-lost-digits"),
            Self::UnknownFormat => phrase!("sheet-unknown-format"),
        }
    }
}

/// How a cell looks, where that is not simply its value.
#[derive(Debug, Clone)]
pub(super) enum Look {
    Shown(String),
    Unreadable(Unreadable),
}

/// Spreadsheets turn the digits after the fifteenth to zeros. Other programs keep up to 2^53.
pub(super) fn has_lost_digits(number: f64) -> bool {
    let size = number.abs();
    size >= 2_f64.powi(53) || (size >= 1e15 && size % 10.0 == 0.0)
}
