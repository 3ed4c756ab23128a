//! The syncer's two ways of waiting: a held request on a good link, and pings on a dead one.
//!
//! Neither carries an item, so neither counts as an attempt or against one. While they find
//! nothing new, they write nothing to the disk.

use std::collections::BTreeSet;
use std::time::Duration;

use super::call::{Answer, Call, Failure, GARBLED, Lane, Outcome, Request};
use super::engine::{Engine, StoredState};
use super::hold::{Ending, Holder};
use super::ping::{self, Need, Ping, Pinger};
use super::size_and_timeout::Deadline;
use super::{backoff, batch};
use crate::common::{Now, Wait};
use crate::device::store::{Delivery, Result};
use crate::outbox::{Link, LinkError};
use crate::protocol::{Changes, HoldReply, HoldRequest, ReceivedReply};

/// A small sync that is unanswered for this long may have met a dead link, so pings begin.
const STALLED_AFTER: Duration = Duration::from_secs(5);
/// The most bytes of commands in such a sync.
const SMALL_SYNC: usize = 8 << 10;

/// What a ping has shown about the connections that were open before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum OldConnections {
    Keep,
    Abandon,
}

/// The sync that is out.
#[derive(Debug, Clone, Copy)]
struct SyncOut {
    has_commands: bool,
    /// The uptime from which it counts as stalled. A long one may rightly take any time.
    stalled_at: Option<Duration>,
}

#[derive(Debug, Default)]
pub(super) struct LinkWatch {
    /// `None` if requests are not to be held.
    holder: Option<Holder>,
    /// `None` if a dead link is not to be waited for.
    pinger: Option<Pinger>,
    sync: Option<SyncOut>,
    /// The lanes in which a file is on its way.
    transfers: BTreeSet<Lane>,
    /// The link's count of failures when a ping was last answered. The next failure ends its effect.
    reached_after: Option<u32>,
    /// A ping was answered, and no sync has ended since. The next may take its time.
    has_just_reached: bool,
}

/// Deciding what to send.
impl LinkWatch {
    pub(super) fn use_holds(&mut self) {
        self.holder = Some(Holder::default());
    }

    pub(super) fn use_pings(&mut self) {
        self.pinger = Some(Pinger::default());
    }

    /// Whether nothing else is to be sent until a ping has been answered.
    pub(super) fn waits_for_ping(&self, link: &Link) -> bool {
        self.pinger.is_some()
            && link.error.is_some_and(ping::can_test)
            && self.reached_after != Some(link.failures)
    }

    /// Adds its own call to those that are leaving. Gives when it next has something to do.
    pub(super) fn next(
        &mut self,
        engine: &mut Engine,
        tx: &Delivery<'_>,
        stored: &StoredState,
        calls: &mut Vec<Call>,
        now: &Now,
    ) -> Result<Option<Duration>> {
        for call in calls.iter() {
            self.note_leaving(call, &stored.link, now);
        }
        if stored.link.error.is_none() {
            self.reached_after = None;
        }
        let ping_in = self.plan_ping(engine, tx, stored, calls, now)?;
        let hold_in = self.plan_hold(engine, tx, &stored.link, calls, now)?;
        Ok(ping_in.into_iter().chain(hold_in).min())
    }

    fn note_leaving(&mut self, call: &Call, link: &Link, now: &Now) {
        let Request::Sync { body, .. } = &call.request else {
            self.transfers.insert(call.lane);
            return;
        };
        let bytes: usize = body.commands.iter().map(|command| command.get().len()).sum();
        let is_small = bytes <= SMALL_SYNC && body.cursor.is_some() && !link.pulling;
        let may_stall = is_small && !self.has_just_reached;
        let has_commands = !body.commands.is_empty();
        let stalled_at = may_stall.then_some(now.moment.uptime + STALLED_AFTER);
        self.sync = Some(SyncOut { has_commands, stalled_at });
        if has_commands && let Some(holder) = &mut self.holder {
            holder.batch_sent();
        }
    }

