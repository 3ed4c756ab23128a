//! What to send next, and whose fault a failure is. Pure: no store, socket or clock.
//!
//! All that must outlive the process is in the [`StoredState`]. What is kept here only saves time.
//!
//! An item is blamed only when an empty sync succeeds right after it has failed. A dead link, or a
//! server that fails everything, fails that probe too and so never counts against an item.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::time::Duration;

use super::batch;
use super::call::{Failure, Lane};
use super::chunk_size::LANES;
use super::planned::{InFlight, PlannedRequest, Suspect};
use super::size_and_timeout::Pace;
use super::upload_plan::UploadPlanner;
use crate::common::{CommandId, Moment};
use crate::device::store::Ticket;
use crate::outbox::graph::{Graph, Node};
use crate::outbox::{ItemError, Link, LinkError};

/// While files go up, the reports that they complete are gathered for this long between batches.
const GATHER: Duration = Duration::from_millis(200);
/// The whole queue is read after each batch, so a longer one is gathered for longer.
const GATHER_PER_ITEM: Duration = Duration::from_micros(200);
/// Failures in a row after which even a cut or a time-out may be an item's doing.
const SUSPICIOUS_STREAK: u32 = 3;

/// The stored state that decisions are made on.
pub(super) struct StoredState {
    pub(super) graph: Graph,
    pub(super) link: Link,
    pub(super) asked: Ticket,
}

/// What to do now.
pub(super) struct Plan {
    pub(super) requests: Vec<PlannedRequest>,
    /// When to look again if nothing else happens.
    pub(super) wake_in: Duration,
    /// All that could be done for this ticket has been done.
    pub(super) served: Option<Ticket>,
}

/// What a failure is held against.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Blame {
    Link,
    Item(ItemError),
    /// Nobody yet: the request is made differently, or a probe decides, or it is counted already.
    Nobody,
}

/// A reason to try before the link's pause is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    None,
    /// It yields to a pause that the server asked for.
    Hint,
    Person,
}

#[derive(Debug)]
pub(super) struct Engine {
    pub(super) pace: Pace,
    poll: Duration,
    in_flight: BTreeMap<Lane, InFlight>,
    /// Uploads whose stored offset is known to be the server's.
    located: BTreeSet<CommandId>,
    /// Those that a probe has yet to judge.
    suspects: Vec<Suspect>,
    /// The uptime at which the next pull is due.
    pull_at: Duration,
    /// The uptime at which the last batch was answered.
    answered_at: Option<Duration>,
    urgency: Urgency,
    ticket: Ticket,
    /// Counts outages, so that requests that fail together are counted once.
    outage: u64,
    batch_streak: u32,
    upload_streak: u32,
}

impl Engine {
    /// A new engine tries the link at once, even during a pause.
    pub(super) fn new(poll: Duration, served: Ticket) -> Self {
        Self {
            pace: Pace::default(),
            poll,
            in_flight: BTreeMap::new(),
            located: BTreeSet::new(),
            suspects: Vec::new(),
            pull_at: Duration::ZERO,
            answered_at: None,
            urgency: Urgency::Hint,
            ticket: served,
            outage: 0,
            batch_streak: 0,
            upload_streak: 0,
        }
    }

    pub(super) fn hint(&mut self) {
        self.urgency = self.urgency.max(Urgency::Hint);
    }

    pub(super) fn pull_soon(&mut self) {
        self.pull_at = Duration::ZERO;
    }

    /// A held request makes the next pull needless until then, unless one is due already.
    pub(super) fn put_off_pull(&mut self, until: Duration, now: Moment) {
        if self.pull_at > now.uptime {
            self.pull_at = self.pull_at.max(until);
        }
    }

    /// The link has been tried for whoever was in a hurry.
    pub(super) fn forget_urgency(&mut self) {
        self.urgency = Urgency::None;
    }

    /// Forgets every request that is out, and makes them again at once.
    pub(super) fn abandon(&mut self) {
        self.in_flight.clear();
        self.located.clear();
        self.hint();
        self.pull_soon();
    }

    /// What is left of the link's pause, unless there is a reason to cut it short.
    pub(super) fn pause(&mut self, stored: &StoredState, now: Moment) -> Option<Duration> {
        if stored.asked > self.ticket {
            self.ticket = stored.asked;
            self.urgency = Urgency::Person;
            self.pull_soon();
        }
        let needed = if stored.link.wait_is_asked { Urgency::Person } else { Urgency::Hint };
        let pause = stored.link.wait.and_then(|wait| wait.remaining(now.wall));
        pause.filter(|_| self.urgency < needed && self.suspects.is_empty())
    }

