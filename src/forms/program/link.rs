//! Finds what the names in a rule stand for: an item, a list, or a list's column.

use super::{Flaw, LinkedRule, Program, Rule};
use crate::forms::expr::{Evaluator, Expr, Function, Operator, Pattern, Start, Step};
use crate::forms::{AuthoringApp, Expression, Kind};

pub(super) struct Linker<'a> {
    program: &'a Program,
    /// The item whose rule this is.
    index: usize,
    /// The item that `.` reads, where that would be a cycle.
    own: Option<usize>,
    reads: Vec<usize>,
    flaws: Vec<Flaw>,
}

impl<'a> Linker<'a> {
    pub(super) fn link(
        program: &'a Program,
        index: usize,
        rule: Rule,
        mut expr: Expr,
    ) -> (Option<LinkedRule>, Vec<Flaw>) {
        let own = (rule == Rule::Relevant).then_some(index);
        let mut linker = Self { program, index, own, reads: Vec::new(), flaws: Vec::new() };
        let compiled = &program.items[index];
        linker
            .visit(&mut expr, compiled.item.list.as_deref().filter(|_| rule == Rule::ChoiceFilter));
        let Self { mut reads, mut flaws, .. } = linker;
        // Rows are worked out in order, so a running total may read the row before its own. A
        // calculation that is triggered, or can be typed over, may read the answer as it stands.
        let filtered = |expr: &Expr| matches!(expr, Expr::Path(_, steps) if !steps.is_empty());
        let other_row = compiled.repeat.is_some()
            && (expr.calls(&[Function::IndexedRepeat]) || expr.any(&filtered));
        let typed_over = compiled.item.kind.is_question() && compiled.item.read_only.is_none();
        let may_read_itself = match rule {
            Rule::Calculation => other_row || typed_over || !compiled.item.triggers.is_empty(),
            // A row's default may be what the row before it holds.
            Rule::Default => other_row,
            _ => false,
        };
        if may_read_itself {
            reads.retain(|&read| read != index);
        }
        flaws.dedup();
        let sound = flaws.iter().all(Flaw::is_warning);
        (sound.then_some(LinkedRule { expr, reads }), flaws)
    }

    /// `list` is the list whose choices are being filtered, if any.
    fn visit(&mut self, expr: &mut Expr, list: Option<&str>) {
        if let Some(meant) =
            self.made_by_pyxform(expr, list).or_else(|| self.as_survey123_means(expr, list))
        {
            *expr = meant;
        }
        match expr {
            Expr::Number(_) | Expr::Text(_) | Expr::Pattern(_) => {}
            Expr::Negative(inner) | Expr::Draw { call: inner, .. } => self.visit(inner, list),
            Expr::Chain(first, rest) => {
                if let [(Operator::Equal | Operator::Unequal, right)] = &mut **rest {
                    self.quote(right, first, list);
                }
                self.warn_of_whole_days(first, rest);
                self.visit(first, list);
                rest.iter_mut().for_each(|(_, operand)| self.visit(operand, list));
            }
            Expr::Call(function, arguments) => {
                if *function == Function::Pulldata {
                    self.table(arguments);
                }
                if *function == Function::Regex {
                    self.compile(&mut arguments[1]);
                }
                // It reads that question's list, and not its answer.
                let read = if *function == Function::ChoiceName { 1 } else { arguments.len() };
                let (read, named) = arguments.split_at_mut(read);
                read.iter_mut().for_each(|argument| self.visit(argument, list));
                for name in named.iter().filter_map(Expr::as_item) {
                    self.item(name);
                }
            }
            Expr::Path(start, steps) => self.path(start, steps, list),
        }
    }

    fn compile(&mut self, pattern: &mut Expr) {
        let Some(source) = pattern.as_text() else { return };
        match Pattern::new(source, self.program.form.dialect) {
            Ok(compiled) => *pattern = Expr::Pattern(compiled),
            Err(error) => self.flaws.push(error.into()),
        }
    }

    /// Whoever compares or subtracts two dates with times most likely means the times as well.
    fn warn_of_whole_days(&mut self, first: &Expr, rest: &[(Operator, Expr)]) {
        let has_time = |expr: &Expr| {
            let item = match expr.as_item() {
                Some(name) => self.program.find(name),
                None => expr.is_own_answer().then_some(self.index),
            };
            matches!(expr, Expr::Call(Function::Now, _))
                || item.is_some_and(|item| self.program.items[item].item.kind == Kind::DateTime)
        };
        if self.program.form.dialect == AuthoringApp::Collect
            && let [(operator, second), ..] = rest
            && !matches!(operator, Operator::And | Operator::Or)
            && has_time(first)
            && has_time(second)
        {
            self.flaws.push(Flaw::WholeDays);
        }
    }

