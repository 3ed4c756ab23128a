//! The requests that are being held, and the watch on the database that wakes them.
//!
//! The office's commands run as other processes, so changes are found by looking at the head of the
//! history. That has a connection and a thread of its own, and so never holds up a command.

use std::collections::HashMap;
use std::convert::Infallible;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{Notify, Semaphore, SemaphorePermit, watch};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::common::{Digest, Now};
use crate::db::{Mode, Worker};
use crate::protocol::{HoldReply, HoldRequest, Problem, ProblemCode, SyncReply};
use crate::server::storage::database::head;
use crate::server::{Database, Error};

/// Requests that may be held at once. Further devices poll.
const MOST_HELD: usize = 4_096;
/// A lost connection's request stays until its time is up, and a cloned device shares its token.
const MOST_FOR_A_TOKEN: usize = 4;
/// How often the history is looked at while any request is held.
const LOOK_EVERY: Duration = Duration::from_millis(25);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);

pub(super) struct HeldRequests {
    reader: Worker<Database>,
    /// Where the history stood when the server started.
    first_seq: i64,
    /// By token, oldest first. Sending wakes a request, and dropping the sender ends it.
    wakers: Mutex<HashMap<Digest, Vec<watch::Sender<()>>>>,
    places: Semaphore,
    arrived: Notify,
    stop: CancellationToken,
}

/// One request's place among those held.
pub(super) struct Held<'a> {
    woken: watch::Receiver<()>,
    stop: &'a CancellationToken,
    _place: SemaphorePermit<'a>,
}

impl Held<'_> {
    /// Waits until there may be something for it. `None` once it is to be held no longer.
    pub(super) async fn woken(&mut self) -> Option<()> {
        self.stop.run_until_cancelled(self.woken.changed()).await?.ok()
    }
}

impl HeldRequests {
    /// Watches the database at `path`. All requests end once `stop` is cancelled.
    pub(super) fn open(path: &Path, stop: CancellationToken) -> Result<Self, Error> {
        let database = Database::open(path, Mode::Existing, &Now::read())?;
        Ok(Self {
            first_seq: head(&database.db)?.seq,
            reader: Worker::spawn("held requests", database)?,
            wakers: Mutex::default(),
            places: Semaphore::new(MOST_HELD),
            arrived: Notify::new(),
            stop,
        })
    }

    pub(super) fn count(&self) -> usize {
        MOST_HELD - self.places.available_permits()
    }

    /// Every change that commits from now on will wake the request.
    pub(super) fn add(&self, token: &str) -> Result<Held<'_>, Problem> {
        let full = |_| Problem::new(ProblemCode::Busy, "the server can hold no more requests");
        let place = self.places.try_acquire().map_err(full)?;
        let (waker, woken) = watch::channel(());
        let mut wakers = self.wakers();
        let of_token = wakers.entry(Digest::of(token)).or_default();
        of_token.retain(|waker| !waker.is_closed());
        if of_token.len() == MOST_FOR_A_TOKEN {
            of_token.remove(0);
        }
        of_token.push(waker);
        self.arrived.notify_one();
        Ok(Held { woken, stop: &self.stop, _place: place })
    }

    /// Ends a token's requests, with nothing.
    pub(super) fn end(&self, token: &str) {
        self.wakers().remove(&Digest::of(token));
    }

    /// What a request that has been woken can now be answered with.
    pub(super) async fn check(
        &self,
        token: Arc<str>,
        request: HoldRequest,
    ) -> Result<HoldReply<SyncReply>, Problem> {
        self.reader.call(move |database| database.check_hold(&Now::read(), &token, &request)).await
    }

    /// Wakes the requests that each change concerns.
    pub(super) async fn watch(&self) -> Infallible {
        let mut seen = self.first_seq;
        loop {
            while self.count() == 0 {
                self.arrived.notified().await;
            }
            sleep(LOOK_EVERY).await;
            match self.reader.call(move |database| database.news_after(seen)).await {
                Ok(news) => {
                    seen = news.seq;
                    self.wake(&news.tokens);
                }
                Err(error) => {
                    tracing::error!(%error, "the watch for changes failed");
                    // Each request then looks for itself, and reports what it meets.
                    let everyone = Vec::from_iter(self.wakers().keys().copied());
                    self.wake(&everyone);
                    sleep(PAUSE_AFTER_FAILURE).await;
                }
            }
        }
    }

    fn wake(&self, tokens: &[Digest]) {
        let wakers = self.wakers();
        for waker in tokens.iter().filter_map(|token| wakers.get(token)).flatten() {
            waker.send_replace(());
        }
    }

    fn wakers(&self) -> MutexGuard<'_, HashMap<Digest, Vec<watch::Sender<()>>>> {
        self.wakers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
