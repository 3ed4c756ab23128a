//! Drawing the report: a line for each row, and the selected one opened up.

use ratatui::layout::Rect;

use super::captions::{choice_mark, placeholder};
use super::rows::{Control, ListRow, RowId};
use super::{Report, lacks_sign_off, save_state, tally, time_spent};
use crate::forms::{Cause, Kind, Offered, Role, Row};
use crate::tui::canvas::{
    Canvas, ClickTarget, cells, padded, split_bottom, split_left, split_right, split_top,
};
use crate::tui::draft_editor::{DraftEditor, Importing};
use crate::tui::screens::{WIDE, job, summary};
use crate::tui::theme::Tone;
use crate::tui::widgets::buttons;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::list;
use crate::tui::widgets::text::{Line, width};
use crate::tui::widgets::text_input::Shape;
use crate::tui::world::World;
use crate::tui::{format, status_text};

/// What the list's own marks take of each row.
const MARGINS: u16 = 4;

pub(super) fn report(
    report: &Report,
    world: &World,
    editor: &DraftEditor,
    canvas: &mut Canvas,
    area: Rect,
) {
    let (area, side) = split_right(area, if area.width >= WIDE { area.width / 3 } else { 0 });
    let inside = canvas.panel(side, "The job", Tone::Accent);
    if let Some(detail) = world.cache.job(report.job).filter(|_| !inside.is_empty()) {
        let mut doc = Document::new(inside.width);
        job::brief(world, detail, &mut doc);
        canvas.lines(inside, &doc.lines);
    }
    let (top, area) = split_top(area, 1);
    let top = canvas.right(padded(top), &save_state(editor));
    canvas.line(top, &tally(editor));

    let room = area.width.saturating_sub(MARGINS);
    let longest = editor
        .rows()
        .iter()
        .filter(|row| row.role == Role::Question)
        .map(|row| width(&row.label))
        .max();
    let column = cells(longest.unwrap_or(0).max(20) + 7).min(room * 2 / 3);
    let renderer =
        RowRenderer { report, world, editor, width: room, list_height: area.height, column };
    let list_rows = &report.list_rows;
    let height = |index: usize| {
        renderer.layout(index).height() + u16::from(list_rows[index].heading.is_some())
    };
    report.list.draw(canvas, area, list_rows.len(), height, |canvas, index, area| {
        let area = list::headed(canvas, area, list_rows[index].heading.as_deref());
        let area = list::marked(canvas, area, index == report.list.index());
        renderer.draw(canvas, index, area);
    });
}

pub(in crate::tui::screens) fn import_line(import: &Importing) -> Line {
    let bar = status_text::bar(import.done, import.total, 12, Tone::Draft);
    match import.total {
        0 => bar.then(format!(" {}…", import.name), Tone::Quiet),
        total => bar
            .then(format!(" copying {}: {}%", import.name, import.done * 100 / total), Tone::Quiet),
    }
}

struct RowRenderer<'a> {
    report: &'a Report,
    world: &'a World,
    editor: &'a DraftEditor,
    width: u16,
    list_height: u16,
    /// Where answers start, unless a label is longer still.
    column: u16,
}

/// A row's text, with room in it for the selected row's control.
#[derive(Default)]
struct RowLayout {
    above: Vec<Line>,
    /// Written over the right part of the first line.
    value: Option<Line>,
    control: u16,
    below: Vec<Line>,
}

impl RowLayout {
    fn height(&self) -> u16 {
        cells(self.above.len() + self.below.len()).saturating_add(self.control)
    }
}

struct ChoiceButton {
    caption: String,
    is_chosen: bool,
    place: Rect,
}

/// What a row says.
#[derive(Default)]
struct RowText {
    label: String,
    value: String,
    hint: String,
    answered: bool,
    remark: Option<(String, Tone)>,
}

