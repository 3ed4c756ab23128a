//! The worked-out state of a form: an [`ItemState`] for each item in each row.
//!
//! The form itself is the first row. A tree is built anew from the typed answers after each
//! change, so nothing in it can be stale.

use std::ops::Range;
use std::sync::Arc;

use super::answer::{item_path, row_path};
use super::expr::Value;
use super::program::{CompiledItem, Program};
use super::{Answer, Answers, Cause};

/// The row that is the form itself.
pub(super) const ROOT: usize = 0;
/// Rows in one repeat.
const MOST_ROWS: usize = 1_000;
/// Item states in all rows together.
const MOST_STATES: usize = 200_000;

/// An item in a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) row: usize,
    pub(super) item: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Tree {
    pub(super) program: Arc<Program>,
    pub(super) rows: Vec<Row>,
    states: Vec<ItemState>,
}

#[derive(Debug, Clone)]
pub(super) struct Row {
    /// The repeat that it is a row of.
    pub(super) repeat: Option<Place>,
    /// Counted from 1.
    pub(super) number: usize,
    first_state: usize,
}

/// What the last pass worked out for one item in one row.
#[derive(Debug, Clone, Default)]
pub(super) struct ItemState {
    pub(super) shown: bool,
    /// As it would be sent. `None` while the item is hidden, blank or unreadable.
    pub(super) answer: Option<Answer>,
    /// What other rules read of a calculation: its own type, and a number before any rounding.
    pub(super) calculated: Option<Value<'static>>,
    pub(super) unreadable: Option<Box<Cause>>,
    /// A repeat's rows.
    pub(super) rows: Range<usize>,
}

impl Tree {
    pub(super) fn new(program: Arc<Program>) -> Self {
        let states = vec![ItemState::default(); program.level(None).len()];
        Self { program, rows: vec![Row { repeat: None, number: 1, first_state: 0 }], states }
    }

    pub(super) fn compiled(&self, place: Place) -> &CompiledItem {
        &self.program.items[place.item]
    }

    pub(super) fn state(&self, place: Place) -> &ItemState {
        &self.states[self.index(place)]
    }

    pub(super) fn state_mut(&mut self, place: Place) -> &mut ItemState {
        let index = self.index(place);
        &mut self.states[index]
    }

    fn index(&self, place: Place) -> usize {
        self.rows[place.row].first_state + self.compiled(place).slot
    }

    fn width(&self, repeat: Place) -> usize {
        self.program.level(Some(repeat.item)).len().max(1)
    }

    pub(super) fn has_room(&self, repeat: Place, more: usize) -> bool {
        more <= MOST_ROWS - self.state(repeat).rows.len()
            && self.states.len() + more * self.width(repeat) <= MOST_STATES
    }

    /// Gives a repeat its rows, unless they are too many.
    pub(super) fn grow(&mut self, repeat: Place, count: usize) -> Result<(), Cause> {
        if !self.has_room(repeat, count) {
            return Err(Cause::TooManyRows);
        }
        let width = self.width(repeat);
        self.state_mut(repeat).rows = self.rows.len()..self.rows.len() + count;
        for number in 1..=count {
            self.rows.push(Row { repeat: Some(repeat), number, first_state: self.states.len() });
            self.states.resize_with(self.states.len() + width, ItemState::default);
        }
        Ok(())
    }

