//! Converts a typed answer to the standard form in which it is sent.

use std::collections::HashSet;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use rust_decimal::Decimal;

use super::calendar::stamp;
use super::number::plain_digits;
use super::{Answer, Cause, Choice, DateError, Item, Kind, Number, WrittenDate, parse_time};
use crate::common::{FileId, limits};
use crate::language::phrase;

const YES: [&str; 6] = ["true", "yes", "y", "1", "ok", "x"];
const NO: [&str; 4] = ["false", "no", "n", "0"];

/// Reads an answer to a question. A blank one is `None`.
pub(super) fn read(
    item: &Item,
    choices: &[Choice],
    typed: &Answer,
    zone: &TimeZone,
) -> Result<Option<Answer>, Cause> {
    if typed.is_blank() {
        return Ok(None);
    }
    let text = typed.text();
    let text = text.trim();
    if item.choices_from.is_some() {
        return from_repeat(item.kind, typed).map(Some);
    }
    Ok(Some(match (item.kind, typed) {
        (Kind::Note | Kind::Group, _) => {
            return Err(Cause::WrongType(phrase!("answer-kind-nothing")));
        }
        (Kind::Repeat, _) => return Err(Cause::WrongType(phrase!("answer-kind-rows"))),
        (Kind::Image | Kind::File | Kind::Signature, _) => files(typed)?,
        (Kind::SelectMultiple, Answer::List(names)) => {
            several(choices, names.iter().map(|n| &**n))?
        }
        (Kind::Rank, Answer::List(names)) => ranking(choices, names.iter().map(|n| &**n))?,
        (Kind::SelectOne, Answer::List(names)) if names.len() == 1 => one(choices, text)?,
        (_, Answer::List(_) | Answer::Rows(_)) => {
            return Err(Cause::WrongType(phrase!("answer-kind-value")));
        }
        (Kind::Integer, Answer::Number(number)) => Answer::Number(number.whole()?),
        (Kind::Decimal | Kind::Range | Kind::Calculate, Answer::Number(_)) => typed.clone(),
        (Kind::Integer, _) => Answer::Number(Number::parse_whole(text)?),
        (Kind::Decimal | Kind::Range, _) => Answer::Number(text.parse()?),
        (Kind::Date, _) => Answer::Text(item.read_date(text)?.to_string()),
        (Kind::Time, _) => Answer::Text(parse_time(text)?.to_string()),
        (Kind::DateTime, _) => date_time(text, zone)?,
        (Kind::Geopoint, _) => position(text).ok_or_else(|| Cause::Position(text.into()))?,
        (Kind::SelectOne, _) => one(choices, text)?,
        (Kind::SelectMultiple, _) => {
            several(choices, [text]).or_else(|_| several(choices, words(text)))?
        }
        (Kind::Rank, _) => ranking(choices, [text]).or_else(|_| ranking(choices, words(text)))?,
        (Kind::Acknowledge, _) if is_among(&YES, text) => Answer::ACKNOWLEDGED.into(),
        (Kind::Acknowledge, _) if is_among(&NO, text) => return Ok(None),
        (Kind::Acknowledge, _) => {
            return Err(Cause::WrongType(phrase!("answer-kind-acknowledgement")));
        }
        // Version 1.10 is not version 1.1.
        (Kind::Text | Kind::Barcode, Answer::Number(number)) => Answer::Text(number.0.to_string()),
        (Kind::Text | Kind::Barcode | Kind::Calculate, _) => prose(text)?,
    }))
}

