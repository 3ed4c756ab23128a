//! The store as the sync task uses it. Each step of the task is one transaction, and none spans a
//! wait for the network.

use std::ops::Range;

use rusqlite::Connection;
use serde_json::value::RawValue;

use super::{capabilities, link, pull, recall, unread};
use crate::common::{CommandId, FileId, Now, Time, Wait};
use crate::db::{self, DataVersion, Json, Text};
use crate::device::store::access::{account, credentials};
use crate::device::store::alerts::watch::Watch;
use crate::device::store::alerts::{rows as alerts, seen_jobs};
use crate::device::store::connection::enlarge_page_cache;
use crate::device::store::history::whole;
use crate::device::store::outbox::history::Event;
use crate::device::store::outbox::queue::{self, Item};
use crate::device::store::outbox::{resolve, snapshot};
use crate::device::store::reports::{codings, files, versions};
use crate::device::store::retention::{clocks, revocation};
use crate::device::store::{Account, Error, Notification, Result, Store, Ticket, Unlocked};
use crate::outbox::graph::Graph;
use crate::outbox::{ItemError, Link, LinkError, Move};
use crate::protocol::{
    Backlog, Capabilities, Changes, Cursor, Feature, Recall, ReceivedReply, Secret, SyncReply,
};
use crate::work::{Command, Decision, Missing, Receipt, Ruling, SeenJob, Verdict, WantedVisit};

/// While polls bring nothing, the time of the last contact is stored only this often.
const QUIET_CONTACT_MILLIS: i64 = 10 * 60 * 1000;

/// One transaction of the sync task.
pub(crate) struct Delivery<'a> {
    db: &'a Connection,
    now: &'a Now,
    folder: Option<&'a Unlocked>,
}

impl Store {
    pub(crate) fn deliver<T>(
        &mut self,
        now: &Now,
        work: impl FnOnce(&Delivery<'_>) -> Result<T>,
    ) -> Result<T> {
        let folder = self.folder.clone();
        self.write(&[Notification::Changed], |db| {
            work(&Delivery { db, now, folder: folder.as_ref() })
        })
    }
}

/// Reading.
impl Delivery<'_> {
    pub(crate) fn account(&self) -> Result<Account> {
        account::load(self.db)
    }

    pub(crate) fn data_version(&self) -> Result<DataVersion> {
        Ok(DataVersion::of(self.db)?)
    }

    pub(crate) fn graph(&self) -> Result<Graph> {
        queue::graph(self.db)
    }

    pub(crate) fn link(&self) -> Result<Link> {
        link::link(self.db)
    }

    pub(crate) fn asked(&self) -> Result<Ticket> {
        Ok(link::tickets(self.db)?.0)
    }

    pub(crate) fn served(&self) -> Result<Ticket> {
        Ok(link::tickets(self.db)?.1)
    }

    pub(crate) fn backlog(&self) -> Result<Option<Backlog>> {
        link::backlog(self.db)
    }

    pub(crate) fn cursor(&self) -> Result<Option<Cursor>> {
        link::cursor(self.db)
    }

    pub(crate) fn recall(&self, commands: &[CommandId]) -> Result<Recall> {
        recall::of(self.db, commands, recall::Records::Unseen)
    }

    pub(crate) fn must_start_over(&self) -> Result<bool> {
        revocation::must_start_over(self.db)
    }

    pub(crate) fn unlodged_recovery_code(&self) -> Result<Option<Secret>> {
        credentials::unlodged_code(self.db)
    }

    pub(crate) fn upload(&self, file: FileId) -> Result<Option<String>> {
        let sql = "SELECT upload FROM files WHERE id = ?";
        Ok(db::one(self.db, sql, [Text(file)], |row| row.get("upload"))?.flatten())
    }

    /// The length of a file as it is uploaded, coded or not. `None` if the file has gone.
    pub(crate) fn upload_length(&self, file: FileId) -> Result<Option<u64>> {
        let sql = "SELECT bytes FROM files WHERE id = ?";
        Ok(db::one(self.db, sql, [Text(file)], |row| row.get("bytes"))?)
    }

    /// The file that is uploaded in this one's place, if it goes in Lepton.
    pub(crate) fn coded_file(&self, file: FileId) -> Result<Option<FileId>> {
        codings::coded_file(self.db, file)
    }

    /// Part of a file as it is uploaded, coded or not.
    pub(crate) fn read_file(&self, file: FileId, range: Range<u64>) -> Result<Vec<u8>> {
        match files::read(self.db, self.coded_file(file)?.unwrap_or(file), range) {
            Err(Error::FileDamaged(_)) => Err(Error::FileDamaged(file)),
            read => read,
        }
    }
}

