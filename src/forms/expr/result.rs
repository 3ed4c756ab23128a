//! Converts a rule's result to an answer of its item's type.

use super::{DecimalInstant, Evaluator, Expr, Value, XPathNumber};
use crate::forms::calendar::stamp;
use crate::forms::reading::read;
use crate::forms::tree::ItemState;
use crate::forms::{Answer, Cause, Kind, Number};

impl<'a> Evaluator<'a> {
    /// Reads an answer to the current item.
    pub(in crate::forms) fn read(&self, typed: &Answer) -> Result<Option<Answer>, Cause> {
        let item = &self.tree.compiled(self.current).item;
        read(item, self.tree.program.form.choices(item), typed, &self.context.zone)
    }

    /// A rule's result as the current item's state. One that does not fit the item is no answer.
    pub(in crate::forms) fn result(&self, expr: &'a Expr) -> Result<ItemState, Cause> {
        let value = self.single(self.eval(expr));
        let kind = self.tree.compiled(self.current).item.kind;
        let calculated = value.unless_text().filter(|value| self.keeps_type_of(value));
        let answer = match self.as_answer(value, kind) {
            // A calculation may be there to supply a space.
            Some(Answer::Text(text)) if kind == Kind::Calculate && text.trim().is_empty() => {
                (!text.is_empty()).then_some(Answer::Text(text))
            }
            Some(result) => match self.read(&result) {
                Err(cause @ Cause::TooLong(_)) => return Err(cause),
                Ok(Some(_)) if kind == Kind::Calculate => Some(result),
                read => read.unwrap_or_default(),
            },
            None => None,
        };
        Ok(ItemState { shown: true, answer, calculated, ..ItemState::default() })
    }

    /// Whether other rules read this result as it is, and not as the answer that it makes.
    fn keeps_type_of(&self, value: &Value<'_>) -> bool {
        let compiled = self.tree.compiled(self.current);
        let is_calculated = compiled.is_calculated();
        match (compiled.item.kind, value) {
            // Collect stores a default or triggered date as text, with all of its time.
            (Kind::Calculate | Kind::Text, Value::Moment(_)) => {
                is_calculated || !self.follows_collect()
            }
            (Kind::Calculate | Kind::Text, _) => true,
            (Kind::Integer | Kind::Decimal, Value::Bool(_)) => is_calculated,
            (Kind::Decimal, _) => value.is_number(),
            _ => false,
        }
    }

    fn as_answer(&self, value: Value<'a>, kind: Kind) -> Option<Answer> {
        let number = |real: XPathNumber| Some(Answer::Number(Number::nearest(real.exact()?)));
        let zoned = |value| self.zoned(self.moment(value)?);
        match (kind, &value) {
            (Kind::Date, _) => Some(Answer::Text(self.day(value)?.to_string())),
            (Kind::Time, _) => Some(Answer::Text(zoned(value)?.time().to_string())),
            (Kind::DateTime, _) => Some(Answer::Text(stamp(&zoned(value)?))),
            (Kind::Integer, _) => number(self.number(value).settled().whole()?.into()),
            (Kind::Decimal | Kind::Range, _) => number(self.number(value)),
            (_, Value::Bool(_)) if self.follows_collect() => number(self.number(value)),
            (_, Value::Moment(moment)) => {
                // A moment that is kept also keeps its offset, wherever the terminal is by now.
                let kept = self.tree.state(self.current).answer.clone();
                let kept = kept.filter(|kept| self.parse_moment(&kept.text()) == Some(*moment));
                kept.or_else(|| Some(Answer::Text(self.moment_as_answer(*moment))))
            }
            (_, Value::Number(real)) if real.is_nan() => None,
            (_, Value::Number(XPathNumber::Exact(_)) | Value::DecimalInstant(_)) => {
                number(self.number(value))
            }
            _ => Some(Answer::Text(self.text(value).into_owned())),
        }
    }

    /// A result that was kept, in the type that its rule gives now.
    pub(in crate::forms) fn retyped(
        &self,
        kept: &Answer,
        expr: &'a Expr,
    ) -> Option<Value<'static>> {
        let value = self.single(self.eval(expr));
        if !self.keeps_type_of(&value) {
            return None;
        }
        match (value, kept) {
            (Value::Bool(_), _) => match &*kept.text() {
                "1" | "true" => Some(Value::Bool(true)),
                "0" | "false" => Some(Value::Bool(false)),
                _ => None,
            },
            (Value::Moment(_), Answer::Text(text)) => self.parse_moment(text).map(Value::Moment),
            (Value::DecimalInstant(now), Answer::Number(days)) => {
                let instant = self.zoned(self.moment(now.with(XPathNumber::Exact(days.0)))?)?;
                Some(DecimalInstant::of(&instant).with(XPathNumber::Exact(days.0)))
            }
            _ => None,
        }
    }
}
