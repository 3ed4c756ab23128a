//! A published version of a form. It never changes.
//!
//! Names are unique throughout a form. Rules are kept as their source text, in XLSForm's syntax.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Number};
use crate::common::FormId;
use crate::language::{Language, Phrase, ToPhrase, phrase};

/// Text by language. A form with one language uses the key `default`.
pub type Label = BTreeMap<String, String>;

/// One version of a form.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Form {
    pub id: FormId,
    /// What jobs call it. Its versions share the name.
    pub name: String,
    pub title: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub requires_sign_off: bool,
    /// The language shown unless another is chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default_language: Option<String>,
    /// The author's own name for this version, which `version()` gives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    #[serde(default, skip_serializing_if = "AuthoringApp::is_survey123")]
    pub dialect: AuthoringApp,
    pub items: Vec<Item>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub lists: BTreeMap<String, Vec<Choice>>,
}

/// The program whose meaning a form's rules have.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AuthoringApp {
    /// ODK Collect.
    Collect,
    /// ArcGIS Survey123. A form that names no dialect has this one.
    #[default]
    Survey123,
}

impl AuthoringApp {
    fn is_survey123(&self) -> bool {
        *self == Self::Survey123
    }
}

/// A question, a note, or a group or repeat of further items.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Item {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub label: Label,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub hint: Label,
    /// An expression, such as `true()`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub required: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub required_message: Label,
    /// An expression. While it is false the item is hidden, and its answer counts as empty.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub relevant: Option<String>,
    /// An expression that an answer must make true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub constraint: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub constraint_message: Label,
    /// An expression for the answer until another is given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default: Option<String>,
    /// An expression for the answer, kept up to date.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calculation: Option<String>,
    /// Questions whose change runs the calculation, which otherwise does not run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<String>,
    /// An expression.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub read_only: Option<String>,
    /// The name of a select's list of choices.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub list: Option<String>,
    /// In place of a list: the question, in a repeat, whose answers are the choices.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub choices_from: Option<String>,
    /// An expression that a choice must make true to be offered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub choice_filter: Option<String>,
    /// An expression for the number of a repeat's rows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeat_count: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<Bounds>,
    /// How much of a date is asked for, if not the day.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub precision: Option<Precision>,
    /// The longest side that a picture may keep.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_pixels: Option<u32>,
    /// Text that is expected to run to several lines.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub multiline: bool,
    /// What a group or a repeat holds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Item>,
}

/// The type of an item.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Text,
    Integer,
    Decimal,
    Range,
    Date,
    Time,
    DateTime,
    SelectOne,
    SelectMultiple,
    Rank,
    Acknowledge,
    Note,
    Barcode,
    Image,
    File,
    Signature,
    Geopoint,
    Calculate,
    Group,
    Repeat,
}

/// A date of which only the year or month is asked for. Its answer is the first day of that year or month.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Precision {
    Year,
    Month,
}

/// The values that a `range` offers. `end` may be below `start`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Bounds {
    pub start: Number,
    pub end: Number,
    pub step: Number,
}

/// One option of a select, or one row of a table that rules look things up in.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Choice {
    pub name: String,
    pub label: Label,
    /// Its other cells, by column name in lower case.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub columns: BTreeMap<String, String>,
}

impl Form {
    /// The form of a job that names none. A report on it has no `form`.
    pub fn plain() -> Self {
        let label = Label::from([("default".into(), phrase!("form-plain-files").to_string())]);
        Self {
            id: FormId("plain".into()),
            name: "plain".into(),
            title: phrase!("form-plain-title").to_string(),
            requires_sign_off: false,
            default_language: None,
            version: None,
            dialect: AuthoringApp::default(),
            items: vec![Item { name: "photos".into(), kind: Kind::File, label, ..Item::default() }],
            lists: BTreeMap::new(),
        }
    }

    /// Every item, with each group or repeat before the items in it.
    pub fn all_items(&self) -> impl Iterator<Item = &Item> {
        Item::all(&self.items)
    }

