//! One cell of a workbook: its value as text, and how its number format shows it.

use std::sync::LazyLock;

use calamine::{DataRef, ExcelDateTime, ExcelDateTimeType};
use regex::Regex;
use ssfmt::{DateSystem, FormatOptions};

use super::format::Format;
use super::look::{Look, Unreadable, has_lost_digits};
use super::sheet::clean;
use crate::common::text::pattern;

pub(super) const SECONDS_IN_A_DAY: u64 = 86_400;

#[derive(Debug, Clone, Default)]
pub(super) struct Cell {
    pub(super) value: String,
    pub(super) look: Option<Look>,
    pub(super) is_struck_out: bool,
}

impl Cell {
    pub(super) fn new(value: String, look: Option<Look>) -> Self {
        let look = look.filter(|look| !matches!(look, Look::Shown(shown) if *shown == value));
        Self { value, look, is_struck_out: false }
    }

    pub(super) fn uncalculated() -> Self {
        Self::new("#UNCALCULATED".into(), Some(Look::Unreadable(Unreadable::Uncalculated)))
    }

    pub(super) fn boolean(value: bool) -> Self {
        Self::new(value.to_string(), Some(Look::Shown(value.to_string().to_uppercase())))
    }

    pub(super) fn number(number: f64, look: Option<Look>) -> Self {
        static SCIENTIFIC: LazyLock<Regex> =
            LazyLock::new(|| pattern("^-?[0-9]+(?:[.,][0-9]*)?[eE][-+][0-9]+$"));
        let value = number_text(number);
        if has_lost_digits(number) {
            return Self::new(value, Some(Look::Unreadable(Unreadable::LostDigits)));
        }
        match look {
            // A barcode that is shown as 5.01E+12 is meant whole.
            Some(Look::Shown(shown)) if SCIENTIFIC.is_match(&shown) => Self::new(value, None),
            Some(Look::Shown(shown)) if shown.trim_start_matches('0') == value => {
                Self::new(shown, None)
            }
            look => Self::new(value, look),
        }
    }

    /// A date, a time of day or a length of time, which workbooks count in days.
    pub(super) fn serial(days: f64, system: DateSystem, look: Option<Look>) -> Self {
        let shows_a_time = matches!(&look, Some(Look::Shown(shown)) if shown.contains(':'));
        let value = if shows_a_time && (0.0..366.0).contains(&days) {
            Some(clock_text(whole_seconds(days)))
        } else {
            serial_text(days, system)
        };
        Self::new(value.unwrap_or_else(|| number_text(days)), look)
    }

    /// A cell of either of Excel's formats.
    pub(super) fn of_excel(data: &DataRef<'_>, format: &Format, options: &FormatOptions) -> Self {
        let text = |text: &str| Self::new(format.apply_to_text(text), None);
        let number = |number| Self::number(number, format.apply(number, options));
        match data {
            DataRef::Empty => Self::default(),
            DataRef::String(string) => text(string),
            DataRef::SharedString(string) => text(string),
            DataRef::DateTimeIso(iso) | DataRef::DurationIso(iso) => Self::new(clean(iso), None),
            DataRef::Error(error) => Self::new(error.to_string(), None),
            DataRef::Bool(value) => Self::boolean(*value),
            DataRef::Int(whole) => number(*whole as f64),
            DataRef::Float(float) => number(*float),
            DataRef::DateTime(moment) => {
                let days = moment.as_f64();
                let look = is_in_calendar(days).then(|| format.apply(days, options)).flatten();
                Self::serial(days, options.date_system, look)
            }
        }
    }
}

/// A spreadsheet shows 15 digits, which hides that 0.1 + 0.2 is not 0.3.
fn number_text(number: f64) -> String {
    if number.fract() == 0.0 {
        return number.to_string();
    }
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}

/// Whether a serial number falls before the year 10000.
fn is_in_calendar(days: f64) -> bool {
    (0.0..2_957_000.0).contains(&days)
}

fn whole_seconds(days: f64) -> u64 {
    (days * SECONDS_IN_A_DAY as f64).round() as u64
}

fn clock_text(seconds: u64) -> String {
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// The date, the time of day or both that a serial number stands for, in ISO 8601.
pub(in crate::formats) fn serial_text(days: f64, system: DateSystem) -> Option<String> {
    let seconds = is_in_calendar(days).then(|| whole_seconds(days))?;
    let whole_days = seconds / SECONDS_IN_A_DAY;
    let time = seconds % SECONDS_IN_A_DAY;
    if whole_days == 0 {
        return Some(clock_text(time));
    }
    let is_1904 = system == DateSystem::Date1904;
    let moment = ExcelDateTime::new(whole_days as f64, ExcelDateTimeType::DateTime, is_1904);
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    Some(if time == 0 { date } else { format!("{date} {}", clock_text(time)) })
}
