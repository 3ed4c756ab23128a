//! Reading a technician's changes, a page at a time, and the cursor that keeps their place.
//!
//! Records are sent as they are now, so a page may repeat something but can never be stale.

use std::collections::HashSet;

use rusqlite::Result;

use super::history::{self, HistoryPosition, HistoryPull};
use super::{nearest, stock};
use crate::common::Time;
use crate::protocol::{Changes, Cursor};
use crate::server::records::asset_history::{self, Asset};
use crate::server::records::devices::Actor;
use crate::server::records::feed::{self, Change, Kind};
use crate::server::records::jobs::{self, JobRow};
use crate::server::records::messages::{self, MessageRow};
use crate::server::records::{attendance, catalogue, contacts, copies, documents, ledger};
use crate::server::storage::database::{HistoryPoint, Tx, head, history_has};
use crate::work::WantedVisit;

/// With more jobs and parts than this to send, the nearest jobs go ahead in a short page.
const LONG_BACKLOG: usize = 300;
/// The most jobs in that page: under a second's worth on the slowest link.
const SHORT_PAGE: usize = 150;
/// The text in a page. Even if all of it needs escaping, the reply stays within its limit.
const PAGE_BYTES: usize = 4 << 20;
/// What a message adds to a page apart from its words. One job may bring hundreds.
const MESSAGE_OVERHEAD: usize = 200;
/// In a cursor, what comes after this is the device's place among earlier visits.
const HISTORY_MARK: char = 'h';

/// What a cursor says.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct PullPosition {
    /// The head of the history when the cursor was made. While the history still has that point,
    /// no restore has lost a receipt that the device was given.
    made: HistoryPoint,
    /// The device has the forms and the van's stock up to here. Both go ahead of the feed: its jobs
    /// may need the forms, and a quantity must come with the receipts that it includes.
    ahead: i64,
    /// The device has the feed up to here.
    pub(crate) read: i64,
    /// During a first pull, where the history stood when it began. The device has never seen
    /// anything as it was before that, so it needs no news of what was over by then.
    began: i64,
    /// `None` for a device that has never asked for earlier visits, and is sent `histories`.
    history: Option<HistoryPosition>,
}

impl PullPosition {
    /// `None` for a cursor that this history did not make.
    pub(crate) fn check(tx: &Tx<'_>, cursor: Option<&Cursor>) -> Result<Option<Self>> {
        let Some(Cursor(text)) = cursor else {
            return Ok(Some(Self { began: head(tx)?.seq, ..Self::default() }));
        };
        let Some(position) = Self::parse(text) else { return Ok(None) };
        Ok(history_has(tx, position.made)?.then_some(position))
    }

    fn parse(text: &str) -> Option<Self> {
        let mut parts = text.splitn(2, HISTORY_MARK);
        let numbers = parts.next()?.splitn(6, '.').map(|digits| i64::from_str_radix(digits, 16));
        let [seq, mark, ahead, read, began] = match numbers.collect::<Result<Vec<_>, _>>().ok()?[..]
        {
            [seq, mark] => [seq, mark, seq, seq, 0],
            [seq, mark, ahead, read, began] => [seq, mark, ahead, read, began],
            _ => return None,
        };
        let history = match parts.next() {
            Some(text) => Some(HistoryPosition::parse(text, seq)?),
            None => None,
        };
        Some(Self { made: HistoryPoint { seq, mark }, ahead, read, began, history })
    }

    /// From now on the device is sent earlier visits, also in reply to a held request.
    pub(crate) fn begin_history(&mut self, tx: &Tx<'_>) -> Result<()> {
        if self.history.is_none() {
            self.history = Some(HistoryPosition::beginning_at(head(tx)?.seq));
        }
        Ok(())
    }

    fn has_read_feed(self) -> bool {
        self.read == self.made.seq && self.ahead == self.made.seq
    }

    pub(crate) fn is_caught_up(self) -> bool {
        let has_read_history =
            self.history.is_none_or(|it| it == HistoryPosition::at(self.made.seq));
        self.has_read_feed() && has_read_history
    }
}

