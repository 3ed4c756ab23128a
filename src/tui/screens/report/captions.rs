//! The small texts in a question's control: the marks of its choices, and what an empty field says.

use super::rows::RowId;
use crate::forms::{Kind, Offered, Precision, Row};
use crate::work::Outcome;

/// What stands before a choice, to show whether it is chosen. The outcome has no `question`.
pub(in crate::tui::screens) fn choice_mark(question: Option<&Row>, choice: &Offered) -> String {
    match (question.map(|row| row.kind), choice.chosen) {
        (Some(Kind::Rank), true) => {
            let ranked = question.into_iter().flat_map(Row::chosen);
            let before = ranked.take_while(|other| other.name != choice.name).count();
            format!("[{}] ", ordinal(before + 1))
        }
        (Some(Kind::Rank), false) => "[   ] ".into(),
        (Some(Kind::SelectMultiple), true) => "[x] ".into(),
        (Some(Kind::SelectMultiple), false) => "[ ] ".into(),
        (_, true) => "● ".into(),
        (_, false) => "○ ".into(),
    }
}

/// A place is written so that it is not taken for the number of the choice's key.
fn ordinal(place: usize) -> String {
    let suffix = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{suffix}")
}

pub(super) fn placeholder(row_id: &RowId, row: Option<&Row>, outcome: Option<Outcome>) -> String {
    let notes = match (row_id, outcome) {
        (RowId::CustomerNotes, _) => "What you did, for the customer to read.",
        (_, Some(Outcome::NoAccess)) => "Why could you not get in? The customer never sees this.",
        _ => "What you found. The customer never sees this.",
    };
    let Some(row) = row else { return notes.into() };
    match (row.kind, row.range) {
        (_, Some(range)) => return range.to_string(),
        (Kind::Integer, _) => "a whole number",
        (Kind::Decimal, _) => "a number",
        (Kind::Date, _) if row.precision == Some(Precision::Year) => "year, or Space for this one",
        (Kind::Date, _) if row.precision == Some(Precision::Month) => {
            "year-month, or Space for this one"
        }
        (Kind::Date, _) => "year-month-day, or Space for today",
        (Kind::Time, _) => "hours:minutes, or Space for now",
        (Kind::DateTime, _) => "year-month-day hours:minutes, or Space for now",
        (Kind::Barcode, _) => "scan it or type it",
        (Kind::Geopoint, _) => "Space for GPS, or type lat, long",
        _ => "",
    }
    .into()
}
