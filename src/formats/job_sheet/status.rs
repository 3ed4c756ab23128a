//! Whether a row is open, finished or cancelled.
//!
//! A sheet says so in a column of statuses, or in a column such as "Done" or "Date closed". A word
//! that could mean either is asked about.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::words::is_blank;
use super::written;
use crate::formats::table::{Cells, Table, field_name, key};
use crate::language::phrase;
use crate::work::OrderStatus;

const WORDS: [(OrderStatus, &str); 3] = [
    (
        OrderStatus::Open,
        "open opened new to_do not_started pending planned booked confirmed scheduled rescheduled \
         unscheduled assigned unassigned allocated unallocated dispatched accepted approved \
         released ready active ongoing outstanding overdue reopened started in_progress \
         work_in_progress wip en_route on_the_way travelling traveling on_site open_scheduled \
         open_unscheduled open_in_progress appr inprg wsch جديد مفتوح مجدول قيد_التنفيذ",
    ),
    (
        OrderStatus::Finished,
        "finished done complete completed closed close resolved invoiced billed paid posted \
         archived signed_off work_complete work_completed job_complete closed_complete \
         closed_completed closed_posted open_completed comp teco clsd مكتمل منجز مغلق منتهي",
    ),
    (
        OrderStatus::Cancelled,
        "cancelled canceled cancel called_off void voided withdrawn deleted duplicate \
         not_required no_longer_required closed_cancelled closed_canceled cancelled_by_customer \
         canceled_by_customer customer_cancelled customer_canceled can ملغي ملغاة",
    ),
];

static USUAL: LazyLock<HashMap<String, OrderStatus>> = LazyLock::new(|| {
    let meanings = WORDS.iter().flat_map(|(meaning, words)| {
        words.split_whitespace().map(move |word| (key(word), *meaning))
    });
    meanings.collect()
});

pub(super) fn is_known(word: &str) -> bool {
    USUAL.contains_key(&key(word))
}

/// A column that was not read, though most of its words are statuses and some work in it is over.
pub(super) fn overlooked_column(table: &Table) -> Option<&str> {
    // "Paid" and the like are as often said of an invoice.
    const OVER: [&str; 6] = ["closed", "completed", "complete", "done", "cancelled", "canceled"];
    /// A column with more different values than this holds no statuses.
    const MOST_WORDS: usize = 30;
    table.unread_columns().find_map(|(heading, cells)| {
        let mut words = HashSet::new();
        for cell in cells.filter(|cell| !cell.is_empty()) {
            words.insert(cell);
            if words.len() > MOST_WORDS {
                return None;
            }
        }
        let known = words.iter().filter(|word| is_known(word)).count();
        let has_ended_work = words.iter().any(|word| OVER.contains(&key(word).as_str()));
        (has_ended_work && known * 2 > words.len()).then_some(heading)
    })
}

/// What a cell says in a column such as "Done" or "Date closed".
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    No,
    Yes,
    Date,
}

impl Mark {
    fn parse(cell: &str) -> Option<Self> {
        const YES: [&str; 10] = ["yes", "y", "true", "1", "x", "✓", "✔", "✔️", "✅", "☑"];
        const NO: [&str; 4] = ["no", "n", "false", "0"];
        /// Databases write these where there is no date.
        const NO_DATES: [&str; 6] = ["0000-", "0001-", "1899-", "1900-", "1970-01-01", "9999-"];
        // A column "% Complete" holds 40% as text, and 0.4 in a workbook.
        if let Some(percent) = cell.strip_suffix('%').and_then(|it| it.trim().parse::<f64>().ok()) {
            return Some(if percent >= 100.0 { Self::Yes } else { Self::No });
        }
        if cell.parse::<f64>().is_ok_and(|part| (0.0..1.0).contains(&part)) {
            return Some(Self::No);
        }
        let word = word_key(cell);
        let usual = USUAL.get(&word);
        if YES.contains(&word.as_str()) || usual.is_some_and(|it| *it != OrderStatus::Open) {
            return Some(Self::Yes);
        }
        let is_no_date = NO_DATES.iter().any(|start| cell.starts_with(start));
        if NO.contains(&word.as_str()) || usual.is_some() || is_blank(cell) || is_no_date {
            return Some(Self::No);
        }
        written::has_date(cell).then_some(Self::Date)
    }

    fn read(cells: &mut Cells<'_>, field: &str) -> Option<Self> {
        let mark = Self::parse(&cells.date(field)?);
        if mark.is_none() {
            let cause = phrase!("sheet-not-a-mark", field = field_name(field));
            cells.refuse(&[field], cause);
        }
        mark
    }
}

pub(super) fn is_ticked_or_dated(cell: &str) -> bool {
    matches!(Mark::parse(cell), Some(Mark::Yes | Mark::Date))
}

/// The office's own words, which go before the usual ones.
pub(super) struct Statuses(HashMap<String, OrderStatus>);

/// A word as it is compared. A sign such as a tick has no letters, and is compared as it is.
fn word_key(word: &str) -> String {
    Some(key(word)).filter(|key| !key.is_empty()).unwrap_or_else(|| word.trim().into())
}

impl Statuses {
    pub(super) fn new(own: &[(String, OrderStatus)]) -> Self {
        Self(own.iter().map(|(word, meaning)| (word_key(word), *meaning)).collect())
    }

    pub(super) fn read(&self, cells: &mut Cells<'_>) -> Option<OrderStatus> {
        let mut status = self.read_word(cells);
        if status.is_some_and(|status| status != OrderStatus::Open) {
            return status;
        }
        // A job that was reopened may keep the date on which it was first closed.
        let is_said_to_be_open = cells.unchecked("status").is_some_and(|word| !is_blank(word));
        for (field, meaning) in
            [("cancelled", OrderStatus::Cancelled), ("finished", OrderStatus::Finished)]
        {
            match Mark::read(cells, field) {
                Some(Mark::Date) if is_said_to_be_open => {}
                Some(Mark::Yes | Mark::Date) => return Some(meaning),
                Some(Mark::No) => status = Some(OrderStatus::Open),
                None => {}
            }
        }
        status
    }

    fn read_word(&self, cells: &mut Cells<'_>) -> Option<OrderStatus> {
        let word = cells.name("status")?;
        let key = word_key(&word);
        // Some systems number their statuses, as in "5 - Closed".
        let unnumbered = key.trim_start_matches(|c: char| c.is_ascii_digit());
        let meaning = self.0.get(&key).or_else(|| USUAL.get(unnumbered)).copied();
        let meaning = meaning.or(matches!(&*word, "" | "-").then_some(OrderStatus::Open));
        if meaning.is_none() {
            let cause = phrase!("sheet-unknown-status", word);
            cells.refuse_row(cause, "");
        }
        meaning
    }
}
