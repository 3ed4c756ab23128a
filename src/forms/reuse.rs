//! Taking a finished report's answers up again.

use super::model::level;
use super::{Answer, Answers, Form, Item, Kind};

impl Form {
    /// A finished report's answers, with each blank marked as cleared so that no default fills it.
    pub fn keeping_blanks(&self, mut answers: Answers) -> Answers {
        keep_blanks(&self.items, &mut answers);
        answers
    }

    /// Those of an earlier visit's answers that a new report on this form can start from.
    ///
    /// What shows that someone was there on the day is never taken: files, signatures, dates, times,
    /// positions and acknowledgements. Nor is an answer that no longer fits its question.
    pub fn starting_from(&self, earlier: &Answers) -> Answers {
        reusable(self, &self.items, earlier)
    }
}

fn reusable(form: &Form, items: &[Item], earlier: &Answers) -> Answers {
    let take = |item: &Item| {
        let answer = earlier.get(&item.name)?;
        let answer = if item.kind == Kind::Repeat {
            Answer::Rows(answer.rows().iter().map(|row| reusable(form, &item.items, row)).collect())
        } else {
            let fits = form.misfit(item, answer, &|_| None).is_none();
            (is_typed(item) && outlasts_the_visit(item.kind) && fits).then(|| answer.clone())?
        };
        Some((item.name.clone(), answer))
    };
    level(items).filter_map(take).collect()
}

fn outlasts_the_visit(kind: Kind) -> bool {
    use Kind::{Barcode, Decimal, Integer, Range, Text};
    kind.has_choices() || matches!(kind, Text | Integer | Decimal | Range | Barcode)
}

fn keep_blanks(items: &[Item], answers: &mut Answers) {
    for item in level(items) {
        match answers.get_mut(&item.name) {
            Some(Answer::Rows(rows)) => {
                rows.iter_mut().for_each(|row| keep_blanks(&item.items, row));
            }
            None if item.kind.is_question() && item.default.is_some() && is_typed(item) => {
                answers.insert(item.name.clone(), "".into());
            }
            _ => {}
        }
    }
}

/// Whether its answer is the technician's own, and not one that the form works out.
fn is_typed(item: &Item) -> bool {
    item.calculation.is_none() && item.read_only.is_none()
}
