//! The small texts in a question's control: the marks of its choices, and what an empty field says.

use super::rows::RowId;
use crate::forms::{Kind, Offered, Precision, Row};
use crate::language::{Phrase, ToPhrase, phrase, sequence};
use crate::work::Outcome;

/// What stands before a choice, to show whether it is chosen. The outcome has no `question`.
pub(in crate::tui::screens) fn choice_mark(question: Option<&Row>, choice: &Offered) -> Phrase {
    match (question.map(|row| row.kind), choice.chosen) {
        (Some(Kind::Rank), true) => {
            let ranked = question.into_iter().flat_map(Row::chosen);
            let before = ranked.take_while(|other| other.name != choice.name).count();
            // A place is written so that it is not taken for the number of the choice's key.
            sequence!["[", phrase!("report-place", place = before + 1), "] "]
        }
        (Some(Kind::Rank), false) => "[   ] ".into(),
        (Some(Kind::SelectMultiple), true) => "[x] ".into(),
        (Some(Kind::SelectMultiple), false) => "[ ] ".into(),
        (_, true) => "● ".into(),
        (_, false) => "○ ".into(),
    }
}

pub(super) fn placeholder(row_id: &RowId, row: Option<&Row>, outcome: Option<Outcome>) -> Phrase {
    let notes = match (row_id, outcome) {
        (RowId::CustomerNotes, _) => phrase!("report-prompt-customer-notes"),
        (_, Some(Outcome::NoAccess)) => phrase!("report-prompt-no-access"),
        _ => phrase!("report-prompt-notes"),
    };
    let Some(row) = row else { return notes };
    match (row.kind, row.range) {
        (_, Some(range)) => range.to_phrase(),
        (Kind::Integer, _) => phrase!("report-prompt-integer"),
        (Kind::Decimal, _) => phrase!("report-prompt-number"),
        (Kind::Date, _) if row.precision == Some(Precision::Year) => {
            phrase!("report-prompt-year")
        }
        (Kind::Date, _) if row.precision == Some(Precision::Month) => {
            phrase!("report-prompt-month")
        }
        (Kind::Date, _) => phrase!("report-prompt-date"),
        (Kind::Time, _) => phrase!("report-prompt-time"),
        (Kind::DateTime, _) => phrase!("report-prompt-date-time"),
        (Kind::Barcode, _) => phrase!("report-prompt-barcode"),
        (Kind::Geopoint, _) => phrase!("report-prompt-position"),
        _ => Phrase::EMPTY,
    }
}
