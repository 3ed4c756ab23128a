//! The rows of the report's list, and how each is answered.

use std::fmt;

use strum::VariantArray;

use crate::common::FileId;
use crate::forms::{Answer, Kind, Offered, Role, Row};
use crate::language::{Phrase, phrase};
use crate::tui::draft_editor::DraftEditor;
use crate::tui::widgets::text_input::{Shape, TextInput};
use crate::tui::world::World;
use crate::tui::{ImportId, status_text};
use crate::work::{CommandKind, Outcome};

/// As many choices as there are digit keys are shown in place. More are searched.
const SHOWN_CHOICES: usize = 9;

/// Identifies a row even when others are added or removed. As text, it is the draft's `place`.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::tui) enum RowId {
    Outcome,
    /// The form's row with this path.
    Form(String),
    File(FileId),
    Import(ImportId),
    /// Those for the office alone.
    Notes,
    CustomerNotes,
    Part(usize),
    Parts,
    Time,
    SignOff,
    Copy,
    Review,
}

impl fmt::Display for RowId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Form(path) => f.write_str(path),
            Self::File(id) => write!(f, ":file {id}"),
            Self::Import(ImportId(id)) => write!(f, ":import {id}"),
            Self::Part(index) => write!(f, ":part {index}"),
            Self::Outcome => f.write_str(":outcome"),
            Self::Notes => f.write_str(":notes"),
            Self::CustomerNotes => f.write_str(":customer-notes"),
            Self::Copy => f.write_str(":copy"),
            Self::Parts => f.write_str(":parts"),
            Self::Time => f.write_str(":time"),
            Self::SignOff => f.write_str(":sign-off"),
            Self::Review => f.write_str(":review"),
        }
    }
}

impl RowId {
    pub(super) fn parse(place: &str) -> Self {
        let row_id = match place.split_once(' ') {
            Some((":file", id)) => id.parse().ok().map(Self::File),
            Some((":import", id)) => id.parse().ok().map(ImportId).map(Self::Import),
            Some((":part", index)) => index.parse().ok().map(Self::Part),
            _ => [
                Self::Outcome,
                Self::Notes,
                Self::CustomerNotes,
                Self::Copy,
                Self::Parts,
                Self::Time,
                Self::SignOff,
                Self::Review,
            ]
            .into_iter()
            .find(|row_id| row_id.to_string() == place),
        };
        row_id.unwrap_or_else(|| Self::Form(place.into()))
    }
}

/// A row that can be selected.
pub(super) struct ListRow {
    pub(super) row_id: RowId,
    pub(super) heading: Option<Phrase>,
    /// The index of the form's row that this shows. For a file, that of its question.
    row: Option<usize>,
}

/// How the selected row is answered.
pub(super) enum Control {
    /// Not in the list itself. Space may open another screen.
    None,
    Text(TextInput),
    SingleChoice,
    MultipleChoice,
    Search,
}

pub(super) fn list_rows(world: &World, editor: &DraftEditor) -> Vec<ListRow> {
    let fixed_row = |row_id| ListRow { row_id, heading: None, row: None };
    let mut list_rows = vec![fixed_row(RowId::Outcome)];
    let mut headings = Vec::new();
    let mut depth = 0;
    let asks_questions = !editor.draft().is_no_access();
    for (index, row) in editor.rows().iter().enumerate() {
        // With no access a photo of the locked door is still worth having.
        if !asks_questions && !matches!(row.kind, Kind::Image | Kind::File) {
            continue;
        }
        if row.role == Role::Group {
            headings.push(row.label.as_str());
            continue;
        }
        // A bare rule shows that a group has ended.
        let starts = !headings.is_empty()
            || (asks_questions && row.depth == 0 && depth > 0 && row.role == Role::Question);
        let heading = starts.then(|| Phrase::joined(std::mem::take(&mut headings), " › "));
        depth = row.depth;
        list_rows.push(ListRow {
            row_id: RowId::Form(row.path.clone()),
            heading,
            row: Some(index),
        });
        let files = row.files.iter().map(|&file| RowId::File(file));
        let imports = editor.imports_into(&row.path);
        let below = files.chain(imports.map(|import| RowId::Import(import.id)));
        list_rows.extend(below.map(|row_id| ListRow { row_id, heading: None, row: Some(index) }));
    }
    list_rows.push(ListRow { heading: Some(phrase!("report-finish")), ..fixed_row(RowId::Notes) });
    list_rows.push(fixed_row(RowId::CustomerNotes));
    list_rows.push(fixed_row(RowId::Parts));
    list_rows.extend((0..editor.draft().parts.len()).map(RowId::Part).map(fixed_row));
    list_rows.extend([RowId::Time, RowId::SignOff].map(fixed_row));
    if world.server_takes(CommandKind::SendCopy) || !editor.draft().copy_to.is_empty() {
        list_rows.push(fixed_row(RowId::Copy));
    }
    list_rows.push(fixed_row(RowId::Review));
    list_rows
}

