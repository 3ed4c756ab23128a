//! Fetches the files that the store's plan wants, a range at a time, behind all other traffic.
//!
//! It works beside the engine and never touches the link's state or the outbox, so a file that
//! cannot be had holds up no work. All progress is in the store.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use super::backoff;
use super::call::{Answer, Call, Failure, GARBLED, Lane, Outcome, Request};
use super::download_pace::DownloadPace;
use super::engine::Plan;
use super::size_and_timeout::Deadline;
use crate::common::{Digest, Now};
use crate::device::store::{Appended, Demand, PlanVersion, PlannedFile, Result, Store};
use crate::outbox::{Link, LinkError};
use crate::work::DownloadError;

/// How long a plan is used. Jobs come nearer, and the disk fills, with no word from the server.
const PLAN_LIFE: Duration = Duration::from_secs(60);
/// The pause after the store has failed, as on a full disk.
const STORE_PAUSE: Duration = Duration::from_secs(30);
/// Between the steps that free evicted files, other writers get their turn.
const FREEING_PAUSE: Duration = Duration::from_millis(5);
/// How many answers may wait in memory for an earlier range.
const MOST_EARLY: usize = 4;

/// What else the link is being used for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Traffic {
    Idle,
    /// Work is going up, or jobs are coming down. Only a file that a person waits for is fetched.
    Busy,
    /// The link is not known to work.
    Down,
}

impl Traffic {
    /// The engine serves its ticket exactly when it has nothing out and nothing due.
    pub(super) fn beside(plan: &Plan, link: &Link) -> Self {
        if link.error.is_some() {
            Self::Down
        } else if plan.served.is_none() || link.pulling {
            Self::Busy
        } else {
            Self::Idle
        }
    }
}

/// A request that is out.
#[derive(Debug)]
struct SentRange {
    sha256: Digest,
    range: Range<u64>,
    /// The uptime at which it left.
    sent_at: Duration,
    /// How many failures there had been by then, so that lanes which fail together count once.
    failures: u64,
}

/// An answer that has overtaken an earlier one, or is about to be stored.
#[derive(Debug)]
struct ReceivedRange {
    sha256: Digest,
    start: u64,
    bytes: Vec<u8>,
}

#[derive(Debug, Default)]
pub(super) struct Downloader {
    pace: DownloadPace,
    /// The files to fetch, in order.
    queue: Vec<PlannedFile>,
    /// What the queue was read from, and the uptime until which it is used.
    planned: Option<(PlanVersion, Duration)>,
    in_flight: BTreeMap<u64, SentRange>,
    early: Vec<ReceivedRange>,
    requests_made: u64,
    failures: u64,
    /// The uptime until which the store is left alone.
    resume_at: Duration,
}

impl Downloader {
    pub(super) fn network_changed(&mut self) {
        self.pace = DownloadPace::default();
    }

    /// The requests that are out have been dropped, and will have no outcome.
    pub(super) fn abandon_calls(&mut self) {
        self.in_flight.clear();
    }

    /// Adds the requests that are to be made now. Says when to look again, if sooner than usual.
    pub(super) fn next(
        &mut self,
        store: &mut Store,
        traffic: Traffic,
        calls: &mut Vec<Call>,
        now: &Now,
    ) -> Result<Option<Duration>> {
        if traffic == Traffic::Down {
            return Ok(None);
        }
        if now.moment.uptime < self.resume_at {
            return Ok(Some(self.resume_at - now.moment.uptime));
        }
        let planned = self.plan(store, traffic, calls, now);
        Ok(self.unless_store_failed(planned, now)?.unwrap_or(Some(STORE_PAUSE)))
    }

    fn plan(
        &mut self,
        store: &mut Store,
        traffic: Traffic,
        calls: &mut Vec<Call>,
        now: &Now,
    ) -> Result<Option<Duration>> {
        self.refresh_queue(store, traffic, now)?;
        if traffic == Traffic::Idle && store.free_discarded_download()? {
            return Ok(Some(FREEING_PAUSE));
        }
        if self.queue.is_empty() {
            return Ok(None);
        }
        if let Some(left) = store.download_pause()?.wait.and_then(|wait| wait.remaining(now.time()))
        {
            return Ok(Some(left));
        }
        let pause_of = |file: &PlannedFile| file.wait?.remaining(now.time());
        let lanes = if traffic == Traffic::Idle { self.pace.lanes() } else { 1 };
        while self.in_flight.len() < lanes {
            let may_go = |file: &&PlannedFile| {
                pause_of(file).is_none()
                    && (traffic == Traffic::Idle || file.demand == Demand::Requested)
            };
            let mut ready = self.queue.iter().filter(may_go);
            let Some((file, range)) = ready.find_map(|file| Some((file, self.next_range(file)?)))
            else {
                break;
            };
            let latest = self.in_flight.values().map(|sent| sent.sent_at).max();
            let due = latest.map_or(Duration::ZERO, |latest| latest + self.pace.gap());
            if now.moment.uptime < due {
                return Ok(Some(due - now.moment.uptime));
            }
            self.requests_made += 1;
            calls.push(Call {
                lane: Lane::Download(self.requests_made),
                account: store.account()?,
                deadline: Deadline::default(),
                priority: None,
                request: Request::Download { file: file.id, range: range.clone() },
            });
            let sent = SentRange {
                sha256: file.sha256,
                range,
                sent_at: now.moment.uptime,
                failures: self.failures,
            };
            self.in_flight.insert(self.requests_made, sent);
        }
        Ok(self.queue.iter().filter_map(pause_of).min())
    }

