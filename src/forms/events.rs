//! What happens at one moment and stays so: a default is fixed, a trigger fires, or a changed
//! input takes back a calculation that was typed over.
//!
//! Each of these writes among the typed answers, from which the next pass derives the rest.

use std::collections::{BTreeMap, BTreeSet};

use super::expr::{Budget, Evaluator};
use super::program::Rule;
use super::tree::{Place, ROOT};
use super::{Answer, AuthoringApp, FilledForm};

impl FilledForm {
    /// Gives a question a new answer, with all that follows from it.
    ///
    /// A trigger runs its target's calculation, or clears a target that has none.
    pub(super) fn change(&mut self, place: Place, answer: Answer) {
        for row in self.tree.outwards(place.row).filter(|&row| row != ROOT).collect::<Vec<_>>() {
            self.fix_row_defaults(row);
        }
        // A pass numbers the rows anew, so a place is held by its path.
        let origin = self.tree.path(place);
        let changed = self.store(vec![(origin.clone(), Some(answer))]);
        let mut due = self.triggered_by(&changed);
        // Triggers may run in a circle. It must end, and must not undo what is being typed.
        for _ in 0..2 * self.tree.program.items.len() {
            let Some(targets) = due.pop() else { break };
            let budget = Budget::default();
            let results = targets.into_iter().filter(|path| *path != origin).map(|path| {
                let target = self.tree.place(&path);
                (path, target.and_then(|target| self.result(target, Rule::Calculation, &budget)))
            });
            let changed = self.store(results.collect());
            due.extend(self.triggered_by(&changed));
        }
    }

    /// Stores answers by path, and returns the paths of those that now read differently.
    fn store(&mut self, answers: Vec<(String, Option<Answer>)>) -> Vec<String> {
        let mut before = Vec::new();
        for (path, answer) in answers {
            let Some(place) = self.tree.place(&path) else { continue };
            let old = self.tree.state(place).answer.clone();
            if old != self.read(place, answer.as_ref()) {
                self.forget_typed_over(place);
            }
            self.tree.set_typed(place, answer, &mut self.typed);
            self.hold_targets(place);
            before.push((path, old));
        }
        self.recompute();
        let has_changed = |path: &str, old: &Option<Answer>| {
            self.tree.place(path).is_some_and(|place| self.tree.state(place).answer != *old)
        };
        before.into_iter().filter(|(path, old)| has_changed(path, old)).map(|it| it.0).collect()
    }

    /// The places whose calculation a question triggers.
    fn targets(&self, trigger: Place) -> Vec<Place> {
        let items = self.tree.program.items.iter().enumerate();
        items
            .filter(|(_, compiled)| compiled.triggers.contains(&trigger.item))
            .flat_map(|(item, _)| self.tree.places(item, trigger.row))
            .collect()
    }

    /// Keeps the next pass from firing a trigger that is about to be fired here.
    fn hold_targets(&mut self, trigger: Place) {
        let budget = Budget::default();
        for target in self.targets(trigger) {
            if self.tree.typed(target, &self.typed).is_none() {
                let default = self.result(target, Rule::Default, &budget);
                self.tree.set_typed(target, default, &mut self.typed);
            }
        }
    }

    /// The paths that these questions trigger, item by item, with the form's first item last.
    /// Each item is fired in its turn, and so sees the results of those before it.
    fn triggered_by(&self, changed: &[String]) -> Vec<Vec<String>> {
        let mut by_item: BTreeMap<usize, BTreeSet<String>> = BTreeMap::new();
        for trigger in changed.iter().filter_map(|path| self.tree.place(path)) {
            for target in self.targets(trigger) {
                by_item.entry(target.item).or_default().insert(self.tree.path(target));
            }
        }
        by_item.into_values().rev().map(Vec::from_iter).collect()
    }