impl ListRow {
    pub(super) fn row<'a>(&self, editor: &'a DraftEditor) -> Option<&'a Row> {
        editor.rows().get(self.row?)
    }

    /// The question that it is, if that can be answered.
    pub(super) fn question<'a>(&self, editor: &'a DraftEditor) -> Option<&'a Row> {
        let row = self.row(editor).filter(|_| matches!(self.row_id, RowId::Form(_)))?;
        (row.role == Role::Question && !row.read_only).then_some(row)
    }

    /// Whether moving to the next question stops here. Rows that are only read are skipped.
    pub(super) fn takes_input(&self, editor: &DraftEditor) -> bool {
        match (&self.row_id, self.row(editor)) {
            (RowId::Form(_), Some(row)) => {
                self.question(editor).is_some()
                    || row.problem.is_some()
                    || matches!(row.role, Role::Repeat { can_add: true, .. })
            }
            (RowId::File(_) | RowId::Import(_) | RowId::Part(_), _) => false,
            _ => true,
        }
    }

    pub(super) fn text<'a>(&self, editor: &'a DraftEditor) -> &'a str {
        match self.row(editor) {
            Some(row) => &row.text,
            None if self.row_id == RowId::CustomerNotes => &editor.draft().customer_notes,
            None => &editor.draft().notes,
        }
    }

    pub(super) fn control(&self, editor: &DraftEditor) -> Control {
        let input = |shape| Control::Text(TextInput::new(shape, self.text(editor)));
        match (&self.row_id, self.question(editor)) {
            (RowId::Outcome, _) => Control::SingleChoice,
            (RowId::Notes | RowId::CustomerNotes, _) => input(Shape::Lines),
            (_, None) => Control::None,
            (_, Some(row)) if row.kind.holds_files() => Control::None,
            (_, Some(row)) if row.choices.len() > SHOWN_CHOICES => Control::Search,
            (_, Some(row)) => match row.kind {
                Kind::SelectOne | Kind::Acknowledge => Control::SingleChoice,
                Kind::SelectMultiple | Kind::Rank => Control::MultipleChoice,
                _ => input(if row.multiline { Shape::Lines } else { Shape::Line }),
            },
        }
    }

    pub(super) fn choices(&self, editor: &DraftEditor) -> Vec<Offered> {
        let offer = |name: &str, label: Phrase, chosen| Offered {
            name: name.into(),
            label: editor.screen_language().write(&label),
            chosen,
        };
        match self.row(editor) {
            Some(row) if row.kind == Kind::Acknowledge => {
                vec![offer(Answer::ACKNOWLEDGED, phrase!("report-ok"), row.answer.is_some())]
            }
            Some(row) => row.choices.clone(),
            None => {
                let outcome =
                    |&it| offer("", status_text::outcome(it), Some(it) == editor.draft().outcome);
                Outcome::VARIANTS.iter().map(outcome).collect()
            }
        }
    }
}
