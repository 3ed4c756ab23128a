//! Reading a sync reply, one receipt and one record at a time.
//!
//! A record that cannot be read is left out and reported, and its neighbours are unharmed.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::sync::{Changes, Cursor, SyncReply};
use super::unread::{Fault, List, Unread};
use crate::common::{JobRef, ServerId, Time};
use crate::work::{JobStatus, Receipt};

/// Twice what a page may hold. A reply with more bad records than this is refused whole.
const MOST_UNREAD: usize = 10_000;

/// A sync reply as a device has read it.
#[derive(Debug, Clone)]
pub struct ReceivedReply {
    /// All that could be read.
    pub reply: SyncReply,
    pub unread: Vec<Unread>,
}

/// A [`SyncReply`] whose records are still text.
#[derive(Deserialize)]
struct RawReply<'a> {
    server_id: ServerId,
    time: Time,
    retention_days: u32,
    cursor: Option<Cursor>,
    #[serde(default)]
    more: bool,
    #[serde(default, borrow)]
    receipts: Vec<&'a RawValue>,
    #[serde(default)]
    repeats: u32,
    #[serde(default, borrow)]
    changes: RawChanges<'a>,
    #[serde(default, borrow)]
    capabilities: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct RawChanges<'a> {
    forms: Vec<&'a RawValue>,
    jobs: Vec<&'a RawValue>,
    statuses: BTreeMap<JobStatus, Vec<&'a RawValue>>,
    removed_jobs: Vec<&'a RawValue>,
    contacts: Vec<&'a RawValue>,
    removed_contacts: Vec<&'a RawValue>,
    histories: Vec<&'a RawValue>,
    parts: Vec<&'a RawValue>,
    removed_parts: Vec<&'a RawValue>,
    stock: Option<&'a RawValue>,
    part_answers: Vec<&'a RawValue>,
    decisions: Vec<&'a RawValue>,
    copies: Vec<&'a RawValue>,
    messages: Vec<&'a RawValue>,
    removed_messages: Vec<&'a RawValue>,
    attendance: Vec<&'a RawValue>,
    removed_attendance: Vec<&'a RawValue>,
    job_histories: Vec<&'a RawValue>,
    visits: Vec<&'a RawValue>,
    whole_visits: Vec<&'a RawValue>,
}

impl ReceivedReply {
    /// Fails only if the reply as a whole has the wrong shape.
    pub fn read(json: &[u8]) -> Result<Self, Fault> {
        let raw: RawReply<'_> = Fault::parse(json, "reply")?;
        let mut reader = RecordReader::default();
        // Capabilities that cannot be read count as none given.
        let capabilities = raw.capabilities.and_then(|it| serde_json::from_str(it.get()).ok());
        let reply = SyncReply {
            server_id: raw.server_id,
            time: raw.time,
            retention_days: raw.retention_days,
            cursor: raw.cursor,
            more: raw.more,
            receipts: reader.receipts(&raw.receipts),
            repeats: raw.repeats,
            changes: reader.changes(raw.changes),
            capabilities,
        };
        if reader.unread.len() > MOST_UNREAD {
            return Err(Fault { path: "changes".into(), cause: "too many bad records".into() });
        }
        Ok(Self { reply, unread: reader.unread })
    }
}

#[derive(Default)]
struct RecordReader {
    unread: Vec<Unread>,
}

impl RecordReader {
    fn changes(&mut self, raw: RawChanges<'_>) -> Changes {
        let mut statuses: BTreeMap<JobStatus, Vec<JobRef>> = BTreeMap::new();
        for (status, refs) in raw.statuses {
            statuses.insert(status, self.each(List::Statuses, &refs));
        }
        Changes {
            forms: self.each(List::Forms, &raw.forms),
            jobs: self.each(List::Jobs, &raw.jobs),
            statuses,
            removed_jobs: self.each(List::RemovedJobs, &raw.removed_jobs),
            contacts: self.each(List::Contacts, &raw.contacts),
            removed_contacts: self.each(List::RemovedContacts, &raw.removed_contacts),
            histories: self.each(List::Histories, &raw.histories),
            parts: self.each(List::Parts, &raw.parts),
            removed_parts: self.each(List::RemovedParts, &raw.removed_parts),
            stock: raw.stock.and_then(|stock| self.one(List::Stock, 0, stock)),
            part_answers: self.each(List::PartAnswers, &raw.part_answers),
            decisions: self.each(List::Decisions, &raw.decisions),
            copies: self.each(List::Copies, &raw.copies),
            messages: self.each(List::Messages, &raw.messages),
            removed_messages: self.each(List::RemovedMessages, &raw.removed_messages),
            attendance: self.each(List::Attendance, &raw.attendance),
            removed_attendance: self.each(List::RemovedAttendance, &raw.removed_attendance),
            job_histories: self.each(List::JobHistories, &raw.job_histories),
            visits: self.each(List::Visits, &raw.visits),
            whole_visits: self.each(List::WholeVisits, &raw.whole_visits),
        }
    }

    fn receipts(&mut self, raw: &[&RawValue]) -> Vec<Receipt> {
        let read = |(index, record): (usize, &&RawValue)| {
            let whole = serde_json::from_str(record.get()).ok();
            whole
                .or_else(|| without_current(record))
                .or_else(|| self.one(List::Receipts, index, record))
        };
        raw.iter().enumerate().filter_map(read).collect()
    }

    fn each<T: DeserializeOwned>(&mut self, list: List, raw: &[&RawValue]) -> Vec<T> {
        raw.iter().enumerate().filter_map(|(index, record)| self.one(list, index, record)).collect()
    }

    fn one<T: DeserializeOwned>(&mut self, list: List, index: usize, raw: &RawValue) -> Option<T> {
        if self.unread.len() > MOST_UNREAD {
            return None;
        }
        match Fault::parse(raw.get().as_bytes(), format_args!("{list}[{index}]")) {
            Ok(record) => Some(record),
            Err(fault) => {
                self.unread.push(Unread::new(list, raw, fault));
                None
            }
        }
    }
}

/// A refusal still counts if only the server's copy of the record, which comes with it, is bad.
fn without_current(receipt: &RawValue) -> Option<Receipt> {
    let mut fields: BTreeMap<String, &RawValue> = serde_json::from_str(receipt.get()).ok()?;
    fields.remove("current")?;
    serde_json::from_str(&serde_json::to_string(&fields).ok()?).ok()
}