impl From<PullPosition> for Cursor {
    fn from(position: PullPosition) -> Self {
        let PullPosition { made: HistoryPoint { seq, mark }, ahead, read, began, history } =
            position;
        let mut text = if position.has_read_feed() {
            format!("{seq:x}.{mark:x}")
        } else {
            format!("{seq:x}.{mark:x}.{ahead:x}.{read:x}.{began:x}")
        };
        if let Some(history) = history {
            text.push(HISTORY_MARK);
            text += &history.text(seq);
        }
        Self(text)
    }
}

/// One reply's changes.
pub(crate) struct Page {
    pub(crate) changes: Changes,
    pub(crate) next: PullPosition,
    pub(crate) more: bool,
}

/// Builds one page.
pub(crate) struct Pull<'a> {
    tx: &'a Tx<'a>,
    technician: i64,
    device: i64,
    /// Devices do not keep jobs that were finished before this.
    expired: Time,
    changes: Changes,
    bytes: usize,
    jobs_sent: HashSet<i64>,
    histories_sent: HashSet<Asset>,
}

impl<'a> Pull<'a> {
    pub(crate) fn new(tx: &'a Tx<'a>, actor: Actor, expired: Time) -> Self {
        Self {
            tx,
            technician: actor.technician,
            device: actor.device,
            expired,
            changes: Changes::default(),
            bytes: 0,
            jobs_sent: HashSet::new(),
            histories_sent: HashSet::new(),
        }
    }

    pub(crate) fn page(
        mut self,
        from: PullPosition,
        limit: usize,
        wanted: &[WantedVisit],
    ) -> Result<Page> {
        let made = head(self.tx)?;
        let new_forms = catalogue::forms_after(self.tx, from.ahead)?;
        let new_stock = stock::changes_after(self.tx, self.technician, self.device, from.ahead)?;
        let ahead_waits = limit == 0 && (!new_forms.is_empty() || new_stock.is_some());
        if !ahead_waits {
            self.changes.stock = new_stock;
            self.changes.forms = new_forms;
        }
        let waiting =
            feed::after(self.tx, self.technician, from.read, limit.max(LONG_BACKLOG) + 1)?;
        let bulky = waiting.iter().filter(|change| matches!(change.kind, Kind::Job | Kind::Part));
        if from.has_read_feed() && bulky.count() > LONG_BACKLOG {
            self.add_nearest_jobs(from, limit.min(SHORT_PAGE))?;
        }
        let mut read = from.read;
        // A short page of the nearest jobs holds nothing else.
        let room = if self.jobs_sent.is_empty() { limit } else { 0 };
        for &change in waiting.iter().take(room) {
            self.add(change, from)?;
            read = change.seq;
            if self.bytes > PAGE_BYTES {
                break;
            }
        }
        let feed_waits = waiting.last().is_some_and(|last| last.seq > read);
        let mut next = PullPosition {
            made,
            ahead: if ahead_waits { from.ahead } else { made.seq },
            read: if feed_waits { read } else { made.seq },
            ..from
        };
        if !feed_waits && let Some(position) = from.history {
            let rest = self.add_earlier_visits(position, limit, wanted)?;
            next.history = Some(rest.unwrap_or(HistoryPosition::at(made.seq)));
        }
        Ok(Page { changes: self.changes, next, more: !next.is_caught_up() })
    }

    /// If some are left for the next page, it gives the position to go on from.
    fn add_earlier_visits(
        &mut self,
        from: HistoryPosition,
        limit: usize,
        wanted: &[WantedVisit],
    ) -> Result<Option<HistoryPosition>> {
        // A job must never wait for history to cross the link with it.
        let room = if self.jobs_sent.is_empty() { limit } else { 0 };
        if room > 0 {
            self.changes.whole_visits = history::whole_visits(self.tx, self.technician, wanted)?;
        }
        HistoryPull::new(self.tx, self.technician, &mut self.changes).page(from, room)
    }

    fn add_nearest_jobs(&mut self, from: PullPosition, count: usize) -> Result<()> {
        let nearest = nearest::jobs(self.tx, self.technician, from.read, count)?;
        nearest.into_iter().try_for_each(|n| self.add_job(jobs::get(self.tx, n)?, from))
    }

