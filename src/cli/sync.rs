//! `jobsheet sync`: asks for a sync, and watches the store until it is done.
//!
//! It runs the sync task itself unless another process does. Either way the answer is read from
//! the store, so it is the same.

use std::future::pending;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use tokio::signal::unix::{SignalKind, signal};

use super::config::Config;
use super::sync_downloads::{self, OnFailure};
use super::{DataDir, alerts, block_on, output, service};
use crate::common::Now;
use crate::db::Worker;
use crate::device::store::{self, Notification, Store, Ticket, Unlocked};
use crate::device::sync::{self, Options};
use crate::outbox::{LinkError, TerminalStatus};
use crate::work::Unseen;

/// Something still waits for the server.
const WAITING: u8 = 3;
/// What is left needs a person.
const NEEDS_PERSON: u8 = 4;

#[derive(Debug, Clone, Copy, clap::Args)]
pub(super) struct Args {
    /// Keep retrying for up to this long
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Keep syncing until stopped, for every technician who unlocks their store meanwhile too
    #[arg(long)]
    watch: bool,
    /// Read a key from standard input, under which --watch remembers the stores' keys
    #[arg(long, requires = "watch", conflicts_with = "timeout")]
    pub(super) service_key_stdin: bool,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

pub(super) fn run(data: &DataDir, args: &Args) -> Result<ExitCode> {
    if args.watch && args.timeout.is_none() && data.technician.is_none() {
        return service::run(data, *args).map(|()| ExitCode::SUCCESS);
    }
    let unlocked = data.unlock()?;
    block_on(async {
        let mut terminate = signal(SignalKind::terminate())?;
        let mut interrupt = signal(SignalKind::interrupt())?;
        let signalled = async {
            tokio::select! {
                _ = terminate.recv() => {}
                _ = interrupt.recv() => {}
            }
        };
        sync_store(&unlocked, args, signalled, &|news| output::say(news)).await
    })
}

/// Syncs one store for as long as `args` ask, or until `interrupted` ends.
pub(super) async fn sync_store(
    unlocked: &Unlocked,
    args: &Args,
    interrupted: impl Future<Output = ()>,
    say: &dyn Fn(&str),
) -> Result<ExitCode> {
    let mut store = unlocked.open()?;
    store.account()?;

    let ticket = store.salvaging(Store::sync_now)?;
    let store = Worker::spawn("store", store)?;
    let persist = args.watch || args.timeout.is_some();
    let download_quota = Config::load().download_quota();
    let options = Options { persist, hold: args.watch, download_quota, ..Options::default() };

    let mut stopped = Ok(());
    let stop = async {
        tokio::select! {
            done = until_done(unlocked, &store, ticket, args, say) => stopped = done,
            () = interrupted => {}
        }
    };
    sync::run_until(unlocked.clone(), options, stop).await?;
    stopped?;
    let progress = SyncProgress::read(&store, ticket).await?;
    // What stays running may be writing to the system's log, where no customer belongs.
    let describe = if args.watch { alerts::count } else { alerts::announcement };
    describe(&progress.unseen).inspect(|unseen| say(unseen));
    say(&progress.summary());
    if !args.watch {
        sync_downloads::summary(&store).await?.iter().for_each(|summary| say(summary));
        tidy(&store).await;
    }
    if args.watch && args.timeout.is_none() {
        return Ok(ExitCode::SUCCESS);
    }
    Ok(progress.exit_status().into())
}

async fn until_done(
    unlocked: &Unlocked,
    store: &Worker<Store>,
    ticket: Ticket,
    args: &Args,
    say: &dyn Fn(&str),
) -> Result<()> {
    let mut changed = unlocked.listen(Notification::Changed)?;
    let watch = async {
        let mut said = String::new();
        loop {
            if store.call(move |store| store.salvaging(|store| store.is_served(ticket))).await? {
                let progress = SyncProgress::read(store, ticket).await?;
                let is_final = args.timeout.is_none() || progress.exit_status() != WAITING;
                if is_final && !args.watch {
                    if progress.status.link.error.is_some() {
                        return anyhow::Ok(());
                    }
                    let on_failure =
                        args.timeout.map_or(OnFailure::GiveUp, |_| OnFailure::KeepTrying);
                    return sync_downloads::wait(store, &mut changed, on_failure, say).await;
                }
                let unseen = alerts::count(&progress.unseen).filter(|_| args.watch);
                let news = Vec::from_iter(unseen.into_iter().chain([progress.summary()])).join(" ");
                if news != said {
                    say(&news);
                    said = news;
                }
            }
            changed.notified().await?;
        }
    };
    let timeout = async {
        match args.timeout {
            Some(timeout) => tokio::time::sleep(timeout).await,
            None => pending().await,
        }
    };
    tokio::select! {
        result = watch => result,
        () = timeout => Ok(()),
    }
}

/// A terminal that syncs only by this command has no task that lives long enough to clear out.
async fn tidy(store: &Worker<Store>) {
    let all = store.call(|store| {
        while store.salvaging(|store| store.tidy(&Now::read()))? {}
        Ok(())
    });
    all.await.unwrap_or_else(|error: store::Error| error.log("could not clear out"));
}

/// How far a requested sync has got.
struct SyncProgress {
    status: TerminalStatus,
    unseen: Unseen,
    /// The sync task has done all that it could since the request, or has met a failure.
    is_served: bool,
}

impl SyncProgress {
    async fn read(store: &Worker<Store>, ticket: Ticket) -> Result<Self> {
        let read = move |store: &mut Store| -> store::Result<Self> {
            let is_served = store.is_served(ticket)?;
            Ok(Self { status: store.status()?, unseen: store.unseen(alerts::NAMED)?, is_served })
        };
        Ok(store.call(move |store| store.salvaging(read)).await?)
    }

    fn exit_status(&self) -> u8 {
        let TerminalStatus { link, counts, .. } = &self.status;
        if self.is_served && link.error.is_some_and(LinkError::needs_person) {
            NEEDS_PERSON
        } else if !self.is_served || link.error.is_some() || link.pulling || counts.waiting > 0 {
            WAITING
        } else if counts.unsent() > 0 {
            NEEDS_PERSON
        } else {
            0
        }
    }

    fn summary(&self) -> String {
        let TerminalStatus { link, counts, .. } = &self.status;
        let mut parts = Vec::new();
        if let Some(error) = link.error {
            parts.push(format!("Not synced: {}. {}", error.label(), error.advice()));
        } else if !self.is_served || link.pulling {
            parts.push("The sync has not finished.".into());
        }
        parts.extend(link.unread_warning().map(|warning| warning.to_string()));
        if counts.waiting > 0 {
            parts.push(format!("Waiting for the server: {}.", counts.waiting));
        }
        if counts.originals > 0 {
            parts.push(format!("Of those, originals of photos: {}.", counts.originals));
        }
        if counts.attention > 0 {
            parts.push(format!(
                "In need of attention: {} (see `jobsheet outbox`).",
                counts.attention
            ));
        }
        if counts.in_review > 0 {
            parts.push(format!("Left to the office: {}.", counts.in_review));
        }
        if !parts.is_empty() {
            return parts.join(" ");
        }
        match counts.not_accepted {
            0 => "Up to date: all is confirmed.".into(),
            kept => {
                format!("Up to date. Dismissed or withdrawn: {kept} (see `jobsheet outbox --all`).")
            }
        }
    }
}
