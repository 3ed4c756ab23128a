//! Days and lengths of time in words. Times of day are `17:30` in every language.

use jiff::civil::{Date, DateTime, Weekday};

use super::{Phrase, phrase};

/// Such as `14 Mar`.
pub fn day_and_month(date: Date) -> Phrase {
    phrase!("date-day-and-month", day = date.day(), month = short_month(date.month()))
}

/// The same in at most six cells, for which some languages need the month's number.
pub fn in_a_column(date: Date) -> Phrase {
    let month = short_month(date.month());
    phrase!("date-in-a-column", day = date.day(), month, month_number = date.month())
}

/// Such as `14 Mar 2027`.
pub fn with_year(date: Date) -> Phrase {
    phrase!("date-with-year", date = day_and_month(date), year = date.year())
}

/// Such as `Sun 14 Mar`.
pub fn with_weekday(date: Date) -> Phrase {
    phrase!("date-with-weekday", weekday = short_weekday(date), date = day_and_month(date))
}

/// Such as `Sun 14 Mar 2027`.
pub fn with_weekday_and_year(date: Date) -> Phrase {
    phrase!("date-with-weekday", weekday = short_weekday(date), date = with_year(date))
}

/// Such as `Sunday 14 March`.
pub fn spelled_out(date: Date) -> Phrase {
    let day = phrase!("date-day-and-month", day = date.day(), month = month(date.month()));
    phrase!("date-with-weekday", weekday = weekday(date.weekday()), date = day)
}

/// Such as `17:30`.
pub fn clock(at: DateTime) -> Phrase {
    at.strftime("%H:%M").to_string().into()
}

/// Such as `Sun`.
pub fn short_weekday(date: Date) -> Phrase {
    phrase!("weekday-short", number = date.weekday().to_monday_one_offset())
}

pub fn weekday(weekday: Weekday) -> Phrase {
    phrase!("weekday", number = weekday.to_monday_one_offset())
}

/// January is 1.
pub fn month(number: i8) -> Phrase {
    phrase!("month", number)
}

fn short_month(number: i8) -> Phrase {
    phrase!("month-short", number)
}

/// Such as `45 min`, or `2 h 05`.
pub fn minutes(minutes: u32) -> Phrase {
    match (minutes / 60, minutes % 60) {
        (0, minutes) => phrase!("minutes", minutes),
        (hours, minutes) => phrase!("hours-and-minutes", hours, minutes = format!("{minutes:02}")),
    }
}
