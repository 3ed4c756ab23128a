//! What the keys do on each row of the report.

use rust_decimal::Decimal;
use strum::VariantArray;

use super::offers::must_be_opened;
use super::rows::{Control, RowId};
use super::{Report, choose, position, prompts, time_spent};
use crate::common::JobRef;
use crate::forms::{Answer, Kind, Role, Row};
use crate::language::{Phrase, ToPhrase, phrase};
use crate::tui::draft_editor::{AttachmentSlot, DraftEditor};
use crate::tui::keymap::KeyAction;
use crate::tui::screen::ScreenContext;
use crate::tui::screens::dialog::Dialog;
use crate::tui::screens::review::Review;
use crate::tui::screens::signature_pad::SignaturePad;
use crate::tui::screens::viewer::Viewer;
use crate::tui::screens::{customer_copy, file_picker, search_picker, sign_off, summary};
use crate::tui::{AttachmentSource, Effect};
use crate::work::{Outcome, Request};

pub(super) fn act(report: &mut Report, action: KeyAction, cx: &mut ScreenContext<'_>) {
    let job = report.job;
    let (Some(editor), Some(list_row)) = (cx.world.drafts.get(job), report.list_row()) else {
        return cx.close();
    };
    let row_id = list_row.row_id.clone();
    let row = list_row.row(editor).cloned();
    match (action, row) {
        (KeyAction::Back, _) => cx.close(),
        (KeyAction::Answer, _) => {}
        (KeyAction::Enter, row) if must_be_opened(report, editor, list_row) => {
            open(report, KeyAction::Open, &row_id, row, cx);
        }
        (KeyAction::Enter, Some(row)) if matches!(row_id, RowId::Form(_)) => {
            accept(report, &row, cx);
        }
        (KeyAction::Open | KeyAction::Add | KeyAction::View, row) => {
            open(report, action, &row_id, row, cx);
        }
        (KeyAction::Enter | KeyAction::Next, _) => report.advance(cx.world),
        (KeyAction::Review, _) => review(job, cx),
        (KeyAction::Left, _) => step_choice(report, -1, cx),
        (KeyAction::Right, _) => step_choice(report, 1, cx),
        (KeyAction::Toggle, _) => pick(report, report.cursor, cx),
        (KeyAction::Clear, Some(row)) => {
            cx.world.drafts.edit(job, |it| it.answer(&row.path, "".into()))
        }
        (KeyAction::Flag, Some(row)) => flag(job, &row, cx),
        (KeyAction::Camera, Some(row)) => {
            let source = AttachmentSource::Camera { max_pixels: row.max_pixels };
            cx.effects.push(cx.world.drafts.import(job, slot(&row), source));
        }
        (KeyAction::Caption, _) => {
            if let RowId::File(file) = row_id {
                cx.open(prompts::caption(job, editor.draft(), file));
            }
        }
        (KeyAction::Locate, Some(row)) => position::ask(report, &row, cx.world),
        (KeyAction::More, _) => change_quantity(job, &row_id, Decimal::ONE, cx),
        (KeyAction::Fewer, _) => change_quantity(job, &row_id, Decimal::NEGATIVE_ONE, cx),
        (KeyAction::Remove, row) => {
            // Removing a repeat's row renumbers the path that the position is on its way to.
            report.locating = None;
            remove(job, &row_id, row, cx);
        }
        (KeyAction::Assets, _) => {
            cx.world.drafts.edit(job, DraftEditor::go_to_assets);
            cx.notify(phrase!("report-assets-notice"));
        }
        (KeyAction::FormLanguage, _) => cx.world.drafts.edit(job, DraftEditor::next_language),
        (KeyAction::Discard, _) => cx.open(
            Dialog::new(phrase!("report-throw-draft-away"), phrase!("report-discard-warning"))
                .dismiss(phrase!("report-keep-it"))
                .choice(phrase!("report-throw-it-away"), move |cx| {
                    if let Some(draft) = cx.world.drafts.get(job).map(DraftEditor::snapshot) {
                        cx.request(Request::Discard(draft));
                    }
                }),
        ),
        _ => {
            report.list.navigate(if action == KeyAction::Previous {
                KeyAction::Up
            } else {
                action
            });
            report.go_to(report.list.index(), cx.world);
        }
    }
}

fn slot(row: &Row) -> AttachmentSlot {
    AttachmentSlot::Question { path: row.path.clone(), kind: row.kind }
}

fn review(job: JobRef, cx: &mut ScreenContext<'_>) {
    let now = cx.world.time();
    cx.world.drafts.edit(job, |editor| editor.review(now));
    cx.open(Review::new(job));
}

