//! What can be wrong with an answer.

use super::{DateError, Flaw, NumberError};
use crate::language::{Phrase, ToPhrase, phrase};

/// One question whose answer stops a report.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{path}: {cause}")]
pub struct Problem {
    /// The question's name, or `units[2]/name` in a repeat's second row.
    pub path: String,
    pub label: String,
    pub cause: Cause,
}

/// Why an answer will not do, in words for the technician.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{}", self.to_phrase())]
pub enum Cause {
    /// With the form's own message, if it has one.
    Required(Option<String>),
    /// The form's own message, or else its rule.
    Constraint(Phrase),
    BrokenRule(Flaw),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Date(#[from] DateError),
    Position(String),
    UnknownChoice {
        given: String,
        offered: String,
    },
    NotOffered(String),
    RankedTwice(String),
    UnknownQuestion,
    WrongType(Phrase),
    TooLong(usize),
    TooManyRows,
    TooMuchWork,
}

impl ToPhrase for Cause {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Required(Some(message)) => message.to_phrase(),
            Self::Required(None) => phrase!("answer-required"),
            Self::Constraint(message) => message.clone(),
            Self::BrokenRule(flaw) => {
                phrase!("answer-flawed-rule", flaw = flaw.to_string())
            }
            Self::Number(error) => error.to_phrase(),
            Self::Date(error) => error.to_phrase(),
            Self::Position(typed) => {
                phrase!("answer-not-a-position", typed = format!("{typed:?}"))
            }
            Self::UnknownChoice { given, offered } => {
                phrase!("answer-not-a-choice", given = format!("{given:?}"), offered)
            }
            Self::NotOffered(choice) => {
                phrase!("answer-not-offered", choice = format!("{choice:?}"))
            }
            Self::RankedTwice(choice) => {
                phrase!("answer-ranked-twice", choice = format!("{choice:?}"))
            }
            Self::UnknownQuestion => phrase!("answer-no-such-question"),
            Self::WrongType(kind) => phrase!("answer-takes", kind),
            Self::TooLong(count) => phrase!("answer-too-long", count),
            Self::TooManyRows => phrase!("answer-too-many-rows"),
            Self::TooMuchWork => phrase!("answer-rules-too-slow"),
        }
    }
}

impl Cause {
    /// Whether a flag with a reason lets the report go as it is.
    pub fn is_excusable(&self) -> bool {
        matches!(self, Self::Required(_) | Self::Constraint(_) | Self::BrokenRule(_))
    }
}
