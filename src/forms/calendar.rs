//! Dates and times, read as people write them. `3/4/2027` is never guessed.

use std::sync::LazyLock;

use jiff::civil::{Date, Time};
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ZonedDateTime};
use regex::{Captures, Regex};
use strum::{Display, EnumString};

use super::number::plain_digits;
use crate::common::text::pattern;
use crate::language::{Phrase, ToPhrase, phrase};

/// Which of day and month is written first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum DateOrder {
    Dmy,
    Mdy,
}

/// Why text was not taken as a date or a time.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.to_phrase())]
pub enum DateError {
    NotADate(String),
    NotATime(String),
    NoTime(String),
    Ambiguous { typed: String, day_first: Date, month_first: Date },
    AmbiguousYear { typed: String, year_last: Date, year_first: Date },
    AmbiguousCentury { typed: String, year: i16 },
    NotAYear(String),
    NotAMonth(String),
}

impl ToPhrase for DateError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::NotADate(typed) => {
                phrase!("date-not-a-date", typed = format!("{typed:?}"))
            }
            Self::NotATime(typed) => {
                phrase!("date-not-a-time", typed = format!("{typed:?}"))
            }
            Self::NoTime(typed) => phrase!("date-lacks-time", typed = format!("{typed:?}")),
            Self::Ambiguous { typed, day_first, month_first } => {
                phrase!("date-ambiguous-month", typed, day_first, month_first)
            }
            Self::AmbiguousYear { typed, year_last, year_first } => {
                phrase!("date-ambiguous-year", typed, year_last, year_first)
            }
            Self::AmbiguousCentury { typed, year } => {
                phrase!("date-ambiguous-century", year = format!("{year:02}"), typed)
            }
            Self::NotAYear(typed) => {
                phrase!("date-not-a-year", typed = format!("{typed:?}"))
            }
            Self::NotAMonth(typed) => {
                phrase!("date-not-a-month", typed = format!("{typed:?}"))
            }
        }
    }
}

/// Years of two digits that are far from the present in either century. Lower ones are taken for
/// this century's, and higher ones for the last's.
const DOUBTFUL_YEARS: std::ops::Range<i16> = 40..80;

impl DateError {
    /// Queries a date whose year, as it was written, leaves the century in doubt.
    pub(super) fn check_century(typed: &str, written_year: &str, date: Date) -> Result<(), Self> {
        let year = date.year() % 100;
        if written_year.len() == 2 && DOUBTFUL_YEARS.contains(&year) {
            return Err(Self::AmbiguousCentury { typed: typed.into(), year });
        }
        Ok(())
    }
}

/// A date, with as much of a time as was written beside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WrittenDate {
    pub date: Date,
    pub time: Option<Time>,
    pub offset: Option<Offset>,
}

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]?\ +)?
        (?: (?<year>[0-9]{4})(?<month>[0-9]{2})(?<day>[0-9]{2})
          | (?<a>[0-9]{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?(?<mark>[-/.,\ 年]+)
            (?<b>[0-9]{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/.,\ 月]+(?<c>[0-9]{1,4})[.日]? )
        (?:(?:,?\ +at\ +|t|[,\ ]+)(?<time>.+))?$",
    )
});

static TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)^(?<hour>[0-9]{1,2})
        (?:[:.h]?(?<minute>[0-9]{2})(?:[:.]?(?<second>[0-9]{2})(?:[.,][0-9]+)?)?|h)?
        \ *(?:(?<half>[ap])\.?m\.?|(?<arabic>[صم]))?
        \ *(?<zone>z|utc|gmt)?(?:(?<sign>[-+])(?<hours>[0-9]{2}):?(?<minutes>[0-9]{2})?)?$",
    )
});

impl WrittenDate {
    /// Without an `order`, day and month must be told apart by their size, a name or dots.
    pub fn parse(typed: &str, order: Option<DateOrder>) -> Result<Self, DateError> {
        let text = plain_digits(typed);
        let not_a_date = || DateError::NotADate(typed.into());
        let parts = DATE.captures(&text).ok_or_else(not_a_date)?;
        let date = match readings(&parts, order) {
            (Some(day_first), Some(month_first)) if day_first != month_first => {
                return Err(DateError::Ambiguous { typed: typed.into(), day_first, month_first });
            }
            (one, other) => one.or(other).ok_or_else(not_a_date)?,
        };
        if let Some(year) = written_last_year(&parts) {
            DateError::check_century(typed, year, date)?;
            if let Some(year_first) =
                with_year_first(&parts).filter(|it| order.is_none() && *it != date)
            {
                let typed = typed.into();
                return Err(DateError::AmbiguousYear { typed, year_last: date, year_first });
            }
        }
        let Some(written) = parts.name("time") else {
            return Ok(Self { date, time: None, offset: None });
        };
        let (time, offset) =
            clock(written.as_str()).ok_or_else(|| DateError::NotATime(written.as_str().into()))?;
        Ok(Self { date, time: Some(time), offset })
    }