fn flag(job: JobRef, row: &Row, cx: &mut ScreenContext<'_>) {
    let reason = cx.world.drafts.get(job).and_then(|editor| editor.flag(&row.path));
    let about = row.label.to_phrase().with_detail(&row.problem);
    let prompt = prompts::flag(job, vec![row.path.clone()], about, reason.unwrap_or_default());
    cx.open(prompt);
}

/// Opens what a row holds.
fn open(
    report: &mut Report,
    action: KeyAction,
    row_id: &RowId,
    row: Option<Row>,
    cx: &mut ScreenContext<'_>,
) {
    let job = report.job;
    let Some(editor) = cx.world.drafts.get(job) else { return };
    match (row_id, row) {
        (RowId::File(id), _) => {
            let draft = editor.draft();
            let first = draft.files.iter().position(|file| file.id == *id).unwrap_or(0);
            cx.open(Viewer::new(draft.files.clone(), first).with_captions(draft.captions.clone()));
        }
        (RowId::Parts, _) => cx.open(search_picker::SearchPicker::parts(job)),
        (RowId::Part(index), _) => {
            cx.open(prompts::quantity(job, *index, &editor.draft().parts[*index]))
        }
        (RowId::Copy, _) => cx.open(customer_copy::for_draft(cx.world, editor.draft())),
        (RowId::Time, _) => cx.open(prompts::time(job, time_spent(cx.world, editor))),
        (RowId::SignOff, _) if editor.draft().outcome.is_none() => {
            report.go_to(0, cx.world);
            cx.warn(phrase!("report-choose-outcome-first"));
        }
        (RowId::SignOff, _) => cx.open(sign_off::CustomerSummary::new(job)),
        (RowId::Review, _) => review(job, cx),
        (RowId::Form(_), Some(row)) => open_form_row(report, action, &row, cx),
        _ => {}
    }
}

fn open_form_row(report: &mut Report, action: KeyAction, row: &Row, cx: &mut ScreenContext<'_>) {
    let job = report.job;
    let is_editable = row.role == Role::Question && !row.read_only;
    let wants_pad =
        row.kind == Kind::Signature && cx.world.settings.mouse && action == KeyAction::Open;
    if matches!(row.role, Role::Repeat { can_add: true, .. }) {
        cx.world.drafts.edit(job, |editor| {
            let mut added = None;
            editor.fill(|filled_form, _| added = filled_form.add_row(&row.path));
            if let Some(path) = added {
                editor.set_place(&path);
            }
        });
        report.advance(cx.world);
    } else if is_editable && wants_pad {
        cx.open(SignaturePad::new(job, slot(row)));
    } else if is_editable && row.kind.holds_files() {
        cx.open(file_picker::FilePicker::new(cx.world, job, slot(row), row.max_pixels));
    } else if matches!(report.control, Control::Search) {
        cx.open(search_picker::SearchPicker::choices(job, &row.path));
    } else if row.role == Role::Note {
        let text = [row.label.as_str(), &row.hint].join("\n");
        cx.open(Dialog::new(phrase!("report-note"), text.trim()).dismiss(phrase!("report-close")));
    }
}

/// Moves on from a row of the form, unless its answer has a problem.
fn accept(report: &mut Report, row: &Row, cx: &mut ScreenContext<'_>) {
    let job = report.job;
    let Some(editor) = cx.world.drafts.get(job) else { return };
    let is_flagged = editor.flag(&row.path).is_some();
    let is_copying = editor.imports_into(&row.path).next().is_some();
    if row.role == Role::Question && !row.read_only && row.kind == Kind::Acknowledge {
        pick(report, 0, cx);
    } else if let Some(cause) = editor.problem(row)
        && !is_copying
        && !(is_flagged && cause.is_excusable())
    {
        // The first Enter shows the problem, and the second asks for a reason.
        if report.shows_problem && cause.is_excusable() {
            flag(job, row, cx);
        }
        report.shows_problem = true;
    } else {
        report.advance(cx.world);
    }
}

/// Gives the answer with this index. Unless several may be chosen, that moves on.
pub(super) fn pick(report: &mut Report, index: usize, cx: &mut ScreenContext<'_>) {
    let before: Vec<RowId> =
        report.list_rows.iter().map(|list_row| list_row.row_id.clone()).collect();
    if !(set_choice(report, index, cx) && matches!(report.control, Control::SingleChoice)) {
        return;
    }
    let from = report.list.index();
    report.advance(cx.world);
    if from == 0 || report.list_rows.len() <= before.len() {
        return;
    }
    // A question that the answer reveals further down would otherwise go unnoticed.
    let mut later = report.list_rows.iter().enumerate().skip(from);
    if let Some((index, revealed)) = later.find(|(_, row)| !before.contains(&row.row_id))
        && index > report.list.index()
        && let Some(editor) = cx.world.drafts.get(report.job)
        && let Some(question) = revealed.question(editor)
    {
        cx.notify(phrase!("report-added-further-down", label = question.label));
    }
}