impl RowRenderer<'_> {
    fn layout(&self, index: usize) -> RowLayout {
        let list_row = &self.report.list_rows[index];
        let selected = index == self.report.list.index();
        let mut doc = Document::new(self.width);
        let indented = |line| Line::new("    ", Tone::Plain).join(line);
        match (&list_row.row_id, list_row.row(self.editor)) {
            (RowId::File(id), _) => {
                let name = self.editor.file(*id).map(summary::file);
                doc.line(indented(Line::new(name.unwrap_or_default(), Tone::Strong)));
                if let Some(caption) = self.editor.draft().captions.get(id) {
                    doc.hanging(indented(Line::new("  ", Tone::Plain)), caption, Tone::Plain);
                }
                let wants_small =
                    list_row.row(self.editor).is_some_and(|row| row.max_pixels.is_some());
                let warning = self.editor.file(*id).and_then(|it| it.media_type.why_not_shrunk());
                if let Some(warning) = warning.filter(|_| wants_small) {
                    doc.hanging(indented(Line::default()), warning, Tone::Attention);
                }
            }
            (RowId::Import(id), _) => {
                let import = self.editor.imports().iter().find(|import| import.id == *id);
                doc.line(indented(import.map(import_line).unwrap_or_default()));
            }
            (RowId::Part(index), _) => {
                let part = self.editor.draft().parts.get(*index).map(summary::part);
                doc.line(indented(Line::new(part.unwrap_or_default(), Tone::Strong)));
            }
            (RowId::Review, _) if selected => {
                doc.line(Line::new("[Review and submit]", Tone::Chosen))
            }
            (RowId::Review, _) => doc.line(Line::new(" Review and submit ", Tone::Button)),
            (_, Some(row)) if row.role != Role::Question => {
                self.write_non_question(row, selected, &mut doc)
            }
            _ => return self.question_block(list_row, selected),
        }
        RowLayout { above: doc.lines, ..RowLayout::default() }
    }

    /// A row of the form that is not a question.
    fn write_non_question(&self, row: &Row, selected: bool, doc: &mut Document) {
        match row.role {
            Role::RepeatRow { .. } => doc.line(Line::new(&row.label, Tone::Accent)),
            Role::Repeat { can_add: true, rows } => {
                let message = if rows == 0 { "Add" } else { "Add another" };
                doc.line(
                    Line::new(format!("+ {message}: "), Tone::Accent).then(&row.label, Tone::Plain),
                );
                if selected {
                    doc.line(Line::new("  Space adds one", Tone::Quiet));
                }
            }
            Role::Repeat { rows, .. } => {
                doc.line(Line::new(
                    format!("  {}: {}", row.label, format::count(rows, "row")),
                    Tone::Quiet,
                ));
            }
            _ => {
                let text = [row.label.as_str(), &row.hint].join("\n");
                doc.hanging(Line::new("  ", Tone::Plain), text.trim(), Tone::Plain);
            }
        }
        if let Some((message, tone)) = self.remark(row, selected) {
            doc.hanging(Line::new("  ", tone), &message, tone);
        }
    }

    fn question_block(&self, list_row: &ListRow, selected: bool) -> RowLayout {
        let RowText { label, value, hint, answered, remark } = self.row_text(list_row, selected);
        let mark = match &remark {
            Some((_, tone))
                if list_row.row(self.editor).is_some_and(|row| self.is_locating(row)) =>
            {
                Line::new("… ", *tone)
            }
            Some((_, tone)) => Line::new("! ", *tone),
            None if list_row.row(self.editor).is_some_and(|row| row.read_only) => {
                Line::new("= ", Tone::Quiet)
            }
            None if answered => Line::new("● ", Tone::Accent),
            None => Line::new("○ ", Tone::Quiet),
        };
        let mut above = Document::new(self.width);
        let mut below = Document::new(self.width);
        let indent = || Line::new("  ", Tone::Plain);
        remark.iter().for_each(|(text, tone)| below.hanging(indent(), text, *tone));
        if !selected {
            let value = (!value.is_empty()).then(|| Line::new(value, Tone::Strong));
            let above = vec![mark.then(label, Tone::Plain)];
            return RowLayout { above, value, control: 0, below: below.lines };
        }
        above.hanging(mark, &label, Tone::Strong);
        let control = match &self.report.control {
            Control::Text(input) if input.shape() == Shape::Lines => {
                (self.list_height / 3).clamp(1, 10)
            }
            Control::Text(_) => 1,
            Control::SingleChoice | Control::MultipleChoice => {
                self.choice_buttons(list_row).last().map_or(0, |button| button.place.bottom())
            }
            Control::None | Control::Search => 0,
        };
        if matches!(self.report.control, Control::SingleChoice | Control::MultipleChoice) {
            // A choice that is too long for its button is written out below.
            for ChoiceButton { caption, place, .. } in self.choice_buttons(list_row) {
                if width(&caption) > place.width.into() {
                    below.hanging(indent(), caption.trim(), Tone::Quiet);
                }
            }
        }
        if control == 0 && !value.is_empty() {
            above.hanging(indent(), &value, Tone::Strong);
        }
        if !hint.is_empty() {
            above.hanging(indent(), &hint, Tone::Quiet);
        }
        RowLayout { above: above.lines, value: None, control, below: below.lines }
    }

    fn row_text(&self, list_row: &ListRow, selected: bool) -> RowText {
        let draft = self.editor.draft();
        let fixed_row = |label: &str, value: String, hint: &str| RowText {
            label: label.into(),
            answered: !value.is_empty(),
            value,
            hint: hint.into(),
            remark: None,
        };
        match (&list_row.row_id, list_row.row(self.editor)) {
            (_, Some(row)) => self.question(row, selected),
            (RowId::Outcome, _) => {
                let value = draft.outcome.map(status_text::outcome).unwrap_or_default();
                let missing = self.editor.reviewed && draft.outcome.is_none();
                let remark =
                    missing.then(|| ("Choose how the visit ended".into(), Tone::Attention));
                RowText { remark, ..fixed_row("Outcome *", value.into(), "") }
            }
            (RowId::CustomerNotes, _) => {
                fixed_row("Notes for the customer", draft.customer_notes.trim().into(), "")
            }
            (RowId::Notes, _) => fixed_row("Notes, office only", self.office_notes().into(), ""),
            (RowId::Copy, _) => {
                fixed_row("Email a copy", draft.copy_to.clone(), "Space asks where to send it")
            }
            (RowId::Parts, _) => RowText {
                answered: !draft.parts.is_empty(),
                ..fixed_row("Parts used", String::new(), "Space adds a part, as does a scan")
            },
            (RowId::Time, _) => {
                let spent = time_spent(self.world, self.editor).map(format::time_spent);
                fixed_row("Time", spent.unwrap_or_default(), "Space corrects it")
            }
            _ => {
                let required = self.editor.filled_form().form().requires_sign_off
                    && draft.demands_everything();
                let label = if required { "Customer sign-off *" } else { "Customer sign-off" };
                let value = draft.sign_off.as_ref().map(summary::sign_off).unwrap_or_default();
                let missing = self.editor.reviewed && lacks_sign_off(self.editor);
                let remark = missing.then(|| ("This form needs it".into(), Tone::Attention));
                RowText {
                    remark,
                    ..fixed_row(label, value, "Space shows the customer a summary to sign")
                }
            }
        }
    }

    /// From the sign-off on, the customer may be holding the terminal.
    fn office_notes(&self) -> &str {
        let selected = self.report.list_row().map(|list_row| &list_row.row_id);
        match self.editor.draft().notes.trim() {
            "" => "",
            _ if matches!(selected, Some(RowId::SignOff | RowId::Copy | RowId::Review)) => {
                "(hidden)"
            }
            notes => notes,
        }
    }

    fn question(&self, row: &Row, selected: bool) -> RowText {
        let needs_search = matches!(self.report.control, Control::Search) && row.answer.is_none();
        let how = match row.kind {
            Kind::Signature if self.world.settings.mouse => "Space opens a pad to sign on",
            kind if kind.holds_files() && !row.files.is_empty() => "Space attaches another",
            kind if kind.holds_files() => "Space attaches a file",
            kind if kind.has_choices() && row.choices.is_empty() => {
                "There is nothing to choose from"
            }
            Kind::Rank if matches!(self.report.control, Control::MultipleChoice) => {
                "Press the numbers in order, top first"
            }
            kind if kind.has_choices() && needs_search => "Space opens the list",
            _ => "",
        };
        let how = if row.read_only { "" } else { how };
        RowText {
            label: format!(
                "{}{}",
                row.label,
                if row.required && self.editor.draft().demands_everything() { " *" } else { "" }
            ),
            value: if row.answer.is_some() { row.display.clone() } else { row.text.clone() },
            hint: [&row.hint, how].join("\n").trim().into(),
            answered: row.answer.is_some(),
            remark: self.remark(row, selected),
        }
    }

    fn is_locating(&self, row: &Row) -> bool {
        self.report.locating.as_ref().is_some_and(|locating| locating.is_for(row))
    }

    /// A row's problem, once it is fair to point it out: not while its answer is half typed.
    fn remark(&self, row: &Row, selected: bool) -> Option<(String, Tone)> {
        if self.is_locating(row) {
            return Some(("Asking the GPS…".into(), Tone::Waiting));
        }
        let cause = self.editor.problem(row)?;
        if let Some(reason) = self.editor.flag(&row.path).filter(|_| cause.is_excusable()) {
            return Some((format!("Flagged: {reason}"), Tone::Waiting));
        }
        let text = format::sentence(&cause.to_string());
        if selected && self.report.shows_problem && cause.is_excusable() {
            let text =
                format!("{}. Enter again to send it with a reason.", text.trim_end_matches('.'));
            return Some((text, Tone::Attention));
        }
        let blank = matches!(cause, Cause::Required(_));
        let shown = if selected {
            self.report.shows_problem || (self.editor.reviewed && !self.report.touched)
        } else {
            self.editor.reviewed || !blank
        };
        shown.then_some((text, Tone::Attention))
    }

    /// The buttons of a row that is answered by choosing.
    fn choice_buttons(&self, list_row: &ListRow) -> Vec<ChoiceButton> {
        let question = list_row.row(self.editor);
        let choices = list_row.choices(self.editor);
        let caption = |(number, choice): (usize, &Offered)| {
            format!(" {number} {}{} ", choice_mark(question, choice), choice.label)
        };
        let captions: Vec<String> = (1..).zip(&choices).map(caption).collect();
        let places =
            buttons::flow(captions.iter().map(|it| width(it)), self.width.saturating_sub(2));
        let buttons = captions.into_iter().zip(&choices).zip(places);
        buttons
            .map(|((caption, choice), place)| ChoiceButton {
                caption,
                is_chosen: choice.chosen,
                place,
            })
            .collect()
    }

    fn draw(&self, canvas: &mut Canvas, index: usize, area: Rect) {
        let list_row = &self.report.list_rows[index];
        let layout = self.layout(index);
        // In a short window the control is what must stay in sight.
        let spare = area.height.saturating_sub(layout.control);
        let above =
            cells(layout.above.len()).min(spare.saturating_sub(cells(layout.below.len())).max(1));
        let (above, rest) =
            split_top(area, if layout.control > 0 { above } else { cells(layout.above.len()) });
        let (control, below) = split_bottom(rest, rest.height.saturating_sub(layout.control));
        match &layout.value {
            Some(value) => {
                let spare = area.width.saturating_sub(cells(value.width()));
                let needed = cells(layout.above[0].width() + 2);
                let column = needed.min(spare).max(self.column);
                let (label, rest) = split_left(above, column);
                canvas.lines(split_right(label, 1).0, &layout.above);
                canvas.line(rest, value);
            }
            None => canvas.lines(above, &layout.above),
        }
        canvas.lines(below, &layout.below);
        if layout.control > 0 {
            self.draw_control(canvas, index, list_row, split_left(control, 2).1);
        }
    }

    fn draw_control(&self, canvas: &mut Canvas, index: usize, list_row: &ListRow, area: Rect) {
        if let Control::Text(input) = &self.report.control {
            return input.draw(
                canvas,
                area,
                true,
                &placeholder(
                    &list_row.row_id,
                    list_row.row(self.editor),
                    self.editor.draft().outcome,
                ),
            );
        }
        let several = matches!(self.report.control, Control::MultipleChoice);
        for (at, ChoiceButton { is_chosen, caption, place }) in
            self.choice_buttons(list_row).into_iter().enumerate()
        {
            let is_highlighted = if several { at == self.report.cursor } else { is_chosen };
            let place = buttons::within(place, area);
            canvas.text(place, &caption, if is_highlighted { Tone::Chosen } else { Tone::Button });
            canvas.target(place, ClickTarget::Choice(index, at));
        }
    }
}