    /// A row, then each row around it.
    pub(super) fn outwards(&self, row: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(row), |&row| Some(self.rows[row].repeat?.row))
    }

    pub(super) fn repeat_of(&self, row: usize) -> Option<usize> {
        self.rows[row].repeat.map(|repeat| repeat.item)
    }

    /// The places of a row's items, in the form's order.
    pub(super) fn level(&self, row: usize) -> impl Iterator<Item = Place> {
        self.program.level(self.repeat_of(row)).iter().map(move |&item| Place { row, item })
    }

    /// The places of all items in all rows.
    pub(super) fn all_places(&self) -> impl Iterator<Item = Place> {
        (0..self.rows.len()).flat_map(|row| self.level(row))
    }

    /// An item as it is seen from a row: in that row or one around it, or else in every row of
    /// its own repeat.
    pub(super) fn places(&self, item: usize, from: usize) -> Vec<Place> {
        let repeat = self.program.items[item].repeat;
        if let Some(row) = self.outwards(from).find(|&row| self.repeat_of(row) == repeat) {
            return vec![Place { row, item }];
        }
        let repeats = repeat.into_iter().flat_map(|repeat| self.places(repeat, from));
        repeats.flat_map(|at| self.state(at).rows.clone()).map(|row| Place { row, item }).collect()
    }

    pub(super) fn path(&self, place: Place) -> String {
        item_path(&self.row_path(place.row), &self.compiled(place).item.name)
    }

    pub(super) fn row_path(&self, row: usize) -> String {
        let Row { repeat, number, .. } = self.rows[row];
        repeat.map(|repeat| row_path(&self.path(repeat), number)).unwrap_or_default()
    }

    /// The place that a path names.
    pub(super) fn place(&self, path: &str) -> Option<Place> {
        match path.rsplit_once('/') {
            Some((row, name)) => self.place_in(self.row(row)?, name),
            None => self.place_in(ROOT, path),
        }
    }

    pub(super) fn place_in(&self, row: usize, name: &str) -> Option<Place> {
        let item = self.program.find(name)?;
        (self.program.items[item].repeat == self.repeat_of(row)).then_some(Place { row, item })
    }

    /// The row that a path such as `units[2]` names.
    pub(super) fn row(&self, path: &str) -> Option<usize> {
        path.split('/').try_fold(ROOT, |row, step| {
            let (name, number) = step.strip_suffix(']')?.split_once('[')?;
            let repeat = self.place_in(row, name)?;
            self.state(repeat).rows.clone().nth(number.parse::<usize>().ok()?.checked_sub(1)?)
        })
    }

    /// What was typed in a row.
    pub(super) fn typed_row<'a>(&self, row: usize, typed: &'a Answers) -> Option<&'a Answers> {
        let Row { repeat, number, .. } = self.rows[row];
        let Some(repeat) = repeat else { return Some(typed) };
        self.typed(repeat, typed)?.rows().get(number - 1)
    }

    pub(super) fn typed<'a>(&self, place: Place, typed: &'a Answers) -> Option<&'a Answer> {
        self.typed_row(place.row, typed)?.get(&self.compiled(place).item.name)
    }

    /// Keeps an answer as if it had been typed. No answer is kept as empty text.
    pub(super) fn set_typed(&self, place: Place, answer: Option<Answer>, typed: &mut Answers) {
        let name = self.compiled(place).item.name.clone();
        self.typed_row_mut(place.row, typed).insert(name, answer.unwrap_or_else(|| "".into()));
    }

    /// What was typed in a row, which is made if only a count called for it.
    pub(super) fn typed_row_mut<'a>(&self, row: usize, typed: &'a mut Answers) -> &'a mut Answers {
        let Row { repeat, number, .. } = self.rows[row];
        let Some(repeat) = repeat else { return typed };
        let rows = self.typed_rows_mut(repeat, typed);
        rows.resize_with(rows.len().max(number), Answers::new);
        &mut rows[number - 1]
    }

    pub(super) fn typed_rows_mut<'a>(
        &self,
        repeat: Place,
        typed: &'a mut Answers,
    ) -> &'a mut Vec<Answers> {
        fn as_rows(answer: &mut Answer) -> &mut Vec<Answers> {
            match answer {
                Answer::Rows(rows) => rows,
                other => {
                    *other = Answer::Rows(Vec::new());
                    as_rows(other)
                }
            }
        }
        let name = self.compiled(repeat).item.name.clone();
        as_rows(
            self.typed_row_mut(repeat.row, typed).entry(name).or_insert(Answer::Rows(Vec::new())),
        )
    }
}