    /// The plan while nothing may be sent.
    pub(super) fn rest(&self, span: Duration) -> Plan {
        Plan { requests: Vec::new(), wake_in: span.min(self.poll), served: None }
    }

    pub(super) fn next(&mut self, stored: &StoredState, now: Moment) -> Plan {
        if let Some(pause) = self.pause(stored, now) {
            return self.rest(pause);
        }

        let left = |until: Duration| until.checked_sub(now.uptime).filter(|left| !left.is_zero());
        let has_uploads = self.uploads(stored, now).is_some_and(|uploads| uploads.has_work());
        let is_idle = !has_uploads && self.in_flight.is_empty();
        let is_calm = self.urgency == Urgency::None && self.suspects.is_empty();
        let gather = GATHER.max(GATHER_PER_ITEM * stored.graph.nodes().len() as u32);
        let to_gather =
            self.answered_at.filter(|_| is_calm && !is_idle).and_then(|at| left(at + gather));
        let mut requests = Vec::new();
        if !self.in_flight.contains_key(&Lane::Commands) && to_gather.is_none() {
            // When nothing else is going on, an empty sync finds out whether a bad link is back.
            if is_idle && stored.link.error.is_some() {
                self.pull_soon();
            }
            requests.extend(self.sync(stored, now));
            self.urgency = Urgency::None;
        }
        self.note_sent(&requests, now);
        let uploads = self.uploads(stored, now).map_or(Vec::new(), |uploads| uploads.requests());
        self.note_sent(&uploads, now);
        requests.extend(uploads);
        let for_lanes = self.uploads(stored, now).and_then(|uploads| uploads.look_again_in());
        let item_pauses = stored.graph.pauses().iter().filter_map(|wait| wait.remaining(now.wall));
        let is_done = self.in_flight.is_empty()
            && !self.uploads(stored, now).is_some_and(|uploads| uploads.awaits_preparation());

        Plan {
            requests,
            wake_in: item_pauses
                .chain(left(self.pull_at))
                .chain(to_gather)
                .chain(for_lanes)
                .fold(self.poll, Duration::min),
            served: is_done.then_some(self.ticket),
        }
    }

    fn note_sent(&mut self, requests: &[PlannedRequest], now: Moment) {
        for planned in requests {
            let sent = InFlight {
                planned: planned.clone(),
                ticket: self.ticket,
                sent_at: now.uptime,
                outage: self.outage,
            };
            self.in_flight.insert(planned.lane(), sent);
        }
    }

    fn sync(&mut self, stored: &StoredState, now: Moment) -> Option<PlannedRequest> {
        if !self.suspects.is_empty() {
            return Some(PlannedRequest::Probe(mem::take(&mut self.suspects)));
        }
        let batch = batch::select(&stored.graph, &self.pace, now.wall);
        if batch.is_empty() && !stored.link.pulling && now.uptime < self.pull_at {
            return None;
        }
        self.pull_at = now.uptime + self.poll;
        Some(PlannedRequest::Batch(batch.into_iter().cloned().collect()))
    }

    /// `None` while no upload may start.
    fn uploads<'a>(&'a self, stored: &'a StoredState, now: Moment) -> Option<UploadPlanner<'a>> {
        // After anything worse than a cut, a small sync finds out first whether the way is clear.
        let is_clear = matches!(stored.link.error, None | Some(LinkError::Cut));
        let commands = self.in_flight.get(&Lane::Commands);
        let is_probing =
            commands.is_some_and(|sent| matches!(sent.planned, PlannedRequest::Probe(_)));
        (is_clear && !is_probing && self.suspects.is_empty()).then_some(UploadPlanner {
            graph: &stored.graph,
            in_flight: &self.in_flight,
            located: &self.located,
            chunk: &self.pace.chunk,
            now: now.wall,
        })
    }

    fn uploading(&self) -> usize {
        self.in_flight.keys().filter(|lane| matches!(lane, Lane::File(_))).count()
    }

    /// Frees a lane. The request must then be given to one of the three methods below.
    pub(super) fn free_lane(&mut self, lane: Lane) -> Option<InFlight> {
        self.in_flight.remove(&lane)
    }

    /// Gives the commands that a probe has shown to be at fault.
    pub(super) fn synced(&mut self, sent: &InFlight, now: Moment) -> Vec<(CommandId, ItemError)> {
        let commands = sent.planned.commands().len();
        self.pace.synced(commands, now.uptime.saturating_sub(sent.sent_at));
        if commands > 0 {
            self.batch_streak = 0;
            self.answered_at = Some(now.uptime);
        }
        let PlannedRequest::Probe(suspects) = &sent.planned else { return Vec::new() };
        let mut culprits = Vec::new();
        for Suspect { commands, error } in suspects {
            match commands[..] {
                [alone] => culprits.push((alone, *error)),
                _ => self.pace.split(commands.len()),
            }
        }
        culprits
    }

