//! Rows that only add up the others.

use std::sync::LazyLock;

use regex::Regex;

use crate::common::text::{pattern, tidy};
use crate::formats::workbook::Record;

/// "Total", "Grand total: 4", "amara Total", "Total for Monday", "4 jobs".
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi)^\(?(?:
            (?:.*[\ -])?
            (?: (?:sub)?totals? | sum | count | totaal | totale | suma | summe | gesamt | итого
              | المجموع | الإجمالي | الاجمالي | 合计 | 合計 )
            (?:\ (?: (?:for|of|number\ of)\ .* | general | général | jobs | orders | work\ orders
                   | hours | cost | value | items | parts | rows | records | count ))?
            (?:[\ :=]+[\d\p{Sc}(][\d\p{Sc}\ .,:)]*(?:\ [a-z]+\)?)?|\ ?:)?
          | [\d,.]+\ (?:jobs?|orders?|items?|parts?|rows?|records?)(?:\ affected|\ selected)?
        )\)?$",
    )
});

/// A count, a sum of money or a number of hours.
static FIGURE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:[-+(]?[\d\p{Sc}][\d\p{Sc} .,:'%)]*h?|#UNCALCULATED|=.+)$"));

/// Drops the rows of totals. `identifier` is the column that identifies a row.
pub(super) fn drop_from(records: &mut Vec<Record>, identifier: Option<usize>) {
    let last_line = records.last().map(|record| record.line);
    records.retain(|record| {
        let identifier = identifier.map_or("", |column| record.cell(column));
        !is_totals(record, identifier, last_line)
    });
}

/// A customer may be called Total, so other words beside a label make the row a job.
fn is_totals(record: &Record, identifier: &str, last_line: Option<u64>) -> bool {
    static ONLY_TOTAL: LazyLock<Regex> =
        LazyLock::new(|| pattern("(?i)^(?:grand |sub-? ?)?totals?(?: ?:.*)?$"));
    if ONLY_TOTAL.is_match(identifier) {
        return true;
    }
    let cells = || record.cells.iter().filter(|cell| !cell.is_empty());
    if !cells().all(|cell| FIGURE.is_match(cell) || is_label(cell)) {
        return false;
    }
    let has_label = cells().any(|cell| is_label(cell));
    let is_last = Some(record.line) == last_line;
    if identifier.is_empty() {
        return has_label || is_last;
    }
    // A count of the rows may stand under their numbers. It cannot be more than there are.
    let is_count = identifier.parse::<u64>().is_ok_and(|count| count < record.line);
    let says_total = || cells().any(|cell| cell.to_lowercase().starts_with("total"));
    is_label(identifier) || (is_last && is_count && has_label && says_total())
}

fn is_label(cell: &str) -> bool {
    LABEL.is_match(&tidy(cell))
}
