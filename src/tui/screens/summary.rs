//! Work written out to be read: in the review, for the customer, and in the outbox.

use strum::VariantArray;

use crate::common::FileInfo;
use crate::forms::Form;
use crate::language::{Phrase, phrase, sequence};
use crate::tui::theme::Tone;
use crate::tui::widgets::page::Document;
use crate::tui::widgets::text::width;
use crate::tui::world::World;
use crate::tui::{format, status_text};
use crate::work::{ContactDetails, ContactField, Detail, ItemDetail, Part, Report, SignOff};

pub(super) fn field_name(field: ContactField) -> Phrase {
    field.label().capitalised()
}

pub(super) fn contact(details: &ContactDetails, doc: &mut Document) {
    for &field in ContactField::VARIANTS {
        doc.field(field_name(field), details.get(field), Tone::Plain);
    }
}

pub(super) fn file(file: &FileInfo) -> Phrase {
    sequence![file.name, " (", format::size(file.as_attached().bytes), ")"]
}

pub(super) fn part(part: &Part) -> Phrase {
    sequence![part.amount(), " × ", format::dotted![part.name, part.sku]]
}

pub(super) fn sign_off(sign_off: &SignOff) -> Phrase {
    let text = sign_off.label();
    match sign_off {
        SignOff::Signed { signature: None, .. } => phrase!("summary-signed-by", text),
        SignOff::Signed { .. } => phrase!("summary-signed-and-drawn", text),
        SignOff::Refused { .. } => phrase!("summary-not-signed", text),
    }
}

/// What a report says apart from its form.
pub(super) fn visit(report: &Report, doc: &mut Document) {
    doc.field(phrase!("summary-outcome"), status_text::outcome(report.outcome), Tone::Strong);
    visit_without_outcome(report, doc);
}

pub(super) fn visit_without_outcome(report: &Report, doc: &mut Document) {
    doc.field(phrase!("summary-time"), report.time.map(format::time_spent), Tone::Plain);
    doc.field(phrase!("summary-notes"), &report.customer_notes, Tone::Plain);
    doc.field(phrase!("summary-office-only"), &report.notes, Tone::Plain);

    doc.field(
        phrase!("summary-parts"),
        Phrase::joined(report.parts.iter().map(part), "\n"),
        Tone::Plain,
    );
    doc.field(phrase!("summary-sign-off"), report.sign_off.as_ref().map(sign_off), Tone::Plain);
}

/// A report's answers, under their questions' labels.
pub(super) fn answers(
    report: &Report,
    form: &Form,
    files: &[FileInfo],
    language: Option<&str>,
    doc: &mut Document,
) {
    let form = form.with_own_labels_in(doc.language);
    let lines = form.transcript(&report.answers, &report.flags, language);
    let questions = lines.iter().filter(|line| !line.is_heading());
    doc.labels(questions.map(|line| width(&line.label) + 2).max().unwrap_or(0).max(10));
    doc.gap();
    for line in &lines {
        if line.is_heading() {
            doc.heading(&line.label);
            continue;
        }
        let mut rows = vec![line.kind.answer_phrase(&line.value)];
        for info in files.iter().filter(|info| line.files.contains(&info.id)) {
            rows.push(file(info));
            rows.extend(report.captions.get(&info.id).map(|caption| sequence!["  ", caption]));
        }
        rows.extend(line.flag.as_ref().map(|reason| phrase!("report-flagged", reason)));

        let tone = if line.flag.is_some() { Tone::Waiting } else { Tone::Plain };
        doc.field(&line.label, Phrase::joined(rows, "\n"), tone);
    }
}

/// What an outbox item carries.
pub(super) fn work(world: &World, detail: &ItemDetail, form: Option<&Form>, doc: &mut Document) {
    let details = detail.command.action.details();
    if details.is_empty() {
        doc.para(detail.command.action.label(), Tone::Plain);
    }
    for piece in details {
        match piece {
            Detail::Title(title) => doc.field(phrase!("summary-title"), title, Tone::Strong),
            Detail::Field { name, value } => doc.field(name, value, Tone::Plain),
            Detail::Day { name, day } => doc.field(name, day, Tone::Plain),
            Detail::Time { name, at } => doc.field(name, format::moment(world, at), Tone::Plain),
            Detail::Paragraph { text, .. } => doc.para(text, Tone::Plain),
            Detail::File(attached) => doc.para(file(attached), Tone::Plain),
            Detail::Contact(details) => contact(details, doc),
            Detail::Change(change) => {
                let old = or_empty(&change.old);
                let new = or_empty(&change.new);
                doc.field(field_name(change.field), phrase!("summary-was", new, old), Tone::Plain);
            }
            Detail::Part(wanted) => doc.field(phrase!("summary-part"), part(wanted), Tone::Strong),
            Detail::Report(report) => {
                visit(report, doc);
                let plain = Form::plain();
                let form = form.unwrap_or(&plain);
                answers(report, form, &detail.files, world.settings.language_of(form), doc);
            }
        }
    }
}

fn or_empty(value: &str) -> Phrase {
    if value.is_empty() { phrase!("summary-empty") } else { value.into() }
}
