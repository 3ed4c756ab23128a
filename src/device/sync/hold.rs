//! When to have a request held open at the server, and for how long. Pure: no store, socket or clock.
//!
//! A held request stands in for the poll. If it fails, that is no failure of the link: the terminal
//! syncs, which finds out how things stand, and polls until it is time to try holding again.

use std::time::Duration;

use super::backoff;
use super::call::Failure;
use crate::common::Now;
use crate::outbox::LinkError;
use crate::protocol::Cursor;

/// Within the minute that nginx waits by default, and the time for which a connection is reused.
const LONG_HOLD: Duration = Duration::from_secs(40);
/// For a proxy that waits half a minute. Any shorter would cost more bytes than the poll.
const SHORT_HOLD: Duration = Duration::from_secs(27);
/// How long holds stay short after a long one has been cut.
const SHORT_FOR: Duration = Duration::from_secs(3600);
/// No poll goes for this long after a hold is due to end. By then it is answered or has timed out.
const GRACE: Duration = Duration::from_secs(20);
/// A sync still goes this often, for the server's time and settings.
const SYNC_EVERY: Duration = Duration::from_secs(300);
/// One batch is often followed by another, which would only end the new hold.
const AFTER_BATCH: Duration = Duration::from_millis(300);
/// A server that says "ask now" sooner than this may be saying it to everything.
const AT_ONCE: Duration = Duration::from_secs(1);

/// How a held request ended, as far as the next one is concerned.
#[derive(Debug, Clone, Copy)]
pub(super) enum Ending {
    Changes,
    AskNow,
    Nothing,
    Failed(Failure),
}

/// A request that is being held. All times here are uptimes.
#[derive(Debug)]
struct Held {
    cursor: Cursor,
    sent_at: Duration,
    length: Duration,
    /// A batch has left since, which is a reason for the server to end it early.
    is_overtaken: bool,
}

#[derive(Debug, Default)]
pub(super) struct Holder {
    held: Option<Held>,
    /// Those in a row that were of no use.
    failures: u32,
    not_before: Duration,
    short_until: Duration,
    synced_at: Duration,
}

impl Holder {
    /// How long until the next one may leave. `None` while one is out.
    pub(super) fn due_in(&self, uptime: Duration) -> Option<Duration> {
        self.held.is_none().then(|| self.not_before.saturating_sub(uptime))
    }

    /// Gives how long the server is to hold it.
    pub(super) fn begin(&mut self, cursor: Cursor, uptime: Duration) -> Duration {
        let length = if uptime < self.short_until { SHORT_HOLD } else { LONG_HOLD };
        self.held = Some(Held { cursor, sent_at: uptime, length, is_overtaken: false });
        length
    }

    /// The cursor of the one that is out.
    pub(super) fn cursor(&self) -> Option<&Cursor> {
        self.held.as_ref().map(|held| &held.cursor)
    }

    /// The uptime until which the one that is out makes a poll needless.
    pub(super) fn replaces_poll_until(&self) -> Option<Duration> {
        let held = self.held.as_ref()?;
        Some((held.sent_at + held.length + GRACE).min(self.synced_at + SYNC_EVERY))
    }

    pub(super) fn batch_sent(&mut self) {
        if let Some(held) = &mut self.held {
            held.is_overtaken = true;
        }
    }

    pub(super) fn batch_answered(&mut self, uptime: Duration) {
        self.not_before = self.not_before.max(uptime + AFTER_BATCH);
    }

    pub(super) fn synced(&mut self, uptime: Duration) {
        self.synced_at = uptime;
    }

    /// The link is down or is another one, so earlier failures say nothing about holding.
    pub(super) fn forget_failures(&mut self) {
        self.failures = 0;
        self.not_before = Duration::ZERO;
        self.short_until = Duration::ZERO;
    }

    pub(super) fn abandon(&mut self) {
        self.held = None;
    }

    pub(super) fn ended(&mut self, ending: Ending, now: &Now) {
        let Some(held) = self.held.take() else { return };
        let uptime = now.moment.uptime;
        let lasted = uptime.saturating_sub(held.sent_at);
        let mut asked_pause = Duration::ZERO;
        let was_of_use = match ending {
            Ending::Nothing if held.is_overtaken => return,
            Ending::Nothing => lasted >= held.length / 2,
            Ending::Changes => true,
            Ending::AskNow => lasted >= AT_ONCE,
            Ending::Failed(Failure::Link(
                LinkError::Cut | LinkError::TimedOut | LinkError::ServerDown,
            )) if lasted > SHORT_HOLD => {
                self.short_until = uptime + SHORT_FOR;
                false
            }
            Ending::Failed(Failure::Busy(Some(pause))) => {
                asked_pause = pause;
                false
            }
            Ending::Failed(_) => false,
        };
        if was_of_use {
            self.failures = 0;
        } else {
            self.not_before = uptime + backoff::hold(self.failures, asked_pause, now);
            self.failures += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::Moment;

    const SECOND: Duration = Duration::from_secs(1);

    /// How many requests leave in an hour if each ends so, and how long the last one asked for.
    fn an_hour(end: impl Fn(Duration) -> (Duration, Ending)) -> (u32, Duration) {
        let mut holder = Holder::default();
        let mut uptime = Duration::ZERO;
        let mut requests = 0;
        loop {
            let length = holder.begin(Cursor("1".into()), uptime);
            requests += 1;
            let (lasted, ending) = end(length);
            uptime += lasted;
            holder.ended(ending, &Now::new(Moment { uptime, ..Moment::default() }, 1));
            uptime += holder.due_in(uptime).unwrap();
            if uptime >= 3600 * SECOND {
                return (requests, length);
            }
        }
    }

    fn behind_a_proxy_that_waits(limit: Duration) -> (u32, Duration) {
        an_hour(|length| {
            if length < limit {
                (length, Ending::Nothing)
            } else {
                (limit, Ending::Failed(Failure::Link(LinkError::ServerDown)))
            }
        })
    }

    #[test]
    fn holds_are_as_long_as_a_proxy_allows_or_else_rare() {
        assert_eq!(behind_a_proxy_that_waits(60 * SECOND), (90, LONG_HOLD));
        assert_eq!(behind_a_proxy_that_waits(30 * SECOND), (134, SHORT_HOLD));
        assert!(behind_a_proxy_that_waits(10 * SECOND).0 < 20);
    }

    #[test]
    fn a_server_that_answers_everything_at_once_is_not_flooded() {
        for ending in [Ending::Nothing, Ending::AskNow, Ending::Failed(Failure::Busy(None))] {
            let (requests, _) = an_hour(|_| (SECOND / 100, ending));
            assert!(requests < 20, "{ending:?}: {requests}");
        }
    }
}
