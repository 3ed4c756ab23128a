//! One pass over a form: from what was typed to what is shown and what it all comes to.
//!
//! A rule whose result must not change again (a fixed default, `once`, a trigger) writes it among
//! the typed answers, so a draft keeps it. An answer that was cleared is kept as empty text, so
//! that its default does not return.

use std::sync::Arc;

use super::expr::{Budget, Evaluator};
use super::program::{Computation, Program, Rule};
use super::tree::{Place, ROOT, Tree};
use super::{Answer, Answers, AuthoringApp, Cause, Context, Kind};
use crate::language::phrase;

pub(super) struct Pass<'a> {
    pub(super) typed: &'a mut Answers,
    pub(super) context: &'a Context,
    pub(super) budget: &'a Budget,
    pub(super) occasion: Occasion,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occasion {
    /// The answers may come from a finished report, which stores calculated answers like typed ones.
    Opening,
    Change,
}

impl Pass<'_> {
    pub(super) fn run(mut self, program: &Arc<Program>) -> Tree {
        let mut tree = Tree::new(program.clone());
        for &computation in &program.order {
            for place in tree.places(computation.item(), ROOT) {
                match computation {
                    Computation::Show(_) => {
                        tree.state_mut(place).shown = self.is_shown(&tree, place)
                    }
                    Computation::Answer(_) if !tree.state(place).shown => {}
                    Computation::Answer(_) => {
                        let settled = match tree.compiled(place).item.kind {
                            Kind::Repeat => self.count_rows(&mut tree, place),
                            _ => self.answer(&mut tree, place),
                        };
                        tree.state_mut(place).unreadable = settled.err().map(Box::new);
                    }
                }
            }
        }
        tree
    }

    fn evaluator<'a>(&'a self, tree: &'a Tree, place: Place) -> Evaluator<'a> {
        Evaluator::new(tree, self.context, self.budget, place)
    }

    fn is_shown(&self, tree: &Tree, place: Place) -> bool {
        let compiled = tree.compiled(place);
        let group = compiled.parent.filter(|_| compiled.parent != compiled.repeat);
        group.is_none_or(|item| tree.state(Place { item, ..place }).shown)
            && compiled
                .rule(Rule::Relevant)
                .is_none_or(|rule| self.evaluator(tree, place).holds(rule))
    }

    /// Rows beyond a count that has gone down are hidden, not lost.
    fn count_rows(&self, tree: &mut Tree, place: Place) -> Result<(), Cause> {
        let typed = match tree.typed(place, self.typed) {
            Some(Answer::Rows(rows)) => rows.len(),
            Some(other) if !other.is_blank() => {
                return Err(Cause::WrongType(phrase!("answer-kind-rows")));
            }
            _ => 0,
        };
        let count = tree.compiled(place).rule(Rule::RepeatCount).map_or(typed, |rule| {
            let evaluator = self.evaluator(tree, place);
            let count = evaluator.number(evaluator.eval(rule)).settled().whole();
            count.and_then(|count| count.try_into().ok()).unwrap_or(0)
        });
        tree.grow(place, count)
    }

    fn answer(&mut self, tree: &mut Tree, place: Place) -> Result<(), Cause> {
        let program = tree.program.clone();
        let compiled = &program.items[place.item];
        let typed = tree.typed(place, self.typed);
        let was_typed = typed.is_some();
        let given = typed.map_or(Ok(None), |typed| self.evaluator(tree, place).read(typed));
        // In place before any rule runs, for `.` and `once` to read.
        tree.state_mut(place).answer = given.clone().unwrap_or_default();
        if was_typed && compiled.item.kind == Kind::Calculate {
            self.restore_type(tree, place);
        }

        let is_calculated = compiled.is_calculated();
        if was_typed && !(is_calculated && compiled.is_fixed()) {
            if self.occasion == Occasion::Opening && is_calculated {
                self.release(tree, place);
            }
            return given.map(drop);
        }
        if !compiled.triggers.is_empty() {
            return self.catch_up_with_triggers(tree, place);
        }
        self.apply(tree, place, Rule::Calculation)?;
        // In Collect a calculation overrules the default even when it comes to nothing.
        let overrules = is_calculated && program.form.dialect == AuthoringApp::Collect;
        if tree.state(place).answer.is_none() && !overrules {
            self.apply(tree, place, Rule::Default)?;
        }
        Ok(())
    }

    /// Makes a rule's result the item's answer, if it has that rule.
    fn apply(&mut self, tree: &mut Tree, place: Place, rule: Rule) -> Result<(), Cause> {
        let Some(expr) = tree.compiled(place).rule(rule) else { return Ok(()) };
        *tree.state_mut(place) = self.evaluator(tree, place).result(expr)?;
        if tree.state(place).answer.is_some() && tree.compiled(place).keeps(rule) {
            self.keep(tree, place);
        }
        Ok(())
    }

    fn keep(&mut self, tree: &Tree, place: Place) {
        tree.set_typed(place, tree.state(place).answer.clone(), self.typed);
    }

    /// Answers that come from a file were never set one by one, so their triggers fire here.
    /// A default is no change, and fires nothing. Nor, in Collect, does a calculation.
    fn catch_up_with_triggers(&mut self, tree: &mut Tree, place: Place) -> Result<(), Cause> {
        let is_collect = tree.program.form.dialect == AuthoringApp::Collect;
        let triggers = tree.compiled(place).triggers.iter();
        let answered: Vec<Place> = triggers
            .flat_map(|&trigger| tree.places(trigger, place.row))
            .filter(|&trigger| tree.state(trigger).answer.is_some())
            .filter(|&trigger| !is_collect || tree.typed(trigger, self.typed).is_some())
            .collect();
        let is_unchanged = |&trigger: &Place| {
            let compiled = tree.compiled(trigger);
            let is_calculated = is_collect && compiled.is_calculated();
            let source =
                compiled.rule(if is_calculated { Rule::Calculation } else { Rule::Default });
            let result = source.and_then(|expr| self.evaluator(tree, trigger).result(expr).ok());
            result.is_some_and(|result| result.answer == tree.state(trigger).answer)
        };
        let rule =
            if answered.iter().all(is_unchanged) { Rule::Default } else { Rule::Calculation };
        self.apply(tree, place, rule)?;
        if !answered.is_empty() {
            self.keep(tree, place);
        }
        Ok(())
    }

    /// A kept result is stored as a number or as text. Its rule tells what type it had.
    fn restore_type(&self, tree: &mut Tree, place: Place) {
        let Some(kept) = tree.state_mut(place).answer.take() else { return };
        let compiled = tree.compiled(place);
        let rules = [Rule::Calculation, Rule::Default].into_iter();
        let expr = rules.filter(|&rule| compiled.keeps(rule)).find_map(|rule| compiled.rule(rule));
        let calculated = expr.and_then(|expr| self.evaluator(tree, place).retyped(&kept, expr));
        let state = tree.state_mut(place);
        state.answer = Some(kept);
        state.calculated = calculated;
    }

    /// Lets a calculation that was never typed over follow its inputs again.
    fn release(&mut self, tree: &mut Tree, place: Place) {
        let compiled = tree.compiled(place);
        if let Some(expr) = compiled.rule(Rule::Calculation)
            && !compiled.keeps(Rule::Calculation)
            && let Ok(result) = self.evaluator(tree, place).result(expr)
            && result.answer.is_some()
            && result.answer == tree.state(place).answer
        {
            tree.typed_row_mut(place.row, self.typed).remove(&compiled.item.name);
            *tree.state_mut(place) = result;
        }
    }
}
