//! An open store: the threads that use it, the listener for its changes, and the sync task.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::runtime::{self, Runtime};
use tokio::time::sleep;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::Replies;
use super::failure::as_phrase;
use super::refresh_pace::RefreshPace;
use crate::device::store::{self, Notification, Store, Unlocked, Worker};
use crate::device::sync;
use crate::language::{Phrase, ToPhrase, phrase};
use crate::tui::{AutosaveSubject, Message};

/// The shortest time between two refreshes of the screen, since an upload changes the store often.
const MIN_REFRESH_INTERVAL: Duration = Duration::from_millis(50);
const SYNC_RESTART: Duration = Duration::from_secs(10);
/// How long the sync task is given to end tidily. The next one reclaims whatever it leaves.
const SYNC_STOP: Duration = Duration::from_millis(500);
const BUSY_PAUSE: Duration = Duration::from_millis(100);

const BACKGROUND_NICENESS: i32 = 10;

/// A connection that is opened by its thread, when that first needs it.
pub(super) struct LazyStore {
    unlocked: Unlocked,
    store: Option<Store>,
}

impl LazyStore {
    pub(super) fn store(&mut self) -> store::Result<&mut Store> {
        let store = match self.store.take() {
            Some(store) => store,
            None => self.unlocked.open()?,
        };
        Ok(self.store.insert(store))
    }

    /// Runs `work`, and once more if the store had to be salvaged.
    pub(super) fn salvaging<T>(
        &mut self,
        work: impl FnMut(&mut Store) -> store::Result<T>,
    ) -> store::Result<T> {
        self.store()?.salvaging(work)
    }

    /// On a full or read-only disk the jobs can still be read, by a connection that is not kept.
    pub(super) fn read<T>(&mut self, mut read: impl FnMut(&mut Store) -> Result<T>) -> Result<T> {
        let lacks_room = |error: &anyhow::Error| {
            matches!(error.downcast_ref(), Some(store::Error::NoRoomToSalvage))
        };
        match self.store().map(&mut read) {
            Ok(answer) if !answer.as_ref().is_err_and(lacks_room) => answer,
            _ => read(&mut self.unlocked.open_to_read()?),
        }
    }
}

/// Dropping it closes the store, once its workers have done what they were given.
pub(super) struct Session {
    /// Drafts and intents, in order. Nothing slow ever runs here.
    pub(super) writer: Worker<LazyStore>,
    pub(super) reader: Worker<LazyStore>,
    pub(super) importer: Worker<LazyStore>,
    pub(super) previewer: Worker<LazyStore>,
    pub(super) unlocked: Unlocked,
    replies: Replies,
    refresh_pace: RefreshPace,
    runtime: Option<Runtime>,
    /// A guard that stops the sync task when dropped, and a channel that closes when it has ended.
    syncing: Option<(DropGuard, mpsc::Receiver<()>)>,
}

impl Session {
    pub(super) fn open(
        unlocked: Unlocked,
        reader: Option<Store>,
        replies: Replies,
    ) -> Result<Self> {
        let worker =
            |name| Worker::spawn(name, LazyStore { unlocked: unlocked.clone(), store: None });
        let in_background =
            |name| worker(name).inspect(|worker| queue_task(worker, |_| lower_priority()));
        let runtime = runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .on_thread_start(lower_priority)
            .enable_all()
            .build()?;
        let refresh_pace = RefreshPace::new(Instant::now());
        runtime.spawn(report_changes(unlocked.clone(), replies.clone(), refresh_pace.clone()));
        Ok(Self {
            writer: worker("writer")?,
            reader: Worker::spawn(
                "reader",
                LazyStore { unlocked: unlocked.clone(), store: reader },
            )?,
            importer: in_background("importer")?,
            previewer: in_background("previewer")?,
            unlocked,
            replies,
            refresh_pace,
            runtime: Some(runtime),
            syncing: None,
        })
    }

    /// Queues a screen's query, which reports its own result.
    pub(super) fn read(&self, query: impl FnOnce(&mut LazyStore) + Send + 'static) {
        let pace = self.refresh_pace.clone();
        queue_task(&self.reader, move |lazy_store| {
            let began = Instant::now();
            query(lazy_store);
            pace.note_read(began, Instant::now());
        });
    }

