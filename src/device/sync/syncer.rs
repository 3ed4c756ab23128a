//! Joins the engine to the store: each decision and each outcome is one transaction.

use std::time::Duration;

use super::backoff;
use super::call::{Answer, Call, Failure, GARBLED, Lane, Outcome, Request};
use super::downloader::{Downloader, Traffic};
use super::engine::{Blame, Engine, StoredState};
use super::link_watch::{LinkWatch, OldConnections};
use super::pacing::LinkSpeed;
use super::planned::{InFlight, PlannedRequest};
use super::receipts::{self, blame, files_wanted_again};
use super::size_and_timeout::Pace;
use crate::common::{FileId, Now};
use crate::device::store::{DataVersion, Delivery, Error, Result, Store};
use crate::outbox::graph::Graph;
use crate::outbox::{ItemError, LinkError};
use crate::protocol::{Capabilities, ReceivedReply, Secret, SyncRequest, batch_key};
use crate::work::{HistoryRequest, SeenJob, WantedVisit};

/// How often a server that takes every kind of work is asked whether it still does.
const ASK_CAPABILITIES_EVERY: Duration = Duration::from_secs(3600);

/// The sync task without its sockets and timers. Only the holder of the sync lock may have one.
///
/// Call [`Syncer::next`] after every other method, and when its `wake_in` has passed. After an
/// error, drop it and start another: the store has all that matters.
#[derive(Debug)]
pub struct Syncer {
    engine: Engine,
    downloader: Downloader,
    link_watch: LinkWatch,
    /// The driver has yet to be told to drop the calls that are out.
    has_abandoned_calls: bool,
    /// The server has refused a cursor, and has not taken one since.
    starting_over: bool,
    /// The recovery code in the sync that is out.
    offered_code: Option<Secret>,
    /// The seen jobs in the sync that is out.
    offered_seen: Vec<SeenJob>,
    /// The visits that the sync that is out asks for whole.
    asked_visits: Vec<WantedVisit>,
    /// Whether the sync that is out asks for the server's capabilities.
    asked_capabilities: bool,
    /// The uptime from which they are to be asked for again.
    capabilities_due: Duration,
    /// The queue as it was last read, so that a long one is not read again for every chunk.
    queue: Option<(DataVersion, Graph)>,
}

/// What the driver is to do.
#[derive(Debug)]
pub struct Next {
    /// The calls that are out are to be dropped with their connections, and not handed back.
    pub abandons_earlier_calls: bool,
    pub calls: Vec<Call>,
    pub wake_in: Duration,
}

impl Syncer {
    /// Takes over from whatever synced last. It pulls at least once in every `poll`.
    pub fn start(store: &mut Store, poll: Duration, now: &Now) -> Result<Self> {
        let served = store.deliver(now, |tx| {
            tx.reclaim()?;
            tx.pull_unread_again()?;
            tx.served()
        })?;
        Ok(Self {
            engine: Engine::new(poll, served),
            link_watch: LinkWatch::default(),
            has_abandoned_calls: false,
            downloader: Downloader::default(),
            starting_over: false,
            offered_code: None,
            offered_seen: Vec::new(),
            asked_visits: Vec::new(),
            asked_capabilities: false,
            capabilities_due: Duration::ZERO,
            queue: None,
        })
    }

    /// From now on a held request stands in for the poll, if the server holds requests.
    pub fn use_holds(&mut self) {
        self.link_watch.use_holds();
    }

    /// From now on a link that is down is tried with pings, and not with the work itself.
    pub fn use_pings(&mut self) {
        self.link_watch.use_pings();
    }

    /// The calls that are out will never be answered, through no fault of the link's or an item's.
    pub fn abandon_calls(&mut self, store: &mut Store, now: &Now) -> Result<()> {
        self.engine.abandon();
        self.link_watch.abandon();
        self.downloader.abandon_calls();
        self.has_abandoned_calls = true;
        store.deliver(now, |tx| tx.reclaim())
    }

    /// Gives up on the requests that are out, so that nothing is left shown as being sent.
    pub fn stop(&mut self, store: &mut Store, now: &Now) -> Result<()> {
        store.deliver(now, |tx| tx.reclaim())
    }

    /// There is new work, which is a reason to try the link early.
    pub fn hint(&mut self) {
        self.engine.hint();
    }

    /// What was learnt about the old link no longer holds.
    pub fn network_changed(&mut self) {
        self.link_watch.network_changed();
        self.engine.pace = Pace::default();
        self.downloader.network_changed();
        self.engine.hint();
        self.engine.pull_soon();
    }

