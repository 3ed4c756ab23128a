//! Something to be said, before the language is chosen.

use std::borrow::Cow;
use std::{fmt, io};

use serde::{Serialize, Serializer};

use super::Language;

/// A message of the catalogues, with its values: `phrase!("jobs-done", count = 3, day)`.
macro_rules! phrase {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::language::Phrase::message($id)
            $(.with(stringify!($name), &$crate::language::phrase!(@value $name $($value)?)))*
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

/// Phrases, texts and signs, one after another: `sequence!["✓ ", status.label()]`.
macro_rules! sequence {
    ($($part:expr),+ $(,)?) => {
        $crate::language::Phrase::joined([$($crate::language::ToPhrase::to_phrase(&$part)),+], "")
    };
}

pub(crate) use {phrase, sequence};

/// A message of the catalogues, text that is the same in every language, or several of these.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Phrase(pub(super) Content);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Content {
    /// Users' own text, a figure or a sign.
    Verbatim(String),
    /// In a message, it can choose among the plural forms.
    Number(i64),
    Message {
        id: Cow<'static, str>,
        arguments: Vec<(Cow<'static, str>, Phrase)>,
    },
    Joined {
        parts: Vec<Phrase>,
        separator: Box<Phrase>,
    },
    Capitalised(Box<Phrase>),
}

/// Something that can be said: a phrase, plain text, a number or an error.
pub trait ToPhrase {
    fn to_phrase(&self) -> Phrase;
}

impl Phrase {
    pub const EMPTY: Self = Self(Content::Verbatim(String::new()));

    /// For templates, whose ids are read as they run. Code uses `phrase!`, which a test checks.
    pub fn message(id: impl Into<Cow<'static, str>>) -> Self {
        Self(Content::Message { id: id.into(), arguments: Vec::new() })
    }

    /// Gives a message one of its values.
    #[must_use]
    pub fn with(mut self, name: impl Into<Cow<'static, str>>, value: impl ToPhrase) -> Self {
        if let Content::Message { arguments, .. } = &mut self.0 {
            arguments.push((name.into(), value.to_phrase()));
        }
        self
    }

    /// The parts that are not empty, with `separator` between each two.
    pub fn joined(
        parts: impl IntoIterator<Item = impl ToPhrase>,
        separator: impl ToPhrase,
    ) -> Self {
        let mut parts = Vec::from_iter(parts.into_iter().map(|part| part.to_phrase()));
        parts.retain(|part| !part.is_empty());
        if parts.len() < 2 {
            return parts.pop().unwrap_or_default();
        }
        Self(Content::Joined { parts, separator: Box::new(separator.to_phrase()) })
    }

    /// The parts that are not empty, with the language's comma between each two.
    pub fn listed(parts: impl IntoIterator<Item = impl ToPhrase>) -> Self {
        Self::joined(parts, phrase!("list-comma"))
    }

    /// The same with a semicolon, for parts that may hold commas.
    pub fn clauses(parts: impl IntoIterator<Item = impl ToPhrase>) -> Self {
        Self::joined(parts, phrase!("list-semicolon"))
    }

    /// This, and then a colon and the detail, unless that is empty.
    #[must_use]
    pub fn with_detail(self, detail: impl ToPhrase) -> Self {
        Self::joined([self, detail.to_phrase()], ": ")
    }

    /// As the start of a sentence. A path or a file name at its start stays as it is.
    #[must_use]
    pub fn capitalised(self) -> Self {
        if self.is_empty() { self } else { Self(Content::Capitalised(Box::new(self))) }
    }

    pub fn is_empty(&self) -> bool {
        matches!(&self.0, Content::Verbatim(text) if text.is_empty())
    }

    /// Its words in every language, for reading what a person has typed.
    pub fn translations(&self) -> impl Iterator<Item = String> {
        Language::all().map(|language| language.write(self))
    }
}

impl Default for Phrase {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// In English.
impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Language::ENGLISH.write(self))
    }
}

/// In English.
impl Serialize for Phrase {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self(Content::Verbatim(text))
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl ToPhrase for Phrase {
    fn to_phrase(&self) -> Phrase {
        self.clone()
    }
}

impl<T: ToPhrase + ?Sized> ToPhrase for &T {
    fn to_phrase(&self) -> Phrase {
        (**self).to_phrase()
    }
}

/// `None` says nothing.
impl<T: ToPhrase> ToPhrase for Option<T> {
    fn to_phrase(&self) -> Phrase {
        self.as_ref().map(T::to_phrase).unwrap_or_default()
    }
}

/// The system's own words are English, so the failures that people cause have phrases.
impl ToPhrase for io::Error {
    fn to_phrase(&self) -> Phrase {
        match self.kind() {
            io::ErrorKind::NotFound => phrase!("system-not-found"),
            io::ErrorKind::PermissionDenied => phrase!("system-permission-denied"),
            io::ErrorKind::StorageFull => phrase!("system-disk-full"),
            io::ErrorKind::ReadOnlyFilesystem => phrase!("system-read-only"),
            _ => self.to_string().into(),
        }
    }
}

macro_rules! verbatim {
    ($($text:ty),*) => {
        $(impl ToPhrase for $text {
            fn to_phrase(&self) -> Phrase {
                self.to_string().into()
            }
        })*
    };
}

macro_rules! numbers {
    ($($integer:ty),*) => {
        $(impl ToPhrase for $integer {
            fn to_phrase(&self) -> Phrase {
                Phrase(Content::Number(i64::try_from(*self).unwrap_or(i64::MAX)))
            }
        })*
    };
}

verbatim!(str, String, Cow<'_, str>, std::path::Display<'_>, jiff::civil::Date);
numbers!(i8, i16, i32, i64, u16, u32, u64, u128, usize);
