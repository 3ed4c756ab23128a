//! Telling an amendment from a new visit, and showing what an amendment changes.

use super::dialog::Dialog;
use super::prompt::{Field, Prompt, Purpose};
use crate::common::JobRef;
use crate::common::limits::LINE_CHARS;
use crate::tui::draft_editor::DraftEditor;
use crate::tui::screen::ScreenContext;
use crate::tui::theme::Tone;
use crate::tui::widgets::difference;
use crate::tui::widgets::document::Document;
use crate::tui::{Intent, format};
use crate::work::{LastVisit, Report, ReportChange, ReportText};

/// Shown over the blank report of a job that has had a visit already.
pub(in crate::tui) fn ask_about_new_visit(
    job: JobRef,
    last: LastVisit,
    cx: &mut ScreenContext<'_>,
) {
    let LastVisit { at, own, answers } = last;
    let mut text = format!(
        "This will be a report of its own. Its time and parts are added to those of the last \
         visit ({}).",
        format::when(cx.world, at)
    );
    if own.is_some() {
        text += " To put that report right, amend it.";
    }
    let mut dialog = Dialog::new("A new visit", text).dismiss("Start blank");
    if !answers.is_empty() {
        dialog = dialog.choice("Start from last answers", move |cx| {
            cx.world.drafts.edit(job, |editor| {
                editor.fill(|filled_form, _| filled_form.restart_from(answers.clone()));
            });
            cx.notify("These are the last visit's answers. Check each one.");
        });
    }
    if let Some(report) = own {
        dialog = dialog.choice("Amend last report", move |cx| {
            cx.close();
            cx.request(Intent::OpenAmendment(report));
        });
    }
    cx.open(dialog);
}

/// How `report`, which is what the editor would send, differs from the version that it amends.
pub(super) fn changes(editor: &DraftEditor, report: &Report) -> Option<Vec<ReportChange>> {
    let text = ReportText::of(report, editor.filled_form().form(), &editor.draft().files);
    Some(editor.amended.as_ref()?.changes_to(&text))
}

pub(super) fn write_changes(editor: &DraftEditor, changes: &[ReportChange], doc: &mut Document) {
    doc.heading("What this amendment changes");
    if changes.is_empty() {
        doc.para("Nothing yet. If the report is right as it is, say why.", Tone::Quiet);
    }
    for ReportChange { label, old, new } in changes {
        difference::write_labelled(label, [old, new], doc);
    }
    doc.field("Reason", &editor.draft().amendment_reason, Tone::Plain);
    doc.heading("The report as it will stand");
}

pub(super) fn reason_prompt(job: JobRef, reason: &str) -> Prompt {
    let field = Field::line("Reason", reason).with_placeholder("such as: misread the gauge");
    let prompt =
        Prompt::new("Why amend it?", Purpose::Local, vec![field], "Save", move |texts, cx| {
            if texts[0].chars().count() > LINE_CHARS {
                return Err(format!("a reason holds at most {LINE_CHARS} characters"));
            }
            let reason = texts[0].trim();
            cx.world
                .drafts
                .edit(job, |it| it.change(|draft| draft.amendment_reason = reason.into()));
            cx.close();
            Ok(())
        });
    prompt.with_intro("The office sees your reason beside what has changed.")
}
