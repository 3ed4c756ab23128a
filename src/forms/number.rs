//! Exact decimals, read as people type them.
//!
//! A point is always a decimal point. A lone comma is one too, unless it could as well mark
//! thousands, and then the text is queried. No number is rounded on its way through JSON.

use std::fmt;
use std::str::FromStr;

use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer, ser};
use unicode_normalization::UnicodeNormalization;

use crate::common::text::ascii_digit;
use crate::language::{Phrase, ToPhrase, phrase};

/// An exact decimal, written as a JSON number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(try_from = "serde_json::Number")]
#[schemars(with = "serde_json::Number")]
pub struct Number(pub Decimal);

/// Why text was not taken as a number.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.to_phrase())]
pub enum NumberError {
    Unreadable(String),
    Ambiguous { typed: String, whole: String, fraction: String },
    TooManyDigits(String),
    NotWhole(String),
}

impl ToPhrase for NumberError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Unreadable(typed) => phrase!("answer-not-a-number", typed = format!("{typed:?}")),
            Self::Ambiguous { typed, whole, fraction } => {
                phrase!("answer-ambiguous-number", typed, whole, fraction)
            }
            Self::TooManyDigits(typed) => phrase!("answer-too-many-digits", typed),
            Self::NotWhole(typed) => phrase!("answer-not-whole-number", typed),
        }
    }
}

impl Number {
    /// Any JSON reader keeps this many significant digits.
    const SAFE_DIGITS: u32 = 15;

    pub fn is_positive(self) -> bool {
        self.0 > Decimal::ZERO
    }

    /// Reads a count, where `1.000` is as doubtful as `1,000`.
    pub fn parse_whole(typed: &str) -> Result<Self, NumberError> {
        let text = plain_digits(typed);
        if let Some(doubt) = ambiguity(typed, &text, '.') {
            return Err(doubt);
        }
        typed.parse::<Self>()?.whole()
    }

    pub(super) fn whole(self) -> Result<Self, NumberError> {
        if self.0.is_integer() { Ok(self) } else { Err(NumberError::NotWhole(self.to_string())) }
    }

    /// The nearest number that JSON can carry, for the result of a calculation.
    pub(super) fn nearest(exact: Decimal) -> Self {
        if Self(exact).as_json().is_some() {
            return Self(exact.normalize());
        }
        Self(exact.round_sf(Self::SAFE_DIGITS).unwrap_or(exact).normalize())
    }

    fn as_json(self) -> Option<serde_json::Number> {
        let json: serde_json::Number = self.to_string().parse().ok()?;
        (Self::try_from(json.clone()).ok()? == self).then_some(json)
    }
}

impl From<i64> for Number {
    fn from(whole: i64) -> Self {
        Self(whole.into())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.normalize().fmt(f)
    }
}

impl ToPhrase for Number {
    fn to_phrase(&self) -> Phrase {
        self.to_string().into()
    }
}

impl FromStr for Number {
    type Err = NumberError;

    fn from_str(typed: &str) -> Result<Self, NumberError> {
        let text = plain_digits(typed);
        if let Some(doubt) = ambiguity(typed, &text, ',') {
            return Err(doubt);
        }
        let bare = without_grouping(&text).ok_or_else(|| NumberError::Unreadable(typed.into()))?;
        let short = bare.len() <= Self::SAFE_DIGITS as usize && !bare.contains('e');
        exact(&bare)
            .map(Self)
            .filter(|number| short || number.as_json().is_some())
            .ok_or_else(|| NumberError::TooManyDigits(typed.into()))
    }
}

impl TryFrom<serde_json::Number> for Number {
    type Error = NumberError;

    fn try_from(number: serde_json::Number) -> Result<Self, NumberError> {
        let text = number.to_string();
        exact(&text).map(Self).ok_or(NumberError::TooManyDigits(text))
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let lossy = || ser::Error::custom(NumberError::TooManyDigits(self.to_string()));
        self.as_json().ok_or_else(lossy)?.serialize(serializer)
    }
}

fn exact(text: &str) -> Option<Decimal> {
    match text.split_once('e') {
        Some((digits, _)) => Decimal::from_str_exact(digits).and(Decimal::from_scientific(text)),
        None => Decimal::from_str_exact(text),
    }
    .ok()
}

/// Trimmed, in lower case, and with the digits and signs of any script as ASCII.
pub(super) fn plain_digits(text: &str) -> String {
    if text.is_ascii() {
        return text.trim().to_ascii_lowercase();
    }
    let plain = |c: char| match c {
        '\u{200E}' | '\u{200F}' | '\u{61C}' | '\u{FEFF}' => None,
        '٫' => Some('.'),
        '،' => Some(','),
        '٬' | '’' => Some('\''),
        '−' | '–' => Some('-'),
        // Only full-width forms are folded: 10² is not 102.
        '\u{FF01}'..='\u{FF5E}' => c.nfkc().next(),
        c if c.is_whitespace() => Some(' '),
        c => ascii_digit(c).or(Some(c)),
    };
    text.chars().filter_map(plain).collect::<String>().trim().to_lowercase()
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn ambiguity(typed: &str, text: &str, mark: char) -> Option<NumberError> {
    let (before, after) = text.split_once(mark)?;
    let unsigned = before.trim_start_matches(['-', '+']);
    (is_digits(after) && is_grouped(&[unsigned, after])).then(|| {
        let fraction = after.trim_end_matches('0');
        NumberError::Ambiguous {
            typed: typed.trim().into(),
            whole: format!("{before}{after}"),
            fraction: format!("{before}.{fraction}").trim_end_matches('.').into(),
        }
    })
}

/// Whether these are the groups of a large number, in threes or in India's lakhs.
fn is_grouped(groups: &[&str]) -> bool {
    let [first, middle @ .., last] = groups else { return false };
    groups.iter().all(|group| is_digits(group))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && [2, 3].iter().any(|size| middle.iter().all(|group| group.len() == *size))
        && last.len() == 3
}

/// The same number with no marks but a sign, a point and an exponent.
fn without_grouping(text: &str) -> Option<String> {
    let (digits, exponent) = match text.split_once('e') {
        Some((digits, power)) => (digits, format!("e{}", power.parse::<i8>().ok()?)),
        None => (text, String::new()),
    };
    let sign = if digits.starts_with('-') { "-" } else { "" };
    let digits = digits.strip_prefix(['-', '+']).unwrap_or(digits);
    let point = digits.rfind(['.', ',']).filter(|&at| !digits[..at].contains(&digits[at..=at]));
    let (whole, fraction) = point.map_or((digits, ""), |at| (&digits[..at], &digits[at + 1..]));
    let groups: Vec<&str> = match whole.chars().find(|c| ",.' ".contains(*c)) {
        Some(mark) => whole.split(mark).collect(),
        None => vec![whole],
    };
    let sound = (is_digits(whole) || is_grouped(&groups)) && is_digits(fraction);
    (sound && whole.len() + fraction.len() > 0)
        .then(|| format!("{sign}0{}.{fraction}0{exponent}", groups.concat()))
}
