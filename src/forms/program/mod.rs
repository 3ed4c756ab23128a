//! A form made ready to run: its items in one list, its rules parsed, and their order found.
//!
//! The office refuses a form that has a [`Flaw`]. Should one reach a device all the same, the
//! flawed rule is left out and its question says so.

mod link;
mod order;

use std::collections::HashMap;
use std::sync::Arc;

use strum::{Display, VariantArray};

use super::expr::{Expr, Function};
use super::{Expression, Form, Item, Kind, SyntaxError};
use link::Linker;
pub(super) use order::Computation;

/// The columns that hold an expression.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Rule {
    Relevant,
    Required,
    Constraint,
    Default,
    Calculation,
    ReadOnly,
    ChoiceFilter,
    RepeatCount,
}

/// What is wrong with a rule.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error("there is no question named {0:?}")]
    UnknownName(String),
    #[error("there is no list or CSV file named {0:?}")]
    UnknownList(String),
    #[error("the list {list:?} has no column {column:?}")]
    UnknownColumn { list: String, column: String },
    #[error("it depends on itself: {}", .0.join(" -> "))]
    Cycle(Vec<String>),
    #[error("{0} has no quotes, and is read as the text '{0}'")]
    Unquoted(String),
    #[error(
        "as in ODK Collect, only the dates count here: to count the times as well, put each in \
         decimal-date-time()"
    )]
    WholeDays,
    #[error("answers are not carried over from the last report, so its {0} counts as empty")]
    LastSaved(String),
}

impl Flaw {
    /// Whether the rule stays in force, and the form can be published.
    pub fn is_warning(&self) -> bool {
        matches!(self, Self::Unquoted(_) | Self::WholeDays | Self::LastSaved(_))
    }
}

/// A flaw, and where it is.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    pub item: String,
    pub rule: Rule,
    pub flaw: Flaw,
}

impl Form {
    /// Everything that is wrong with its rules.
    pub fn faults(self: &Arc<Self>) -> Vec<Fault> {
        let items = Program::new(self.clone()).items.into_iter();
        items
            .flat_map(|CompiledItem { item, flaws, .. }| {
                flaws.into_iter().map(move |(rule, flaw)| Fault {
                    item: item.name.clone(),
                    rule,
                    flaw,
                })
            })
            .collect()
    }
}

impl Item {
    pub fn rule(&self, rule: Rule) -> Option<&str> {
        match rule {
            Rule::Relevant => &self.relevant,
            Rule::Required => &self.required,
            Rule::Constraint => &self.constraint,
            Rule::Default => &self.default,
            Rule::Calculation => &self.calculation,
            Rule::ReadOnly => &self.read_only,
            Rule::ChoiceFilter => &self.choice_filter,
            Rule::RepeatCount => &self.repeat_count,
        }
        .as_deref()
    }
}

#[derive(Debug)]
pub(super) struct Program {
    pub(super) form: Arc<Form>,
    /// In the form's order. Everything else refers to an item by its index here.
    pub(super) items: Vec<CompiledItem>,
    /// The items of the form itself, and of each repeat, without those of inner repeats.
    pub(super) levels: HashMap<Option<usize>, Vec<usize>>,
    /// Each computation comes after those whose results it reads.
    pub(super) order: Vec<Computation>,
    names: HashMap<String, usize>,
}

/// An item with its rules parsed, and its place in the form.
#[derive(Debug)]
pub(super) struct CompiledItem {
    /// Its own `items` are left empty, since each has its own place in [`Program::items`].
    pub(super) item: Item,
    pub(super) parent: Option<usize>,
    /// The nearest repeat around it.
    pub(super) repeat: Option<usize>,
    /// Its index in its level.
    pub(super) slot: usize,
    pub(super) triggers: Vec<usize>,
    pub(super) flaws: Vec<(Rule, Flaw)>,
    rules: [Option<LinkedRule>; Rule::VARIANTS.len()],
}

/// A parsed rule, and the items whose answers it reads.
#[derive(Debug)]
struct LinkedRule {
    expr: Expr,
    reads: Vec<usize>,
}