/// Moving commands. One that has gone (a file taken off its draft) is passed over.
impl Delivery<'_> {
    /// Takes back what a process that stopped had left in `sending`.
    pub(crate) fn reclaim(&self) -> Result<()> {
        let left = Item::all(self.db, "state <> 'acknowledged' AND state = 'sending'", ())?;
        left.into_iter().try_for_each(|item| self.set_back(item, ItemError::Interrupted))
    }

    /// Marks a command as `sending`, and gives it exactly as it was queued.
    pub(crate) fn claim(&self, id: CommandId) -> Result<Box<RawValue>> {
        let mut item = Item::load(self.db, id)?.ok_or_else(|| snapshot::unknown(id))?;
        item.advance(self.db, Move::Send)?;
        Ok(RawValue::from_string(item.body(self.db)?)?)
    }

    /// Records a failed attempt: at a command that is `sending`, or at its file's upload.
    pub(crate) fn defer(&self, id: CommandId, error: ItemError) -> Result<()> {
        let item = Item::load(self.db, id)?.filter(|item| item.status.is_unanswered());
        let Some(mut item) = item else { return Ok(()) };
        if item.status.after(Move::Send).is_ok() {
            item.advance(self.db, Move::Send)?;
        }
        self.set_back(item, error)
    }

    /// Holds a failure against a deferred command, and pauses it as its count of faults calls for.
    pub(crate) fn blame(
        &self,
        id: CommandId,
        error: ItemError,
        pause: impl FnOnce(u32) -> Wait,
    ) -> Result<()> {
        let item = Item::load(self.db, id)?.filter(|item| item.status.is_unanswered());
        let Some(item) = item else { return Ok(()) };
        codings::fall_back(self.db, item.sequence)?;
        let sql = "UPDATE outbox SET faults = faults + 1 WHERE sequence = ? RETURNING faults";
        let faults = self.db.query_row(sql, [item.sequence], |row| row.get("faults"))?;
        self.note_failure(item, error, Some(pause(faults)))
    }

    fn set_back(&self, mut item: Item, error: ItemError) -> Result<()> {
        item.advance(self.db, Move::Defer)?;
        self.note_failure(item, error, None)
    }

    fn note_failure(&self, item: Item, error: ItemError, wait: Option<Wait>) -> Result<()> {
        let sql = "UPDATE outbox SET error = ?, wait = ? WHERE sequence = ?";
        db::run(self.db, sql, (Json(error), wait.map(Json), item.sequence))?;
        item.log(self.db, Event::NotConfirmed(error), self.now)
    }

    /// Records a final verdict on a command that is `sending`.
    pub(crate) fn answer(&self, receipt: &Receipt, server_time: Time) -> Result<()> {
        let Some(mut item) = Item::load(self.db, receipt.command_id)? else { return Ok(()) };
        let (step, event) = match &receipt.verdict {
            Verdict::Accepted { .. } => (Move::Accept, Event::Confirmed),
            Verdict::Conflict(why) => (Move::Conflict, Event::Conflict(why.reason)),
            Verdict::Rejected(why) => (Move::Reject, Event::Rejected(why.reason)),
            Verdict::NotYet { missing } => {
                if matches!(missing, Missing::Upload(_)) {
                    codings::fall_back(self.db, item.sequence)?;
                }
                return self.set_back(item, ItemError::NotYet);
            }
        };
        codings::release(self.db, item.sequence)?;
        item.advance(self.db, step)?;
        item.log(self.db, event, self.now)?;
        let sql = "UPDATE outbox SET verdict = ?, answered_at = ?, server_time = ?,
                       error = NULL, wait = NULL, faults = 0
                   WHERE sequence = ? RETURNING decision";
        let answered_at = self.now.time().millis();
        let values = (Json(&receipt.verdict), answered_at, server_time.millis(), item.sequence);
        // The office may have ruled while this receipt was still lost on the way.
        let decision = db::one(self.db, sql, values, |row| Json::maybe(row, "decision"))?.flatten();
        if item.kind.is_report() {
            versions::retire_amended(self.db, item.record, self.now)?;
        }
        decision.map_or(Ok(()), |decision| self.decide(&decision, server_time))
    }

    /// Keeps a command that was sent and answered outside the queue.
    pub(in crate::device::store) fn record_answered(
        &self,
        command: &Command,
        receipt: &Receipt,
        server_time: Time,
    ) -> Result<()> {
        queue::insert(self.db, command, command.sequence, None)?;
        self.claim(command.command_id)?;
        self.answer(receipt, server_time)
    }

    fn decide(&self, decision: &Decision, server_time: Time) -> Result<()> {
        let Some(mut item) = Item::load(self.db, decision.command_id)? else { return Ok(()) };
        let sql = "SELECT 1 FROM outbox WHERE sequence = ?
                       AND coalesce(decision, earlier_decision) ->> 'to_amend' IS NOT ?";
        let is_returned = decision.to_amend.is_some()
            && db::exists(self.db, sql, (item.sequence, &decision.to_amend))?;
        let sql = "UPDATE outbox SET decision = ? WHERE sequence = ?";
        db::run(self.db, sql, (Json(decision), item.sequence))?;
        if is_returned {
            item.log(self.db, Event::ReturnedByOffice, self.now)?;
            self.note_ruling_time(item, server_time)?;
            versions::alert_to_return(self.db, item, self.now)?;
        }
        let event = match decision.ruling {
            Ruling::Accepted => Event::AcceptedByOffice,
            Ruling::Dismissed => Event::DismissedByOffice,
            Ruling::Returned => Event::ReturnedByOffice,
            Ruling::Unknown(_) => return Ok(()),
        };
        if item.try_advance(self.db, Move::Rule(decision.ruling), event, self.now)? {
            self.note_ruling_time(item, server_time)?;
            resolve::hide_if_never_created(self.db, item)?;
            alerts::raise_ruling(self.db, decision.command_id, self.now)?;
        }
        Ok(())
    }

    /// The retention period of an answered item begins anew with each ruling.
    fn note_ruling_time(&self, item: Item, server_time: Time) -> Result<()> {
        let sql = "UPDATE outbox SET answered_at = ?, server_time = ?
                   WHERE sequence = ? AND verdict IS NOT NULL";
        db::run(self.db, sql, (self.now.time().millis(), server_time.millis(), item.sequence))?;
        Ok(())
    }

    /// Queues again the confirmed command that brought a record or file, if there is one.
    pub(crate) fn send_again(&self, provided: uuid::Uuid) -> Result<()> {
        self.forget(Item::all(
            self.db,
            "provides = ? AND state = 'acknowledged'",
            [Text(provided)],
        )?)
    }

    /// The server has been restored: all that it answered goes again, and the pull starts over.
    pub(crate) fn start_over(&self) -> Result<()> {
        recall::mark_jobs(self.db)?;
        self.db.execute_batch(
            "UPDATE link SET cursor = NULL, generation = generation + 1, pulling = 1, revoked = 0,
                 incomplete = 0;
             UPDATE account SET recovery_lodged = 0;
             UPDATE seen_jobs SET is_untold = version IS NOT NULL;
             DELETE FROM unread_records;
             UPDATE outbox SET earlier_decision = decision, decision = NULL
             WHERE verdict IS NULL AND decision IS NOT NULL;",
        )?;
        self.forget(Item::all(self.db, "verdict IS NOT NULL", ())?)
    }

    fn forget(&self, items: Vec<Item>) -> Result<()> {
        for mut item in items {
            if item.try_advance(self.db, Move::Forget, Event::SendingAgain, self.now)? {
                let sql = "UPDATE outbox SET earlier_verdict = json_remove(verdict, '$.current'),
                               earlier_decision = coalesce(decision, earlier_decision),
                               verdict = NULL, decision = NULL, answered_at = NULL,
                               server_time = NULL WHERE sequence = ?";
                db::run(self.db, sql, [item.sequence])?;
            }
        }
        Ok(())
    }
}

