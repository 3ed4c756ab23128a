//! Drafts and queued work as plain text, for a person to read, print or type in again.

use std::collections::BTreeMap;
use std::fmt::Display;

use strum::VariantArray;

use super::{
    ContactDetails, ContactField, Current, Detail, Draft, ItemDetail, OutboxItem, Outcome, Part,
    Report, SignOff, TimeSpent,
};
use crate::common::text::harmless;
use crate::common::{CommandId, FileId, FileInfo, JobRef};
use crate::forms::{Answers, Flag, Form};

/// What to export.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExportScope {
    /// Every draft, and every item that is neither confirmed nor replaced.
    All,
    /// As much of that as is about one job.
    Job(JobRef),
    Item(CommandId),
}

/// A text that is being written, and the files that it names.
#[derive(Debug, Default)]
pub struct TextExport {
    pub text: String,
    /// Each with the name that the text gives it, which is safe as a file's name. For a viewing
    /// copy, that is the name of its original.
    pub files: Vec<(String, FileInfo)>,
}

/// What a draft and a report have in common.
struct ReportContent<'a> {
    outcome: Option<Outcome>,
    answers: &'a Answers,
    flags: &'a [Flag],
    notes: &'a str,
    customer_notes: &'a str,
    time: Option<TimeSpent>,
    parts: &'a [Part],
    sign_off: Option<&'a SignOff>,
    files: &'a [FileInfo],
    captions: &'a BTreeMap<FileId, String>,
}

impl TextExport {
    /// `time` includes the job's timer.
    pub fn add_draft(
        &mut self,
        job: &str,
        draft: &Draft,
        form: Option<&Form>,
        time: Option<TimeSpent>,
    ) {
        self.heading(&format!("Draft report: {job}"));
        self.field("State", "on this device only, not submitted");
        self.field("Begun", draft.started_at.whole_seconds());
        let content = ReportContent {
            outcome: draft.outcome,
            answers: &draft.answers,
            flags: &draft.flags,
            notes: &draft.notes,
            customer_notes: &draft.customer_notes,
            time,
            parts: &draft.parts,
            sign_off: draft.sign_off.as_ref(),
            files: &draft.files,
            captions: &draft.captions,
        };
        self.report(form, &content);
    }

    /// What is known of an item, without what it carries.
    pub fn add_summary(&mut self, item: &OutboxItem) {
        self.heading(&item.title().to_string());
        self.field("State", item.state_label());
        self.field("Why", item.explanation().unwrap_or_default());
        self.field("Made", item.made_at);
        self.field("Command", item.id);
    }

    /// `form` is that of the report that it carries, unless it has been lost.
    pub fn add_item(&mut self, detail: &ItemDetail, form: Option<&Form>) {
        let ItemDetail { item, command, files, .. } = detail;
        self.add_summary(item);
        for carried in command.action.details() {
            self.detail(carried, form, files);
        }
        match item.refusal.as_ref().and_then(|refusal| refusal.current.as_ref()) {
            Some(Current::Job(job)) => {
                self.field("Office's status", job.status.label());
                self.field("Office's site", &job.address);
                self.field("Office's asset", &job.asset);
                self.field("Office's instructions", &job.description);
            }
            Some(Current::Contact(contact)) => self.contact("Office's", &contact.details),
            None => {}
        }
    }

    fn detail(&mut self, detail: Detail<'_>, form: Option<&Form>, files: &[FileInfo]) {
        match detail {
            Detail::Title(title) => self.field("Title", title),
            Detail::Field { name, value } => self.field(name, value),
            Detail::Day { name, day } => self.field(name, day),
            Detail::Time { name, at } => self.field(name, at),
            Detail::Paragraph { name, text } => self.field(name, text),
            Detail::File(file) => self.file("File", file.id, std::slice::from_ref(file)),
            Detail::Contact(details) => self.contact("Contact's", details),
            Detail::Change(change) => {
                self.field(change.field, format_args!("\"{}\" to \"{}\"", change.old, change.new));
            }
            Detail::Part(part) => self.field("Part", part),
            Detail::Report(report) => self.add_report(report, form, files),
        }
    }