    /// What a name stands for that no row of the survey has, but that pyxform adds to a form.
    fn made_by_pyxform(&mut self, expr: &Expr, list: Option<&str>) -> Option<Expr> {
        let names_a_column = match expr {
            Expr::Path(Start::List(_), _) => true,
            Expr::Path(Start::Context, _) => list.is_some(),
            _ => false,
        };
        let name = expr.last_name().filter(|_| !names_a_column)?;
        if self.program.find(name).is_some() {
            return None;
        }
        if name == "instanceID" {
            return Some(Expr::Call(Function::Property, vec![Expr::Text(name.into())]));
        }
        if let Some(earlier) = name.strip_prefix("last-saved#") {
            self.program.find(earlier)?;
            self.flaws.push(Flaw::LastSaved(earlier.into()));
            return Some(Expr::Text(String::new()));
        }
        let repeat = self.program.find(name.strip_suffix("_count")?)?;
        let count = self.program.items[repeat].item.repeat_count.as_ref()?;
        let Expression(count) = count.parse().ok()?;
        // A count that is made from another could lead back to this one.
        let is_a_count = |name: &str| name.ends_with("_count") && self.program.find(name).is_none();
        (!count.any(&|it| it.last_name().is_some_and(is_a_count))).then_some(count)
    }

    /// Survey123 evaluates rules as JavaScript, and so takes things that XPath gives no meaning.
    fn as_survey123_means(&self, expr: &Expr, list: Option<&str>) -> Option<Expr> {
        match expr {
            Expr::Path(Start::Context, steps) => match &**steps {
                [Step::Child(word)] if !self.names_something(word, list) => {
                    match &*word.to_lowercase() {
                        "null" => Some(Expr::Text(String::new())),
                        "true" => Some(Expr::Call(Function::True, Vec::new())),
                        "false" => Some(Expr::Call(Function::False, Vec::new())),
                        _ => None,
                    }
                }
                _ => None,
            },
            // An answer plus words, as in `${first} + ' ' + ${last}`.
            Expr::Chain(first, rest) if rest.iter().all(|(it, _)| *it == Operator::Add) => {
                let operands = || [&**first].into_iter().chain(rest.iter().map(|(_, it)| it));
                let is_words = |text: &str| {
                    !text.contains(|c: char| c.is_ascii_digit())
                        || text.contains(char::is_alphabetic)
                };
                let joins = operands().filter_map(Expr::as_text).any(is_words)
                    && operands().any(|it| matches!(it, Expr::Path(..) | Expr::Call(..)));
                joins.then(|| Expr::Call(Function::Concat, operands().cloned().collect()))
            }
            _ => None,
        }
    }

    fn names_something(&self, word: &str, list: Option<&str>) -> bool {
        match list {
            Some(list) => self.has_column(list, &word.to_lowercase()),
            None => self.program.find(word).is_some(),
        }
    }

    fn path(&mut self, start: &Start, steps: &mut [Step], filtered: Option<&str>) {
        let list = match start {
            Start::Context if steps.is_empty() => return self.reads.extend(self.own),
            Start::Context => filtered,
            Start::Current | Start::Root => None,
            Start::List(name) => Some(name.as_str()).filter(|name| self.has_list(name)),
            Start::Item(name) => {
                let item = self.item(name);
                self.reads.extend(item);
                None
            }
        };
        if matches!(start, Start::List(_)) && list.is_none() {
            return;
        }
        for step in steps {
            match (step, list) {
                (Step::Parent, _) => {}
                (Step::Filter(filter), _) => {
                    // In a filter, `.` is the row or the choice that is being tried.
                    let own = self.own.take();
                    self.visit(filter, list);
                    self.own = own;
                }
                (Step::Child(column), Some(list)) => {
                    *column = column.to_lowercase();
                    self.column(list, column);
                }
                (Step::Child(name), None) => {
                    let item = self.item(name);
                    self.reads.extend(item);
                }
            }
        }
    }

    /// In `${state} = open`, a word that names nothing was meant as text.
    fn quote(&mut self, right: &mut Expr, left: &Expr, list: Option<&str>) {
        let Expr::Path(Start::Context, steps) = right else { return };
        let [Step::Child(word)] = &**steps else { return };
        // In a filter and beside an answer, it is a column that has been misspelt.
        let is_column = list.is_some() && left.as_item().is_some();
        if !is_column && !self.names_something(word, list) && !word.eq_ignore_ascii_case("null") {
            self.flaws.push(Flaw::Unquoted(word.clone()));
            *right = Expr::Text(word.clone());
        }
    }

    fn table(&mut self, arguments: &[Expr]) {
        let Some(table) = arguments[0].as_text().filter(|it| !it.starts_with('@')) else { return };
        let table = table.trim_end_matches(".csv");
        if self.has_list(table) {
            for column in arguments[1..].iter().take(2).filter_map(Expr::as_text) {
                self.column(table, &column.to_lowercase());
            }
        }
    }

    fn item(&mut self, name: &str) -> Option<usize> {
        let found = self.program.find(name);
        if found.is_none() {
            self.flaws.push(Flaw::UnknownName(name.into()));
        }
        found
    }

    fn has_list(&mut self, name: &str) -> bool {
        let found = self.program.form.lists.contains_key(name);
        if !found {
            self.flaws.push(Flaw::UnknownList(name.into()));
        }
        found
    }

    fn column(&mut self, list: &str, column: &str) {
        if !self.has_column(list, column) {
            self.flaws.push(Flaw::UnknownColumn { list: list.into(), column: column.into() });
        }
    }

    fn has_column(&self, list: &str, column: &str) -> bool {
        let mut choices = self.program.form.lists.get(list).into_iter().flatten();
        matches!(column, "name" | "label" | Evaluator::TEXT_ID)
            || choices.any(|it| it.columns.contains_key(column))
    }
}
