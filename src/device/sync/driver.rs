//! Does what the syncer decides, on tokio: makes its calls, and wakes it for every trigger.

use std::convert::Infallible;
use std::fs::File;
use std::pin::pin;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::FusedFuture;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::client::Client;
use super::network_watch::{NetworkEvent, NetworkWatch};
use super::recompress;
use super::syncer::Syncer;
use crate::common::Now;
use crate::device::store::{Error, Listener, Notification, Result, Store, Unlocked, Worker};

/// How often a process without the sync lock looks whether its holder has gone.
const LOCK_RETRY: Duration = Duration::from_secs(1);
/// Clearing out waits until the start is over, and pauses between its steps for other writers.
const TIDY_FIRST: Duration = Duration::from_secs(5);
const TIDY_PAUSE: Duration = Duration::from_millis(20);
const TIDY_EVERY: Duration = Duration::from_secs(600);

/// How often the task salvages the store and starts again, before it gives the disk up.
const SALVAGES: usize = 3;

/// How the sync task behaves.
#[derive(Debug, Clone, Copy)]
pub struct Options {
    /// How often to ask for new jobs.
    pub poll: Duration,
    /// Whether to go on after the link has failed.
    pub persist: bool,
    /// Whether to hold a request open for the server's changes, if it offers that.
    pub hold: bool,
    /// How many bytes downloads may take, if not the default.
    pub download_quota: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Self { poll: Duration::from_secs(30), persist: true, hold: true, download_quota: None }
    }
}

/// The state that lives on the store's thread. The lock is released only after its last write.
struct Task {
    store: Store,
    syncer: Syncer,
    _lock: File,
}

/// Syncs until `stop` ends or the store fails. It first waits for any other process to finish.
pub async fn run_until(
    unlocked: Unlocked,
    options: Options,
    stop: impl Future<Output = ()>,
) -> Result<()> {
    let mut stop = pin!(stop.fuse());
    for _ in 0..SALVAGES {
        match run_on_one_database(unlocked.clone(), options, &mut stop).await {
            Err(error) if error.may_be_damage() && !stop.is_terminated() => {
                let unlocked = unlocked.clone();
                tokio::task::spawn_blocking(move || unlocked.salvage())
                    .await
                    .map_err(stopped)??;
            }
            // What was being sent is reclaimed by whatever syncs next.
            Err(Error::Replaced) => return Ok(()),
            ended => return ended,
        }
    }
    run_on_one_database(unlocked, options, stop).await
}

async fn run_on_one_database(
    unlocked: Unlocked,
    options: Options,
    stop: impl Future<Output = ()>,
) -> Result<()> {
    let mut stop = pin!(stop);
    let new_work = unlocked.listen(Notification::Work)?;
    let lock = loop {
        if let Some(lock) = unlocked.try_lock_sync()? {
            break lock;
        }
        tokio::select! {
            () = sleep(LOCK_RETRY) => {}
            () = &mut stop => return Ok(()),
        }
    };
    let folder = unlocked.clone();
    let start = move || {
        let mut store = unlocked.open()?;
        store.set_download_quota(options.download_quota)?;
        let mut syncer = Syncer::start(&mut store, options.poll, &Now::read())?;
        if options.persist {
            syncer.use_pings();
        }
        if options.hold {
            syncer.use_holds();
        }
        Worker::spawn("sync", Task { store, syncer, _lock: lock }).map_err(stopped)
    };
    let task = tokio::task::spawn_blocking(start).await.map_err(stopped)??;
    tokio::select! {
        result = drive(&task, new_work, options) => result?,
        failed = recompress::run(&folder, &task, |task| &mut task.store) => match failed? {},
        never = tidy(&task) => match never {},
        () = stop => {}
    }
    task.call(|task| task.syncer.stop(&mut task.store, &Now::read())).await
}

async fn drive(task: &Worker<Task>, mut new_work: Listener, options: Options) -> Result<()> {
    let mut network = NetworkWatch::start();
    let mut client = Client::default();
    let mut calls = JoinSet::new();
    loop {
        let speed = client.link_speed();
        let next = task.call(move |task| {
            task.syncer.link_measured(speed);
            task.syncer.next(&mut task.store, &Now::read())
        });
        let next = next.await?;
        if next.abandons_earlier_calls {
            calls = JoinSet::new();
            client.abandon_connections();
        }
        for call in next.calls {
            let lane = call.lane;
            calls.spawn(client.call(call).map(move |outcome| (lane, outcome)));
        }
        tokio::select! {
            Some(done) = calls.join_next() => {
                let (lane, outcome) = done.map_err(stopped)?;
                client.call_ended(lane, &outcome);
                let speed = client.link_speed();
                let link_failed = task.call(move |task| {
                    task.syncer.link_measured(speed);
                    task.syncer.finish(&mut task.store, lane, outcome, &Now::read())
                });
                if link_failed.await? && !options.persist {
                    return Ok(());
                }
            }
            notified = new_work.notified() => {
                notified.map_err(stopped)?;
                tell(task, Syncer::hint).await?;
            }
            event = network.next() => {
                // Calls made from the old address would only time out.
                if client.has_moved() {
                    tracing::info!("the terminal's address has changed");
                    client = Client::default();
                    task.call(|task| task.syncer.abandon_calls(&mut task.store, &Now::read())).await?;
                }
                if event == NetworkEvent::Settled {
                    client.abandon_connections();
                    tell(task, Syncer::network_changed).await?;
                }
            }
            () = sleep(next.wake_in) => {}
        }
    }
}

/// Clears out what has expired. It can wait, so a failure must not stop the syncing.
async fn tidy(task: &Worker<Task>) -> Infallible {
    sleep(TIDY_FIRST).await;
    loop {
        let step = task.call(|task| task.store.tidy(&Now::read())).await;
        let more = step.inspect_err(|error| error.log("could not clear out")).unwrap_or(false);
        sleep(if more { TIDY_PAUSE } else { TIDY_EVERY }).await;
    }
}

async fn tell(task: &Worker<Task>, news: fn(&mut Syncer)) -> Result<()> {
    task.call(move |task| {
        news(&mut task.syncer);
        Ok(())
    })
    .await
}

fn stopped(cause: impl Into<std::io::Error>) -> Error {
    Error::Task(cause.into())
}