    pub(super) fn save(
        &self,
        what: AutosaveSubject,
        save: impl Fn(&mut Store) -> store::Result<()> + Send + 'static,
    ) {
        let replies = self.replies.clone();
        queue_task(&self.writer, move |lazy_store| {
            let mut saved = lazy_store.salvaging(&save);
            // An open screen retries a failed save. After it has closed, this is the only copy.
            while replies.is_closed() && saved.as_ref().is_err_and(store::Error::is_busy) {
                thread::sleep(BUSY_PAUSE);
                saved = lazy_store.salvaging(&save);
            }
            let saved = saved.inspect_err(|why| why.log("a draft was not saved"));
            replies.post(Message::Saved(what, saved.map_err(|why| why.to_phrase())));
        });
    }

    /// Runs something that needs the network, with a connection of its own to the store.
    pub(super) fn online<T: 'static, F: Future<Output = Result<T>> + Send>(
        &self,
        work: impl FnOnce(Worker<Store>) -> F + Send + 'static,
        answer: fn(Result<T, Phrase>) -> Message,
    ) {
        let unlocked = self.unlocked.clone();
        let replies = self.replies.clone();
        self.spawn(async move {
            let done = async { work(Worker::spawn("direct", unlocked.open()?)?).await };
            replies.post(answer(as_phrase(done.await)));
        });
    }

    fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        if let Some(runtime) = &self.runtime {
            runtime.spawn(task);
        }
    }

    /// Starts the sync task, unless it is running.
    pub(super) fn start_sync(&mut self, download_quota: Option<u64>) {
        if self.syncing.is_some() {
            return;
        }
        let stop = CancellationToken::new();
        let (running, ended) = mpsc::channel();
        self.syncing = Some((stop.clone().drop_guard(), ended));
        let unlocked = self.unlocked.clone();
        let replies = self.replies.clone();
        self.spawn(async move {
            let _running = running;
            let options = sync::Options { download_quota, ..sync::Options::default() };
            let run = || sync::run_until(unlocked.clone(), options, stop.cancelled());
            while let Err(why) = run().await {
                why.log("syncing has stopped");
                replies.post(Message::Fault(phrase!("notice-sync-stopped", why)));
                if stop.run_until_cancelled(sleep(SYNC_RESTART)).await.is_none() {
                    return;
                }
            }
        });
    }

    /// The returned channel closes once every save requested so far is done.
    pub(super) fn saves_done(&self) -> mpsc::Receiver<()> {
        let (done, saves_done) = mpsc::channel();
        queue_task(&self.writer, move |_| drop(done));
        saves_done
    }

    /// Stops the sync task. The returned function blocks until it has ended and the saves are done.
    pub(super) fn stop_and_flush(&mut self) -> impl FnOnce() + Send + use<> {
        let sync_ended = self.syncing.take().map(|(_stop, ended)| ended);
        let saves_done = self.saves_done();
        let unlocked = self.unlocked.clone();
        move || {
            // The service may have started after the store was unlocked.
            unlocked.hand_to_service();
            let _ = saves_done.recv();
            if let Some(ended) = sync_ended {
                let _ = ended.recv_timeout(SYNC_STOP);
            }
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // A name look-up that hangs must not hold up the exit.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

/// Hands the key to the background service, and then tells the screen of each change to the store.
async fn report_changes(unlocked: Unlocked, replies: Replies, pace: RefreshPace) {
    unlocked.hand_to_service();
    // If listening fails here, it fails for the sync task too, which reports it.
    let Ok(mut listener) = unlocked.listen(Notification::Changed) else { return };
    loop {
        // The first message covers whatever changed before listening began.
        replies.post(Message::Changed);
        sleep(MIN_REFRESH_INTERVAL).await;
        if listener.notified().await.is_err() {
            return;
        }
        sleep(pace.pause(Instant::now())).await;
    }
}

/// Lets keys and their painting go ahead of this thread, and of those that it starts.
fn lower_priority() {
    // Linux keeps a priority for each thread. Where it cannot be set, keys only wait their turn.
    let _ = rustix::process::setpriority_process(None, BACKGROUND_NICENESS);
}

/// Queues a task that reports its own result.
pub(super) fn queue_task<T: Send + 'static>(
    worker: &Worker<T>,
    task: impl FnOnce(&mut T) + Send + 'static,
) {
    drop(worker.call(|owned| {
        task(owned);
        Ok::<_, store::Error>(())
    }));
}
