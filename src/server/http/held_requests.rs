//! The requests that are being held, and the watch on the database that wakes them.
//!
//! The office's commands run as other processes, so changes are found by looking at the head of the
//! history. That has a connection and a thread of its own, and so never holds up a command.

use std::collections::HashMap;
use std::convert::Infallible;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::{Notify, Semaphore, SemaphorePermit, watch};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::common::{Digest, Now};
use crate::db::{Mode, Worker};
use crate::protocol::{HoldReply, HoldRequest, Problem, ProblemCode, SyncReply};
use crate::server::storage::database::head;
use crate::server::sync::hold::News;
use crate::server::{Database, Error};

/// Requests that may be held at once. Further devices poll.
const MOST_HELD: usize = 4_096;
/// A lost connection's request stays until its time is up, and a cloned device shares its token.
const MOST_FOR_A_TOKEN: usize = 4;
/// How often the history is looked at while any request is held.
const LOOK_EVERY: Duration = Duration::from_millis(25);
/// After so many looks that find nothing, the watch asks whether any request is still held.
const LOOKS_IN_A_ROW: u32 = 40;
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);
/// For this long, a request that only repeats the last one is not written down as a contact.
const CONTACT_STANDS: Duration = Duration::from_secs(100);

pub(super) struct HeldRequests {
    reader: Worker<Database>,
    watcher: Worker<Database>,
    /// Where the history stood when the server started.
    first_seq: i64,
    /// By token, oldest first. Sending wakes a request, and dropping the sender ends it.
    wakers: Mutex<HashMap<Digest, Vec<watch::Sender<()>>>>,
    /// By token, the last request that was written down, and when.
    recorded: Mutex<HashMap<Digest, (HoldRequest, Instant)>>,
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

    /// Whether a later request of its token has taken its place.
    pub(super) fn was_ended(&self) -> bool {
        self.woken.has_changed().is_err()
    }
}

impl HeldRequests {
    /// Watches the database at `path`. All requests end once `stop` is cancelled.
    pub(super) fn open(path: &Path, stop: CancellationToken) -> Result<Self, Error> {
        let open = || Database::open(path, Mode::Existing, &Now::read());
        let database = open()?;
        Ok(Self {
            first_seq: head(&database.db)?.seq,
            reader: Worker::spawn("held requests", database)?,
            watcher: Worker::spawn("watch", open()?)?,
            wakers: Mutex::default(),
            recorded: Mutex::default(),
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
        let mut wakers = lock(&self.wakers);
        let of_token = wakers.entry(Digest::of(token)).or_default();
        of_token.retain(|waker| !waker.is_closed());
        if of_token.len() == MOST_FOR_A_TOKEN {
            of_token.remove(0);
        }
        of_token.push(waker);
        self.arrived.notify_one();
        Ok(Held { woken, stop: &self.stop, _place: place })
    }

    /// Whether the office has nothing to learn from this request, which then needs no write.
    pub(super) fn is_recorded(&self, token: &str, request: &HoldRequest) -> bool {
        let recorded = lock(&self.recorded);
        let last = recorded.get(&Digest::of(token));
        last.is_some_and(|(last, at)| last == request && at.elapsed() < CONTACT_STANDS)
    }

    pub(super) fn note_recorded(&self, token: &str, request: HoldRequest) {
        lock(&self.recorded).insert(Digest::of(token), (request, Instant::now()));
    }

    /// Ends a token's requests, with nothing.
    pub(super) fn end(&self, token: &str) {
        lock(&self.wakers).remove(&Digest::of(token));
    }

    /// What a request can now be answered with. It writes nothing.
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
            let stop = self.stop.clone();
            match self.watcher.call(move |database| look_for_news(database, seen, &stop)).await {
                Ok(news) => {
                    seen = news.seq;
                    self.wake(&news.tokens);
                }
                Err(error) => {
                    tracing::error!(%error, "the watch for changes failed");
                    // Each request then looks for itself, and reports what it meets.
                    let everyone = Vec::from_iter(lock(&self.wakers).keys().copied());
                    self.wake(&everyone);
                    sleep(PAUSE_AFTER_FAILURE).await;
                }
            }
        }
    }

    fn wake(&self, tokens: &[Digest]) {
        let wakers = lock(&self.wakers);
        for waker in tokens.iter().filter_map(|token| wakers.get(token)).flatten() {
            waker.send_replace(());
        }
    }
}

/// Sleeps on the watch's own thread, since waking another would cost more than a look does.
fn look_for_news(database: &Database, seen: i64, stop: &CancellationToken) -> Result<News, Error> {
    let mut looks = 0;
    loop {
        thread::sleep(LOOK_EVERY);
        let news = database.news_after(seen)?;
        looks += 1;
        if news.seq != seen || looks == LOOKS_IN_A_ROW || stop.is_cancelled() {
            return Ok(news);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