    pub fn add_report(&mut self, report: &Report, form: Option<&Form>, files: &[FileInfo]) {
        let content = ReportContent {
            outcome: Some(report.outcome),
            answers: &report.answers,
            flags: &report.flags,
            notes: &report.notes,
            customer_notes: &report.customer_notes,
            time: report.time,
            parts: &report.parts,
            sign_off: report.sign_off.as_ref(),
            files,
            captions: &report.captions,
        };
        self.report(form, &content);
    }

    fn answers(&mut self, form: &Form, content: &ReportContent<'_>) {
        for line in form.transcript(content.answers, content.flags, None) {
            let label = format!("{}{}", "  ".repeat(line.depth), line.label);
            if line.is_heading() {
                self.text += &format!("{}\n", harmless(&label));
            }
            self.field(&label, &line.value);
            for &file in &line.files {
                self.captioned_file(&label, file, content);
            }
            self.field(format_args!("{label} (flagged)"), line.flag.unwrap_or_default());
        }
    }

    fn report(&mut self, form: Option<&Form>, content: &ReportContent<'_>) {
        self.field("Form", form.map_or("(lost)", |form| &form.title));
        let outcome = content.outcome.map(|outcome| outcome.status().label());
        self.field("Outcome", outcome.unwrap_or("not chosen".into()));
        match form {
            Some(form) => self.answers(form, content),
            None => {
                self.field("Answers", format!("{:#}", serde_json::json!(content.answers)));
                for flag in content.flags {
                    self.field(&flag.question, &flag.reason);
                }
            }
        }
        self.field("Notes", content.notes);
        self.field("Notes for the customer", content.customer_notes);
        if let Some(TimeSpent { travel_minutes, work_minutes, doubtful, .. }) = content.time {
            let doubt = if doubtful { " (the clock was doubtful)" } else { "" };
            self.field(
                "Time",
                format!("travel {travel_minutes} min, work {work_minutes} min{doubt}"),
            );
        }
        for part in content.parts {
            self.field("Part", part);
        }
        match content.sign_off {
            Some(signed @ SignOff::Signed { .. }) => self.field("Signed by", signed.label()),
            Some(refused @ SignOff::Refused { .. }) => self.field("Not signed", refused.label()),
            None => {}
        }
        for file in content.files {
            if !self.holds(file.id) {
                self.captioned_file("File", file.id, content);
            }
        }
    }

    /// Whether the text names this file already.
    pub fn holds(&self, file: FileId) -> bool {
        self.files.iter().any(|(_, held)| held.id == file || held.as_attached().id == file)
    }

    fn captioned_file(&mut self, label: &str, id: FileId, content: &ReportContent<'_>) {
        self.file(label, id, content.files);
        self.field("  Caption", content.captions.get(&id).map_or("", String::as_str));
    }

    fn file(&mut self, label: &str, id: FileId, among: &[FileInfo]) {
        let Some(file) = among.iter().find(|file| file.id == id) else { return };
        let name = format!("{}-{}", self.files.len() + 1, file.as_attached().safe_name());
        self.field(label, &name);
        self.files.push((name, file.clone()));
    }

    fn contact(&mut self, whose: &str, details: &ContactDetails) {
        for &field in ContactField::VARIANTS {
            self.field(format_args!("{whose} {field}"), details.get(field));
        }
    }

    pub fn heading(&mut self, title: &str) {
        let gap = if self.text.is_empty() { "" } else { "\n" };
        self.text += &format!("{gap}== {} ==\n", harmless(title));
    }

    /// Leaves out an empty value, and indents the later lines of a long one.
    pub fn field(&mut self, label: impl Display, value: impl Display) {
        let value = value.to_string();
        let lines: Vec<_> = value.lines().map(harmless).collect();
        if !lines.is_empty() {
            self.text += &format!("{}: {}\n", harmless(&label.to_string()), lines.join("\n    "));
        }
    }
}