    fn plan_ping(
        &mut self,
        engine: &mut Engine,
        tx: &Delivery<'_>,
        stored: &StoredState,
        calls: &mut Vec<Call>,
        now: &Now,
    ) -> Result<Option<Duration>> {
        let uptime = now.moment.uptime;
        let begins_in = if self.waits_for_ping(&stored.link) {
            Some(engine.pause(stored, now.moment).unwrap_or_default())
        } else {
            // Beside a file, a sync is slow because the link is full.
            let alone = self.sync.filter(|_| self.transfers.is_empty());
            alone.and_then(|sync| sync.stalled_at).map(|at| at.saturating_sub(uptime))
        };
        let Some(pinger) = &mut self.pinger else { return Ok(None) };
        if begins_in != Some(Duration::ZERO) {
            pinger.stop();
            return Ok(begins_in);
        }
        let has_work = stored.graph.nodes().iter().any(|node| batch::is_due(node, now.time()));
        let need = if has_work { Need::WorkWaits } else { Need::Idle };
        if pinger.due_in(need, stored.asked, uptime).is_zero() {
            let Ping { number, life, .. } = pinger.send(need, stored.asked, now);
            calls.push(call(tx, Lane::Ping(number), Request::Ping { life })?);
        }
        Ok(Some(pinger.due_in(need, stored.asked, uptime)))
    }

    fn plan_hold(
        &mut self,
        engine: &mut Engine,
        tx: &Delivery<'_>,
        link: &Link,
        calls: &mut Vec<Call>,
        now: &Now,
    ) -> Result<Option<Duration>> {
        let Some(holder) = &mut self.holder else { return Ok(None) };
        if link.error.is_some() {
            holder.forget_failures();
            return Ok(None);
        }
        if self.sync.is_some() || link.pulling {
            return Ok(None);
        }
        let uptime = now.moment.uptime;
        let due_in = holder.due_in(uptime);
        if due_in == Some(Duration::ZERO)
            && tx.server_holds_requests()?
            && let Some(cursor) = tx.cursor()?
        {
            let seconds = holder.begin(cursor.clone(), uptime).as_secs() as u32;
            let request = HoldRequest { cursor, seconds, backlog: tx.backlog()? };
            calls.push(call(tx, Lane::Hold, Request::Hold(request))?);
        }
        // Only a sync asks for the server's capabilities, and lodges a recovery code.
        if let Some(until) = holder.replaces_poll_until()
            && !tx.holds_work_back()?
            && tx.unlodged_recovery_code()?.is_none()
        {
            engine.put_off_pull(until, now.moment);
        }
        Ok(due_in.filter(|left| !left.is_zero()))
    }
}

fn call(tx: &Delivery<'_>, lane: Lane, request: Request) -> Result<Call> {
    Ok(Call {
        lane,
        account: tx.account()?,
        deadline: Deadline::default(),
        priority: None,
        request,
    })
}

/// Hearing what came of it.
impl LinkWatch {
    /// Notes the end of a call that is neither a ping nor a held request.
    pub(super) fn other_call_ended(&mut self, lane: Lane, outcome: &Outcome, now: &Now) {
        self.transfers.remove(&lane);
        let Some(sync) = self.sync.take_if(|_| lane == Lane::Commands) else { return };
        self.has_just_reached = false;
        let Some(holder) = self.holder.as_mut().filter(|_| outcome.is_ok()) else { return };
        holder.synced(now.moment.uptime);
        if sync.has_commands {
            holder.batch_answered(now.moment.uptime);
        }
    }

    pub(super) fn hold_ended(
        &mut self,
        engine: &mut Engine,
        tx: &Delivery<'_>,
        outcome: Outcome,
        now: &Now,
    ) -> Result<()> {
        let Some(holder) = &mut self.holder else { return Ok(()) };
        let ending = match outcome {
            Ok(Answer::Held(HoldReply::Changes(received))) => {
                // It may be older than a sync's reply, and its cursor may not vouch for that one's
                // receipts. The sync, or the next held request, brings the same changes.
                let is_outdated = self.sync.is_some()
                    || tx.link()?.error.is_some()
                    || tx.cursor()?.as_ref() != holder.cursor();
                if is_outdated { Ending::Changes } else { take_changes(tx, &received)? }
            }
            Ok(Answer::Held(HoldReply::AskNow)) => Ending::AskNow,
            Ok(Answer::Held(HoldReply::Nothing)) => Ending::Nothing,
            Ok(_) => Ending::Failed(GARBLED),
            Err(failure) => Ending::Failed(failure),
        };
        if let Ending::Failed(failure) = ending {
            tracing::info!(?failure, "a held request failed");
        }
        if matches!(ending, Ending::AskNow | Ending::Failed(_)) {
            engine.pull_soon();
        }
        holder.ended(ending, now);
        Ok(())
    }

