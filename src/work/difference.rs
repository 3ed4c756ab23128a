//! What has changed about a job or a contact, field by field.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::contact::ContactField;
use super::job::Job;
use super::schedule::Schedule;
use crate::common::{Time, UnknownCode};
use crate::language::{Language, Phrase, ToPhrase, phrase};

/// The most of a text that a one-line description quotes.
const QUOTED_CHARS: usize = 80;
/// How much of what two texts share is kept before the place where they part.
const CONTEXT_CHARS: usize = 16;

/// One field's value before and after someone else changed it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Difference {
    pub field: ChangedField,
    pub old: String,
    pub new: String,
}

/// A field of a job, a contact, or a period of attendance.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChangedField {
    Instructions,
    Site,
    Asset,
    Form,
    Appointment,
    Duration,
    Priority,
    Title,
    Name,
    Phone,
    Email,
    Address,
    ClockedIn,
    ClockedOut,
    /// From a newer server.
    #[serde(untagged)]
    #[schemars(skip)]
    Unknown(UnknownCode),
}

impl ChangedField {
    pub fn label(self) -> Phrase {
        match self {
            Self::Instructions => phrase!("change-instructions"),
            Self::Site => phrase!("change-site"),
            Self::Asset => phrase!("change-asset"),
            Self::Form => phrase!("change-form"),
            Self::Appointment => phrase!("change-appointment"),
            Self::Duration => phrase!("change-duration"),
            Self::Priority => phrase!("change-priority"),
            Self::Title => phrase!("change-title"),
            Self::Name => phrase!("change-contact"),
            Self::Phone => phrase!("change-phone"),
            Self::Email => phrase!("change-email"),
            Self::Address => phrase!("change-address"),
            Self::ClockedIn => phrase!("change-clock-in"),
            Self::ClockedOut => phrase!("change-clock-out"),
            Self::Unknown(code) => code.to_phrase(),
        }
    }
}

impl From<ContactField> for ChangedField {
    fn from(field: ContactField) -> Self {
        match field {
            ContactField::Name => Self::Name,
            ContactField::Phone => Self::Phone,
            ContactField::Email => Self::Email,
            ContactField::Address => Self::Address,
        }
    }
}

impl Difference {
    /// `None` if the two values are the same.
    pub fn between(field: ChangedField, old: &str, new: &str) -> Option<Self> {
        (old != new).then(|| Self { field, old: old.into(), new: new.into() })
    }

    /// The same for a person to read: a time of clocking is given to the minute, in `zone`.
    #[must_use]
    pub fn in_zone(&self, zone: &TimeZone) -> Self {
        let is_time = matches!(self.field, ChangedField::ClockedIn | ChangedField::ClockedOut);
        let local = |text: &str| match text.parse::<Timestamp>() {
            Ok(time) if is_time => Time(time).in_figures(zone),
            _ => text.to_owned(),
        };
        Self { field: self.field, old: local(&self.old), new: local(&self.new) }
    }

    pub fn excerpts(&self, room: usize) -> [String; 2] {
        excerpts([&self.old, &self.new], room)
    }
}

/// In one line, such as `site from "4 Mill Lane" to "9 Dock Road"`.
impl ToPhrase for Difference {
    fn to_phrase(&self) -> Phrase {
        describe_change(&self.field.label(), [&self.old, &self.new])
    }
}

/// An old and a new value. If either is longer than `room` characters, both begin just before the
/// place where they part.
pub(super) fn excerpts(both @ [old, new]: [&str; 2], room: usize) -> [String; 2] {
    let pairs = old.chars().zip(new.chars());
    let shared = Vec::from_iter(pairs.take_while(|(old, new)| old == new).map(|(c, _)| c));
    let earliest = shared.len().saturating_sub(CONTEXT_CHARS.min(room / 3));
    if earliest == 0 || both.iter().all(|text| text.chars().count() <= room) {
        return both.map(String::from);
    }
    let word = shared[earliest..].iter().position(|c| c.is_whitespace());
    let start = earliest + word.map_or(0, |space| space + 1);
    both.map(|text| format!("…{}", String::from_iter(text.chars().skip(start))))
}

