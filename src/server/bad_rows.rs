//! A sheet's bad rows, grouped by cause for a person to read.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::fmt;

use crate::language::{Phrase, ToPhrase, phrase, sequence};
use crate::work::BadRow;

/// Bad rows as a message: a few of each cause, the commonest cause first.
#[derive(Debug)]
pub struct BadRows<'a>(pub &'a [BadRow]);

impl BadRows<'_> {
    const CAUSES_SHOWN: usize = 20;
    const ROWS_SHOWN: usize = 5;

    /// How many rows there are. One row may have several faults.
    pub fn count(&self) -> usize {
        self.0.iter().map(|row| row.line).collect::<BTreeSet<_>>().len()
    }

    fn by_cause(&self) -> Vec<Vec<&BadRow>> {
        let mut groups = HashMap::<String, Vec<&BadRow>>::new();
        for row in self.0 {
            groups.entry(row.cause.to_string()).or_default().push(row);
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.iter_mut().for_each(|group| group.sort_by_key(|row| row.line));
        groups.sort_by_cached_key(|group| {
            (Reverse(group.len()), group[0].line, group[0].cause.to_string())
        });
        groups
    }
}

impl ToPhrase for BadRows<'_> {
    fn to_phrase(&self) -> Phrase {
        let groups = self.by_cause();
        let mut lines = Vec::new();
        for group in groups.iter().take(Self::CAUSES_SHOWN) {
            if let [only] = group[..] {
                lines.push(only.to_phrase());
                continue;
            }
            lines.push(phrase!("sheet-rows", count = group.len()).with_detail(&group[0].cause));
            for row in group.iter().take(Self::ROWS_SHOWN) {
                let place = phrase!("sheet-line", line = row.line);
                lines.push(sequence!["  ", place.with_detail(&row.detail)]);
            }
            if let Some(rest @ [.., last]) = group.get(Self::ROWS_SHOWN..) {
                let more = phrase!("sheet-more-rows", count = rest.len(), line = last.line);
                lines.push(sequence!["  ", more]);
            }
        }
        if groups.len() > Self::CAUSES_SHOWN {
            lines.push(phrase!("sheet-more-causes", count = groups.len() - Self::CAUSES_SHOWN));
        }
        Phrase::joined(lines, "\n")
    }
}

impl fmt::Display for BadRows<'_> {
    /// Each line starts with a line break.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { Ok(()) } else { write!(f, "\n{}", self.to_phrase()) }
    }
}
