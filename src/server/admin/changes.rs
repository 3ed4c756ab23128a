//! Records as other systems read them, in the order of their last change.
//!
//! One listing serves both to read everything and to follow what changes. A record that changes
//! moves to the end, and writes commit one at a time, so a reader who keeps their cursor misses none.

use std::fmt;
use std::str::FromStr;

use rusqlite::{Connection, Row, params};
use serde_json::{Value, json};
use strum::{Display, EnumString};

use super::jobs::SummaryReader;
use super::json::report_json;
use super::messages::MessageSummary;
use super::reports;
use crate::common::Time;
use crate::db::{Text, rows};
use crate::server::records::{contacts, jobs, messages, record_changes};
use crate::server::storage::database::{HistoryPoint, head, history_has, present};
use crate::server::{Database, Error};

/// A page ends early once it holds this much, since one report may have a megabyte.
const PAGE_BYTES: usize = 8 << 20;

/// A kind of record that other systems can read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(in crate::server) enum RecordKind {
    Job,
    Report,
    Message,
    Contact,
}

/// A reader's place. It names the server's history too, so that a restore is noticed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::server) struct ChangeCursor {
    seq: i64,
    history: HistoryPoint,
}

impl fmt::Display for ChangeCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.seq, self.history.seq, self.history.mark)
    }
}

impl FromStr for ChangeCursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let numbers: Result<Vec<i64>, _> = text.split('.').map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[seq, history_seq, mark]) => {
                Ok(Self { seq, history: HistoryPoint { seq: history_seq, mark } })
            }
            _ => Err(()),
        }
    }
}

/// A record as it is after its last change.
#[derive(Debug, Clone)]
pub(in crate::server) struct Change {
    pub(in crate::server) seq: i64,
    pub(in crate::server) kind: RecordKind,
    pub(in crate::server) at: Time,
    pub(in crate::server) record: Value,
}

#[derive(Debug, Clone)]
pub(in crate::server) struct ChangePage {
    pub(in crate::server) records: Vec<Value>,
    pub(in crate::server) cursor: ChangeCursor,
    pub(in crate::server) has_more: bool,
}

impl Database {
    /// Up to `count` records of one kind that have changed since `cursor`, or with none the first.
    pub(in crate::server) fn changes_since(
        &self,
        kind: RecordKind,
        cursor: Option<ChangeCursor>,
        count: usize,
    ) -> Result<ChangePage, Error> {
        self.read(|db| {
            if let Some(cursor) = cursor
                && (!history_has(db, cursor.history)? || cursor.seq > record_changes::latest(db)?)
            {
                return Err(Error::UnknownCursor);
            }
            let mut seq = cursor.map_or(0, |cursor| cursor.seq);
            let sql = "SELECT seq, kind, record, at FROM record_changes
                       WHERE kind = ? AND seq > ? ORDER BY seq";
            let mut query = db.prepare_cached(sql)?;
            let mut later = query.query(params![Text(kind), seq])?;
            let reader = SummaryReader::new(db)?;
            let mut records = Vec::new();
            let mut bytes = 0;
            let has_more = loop {
                let Some(row) = later.next()? else { break false };
                if records.len() == count || bytes > PAGE_BYTES {
                    break true;
                }
                let change = read_change(db, &reader, row)?;
                seq = change.seq;
                bytes += change.record.to_string().len();
                records.push(change.record);
            };
            Ok(ChangePage { records, cursor: ChangeCursor { seq, history: head(db)? }, has_more })
        })
    }
}

/// The first `count` changes of any kind after `seq`.
pub(super) fn after(db: &Connection, seq: i64, count: usize) -> rusqlite::Result<Vec<Change>> {
    let sql = "SELECT seq, kind, record, at FROM record_changes WHERE seq > ? ORDER BY seq LIMIT ?";
    let reader = SummaryReader::new(db)?;
    rows(db, sql, params![seq, count], |row| read_change(db, &reader, row))
}

fn read_change(
    db: &Connection,
    reader: &SummaryReader<'_>,
    row: &Row<'_>,
) -> rusqlite::Result<Change> {
    let kind = Text::at(row, "kind")?;
    let record = match kind {
        RecordKind::Job => {
            let job = present(reader.read(&[row.get("record")?])?.pop())?;
            // These follow the terminals, and change with no change to the job.
            without(json!(job), &["delivered", "last_contact", "responses"])
        }
        RecordKind::Report => report_json(&reports::filed(db, Text::at(row, "record")?)?),
        RecordKind::Message => {
            let message = messages::get(db, row.get("record")?)?;
            without(
                json!(MessageSummary::new(jobs::get(db, message.job)?.number, message)),
                &["unread"],
            )
        }
        RecordKind::Contact => {
            let contact = contacts::get(db, row.get("record")?)?;
            let details = if contact.deleted { Default::default() } else { contact.details };
            json!({
                "ref": contact.id,
                "deleted": contact.deleted,
                "name": details.name,
                "phone": details.phone,
                "email": details.email,
                "address": details.address,
            })
        }
    };
    Ok(Change { seq: row.get("seq")?, kind, at: Time::from_millis(row.get("at")?), record })
}

fn without(mut record: Value, keys: &[&str]) -> Value {
    if let Some(fields) = record.as_object_mut() {
        fields.retain(|key, _| !keys.contains(&key.as_str()));
    }
    record
}
