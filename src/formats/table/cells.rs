//! One row's cells by field, and what is wrong with them.

use std::sync::LazyLock;

use regex::Regex;

use super::Table;
use super::columns::Source;
use super::field_names::field_name;
use crate::common::limits::LINE_CHARS;
use crate::common::text::{pattern, tidy};
use crate::formats::workbook::{Record, Unreadable, serial_text};
use crate::forms::Number;
use crate::language::{Phrase, ToPhrase, phrase};
use crate::work::BadRow;

/// Each getter gives `None` for a field that the sheet lacks, or whose cell it has refused.
pub(in crate::formats) struct Cells<'a> {
    table: &'a Table,
    record: &'a Record,
    pub(super) faults: Vec<BadRow>,
}

impl<'a> Cells<'a> {
    pub(super) fn new(table: &'a Table, record: &'a Record) -> Self {
        Self { table, record, faults: Vec::new() }
    }

    pub(in crate::formats) fn line(&self) -> u64 {
        self.record.line
    }

    pub(in crate::formats) fn refuse_row(&mut self, cause: impl ToPhrase, detail: impl ToPhrase) {
        let line = self.record.line;
        self.faults.push(BadRow { line, cause: cause.to_phrase(), detail: detail.to_phrase() });
    }

    /// Refuses the row, quoting the cells of those of `fields` that hold something.
    pub(in crate::formats) fn refuse(&mut self, fields: &[&str], cause: impl ToPhrase) {
        let quotes: Vec<_> = fields.iter().filter_map(|field| self.quote(field)).collect();
        self.refuse_row(cause, Phrase::listed(quotes));
    }

    /// A line through a cell may mean that the row is done, or dropped, or that the cell is out of date.
    pub(in crate::formats) fn refuse_if_struck_out(&mut self) {
        let is_struck_out = |column| self.record.struck_out.contains(&column);
        let mut sources = self.table.sources.iter();
        let found = sources.find(|(_, source)| source.column().is_some_and(is_struck_out));
        if let Some(&(field, _)) = found {
            self.refuse(&[field], phrase!("sheet-struck-out"));
        }
    }

