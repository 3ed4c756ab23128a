//! Finished answers as labelled text, in the form's order, for whoever reads a report.

use std::collections::HashSet;

use super::answer::{item_path, row_path};
use super::model::{fill_in, level};
use super::{Answer, Answers, Flag, Form, Item, Kind};
use crate::common::FileId;

const TIME_BYTES: usize = "14:30:00".len();

/// A heading, or a question with its answer. Its text is untrusted and not yet escaped.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub path: String,
    /// How many headings it lies under.
    pub depth: usize,
    /// `Group` for a group's heading, and `Repeat` for that of one row.
    pub kind: Kind,
    pub label: String,
    /// Empty for a heading, for files, and where a flag stands for the answer.
    pub value: String,
    /// The answer as it was sent.
    pub answer: Option<Answer>,
    pub files: Vec<FileId>,
    /// The technician's reason, if the answer is flagged.
    pub flag: Option<String>,
}

impl Line {
    pub fn is_heading(&self) -> bool {
        matches!(self.kind, Kind::Group | Kind::Repeat)
    }
}

impl Form {
    /// What was answered or flagged, with the calculations that have a label.
    ///
    /// Answers that the form does not know come last, under their names.
    pub fn transcript(
        &self,
        answers: &Answers,
        flags: &[Flag],
        language: Option<&str>,
    ) -> Vec<Line> {
        self.write(answers, flags, language, Scope::ForReading)
    }

    /// As [`Form::transcript`], with the calculations that have no label too, under their names.
    pub fn full_transcript(&self, answers: &Answers, flags: &[Flag]) -> Vec<Line> {
        self.write(answers, flags, None, Scope::EveryAnswer)
    }

    fn write(
        &self,
        answers: &Answers,
        flags: &[Flag],
        language: Option<&str>,
        scope: Scope,
    ) -> Vec<Line> {
        let mut writer =
            Writer { form: self, flags, language, scope, rows: Vec::new(), lines: Vec::new() };
        writer.row(&self.items, answers, "", 0);
        writer.lines
    }

    /// An answer in words: choices by their labels, and times without seconds that are zero.
    pub(super) fn in_words(&self, item: &Item, answer: &Answer, language: Option<&str>) -> String {
        let label = |name: &String| {
            let choice = self.choices(item).iter().find(|choice| choice.name == *name);
            choice.and_then(|c| self.wording(&c.label, language)).unwrap_or(name).to_owned()
        };
        let text = answer.text();
        let clock = |time: &str| time.strip_suffix(":00").unwrap_or(time).to_owned();
        match item.kind {
            Kind::SelectOne | Kind::SelectMultiple => {
                listed(&answer.names().iter().map(label).collect::<Vec<_>>())
            }
            Kind::Rank => {
                let placed = |(place, name)| format!("{place}. {}", label(name));
                listed(&(1..).zip(answer.names()).map(placed).collect::<Vec<_>>())
            }
            Kind::Date => item.precision.map_or(&*text, |it| it.shorten(&text)).into(),
            Kind::DateTime
                if let Some((date, rest)) = text.split_once('T')
                    && let Some((time, offset)) = rest.split_at_checked(TIME_BYTES) =>
            {
                format!("{date} {} {offset}", clock(time))
            }
            Kind::Time if text.len() == TIME_BYTES => clock(&text),
            kind if kind.holds_files() => String::new(),
            _ => text.into_owned(),
        }
    }
}

/// Joins labels with commas, unless they hold commas of their own.
fn listed(labels: &[String]) -> String {
    labels.join(if labels.iter().any(|label| label.contains(',')) { "; " } else { ", " })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    ForReading,
    EveryAnswer,
}

struct Writer<'a> {
    form: &'a Form,
    flags: &'a [Flag],
    language: Option<&'a str>,
    scope: Scope,
    /// The row being written, after those around it.
    rows: Vec<&'a Answers>,
    lines: Vec<Line>,
}

impl<'a> Writer<'a> {
    fn row(&mut self, items: &[Item], answers: &'a Answers, path: &str, depth: usize) {
        self.rows.push(answers);
        for item in items {
            self.item(item, answers, path, depth);
        }
        let known: HashSet<_> = level(items).map(|item| &item.name).collect();
        for (name, answer) in answers.iter().filter(|(name, _)| !known.contains(name)) {
            let kind = match answer {
                Answer::Rows(_) => Kind::Repeat,
                Answer::List(_) if answer.files().next().is_some() => Kind::File,
                _ => Kind::Text,
            };
            self.item(&Item { name: name.clone(), kind, ..Item::default() }, answers, path, depth);
        }
        self.rows.pop();
    }

    fn item(&mut self, item: &Item, answers: &'a Answers, row: &str, depth: usize) {
        let answer = answers.get(&item.name);
        let path = item_path(row, &item.name);
        let flag = self.flags.iter().find(|flag| flag.question == path);
        let label = self.form.wording(&item.label, self.language);
        let mut line = Line {
            depth,
            kind: item.kind,
            label: label.map_or_else(|| item.name.clone(), |label| self.filled(label)),
            value: String::new(),
            answer: None,
            files: Vec::new(),
            flag: flag.map(|flag| flag.reason.clone()),
            path,
        };
        match (item.kind, answer) {
            (Kind::Group, _) => {
                let start = self.lines.len();
                for inner in &item.items {
                    self.item(inner, answers, row, depth + usize::from(label.is_some()));
                }
                if label.is_some() && self.lines.len() > start {
                    self.lines.insert(start, line);
                }
            }
            (Kind::Repeat, Some(answer)) => {
                for (number, answers) in (1..).zip(answer.rows()) {
                    let path = row_path(&line.path, number);
                    let label = format!("{} {number}", line.label);
                    self.lines.push(Line { path: path.clone(), label, ..line.clone() });
                    self.row(&item.items, answers, &path, depth + 1);
                }
            }
            (Kind::Calculate, _) if label.is_none() && self.scope == Scope::ForReading => {}
            (kind, Some(answer)) => {
                line.value = self.filled_choices(item, answer);
                line.answer = Some(answer.clone());
                line.files.extend(answer.files().filter(|_| kind.holds_files()));
                self.lines.push(line);
            }
            (_, None) => self.lines.extend(flag.map(|_| line)),
        }
    }

    fn filled_choices(&self, item: &Item, answer: &Answer) -> String {
        let words = self.form.in_words(item, answer, self.language);
        if item.list.is_some() { self.filled(&words) } else { words }
    }

    fn filled(&self, label: &str) -> String {
        fill_in(label, |name| {
            let answer = self.rows.iter().rev().find_map(|answers| answers.get(name));
            answer.map(|answer| answer.text().into_owned()).unwrap_or_default()
        })
    }
}
