//! A report written as JSON, by a person or a script.
//!
//! Numbers are taken from the file's own digits, never through a float. A key that is unknown or
//! given twice is an error, since its value would otherwise be lost silently.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::path::Path;

use rust_decimal::Decimal;
use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use strum::VariantArray;

use super::workbook::clean;
use crate::common::text::fold;
use crate::forms::{ASSETS, Answer, Answers, Flag, Form, Item, Kind, Number};
use crate::work::{Draft, Outcome, Part, SignOff, TimeSpent};

/// Repeats and groups, one inside another. No form goes deeper.
const MOST_DEPTH: usize = 20;

/// Why a report file cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum ReportFileError {
    #[error("the file is empty")]
    Empty,
    #[error("it is not UTF-8 text")]
    Encoding,
    #[error("it is not a report in JSON: {0}")]
    Json(serde_json::Error),
    #[error("the outcome {0:?} is none of completed, needs_return and no_access")]
    Outcome(String),
    #[error("{place}: {cause}")]
    Value { place: String, cause: String },
}

/// A report as its file gives it. Its answers have not been checked against the form yet.
#[derive(Debug)]
pub struct ReportFile {
    outcome: Outcome,
    answers: Answers,
    flags: Vec<Flag>,
    notes: String,
    customer_notes: String,
    copy_to: String,
    parts: Vec<Part>,
    time: Option<TimeSpent>,
    sign_off: Option<SignOff>,
    /// By the name or path of an attached file.
    pub captions: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with an outcome")]
struct Written<'a> {
    outcome: String,
    #[serde(borrow)]
    answers: Option<Members<'a>>,
    /// By question, why its rule is not met.
    #[serde(borrow)]
    flags: Option<Members<'a>>,
    notes: Option<String>,
    customer_notes: Option<String>,
    copy_to: Option<String>,
    #[serde(borrow)]
    parts: Option<Vec<WrittenPart<'a>>>,
    #[serde(borrow)]
    time: Option<Minutes<'a>>,
    sign_off: Option<SignOff>,
    #[serde(borrow)]
    captions: Option<Members<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a part, with a name and a quantity")]
struct WrittenPart<'a> {
    #[serde(borrow)]
    sku: Option<&'a RawValue>,
    name: String,
    #[serde(borrow)]
    quantity: &'a RawValue,
    unit: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "travel_minutes and work_minutes")]
struct Minutes<'a> {
    #[serde(borrow)]
    travel_minutes: Option<&'a RawValue>,
    #[serde(borrow)]
    work_minutes: Option<&'a RawValue>,
}

/// An object's members, their values still as they were written.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de: 'a, 'a> Deserialize<'de> for Members<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct EachOnce;
        impl<'de> Visitor<'de> for EachOnce {
            type Value = Members<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object, by question")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Members<'de>, A::Error> {
                let mut members = Vec::new();
                let mut seen = HashSet::new();
                while let Some((name, value)) = map.next_entry::<String, _>()? {
                    if !seen.insert(clean(&name)) {
                        return Err(A::Error::custom(format_args!("{name} is answered twice")));
                    }
                    members.push((clean(&name), value));
                }
                Ok(Members(members))
            }
        }
        deserializer.deserialize_map(EachOnce)
    }
}

