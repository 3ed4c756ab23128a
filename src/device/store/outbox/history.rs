//! What has happened to each outbox item. It is stored as codes, and put into words when it is read.

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::common::{Now, Time};
use crate::db::{self, Json};
use crate::device::store::Result;
use crate::language::{Phrase, ToPhrase, phrase};
use crate::outbox::ItemError;
use crate::work::{HistoryEntry, Reason};

/// One step in an item's history.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    NotConfirmed(ItemError),
    Confirmed,
    Conflict(Reason),
    Rejected(Reason),
    AcceptedByOffice,
    DismissedByOffice,
    ReturnedByOffice,
    LeftToOffice,
    Replaced,
    Withdrawn,
    /// A file was taken off its report.
    LeftOutOfReport,
    SendingAgain,
}

impl ToPhrase for Event {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::NotConfirmed(error) => phrase!("item-event-not-confirmed", error = error.label()),
            Self::Confirmed => phrase!("item-event-confirmed"),
            Self::Conflict(reason) => phrase!("item-event-conflict", reason = reason.label()),
            Self::Rejected(reason) => phrase!("item-event-rejected", reason = reason.label()),
            Self::AcceptedByOffice => phrase!("item-event-accepted"),
            Self::DismissedByOffice => phrase!("item-event-dismissed"),
            Self::ReturnedByOffice => phrase!("item-event-returned"),
            Self::LeftToOffice => phrase!("item-event-left-to-office"),
            Self::Replaced => phrase!("item-event-replaced"),
            Self::Withdrawn => phrase!("item-event-withdrawn"),
            Self::LeftOutOfReport => phrase!("item-event-dropped"),
            Self::SendingAgain => phrase!("item-event-recalled"),
        }
    }
}

/// Adds to an item's history, unless that would only repeat its last event.
pub(super) fn add(db: &Connection, sequence: u32, event: Event, now: &Now) -> Result<()> {
    let sql =
        "SELECT step, event = ? AS is_repeat FROM history WHERE sequence = ? ORDER BY step DESC";
    let last = db::one(db, sql, (Json(event), sequence), |row| {
        Ok((row.get::<_, u32>("step")?, row.get("is_repeat")?))
    })?;
    let (last_step, is_repeat) = last.unwrap_or((0, false));
    if !is_repeat {
        let sql = "INSERT INTO history (sequence, step, at, event) VALUES (?, ?, ?, ?)";
        db::run(db, sql, (sequence, last_step + 1, now.time().millis(), Json(event)))?;
    }
    Ok(())
}

/// An item's history in words, oldest first.
pub(super) fn read(db: &Connection, sequence: u32) -> Result<Vec<HistoryEntry>> {
    let sql = "SELECT at, event FROM history WHERE sequence = ? ORDER BY step";
    Ok(db::rows(db, sql, [sequence], |row| {
        let event: Event = Json::at(row, "event")?;
        Ok(HistoryEntry { at: Time::from_millis(row.get("at")?), words: event.to_phrase() })
    })?)
}

/// Whether the item was given up. A salvage asks this when the item's own row is lost.
pub(crate) fn shows_withdrawal(db: &Connection, sequence: u32) -> Result<bool> {
    let sql = "SELECT 1 FROM history WHERE sequence = ? AND event IN (?, ?)";
    Ok(db::exists(db, sql, (sequence, Json(Event::Withdrawn), Json(Event::LeftOutOfReport)))?)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::db::Mode;
    use crate::device::store::schema::MIGRATIONS;

    #[test]
    fn each_sort_of_sentence_that_format_1_stored_reads_the_same() {
        let sentences = [
            "Not confirmed: interrupted while sending",
            "Not confirmed: this terminal's clock is wrong",
            "Confirmed by the server",
            "Conflict: the office cancelled this job",
            "Rejected: a rule at the office forbids it",
            "Accepted by the office",
            "Dismissed by the office",
            "Returned by the office",
            "Left to the office",
            "Replaced by a correction",
            "Withdrawn",
            "No longer part of its report",
            "The server may have lost it; sending it again",
        ];
        let db = db::open(Path::new(":memory:"), Mode::Create, None, &MIGRATIONS[..1]).unwrap();
        db.pragma_update(None, "foreign_keys", false).unwrap();
        for (step, words) in sentences.iter().enumerate() {
            let sql = "INSERT INTO history (sequence, step, at, words) VALUES (1, ?, 0, ?)";
            db.execute(sql, (step, words)).unwrap();
        }
        db.execute_batch(MIGRATIONS[1]).unwrap();
        let history = read(&db, 1).unwrap();
        assert_eq!(Vec::from_iter(history.iter().map(|entry| entry.words.to_string())), sentences);
        assert!(shows_withdrawal(&db, 1).unwrap());
    }
}
