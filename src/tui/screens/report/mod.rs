//! The report: one list, from the outcome through the form's questions to the review.
//!
//! The selected row opens up to be answered. The editor holds every change the moment it is made,
//! and the place too, so the screen has nothing of its own to lose.

mod actions;
mod control_text;
mod draw;
mod offers;
mod position;
pub(super) mod prompts;
mod rows;
mod top_row;

use ratatui::layout::Rect;

pub(super) use control_text::choice_mark;
pub(super) use draw::import_line;
use position::Locating;
pub(super) use rows::RowId;
use rows::{Control, ListRow};

use super::{job, search_picker};
use crate::common::JobRef;
use crate::forms::{Answer, Kind, Precision, Row};
use crate::language::{Phrase, phrase};
use crate::tui::canvas::{Canvas, ClickTarget};
use crate::tui::draft_editor::DraftEditor;
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::widgets::list::List;
use crate::tui::widgets::text_input::TextInput;
use crate::tui::world::World;
use crate::tui::{Key, Pointer, Query, format};
use crate::work::TimeSpent;

struct Report {
    job: JobRef,
    list_rows: Vec<ListRow>,
    list: List<RowId>,
    /// The row that `control` was made for.
    opened: Option<RowId>,
    control: Control,
    /// The choice that Space marks, where several may be chosen.
    cursor: usize,
    /// Enter was pressed on an invalid answer, so its problem is shown.
    shows_problem: bool,
    /// Its text has changed since the row was selected.
    touched: bool,
    locating: Option<Locating>,
}

/// Opens the screen for a draft that already has a [`DraftEditor`].
pub(in crate::tui) fn open(job: JobRef, cx: &mut ScreenContext<'_>) {
    cx.open(Report {
        job,
        list_rows: Vec::new(),
        list: List::default(),
        opened: None,
        control: Control::None,
        cursor: 0,
        shows_problem: false,
        touched: false,
        locating: None,
    });
}

pub(super) fn time_spent(world: &World, editor: &DraftEditor) -> Option<TimeSpent> {
    let timer = world.cache.job(editor.draft().job).map(|detail| detail.timesheet);
    editor.draft().time_spent(timer.unwrap_or_default(), world.now)
}

pub(super) fn lacks_sign_off(editor: &DraftEditor) -> bool {
    editor.draft().lacks_sign_off(editor.filled_form().form())
}

/// Gives a choice as the answer or, where several may be chosen, adds or removes it. In a ranking
/// it takes the next place.
pub(super) fn choose(editor: &mut DraftEditor, question: &Row, name: &str) {
    let answer = if question.kind.takes_several() {
        let mut names: Vec<String> = question.chosen().map(|choice| choice.name.clone()).collect();
        match names.iter().position(|chosen| chosen == name) {
            Some(index) => drop(names.remove(index)),
            None => names.push(name.into()),
        }
        Answer::List(names)
    } else {
        name.into()
    };
    editor.answer(&question.path, answer);
}

impl Report {
    fn list_row(&self) -> Option<&ListRow> {
        self.list_rows.get(self.list.index())
    }

    fn row<'a>(&self, world: &'a World) -> Option<&'a Row> {
        self.list_row()?.row(world.drafts.get(self.job)?)
    }

    fn input(&mut self) -> Option<&mut TextInput> {
        match &mut self.control {
            Control::Text(input) => Some(input),
            _ => None,
        }
    }

    /// Copies the text field into the draft, if it has changed.
    fn store_text(&mut self, world: &mut World) {
        let (Control::Text(input), Some(list_row)) = (&self.control, self.list_row()) else {
            return;
        };
        let text = input.text();
        let mut changed = false;
        world.drafts.edit(self.job, |editor| {
            changed = list_row.text(editor) != text;
            match &list_row.row_id {
                RowId::Form(path) if changed => editor.answer(path, text.into()),
                RowId::CustomerNotes if changed => {
                    editor.change(|draft| draft.customer_notes = text.into())
                }
                RowId::Notes if changed => editor.change(|draft| draft.notes = text.into()),
                _ => {}
            }
        });
        self.shows_problem &= !changed;
        self.touched |= changed;
    }

    fn go_to(&mut self, index: usize, world: &mut World) {
        if let Some(list_row) = self.list_rows.get(index) {
            world.drafts.edit(self.job, |editor| editor.set_place(&list_row.row_id.to_string()));
        }
        self.refresh(world);
    }

    /// Moves on to the next thing to be answered, which the last answer may have just brought.
    fn advance(&mut self, world: &mut World) {
        self.refresh(world);
        let Some(editor) = world.drafts.get(self.job) else { return };
        let mut later = self.list_rows.iter().enumerate().skip(self.list.index() + 1);
        // With no access, the reason is what the office needs first.
        let to_notes = self.list.index() == 0 && editor.draft().is_no_access();
        let is_next = |list_row: &ListRow| {
            if to_notes { list_row.row_id == RowId::Notes } else { list_row.takes_input(editor) }
        };
        if let Some((index, _)) = later.find(|(_, list_row)| is_next(list_row)) {
            self.go_to(index, world);
        }
    }

    /// What Space fills an empty date or time question with.
    fn current_time_text(&self, world: &World) -> Option<String> {
        let row = self.row(world).filter(|row| row.text.is_empty())?;
        let format = match row.kind {
            Kind::Date if row.precision == Some(Precision::Year) => "%Y",
            Kind::Date if row.precision == Some(Precision::Month) => "%Y-%m",
            Kind::Date => "%Y-%m-%d",
            Kind::Time => "%H:%M",
            Kind::DateTime => "%Y-%m-%d %H:%M",
            _ => return None,
        };
        Some(format::local(world, world.time()).strftime(format).to_string())
    }
}