    /// Takes what the transport has measured of the link, if anything.
    pub fn link_measured(&mut self, speed: Option<LinkSpeed>) {
        if let Some(speed) = speed {
            self.engine.pace.link_measured(speed);
        }
    }

    /// Selects what is due and marks it as being sent.
    pub fn next(&mut self, store: &mut Store, now: &Now) -> Result<Next> {
        let mut lanes = Vec::new();
        let mut traffic = Traffic::Down;
        let next = store.deliver(now, |tx| {
            if self.offered_seen.is_empty() && !tx.untold_seen_jobs()?.is_empty() {
                self.engine.pull_soon();
            }
            let graph = self.unchanged_queue(tx)?.map_or_else(|| tx.graph(), Ok)?;
            let stored = StoredState { graph, link: tx.link()?, asked: tx.asked()? };
            let plan = if self.link_watch.waits_for_ping(&stored.link) {
                self.engine.rest(Duration::MAX)
            } else {
                self.engine.next(&stored, now.moment)
            };
            traffic = Traffic::beside(&plan, &stored.link);
            lanes.extend(plan.requests.iter().map(PlannedRequest::lane));
            if let Some(ticket) = plan.served {
                tx.serve(ticket)?;
            }
            let call = |planned: PlannedRequest| {
                Ok(Call {
                    lane: planned.lane(),
                    deadline: self.engine.pace.deadline,
                    account: tx.account()?,
                    priority: planned.priority(),
                    request: self.request(tx, planned, now)?,
                })
            };
            let mut calls = plan.requests.into_iter().map(call).collect::<Result<_>>()?;
            let watch_in = self.link_watch.next(&mut self.engine, tx, &stored, &mut calls, now)?;
            // Marking a batch as being sent changes nothing that is decided before its answer.
            self.queue = Some((tx.data_version()?, stored.graph));
            Ok(Next {
                abandons_earlier_calls: std::mem::take(&mut self.has_abandoned_calls),
                calls,
                wake_in: plan.wake_in.min(watch_in.unwrap_or(Duration::MAX)),
            })
        });
        match next {
            Err(Error::FileDamaged(file)) => self.pass_over(store, file, &lanes, now),
            Err(error) => Err(error),
            Ok(mut next) => {
                let sooner = self.downloader.next(store, traffic, &mut next.calls, now)?;
                next.wake_in = next.wake_in.min(sooner.unwrap_or(Duration::MAX));
                Ok(next)
            }
        }
    }

    fn unchanged_queue(&mut self, tx: &Delivery<'_>) -> Result<Option<Graph>> {
        let now = tx.data_version()?;
        Ok(self.queue.take().filter(|(read, _)| *read == now).map(|(_, graph)| graph))
    }

    /// Calls off the requests planned for `lanes` and blames the file, so that it holds up only its own report.
    fn pass_over(
        &mut self,
        store: &mut Store,
        damaged: FileId,
        lanes: &[Lane],
        now: &Now,
    ) -> Result<Next> {
        self.queue = None;
        self.engine.pull_soon();
        for sent in lanes.iter().filter_map(|&lane| self.engine.free_lane(lane)) {
            if let PlannedRequest::Upload { command, file, .. } = sent.planned
                && file == damaged
            {
                store.deliver(now, |tx| {
                    tx.defer(command, ItemError::Damaged)?;
                    blame(tx, command, ItemError::Damaged, now)
                })?;
            }
        }
        Ok(Next { abandons_earlier_calls: false, calls: Vec::new(), wake_in: Duration::ZERO })
    }