impl ReportFile {
    pub fn read(bytes: &[u8]) -> Result<Self, ReportFileError> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        if malformed {
            return Err(ReportFileError::Encoding);
        }
        if text.trim().is_empty() {
            return Err(ReportFileError::Empty);
        }
        let written = parse(&text)?;
        let spelt = fold(written.outcome.trim()).replace([' ', '-'], "_");
        let outcome = Outcome::VARIANTS.iter().find(|outcome| outcome.to_string() == spelt);
        Ok(Self {
            outcome: *outcome.ok_or(ReportFileError::Outcome(written.outcome))?,
            answers: written.answers.map_or(Ok(Answers::new()), |members| answers(members, 0))?,
            flags: written.flags.map_or(Ok(Vec::new()), flags)?,
            notes: clean(&written.notes.unwrap_or_default()),
            customer_notes: clean(&written.customer_notes.unwrap_or_default()),
            copy_to: written.copy_to.unwrap_or_default().trim().into(),
            parts: written.parts.into_iter().flatten().map(part).collect::<Result<_, _>>()?,
            time: written.time.map(time).transpose()?,
            sign_off: written.sign_off,
            captions: written.captions.map_or(Ok(BTreeMap::new()), captions)?,
        })
    }

    pub fn answers_each_asset(&self) -> bool {
        self.answers.contains_key(ASSETS)
    }

    /// Whether a key of the captions spells this name or path, in whichever Unicode form.
    pub fn is_key_for(key: &str, name: &Path) -> bool {
        clean(&name.to_string_lossy()) == key
    }

    /// Flattens answers that are given by group, as `{"group": {"name": 1}}` or `"group/name"`.
    pub fn ungroup(mut self, form: &Form) -> Result<Self, ReportFileError> {
        let items = form.all_items().map(|item| (&*item.name, item)).collect();
        let mut flat = Answers::new();
        ungroup(self.answers, "", &items, &mut flat)?;
        self.answers = flat;
        Ok(self)
    }

    /// Puts all that it says in a draft, in place of what the draft held. The captions are
    /// left out, since they name files that are not attached yet.
    pub fn fill(self, draft: &mut Draft) {
        draft.outcome = Some(self.outcome);
        draft.answers = self.answers;
        draft.flags = self.flags;
        draft.notes = self.notes;
        draft.customer_notes = self.customer_notes;
        draft.copy_to = self.copy_to;
        draft.parts = self.parts;
        draft.time = self.time.or(draft.time);
        draft.sign_off = self.sign_off;
    }
}

/// A value of the wrong type is named by its path. Only broken syntax is "not a report in JSON".
fn parse(text: &str) -> Result<Written<'_>, ReportFileError> {
    let mut json = serde_json::Deserializer::from_str(text);
    let written = serde_path_to_error::deserialize(&mut json).map_err(|error| {
        if error.inner().is_data() && error.path().iter().next().is_some() {
            wrong(&error.path().to_string(), error.inner())
        } else {
            ReportFileError::Json(error.into_inner())
        }
    })?;
    json.end().map_err(ReportFileError::Json)?;
    Ok(written)
}

fn flags(members: Members<'_>) -> Result<Vec<Flag>, ReportFileError> {
    let flag = |(question, raw): (String, &RawValue)| {
        let reason: String = serde_json::from_str(raw.get())
            .map_err(|_| wrong(&format!("flags.{question}"), "the reason must be text"))?;
        Ok(Flag { question, reason: clean(&reason) })
    };
    members.0.into_iter().map(flag).collect()
}

fn captions(members: Members<'_>) -> Result<BTreeMap<String, String>, ReportFileError> {
    let caption = |(file, raw): (String, &RawValue)| {
        let caption = text(&format!("captions.{file}"), raw)?;
        Ok((file, caption))
    };
    members.0.into_iter().map(caption).collect()
}

fn time(written: Minutes<'_>) -> Result<TimeSpent, ReportFileError> {
    Ok(TimeSpent {
        travel_minutes: minutes("time.travel_minutes", written.travel_minutes)?,
        work_minutes: minutes("time.work_minutes", written.work_minutes)?,
        doubtful: false,
        corrected: true,
    })
}

/// Scripts write 25 as `25.0` and as `"25"`, and a blank as `null` or `""`.
fn minutes(place: &str, raw: Option<&RawValue>) -> Result<u32, ReportFileError> {
    let Some(raw) = raw else { return Ok(0) };
    let number = match &*text(place, raw)? {
        "" => return Ok(0),
        typed if raw.get().starts_with('"') => Number::parse_whole(typed),
        digits => digits.parse(),
    };
    let Number(number) = number.map_err(|error| wrong(place, error))?;
    let minutes = u32::try_from(number).ok().filter(|_| number.is_integer());
    minutes.ok_or_else(|| wrong(place, format!("{} is not a number of whole minutes", raw.get())))
}

fn wrong(place: &str, cause: impl ToString) -> ReportFileError {
    ReportFileError::Value { place: place.into(), cause: cause.to_string() }
}

fn answers(members: Members<'_>, depth: usize) -> Result<Answers, ReportFileError> {
    let read = |(name, raw): (String, _)| answer(&name, raw, depth).map(|answer| (name, answer));
    members.0.into_iter().map(read).collect()
}

