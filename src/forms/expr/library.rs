//! What each function does. The parser has counted the arguments.

use std::borrow::Cow;
use std::collections::HashMap;

use rust_decimal::Decimal;

use super::{
    Evaluator, Expr, Function, Node, Operator, Pattern, Value, XPathNumber, encoding, geo,
};

/// What it costs of the budget to compile a pattern that is not written out in its rule.
const STEPS_TO_COMPILE: usize = 10_000;

/// A call's arguments, each evaluated when it is asked for. One left out stands for `.`.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'s, 'a> {
    pub(super) evaluator: &'s Evaluator<'a>,
    pub(super) exprs: &'a [Expr],
}

impl<'a> Arguments<'_, 'a> {
    pub(super) fn value(self, index: usize) -> Value<'a> {
        let focus = || Value::Nodes(vec![self.evaluator.focus.0]);
        self.exprs.get(index).map_or_else(focus, |expr| self.evaluator.eval(expr))
    }

    pub(super) fn text(self, index: usize) -> Cow<'a, str> {
        self.evaluator.text(self.value(index))
    }

    pub(super) fn number(self, index: usize) -> XPathNumber {
        self.evaluator.number(self.value(index))
    }

    pub(super) fn nodes(self, index: usize) -> Vec<Node<'a>> {
        match self.value(index) {
            Value::Nodes(nodes) => nodes,
            _ => Vec::new(),
        }
    }

    /// A number of places or a position, where Collect reads a blank as 0.
    fn whole(self, index: usize) -> Option<i64> {
        let number = self.number(index).settled();
        if number.is_nan() && self.evaluator.follows_collect() { Some(0) } else { number.whole() }
    }

    pub(super) fn optional(self, index: usize) -> Option<XPathNumber> {
        (index < self.exprs.len()).then(|| self.number(index))
    }

    /// The arguments from `first` on, with each node as a value of its own. Beside other
    /// arguments, a hidden question is an empty value and not none at all.
    fn spread(self, first: usize) -> impl Iterator<Item = Value<'a>> {
        let has_several = self.exprs.len() > first + 1;
        (first..self.exprs.len()).flat_map(move |index| {
            let values = self.evaluator.each(self.value(index));
            if values.is_empty() && has_several { vec!["".into()] } else { values }
        })
    }

    pub(super) fn texts(self, first: usize) -> Vec<Cow<'a, str>> {
        self.spread(first).map(|value| self.evaluator.text(value)).collect()
    }

    /// What is no number is passed over, so one unanswered row does not void a total.
    fn numbers(self) -> impl Iterator<Item = XPathNumber> {
        self.spread(0).map(move |value| self.evaluator.number(value)).filter(|it| !it.is_nan())
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn call(&self, function: Function, exprs: &'a [Expr]) -> Value<'a> {
        use Function::*;
        let args = Arguments { evaluator: self, exprs };
        let is_given = |value: &Value<'a>| match value {
            Value::Number(number) => !number.is_nan(),
            other => !self.text(other.clone()).is_empty(),
        };
        match function {
            If => args.value(if self.truth(&args.value(0)) { 1 } else { 2 }),
            Coalesce => {
                let last = exprs.len() - 1;
                (0..last).map(|i| args.value(i)).find(is_given).unwrap_or_else(|| args.value(last))
            }
            Depend => args.value(0),
            Once => Some(self.content(Node::Item(self.current)))
                .filter(is_given)
                .unwrap_or_else(|| args.value(0)),
            True | False | Not | Boolean | BooleanFromString | Contains | StartsWith | EndsWith
            | Regex | Selected | Checklist | WeightedChecklist => Value::Bool(test(function, args)),
            String | Concat | Join | Substr | Substring | SubstringBefore | SubstringAfter
            | Translate | NormalizeSpace | UpperCase | LowerCase | SelectedAt => {
                text(function, args).into()
            }
            StringLength => args.text(0).chars().count().into(),
            Count | CountNonEmpty | CountSelected | Position | IndexedRepeat | ChoiceName
            | Pulldata | Property | Version | Itext => self.look_up(function, args),
            Distance | Area | Geofence => geo::measure(function, args),
            Uuid | Random | Randomize => self.draw(function, args),
            Digest | Base64Decode | ExtractSigned => {
                encoding::convert(function, args).unwrap_or_default().into()
            }
            Today | Now | Date | DateTime | DecimalDateTime | DecimalTime | FormatDate
            | InMilliseconds => self.date_function(function, args),
            _ => Value::Number(number(function, args)),
        }
    }
}

