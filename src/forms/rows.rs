//! A form as a screen needs it: a flat list of what is shown now, each with its problem.

use std::borrow::Cow;
use std::collections::HashSet;

use super::expr::{Budget, Evaluator, Node};
use super::model::fill_in;
use super::program::{CompiledItem, Rule};
use super::tree::{ItemState, Place, ROOT};
use super::{Answer, Bounds, Cause, Choice, FilledForm, Kind, Label, Precision};
use crate::common::FileId;
use crate::language::{Phrase, phrase};

/// One line of a form. Its text is untrusted, and must be escaped before it is shown.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Row {
    /// `name`, `units`, `units[2]` or `units[2]/name`.
    pub path: String,
    pub role: Role,
    pub kind: Kind,
    /// How many headings it lies under.
    pub depth: usize,
    pub label: String,
    pub hint: String,
    pub required: bool,
    pub read_only: bool,
    pub multiline: bool,
    /// The choices that its filter lets through.
    pub choices: Vec<Offered>,
    pub range: Option<Bounds>,
    pub precision: Option<Precision>,
    pub max_pixels: Option<u32>,
    /// What an editor holds: the text as it was typed, or else the default or the calculation.
    pub text: String,
    /// The answer as it would be sent. `None` while it is blank or unreadable.
    pub answer: Option<Answer>,
    /// That answer in words, with choices by their labels.
    pub display: String,
    pub files: Vec<FileId>,
    pub problem: Option<Cause>,
}

impl Row {
    /// The choices that are chosen, in the answer's order.
    pub fn chosen(&self) -> impl Iterator<Item = &Offered> {
        let names = self.answer.iter().flat_map(Answer::names);
        names.filter_map(|name| self.choices.iter().find(|choice| choice.name == *name))
    }
}

/// What a row is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Question,
    Note,
    /// A group's heading. A group with no label has none.
    Group,
    /// The heading of one row of a repeat.
    RepeatRow {
        number: usize,
        can_remove: bool,
    },
    /// The repeat itself, which comes after its rows, where the next would be added.
    Repeat {
        rows: usize,
        can_add: bool,
    },
}

/// A choice that can be made now.
#[derive(Debug, Clone, PartialEq)]
pub struct Offered {
    pub name: String,
    pub label: String,
    pub chosen: bool,
}

/// How far a form has been filled in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    /// The questions that are shown and can be answered.
    pub questions: usize,
    pub answered: usize,
    /// Rows with a problem, flagged or not. A missing required answer is one.
    pub problems: usize,
}

impl Tally {
    pub fn of(rows: &[Row]) -> Self {
        let questions = || rows.iter().filter(|row| row.role == Role::Question && !row.read_only);
        Self {
            questions: questions().count(),
            answered: questions().filter(|row| row.answer.is_some()).count(),
            problems: rows.iter().filter(|row| row.problem.is_some()).count(),
        }
    }
}

impl FilledForm {
    /// What is shown now, in order. It is worked out on each call: keep it until the next change.
    pub fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        self.list(ROOT, 0, &Budget::default(), &mut rows);
        rows
    }

    fn list(&self, row: usize, depth: usize, budget: &Budget, rows: &mut Vec<Row>) {
        let items = &self.tree.program.items;
        for place in self.tree.level(row).filter(|&place| self.tree.state(place).shown) {
            let view = self.view(place, budget);
            let CompiledItem { item, parent, repeat, .. } = view.compiled;
            let groups = std::iter::successors(*parent, |&group| items[group].parent);
            let groups = groups.take_while(|&group| Some(group) != *repeat);
            let depth = depth + groups.filter(|&it| !items[it].item.label.is_empty()).count();
            let role = match item.kind {
                Kind::Calculate => continue,
                Kind::Group | Kind::Note if item.label.is_empty() && item.hint.is_empty() => {
                    continue;
                }
                Kind::Group => Role::Group,
                Kind::Note => Role::Note,
                Kind::Repeat => {
                    Role::Repeat { rows: view.state.rows.len(), can_add: self.can_add_row(place) }
                }
                _ => Role::Question,
            };
            for (number, inner) in (1..).zip(view.state.rows.clone()) {
                rows.push(Row {
                    path: self.tree.row_path(inner),
                    role: Role::RepeatRow { number, can_remove: self.has_free_rows(place) },
                    kind: Kind::Repeat,
                    depth,
                    label: format!("{} {number}", view.label()),
                    ..Row::default()
                });
                self.list(inner, depth + 1, budget, rows);
            }
            rows.push(view.row(role, depth));
        }
    }

    pub(super) fn view<'a>(&'a self, place: Place, budget: &'a Budget) -> View<'a> {
        let evaluator = Evaluator::new(&self.tree, &self.context, budget, place);
        View {
            filled_form: self,
            place,
            compiled: self.tree.compiled(place),
            state: self.tree.state(place),
            evaluator,
        }
    }
}

/// One shown item, with the means to evaluate the rules that no other item depends on.
pub(super) struct View<'a> {
    filled_form: &'a FilledForm,
    place: Place,
    compiled: &'a CompiledItem,
    state: &'a ItemState,
    evaluator: Evaluator<'a>,
}

