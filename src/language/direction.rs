//! Which way text runs, and the invisible marks that keep one text from reordering the next.

use unicode_bidi::{BidiClass, bidi_class};

pub const LEFT_TO_RIGHT_MARK: char = '\u{200E}';
pub const RIGHT_TO_LEFT_MARK: char = '\u{200F}';
pub const BEGIN_ISOLATE: char = '\u{2068}';
pub const END_ISOLATE: char = '\u{2069}';

/// The way that a language or a text is read. As text, it is HTML's `ltr` or `rtl`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
pub enum Direction {
    #[default]
    #[strum(serialize = "ltr")]
    LeftToRight,
    #[strum(serialize = "rtl")]
    RightToLeft,
}

impl Direction {
    /// That of the first letter outside any isolate. `None` for text with no such letter.
    pub fn of(text: &str) -> Option<Self> {
        match unicode_bidi::get_base_direction(text) {
            unicode_bidi::Direction::Ltr => Some(Self::LeftToRight),
            unicode_bidi::Direction::Rtl => Some(Self::RightToLeft),
            unicode_bidi::Direction::Mixed => None,
        }
    }

    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::LeftToRight => Self::RightToLeft,
            Self::RightToLeft => Self::LeftToRight,
        }
    }

    /// Makes each line of `text` run this way, whatever it begins with.
    pub(super) fn impose_on(self, text: String) -> String {
        if self == Self::LeftToRight {
            return text;
        }
        each_line(&text, |line| match Self::of(line) {
            Some(Self::RightToLeft) => line.into(),
            _ if line.is_empty() => String::new(),
            _ => format!("{RIGHT_TO_LEFT_MARK}{line}"),
        })
    }

    /// `text` as one piece of a sentence that runs this way. It keeps its own order, and leaves the
    /// order of its neighbours alone.
    pub(super) fn isolate(self, text: String) -> String {
        if self == Self::LeftToRight && !has_right_to_left(&text) {
            return text;
        }
        each_line(&text, |line| {
            let words = line.trim();
            if !words.contains(char::is_alphanumeric) {
                return line.into();
            }
            line.replacen(words, &format!("{BEGIN_ISOLATE}{words}{END_ISOLATE}"), 1)
        })
    }
}

/// Whether any of `text` would be put in another order than it was typed.
pub fn has_right_to_left(text: &str) -> bool {
    use BidiClass::{AL, AN, R, RLI};
    !text.is_ascii() && text.chars().any(|c| matches!(bidi_class(c), R | AL | AN | RLI))
}

/// Whether it begins or ends an isolate.
pub fn is_isolate(c: char) -> bool {
    matches!(c, '\u{2066}'..=END_ISOLATE)
}

/// A line break ends every isolate and direction, so each line needs marks of its own.
fn each_line(text: &str, mark: impl Fn(&str) -> String) -> String {
    Vec::from_iter(text.split('\n').map(mark)).join("\n")
}
