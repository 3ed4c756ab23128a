//! How long a job is expected to take. A number with no unit is never guessed.

use std::sync::LazyLock;

use regex::Regex;

use super::words::{is_blank, plain_text};
use crate::common::text::pattern;
use crate::formats::table::Cells;
use crate::language::{Phrase, ToPhrase, phrase};

/// Each field, with the minutes that a bare 1 stands for in it.
const FIELDS: [(&str, Option<f64>); 3] =
    [("duration_minutes", Some(1.0)), ("duration_hours", Some(60.0)), ("duration", None)];

const MINUTES_IN_A_YEAR: f64 = 366.0 * 24.0 * 60.0;

#[derive(Debug)]
enum DurationError {
    NotADuration,
    NoUnit,
}

impl ToPhrase for DurationError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::NotADuration => phrase!("sheet-not-a-duration"),
            Self::NoUnit => phrase!("sheet-duration-no-unit"),
        }
    }
}

/// In minutes, from the first of the duration's columns that holds one.
pub(super) fn read(cells: &mut Cells<'_>) -> Option<Option<u32>> {
    let mut said = None;
    for (field, unit) in FIELDS {
        let Some(text) = cells.moment(field) else { continue };
        match minutes(&text, unit) {
            Ok(None) => said = Some(None),
            Ok(minutes) => return Some(minutes),
            Err(error) => cells.refuse(&[field], error),
        }
    }
    said
}

fn minutes(text: &str, unit: Option<f64>) -> Result<Option<u32>, DurationError> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^[0-9]*\.?[0-9]+(?:e[-+]?[0-9]+)?$"));
    static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?x)^(?<hours>[0-9]+)(?::|\ ?h\ ?)(?<minutes>[0-5][0-9])(?::(?<seconds>[0-5][0-9]))?
            (?:\ ?(?:h|hrs?|hours?))?$",
        )
    });
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?x)^(?:pt)?(?:(?<hours>[0-9]*\.?[0-9]+)\ ?(?:h|hrs?|hours?)\.?)?\ ?(?:and\ )?
            (?:(?<minutes>[0-9]*\.?[0-9]+)\ ?(?:m|mins?|minutes?)\.?)?
            (?:\ ?(?<seconds>[0-9]+)s)?$",
        )
    });
    /// 1,5 is one and a half, but 1,500 could be either that or fifteen hundred.
    static DECIMAL_COMMA: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"([0-9]),([0-9]{1,2}(?:[^0-9]|$))"));

    if is_blank(text) {
        return Ok(None);
    }
    let text = plain_text(text);
    let text = DECIMAL_COMMA.replace(&text, "$1.$2");
    let minutes = if NUMBER.is_match(&text) {
        let number: f64 = text.parse().map_err(|_| DurationError::NotADuration)?;
        if number == 0.0 { 0.0 } else { number * unit.ok_or(DurationError::NoUnit)? }
    } else {
        let parts = CLOCK.captures(&text).or_else(|| WORDS.captures(&text));
        let parts = parts.ok_or(DurationError::NotADuration)?;
        let part = |name| parts.name(name).and_then(|it| it.as_str().parse().ok()).unwrap_or(0.0);
        part("hours") * 60.0 + part("minutes") + part("seconds") / 60.0_f64
    };
    if minutes > MINUTES_IN_A_YEAR {
        return Err(DurationError::NotADuration);
    }
    Ok(Some(minutes.round() as u32).filter(|minutes| *minutes > 0))
}
