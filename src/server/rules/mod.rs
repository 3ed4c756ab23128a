//! Judging commands and applying them.
//!
//! `judge` has the rules that all commands share, and `kinds` has those of each kind of work.
//! `rulings` is what the office can do with a refused command. `after_restore` and `lost_records`
//! make good what a restore has lost.

mod after_restore;
mod case;
mod filing;
mod finding;
mod judge;
mod kinds;
mod lost_records;
mod rule;
mod rulings;

pub(super) use self::after_restore::EarlierAnswers;
pub(super) use self::judge::{Recalled, judge_all};
pub(super) use self::rulings::{accept, check_note, decline};
