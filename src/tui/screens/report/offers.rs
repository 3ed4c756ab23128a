//! The keys that each row of the report offers.
//!
//! Enter always moves on, unless the row lacks something that it must have. Space opens what a row
//! holds. The keys for the whole report take Ctrl, so that they work while typing too.

use super::rows::{Control, ListRow, RowId};
use super::{Report, lacks_sign_off};
use crate::forms::{Kind, Role};
use crate::language::phrase;
use crate::tui::draft_editor::DraftEditor;
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::screen::Screen;
use crate::tui::widgets::text_input::Shape;
use crate::tui::world::World;

pub(super) fn offers(report: &Report, world: &World) -> Vec<Offer> {
    let Some(editor) = world.drafts.get(report.job) else {
        return vec![KeyAction::Back.hint(phrase!("report-back"))];
    };
    let mut offers = Vec::new();
    if let Some(list_row) = report.list_row() {
        offers.extend(control_offers(report, world, editor, list_row));
        offers.push(enter_offer(report, editor, list_row));
        offers.extend([
            KeyAction::Up.hint(phrase!("report-move")),
            KeyAction::Review.hint(phrase!("report-review")),
        ]);
        if can_flag(list_row, editor) && !report.shows_problem {
            offers.push(KeyAction::Flag.hint(phrase!("report-give-a-reason")));
        }
        if report.has_answer_keys() && list_row.row_id != RowId::Outcome {
            offers.push(KeyAction::Clear.help_only());
        }
    }
    offers.push(KeyAction::Back.hint(phrase!("report-leave")));
    if editor.filled_form().form().languages().len() > 1 {
        offers.push(KeyAction::FormLanguage.hint(phrase!("report-language")));
    }
    offers.extend(editor.can_name_assets().then(|| KeyAction::Assets.help_only()));
    offers.extend(keymap::motions_but_up());
    offers.push(KeyAction::Next.help_only().explained(phrase!("report-next-question")));
    offers.push(KeyAction::Previous.help_only().explained(phrase!("report-previous-row")));
    offers.extend(editor.is_begun().then(|| KeyAction::Discard.help_only()));
    offers
}

/// Whether Enter must open the row, because there is no moving on without what it holds.
pub(super) fn must_be_opened(report: &Report, editor: &DraftEditor, list_row: &ListRow) -> bool {
    match list_row.row_id {
        RowId::Review => true,
        RowId::SignOff => lacks_sign_off(editor),
        _ => {
            let is_opened = matches!(report.control, Control::None | Control::Search);
            list_row.question(editor).is_some_and(|row| {
                let is_missing =
                    row.required && row.answer.is_none() && editor.draft().demands_everything();
                let is_copying = editor.imports_into(&row.path).next().is_some();
                is_opened && is_missing && !is_copying && editor.flag(&row.path).is_none()
            })
        }
    }
}

fn enter_offer(report: &Report, editor: &DraftEditor, list_row: &ListRow) -> Offer {
    if let Control::Text(input) = &report.control
        && input.shape() == Shape::Lines
        && !input.text().is_empty()
    {
        return KeyAction::Next
            .hint(phrase!("report-next"))
            .explained(phrase!("report-next-question"));
    }
    if must_be_opened(report, editor, list_row) {
        KeyAction::Enter.hint(phrase!("report-open"))
    } else if report.shows_problem && can_flag(list_row, editor) {
        KeyAction::Enter
            .hint(phrase!("report-give-a-reason"))
            .explained(phrase!("report-flag-help"))
    } else {
        KeyAction::Enter.hint(phrase!("report-next")).explained(phrase!("report-accept-answer"))
    }
}