/// The link, the pull and the uploads.
impl Delivery<'_> {
    /// Whether the reply to a poll is worth a write to the disk.
    pub(crate) fn is_news(&self, reply: &SyncReply) -> Result<bool> {
        let sql = "SELECT 1 FROM link
                   WHERE cursor = ?1 AND retention_days = ?2 AND trouble IS NULL AND NOT pulling
                       AND abs(last_contact - ?3) < ?5 AND abs(server_time - ?4) < ?5";
        let cursor = reply.cursor.as_ref().map(|cursor| &cursor.0);
        let ours = self.now.time().millis();
        let theirs = reply.time.millis();
        let values = (cursor, reply.retention_days, ours, theirs, QUIET_CONTACT_MILLIS);
        let is_known = db::exists(self.db, sql, values)?;
        Ok(!is_known || reply.more || reply.changes != Changes::default())
    }

    /// Stores a reply's changes with its cursor. Says whether they hold a job that is new here.
    pub(crate) fn take_changes(&self, reply: &SyncReply, cursor: &Cursor) -> Result<bool> {
        if reply.more {
            enlarge_page_cache(self.db)?;
        }
        clocks::read(self.db, self.now)?;
        let watch = Watch::begin(self.db, reply)?;
        let new_jobs = pull::apply(self.db, &reply.changes, reply.time)?;
        for decision in &reply.changes.decisions {
            self.decide(decision, reply.time)?;
        }
        clocks::stamp_answers(self.db, self.now, reply.time)?;
        if !reply.more {
            pull::caught_up(self.db, reply.time)?;
        }
        watch.finish(self.db, self.now)?;
        let sql = "UPDATE link SET cursor = ?, pulling = ?, server_time = ?, retention_days = ?,
                       repeats = repeats + ?";
        let values =
            (&cursor.0, reply.more, reply.time.millis(), reply.retention_days, reply.repeats);
        db::run(self.db, sql, values)?;
        Ok(new_jobs)
    }

    /// The next of the earlier visits that are to be fetched whole.
    pub(crate) fn wanted_visits(&self) -> Result<Vec<WantedVisit>> {
        whole::wanted(self.db)
    }

    /// Follows [`Self::take_changes`] for the reply to a sync that asked for these.
    pub(crate) fn visits_answered(&self, asked: &[WantedVisit], reply: &SyncReply) -> Result<()> {
        whole::give_up_if_withheld(self.db, asked, reply)
    }

    /// The jobs that the technician has seen, and the server has yet to hear of.
    pub(crate) fn untold_seen_jobs(&self) -> Result<Vec<SeenJob>> {
        seen_jobs::untold(self.db)
    }

    pub(crate) fn seen_jobs_told(&self, told: &[SeenJob]) -> Result<()> {
        seen_jobs::mark_told(self.db, told)
    }

    pub(crate) fn note_unread(&self, received: &ReceivedReply) -> Result<()> {
        unread::note(self.db, received)
    }

    pub(crate) fn pull_unread_again(&self) -> Result<()> {
        unread::pull_again(self.db)
    }

    pub(crate) fn set_capabilities(&self, said: &Capabilities) -> Result<()> {
        if !said.has(Feature::Lepton) {
            codings::drop_all(self.db)?;
        }
        capabilities::save(self.db, said)
    }

    pub(crate) fn server_holds_requests(&self) -> Result<bool> {
        Ok(capabilities::load(self.db)?.has(Feature::HeldRequests))
    }

    pub(crate) fn holds_work_back(&self) -> Result<bool> {
        capabilities::holds_work_back(self.db)
    }

    pub(crate) fn link_worked(&self, bytes_per_second: Option<u64>) -> Result<()> {
        let sql = "UPDATE link SET trouble = NULL, failures = 0, wait = NULL, wait_is_asked = 0,
                       last_contact = ?, bytes_per_second = coalesce(?, bytes_per_second)";
        db::run(self.db, sql, (self.now.time().millis(), bytes_per_second))?;
        Ok(())
    }

    pub(crate) fn link_failed(&self, error: LinkError, wait: Wait) -> Result<()> {
        let sql =
            "UPDATE link SET trouble = ?, failures = failures + 1, wait = ?, wait_is_asked = 0";
        db::run(self.db, sql, (Text(error), Json(wait)))?;
        Ok(())
    }

    /// Notes that the server itself asked for the link's pause.
    pub(crate) fn mark_wait_as_asked(&self) -> Result<()> {
        db::run(self.db, "UPDATE link SET wait_is_asked = 1", ())?;
        Ok(())
    }

    /// The office has ended this device's access.
    pub(crate) fn revoke(&self, server_time: Option<Time>) -> Result<()> {
        revocation::revoke(self.db, server_time)
    }

    pub(crate) fn recovery_code_lodged(&self, code: &Secret) -> Result<()> {
        credentials::lodge(self.db, self.folder, code)
    }

    pub(crate) fn serve(&self, ticket: Ticket) -> Result<()> {
        db::run(self.db, "UPDATE link SET served = ?1 WHERE served < ?1", [ticket.0])?;
        Ok(())
    }

    /// Records where the server has an upload, or with no name that it has none.
    pub(crate) fn uploaded(&self, file: FileId, name: Option<&str>, offset: u64) -> Result<()> {
        if offset > 0 {
            // Progress ends a failure of the link, and leaves the item's own as they are.
            let sql = "UPDATE outbox SET error = NULL
                       WHERE provides = ? AND faults = 0 AND error <> ?";
            db::run(self.db, sql, (Text(file), Json(ItemError::NotYet)))?;
        }
        let sql = "UPDATE files SET upload = ?, sent = min(?, bytes) WHERE id = ?";
        db::run(self.db, sql, (name, offset, Text(file)))?;
        Ok(())
    }
}
