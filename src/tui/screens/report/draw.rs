//! Drawing the report: a line for each row, and the selected one opened up.

use ratatui::layout::Rect;

use super::control_text::{choice_mark, placeholder};
use super::rows::{Control, ListRow, RowId};
use super::top_row::{save_state, tally};
use super::{Report, lacks_sign_off, time_spent};
use crate::forms::{Cause, Kind, Offered, Role, Row};
use crate::language::{Phrase, phrase, sequence};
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
    let inside = canvas.panel(side, phrase!("job-heading"), Tone::Accent);
    if let Some(detail) = world.cache.job(report.job).filter(|_| !inside.is_empty()) {
        let mut doc = world.document(inside.width);
        job::brief(world, detail, &mut doc);
        canvas.lines(inside, &doc.lines);
    }
    let (top, area) = split_top(area, 1);
    let top = canvas.right(padded(top), &save_state(world, editor));
    canvas.line(top, &tally(world, editor));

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
        let area = list::headed(canvas, area, list_rows[index].heading.as_ref());
        let area = list::marked(canvas, area, index == report.list.index());
        renderer.draw(canvas, index, area);
    });
}

pub(in crate::tui::screens) fn import_line(world: &World, import: &Importing) -> Line {
    let bar = status_text::bar(import.done, import.total, 12, Tone::Draft);
    match import.total {
        0 => bar.then(world.say(sequence![" ", import.name, "…"]), Tone::Quiet),
        total => bar.then(
            world.say(sequence![
                " ",
                phrase!("report-copying", name = import.name, percent = import.done * 100 / total)
            ]),
            Tone::Quiet,
        ),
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
    label: Phrase,
    value: Phrase,
    hint: Phrase,
    answered: bool,
    remark: Option<(Phrase, Tone)>,
}

impl RowRenderer<'_> {
    fn layout(&self, index: usize) -> RowLayout {
        let list_row = &self.report.list_rows[index];
        let selected = index == self.report.list.index();
        let mut doc = self.world.document(self.width);
        let indented = |line| Line::new("    ", Tone::Plain).join(line);
        match (&list_row.row_id, list_row.row(self.editor)) {
            (RowId::File(id), _) => {
                let name = self.editor.file(*id).map(summary::file);
                doc.line(indented(Line::new(doc.say(name), Tone::Strong)));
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
                doc.line(indented(
                    import.map(|it| import_line(self.world, it)).unwrap_or_default(),
                ));
            }
            (RowId::Part(index), _) => {
                let part = self.editor.draft().parts.get(*index).map(summary::part);
                doc.line(indented(Line::new(doc.say(part), Tone::Strong)));
            }
            (RowId::Review, _) if selected => doc.line(Line::new(
                doc.say(sequence!["[", phrase!("report-review-and-submit"), "]"]),
                Tone::Chosen,
            )),
            (RowId::Review, _) => doc.line(Line::new(
                doc.say(sequence![" ", phrase!("report-review-and-submit"), " "]),
                Tone::Button,
            )),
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
                let message =
                    if rows == 0 { phrase!("report-add") } else { phrase!("report-add-another") };
                doc.line(
                    Line::new(doc.say(sequence!["+ ", message, ": "]), Tone::Accent)
                        .then(&row.label, Tone::Plain),
                );
                if selected {
                    doc.line(Line::new(
                        doc.say(sequence!["  ", phrase!("report-space-adds-one")]),
                        Tone::Quiet,
                    ));
                }
            }
            Role::Repeat { rows, .. } => {
                doc.line(Line::new(
                    doc.say(sequence!["  ", row.label, ": ", phrase!("report-rows", count = rows)]),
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
        let mut above = self.world.document(self.width);
        let mut below = self.world.document(self.width);
        let indent = || Line::new("  ", Tone::Plain);
        remark.iter().for_each(|(text, tone)| below.hanging(indent(), text, *tone));
        if !selected {
            let value = (!value.is_empty()).then(|| Line::new(self.world.say(value), Tone::Strong));
            let above = vec![mark.then(self.world.say(label), Tone::Plain)];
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
        let fixed_row = |label: Phrase, value: Phrase, hint: Phrase| RowText {
            label,
            answered: !value.is_empty(),
            value,
            hint,
            remark: None,
        };
        match (&list_row.row_id, list_row.row(self.editor)) {
            (_, Some(row)) => self.question(row, selected),
            (RowId::Outcome, _) => {
                let value = draft.outcome.map(status_text::outcome).unwrap_or_default();
                let missing = self.editor.reviewed && draft.outcome.is_none();
                let remark = missing.then(|| (phrase!("report-choose-outcome"), Tone::Attention));
                RowText {
                    remark,
                    ..fixed_row(sequence![phrase!("report-outcome"), " *"], value, Phrase::EMPTY)
                }
            }
            (RowId::CustomerNotes, _) => fixed_row(
                phrase!("report-notes-for-customer"),
                draft.customer_notes.trim().into(),
                Phrase::EMPTY,
            ),
            (RowId::Notes, _) => {
                fixed_row(phrase!("report-notes-office-only"), self.office_notes(), Phrase::EMPTY)
            }
            (RowId::Copy, _) => fixed_row(
                phrase!("report-email-a-copy"),
                draft.copy_to.clone().into(),
                phrase!("report-space-asks-where"),
            ),
            (RowId::Parts, _) => RowText {
                answered: !draft.parts.is_empty(),
                ..fixed_row(
                    phrase!("report-parts-used"),
                    Phrase::EMPTY,
                    phrase!("report-space-adds-part"),
                )
            },
            (RowId::Time, _) => {
                let spent = time_spent(self.world, self.editor).map(format::time_spent);
                fixed_row(
                    phrase!("report-time"),
                    spent.unwrap_or_default(),
                    phrase!("report-space-corrects-it"),
                )
            }
            _ => {
                let required = self.editor.filled_form().form().requires_sign_off
                    && draft.demands_everything();
                let label =
                    sequence![phrase!("report-customer-sign-off"), required.then_some(" *")];
                let value = draft.sign_off.as_ref().map(summary::sign_off).unwrap_or_default();
                let missing = self.editor.reviewed && lacks_sign_off(self.editor);
                let remark =
                    missing.then(|| (phrase!("report-sign-off-required"), Tone::Attention));
                RowText {
                    remark,
                    ..fixed_row(label, value, phrase!("report-space-shows-customer"))
                }
            }
        }
    }

    /// From the sign-off on, the customer may be holding the terminal.
    fn office_notes(&self) -> Phrase {
        let selected = self.report.list_row().map(|list_row| &list_row.row_id);
        match self.editor.draft().notes.trim() {
            "" => Phrase::EMPTY,
            _ if matches!(selected, Some(RowId::SignOff | RowId::Copy | RowId::Review)) => {
                phrase!("report-hidden")
            }
            notes => notes.into(),
        }
    }

    fn question(&self, row: &Row, selected: bool) -> RowText {
        let needs_search = matches!(self.report.control, Control::Search) && row.answer.is_none();
        let how = match row.kind {
            Kind::Signature if self.world.settings.mouse => phrase!("report-space-opens-pad"),
            kind if kind.holds_files() && !row.files.is_empty() => {
                phrase!("report-space-attaches-another")
            }
            kind if kind.holds_files() => phrase!("report-space-attaches-file"),
            kind if kind.has_choices() && row.choices.is_empty() => {
                phrase!("report-no-choices")
            }
            Kind::Rank if matches!(self.report.control, Control::MultipleChoice) => {
                phrase!("report-how-to-rank")
            }
            kind if kind.has_choices() && needs_search => phrase!("report-space-opens-list"),
            _ => Phrase::EMPTY,
        };
        let how = if row.read_only { Phrase::EMPTY } else { how };
        let is_required = row.required && self.editor.draft().demands_everything();
        RowText {
            label: sequence![row.label, is_required.then_some(" *")],
            value: row.kind.answer_phrase(if row.answer.is_some() {
                &row.display
            } else {
                &row.text
            }),
            hint: Phrase::joined([row.hint.trim().into(), how], "\n"),
            answered: row.answer.is_some(),
            remark: self.remark(row, selected),
        }
    }

    fn is_locating(&self, row: &Row) -> bool {
        self.report.locating.as_ref().is_some_and(|locating| locating.is_for(row))
    }

    /// A row's problem, once it is fair to point it out: not while its answer is half typed.
    fn remark(&self, row: &Row, selected: bool) -> Option<(Phrase, Tone)> {
        if self.is_locating(row) {
            return Some((phrase!("report-asking-the-gps"), Tone::Waiting));
        }
        let cause = self.editor.problem(row)?;
        if let Some(reason) = self.editor.flag(&row.path).filter(|_| cause.is_excusable()) {
            return Some((phrase!("report-row-flagged", reason), Tone::Waiting));
        }
        let text = format::sentence(cause);
        if selected && self.report.shows_problem && cause.is_excusable() {
            let problem = self.world.say(text);
            let text =
                phrase!("report-enter-again-to-flag", problem = problem.trim_end_matches('.'));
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
            let caption = sequence![number, " ", choice_mark(question, choice), choice.label];
            format!(" {} ", self.world.say(caption))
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
                placeholder(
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
