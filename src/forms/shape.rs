//! The check that a server makes of a report's answers. It evaluates no expression.

use std::collections::{HashMap, HashSet};

use super::answer::{item_path, row_path};
use super::model::level;
use super::{Answer, Answers, Form, Item, Kind};
use crate::common::{FileId, MediaType};

/// The first answer that does not fit its form.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{path}: {cause}")]
pub struct ShapeError {
    pub path: String,
    pub cause: &'static str,
}

type FileTypes<'a> = &'a dyn Fn(FileId) -> Option<MediaType>;

impl Form {
    /// Checks that every answer names a question and is of its type.
    ///
    /// `file_type` knows the report's files, and no others.
    pub fn check_shape(
        &self,
        answers: &Answers,
        file_type: impl Fn(FileId) -> Option<MediaType>,
    ) -> Result<(), ShapeError> {
        self.check_rows(&self.items, [(String::new(), answers)], &file_type)
    }

    fn check_rows<'a>(
        &self,
        items: &[Item],
        rows: impl IntoIterator<Item = (String, &'a Answers)>,
        file_type: FileTypes<'_>,
    ) -> Result<(), ShapeError> {
        let items: HashMap<&str, &Item> = level(items).map(|item| (&*item.name, item)).collect();
        for (row, answers) in rows {
            for (name, answer) in answers {
                let path = item_path(&row, name);
                let Some(item) = items.get(name.as_str()) else {
                    return Err(ShapeError { path, cause: "the form has no such question" });
                };
                if let Some(cause) = self.misfit(item, answer, file_type) {
                    return Err(ShapeError { path, cause });
                }
                if item.kind == Kind::Repeat {
                    let paths = (1..).map(|number| row_path(&path, number));
                    let rows: Vec<_> = paths.zip(answer.rows()).collect();
                    self.check_rows(&item.items, rows, file_type)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn misfit(
        &self,
        item: &Item,
        answer: &Answer,
        types: FileTypes<'_>,
    ) -> Option<&'static str> {
        use Kind::*;
        match (item.kind, answer) {
            (Integer, Answer::Number(number)) => number.whole().err().map(|_| "not a whole number"),
            (Decimal | Range | Calculate, Answer::Number(_))
            | (Text | Barcode | Geopoint | Acknowledge | Calculate, Answer::Text(_))
            | (Date | Time | DateTime, Answer::Text(_))
            | (Repeat, Answer::Rows(_)) => None,
            // In JSON, an empty list of rows is the same as an empty list of names.
            (Repeat, Answer::List(names)) if names.is_empty() => None,
            (Rank, Answer::List(names)) if HashSet::<_>::from_iter(names).len() < names.len() => {
                Some("a choice is ranked twice")
            }
            (SelectOne, Answer::Text(_)) | (SelectMultiple | Rank, Answer::List(_)) => {
                let listed =
                    |name: &String| self.choices(item).iter().any(|choice| choice.name == *name);
                let fits = item.choices_from.is_some() || answer.names().iter().all(listed);
                (!fits).then_some("not one of its choices")
            }
            (Image | Signature | File, Answer::List(ids)) => {
                ids.iter().find_map(|id| match id.parse().ok().and_then(types) {
                    None => Some("names a file that is not in the report"),
                    Some(media) if item.kind != File && !media.is_image() => Some("not a picture"),
                    Some(_) => None,
                })
            }
            _ => Some("the answer is of the wrong type"),
        }
    }
}