pub(super) fn describe_change(label: &Phrase, both: [&str; 2]) -> Phrase {
    let quoted = |text: String| {
        let text = text.replace('\n', " ");
        match text.char_indices().nth(QUOTED_CHARS) {
            Some((end, _)) => format!("\"{}…\"", &text[..end]).into(),
            None if text.is_empty() => phrase!("change-nothing"),
            None => format!("\"{text}\"").into(),
        }
    };
    let [old, new] = excerpts(both, QUOTED_CHARS).map(quoted);
    phrase!("change-from-to", label, old, new)
}

/// What a job's revision stands for. A report on other work than this is a conflict.
#[derive(Debug, Clone, Copy)]
pub struct WorkAsked<'a> {
    pub instructions: &'a str,
    pub site: &'a str,
    pub asset: &'a str,
    pub form: Option<&'a str>,
}

impl WorkAsked<'_> {
    pub fn differences(self, new: Self) -> Vec<Difference> {
        let differences = [
            Difference::between(ChangedField::Instructions, self.instructions, new.instructions),
            Difference::between(ChangedField::Site, self.site, new.site),
            Difference::between(ChangedField::Asset, self.asset, new.asset),
            Difference::between(
                ChangedField::Form,
                self.form.unwrap_or_default(),
                new.form.unwrap_or_default(),
            ),
        ];
        differences.into_iter().flatten().collect()
    }
}

impl Job {
    pub fn work_asked(&self) -> WorkAsked<'_> {
        WorkAsked {
            instructions: &self.description,
            site: &self.address,
            asset: &self.asset,
            form: self.form.as_deref(),
        }
    }

    /// All that a technician who knows this job must be told of `new`, the weightiest first.
    pub fn differences(
        &self,
        new: &Self,
        language: Language,
        in_words: impl Fn(Schedule) -> Phrase,
    ) -> Vec<Difference> {
        let compare = |field, text: &dyn Fn(&Self) -> Option<Phrase>| {
            let [old, new] = [self, new].map(|job| language.write(&text(job).unwrap_or_default()));
            Difference::between(field, &old, &new)
        };
        let mut found = self.work_asked().differences(new.work_asked());
        if self.is_moved_in(new) {
            found.extend(compare(ChangedField::Appointment, &|job| job.schedule().map(&in_words)));
        }
        if self.duration_minutes.is_some() {
            let minutes =
                |job: &Self| job.duration_minutes.map(|it| phrase!("minutes", minutes = it));
            found.extend(compare(ChangedField::Duration, &minutes));
        }
        found.extend(Difference::between(ChangedField::Priority, &self.priority, &new.priority));
        found.extend(Difference::between(ChangedField::Title, &self.title, &new.title));
        for field in [ContactField::Name, ContactField::Phone] {
            let value = |job: &Self| Some(job.contact.as_ref()?.details.get(field).into());
            found.extend(compare(field.into(), &value));
        }
        found
    }

    /// An appointment that is only stated more exactly has not moved. After an upgrade, a server
    /// may add an end or a day to every job at once.
    fn is_moved_in(&self, new: &Self) -> bool {
        let begins_otherwise = match self.scheduled_on.zip(new.scheduled_on) {
            Some((old_day, new_day)) => old_day != new_day,
            None => {
                self.scheduled_at != new.scheduled_at
                    || self.scheduled_at.is_none() && self.scheduled_on != new.scheduled_on
            }
        };
        begins_otherwise
            || self.scheduled_until.is_some() && self.scheduled_until != new.scheduled_until
            || self.scheduled_on.is_some() && self.scheduled_last_day != new.scheduled_last_day
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_time_of_clocking_is_put_in_the_readers_zone() {
        let zone = TimeZone::fixed(jiff::tz::offset(3));
        let time = "2027-01-04T22:30:00Z";
        let read = |field| {
            Difference::between(field, "", time).unwrap().in_zone(&zone).to_phrase().to_string()
        };
        assert_eq!(
            read(ChangedField::ClockedOut),
            r#"clock-out from nothing to "2027-01-05 01:30""#
        );
        assert!(read(ChangedField::Title).contains(time));
    }

    #[test]
    fn a_long_text_is_quoted_from_where_it_differs() {
        let opening = "Sign in at the gate. ".repeat(20);
        let difference = Difference {
            field: ChangedField::Instructions,
            old: format!("{opening}Then restart the chiller."),
            new: format!("{opening}Then DO NOT restart the chiller."),
        };
        assert_eq!(
            difference.to_phrase().to_string(),
            "instructions from \"…the gate. Then restart the chiller.\" \
             to \"…the gate. Then DO NOT restart the chiller.\""
        );
    }
}
