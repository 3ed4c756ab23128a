//! `random()`, `uuid()` and `randomize()`.
//!
//! A form is worked out anew after every change, so chance is drawn from a seed. One call, in one
//! row of one report, gives the same result each time, and every other call gives another.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::library::Arguments;
use super::{Evaluator, Function, Node, Value, XPathNumber};
use crate::forms::Answer;
use crate::forms::tree::Place;

/// The most characters that `uuid(length)` gives.
const LONGEST_ID: i64 = 256;

impl<'a> Evaluator<'a> {
    pub(super) fn draw(&self, function: Function, args: Arguments<'_, 'a>) -> Value<'a> {
        let mut rng = self.rng();
        match function {
            Function::Uuid => match args.optional(0).and_then(XPathNumber::whole) {
                Some(length) => {
                    let characters = (0..length.min(LONGEST_ID)).map(|_| rng.digit(36));
                    characters.collect::<String>().to_uppercase().into()
                }
                None => uuid(&mut rng).into(),
            },
            Function::Randomize => {
                let seed = args.optional(1).map(|seed| seed.whole().unwrap_or(0));
                Value::Nodes(shuffled(args.nodes(0), seed.unwrap_or_else(|| rng.i64(0..))))
            }
            _ => Value::Number(rng.f64().into()),
        }
    }

    /// An id that every rule of this report sees alike.
    pub(super) fn instance_id(&self) -> String {
        uuid(&mut fastrand::Rng::with_seed(self.report_hasher().finish()))
    }

    fn report_hasher(&self) -> DefaultHasher {
        let mut hasher = DefaultHasher::new();
        let context = self.context;
        (&context.user, &context.device, context.started.millis()).hash(&mut hasher);
        hasher
    }

    fn rng(&self) -> fastrand::Rng {
        let mut hasher = self.report_hasher();
        (self.tree.path(self.current), self.site, self.focus.1).hash(&mut hasher);
        self.kept_in_row_before().map(Answer::text).hash(&mut hasher);
        fastrand::Rng::with_seed(hasher.finish())
    }

    /// A result that is kept moves up when an earlier row is removed. A new row then has the path
    /// that it was drawn for, and only this keeps the two apart.
    fn kept_in_row_before(&self) -> Option<&'a Answer> {
        let Place { row, item } = self.current;
        let compiled = self.tree.compiled(self.current);
        if !compiled.keeps_a_result() {
            return None;
        }
        let earlier = (0..row).rev().take_while(|&row| self.tree.repeat_of(row) == compiled.repeat);
        earlier
            .map(|row| self.tree.state(Place { row, item }))
            .find_map(|state| state.answer.as_ref())
    }
}

fn uuid(rng: &mut fastrand::Rng) -> String {
    uuid::Builder::from_random_bytes(rng.u128(..).to_le_bytes()).into_uuid().to_string()
}

/// The order that the ODK specification fixes for a seed: an inside-out Fisher-Yates shuffle,
/// driven by the Park-Miller generator.
fn shuffled(nodes: Vec<Node<'_>>, seed: i64) -> Vec<Node<'_>> {
    const MODULUS: i64 = 2_147_483_647;
    const MULTIPLIER: i64 = 16_807;
    let mut state = seed % MODULUS;
    if state <= 0 {
        state += MODULUS - 1;
    }
    let mut order = Vec::with_capacity(nodes.len());
    for (index, node) in nodes.into_iter().enumerate() {
        state = state * MULTIPLIER % MODULUS;
        let fraction = (state - 1) as f64 / (MODULUS - 1) as f64;
        order.push(node);
        order.swap(index, (fraction * (index + 1) as f64) as usize);
    }
    order
}
