//! Finding out whether a dead link is back. Pure: no store, socket or clock.
//!
//! A ping is a request for nothing, on a new connection, and any reply will do. Pings overlap, since
//! TCP repeats a lost packet ever more slowly. Their lives run 2, 4, 2, 8, 2, 4, 2, 16 s and so on:
//! a fresh one leaves every second, a slow link still gets the time it needs, and few are out at once.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::common::Now;
use crate::device::store::Ticket;
use crate::outbox::LinkError;

const SHORTEST_LIFE: Duration = Duration::from_secs(2);
const MOST_DOUBLINGS: u32 = 5;
/// A ping that has met silence for this long shows that there is no link.
const CONCLUSIVE_LIFE: Duration = Duration::from_secs(16);
/// The place in the pattern of the first ping, whose life is the conclusive one.
const FIRST_PLACE: u32 = 8;
/// The gap between pings while work waits, give or take a tenth.
const EAGER_GAP: Duration = Duration::from_secs(1);
/// With nothing to send, the gap grows to this.
const IDLE_GAP: Duration = Duration::from_secs(15);

/// Whether nothing came back at all, so that no server can be burdened by trying again soon.
pub(super) fn is_silence(error: LinkError) -> bool {
    matches!(error, LinkError::NoNetwork | LinkError::Dns | LinkError::TimedOut)
}

/// Whether a ping can tell that this error is over.
pub(super) fn can_test(error: LinkError) -> bool {
    is_silence(error)
        || matches!(
            error,
            LinkError::Refused | LinkError::Certificate | LinkError::Clock | LinkError::Portal
        )
}

/// How much depends on the link's return.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    WorkWaits,
    Idle,
}

/// A ping that is out.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ping {
    pub(super) number: u32,
    /// How long it waits for a reply.
    pub(super) life: Duration,
    /// The last "sync now" that was asked before it left.
    pub(super) ticket: Ticket,
    sent_at: Duration,
}

impl Ping {
    /// Whether its failure says something about the link, and not only that it gave up early.
    pub(super) fn is_conclusive(self, error: LinkError) -> bool {
        error != LinkError::TimedOut || self.life >= CONCLUSIVE_LIFE
    }
}

#[derive(Debug, Default)]
pub(super) struct Pinger {
    out: BTreeMap<u32, Ping>,
    /// Counts every ping, so that a late reply to one that was called off is not mistaken.
    next_number: u32,
    /// The pings of this search.
    sent: u32,
    last: Option<Ping>,
    /// What is added to the next gap.
    jitter: Duration,
    /// The longest life of a ping of this search that got no reply.
    longest_silence: Duration,
}

impl Pinger {
    /// How long until the next ping should leave. A person who asks gets one at once.
    pub(super) fn due_in(&self, need: Need, asked: Ticket, uptime: Duration) -> Duration {
        let Some(last) = self.last.filter(|last| last.ticket == asked) else {
            return Duration::ZERO;
        };
        let gap = self.gap(need) - EAGER_GAP / 10 + self.jitter;
        (last.sent_at + gap).saturating_sub(uptime)
    }

    fn gap(&self, need: Need) -> Duration {
        match need {
            Need::WorkWaits => EAGER_GAP,
            Need::Idle => EAGER_GAP.saturating_mul(self.sent.max(1)).min(IDLE_GAP),
        }
    }

    pub(super) fn send(&mut self, need: Need, asked: Ticket, now: &Now) -> Ping {
        if self.last.is_some_and(|last| last.ticket != asked) {
            self.sent = 0;
        }
        let doublings = FIRST_PLACE.wrapping_add(self.sent).trailing_zeros().min(MOST_DOUBLINGS);
        let life = (SHORTEST_LIFE * 2u32.pow(doublings)).max(self.gap(need));
        let ping =
            Ping { number: self.next_number, life, ticket: asked, sent_at: now.moment.uptime };
        self.next_number = self.next_number.wrapping_add(1);
        self.sent = self.sent.wrapping_add(1);
        self.jitter = now.jitter(EAGER_GAP / 5);
        self.last = Some(ping);
        self.out.insert(ping.number, ping);
        ping
    }

    /// Gives a ping that has ended, unless it had been called off.
    pub(super) fn take(&mut self, number: u32) -> Option<Ping> {
        self.out.remove(&number)
    }

    pub(super) fn met_silence(&mut self, ping: Ping) {
        self.longest_silence = self.longest_silence.max(ping.life);
    }

    /// Whether the link was dead before this ping was answered. On a link that is merely slow,
    /// the pings that fail are those that waited less long than it took.
    pub(super) fn shows_an_outage(&self, answered: Ping, uptime: Duration) -> bool {
        self.longest_silence > 2 * uptime.saturating_sub(answered.sent_at)
    }

    /// Ends the search, and calls off the pings that are out.
    pub(super) fn stop(&mut self) {
        *self = Self { next_number: self.next_number, ..Self::default() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::Moment;

    const SECOND: Duration = Duration::from_secs(1);

    /// The pings of ten minutes without a reply.
    fn search(need: Need) -> Vec<Ping> {
        let mut pinger = Pinger::default();
        let mut uptime = Duration::ZERO;
        let mut pings = Vec::new();
        while uptime < 600 * SECOND {
            let now = Now::new(Moment { uptime, ..Moment::default() }, uptime.as_nanos());
            pings.push(pinger.send(need, Ticket::default(), &now));
            uptime += pinger.due_in(need, Ticket::default(), uptime);
        }
        pings
    }

    #[test]
    fn few_pings_are_out_at_once() {
        let pings = search(Need::WorkWaits);
        for at in pings.iter().map(|ping| ping.sent_at) {
            let is_out = |ping: &&Ping| (ping.sent_at..ping.sent_at + ping.life).contains(&at);
            assert!(pings.iter().filter(is_out).count() <= 10, "at {at:?}");
        }
        assert!(search(Need::Idle).len() < 50);
    }

    #[test]
    fn a_link_of_any_speed_soon_gets_a_ping_that_waits_long_enough() {
        let pings = search(Need::WorkWaits);
        for needed in [1, 3, 7, 15, 30, 60].map(|seconds| seconds * SECOND) {
            let patient = Vec::from_iter(pings.iter().filter(|ping| ping.life > needed));
            let longest_gap = patient.windows(2).map(|two| two[1].sent_at - two[0].sent_at).max();
            assert!(longest_gap.unwrap() <= needed + SECOND / 10, "{needed:?}");
        }
    }
}