    /// What `read` gives, or `None` if it finds a fault. The fault does not count against the row.
    pub(in crate::formats) fn if_readable<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let before = self.faults.len();
        let value = read(self).filter(|_| self.faults.len() == before);
        self.faults.truncate(before);
        value
    }

    /// The start of a cell's text, after its name if it is a workbook's.
    fn quote(&self, field: &str) -> Option<Phrase> {
        const QUOTED_CHARS: usize = 60;
        let column = self.table.find(field)?.column();
        let shown = column.and_then(|column| self.record.shown(column).ok());
        let text = shown.or(self.unchecked(field)).filter(|text| !text.is_empty())?;
        let mut start: String = text.chars().take(QUOTED_CHARS).collect();
        if start.len() < text.len() {
            start.push('…');
        }
        Some(match column.filter(|_| !self.table.is_text) {
            Some(column) => {
                phrase!("sheet-cell", cell = self.record.cell_name(column), text = start)
            }
            None => format!("\"{start}\"").into(),
        })
    }

    /// A cell's value, with no check and no tidying.
    pub(in crate::formats) fn unchecked(&self, field: &str) -> Option<&'a str> {
        self.table.find(field).map(|source| match source {
            Source::Column(column) => self.record.cell(*column),
            Source::Constant(value) => value,
        })
    }

    fn checked(
        &mut self,
        field: &str,
        read: fn(&'a Record, usize) -> Result<&'a str, Unreadable>,
    ) -> Option<&'a str> {
        static ERROR: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"^(?:#N/A|#NAME\?|#(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC)!|Err:5[0-9]{2}|#{3,})$",
            )
        });
        let text = match self.table.find(field)? {
            Source::Column(column) => read(self.record, *column),
            Source::Constant(value) => Ok(value.as_str()),
        };
        match text {
            Ok(text) if text.starts_with(['#', 'E']) && ERROR.is_match(text) => {
                self.refuse(&[field], phrase!("sheet-cell-error", field = field_name(field)));
            }
            Ok("\"" | "''" | "“" | "”" | "〃" | "ditto" | "Ditto") => {
                self.refuse(&[field], phrase!("sheet-ditto", field = field_name(field)));
            }
            Ok(text) => return Some(without_text_formula(text)),
            Err(cause) => self.refuse(&[field], unreadable(field, cause)),
        }
        None
    }

    /// A cell's value, however the spreadsheet shows it.
    pub(in crate::formats) fn value(&mut self, field: &str) -> Option<&'a str> {
        let value = self.checked(field, Record::value)?;
        self.within(field, value, LINE_CHARS)
    }

    /// Text as the spreadsheet shows it.
    pub(in crate::formats) fn text(&mut self, field: &str, most_chars: usize) -> Option<&'a str> {
        let text = self.checked(field, Record::shown)?;
        self.within(field, text, most_chars)
    }

    fn within(&mut self, field: &str, text: &'a str, most_chars: usize) -> Option<&'a str> {
        if text.len() > most_chars && text.chars().count() > most_chars {
            let cause = phrase!("sheet-too-long", field = field_name(field), most = most_chars);
            self.refuse(&[field], cause);
            return None;
        }
        Some(text)
    }

    /// Text on one line, with single spaces and no invisible marks.
    pub(in crate::formats) fn name(&mut self, field: &str) -> Option<String> {
        Some(tidy(self.text(field, LINE_CHARS)?).into_owned())
    }

    /// A name that may have been through a program that took it for a number, as `1001.0` has.
    pub(in crate::formats) fn code(&mut self, field: &str) -> Option<String> {
        static FLOAT: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"^(?:[1-9][0-9]*\.0|[0-9](?:\.[0-9]+[eE]\+?|(?:,[0-9]+)?[eE]\+)[0-9]+)$")
        });
        let text = self.name(field)?;
        // An apostrophe tells a spreadsheet to keep what follows as text.
        if let Some(kept) = text.strip_prefix('\'')
            && kept.starts_with(|c: char| c.is_ascii_digit() || c == '+')
        {
            return Some(kept.into());
        }
        if !FLOAT.is_match(&text) {
            return Some(text);
        }
        // Spreadsheets shorten numbers of twelve digits or more.
        let digits = text.parse::<Number>().map(|number| number.to_string()).ok();
        let whole = digits.filter(|digits| digits.len() < 12 || text.len() > digits.len());
        if whole.is_none() {
            self.refuse(&[field], unreadable(field, Unreadable::LostDigits));
        }
        whole
    }

    /// A date, a time or a length of time, unrounded and whatever order it is shown in.
    ///
    /// The way it is shown is kept where that tells what was typed: `9.30`, `2:00`, or midnight.
    pub(in crate::formats) fn moment(&mut self, field: &str) -> Option<String> {
        static BARE_HOUR: LazyLock<Regex> =
            LazyLock::new(|| pattern("^[1-9]:[0-9]{2}(?::[0-9]{2})?$"));
        let value = self.checked(field, Record::value)?;
        let column = self.table.find(field)?.column();
        let shown = column.and_then(|column| self.record.shown(column).ok());
        let Some(shown) = shown.filter(|shown| *shown != value) else {
            return Some(tidy(value).into_owned());
        };
        let is_same_number = value.parse::<f64>().is_ok_and(|number| shown.parse() == Ok(number));
        let is_same_time = value.strip_prefix('0').filter(|time| time.starts_with(shown));
        let is_day = value.len() == "2027-03-14".len() && value.contains('-');
        Some(match is_same_time.filter(|_| BARE_HOUR.is_match(shown)) {
            Some(time) => time.into(),
            None if is_same_number => shown.into(),
            None if is_day && shown.contains(':') => format!("{value} 00:00"),
            None => value.into(),
        })
    }

    /// As [`Self::moment`], where a date that has lost its format is a serial number.
    pub(in crate::formats) fn date(&mut self, field: &str) -> Option<String> {
        /// The years 2000 to 2099. Any other number is more likely to be something else.
        const PLAUSIBLE: std::ops::Range<f64> = 36_526.0..73_051.0;
        let text = self.moment(field)?;
        let days = text.replace(',', ".").parse().ok().filter(|days| PLAUSIBLE.contains(days));
        // 63000 is a serial number, but 063000 is half past six.
        let days = days.filter(|_| !text.starts_with('0'));
        Some(days.and_then(|days| serial_text(days, self.table.date_system)).unwrap_or(text))
    }
}

fn unreadable(field: &str, cause: Unreadable) -> Phrase {
    phrase!("sheet-unreadable", field = field_name(field), cause)
}

/// Exports write `="0042"` so that a spreadsheet keeps the zeros.
fn without_text_formula(text: &str) -> &str {
    let quoted = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    quoted.filter(|inside| !inside.contains('"')).map_or(text, str::trim)
}

/// `1001` for `1,001` and `1 001`.
pub(in crate::formats) fn ungrouped(code: String) -> String {
    static GROUPED: LazyLock<Regex> =
        LazyLock::new(|| pattern("^[1-9][0-9]{0,2}(?:[, ][0-9]{3})+$"));
    if GROUPED.is_match(&code) { code.replace([',', ' '], "") } else { code }
}