    /// The languages that its labels come in.
    pub fn languages(&self) -> Vec<&str> {
        let keys = self.all_items().flat_map(|item| item.label.keys().map(String::as_str));
        keys.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Which of its languages is this one.
    pub fn name_for(&self, language: Language) -> Option<&str> {
        self.languages().into_iter().find(|name| Language::named(name) == Some(language))
    }

    /// The same form, with the labels that jobsheet adds to forms in this language.
    pub fn with_own_labels_in(&self, language: Language) -> Cow<'_, Self> {
        let is_plain = self.id.published().as_ref().unwrap_or(&self.id).0 == "plain";
        let first = if self.is_for_each_asset() {
            phrase!("form-asset")
        } else {
            phrase!("form-plain-files")
        };
        let is_done = || self.items[0].label.values().all(|text| *text == language.write(&first));
        if !(is_plain || self.is_for_each_asset()) || is_done() {
            return Cow::Borrowed(self);
        }
        let mut form = self.clone();
        let relabel = |item: &mut Item, label: Phrase| {
            item.label.values_mut().for_each(|text| *text = language.write(&label));
        };
        let mut items = &mut form.items[..];
        if self.is_for_each_asset() {
            relabel(&mut items[0], phrase!("form-asset"));
            items = &mut items[0].items;
            relabel(&mut items[0], phrase!("form-asset-name"));
        }
        if let Some(files) = items.last_mut().filter(|_| is_plain) {
            relabel(files, phrase!("form-plain-files"));
            form.title = language.write(&phrase!("form-plain-title"));
        }
        Cow::Owned(form)
    }

    pub(super) fn choices(&self, item: &Item) -> &[Choice] {
        item.list.as_ref().and_then(|list| self.lists.get(list)).map_or(&[], Vec::as_slice)
    }

    /// The text in `language`, or failing that in any.
    pub(super) fn wording<'a>(&self, label: &'a Label, language: Option<&str>) -> Option<&'a str> {
        let wanted = [language, self.default_language.as_deref(), Some("default")];
        let found = wanted.into_iter().flatten().find_map(|language| label.get(language));
        found.or_else(|| label.values().next()).map(String::as_str)
    }
}

impl Item {
    /// These items and all the items in them, in the order of the form.
    pub fn all(items: &[Self]) -> impl Iterator<Item = &Self> {
        in_order(items, |_| true)
    }
}

impl Bounds {
    pub(super) fn offers(self, number: Number) -> bool {
        let along = number.0.checked_sub(self.start.0);
        (self.start.min(self.end)..=self.start.max(self.end)).contains(&number)
            && along.and_then(|it| it.checked_rem(self.step.0)).is_none_or(|it| it.is_zero())
    }
}

impl ToPhrase for Bounds {
    fn to_phrase(&self) -> Phrase {
        let Self { start, end, step } = self;
        phrase!("answer-bounds", start, end, step)
    }
}

impl Kind {
    /// An answer in words, to be shown. Those of an acknowledgement are not the form's own.
    pub fn answer_phrase(self, words: &str) -> Phrase {
        if self == Self::Acknowledge && words == Answer::ACKNOWLEDGED {
            return phrase!("report-ok");
        }
        words.into()
    }

    /// Whether its answer is a list of files.
    pub fn holds_files(self) -> bool {
        matches!(self, Self::Image | Self::File | Self::Signature)
    }

    /// Whether it is answered from a list of choices.
    pub fn has_choices(self) -> bool {
        matches!(self, Self::SelectOne | Self::SelectMultiple | Self::Rank)
    }

    /// Whether its answer is a list of choices.
    pub fn takes_several(self) -> bool {
        matches!(self, Self::SelectMultiple | Self::Rank)
    }

    /// Whether a technician answers it.
    pub fn is_question(self) -> bool {
        !matches!(self, Self::Note | Self::Calculate | Self::Group | Self::Repeat)
    }
}

/// The items whose answers lie side by side: these, and those in their groups.
pub(super) fn level(items: &[Item]) -> impl Iterator<Item = &Item> {
    in_order(items, |item| item.kind == Kind::Group)
}

fn in_order(items: &[Item], enter: fn(&Item) -> bool) -> impl Iterator<Item = &Item> {
    let mut ahead: Vec<&Item> = items.iter().rev().collect();
    std::iter::from_fn(move || {
        let item = ahead.pop()?;
        if enter(item) {
            ahead.extend(item.items.iter().rev());
        }
        Some(item)
    })
}

/// A label with each `${name}` replaced by what `answer` gives for the name.
pub(super) fn fill_in(label: &str, answer: impl Fn(&str) -> String) -> String {
    let mut filled = String::with_capacity(label.len());
    let mut rest = label;
    while let Some((before, after)) = rest.split_once("${")
        && let Some((name, after)) = after.split_once('}')
    {
        filled += before;
        filled += &answer(name.trim());
        rest = after;
    }
    filled + rest
}
