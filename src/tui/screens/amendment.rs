//! Telling an amendment from a new visit, and showing what an amendment changes.

use super::dialog::Dialog;
use super::prompt::{Field, Prompt, Purpose};
use crate::common::JobRef;
use crate::common::limits::LINE_CHARS;
use crate::language::{phrase, sequence};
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
    let added = phrase!("amendment-new-visit-adds", when = format::when(cx.world, at));
    let amend = own.map(|_| sequence![" ", phrase!("amendment-put-report-right")]);
    let mut dialog = Dialog::new(phrase!("amendment-a-new-visit"), sequence![added, amend])
        .dismiss(phrase!("amendment-start-blank"));
    if !answers.is_empty() {
        dialog = dialog.choice(phrase!("amendment-start-from-last"), move |cx| {
            cx.world.drafts.edit(job, |editor| {
                editor.fill(|filled_form, _| filled_form.restart_from(answers.clone()));
            });
            cx.notify(phrase!("amendment-check-last-answers"));
        });
    }
    if let Some(report) = own {
        dialog = dialog.choice(phrase!("amendment-amend-last-report"), move |cx| {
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
    doc.heading(phrase!("amendment-changes"));
    if changes.is_empty() {
        doc.para(phrase!("amendment-no-changes"), Tone::Quiet);
    }
    for ReportChange { label, old, new } in changes {
        let [old, new] = [old, new].map(|value| doc.say(value));
        difference::write_labelled(label, [&old, &new], doc);
    }
    doc.field(phrase!("amendment-reason"), &editor.draft().amendment_reason, Tone::Plain);
    doc.heading(phrase!("amendment-result"));
}

pub(super) fn reason_prompt(job: JobRef, reason: &str) -> Prompt {
    let field = Field::line(phrase!("amendment-reason"), reason)
        .with_placeholder(phrase!("amendment-reason-example"));
    let prompt = Prompt::new(
        phrase!("amendment-why-amend-it"),
        Purpose::Local,
        vec![field],
        phrase!("amendment-save"),
        move |texts, cx| {
            if texts[0].chars().count() > LINE_CHARS {
                return Err(phrase!("amendment-reason-too-long", most = LINE_CHARS));
            }
            let reason = texts[0].trim();
            cx.world
                .drafts
                .edit(job, |it| it.change(|draft| draft.amendment_reason = reason.into()));
            cx.close();
            Ok(())
        },
    );
    prompt.with_intro(phrase!("amendment-reason-is-seen"))
}
