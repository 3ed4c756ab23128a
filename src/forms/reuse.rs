//! Taking a finished report's answers up again.

use super::model::level;
use super::{Answer, Answers, Form, Item};

impl Form {
    /// A finished report's answers, with each blank marked as cleared so that no default fills it.
    pub fn keeping_blanks(&self, mut answers: Answers) -> Answers {
        keep_blanks(&self.items, &mut answers);
        answers
    }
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