fn control_offers(
    report: &Report,
    world: &World,
    editor: &DraftEditor,
    list_row: &ListRow,
) -> Vec<Offer> {
    let kind = list_row.row(editor).map(|row| row.kind);
    let left = KeyAction::Left.help_only().explained(phrase!("help-previous-answer"));
    let right = KeyAction::Right.help_only().explained(phrase!("help-next-answer"));
    match &report.control {
        Control::Text(_) if kind == Some(Kind::Geopoint) => {
            vec![KeyAction::Locate.hint(phrase!("report-gps"))]
        }
        Control::Text(_) => Vec::new(),
        Control::SingleChoice => {
            vec![KeyAction::Answer.hint(phrase!("report-answer")), left, right]
        }
        Control::MultipleChoice => {
            let label =
                if kind == Some(Kind::Rank) { phrase!("hint-rank") } else { phrase!("hint-mark") };
            vec![KeyAction::Answer.hint(label), left, right, KeyAction::Toggle.help_only()]
        }
        Control::Search => vec![
            KeyAction::Open
                .hint(phrase!("report-choose"))
                .explained(phrase!("report-open-the-list")),
        ],
        Control::None => row_offers(world, editor, list_row),
    }
}

/// The offers of a row that is neither typed in nor chosen from.
fn row_offers(world: &World, editor: &DraftEditor, list_row: &ListRow) -> Vec<Offer> {
    let open = |label| KeyAction::Open.hint(label);
    let add = KeyAction::Add.help_only();
    let remove = KeyAction::Remove.hint(phrase!("report-remove-hint"));
    match (&list_row.row_id, list_row.row(editor).map(|row| row.role)) {
        (RowId::File(_), _) => vec![
            open(phrase!("report-view")),
            KeyAction::Caption.hint(phrase!("report-caption")),
            KeyAction::View.help_only(),
            remove,
        ],
        (RowId::Import(_), _) => vec![KeyAction::Remove.hint(phrase!("report-cancel"))],
        (RowId::Parts, _) => vec![open(phrase!("report-add-a-part")), add],
        (RowId::Part(_), _) => {
            let more = KeyAction::More.hint(phrase!("report-more"));
            vec![
                more,
                KeyAction::Fewer.hint(phrase!("report-fewer")),
                open(phrase!("report-quantity")),
                remove,
            ]
        }
        (RowId::Time, _) => vec![open(phrase!("report-correct"))],
        (RowId::SignOff, _) if editor.draft().sign_off.is_some() => {
            vec![open(phrase!("report-sign-again")), remove]
        }
        (RowId::SignOff, _) => vec![open(phrase!("report-show-the-customer"))],
        (RowId::Copy, _) if editor.draft().copy_to.is_empty() => {
            vec![open(phrase!("report-give-an-address"))]
        }
        (RowId::Copy, _) => vec![open(phrase!("report-change")), remove],
        (RowId::Review, _) => vec![KeyAction::Open.help_only()],
        (_, Some(Role::Note)) => vec![open(phrase!("report-read")), KeyAction::View.help_only()],
        (_, Some(Role::Repeat { can_add: true, .. })) => {
            vec![open(phrase!("report-add-hint")), add]
        }
        (_, Some(Role::RepeatRow { can_remove: true, .. })) => vec![remove],
        _ => match list_row.question(editor).map(|row| row.kind) {
            Some(Kind::Signature) if world.settings.mouse => {
                vec![open(phrase!("report-sign")), KeyAction::Add.hint(phrase!("report-attach"))]
            }
            Some(_) if world.settings.camera => {
                vec![
                    open(phrase!("report-attach")),
                    KeyAction::Camera.hint(phrase!("report-camera")),
                    add,
                ]
            }
            Some(_) => vec![open(phrase!("report-attach")), add],
            None => Vec::new(),
        },
    }
}

fn can_flag(list_row: &ListRow, editor: &DraftEditor) -> bool {
    let row = list_row.row(editor).filter(|_| matches!(list_row.row_id, RowId::Form(_)));
    row.and_then(|row| row.problem.as_ref()).is_some_and(|cause| cause.is_excusable())
}