    fn refresh_queue(&mut self, store: &mut Store, traffic: Traffic, now: &Now) -> Result<()> {
        let version = store.plan_version()?;
        let is_current = self.planned.as_ref().is_some_and(|(read, good_until)| match traffic {
            Traffic::Idle => *read == version && now.moment.uptime < *good_until,
            // Each batch moves the cursor, and must not wait for a new plan.
            Traffic::Busy | Traffic::Down => read.asked == version.asked,
        });
        if !is_current {
            self.queue = store.prepare_downloads()?;
            self.planned = Some((version, now.moment.uptime + PLAN_LIFE));
            self.forget_unwanted_answers();
        }
        Ok(())
    }

    fn forget_unwanted_answers(&mut self) {
        let queue = &self.queue;
        self.early.retain(|answer| queue.iter().any(|file| file.sha256 == answer.sha256));
    }

    /// The first of a file's bytes that are neither here nor asked for.
    fn next_range(&self, file: &PlannedFile) -> Option<Range<u64>> {
        let sent = self.in_flight.values().filter(|sent| sent.sha256 == file.sha256);
        let early = self.early.iter().filter(|answer| answer.sha256 == file.sha256);
        let early = early.map(|answer| answer.start..answer.start + answer.bytes.len() as u64);
        let mut taken: Vec<_> = sent.map(|sent| sent.range.clone()).chain(early).collect();
        taken.sort_by_key(|range| range.start);

        let mut start = file.received;
        let mut gap_end = file.bytes;
        for range in taken {
            if range.start > start {
                gap_end = range.start;
                break;
            }
            start = start.max(range.end);
        }
        let has_memory = start == file.received || self.early.len() < MOST_EARLY;
        (start < gap_end && has_memory).then(|| start..gap_end.min(start + self.pace.range_bytes))
    }

    /// Records what came of a request. Says whether a sync should follow, since the server may
    /// have news: that the file is withdrawn, or that access has ended.
    pub(super) fn finish(
        &mut self,
        store: &mut Store,
        lane: u64,
        outcome: Outcome,
        now: &Now,
    ) -> Result<bool> {
        let Some(sent) = self.in_flight.remove(&lane) else { return Ok(false) };
        let Some(index) = self.queue.iter().position(|file| file.sha256 == sent.sha256) else {
            return Ok(false);
        };
        let recorded = match outcome {
            Ok(Answer::Downloaded { start, bytes })
                if (start..start.saturating_add(bytes.len() as u64))
                    .contains(&sent.range.start) =>
            {
                let took = now.moment.uptime.saturating_sub(sent.sent_at);
                self.pace.answered(sent.range.end - sent.range.start, bytes.len() as u64, took);
                self.early.push(ReceivedRange { sha256: sent.sha256, start, bytes });
                self.store_in_order(store, index).map(|()| false)
            }
            Ok(_) => self.failed(store, &sent, index, GARBLED, now),
            Err(failure) => self.failed(store, &sent, index, failure, now),
        };
        Ok(self.unless_store_failed(recorded, now)?.unwrap_or(false))
    }

    /// Stores those answers that follow on from what the store has of a file.
    fn store_in_order(&mut self, store: &mut Store, index: usize) -> Result<()> {
        let file = &mut self.queue[index];
        while let Some(next) =
            self.early.iter().position(|it| it.sha256 == file.sha256 && it.start <= file.received)
        {
            let ReceivedRange { start, bytes, .. } = self.early.swap_remove(next);
            let new = bytes.get((file.received - start) as usize..).unwrap_or_default();
            if new.is_empty() {
                continue;
            }
            match store.append_download(file, new)? {
                Some(Appended::Partial) => {
                    file.received += new.len() as u64;
                    file.faults = 0;
                    continue;
                }
                Some(Appended::Whole) => {}
                Some(Appended::Damaged) => {
                    tracing::warn!(file = %file.id, "a download arrived damaged");
                    self.planned = None;
                }
                None => self.planned = None,
            }
            self.queue.remove(index);
            self.forget_unwanted_answers();
            break;
        }
        Ok(())
    }

    fn failed(
        &mut self,
        store: &mut Store,
        sent: &SentRange,
        index: usize,
        failure: Failure,
        now: &Now,
    ) -> Result<bool> {
        if sent.failures != self.failures {
            return Ok(false);
        }
        let file = &self.queue[index];
        tracing::info!(file = %file.id, ?failure, "a download failed");
        self.failures += 1;
        self.planned = None;
        let refusal = match failure {
            Failure::NotFound => Some(DownloadError::NotFound),
            Failure::Link(LinkError::ServerError) => Some(DownloadError::ServerFault),
            _ => None,
        };
        match refusal {
            Some(error) => {
                store.download_refused(file, error, backoff::item(file.faults + 1, now))?
            }
            None => {
                self.pace.broke();
                let wait = backoff::link(failure, store.download_pause()?.failures, now);
                store.download_interrupted(file, wait)?;
            }
        }
        Ok(refusal == Some(DownloadError::NotFound) || failure.link_error().needs_person())
    }

    /// Only damage ends the sync task, which then salvages the store. After any other failure of
    /// the store, downloads pause and work goes on.
    fn unless_store_failed<T>(&mut self, result: Result<T>, now: &Now) -> Result<Option<T>> {
        match result {
            Err(error) if !error.may_be_damage() => {
                error.log("a download could not be stored");
                self.planned = None;
                self.resume_at = now.moment.uptime + STORE_PAUSE;
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}
