//! A form being filled in, on the screen or from a file.
//!
//! It holds answers as they were typed, right or wrong, and a hidden question keeps its answer
//! until the form is finished. Everything else is derived from those.

use std::collections::BTreeSet;
use std::sync::Arc;

use jiff::tz::TimeZone;

use super::answer::{item_path, row_path};
use super::expr::Budget;
use super::model::level;
use super::program::Program;
use super::recompute::{Occasion, Pass};
use super::tree::{Place, ROOT, Tree};
use super::{Answer, Answers, Cause, Flag, Form, Item, Kind, Problem};
use crate::common::{FileId, Time};

/// What a form's rules can read apart from its answers: the technician, the terminal and the time.
#[derive(Debug, Clone)]
pub struct Context {
    pub user: String,
    pub device: String,
    /// When the report was begun. A draft remembers the first that it is given.
    pub started: Time,
    pub now: Time,
    pub zone: TimeZone,
}

/// A form and the answers given to it so far.
#[derive(Debug, Clone)]
pub struct FilledForm {
    pub(super) typed: Answers,
    pub(super) context: Context,
    pub(super) language: Option<String>,
    pub(super) tree: Tree,
    /// The defaults that were worked out before there was any answer.
    pub(super) opening_defaults: Answers,
    /// The last pass ran out of steps, so its results are not to be trusted.
    ran_out_of_steps: bool,
}

/// The form's part of a report.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Finished {
    pub answers: Answers,
    /// Every file that the answers name, once.
    pub files: Vec<FileId>,
    /// The flags that let an answer break its rule. Any other flag is dropped.
    pub flags: Vec<Flag>,
}

impl FilledForm {
    /// Begins with no answers, or goes on from a draft's or a report's.
    pub fn new(form: Arc<Form>, typed: Answers, context: Context) -> Self {
        let tree = Tree::new(Arc::new(Program::new(form)));
        let mut filled_form = Self {
            typed: Answers::new(),
            context,
            language: None,
            tree,
            opening_defaults: Answers::new(),
            ran_out_of_steps: false,
        };
        filled_form.fix_opening_defaults();
        filled_form.typed = filled_form.opening_defaults.clone();
        filled_form.typed.extend(typed);
        filled_form.recompute_on_opening();
        filled_form.fire_missed_triggers();
        filled_form
    }

    pub fn form(&self) -> &Arc<Form> {
        &self.tree.program.form
    }

    /// The answers as they were typed, which is what a draft stores.
    pub fn typed(&self) -> &Answers {
        &self.typed
    }

    /// One of [`Form::languages`], or `None` for the form's default.
    pub fn set_language(&mut self, language: Option<String>) {
        self.language = language;
    }

    /// Moves the clock that `now()` and `end` read.
    pub fn set_now(&mut self, now: Time) {
        self.context.now = now;
        self.recompute();
    }

    /// Begins again with these answers in the place of all that was typed.
    pub fn restart_from(&mut self, answers: Answers) {
        self.restart_on(self.form().clone(), answers);
    }

    /// Begins again on another form, in the same language and context.
    pub(super) fn restart_on(&mut self, form: Arc<Form>, answers: Answers) {
        let language = self.language.take();
        *self = Self { language, ..Self::new(form, answers, self.context.clone()) };
    }

    /// Answers a question; empty text clears it. False if the path names none.
    pub fn set(&mut self, path: &str, answer: Answer) -> bool {
        let place = self.tree.place(path);
        let Some(place) = place.filter(|&it| self.tree.compiled(it).item.kind.is_question()) else {
            return false;
        };
        if self.tree.typed(place, &self.typed) != Some(&answer) {
            self.change(place, answer);
        }
        true
    }

    /// Adds a row to a repeat and returns the row's path, unless its rows are counted for it.
    pub fn add_row(&mut self, repeat: &str) -> Option<String> {
        let place = self.tree.place(repeat).filter(|&place| self.can_add_row(place))?;
        let rows = self.tree.typed_rows_mut(place, &mut self.typed);
        rows.push(Answers::new());
        let path = row_path(repeat, rows.len());
        self.forget_typed_over(place);
        self.recompute();
        if self.fix_row_defaults(self.tree.row(&path)?) {
            self.recompute();
        }
        Some(path)
    }

