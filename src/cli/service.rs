//! `jobsheet sync --watch`: the background service, which syncs every store whose key it has.
//!
//! It gets a key when a technician unlocks their store, and keeps it until it ends. Each store
//! syncs on a thread of its own, so one that is busy or damaged holds up no other.

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustix::process::{DumpableBehavior, set_dumpable_behavior};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::sync::{Args, sync_store};
use super::{DataDir, block_on, credentials, log, output};
use crate::device::store::{self, Credential, KeyInbox, Unlocked};

/// How long after a store has failed it is tried again.
const RETRY: Duration = Duration::from_secs(10);

enum Event {
    Key(store::Result<Unlocked>),
    Stop,
}

pub(super) fn run(data: &DataDir, args: Args) -> Result<()> {
    // Technicians who share a terminal share its account, which could otherwise read this memory.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    let read_key = || credentials::read_key(io::stdin()).context("cannot read the service's key");
    let service_key = args.service_key_stdin.then(read_key).transpose()?;
    let mut unlocked = Vec::new();
    if data.key_file.is_some() || io::stdin().is_terminal() {
        unlocked = data.unlock_all()?;
    }

    let (sender, events) = mpsc::channel();
    forward_signals(sender.clone())?;
    match KeyInbox::open(&data.dir)? {
        Some(inbox) => forward_keys(inbox, sender)?,
        None => ensure!(!unlocked.is_empty(), "the background sync is running already"),
    }
    if let Some(key) = &service_key {
        let stores = data.stores()?;
        unlocked.extend(stores.iter().filter_map(|store| Unlocked::recall(&store.dir, key)));
    }

    let mut service = Service { args, service_key, syncing: HashMap::new() };
    unlocked.into_iter().try_for_each(|store| service.start(store))?;
    output::say(format_args!(
        "Stores being synced: {}. Any other is synced once its technician unlocks it.",
        service.syncing.len()
    ));
    while let Ok(Event::Key(received)) = events.recv() {
        service.accept(received?)?;
    }
    service.syncing.values().for_each(|syncing| syncing.stop.cancel());
    Ok(())
}

fn forward_signals(events: Sender<Event>) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    let forward = move || signals.forever().try_for_each(|_| events.send(Event::Stop).ok());
    thread::Builder::new().name("signals".into()).spawn(forward).map(drop)
}

fn forward_keys(inbox: KeyInbox, events: Sender<Event>) -> io::Result<()> {
    let forward = move || while events.send(Event::Key(inbox.receive())).is_ok() {};
    thread::Builder::new().name("keys".into()).spawn(forward).map(drop)
}

struct Service {
    args: Args,
    service_key: Option<Credential>,
    /// By the store's folder.
    syncing: HashMap<PathBuf, Syncing>,
}

impl Service {
    /// Takes a key that was sent, if it is new and opens an enrolled store.
    fn accept(&mut self, unlocked: Unlocked) -> Result<()> {
        let known = self.syncing.get(unlocked.dir());
        if known.is_some_and(|known| known.unlocked.has_key_of(&unlocked)) {
            return Ok(());
        }
        match unlocked.open_to_read().and_then(|store| store.account()) {
            Ok(_) => return self.start(unlocked),
            Err(store::Error::NotEnrolled) => {}
            Err(why) => say(&unlocked, &format!("Not synced: {why}.")),
        }
        Ok(())
    }

    fn start(&mut self, unlocked: Unlocked) -> Result<()> {
        if let Some(Err(why)) = self.service_key.as_ref().map(|key| unlocked.remember(key)) {
            say(&unlocked, &format!("It must be unlocked again after a restart: {why}."));
        }
        self.syncing.insert(unlocked.dir().into(), Syncing::start(unlocked, self.args)?);
        Ok(())
    }
}

/// One store's thread. Dropping this stops it, and waits until it has.
struct Syncing {
    unlocked: Unlocked,
    stop: CancellationToken,
    thread: Option<JoinHandle<()>>,
}

impl Syncing {
    fn start(unlocked: Unlocked, args: Args) -> io::Result<Self> {
        let stop = CancellationToken::new();
        let thread = thread::Builder::new().name("service".into()).spawn({
            let unlocked = unlocked.clone();
            let stop = stop.clone();
            move || {
                if let Err(why) = block_on(keep_syncing(&unlocked, &args, &stop)) {
                    say(&unlocked, &format!("Syncing has ended: {why:#}."));
                }
            }
        })?;
        Ok(Self { unlocked, stop, thread: Some(thread) })
    }
}

impl Drop for Syncing {
    fn drop(&mut self) {
        self.stop.cancel();
        // A panic there has been printed already.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

async fn keep_syncing(unlocked: &Unlocked, args: &Args, stop: &CancellationToken) -> Result<()> {
    let tell = |news: &str| say(unlocked, news);
    while let Err(why) = sync_store(unlocked, args, stop.cancelled(), &tell).await {
        ensure!(unlocked.dir().exists(), "the store is gone");
        log::failure(&why);
        tell(&format!("Syncing has stopped, and will be tried again: {why:#}."));
        if stop.run_until_cancelled(sleep(RETRY)).await.is_none() {
            break;
        }
    }
    Ok(())
}

/// A store goes by its folder's name, since the system's journal is not encrypted.
fn say(store: &Unlocked, news: &str) {
    let name = store.dir().file_name().unwrap_or_default();
    output::say(format_args!("{}: {news}", name.display()));
}
