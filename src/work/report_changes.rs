//! What differs between two versions of a report, in the words of its form.

use std::collections::HashMap;
use std::fmt;

use indexmap::IndexMap;
use serde::Serialize;

use super::difference::write_change;
use super::report::{Report, SignOff};
use crate::common::{FileId, FileInfo};
use crate::forms::{Form, Kind, Line};

/// One thing that an amendment has changed. What was added or removed has one empty side.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ReportChange {
    pub label: String,
    pub old: String,
    pub new: String,
}

/// In one line, such as `Suction pressure from "61" to "21"`.
impl fmt::Display for ReportChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_change(f, &self.label, [&self.old, &self.new])
    }
}

/// Where in a report something is said, by which two versions are matched up.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Place {
    Fixed(&'static str),
    Answer(String),
    File(FileId),
    Part { sku: String, name: String },
}

#[derive(Debug)]
struct Entry {
    label: String,
    value: String,
}

/// All that a report says, as labelled text.
#[derive(Debug, Default)]
pub struct ReportText(IndexMap<Place, Entry>);

impl ReportText {
    /// `files` gives the names of the report's files.
    pub fn of(report: &Report, form: &Form, files: &[FileInfo]) -> Self {
        let names: HashMap<FileId, &str> = files.iter().map(|it| (it.id, &*it.name)).collect();
        let file_text = |file: FileId| {
            let name = names.get(&file).copied().unwrap_or("a file");
            with_remark(name, report.captions.get(&file).map(String::as_str))
        };
        let mut text = Self::default();
        text.add_fixed("Outcome", report.outcome.status().label().into());
        text.add_answers(&form.transcript(&report.answers, &report.flags, None), file_text);
        text.add_fixed("Notes", report.notes.clone());
        text.add_fixed("Notes for the customer", report.customer_notes.clone());
        for part in &report.parts {
            let place = Place::Part { sku: part.sku.clone(), name: part.name.clone() };
            let label = with_remark(&part.name, Some(&*part.sku).filter(|sku| !sku.is_empty()));
            text.add(place, label, part.amount());
        }
        if let Some(time) = report.time {
            text.add_fixed("Travel", format!("{} min", time.travel_minutes));
            text.add_fixed("Work", format!("{} min", time.work_minutes));
        }
        match &report.sign_off {
            Some(signed @ SignOff::Signed { .. }) => text.add_fixed("Signed by", signed.label()),
            Some(SignOff::Refused { reason }) => text.add_fixed("Not signed", reason.clone()),
            None => {}
        }
        if let Some(signature) = report.sign_off.as_ref().and_then(SignOff::signature) {
            text.add(Place::File(signature), "Signature".into(), file_text(signature));
        }
        text
    }

    /// What `new` says differently, in its order, and then what it no longer says.
    pub fn changes_to(&self, new: &Self) -> Vec<ReportChange> {
        let removed = self.0.iter().filter(|(place, _)| !new.0.contains_key(*place));
        let change = |(place, entry): (&Place, &Entry)| {
            let [old, new] = [self, new].map(|text| text.0.get(place).map_or("", |it| &it.value));
            let label = entry.label.clone();
            (old != new).then(|| ReportChange { label, old: old.into(), new: new.into() })
        };
        new.0.iter().chain(removed).filter_map(change).collect()
    }

    /// An answer in a repeat is labelled with its row, since every row asks the same.
    fn add_answers(&mut self, lines: &[Line], file_text: impl Fn(FileId) -> String) {
        let mut rows: Vec<&Line> = Vec::new();
        for line in lines {
            rows.retain(|row| row.depth < line.depth);
            if line.is_heading() {
                rows.extend((line.kind == Kind::Repeat).then_some(line));
                continue;
            }
            let labels = rows.iter().chain([&line]).map(|line| &*line.label);
            let label = Vec::from_iter(labels).join(" › ");
            for &file in &line.files {
                self.add(Place::File(file), label.clone(), file_text(file));
            }
            let flag = line.flag.as_ref().map(|reason| format!("flagged: {reason}"));
            let value = with_remark(&line.value, flag.as_deref());
            self.add(Place::Answer(line.path.clone()), label, value);
        }
    }

    fn add_fixed(&mut self, label: &'static str, value: String) {
        self.add(Place::Fixed(label), label.into(), value);
    }

    /// A part may be listed more than once.
    fn add(&mut self, place: Place, label: String, value: String) {
        let entry = self.0.entry(place);
        entry.and_modify(|it| it.value += &format!(" + {value}")).or_insert(Entry { label, value });
    }
}

fn with_remark(text: &str, remark: Option<&str>) -> String {
    remark.map_or(text.into(), |remark| format!("{text} ({remark})").trim_start().into())
}
