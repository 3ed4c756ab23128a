//! The row above the report: how far it has come, and whether it is saved.

use super::lacks_sign_off;
use crate::forms::{Cause, Row, Tally};
use crate::language::{phrase, sequence};
use crate::tui::draft_editor::DraftEditor;
use crate::tui::status_text;
use crate::tui::theme::Tone;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;

/// How far the report has come, and what it still needs.
pub(super) fn tally(world: &World, editor: &DraftEditor) -> Line {
    let draft = editor.draft();
    if draft.is_no_access() {
        return Line::new(world.say(phrase!("report-questions-skipped")), Tone::Quiet);
    }
    let Tally { questions, answered, .. } = Tally::of(editor.rows());
    let is_missing = |row: &&Row| {
        draft.demands_everything()
            && row.required
            && row.answer.is_none()
            && editor.flag(&row.path).is_none()
    };
    let missing = editor.rows().iter().filter(is_missing).count()
        + usize::from(draft.outcome.is_none())
        + usize::from(lacks_sign_off(editor));
    let is_wrong = |row: &&Row| {
        let is_excused = |cause: &Cause| cause.is_excusable() && editor.flag(&row.path).is_some();
        editor.problem(row).is_some_and(|cause| !is_excused(cause))
    };
    let wrong = editor.rows().iter().filter(is_wrong).count();
    let text = if missing > 0 {
        sequence![" ", phrase!("report-required-left", missing)]
    } else if wrong > 0 {
        sequence![" ", phrase!("report-to-correct", wrong)]
    } else {
        sequence![" ", phrase!("report-ready-to-review")]
    };
    // The outcome counts as a question.
    let answered = answered + usize::from(draft.outcome.is_some());
    status_text::bar(answered as u64, questions as u64 + 1, 6, Tone::Accent)
        .then(world.say(text), Tone::Quiet)
}

/// Whether the draft is safe.
pub(super) fn save_state(world: &World, editor: &DraftEditor) -> Line {
    if editor.has_failed() {
        Line::new(world.say(sequence!["! ", phrase!("report-not-saved")]), Tone::Attention)
    } else if !editor.is_begun() {
        Line::new(world.say(phrase!("report-autosaves")), Tone::Quiet)
    } else if editor.is_saved() {
        // The space makes it as wide as "saving", so that little is redrawn.
        Line::new(world.say(sequence!["✎ ", phrase!("report-draft-saved"), " "]), Tone::Draft)
    } else {
        Line::new(world.say(sequence!["✎ ", phrase!("report-draft-saving")]), Tone::Draft)
    }
}