    fn request(
        &mut self,
        tx: &Delivery<'_>,
        planned: PlannedRequest,
        now: &Now,
    ) -> Result<Request> {
        if let PlannedRequest::Upload { file, length, offset, bytes, .. } = planned {
            let chunk = || tx.read_file(file, offset..offset + bytes.unwrap_or(0));
            let upload = tx.upload(file)?;
            let coded_file = tx.coded_file(file)?;
            let decodes_to = coded_file.map(|_| file);
            let file = coded_file.unwrap_or(file);
            return Ok(match (upload, bytes) {
                (None, _) => Request::Create { file, length, bytes: chunk()?, decodes_to },
                (Some(upload), None) => Request::Locate { upload },
                (Some(upload), Some(_)) => {
                    Request::Append { file, upload, offset, bytes: chunk()? }
                }
            });
        }
        let ids = planned.commands();
        let commands = ids.iter().map(|&id| tx.claim(id)).collect::<Result<_>>()?;
        self.offered_code = tx.unlodged_recovery_code()?;
        self.offered_seen = tx.untold_seen_jobs()?;
        // Receipts must not wait for visits, and a probe must not fail for them.
        self.asked_visits = if planned.is_poll() { tx.wanted_visits()? } else { Vec::new() };
        // While work is held back, every sync asks whether the server has come to take it.
        self.asked_capabilities =
            now.moment.uptime >= self.capabilities_due || tx.holds_work_back()?;
        let body = SyncRequest {
            cursor: tx.cursor()?,
            limit: self.engine.pace.page,
            commands,
            backlog: tx.backlog()?,
            recovery_code: self.offered_code.clone(),
            recall: tx.recall(&ids)?,
            seen: self.offered_seen.clone(),
            history: Some(HistoryRequest { whole: self.asked_visits.clone() }),
            ask_capabilities: self.asked_capabilities,
        };
        Ok(Request::Sync { key: (!ids.is_empty()).then(|| batch_key(ids)), body: body.into() })
    }

    /// Records what came of a call. Says whether the link failed.
    pub fn finish(
        &mut self,
        store: &mut Store,
        lane: Lane,
        outcome: Outcome,
        now: &Now,
    ) -> Result<bool> {
        if let Lane::Download(range) = lane {
            if self.downloader.finish(store, range, outcome, now)? {
                self.engine.pull_soon();
            }
            return Ok(false);
        }
        if lane == Lane::Hold {
            store.deliver(now, |tx| {
                self.link_watch.hold_ended(&mut self.engine, tx, outcome, now)
            })?;
            return Ok(false);
        }
        if let Lane::Ping(number) = lane {
            let old = store.deliver(now, |tx| {
                self.link_watch.ping_ended(&mut self.engine, tx, number, &outcome, now)
            })?;
            if old == OldConnections::Abandon {
                self.abandon_calls(store, now)?;
            }
            return Ok(false);
        }
        self.link_watch.other_call_ended(lane, &outcome, now);
        let Some(sent) = self.engine.free_lane(lane) else { return Ok(false) };
        let wanted_again = files_wanted_again(&outcome);
        let link_failed = store.deliver(now, |tx| {
            let failure = match outcome {
                Ok(Answer::Synced(received)) => self.synced(tx, &sent, &received, now)?,
                Ok(Answer::Uploaded { upload, offset }) => {
                    self.uploaded(tx, &sent, &upload, offset, now)?
                }
                Ok(Answer::Held(_) | Answer::Reached | Answer::Downloaded { .. }) => Some(GARBLED),
                Err(Failure::RevokedAt(server_time)) => {
                    tx.revoke(Some(server_time))?;
                    Some(Failure::Link(LinkError::Revoked))
                }
                Err(failure) => Some(failure),
            };
            failure.map_or(Ok(false), |failure| self.failed(tx, &sent, failure, now))
        })?;
        wanted_again.into_iter().try_for_each(|file| store.check_file(file))?;
        if link_failed && store.is_revoked()? {
            store.scrub()?;
        }
        Ok(link_failed)
    }