fn set_choice(report: &mut Report, index: usize, cx: &mut ScreenContext<'_>) -> bool {
    let (Some(editor), Some(list_row)) = (cx.world.drafts.get(report.job), report.list_row())
    else {
        return false;
    };
    let Some(choice) = list_row.choices(editor).into_iter().nth(index) else { return false };
    let row = list_row.row(editor).cloned();
    cx.world.drafts.edit(report.job, |editor| match &row {
        Some(row) => choose(editor, row, &choice.name),
        None => editor.change(|draft| draft.outcome = Some(Outcome::VARIANTS[index])),
    });
    report.cursor = index;
    report.shows_problem = false;
    true
}

fn step_choice(report: &mut Report, by: isize, cx: &mut ScreenContext<'_>) {
    let (Some(editor), Some(list_row)) = (cx.world.drafts.get(report.job), report.list_row())
    else {
        return;
    };
    let choices = list_row.choices(editor);
    let from = match report.control {
        Control::MultipleChoice => Some(report.cursor),
        // Left and Right give different outcomes, so neither is a default.
        _ if list_row.row_id == RowId::Outcome => {
            choices.iter().position(|choice| choice.chosen).or(Some(0))
        }
        _ => choices.iter().position(|choice| choice.chosen),
    };
    let to = from.map_or(0, |from| from.saturating_add_signed(by));
    report.cursor = to.min(choices.len().saturating_sub(1));
    if matches!(report.control, Control::SingleChoice) {
        set_choice(report, report.cursor, cx);
    }
}

fn change_quantity(job: JobRef, row_id: &RowId, by: Decimal, cx: &mut ScreenContext<'_>) {
    let RowId::Part(index) = *row_id else { return };

    cx.world.drafts.edit(job, |editor| {
        let quantity = editor.draft().parts[index].quantity.0.saturating_add(by);
        if quantity > Decimal::ZERO {
            editor.change(|draft| draft.parts[index].quantity.0 = quantity);
        }
    });
}

fn remove(job: JobRef, row_id: &RowId, row: Option<Row>, cx: &mut ScreenContext<'_>) {
    let Some(editor) = cx.world.drafts.get(job) else { return };
    let confirm = |what: Phrase, edit: Box<dyn Fn(&mut DraftEditor)>| {
        let dialog = Dialog::new(phrase!("report-remove-from-report"), what)
            .dismiss(phrase!("report-keep-it"));
        dialog.choice(phrase!("report-remove"), move |cx| cx.world.drafts.edit(job, &edit))
    };
    let dialog = match (row_id.clone(), row) {
        (RowId::Import(id), _) => {
            cx.world.drafts.edit(job, |editor| drop(editor.take_import(id)));
            return cx.effects.push(Effect::CancelImport(id));
        }
        (RowId::File(id), Some(row)) => confirm(
            editor.file(id).map(summary::file).unwrap_or_default(),
            Box::new(move |editor| {
                // Another file may have arrived while the question was on the screen.
                let files =
                    editor.rows().iter().filter(|it| it.path == row.path).flat_map(|it| &it.files);
                let kept =
                    Answer::of_files(files.copied().filter(|&file| file != id).collect::<Vec<_>>());
                editor.answer(&row.path, kept);
            }),
        ),
        (RowId::Part(index), _) => confirm(
            summary::part(&editor.draft().parts[index]),
            Box::new(move |editor| editor.change(|draft| drop(draft.parts.remove(index)))),
        ),
        (RowId::Copy, _) => {
            return cx.world.drafts.edit(job, |it| it.change(|draft| draft.copy_to.clear()));
        }
        (RowId::SignOff, _) => confirm(
            phrase!("report-the-sign-off"),
            Box::new(|editor| editor.change(|draft| draft.sign_off = None)),
        ),
        // Later rows would be renumbered under the file that is on its way to one of them.
        (RowId::Form(_), _) if !editor.imports().is_empty() => {
            return cx.warn(phrase!("report-wait-for-copy"));
        }
        (RowId::Form(path), Some(row)) => confirm(
            phrase!("report-with-its-answers", label = row.label),
            Box::new(move |editor| {
                editor
                    .fill(|filled_form, draft| _ = filled_form.remove_row(&path, &mut draft.flags))
            }),
        ),
        _ => return,
    };
    cx.open(dialog);
}