impl Screen for Report {
    fn title(&self, world: &World) -> Phrase {
        let kind = match world.drafts.get(self.job).map(DraftEditor::draft) {
            Some(draft) if draft.amends.is_some() => phrase!("report-amendment"),
            Some(draft) if draft.replaces.is_some() => phrase!("report-correction"),
            _ => phrase!("report-title"),
        };
        let name = world.cache.job(self.job).map(job::name).unwrap_or_default();
        format::dotted![kind, name]
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        let position = self.locating.as_ref().map(Locating::query);
        [Query::Job(self.job)].into_iter().chain(position).collect()
    }

    fn refresh(&mut self, world: &mut World) {
        let Some(editor) = world.drafts.get(self.job) else { return };
        self.list_rows = rows::list_rows(world, editor);
        self.list.seek(RowId::parse(&editor.draft().place));
        self.list.follow(&self.list_rows, |list_row| list_row.row_id.clone());
        let Some(list_row) = self.list_rows.get(self.list.index()) else { return };
        if self.opened.as_ref() != Some(&list_row.row_id) {
            self.control = list_row.control(editor);
            self.cursor = 0;
            self.shows_problem = false;
            self.touched = false;
            self.opened = Some(list_row.row_id.clone());
        }
        world.drafts.edit(self.job, |editor| editor.set_place(&list_row.row_id.to_string()));
    }

    fn resume(&mut self, cx: &mut ScreenContext<'_>) {
        position::receive(self, cx);
        let mut moves_on = false;
        cx.world.drafts.edit(self.job, |editor| moves_on = std::mem::take(&mut editor.moves_on));
        if moves_on {
            self.advance(cx.world);
        }
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        offers::offers(self, world)
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        actions::act(self, action, cx);
    }

    fn is_typing(&self) -> bool {
        matches!(self.control, Control::Text(_))
    }

    fn has_answer_keys(&self) -> bool {
        matches!(self.control, Control::SingleChoice | Control::MultipleChoice | Control::Search)
    }

    fn key(&mut self, key: Key, cx: &mut ScreenContext<'_>) -> bool {
        let is_empty_position = |row: &Row| row.kind == Kind::Geopoint && row.text.is_empty();
        if key == Key::Char(' ') && self.row(cx.world).is_some_and(is_empty_position) {
            return false;
        }
        let current_time_text = self.current_time_text(cx.world).filter(|_| key == Key::Char(' '));
        let taken = match (&mut self.control, key) {
            // Enter starts a new line only once there is a first one.
            (Control::Text(input), Key::Enter) if input.text().is_empty() => false,
            (Control::Text(input), _) => match current_time_text {
                Some(current_time_text) => !input.paste(&current_time_text),
                None => input.key(key),
            },
            (Control::SingleChoice | Control::MultipleChoice, Key::Char(digit @ '1'..='9')) => {
                actions::pick(self, digit as usize - '1' as usize, cx);
                true
            }
            (_, Key::Char('r')) => {
                cx.notify(phrase!("report-ctrl-r-reviews"));
                true
            }
            _ => false,
        };
        self.store_text(cx.world);
        taken
    }

    fn paste(&mut self, text: &str, cx: &mut ScreenContext<'_>) -> bool {
        if let Some(ended) = self.input().map(|input| input.paste(text)) {
            self.store_text(cx.world);
            if ended {
                self.act(KeyAction::Enter, cx);
            }
            return true;
        }
        match (self.list_row().map(|list_row| &list_row.row_id), &self.control) {
            (Some(RowId::Parts | RowId::Part(_)), _) => {
                cx.open(search_picker::SearchPicker::parts(self.job).with(text))
            }
            (Some(RowId::Form(path)), Control::Search) => {
                cx.open(search_picker::SearchPicker::choices(self.job, path).with(text));
            }
            _ => return false,
        }
        true
    }

    fn on_pointer(&mut self, _: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        match target {
            ClickTarget::Choice(_, choice) => actions::pick(self, choice, cx),
            ClickTarget::Row(index) => {
                let again = index == self.list.index();
                self.go_to(index, cx.world);
                let is_button =
                    self.list_row().is_some_and(|list_row| list_row.row_id == RowId::Review);
                if is_button || (again && matches!(self.control, Control::None | Control::Search)) {
                    self.act(KeyAction::Open, cx);
                }
            }
            _ => {}
        }
    }

    fn job(&self) -> Option<JobRef> {
        Some(self.job)
    }

    fn edited_job(&self) -> Option<JobRef> {
        Some(self.job)
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        if let Some(editor) = world.drafts.get(self.job) {
            draw::report(self, world, editor, canvas, area);
        }
    }
}
