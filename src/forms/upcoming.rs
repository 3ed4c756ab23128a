//! A day that is still to come, read as a technician would type it.

use jiff::civil::{Date, Weekday};

use super::calendar::{DateError, WrittenDate};
use super::number::plain_digits;
use crate::common::text::fold;
use crate::language::{Phrase, ToPhrase, calendar, phrase};

/// The fewest letters that name a weekday.
const SHORTEST_WEEKDAY: usize = 3;

/// Why text was not taken as a day to come.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.to_phrase())]
pub enum UpcomingDayError {
    NotADay(String),
    Past(Date),
    HasTime,
    #[error(transparent)]
    Doubtful(DateError),
}

impl ToPhrase for UpcomingDayError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::NotADay(typed) => phrase!("date-not-a-day", typed = format!("{typed:?}")),
            Self::Past(day) => phrase!("date-has-passed", day),
            Self::HasTime => phrase!("date-has-time"),
            Self::Doubtful(error) => error.to_phrase(),
        }
    }
}

/// Reads a date, `today`, `tomorrow`, a weekday, or a number of days such as `+7`. A date with no
/// year is the next such day.
pub fn upcoming_day(typed: &str, today: Date) -> Result<Date, UpcomingDayError> {
    let not_a_day = || UpcomingDayError::NotADay(typed.into());
    if let Some(days) = days_ahead(&plain_digits(typed), today.weekday()) {
        return today.checked_add(jiff::Span::new().days(days)).map_err(|_| not_a_day());
    }
    let written =
        parse_in_any_year(&with_english_month(typed), today).map_err(|error| match error {
            DateError::NotADate(_) => not_a_day(),
            doubt => UpcomingDayError::Doubtful(doubt),
        })?;
    if written.time.is_some() {
        Err(UpcomingDayError::HasTime)
    } else if written.date < today {
        Err(UpcomingDayError::Past(written.date))
    } else {
        Ok(written.date)
    }
}

/// Dates are read with English months, so a month of another language gives way to its English name.
fn with_english_month(typed: &str) -> String {
    let in_english = |word: &str| {
        let is_meant = |month: &Phrase| month.translations().any(|name| fold(&name) == fold(word));
        (1..=12).map(calendar::month).find(is_meant).map_or(word.into(), |month| month.to_string())
    };
    Vec::from_iter(typed.split(' ').map(in_english)).join(" ")
}

fn parse_in_any_year(typed: &str, today: Date) -> Result<WrittenDate, DateError> {
    let as_typed = WrittenDate::parse(typed, None);
    if !matches!(as_typed, Err(DateError::NotADate(_))) {
        return as_typed;
    }
    let typed = typed.trim().trim_end_matches('.');
    let separator = typed.chars().find(|c| matches!(c, '/' | '.' | '-')).unwrap_or(' ');
    let in_year = |year| WrittenDate::parse(&format!("{typed}{separator}{year}"), None);
    match in_year(today.year()) {
        Ok(written) if written.date < today => in_year(today.year() + 1),
        this_year => this_year,
    }
}

fn days_ahead(text: &str, today: Weekday) -> Option<u16> {
    let text = fold(text);
    for (days, word) in [(0, phrase!("date-today")), (1, phrase!("date-tomorrow"))] {
        if word.translations().any(|word| fold(&word) == text) {
            return Some(days);
        }
    }
    if let Some(days) = text.strip_prefix('+') {
        return days.trim().parse().ok();
    }
    if text.chars().count() < SHORTEST_WEEKDAY {
        return None;
    }
    // Today's own name means a week from today.
    let is_meant = |days: &u16| {
        let name = calendar::weekday(today.wrapping_add(i64::from(*days)));
        name.translations().any(|name| fold(&name).starts_with(&text))
    };
    let meant = Vec::from_iter((1..=7).filter(is_meant));
    if let [days] = meant[..] { Some(days) } else { None }
}