    /// Removes a row such as `units[2]` with its flags, and renumbers the flags of later rows.
    pub fn remove_row(&mut self, path: &str, flags: &mut Vec<Flag>) -> bool {
        let Some(row) = self.tree.row(path).map(|row| &self.tree.rows[row]) else { return false };
        let Some(repeat) = row.repeat.filter(|&it| self.has_free_rows(it)) else { return false };
        let removed = row.number;
        let prefix = self.tree.path(repeat) + "[";
        flags.retain_mut(|flag| {
            let inside = flag.question.strip_prefix(&prefix).and_then(|it| it.split_once(']'));
            let Some((Ok(number), rest)) = inside.map(|(n, rest)| (n.parse::<usize>(), rest))
            else {
                return true;
            };
            if number > removed {
                flag.question = format!("{prefix}{}]{rest}", number - 1);
            }
            number != removed
        });
        self.forget_typed_over(repeat);
        self.tree.typed_rows_mut(repeat, &mut self.typed).remove(removed - 1);
        self.recompute();
        true
    }

    /// The answers as they are sent, or all that stops them, in the form's order.
    pub fn finish(&self, flags: &[Flag]) -> Result<Finished, Vec<Problem>> {
        let (finished, problems) = self.gather(flags, None);
        if problems.is_empty() { Ok(finished) } else { Err(problems) }
    }

    /// As [`Self::finish`], for a form that was not gone through to its end: no answer is required.
    pub fn finish_in_part(&self, flags: &[Flag]) -> Result<Finished, Vec<Problem>> {
        let (mut finished, mut problems) = self.gather(flags, None);
        if self.form().is_for_each_asset() {
            self.clear_untouched_assets(&mut finished);
        }
        problems.retain(|problem| !matches!(problem.cause, Cause::Required(_)));
        if problems.is_empty() { Ok(finished) } else { Err(problems) }
    }

    /// The readable answers that were typed, for a visit on which the form was not gone through.
    ///
    /// No rule is enforced. Defaults are left out, since nobody saw that they were true.
    pub fn finish_unasked(&self) -> Finished {
        let entered = without_prefilled(&self.form().items, &self.typed);
        let refilled = Self::new(self.form().clone(), entered, self.context.clone());
        self.gather(&[], Some(&refilled.typed)).0
    }

    /// The paths of answers and rows that were given and are hidden now, so will not be sent.
    pub fn left_out(&self) -> Vec<String> {
        let tree = &self.tree;
        let hidden = tree.all_places().flat_map(|place| {
            let default = self.opening_defaults.get(&tree.compiled(place).item.name);
            let typed = tree.typed(place, &self.typed);
            let given = typed.filter(|answer| !answer.is_blank() && typed != default);
            let state = tree.state(place);
            let path = tree.path(place);
            match given {
                Some(_) if !state.shown => vec![path],
                Some(answer) => (state.rows.len()..answer.rows().len())
                    .map(|index| row_path(&path, index + 1))
                    .collect(),
                None => Vec::new(),
            }
        });
        hidden.collect()
    }

    pub(super) fn gather(
        &self,
        flags: &[Flag],
        defaults: Option<&Answers>,
    ) -> (Finished, Vec<Problem>) {
        let budget = Budget::default();
        let mut finisher = Finisher {
            filled_form: self,
            budget: &budget,
            offered_flags: flags,
            defaults,
            finished: Finished::default(),
            problems: Vec::new(),
        };
        let answers = finisher.row(ROOT);
        let Finisher { mut finished, mut problems, .. } = finisher;
        if self.ran_out_of_steps || budget.is_spent() {
            let path = self.form().name.clone();
            let label = self.form().title.clone();
            problems = vec![Problem { path, label, cause: Cause::TooMuchWork }];
        }
        let mut seen = BTreeSet::new();
        finished.files.retain(|file| seen.insert(*file));
        (Finished { answers, ..finished }, problems)
    }

