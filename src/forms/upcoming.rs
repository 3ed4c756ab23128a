//! A day that is still to come, read as a technician would type it.

use jiff::civil::{Date, Weekday};

use super::calendar::{DateError, WrittenDate};
use super::number::plain_digits;

const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
/// The fewest letters that name a weekday.
const SHORTEST_WEEKDAY: usize = 3;

/// Why text was not taken as a day to come.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum UpcomingDayError {
    #[error("{0:?} is not a day: write it as 14 March, 2027-03-14, tomorrow, friday or +7")]
    NotADay(String),
    #[error("{0} has passed")]
    Past(Date),
    #[error("give the day alone, with no time")]
    HasTime,
    #[error(transparent)]
    Doubtful(DateError),
}

/// Reads a date, `today`, `tomorrow`, a weekday, or a number of days such as `+7`. A date with no
/// year is the next such day.
pub fn upcoming_day(typed: &str, today: Date) -> Result<Date, UpcomingDayError> {
    let not_a_day = || UpcomingDayError::NotADay(typed.into());
    if let Some(days) = days_ahead(&plain_digits(typed), today.weekday()) {
        return today.checked_add(jiff::Span::new().days(days)).map_err(|_| not_a_day());
    }
    let written = parse_in_any_year(typed, today).map_err(|error| match error {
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
    match text {
        "today" => return Some(0),
        "tomorrow" => return Some(1),
        _ => {}
    }
    if let Some(days) = text.strip_prefix('+') {
        return days.trim().parse().ok();
    }
    let is_meant = |name: &&str| text.len() >= SHORTEST_WEEKDAY && name.starts_with(text);
    let wanted = u16::try_from(WEEKDAYS.iter().position(is_meant)?).ok()?;
    let today = u16::try_from(today.to_monday_zero_offset()).ok()?;
    // Today's own name means a week from today.
    Some((wanted + 6 - today) % 7 + 1)
}
