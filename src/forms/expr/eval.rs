//! Evaluates expressions, and follows their paths, against the answers as they stand.

use std::cell::Cell;

use super::moment::Unit;
use super::{Expr, Start, Step, Value, XPathNumber, value::Node};
use crate::forms::tree::{Place, ROOT, Tree};
use crate::forms::{AuthoringApp, Choice, Context, Kind};

const MOST_STEPS: usize = 10_000_000;

/// The steps left to one pass over a form, so that no form can hang a terminal.
#[derive(Debug)]
pub(in crate::forms) struct Budget(Cell<Option<usize>>);

impl Default for Budget {
    fn default() -> Self {
        Self(Cell::new(Some(MOST_STEPS)))
    }
}

impl Budget {
    /// False once it has run out, after which everything evaluates to nothing.
    pub(super) fn spend(&self, steps: usize) -> bool {
        self.0.set(self.0.get().and_then(|left| left.checked_sub(steps)));
        !self.is_spent()
    }

    pub(in crate::forms) fn is_spent(&self) -> bool {
        self.0.get().is_none()
    }
}

/// Evaluates one item's rules against the answers, the context and the form's lists.
#[derive(Clone, Copy)]
pub(in crate::forms) struct Evaluator<'a> {
    pub(in crate::forms) tree: &'a Tree,
    pub(super) context: &'a Context,
    pub(super) budget: &'a Budget,
    /// The item whose rule this is.
    pub(super) current: Place,
    /// What `.` stands for, and its position among those being filtered.
    pub(super) focus: (Node<'a>, Option<usize>),
    /// What dates are counted in.
    pub(super) unit: Unit,
    /// Which of the rule's calls of `random`, `uuid` or `randomize` is being evaluated.
    pub(super) site: usize,
}

impl<'a> Evaluator<'a> {
    pub(in crate::forms) fn new(
        tree: &'a Tree,
        context: &'a Context,
        budget: &'a Budget,
        current: Place,
    ) -> Self {
        let focus = (Node::Item(current), None);
        Self { tree, context, budget, current, focus, unit: Unit::Days, site: 0 }
    }

    pub(super) fn follows_collect(&self) -> bool {
        self.tree.program.form.dialect == AuthoringApp::Collect
    }

    pub(in crate::forms) fn holds(&self, expr: &'a Expr) -> bool {
        self.truth(&self.eval(expr))
    }

    /// Whether a node passes a filter. A number passes the node at that position.
    pub(in crate::forms) fn passes(&self, filter: &'a Expr, node: Node<'a>, at: usize) -> bool {
        match (Self { focus: (node, Some(at)), ..*self }).eval(filter) {
            Value::Number(wanted) => wanted == XPathNumber::Exact(at.into()),
            other => self.truth(&other),
        }
    }

    pub(in crate::forms) fn eval(&self, expr: &'a Expr) -> Value<'a> {
        if !self.budget.spend(1) {
            return "".into();
        }
        match expr {
            Expr::Number(number) => Value::Number(*number),
            Expr::Text(text) => text.as_str().into(),
            Expr::Pattern(_) => "".into(),
            Expr::Draw { site, call } => Self { site: *site, ..*self }.eval(call),
            Expr::Negative(inner) => {
                Value::Number(self.number(self.eval(inner)).map(|it| -it, |it| -it))
            }
            Expr::Chain(first, rest) => {
                rest.iter().fold(self.eval(first), |left, (operator, right)| {
                    self.operate(left, *operator, right)
                })
            }
            Expr::Call(function, arguments) => self.call(*function, arguments),
            Expr::Path(start, steps) => Value::Nodes(self.follow(start, steps)),
        }
    }

    fn follow(&self, start: &Start, steps: &'a [Step]) -> Vec<Node<'a>> {
        let mut nodes = match start {
            Start::Context => vec![self.focus.0],
            Start::Current => vec![Node::Item(self.current)],
            Start::Root => vec![Node::Row(ROOT)],
            Start::Item(name) => self.named(name, self.current.row),
            Start::List(name) => self.list(name).iter().map(Node::Choice).collect(),
        };
        for step in steps {
            if !self.budget.spend(nodes.len()) {
                return Vec::new();
            }
            nodes = match step {
                Step::Parent => nodes.into_iter().filter_map(|node| self.parent(node)).collect(),
                Step::Child(name) => nodes.into_iter().flat_map(|n| self.child(n, name)).collect(),
                Step::Filter(filter) => (1..)
                    .zip(nodes)
                    .filter_map(|(at, node)| self.passes(filter, node, at).then_some(node))
                    .collect(),
            };
        }
        nodes.retain(|&node| self.is_shown(node));
        nodes
    }

    pub(super) fn is_shown(&self, node: Node<'a>) -> bool {
        match node {
            Node::Item(place) => self.tree.state(place).shown,
            Node::Row(_) | Node::Choice(_) | Node::Text(_) | Node::TextId(_) => true,
        }
    }

    pub(super) fn list(&self, name: &str) -> &'a [Choice] {
        let list = self.tree.program.form.lists.get(name).map_or(&[][..], Vec::as_slice);
        if self.budget.spend(list.len()) { list } else { &[] }
    }

    /// An item as it is seen from a row: once, or once for each row of a repeat around it.
    pub(super) fn named(&self, name: &str, from: usize) -> Vec<Node<'a>> {
        let Some(item) = self.tree.program.find(name) else { return Vec::new() };
        let places = self.tree.places(item, from).into_iter();
        let nodes: Vec<_> = match self.tree.program.items[item].item.kind {
            Kind::Repeat => {
                places.flat_map(|at| self.tree.state(at).rows.clone()).map(Node::Row).collect()
            }
            _ => places.map(Node::Item).collect(),
        };
        if self.budget.spend(nodes.len()) { nodes } else { Vec::new() }
    }

    fn child(&self, node: Node<'a>, name: &str) -> Vec<Node<'a>> {
        match node {
            Node::Item(Place { row, .. }) | Node::Row(row) => self.named(name, row),
            Node::Choice(choice) if name == Self::TEXT_ID => vec![Node::TextId(choice)],
            Node::Choice(choice) => vec![Node::Text(self.column(choice, name))],
            Node::Text(_) | Node::TextId(_) => Vec::new(),
        }
    }

    pub(super) fn column(&self, choice: &'a Choice, name: &str) -> &'a str {
        match (choice.columns.get(name), name) {
            (Some(cell), _) => cell,
            (None, "name") => &choice.name,
            (None, "label") => self.tree.program.form.wording(&choice.label, None).unwrap_or(""),
            (None, _) => "",
        }
    }

    fn parent(&self, node: Node<'a>) -> Option<Node<'a>> {
        let place = match node {
            Node::Item(place) => place,
            Node::Row(row) => self.tree.rows[row].repeat?,
            Node::Choice(_) | Node::Text(_) | Node::TextId(_) => return None,
        };
        let items = &self.tree.program.items;
        let group = items[place.item].parent.filter(|&it| items[it].item.kind == Kind::Group);
        Some(group.map_or(Node::Row(place.row), |item| Node::Item(Place { item, ..place })))
    }
}