    /// Gives a failure if the reply, well-formed as it is, cannot be used.
    fn synced(
        &mut self,
        tx: &Delivery<'_>,
        sent: &InFlight,
        received: &ReceivedReply,
        now: &Now,
    ) -> Result<Option<Failure>> {
        let ReceivedReply { reply, unread } = received;
        if reply.server_id != tx.account()?.server_id {
            return Ok(Some(Failure::Link(LinkError::WrongServer)));
        }
        for record in unread {
            tracing::warn!(fault = %record.fault, "a record could not be read");
        }
        if self.asked_capabilities {
            tx.set_capabilities(&reply.capabilities.clone().unwrap_or_else(Capabilities::assumed))?;
            self.capabilities_due = now.moment.uptime + ASK_CAPABILITIES_EVERY;
        }
        if receipts::lack_a_file(reply) {
            // The office may have come to require originals first.
            self.capabilities_due = Duration::ZERO;
        }
        let presented = tx.cursor()?;
        // After a revocation or damage, the cursor stands for records that the device lacks.
        let lacks_records = tx.must_start_over()?;
        let Some(cursor) = reply.cursor.as_ref().filter(|_| !lacks_records) else {
            tracing::warn!(lacks_records, "our cursor no longer holds; starting over");
            tx.reclaim()?;
            tx.start_over()?;
            // A server that knows none of its own cursors must not be flooded.
            let again = std::mem::replace(&mut self.starting_over, true);
            return Ok(again.then_some(Failure::Busy(None)));
        };
        self.starting_over &= presented.is_none();
        tx.seen_jobs_told(&std::mem::take(&mut self.offered_seen))?;
        if let Some(code) = self.offered_code.take() {
            tx.recovery_code_lodged(&code)?;
        }
        let is_poll = sent.planned.is_poll();
        if is_poll && reply.more && reply.cursor == presented {
            // Asking again at once would get the same, for ever.
            return Ok(Some(Failure::Busy(None)));
        }
        let is_routine = is_poll && sent.ticket <= tx.served()? && self.asked_visits.is_empty();
        if is_routine && unread.is_empty() && !tx.is_news(reply)? {
            self.engine.synced(sent, now.moment);
            return Ok(None);
        }

        if let PlannedRequest::Batch(nodes) = &sent.planned {
            receipts::record(tx, nodes, received, now)?;
            if !nodes.is_empty() {
                tracing::info!(
                    commands = nodes.len(),
                    repeats = reply.repeats,
                    "a batch was answered"
                );
            }
        }
        tx.note_unread(received)?;
        if tx.take_changes(reply, cursor)? {
            // Presenting the new cursor is what tells the office that the jobs have arrived.
            self.engine.pull_soon();
        }
        tx.visits_answered(&std::mem::take(&mut self.asked_visits), reply)?;
        for (culprit, error) in self.engine.synced(sent, now.moment) {
            blame(tx, culprit, error, now)?;
        }
        tx.link_worked(None).map(|()| None)
    }

    fn uploaded(
        &mut self,
        tx: &Delivery<'_>,
        sent: &InFlight,
        upload: &str,
        reached: u64,
        now: &Now,
    ) -> Result<Option<Failure>> {
        let PlannedRequest::Upload { command, file, length, offset, bytes, .. } = sent.planned
        else {
            return Ok(Some(GARBLED));
        };
        // Its coding was dropped while the request was out, so the reply is about other bytes.
        if tx.upload_length(file)?.is_some_and(|current| current != length) {
            return Ok(None);
        }
        let stood_still = bytes.is_some() && reached <= offset && tx.upload(file)?.is_some();
        if reached > length || stood_still {
            return Ok(Some(GARBLED));
        }
        let queue = self.unchanged_queue(tx)?;
        tx.uploaded(file, Some(upload), reached)?;
        let rate = self.engine.uploaded(sent, reached, now.moment);
        // A chunk that was already on its way says nothing against a pause that the server asked for.
        let link = tx.link()?;
        if !link.wait_is_asked || link.wait.is_none_or(|wait| wait.remaining(now.time()).is_none())
        {
            tx.link_worked(rate)?;
        }
        if let Some(mut graph) = queue {
            graph.uploaded(command, reached);
            self.queue = Some((tx.data_version()?, graph));
        }
        Ok(None)
    }

    fn failed(
        &mut self,
        tx: &Delivery<'_>,
        sent: &InFlight,
        failure: Failure,
        now: &Now,
    ) -> Result<bool> {
        let blamed = self.engine.failed(sent, failure);
        tracing::info!(lane = ?sent.planned.lane(), ?failure, fault = ?blamed, "a request failed");
        if let (Failure::NotFound, PlannedRequest::Upload { file, .. }) = (failure, &sent.planned) {
            tx.uploaded(*file, None, 0)?;
        }
        if failure == Failure::Link(LinkError::Revoked) {
            tx.revoke(None)?;
        }
        let error = match failure {
            Failure::TooLarge => ItemError::TooLarge,
            Failure::File(error) => error,
            _ => ItemError::Link(failure.link_error()),
        };
        for id in sent.planned.commands() {
            tx.defer(id, error)?;
            if let Blame::Item(error) = blamed {
                blame(tx, id, error, now)?;
            }
        }
        if blamed == Blame::Link {
            let wait = backoff::link(failure, tx.link()?.failures, now);
            tx.link_failed(failure.link_error(), wait)?;
            if matches!(failure, Failure::Busy(Some(_))) {
                tx.mark_wait_as_asked()?;
            }
            tx.serve(sent.ticket)?;
        }
        Ok(blamed == Blame::Link)
    }
}