/// `null` clears an answer, and so keeps its default away.
fn answer(name: &str, raw: &RawValue, depth: usize) -> Result<Answer, ReportFileError> {
    let row = |raw: &RawValue| {
        if depth >= MOST_DEPTH {
            return Err(wrong(name, "it is nested too deeply"));
        }
        let members = serde_json::from_str(raw.get()).map_err(|error| wrong(name, error))?;
        answers(members, depth + 1)
    };
    match raw.get().as_bytes() {
        [b'{', ..] => Ok(Answer::Rows(vec![row(raw)?])),
        [b'[', ..] => {
            let list: Vec<&RawValue> =
                serde_json::from_str(raw.get()).map_err(|e| wrong(name, e))?;
            if list.iter().any(|raw| raw.get().starts_with(['{', '['])) {
                return list.into_iter().map(row).collect::<Result<_, _>>().map(Answer::Rows);
            }
            list.into_iter().map(|raw| text(name, raw)).collect::<Result<_, _>>().map(Answer::List)
        }
        // One that cannot be a number may still do as a serial number.
        [b'-' | b'0'..=b'9', ..] => Ok(number(raw.get()).map_or(raw.get().into(), Answer::Number)),
        _ => text(name, raw).map(Answer::Text),
    }
}

/// With the places that it was written with, in case it answers a text question as 1.10 might.
fn number(digits: &str) -> Option<Number> {
    let number = digits.parse().ok()?;
    Some(Decimal::from_str_exact(digits).map_or(number, Number))
}

fn text(place: &str, raw: &RawValue) -> Result<String, ReportFileError> {
    match raw.get().as_bytes() {
        b"null" => Ok(String::new()),
        [b't' | b'f' | b'-' | b'0'..=b'9', ..] => Ok(raw.get().into()),
        [b'[' | b'{', ..] => Err(wrong(place, "it must be a single value")),
        _ => serde_json::from_str(raw.get())
            .map(|it: String| clean(&it))
            .map_err(|e| wrong(place, e)),
    }
}

fn part(written: WrittenPart<'_>) -> Result<Part, ReportFileError> {
    let name = clean(&written.name);
    let place = format!("the quantity of {name}");
    Ok(Part {
        sku: written
            .sku
            .map(|sku| text(&format!("the sku of {name}"), sku))
            .transpose()?
            .unwrap_or_default(),
        quantity: text(&place, written.quantity)?.parse().map_err(|error| wrong(&place, error))?,
        name,
        unit: written.unit.as_deref().map(clean).unwrap_or_default(),
    })
}

/// A name that two groups share was given its group's as a prefix when the form was compiled.
fn ungroup(
    given: Answers,
    group: &str,
    items: &BTreeMap<&str, &Item>,
    flat: &mut Answers,
) -> Result<(), ReportFileError> {
    let is_group = |name: &str| items.get(name).is_some_and(|item| item.kind == Kind::Group);
    for (key, answer) in given {
        let path = key.rsplit_once('/').filter(|(groups, _)| groups.split('/').all(is_group));
        let (groups, name) = path.unwrap_or((group, &key));
        let inner = groups.rsplit('/').next().unwrap_or(groups);
        let prefixed = format!("{inner}_{name}");
        let holds = |name: &str| {
            items.get(inner).is_some_and(|group| group.items.iter().any(|it| it.name == name))
        };
        let name = if holds(&prefixed) && !holds(name) { prefixed } else { name.into() };
        let answer = match answer {
            Answer::Rows(rows) if is_group(&name) => {
                rows.into_iter().try_for_each(|row| ungroup(row, &name, items, flat))?;
                continue;
            }
            Answer::Rows(rows) => {
                let mut flat_rows = vec![Answers::new(); rows.len()];
                for (row, flat) in rows.into_iter().zip(&mut flat_rows) {
                    ungroup(row, "", items, flat)?;
                }
                Answer::Rows(flat_rows)
            }
            other => other,
        };
        if flat.insert(name.clone(), answer).is_some() {
            return Err(wrong(&name, "it is answered twice"));
        }
    }
    Ok(())
}