    pub(super) fn has_free_rows(&self, place: Place) -> bool {
        let item = &self.tree.compiled(place).item;
        item.kind == Kind::Repeat && item.repeat_count.is_none()
    }

    pub(super) fn can_add_row(&self, place: Place) -> bool {
        self.has_free_rows(place) && self.tree.has_room(place, 1)
    }

    pub(super) fn recompute(&mut self) {
        self.run_pass(Occasion::Change);
    }

    pub(super) fn recompute_on_opening(&mut self) {
        self.run_pass(Occasion::Opening);
    }

    fn run_pass(&mut self, occasion: Occasion) {
        let budget = Budget::default();
        let pass =
            Pass { typed: &mut self.typed, context: &self.context, budget: &budget, occasion };
        self.tree = pass.run(&self.tree.program);
        self.ran_out_of_steps = budget.is_spent();
    }
}

/// Whether the form itself may have put in the item's answer.
fn is_prefilled(item: &Item) -> bool {
    item.default.is_some() || item.calculation.is_some()
}

/// The answers that only a person can have given, each in its row.
fn without_prefilled(items: &[Item], answers: &Answers) -> Answers {
    let take = |item: &Item| {
        let answer = match answers.get(&item.name)? {
            Answer::Rows(rows) => {
                Answer::Rows(rows.iter().map(|row| without_prefilled(&item.items, row)).collect())
            }
            _ if is_prefilled(item) => return None,
            other => other.clone(),
        };
        Some((item.name.clone(), answer))
    };
    level(items).filter_map(take).collect()
}

struct Finisher<'a> {
    filled_form: &'a FilledForm,
    budget: &'a Budget,
    offered_flags: &'a [Flag],
    /// If set, what the form would put in by itself. That and all that was not typed are left out.
    defaults: Option<&'a Answers>,
    finished: Finished,
    problems: Vec<Problem>,
}

impl Finisher<'_> {
    fn row(&mut self, row: usize) -> Answers {
        let FilledForm { tree, typed, .. } = self.filled_form;
        let mut answers = Answers::new();
        for place in tree.level(row).filter(|&place| tree.state(place).shown) {
            self.check(place);
            let item = &tree.compiled(place).item;
            let state = tree.state(place);
            let rows: Vec<_> = state.rows.clone().map(|row| self.row(row)).collect();
            let wanted = self.defaults.is_none_or(|defaults| {
                if item.kind == Kind::Repeat {
                    return rows.iter().any(|row| !row.is_empty());
                }
                let given = tree.typed(place, typed);
                given.is_some() && !(is_prefilled(item) && given == tree.typed(place, defaults))
            });
            let answer =
                if rows.is_empty() { state.answer.clone() } else { Some(Answer::Rows(rows)) };
            let Some(answer) = answer.filter(|_| wanted) else { continue };
            self.finished.files.extend(answer.files().filter(|_| item.kind.holds_files()));
            answers.insert(item.name.clone(), answer);
        }
        for name in tree.typed_row(row, typed).into_iter().flat_map(Answers::keys) {
            if tree.place_in(row, name).is_none() {
                let path = item_path(&tree.row_path(row), name);
                let cause = Cause::UnknownQuestion;
                self.problems.push(Problem { path, label: name.clone(), cause });
            }
        }
        answers
    }

    fn check(&mut self, place: Place) {
        let view = self.filled_form.view(place, self.budget);
        let Some(cause) = view.problem() else { return };
        let path = self.filled_form.tree.path(place);
        let excuses = |flag: &&Flag| flag.question == path && !flag.reason.trim().is_empty();
        match self.offered_flags.iter().find(excuses) {
            Some(flag) if cause.is_excusable() => self.finished.flags.push(flag.clone()),
            _ => self.problems.push(Problem { path, label: view.label(), cause }),
        }
    }
}