    pub(super) fn ping_ended(
        &mut self,
        engine: &mut Engine,
        tx: &Delivery<'_>,
        number: u32,
        outcome: &Outcome,
        now: &Now,
    ) -> Result<OldConnections> {
        let link = tx.link()?;
        let is_link_down = self.waits_for_ping(&link);
        let Some(pinger) = &mut self.pinger else { return Ok(OldConnections::Keep) };
        let Some(ping) = pinger.take(number) else { return Ok(OldConnections::Keep) };
        // After any other failure, only a real request can tell how things stand.
        let error = outcome.as_ref().err().map(|failure| failure.link_error());
        if let Some(error) = error.filter(|&error| ping::can_test(error)) {
            if ping::is_silence(error) {
                pinger.met_silence(ping);
            }
            if is_link_down && ping.is_conclusive(error) {
                record_failure(engine, tx, &link, error, now)?;
                tx.serve(ping.ticket)?;
            }
            return Ok(OldConnections::Keep);
        }

        let was_dead = pinger.shows_an_outage(ping, now.moment.uptime);
        pinger.stop();
        self.has_just_reached = true;
        if let Some(sync) = &mut self.sync {
            sync.stalled_at = None;
        }
        if is_link_down {
            self.reached_after = Some(link.failures);
            engine.hint();
        }
        let is_idle = self.sync.is_none() && self.transfers.is_empty();
        Ok(if was_dead || is_idle { OldConnections::Abandon } else { OldConnections::Keep })
    }

    /// Every call that was out has been dropped.
    pub(super) fn abandon(&mut self) {
        self.sync = None;
        self.transfers.clear();
        if let Some(holder) = &mut self.holder {
            holder.abandon();
        }
        if let Some(pinger) = &mut self.pinger {
            pinger.stop();
        }
    }

    pub(super) fn network_changed(&mut self) {
        if let Some(holder) = &mut self.holder {
            holder.forget_failures();
        }
        if let Some(pinger) = &mut self.pinger {
            pinger.stop();
        }
    }
}

/// Stores a held request's changes. Whatever is out of the ordinary is left to a sync.
fn take_changes(tx: &Delivery<'_>, received: &ReceivedReply) -> Result<Ending> {
    let reply = &received.reply;
    let is_ordinary = reply.server_id == tx.account()?.server_id
        && reply.cursor != tx.cursor()?
        && received.unread.is_empty()
        && !tx.must_start_over()?;
    let Some(cursor) = reply.cursor.as_ref().filter(|_| is_ordinary) else {
        return Ok(Ending::AskNow);
    };
    tx.note_unread(received)?;
    tx.take_changes(reply, cursor)?;
    tx.link_worked(None)?;
    Ok(if reply.changes == Changes::default() { Ending::Nothing } else { Ending::Changes })
}

/// A ping that something answered is backed off from, as any request is. Silence is not, and is
/// written down only if it changes what the technician is told.
fn record_failure(
    engine: &mut Engine,
    tx: &Delivery<'_>,
    link: &Link,
    error: LinkError,
    now: &Now,
) -> Result<()> {
    if !ping::is_silence(error) {
        engine.forget_urgency();
        return tx.link_failed(error, backoff::link(Failure::Link(error), link.failures, now));
    }
    let has_network = |error| error != LinkError::NoNetwork;
    let is_known = link
        .error
        .is_some_and(|old| ping::is_silence(old) && has_network(old) == has_network(error));
    if is_known { Ok(()) } else { tx.link_failed(error, Wait::new(now.time(), Duration::ZERO)) }
}
