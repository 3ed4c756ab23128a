//! What differs between two versions of a report, in the words of its form.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::difference::describe_change;
use super::report::{Report, SignOff};
use crate::common::{FileId, FileInfo};
use crate::forms::{Form, Kind, Line};
use crate::language::{Phrase, ToPhrase, phrase, sequence};

/// One thing that an amendment has changed. What was added or removed has one empty side.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ReportChange {
    pub label: Phrase,
    pub old: Phrase,
    pub new: Phrase,
}

/// In one line, such as `Suction pressure from "61" to "21"`.
impl ToPhrase for ReportChange {
    fn to_phrase(&self) -> Phrase {
        describe_change(
            &self.label,
            [&self.old, &self.new].map(Phrase::to_string).each_ref().map(String::as_str),
        )
    }
}

/// Where in a report something is said, by which two versions are matched up.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Place {
    /// By the English of its label.
    Fixed(String),
    Answer(String),
    File(FileId),
    Part {
        sku: String,
        name: String,
    },
}

#[derive(Debug)]
struct Entry {
    label: Phrase,
    value: Phrase,
}

/// All that a report says, as labelled text.
#[derive(Debug, Default)]
pub struct ReportText(IndexMap<Place, Entry>);

impl ReportText {
    /// `files` gives the names of the report's files.
    pub fn of(report: &Report, form: &Form, files: &[FileInfo]) -> Self {
        let names: HashMap<FileId, &str> = files.iter().map(|it| (it.id, &*it.name)).collect();
        let file_text = |file: FileId| {
            let name =
                names.get(&file).map_or_else(|| phrase!("report-a-file"), ToPhrase::to_phrase);
            with_remark(name, report.captions.get(&file))
        };
        let mut text = Self::default();
        text.add_fixed(phrase!("report-outcome"), report.outcome.status().label());
        text.add_answers(&form.transcript(&report.answers, &report.flags, None), file_text);
        text.add_fixed(phrase!("report-notes"), report.notes.to_phrase());
        text.add_fixed(phrase!("report-notes-for-customer"), report.customer_notes.to_phrase());
        for part in &report.parts {
            let place = Place::Part { sku: part.sku.clone(), name: part.name.clone() };
            let label = with_remark(&part.name, &part.sku);
            text.add(place, label, part.amount().into());
        }
        if let Some(time) = report.time {
            text.add_fixed(
                phrase!("report-travel"),
                phrase!("minutes", minutes = time.travel_minutes),
            );
            text.add_fixed(phrase!("report-work"), phrase!("minutes", minutes = time.work_minutes));
        }
        match &report.sign_off {
            Some(signed @ SignOff::Signed { .. }) => {
                text.add_fixed(phrase!("report-signed-by"), signed.label())
            }
            Some(SignOff::Refused { reason }) => {
                text.add_fixed(phrase!("report-not-signed"), reason.to_phrase())
            }
            None => {}
        }
        if let Some(signature) = report.sign_off.as_ref().and_then(SignOff::signature) {
            text.add(Place::File(signature), phrase!("report-signature"), file_text(signature));
        }
        text
    }

    /// What `new` says differently, in its order, and then what it no longer says.
    pub fn changes_to(&self, new: &Self) -> Vec<ReportChange> {
        let removed = self.0.iter().filter(|(place, _)| !new.0.contains_key(*place));
        let change = |(place, entry): (&Place, &Entry)| {
            let [old, new] =
                [self, new].map(|text| text.0.get(place).map(|it| &it.value).to_phrase());
            let label = entry.label.clone();
            (old != new).then_some(ReportChange { label, old, new })
        };
        new.0.iter().chain(removed).filter_map(change).collect()
    }

    /// An answer in a repeat is labelled with its row, since every row asks the same.
    fn add_answers(&mut self, lines: &[Line], file_text: impl Fn(FileId) -> Phrase) {
        let mut rows: Vec<&Line> = Vec::new();
        for line in lines {
            rows.retain(|row| row.depth < line.depth);
            if line.is_heading() {
                rows.extend((line.kind == Kind::Repeat).then_some(line));
                continue;
            }
            let labels = rows.iter().chain([&line]).map(|line| label_of(line));
            let label = Phrase::joined(labels, " › ");
            for &file in &line.files {
                self.add(Place::File(file), label.clone(), file_text(file));
            }
            let flag = line.flag.as_ref().map(|reason| phrase!("report-flagged", reason));
            let value = with_remark(line.kind.answer_phrase(&line.value), flag);
            self.add(Place::Answer(line.path.clone()), label, value);
        }
    }

    fn add_fixed(&mut self, label: Phrase, value: Phrase) {
        self.add(Place::Fixed(label.to_string()), label, value);
    }

    /// A part may be listed more than once.
    fn add(&mut self, place: Place, label: Phrase, value: Phrase) {
        let entry = self.0.entry(place);
        entry
            .and_modify(|it| it.value = sequence![it.value, " + ", value])
            .or_insert(Entry { label, value });
    }
}

/// The plain report's one question is jobsheet's own, and so is in every language.
fn label_of(line: &Line) -> Phrase {
    let own = phrase!("form-plain-files");
    if line.label == own.to_string() { own } else { line.label.to_phrase() }
}

fn with_remark(text: impl ToPhrase, remark: impl ToPhrase) -> Phrase {
    let remark = remark.to_phrase();
    if remark.is_empty() {
        return text.to_phrase();
    }
    Phrase::joined([text.to_phrase(), sequence!["(", remark, ")"]], " ")
}
