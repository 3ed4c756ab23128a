//! Why a row's dates and times make no schedule.

use crate::language::{Phrase, ToPhrase, phrase};

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.to_phrase())]
pub(super) enum ScheduleError {
    NotADate,
    NotATime,
    DayOrMonthFirst,
    ShortYear,
    Century,
    NoonOrMidnight,
    UnknownZone,
    WrongWeekday,
    NightOrAfternoon,
    DecimalTime,
    WindowOrOffset,
    NoDate,
    NoStart,
    EndsBeforeItStarts,
    Disagreement,
    ClocksChange,
}

impl ToPhrase for ScheduleError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::NotADate => phrase!("sheet-not-a-date"),
            Self::NotATime => phrase!("sheet-not-a-time"),
            Self::DayOrMonthFirst => phrase!("sheet-day-or-month"),
            Self::ShortYear => phrase!("sheet-short-year"),
            Self::Century => phrase!("sheet-century"),
            Self::NoonOrMidnight => phrase!("sheet-noon-or-midnight"),
            Self::UnknownZone => phrase!("sheet-unknown-zone"),
            Self::WrongWeekday => phrase!("sheet-wrong-weekday"),
            Self::NightOrAfternoon => phrase!("sheet-night-or-afternoon"),
            Self::DecimalTime => phrase!("sheet-decimal-time"),
            Self::WindowOrOffset => phrase!("sheet-window-or-offset"),
            Self::NoDate => phrase!("sheet-no-date"),
            Self::NoStart => phrase!("sheet-no-start"),
            Self::EndsBeforeItStarts => phrase!("sheet-ends-before-start"),
            Self::Disagreement => phrase!("sheet-disagreement"),
            Self::ClocksChange => phrase!("sheet-clocks-change"),
        }
    }
}