fn test(function: Function, args: Arguments<'_, '_>) -> bool {
    use Function::*;
    match function {
        True => true,
        Not => !args.evaluator.truth(&args.value(0)),
        Boolean => args.evaluator.truth(&args.value(0)),
        BooleanFromString => matches!(&*args.text(0).to_lowercase(), "true" | "1"),
        Contains => args.text(0).contains(&*args.text(1)),
        StartsWith => args.text(0).starts_with(&*args.text(1)),
        EndsWith => args.text(0).ends_with(&*args.text(1)),
        Regex => match &args.exprs[1] {
            Expr::Pattern(pattern) => pattern.matches(&args.text(0)),
            _ => {
                let dialect = args.evaluator.tree.program.form.dialect;
                args.evaluator.budget.spend(STEPS_TO_COMPILE)
                    && Pattern::new(&args.text(1), dialect)
                        .is_ok_and(|it| it.matches(&args.text(0)))
            }
        },
        Selected => args.evaluator.is_selected(args.value(0), args.text(1).trim()),
        Checklist | WeightedChecklist => {
            let total = sum(checklist(function, args));
            let is_limit = |limit: &XPathNumber| *limit >= 0.into();
            let [least, most] = [0, 1].map(|index| match function {
                Checklist => args.whole(index).map(XPathNumber::from).filter(is_limit),
                _ => Some(args.number(index)).filter(|limit| limit.is_nan() || is_limit(limit)),
            });
            least.is_none_or(|least| total >= least) && most.is_none_or(|most| total <= most)
        }
        _ => false,
    }
}

/// The weight of each item that is ticked. Collect counts any text as a tick, even `'0'`.
fn checklist(function: Function, args: Arguments<'_, '_>) -> impl Iterator<Item = XPathNumber> {
    let evaluator = args.evaluator;
    let mut items = Vec::new();
    if function == Function::Checklist {
        items.extend(args.spread(2).map(|item| (item, 1.into())));
    } else {
        for index in (3..args.exprs.len()).step_by(2) {
            let weights =
                evaluator.each(args.value(index)).into_iter().map(|it| evaluator.number(it));
            items.extend(evaluator.each(args.value(index - 1)).into_iter().zip(weights));
        }
    }
    items.into_iter().filter_map(move |(item, weight)| {
        let is_ticked = if evaluator.follows_collect() {
            evaluator.truth(&item)
        } else {
            evaluator.number(item) > 0.into()
        };
        is_ticked.then_some(weight)
    })
}