impl<'a> View<'a> {
    fn row(&self, role: Role, depth: usize) -> Row {
        let FilledForm { tree, typed, language, .. } = self.filled_form;
        let item = &self.compiled.item;
        let answer = self.state.answer.as_ref();
        let read_only = self.holds(Rule::ReadOnly);
        let words = answer.map(|it| tree.program.form.in_words(item, it, language.as_deref()));
        let display = words.map(|it| if item.list.is_some() { self.filled(&it) } else { it });
        let is_edited_in_words = item.kind == Kind::DateTime || item.precision.is_some();
        let text = match tree.typed(self.place, typed).filter(|_| !read_only).or(answer) {
            Some(stored) if Some(stored) == answer && is_edited_in_words => display.clone(),
            other => other.map(|it| it.text().into_owned()),
        };
        Row {
            path: tree.path(self.place),
            role,
            kind: item.kind,
            depth,
            label: self.label(),
            hint: self.wording(&item.hint).unwrap_or_default(),
            required: self.is_required(),
            read_only,
            multiline: item.multiline,
            choices: self.choices(),
            range: item.range,
            precision: item.precision,
            max_pixels: item.max_pixels,
            text: text.unwrap_or_default(),
            answer: answer.cloned(),
            display: display.unwrap_or_default(),
            files: answer
                .filter(|_| item.kind.holds_files())
                .into_iter()
                .flat_map(Answer::files)
                .collect(),
            problem: self.problem(),
        }
    }

    pub(super) fn label(&self) -> String {
        let item = &self.compiled.item;
        let stand_in = || if item.kind == Kind::Note { String::new() } else { item.name.clone() };
        self.wording(&item.label).unwrap_or_else(stand_in)
    }

    pub(super) fn problem(&self) -> Option<Cause> {
        let item = &self.compiled.item;
        if let Some(cause) = &self.state.unreadable {
            return Some(Cause::clone(cause));
        }
        if let Some((_, flaw)) = self.compiled.flaws.iter().find(|(_, flaw)| !flaw.is_warning()) {
            return Some(Cause::BrokenRule(flaw.clone()));
        }
        let Some(answer) = self.state.answer.as_ref().filter(|_| item.kind.is_question()) else {
            return self
                .is_required()
                .then(|| Cause::Required(self.wording(&item.required_message)));
        };
        if let Some(cause) = self.choice_problem(answer) {
            return Some(cause);
        }
        if let (Some(range), Answer::Number(number)) = (item.range, answer)
            && !range.offers(*number)
        {
            return Some(Cause::Constraint(phrase!("answer-must-be", range)));
        }
        self.compiled.rule(Rule::Constraint).filter(|rule| !self.evaluator.holds(rule)).map(|_| {
            let rule = || phrase!("answer-breaks-the-rule", rule = item.constraint);
            Cause::Constraint(
                self.wording(&item.constraint_message).map_or_else(rule, Phrase::from),
            )
        })
    }

    fn choice_problem(&self, answer: &Answer) -> Option<Cause> {
        let item = &self.compiled.item;
        let withheld = |name: &&String| self.offered(|it| it.name == **name).is_empty();
        if (item.choice_filter.is_some() || item.choices_from.is_some())
            && let Some(name) = answer.names().iter().find(withheld)
        {
            return Some(Cause::NotOffered(name.clone()));
        }
        if item.kind != Kind::Rank {
            return None;
        }
        let unranked = self.choices().into_iter().find(|choice| !choice.chosen)?;
        Some(Cause::Constraint(phrase!("answer-not-all-ranked", choice = unranked.label)))
    }

    /// A required note is how a form says that something must be put right.
    fn is_required(&self) -> bool {
        let item = &self.compiled.item;
        let gate = item.kind == Kind::Note && item.relevant.is_some();
        (item.kind.is_question() || gate) && self.holds(Rule::Required)
    }

    fn holds(&self, rule: Rule) -> bool {
        self.compiled.rule(rule).is_some_and(|rule| self.evaluator.holds(rule))
    }

    /// What is on offer, each once: a file or a repeat may well hold a choice many times.
    fn choices(&self) -> Vec<Offered> {
        let chosen = self.state.answer.as_ref().map_or(&[][..], Answer::names);
        let offered = self.offered(|_| true);
        let mut seen = HashSet::new();
        let distinct = offered.iter().filter(|choice| seen.insert((&choice.name, &choice.label)));
        let offer = |choice: &Cow<'_, Choice>| Offered {
            name: choice.name.clone(),
            label: self.wording(&choice.label).unwrap_or_else(|| choice.name.clone()),
            chosen: chosen.contains(&choice.name),
        };
        distinct.map(offer).collect()
    }

    fn offered(&self, among: impl Fn(&Choice) -> bool) -> Vec<Cow<'a, Choice>> {
        let filter = self.compiled.rule(Rule::ChoiceFilter);
        let mut offered = Vec::new();
        let mut position = 0;
        let mut consider = |choice: Cow<'a, Choice>, node| {
            position += 1;
            if among(&choice) && filter.is_none_or(|it| self.evaluator.passes(it, node, position)) {
                offered.push(choice);
            }
        };
        for choice in self.filled_form.form().choices(&self.compiled.item) {
            consider(Cow::Borrowed(choice), Node::Choice(choice));
        }
        let tree = &self.filled_form.tree;
        let source = self.compiled.item.choices_from.as_ref().and_then(|it| tree.program.find(it));
        for place in source.into_iter().flat_map(|item| tree.places(item, ROOT)) {
            if let Some(answer) = &tree.state(place).answer {
                let choice = Choice { name: answer.text().into_owned(), ..Choice::default() };
                consider(Cow::Owned(choice), Node::Row(place.row));
            }
        }
        offered
    }

    fn wording(&self, label: &Label) -> Option<String> {
        let text = self.filled_form.form().wording(label, self.filled_form.language.as_deref())?;
        Some(self.filled(text))
    }

    fn filled(&self, text: &str) -> String {
        let tree = &self.filled_form.tree;
        fill_in(text, |name| {
            let places = tree.program.find(name).map(|item| tree.places(item, self.place.row));
            let answer = places.and_then(|places| tree.state(*places.first()?).answer.as_ref());
            answer.map(|answer| answer.text().into_owned()).unwrap_or_default()
        })
    }
}