    /// Where triggers run in a circle, a pass comes to one of them before the answer that fires it.
    pub(super) fn fire_missed_triggers(&mut self) {
        let tree = &self.tree;
        let is_typed = |place: Place| tree.typed(place, &self.typed).is_some();
        let is_answered = |place: Place| is_typed(place) && tree.state(place).answer.is_some();
        let was_missed = |&target: &Place| {
            let triggers = tree.compiled(target).triggers.iter();
            let mut triggers = triggers.flat_map(|&trigger| tree.places(trigger, target.row));
            triggers.any(is_answered) && tree.state(target).shown && !is_typed(target)
        };
        let missed: Vec<Place> = tree.all_places().filter(was_missed).collect();
        let budget = Budget::default();
        for &target in &missed {
            let answer = self.result(target, Rule::Calculation, &budget);
            self.tree.set_typed(target, answer, &mut self.typed);
        }
        if !missed.is_empty() {
            self.recompute();
        }
    }

    /// In Collect, an answer typed over a calculation lasts until one of its inputs changes.
    pub(super) fn forget_typed_over(&mut self, changed: Place) {
        let program = self.tree.program.clone();
        let can_be_typed_over = |item: usize| {
            let compiled = &program.items[item];
            compiled.rule(Rule::Calculation).is_some()
                && !compiled.is_fixed()
                && !compiled.keeps(Rule::Calculation)
        };
        if !self.follows_collect() || !(0..program.items.len()).any(can_be_typed_over) {
            return;
        }
        // A row that comes or goes changes nothing inside the other rows.
        let is_in_changed = |item: usize| {
            let repeat_of = |&item: &usize| program.items[item].repeat;
            std::iter::successors(Some(item), repeat_of).any(|it| it == changed.item)
        };
        let recalculated = program.recalculated_by(changed.item).into_iter();
        for item in recalculated.filter(|&item| can_be_typed_over(item) && !is_in_changed(item)) {
            for place in self.tree.places(item, changed.row) {
                if self.tree.typed(place, &self.typed).is_some() {
                    let row = self.tree.typed_row_mut(place.row, &mut self.typed);
                    row.remove(&program.items[item].item.name);
                }
            }
        }
    }

    /// Collect works a default out once, when the form opens and has only its other defaults.
    pub(super) fn fix_opening_defaults(&mut self) {
        if self.unfixed_defaults(ROOT).is_empty() {
            return;
        }
        self.recompute_on_opening();
        self.typed.clear();
        self.fix_row_defaults(ROOT);
        self.opening_defaults = std::mem::take(&mut self.typed);
    }

    /// Fixes a row's defaults as they are now, and tells whether it had any left to fix.
    ///
    /// That is done when the row is added. A counted row is there before the technician reaches
    /// it, so its defaults follow the other answers until it is first typed in.
    pub(super) fn fix_row_defaults(&mut self, row: usize) -> bool {
        let places = self.unfixed_defaults(row);
        let budget = Budget::default();
        for &place in &places {
            let answer = self.result(place, Rule::Default, &budget);
            self.tree.set_typed(place, answer, &mut self.typed);
        }
        !places.is_empty()
    }

    /// In Survey123 there are none: there, a default follows the answers that it reads.
    fn unfixed_defaults(&self, row: usize) -> Vec<Place> {
        let is_unfixed = |&place: &Place| {
            let compiled = self.tree.compiled(place);
            compiled.reads_answers(Rule::Default)
                && compiled.rule(Rule::Calculation).is_none()
                && compiled.triggers.is_empty()
                && self.tree.typed(place, &self.typed).is_none()
        };
        self.tree.level(row).filter(|_| self.follows_collect()).filter(is_unfixed).collect()
    }

    fn read(&self, place: Place, typed: Option<&Answer>) -> Option<Answer> {
        Evaluator::new(&self.tree, &self.context, &Budget::default(), place).read(typed?).ok()?
    }

    fn result(&self, place: Place, rule: Rule, budget: &Budget) -> Option<Answer> {
        let expr = self.tree.compiled(place).rule(rule)?;
        Evaluator::new(&self.tree, &self.context, budget, place).result(expr).ok()?.answer
    }

    fn follows_collect(&self) -> bool {
        self.form().dialect == AuthoringApp::Collect
    }
}