fn text(function: Function, args: Arguments<'_, '_>) -> String {
    use Function::*;
    match function {
        Concat => args.texts(0).concat(),
        Join => {
            let between = args.text(0);
            let parts = args.texts(1);
            let affordable = args.evaluator.budget.spend(between.len() * parts.len() / 16);
            if affordable { parts.join(&between) } else { "".into() }
        }
        Substr | Substring => slice(function, args),
        SubstringBefore => args.text(0).split_once(&*args.text(1)).unwrap_or_default().0.into(),
        SubstringAfter => args.text(0).split_once(&*args.text(1)).unwrap_or_default().1.into(),
        Translate => {
            let from = args.text(1);
            let to = args.text(2);
            let pairs: Vec<_> =
                from.chars().zip(to.chars().map(Some).chain([None].into_iter().cycle())).collect();
            let swaps: HashMap<_, _> = pairs.into_iter().rev().collect();
            args.text(0).chars().filter_map(|c| *swaps.get(&c).unwrap_or(&Some(c))).collect()
        }
        NormalizeSpace => args.text(0).split_ascii_whitespace().collect::<Vec<_>>().join(" "),
        UpperCase => args.text(0).to_uppercase(),
        LowerCase => args.text(0).to_lowercase(),
        SelectedAt => {
            let index = args.whole(1).and_then(|index| usize::try_from(index).ok());
            let chosen = args.evaluator.selection(args.value(0));
            index.and_then(|index| chosen.into_iter().nth(index)).unwrap_or_default()
        }
        _ => args.text(0).into_owned(),
    }
}

/// `substr` counts from 0 up to an end; `substring` counts from 1 for a length.
fn slice(function: Function, args: Arguments<'_, '_>) -> String {
    let text = args.text(0);
    let length = text.chars().count() as i64;
    let has_end = args.exprs.len() > 2;
    let span = if function == Function::Substr {
        let at = |index| args.whole(index).map(|at| if at < 0 { at + length } else { at });
        at(1).zip(if has_end { at(2) } else { Some(length) })
    } else {
        let start = args.number(1).round(0).whole().map(|at| at.saturating_sub(1));
        let end = || Some(start?.saturating_add(args.number(2).round(0).whole()?));
        start.zip(if has_end { end() } else { Some(length) })
    };
    let (start, end) = span.unwrap_or_default();
    (0..).zip(text.chars()).filter(|(at, _)| (start..end).contains(at)).map(|(_, c)| c).collect()
}

fn sum(numbers: impl Iterator<Item = XPathNumber>) -> XPathNumber {
    numbers.fold(0.into(), |total, number| total.apply(Operator::Add, number))
}

fn number(function: Function, args: Arguments<'_, '_>) -> XPathNumber {
    use Function::*;
    let float = |apply: fn(f64) -> f64| apply(args.number(0).float()).into();
    let extreme = |keeps: fn(&XPathNumber, &XPathNumber) -> bool| {
        let better = |best: XPathNumber, next| if keeps(&best, &next) { best } else { next };
        args.numbers().reduce(better).unwrap_or(XPathNumber::NAN)
    };
    // The whole part of an instant is its day here, whatever the day is in UTC.
    let with_local_day = || match args.evaluator.single(args.value(0)) {
        Value::DecimalInstant(instant) => instant.local_days(),
        other => args.evaluator.number(other),
    };
    match function {
        Int => with_local_day().settled().map(Decimal::trunc, f64::trunc),
        Floor => with_local_day().floor(),
        Ceiling => args.number(0).settled().map(Decimal::ceil, f64::ceil),
        Abs => args.number(0).map(Decimal::abs, f64::abs),
        Round => {
            let places = if args.exprs.len() > 1 { args.whole(1) } else { Some(0) };
            places.map_or(XPathNumber::NAN, |places| args.number(0).round(places))
        }
        Pow => args.number(0).pow(args.number(1)),
        Exp10 => XPathNumber::from(10).pow(args.number(0)),
        Sqrt => float(f64::sqrt),
        Exp => float(f64::exp),
        Log => float(f64::ln),
        Log10 => float(f64::log10),
        Sin => float(f64::sin),
        Cos => float(f64::cos),
        Tan => float(f64::tan),
        Asin => float(f64::asin),
        Acos => float(f64::acos),
        Atan => float(f64::atan),
        Atan2 => args.number(0).float().atan2(args.number(1).float()).into(),
        Pi => XPathNumber::Exact(Decimal::PI),
        Sum => sum(args.numbers()),
        Min => extreme(XPathNumber::le),
        Max => extreme(XPathNumber::ge),
        _ => args.number(0),
    }
}