impl CompiledItem {
    /// Whether it has a calculation that runs on every pass, and not only when it is triggered.
    pub(super) fn is_calculated(&self) -> bool {
        self.rule(Rule::Calculation).is_some() && self.triggers.is_empty()
    }

    pub(super) fn rule(&self, rule: Rule) -> Option<&Expr> {
        self.rules[rule as usize].as_ref().map(|linked| &linked.expr)
    }

    /// The items whose answers a rule reads.
    pub(super) fn reads(&self, rule: Rule) -> &[usize] {
        self.rules[rule as usize].as_ref().map_or(&[], |linked| &linked.reads)
    }

    /// Whether nobody can type over the item's calculation.
    pub(super) fn is_fixed(&self) -> bool {
        self.item.kind == Kind::Calculate
            || matches!(self.rule(Rule::ReadOnly), Some(Expr::Call(Function::True, _)))
    }

    /// Whether a rule's result could differ from one row or one set of answers to another.
    pub(super) fn reads_answers(&self, rule: Rule) -> bool {
        !self.reads(rule).is_empty()
            || self.rule(rule).is_some_and(|expr| expr.calls(&[Function::Position]))
    }

    /// Whether a rule's first result stands, and is kept among the typed answers.
    pub(super) fn keeps(&self, rule: Rule) -> bool {
        let Some(expr) = self.rule(rule) else { return false };
        if expr.calls(&[Function::Once]) || expr.reads_own_answer() {
            return true;
        }
        if rule == Rule::Calculation && !self.triggers.is_empty() {
            return true;
        }
        let by_chance = expr.calls(&[Function::Uuid, Function::Random, Function::Randomize]);
        !self.reads_answers(rule)
            && (rule == Rule::Default || by_chance || self.item.kind != Kind::Calculate)
    }

    pub(super) fn keeps_a_result(&self) -> bool {
        self.keeps(Rule::Calculation) || self.keeps(Rule::Default)
    }
}

impl Program {
    pub(super) fn new(form: Arc<Form>) -> Self {
        let mut program = Self {
            form: form.clone(),
            items: Vec::new(),
            levels: HashMap::new(),
            order: Vec::new(),
            names: HashMap::new(),
        };
        program.list(&form.items, None, None);
        for index in 0..program.items.len() {
            program.link(index);
        }
        program.order = order::sort(&mut program.items, form.dialect);
        program
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.names.get(name).copied()
    }

    /// The items whose calculation reads this one, directly or through other rules.
    pub(super) fn recalculated_by(&self, changed: usize) -> Vec<usize> {
        order::recalculated_by(&self.items, &self.order, changed)
    }

    pub(super) fn level(&self, repeat: Option<usize>) -> &[usize] {
        self.levels.get(&repeat).map_or(&[], Vec::as_slice)
    }

    fn list(&mut self, items: &[Item], parent: Option<usize>, repeat: Option<usize>) {
        for item in items {
            let index = self.items.len();
            let level = self.levels.entry(repeat).or_default();
            self.items.push(CompiledItem {
                item: Item { items: Vec::new(), ..item.clone() },
                parent,
                repeat,
                slot: level.len(),
                triggers: Vec::new(),
                flaws: Vec::new(),
                rules: Default::default(),
            });
            level.push(index);
            self.names.entry(item.name.clone()).or_insert(index);
            let inner = if item.kind == Kind::Repeat { Some(index) } else { repeat };
            self.list(&item.items, Some(index), inner);
        }
    }

    fn link(&mut self, index: usize) {
        for &rule in Rule::VARIANTS {
            let Some(source) = self.items[index].item.rule(rule) else { continue };
            let (linked, flaws) = match source.parse::<Expression>() {
                Ok(Expression(expr)) => Linker::link(self, index, rule, expr),
                Err(error) => (None, vec![error.into()]),
            };
            let compiled = &mut self.items[index];
            compiled.rules[rule as usize] = linked;
            compiled.flaws.extend(flaws.into_iter().map(|flaw| (rule, flaw)));
        }
        for name in self.items[index].item.triggers.clone() {
            match self.find(&name) {
                Some(trigger) => self.items[index].triggers.push(trigger),
                None => self.items[index].flaws.push((Rule::Calculation, Flaw::UnknownName(name))),
            }
        }
    }
}