    fn add(&mut self, change: Change, from: PullPosition) -> Result<()> {
        let Change { seq, kind, record } = change;
        let is_before_first_pull = seq <= from.began;
        match kind {
            Kind::Job => {
                let job = jobs::get(self.tx, record)?;
                let has_expired = job.finished_at.is_some_and(|at| at < self.expired);
                if !job.is_of(self.technician) {
                    self.changes.removed_jobs.push(job.id);
                } else if !(is_before_first_pull && has_expired) {
                    self.add_job(job, from)?;
                }
            }
            Kind::Status | Kind::History if is_before_first_pull => {}
            Kind::History if from.history.is_none() => {
                if let Some(asset) =
                    asset_history::asset_of_open_job(self.tx, self.technician, record)?
                {
                    self.add_asset_history(asset)?;
                }
            }
            // These are read a second time, behind the jobs.
            Kind::History | Kind::CrewTime => {}
            Kind::Status if self.jobs_sent.contains(&record) => {}
            Kind::Status => {
                if let Some((job, status)) = jobs::status_for(self.tx, record, self.technician)? {
                    self.changes.statuses.entry(status).or_default().push(job);
                }
            }
            // A first pull has had it with its job.
            Kind::Message if is_before_first_pull => {}
            Kind::Message => {
                let message = messages::get(self.tx, record)?;
                let job = jobs::get(self.tx, message.job)?;
                if job.is_of(self.technician) && !self.jobs_sent.contains(&job.n) {
                    self.add_message(message, &job);
                }
            }
            Kind::Attendance => {
                let period = attendance::get(self.tx, record)?.attendance;
                let has_expired = period.period.ended_at.is_some_and(|at| at < self.expired);
                if !(is_before_first_pull && has_expired) {
                    self.bytes += period.reason.len();
                    self.changes.attendance.push(period);
                }
            }
            Kind::Contact => {
                let contact = contacts::get(self.tx, record)?;
                let id = contact.id;
                match contact.seen_by(self.technician) {
                    Some(contact) => {
                        self.bytes += contacts::contact_bytes(&contact.details);
                        self.changes.contacts.push(contact);
                    }
                    None => self.changes.removed_contacts.push(id),
                }
            }
            Kind::Part => match catalogue::part(self.tx, record)? {
                (_, Some(part)) => {
                    self.bytes += part.sku.len() + part.name.len() + part.barcode.len();
                    self.changes.parts.push(part);
                }
                (sku, None) => self.changes.removed_parts.push(sku),
            },
            Kind::Stock => {}
            Kind::PartAnswer => {
                self.changes.part_answers.extend(stock::part_answer(self.tx, record)?);
            }
            Kind::Copy => {
                let status = copies::get(self.tx, record)?.status(self.tx)?;
                self.bytes += status.detail.len();
                self.changes.copies.push(status);
            }
            Kind::Decision => {
                let decision = ledger::decision(self.tx, record)?;
                self.bytes += decision.as_ref().map_or(0, |decision| decision.note.len());
                self.changes.decisions.extend(decision);
            }
        }
        Ok(())
    }

    fn add_message(&mut self, message: MessageRow, job: &JobRow) {
        self.bytes += message.from.len() + message.text.len() + MESSAGE_OVERHEAD;
        self.changes.messages.push(message.into_message(job, self.technician));
    }

    fn add_job(&mut self, job: JobRow, from: PullPosition) -> Result<()> {
        self.jobs_sent.insert(job.n);
        if from.history.is_none() && job.status.is_open() && !job.work.asset.is_empty() {
            self.add_asset_history(Asset { name: job.work.asset.clone(), contact: job.contact })?;
        }
        // The device may never have had this job, or may have cleared it out.
        for message in messages::latest(self.tx, job.n)? {
            self.add_message(message, &job);
        }
        let documents = documents::sent_with(self.tx, &job)?;
        self.bytes += documents.iter().map(documents::document_bytes).sum::<usize>();
        let mut job = job.into_job(self.tx, self.technician)?;
        job.documents = documents;
        self.bytes += jobs::job_bytes(&job);
        self.changes.jobs.push(job);
        Ok(())
    }

    fn add_asset_history(&mut self, asset: Asset) -> Result<()> {
        if self.histories_sent.insert(asset.clone())
            && let Some(history) = asset_history::latest(self.tx, &asset)?
        {
            self.bytes += history.visits.iter().map(|visit| visit.notes.len()).sum::<usize>();
            self.changes.histories.push(history);
        }
        Ok(())
    }
}