    /// The instant meant: in `zone` unless it has an offset, and at midnight unless it has a time.
    pub fn instant(self, zone: &TimeZone) -> Option<Timestamp> {
        self.zoned(zone).map(|zoned| zoned.timestamp())
    }

    pub(super) fn zoned(self, zone: &TimeZone) -> Option<ZonedDateTime> {
        let zone = self.offset.map_or_else(|| zone.clone(), TimeZone::fixed);
        zone.to_zoned_datetime(self.date.to_datetime(self.time.unwrap_or_default())).ok()
    }
}

/// Reads `14:30`, `1430`, `14h30`, `2.30 pm` and the like.
pub fn parse_time(typed: &str) -> Result<Time, DateError> {
    let time = clock(&plain_digits(typed)).map(|(time, _)| time);
    time.ok_or_else(|| DateError::NotATime(typed.into()))
}

/// An instant as an answer holds it: the wall clock and its offset.
pub(super) fn stamp(zoned: &ZonedDateTime) -> String {
    zoned.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string()
}

/// The date with its day first, and with its month first.
fn readings(parts: &Captures<'_>, order: Option<DateOrder>) -> (Option<Date>, Option<Date>) {
    if parts.name("year").is_some() {
        return (date(&parts["year"], &parts["month"], &parts["day"]), None);
    }
    let [a, b, c] = ["a", "b", "c"].map(|name| &parts[name]);
    let is_name = |part: &str| part.starts_with(char::is_alphabetic);
    if is_full_year(a) {
        return (date(a, b, c), None);
    }
    let order = if is_name(a) || is_name(b) {
        None
    } else {
        // Dates with dots have their day first.
        order.or(parts["mark"].starts_with('.').then_some(DateOrder::Dmy))
    };
    (
        date(c, b, a).filter(|_| order != Some(DateOrder::Mdy)),
        date(c, a, b).filter(|_| order != Some(DateOrder::Dmy)),
    )
}

/// The year's digits, unless the date begins with them.
fn written_last_year<'a>(parts: &Captures<'a>) -> Option<&'a str> {
    let first = parts.name("a")?.as_str();
    parts.name("c").filter(|_| !is_full_year(first)).map(|year| year.as_str())
}

/// Whether the first part of a date is a year. `june` is as long, and is not.
fn is_full_year(part: &str) -> bool {
    part.len() == 4 && !part.starts_with(char::is_alphabetic)
}

/// `27-03-14` may be 2027-03-14 cut short, since that is how dates with dashes are usually written.
fn with_year_first(parts: &Captures<'_>) -> Option<Date> {
    let is_numeric = parts["b"].starts_with(|c: char| c.is_ascii_digit());
    let may_be = is_numeric && parts["mark"].starts_with(['-', '年']) && parts["c"].len() == 2;
    date(&parts["a"], &parts["b"], &parts["c"]).filter(|_| may_be)
}

fn date(year: &str, month: &str, day: &str) -> Option<Date> {
    Date::new(full_year(year)?, month_number(month)?, day.parse().ok()?).ok()
}

pub(super) fn full_year(written: &str) -> Option<i16> {
    match (written.len(), written.parse::<i16>().ok()?) {
        (4, year @ 1000..) => Some(year),
        (2, year) if year >= DOUBTFUL_YEARS.end => Some(1900 + year),
        (2, year) => Some(2000 + year),
        _ => None,
    }
}

/// From a month's number, or three or more letters of its English name.
pub(super) fn month_number(written: &str) -> Option<i8> {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let is_named = |name: &str| written.len() >= 3 && name.starts_with(written);
    let named = || MONTHS.split(' ').zip(1..).find(|(name, _)| is_named(name));
    written.parse().ok().or_else(|| Some(named()?.1)).filter(|month| (1..=12).contains(month))
}

fn clock(text: &str) -> Option<(Time, Option<Offset>)> {
    let parts = TIME.captures(text)?;
    let number = |name| parts.name(name).map_or(Some(0), |part| part.as_str().parse::<i8>().ok());
    let half = parts.name("half").or(parts.name("arabic")).map(|half| half.as_str());
    let hour = match (number("hour")?, half) {
        (hour, None) => hour,
        (hour @ 1..=12, Some("a" | "ص")) => hour % 12,
        (hour @ 1..=12, Some(_)) => hour % 12 + 12,
        _ => return None,
    };
    let seconds = i32::from(number("hours")?) * 3600 + i32::from(number("minutes")?) * 60;
    let offset = match parts.name("sign").map(|sign| sign.as_str()) {
        Some("-") => Some(Offset::from_seconds(-seconds).ok()?),
        Some(_) => Some(Offset::from_seconds(seconds).ok()?),
        None => parts.name("zone").map(|_| Offset::UTC),
    };
    Some((Time::new(hour, number("minute")?, number("second")?, 0).ok()?, offset))
}
