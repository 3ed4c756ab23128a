//! Reading the times that a person gives to an entry: `17:30`, `now`, or `2027-01-04 17:30`.

use jiff::civil;
use jiff::tz::TimeZone;
use thiserror::Error;

use super::Period;
use crate::common::Time;
use crate::common::text::fold;
use crate::forms::{DateError, WrittenDate, parse_time};
use crate::language::{Phrase, ToPhrase, phrase};

/// Why some text is not a time.
#[derive(Debug, Error)]
#[error("{}", self.to_phrase())]
pub enum TypedTimeError {
    NotATime(String),
    #[error(transparent)]
    Doubtful(DateError),
}

impl ToPhrase for TypedTimeError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::NotATime(typed) => {
                phrase!("hours-not-a-time", typed = format!("{typed:?}"))
            }
            Self::Doubtful(error) => error.to_phrase(),
        }
    }
}

/// `old` with the times that are typed. A blank text leaves that time as it is.
pub fn typed_period(
    old: Period,
    [from, until]: [&str; 2],
    now: Time,
    zone: &TimeZone,
) -> Result<Period, TypedTimeError> {
    let began_at = match from.trim() {
        "" => old.began_at,
        text => typed_start(text, old.began_at, now, zone)?,
    };
    let ended_at = match until.trim() {
        "" => old.ended_at,
        text => Some(typed_end(text, began_at, now, zone)?),
    };
    Ok(Period { began_at, ended_at })
}

/// A time with no date is taken on whichever day brings it nearest to `near`, and not after `now`.
pub(super) fn typed_start(
    text: &str,
    near: Time,
    now: Time,
    zone: &TimeZone,
) -> Result<Time, TypedTimeError> {
    let distance = |time: &Time| (*time > now, time.millis().abs_diff(near.millis()));
    read(text, now, zone, |clock| occurrences(clock, near, zone).into_iter().min_by_key(distance))
}

/// A time with no date is taken on `date`.
pub fn typed_start_on(
    text: &str,
    date: civil::Date,
    now: Time,
    zone: &TimeZone,
) -> Result<Time, TypedTimeError> {
    read(text, now, zone, |clock| zone.to_timestamp(date.to_datetime(clock)).ok().map(Time))
}

/// A time with no date is taken as the first that is not before the minute of `start`.
pub fn typed_end(
    text: &str,
    start: Time,
    now: Time,
    zone: &TimeZone,
) -> Result<Time, TypedTimeError> {
    let is_late_enough = |time: &Time| start.since(*time).as_secs() < 60;
    read(text, now, zone, |clock| {
        let first = occurrences(clock, start, zone).into_iter().find(is_late_enough)?;
        Some(first.max(start))
    })
}

fn read(
    text: &str,
    now: Time,
    zone: &TimeZone,
    choose_day: impl FnOnce(civil::Time) -> Option<Time>,
) -> Result<Time, TypedTimeError> {
    let text = text.trim();
    if phrase!("hours-now").translations().any(|word| fold(&word) == fold(text)) {
        return Ok(now.whole_seconds());
    }
    let time = match (parse_time(text), WrittenDate::parse(text, None)) {
        (Ok(clock), _) => choose_day(clock),
        (_, Ok(written)) => written.time.and(written.instant(zone)).map(Time),
        (_, Err(DateError::NotADate(_))) => None,
        (_, Err(doubt)) => return Err(TypedTimeError::Doubtful(doubt)),
    };
    time.ok_or_else(|| TypedTimeError::NotATime(text.into()))
}

/// The instants at which the clock shows this, from the day before `around` to the day after, in
/// order. On the night that clocks go back, it may show it twice.
fn occurrences(clock: civil::Time, around: Time, zone: &TimeZone) -> Vec<Time> {
    let date = around.date(zone);
    let dates = [date.yesterday().ok(), Some(date), date.tomorrow().ok()];
    let readings = dates.into_iter().flatten().flat_map(|date| {
        let ambiguous = zone.to_ambiguous_timestamp(date.to_datetime(clock));
        [ambiguous.compatible(), ambiguous.later()]
    });
    readings.flatten().map(Time).collect()
}
