//! The types of value that an expression has, and the conversions between them.

use std::borrow::Cow;

use super::moment::{DecimalInstant, Moment};
use super::{Evaluator, XPathNumber};
use crate::forms::tree::Place;
use crate::forms::{Answer, Choice, Kind};

#[derive(Debug, Clone)]
pub(in crate::forms) enum Value<'a> {
    Bool(bool),
    Number(XPathNumber),
    Text(Cow<'a, str>),
    Moment(Moment),
    DecimalInstant(DecimalInstant),
    /// Only those that are shown.
    Nodes(Vec<Node<'a>>),
}

/// Something that a path can lead to.
#[derive(Debug, Clone, Copy)]
pub(in crate::forms) enum Node<'a> {
    /// A question or a group.
    Item(Place),
    /// A row of a repeat, or the form itself.
    Row(usize),
    Choice(&'a Choice),
    /// A cell of a choice.
    Text(&'a str),
    /// A choice's `itextId`, by which `jr:itext()` finds its label.
    TextId(&'a Choice),
}

impl Value<'_> {
    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Number(_) | Self::DecimalInstant(_))
    }

    /// The value, if its type would be lost or its digits rounded in an answer.
    pub(in crate::forms) fn unless_text(&self) -> Option<Value<'static>> {
        match *self {
            Self::Bool(truth) => Some(Value::Bool(truth)),
            Self::Number(number) => (!number.is_nan()).then_some(Value::Number(number)),
            Self::Moment(moment) => Some(Value::Moment(moment)),
            Self::DecimalInstant(instant) => Some(Value::DecimalInstant(instant)),
            Self::Text(_) | Self::Nodes(_) => None,
        }
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<usize> for Value<'_> {
    fn from(count: usize) -> Self {
        Self::Number(XPathNumber::Exact(count.into()))
    }
}

impl<'a> Evaluator<'a> {
    /// What a node holds. A calculation keeps its type, and every digit of a number.
    pub(super) fn content(&self, node: Node<'a>) -> Value<'a> {
        match node {
            Node::Item(place) => self.answer(place),
            Node::Row(_) => "".into(),
            Node::Choice(choice) => choice.name.as_str().into(),
            Node::Text(text) => text.into(),
            Node::TextId(choice) => self.text_id(choice).unwrap_or_default().into(),
        }
    }

    fn answer(&self, place: Place) -> Value<'a> {
        let state = self.tree.state(place);
        if let Some(calculated) = &state.calculated {
            return calculated.clone();
        }
        let kind = self.tree.compiled(place).item.kind;
        match &state.answer {
            Some(Answer::Number(number)) => Value::Number(XPathNumber::Exact(number.0)),
            Some(Answer::Text(text))
                if matches!(kind, Kind::Date | Kind::Time | Kind::DateTime) =>
            {
                self.parse_moment(text).map_or_else(|| text.as_str().into(), Value::Moment)
            }
            Some(answer) => Value::Text(answer.text()),
            None => "".into(),
        }
    }

    /// The value itself, or what the first of its nodes holds.
    pub(in crate::forms) fn single(&self, value: Value<'a>) -> Value<'a> {
        match value {
            Value::Nodes(nodes) => nodes.first().map_or("".into(), |&node| self.content(node)),
            other => other,
        }
    }

    /// The value itself, or what each of its nodes holds.
    pub(super) fn each(&self, value: Value<'a>) -> Vec<Value<'a>> {
        match value {
            Value::Nodes(nodes) => nodes.into_iter().map(|node| self.content(node)).collect(),
            other => vec![other],
        }
    }

    pub(in crate::forms) fn text(&self, value: Value<'a>) -> Cow<'a, str> {
        let text = match value {
            Value::Bool(truth) => if truth { "true" } else { "false" }.into(),
            Value::Number(number) => number.to_string().into(),
            Value::DecimalInstant(instant) => instant.days.to_string().into(),
            Value::Moment(moment) => self.moment_as_text(moment).into(),
            Value::Text(text) => text,
            Value::Nodes(_) => return self.text(self.single(value)),
        };
        if self.budget.spend(text.len() / 16) { text } else { "".into() }
    }

    pub(in crate::forms) fn number(&self, value: Value<'a>) -> XPathNumber {
        match value {
            Value::Bool(truth) => i64::from(truth).into(),
            Value::Number(number) => number,
            Value::DecimalInstant(instant) => instant.days,
            Value::Moment(moment) => self.moment_as_number(moment),
            Value::Text(text) => self
                .parse_number(text.trim())
                .or_else(|| Some(self.moment_as_number(self.parse_moment(&text)?)))
                .unwrap_or(XPathNumber::NAN),
            Value::Nodes(_) => self.number(self.single(value)),
        }
    }

    /// Collect takes a comma for the point, and takes neither a plus sign nor an exponent.
    fn parse_number(&self, text: &str) -> Option<XPathNumber> {
        if !self.follows_collect() {
            return XPathNumber::parse(text);
        }
        if text.contains(['+', 'e', 'E']) {
            None
        } else {
            XPathNumber::parse(&text.replace(',', "."))
        }
    }

    /// A question is as true as its answer, so neither 0 nor a false calculation is.
    pub(super) fn truth(&self, value: &Value<'a>) -> bool {
        match value {
            Value::Bool(truth) => *truth,
            Value::Number(number) => !number.is_nan() && *number != 0.into(),
            Value::Text(text) => !text.is_empty(),
            Value::Moment(_) | Value::DecimalInstant(_) => true,
            Value::Nodes(nodes) => nodes
                .iter()
                .any(|&node| matches!(node, Node::Row(_)) || self.truth(&self.content(node))),
        }
    }
}