    /// The server has an upload up to `reached`. Gives the link's rate, if this showed it.
    pub(super) fn uploaded(&mut self, sent: &InFlight, reached: u64, now: Moment) -> Option<u64> {
        let PlannedRequest::Upload { command, length, offset, bytes, .. } = sent.planned else {
            return None;
        };
        if reached < length {
            self.located.insert(command);
        } else {
            self.located.remove(&command);
        }
        // Creating an upload is not progress, since a server may lose it again each time.
        if reached >= length || (offset > 0 && reached > offset) {
            self.upload_streak = 0;
        }
        let lanes = self.uploading() + 1;
        self.pace.uploaded(bytes?, now.uptime.saturating_sub(sent.sent_at), lanes)
    }

    pub(super) fn failed(&mut self, sent: &InFlight, failure: Failure) -> Blame {
        let blame = match &sent.planned {
            PlannedRequest::Upload { command, bytes, .. } => {
                self.located.remove(command);
                self.upload_failed(*command, bytes.unwrap_or(0), failure)
            }
            PlannedRequest::Batch(nodes) => self.batch_failed(nodes, failure),
            PlannedRequest::Probe(_) => self.batch_failed(&[], failure),
        };
        if failure == Failure::Link(LinkError::TimedOut) {
            self.pace.timed_out();
        }
        if blame != Blame::Link {
            return blame;
        }
        if sent.outage != self.outage && !matches!(failure, Failure::Busy(Some(_))) {
            return Blame::Nobody;
        }
        self.outage += 1;
        Blame::Link
    }

    fn batch_failed(&mut self, nodes: &[Node], failure: Failure) -> Blame {
        self.pull_soon();
        let ids: Vec<_> = nodes.iter().map(|node| node.id).collect();
        // One cut may be chance. After a second, the batch or its reply may be too large.
        let broke = matches!(failure, Failure::Link(LinkError::Cut | LinkError::TimedOut));
        if broke && (self.batch_streak > 0 || ids.is_empty()) {
            self.pace.sync_broke(ids.len());
        }
        if ids.is_empty() {
            return Blame::Link;
        }
        if failure == Failure::TooLarge {
            if ids.len() == 1 {
                return self.suspect(ids, ItemError::TooLarge);
            }
            self.pace.batch_too_large(nodes.iter().map(|node| node.bytes).sum());
            return Blame::Nobody;
        }
        if is_suspicious(failure, &mut self.batch_streak) {
            return self.suspect(ids, ItemError::ServerFault);
        }
        Blame::Link
    }

    fn suspect(&mut self, commands: Vec<CommandId>, error: ItemError) -> Blame {
        self.suspects.push(Suspect { commands, error });
        Blame::Nobody
    }

    fn upload_failed(&mut self, command: CommandId, bytes: u64, failure: Failure) -> Blame {
        if failure == Failure::Link(LinkError::Cut) {
            self.pace.chunk.cut();
        }
        if matches!(failure, Failure::Link(LinkError::Cut | LinkError::TimedOut))
            && self.upload_streak >= LANES as u32
        {
            self.pace.chunk.halve();
        }
        // Lanes that fail together make one failure.
        let mut streak = self.upload_streak / LANES as u32;
        self.upload_streak += 1;
        let is_suspicious = is_suspicious(failure, &mut streak);
        match failure {
            Failure::File(error) => Blame::Item(error),
            Failure::TooLarge if self.pace.chunk.too_large(bytes) => Blame::Nobody,
            Failure::TooLarge => self.suspect(vec![command], ItemError::TooLarge),
            Failure::NotFound | Failure::WrongOffset | Failure::Link(_) if is_suspicious => {
                self.suspect(vec![command], ItemError::ServerFault)
            }
            Failure::NotFound | Failure::WrongOffset => Blame::Nobody,
            Failure::Link(_) | Failure::RevokedAt(_) | Failure::Busy(_) => Blame::Link,
        }
    }
}

/// Whether what a request carried may be why it failed. It counts the failure in `streak`.
fn is_suspicious(failure: Failure, streak: &mut u32) -> bool {
    match failure.link_error() {
        LinkError::ServerError => true,
        LinkError::Cut
        | LinkError::TimedOut
        | LinkError::Garbled
        | LinkError::Portal
        | LinkError::UnknownRefusal
        | LinkError::ServerDown => {
            *streak += 1;
            *streak >= SUSPICIOUS_STREAK
        }
        _ => false,
    }
}