impl Item {
    /// Reads as much of a date as this question asks for.
    pub fn read_date(&self, typed: &str) -> Result<Date, DateError> {
        match self.precision {
            Some(precision) => precision.parse(typed),
            None => Ok(WrittenDate::parse(typed, None)?.date),
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', ';']).filter(|word| !word.is_empty())
}

fn is_among(words: &[&str], text: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn prose(text: &str) -> Result<Answer, Cause> {
    if text.contains('\0') {
        Err(Cause::WrongType(phrase!("answer-kind-text")))
    } else if text.chars().nth(limits::TEXT_CHARS).is_some() {
        Err(Cause::TooLong(limits::TEXT_CHARS))
    } else {
        Ok(text.into())
    }
}

fn files(typed: &Answer) -> Result<Answer, Cause> {
    let ids: Result<Vec<FileId>, _> = typed.names().iter().map(|id| id.parse()).collect();
    let ids = ids.ok().filter(|ids| !ids.is_empty());
    ids.map(Answer::of_files).ok_or_else(|| Cause::WrongType(phrase!("answer-kind-files")))
}

fn date_time(text: &str, zone: &TimeZone) -> Result<Answer, DateError> {
    let written = WrittenDate::parse(text, None)?;
    written.time.ok_or_else(|| DateError::NoTime(text.into()))?;
    let zoned = written.zoned(zone).ok_or_else(|| DateError::NotADate(text.into()))?;
    Ok(Answer::Text(stamp(&zoned)))
}

/// Latitude and longitude in degrees, then perhaps altitude and accuracy in metres.
fn position(text: &str) -> Option<Answer> {
    let mut text = plain_digits(text).replace('°', "");
    for side in ["n", "s", "e", "w"] {
        text = text.replace(&format!(" {side}"), side);
    }
    // Without a point, a comma may be a decimal one.
    let marks: &[char] = if text.contains('.') { &[' ', ';', ','] } else { &[' ', ';'] };
    let parts = text.split(marks).map(|part| part.trim_matches(',')).filter(|p| !p.is_empty());
    let degrees = |(index, part): (usize, &str)| {
        let (up, down) = if index == 0 { ('n', 's') } else { ('e', 'w') };
        let size: Decimal = part.trim_end_matches([up, down]).replace(',', ".").parse().ok()?;
        Some(Number(if part.ends_with(down) { -size.abs() } else { size }))
    };
    let parts: Vec<Number> = parts.enumerate().map(degrees).collect::<Option<_>>()?;
    let [latitude, longitude, rest @ ..] = &*parts else { return None };
    (latitude.0.abs() <= 90.into() && longitude.0.abs() <= 180.into() && rest.len() <= 2)
        .then(|| Answer::Text(parts.iter().map(Number::to_string).collect::<Vec<_>>().join(" ")))
}

fn one(choices: &[Choice], text: &str) -> Result<Answer, Cause> {
    choose(choices, text).map(|choice| choice.name.as_str().into())
}

/// In the order of the list, and each once.
fn several<'a>(
    choices: &[Choice],
    given: impl IntoIterator<Item = &'a str>,
) -> Result<Answer, Cause> {
    let chosen = given.into_iter().map(|text| choose(choices, text.trim()));
    let mut chosen: Vec<&Choice> = chosen.collect::<Result<_, _>>()?;
    chosen.sort_by_cached_key(|one| choices.iter().position(|choice| choice.name == one.name));
    chosen.dedup_by_key(|choice| &choice.name);
    Ok(Answer::List(chosen.into_iter().map(|choice| choice.name.clone()).collect()))
}

/// In the order given.
fn ranking<'a>(
    choices: &[Choice],
    given: impl IntoIterator<Item = &'a str>,
) -> Result<Answer, Cause> {
    let mut names = Vec::new();
    for text in given {
        let name = &choose(choices, text.trim())?.name;
        if names.contains(name) {
            return Err(Cause::RankedTwice(name.clone()));
        }
        names.push(name.clone());
    }
    Ok(Answer::List(names))
}

/// These choices come and go with the repeat's rows, so whether one is on offer is asked later.
fn from_repeat(kind: Kind, typed: &Answer) -> Result<Answer, Cause> {
    let mut names = match typed {
        Answer::Rows(_) => return Err(Cause::WrongType(phrase!("answer-kind-choice"))),
        Answer::List(names) => names.iter().map(|name| name.trim().to_owned()).collect(),
        single => vec![single.text().trim().to_owned()],
    };
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    match (kind, &names[..]) {
        (Kind::SelectOne, [name]) => prose(name),
        (Kind::SelectOne, _) => Err(Cause::WrongType(phrase!("answer-kind-value"))),
        _ => Ok(Answer::List(names)),
    }
}

/// The choice of that name, or else the only one that the text can mean.
fn choose<'a>(choices: &'a [Choice], text: &str) -> Result<&'a Choice, Cause> {
    if let Some(named) = choices.iter().find(|choice| choice.name == text) {
        return Ok(named);
    }
    let plain = plain_digits(text);
    let only = |means: &dyn Fn(&str) -> bool| {
        let mut meant = choices.iter().filter(|choice| {
            means(&choice.name) || choice.label.values().any(|label| means(label))
        });
        meant.next().filter(|first| meant.all(|other| other.name == first.name))
    };
    let truth: &[&str] = match &*plain {
        "true" => &["true", "yes"],
        "false" => &["false", "no"],
        _ => &[],
    };
    let meant = only(&|word| plain_digits(word) == plain);
    meant.or_else(|| only(&|word| is_among(truth, word))).ok_or_else(|| {
        const SHOWN: usize = 12;
        let names = choices.iter().take(SHOWN).map(|choice| &*choice.name);
        let more = (choices.len() > SHOWN).then_some("...");
        let offered = names.chain(more).collect::<Vec<_>>().join(", ");
        Cause::UnknownChoice { given: text.into(), offered }
    })
}
