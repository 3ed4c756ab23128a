//! How often a job comes round again.

use std::fmt;
use std::str::FromStr;

use jiff::Span;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use strum::EnumString;

use crate::language::{Phrase, ToPhrase, phrase};

const MOST_UNITS: u16 = 999;

/// A length of calendar time, such as `3 months`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Interval {
    count: u16,
    unit: Unit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
enum Unit {
    Day,
    Week,
    Month,
    Year,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.to_phrase())]
pub struct BadInterval;

impl ToPhrase for BadInterval {
    fn to_phrase(&self) -> Phrase {
        phrase!("office-bad-interval", most = MOST_UNITS)
    }
}

impl FromStr for Interval {
    type Err = BadInterval;

    /// The number may be left out, as in `week`.
    fn from_str(text: &str) -> Result<Self, BadInterval> {
        let text = text.trim().to_lowercase();
        let unit = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &text[..text.len() - unit.len()];
        let count = if digits.is_empty() { 1 } else { digits.parse().map_err(|_| BadInterval)? };
        let unit = unit.trim().trim_end_matches('s').parse().map_err(|_| BadInterval)?;
        (1..=MOST_UNITS).contains(&count).then_some(Self { count, unit }).ok_or(BadInterval)
    }
}

/// As it reads after "every".
impl ToPhrase for Interval {
    fn to_phrase(&self) -> Phrase {
        let count = self.count;
        match self.unit {
            Unit::Day => phrase!("office-every-days", count),
            Unit::Week => phrase!("office-every-weeks", count),
            Unit::Month => phrase!("office-every-months", count),
            Unit::Year => phrase!("office-every-years", count),
        }
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_phrase().fmt(f)
    }
}

/// When a job comes round again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recurrence {
    pub every: Interval,
    /// The last day on which it may.
    pub until: Option<Date>,
}

impl Recurrence {
    /// The day on which it comes round for the `nth` time after `first`, unless it has ended.
    ///
    /// Each is counted from `first`, so the 31st is the 28th in February and the 31st again in March.
    pub fn day(self, first: Date, nth: u32) -> Option<Date> {
        let units = i64::from(self.every.count) * i64::from(nth);
        let span = match self.every.unit {
            Unit::Day => Span::new().try_days(units),
            Unit::Week => Span::new().try_weeks(units),
            Unit::Month => Span::new().try_months(units),
            Unit::Year => Span::new().try_years(units),
        };
        let day = first.checked_add(span.ok()?).ok()?;
        self.until.is_none_or(|last| day <= last).then_some(day)
    }
}
