//! Answers, as they are stored and sent.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::Number;
use crate::common::FileId;

/// Answers by question name. Groups do not nest them; repeats do.
pub type Answers = BTreeMap<String, Answer>;

/// One question's answer. An unanswered or hidden question has none.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Answer {
    Number(Number),
    /// Text, a choice's name, or a date or time in ISO 8601.
    Text(String),
    /// The names of several choices, or the ids of files.
    List(Vec<String>),
    /// The rows of a repeat.
    Rows(Vec<Answers>),
}

/// By hand, since the derived one copies all of a repeat's rows at each level that they nest.
impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Node::deserialize(deserializer)? {
            Node::Answer(answer) => Ok(answer),
            Node::Row(_) => Err(D::Error::custom("a repeat's rows must be in a list")),
        }
    }
}

/// Any value among a report's answers.
enum Node {
    Answer(Answer),
    Row(Answers),
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl NodeVisitor {
    fn number<'de, E: Error>(value: impl IntoDeserializer<'de, E>) -> Result<Node, E> {
        Ok(Node::Answer(Answer::Number(Number::deserialize(value.into_deserializer())?)))
    }
}

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, text, or a list of names or of rows")
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Node, E> {
        Self::number(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Node, E> {
        Self::number(value)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Node, E> {
        Self::number(value)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Node, E> {
        Ok(Node::Answer(Answer::Text(text.into())))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Node, A::Error> {
        Answers::deserialize(MapAccessDeserializer::new(map)).map(Node::Row)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let mut names = Vec::new();
        let mut rows = Vec::new();
        while let Some(member) = list.next_element()? {
            match member {
                Node::Answer(Answer::Text(name)) if rows.is_empty() => names.push(name),
                Node::Row(row) if names.is_empty() => rows.push(row),
                _ => return Err(A::Error::custom("a list must hold only names, or only rows")),
            }
        }
        Ok(Node::Answer(if rows.is_empty() { Answer::List(names) } else { Answer::Rows(rows) }))
    }
}

impl Answer {
    /// The answer to a ticked `acknowledge`.
    pub const ACKNOWLEDGED: &str = "OK";

    /// The answer to an image, signature or file question.
    pub fn of_files(files: impl IntoIterator<Item = FileId>) -> Self {
        Self::List(files.into_iter().map(|id| id.to_string()).collect())
    }

    /// As an expression sees it: a list is its names with spaces between.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Number(number) => number.to_string().into(),
            Self::Text(text) => text.into(),
            Self::List(names) => names.join(" ").into(),
            Self::Rows(_) => "".into(),
        }
    }

    /// The names of the choices that it makes.
    pub(crate) fn names(&self) -> &[String] {
        match self {
            Self::Text(name) => std::slice::from_ref(name),
            Self::List(names) => names,
            Self::Number(_) | Self::Rows(_) => &[],
        }
    }

    pub fn files(&self) -> impl Iterator<Item = FileId> {
        self.names().iter().filter_map(|id| id.parse().ok())
    }

    pub(crate) fn rows(&self) -> &[Answers] {
        match self {
            Self::Rows(rows) => rows,
            _ => &[],
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Text(text) => text.trim().is_empty(),
            Self::List(names) => names.is_empty(),
            Self::Rows(rows) => rows.is_empty(),
        }
    }

    /// Every file that some answers name, in repeats too.
    pub fn files_in(answers: &Answers) -> Vec<FileId> {
        let in_rows = answers.values().flat_map(Self::rows).flat_map(Self::files_in);
        answers.values().flat_map(Self::files).chain(in_rows).collect()
    }

    /// Takes a file out of some answers, and gives the paths of the questions that had it.
    pub fn remove_file(answers: &mut Answers, file: FileId) -> Vec<String> {
        let mut paths = Vec::new();
        answers.retain(|name, answer| {
            if let Self::Rows(rows) = answer {
                for (number, row) in (1..).zip(rows) {
                    let inside = Self::remove_file(row, file);
                    paths.extend(inside.iter().map(|it| item_path(&row_path(name, number), it)));
                }
            } else if answer.files().any(|other| other == file) {
                paths.push(name.clone());
                *answer = Self::of_files(answer.files().filter(|&other| other != file));
                return !answer.is_blank();
            }
            true
        });
        paths
    }
}

impl From<&str> for Answer {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// The path of a repeat's row, which is counted from 1.
pub(super) fn row_path(repeat: &str, number: usize) -> String {
    format!("{repeat}[{number}]")
}

/// The path of an item in the row at `row`, which is empty outside any repeat.
pub(super) fn item_path(row: &str, name: &str) -> String {
    if row.is_empty() { name.into() } else { format!("{row}/{name}") }
}
