//! Noticing that the terminal's network has changed.

use std::future::pending;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use crate::common::Now;

/// A depot's terminals see its network return together, and should not all call at once.
const NETWORK_SPREAD: Duration = Duration::from_secs(2);

/// A change comes as a burst of events.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum NetworkEvent {
    /// An interface or an address has just come or gone.
    Changing,
    /// A random moment has passed since the first of those.
    Settled,
}

/// Hears from netlink when an interface or an address comes or goes.
pub(super) struct NetworkWatch {
    changes: mpsc::Receiver<()>,
    settled_at: Option<Instant>,
    /// `None` where netlink is not allowed. The timers then find the link.
    watch: Option<netwatcher::WatchHandle>,
}

impl NetworkWatch {
    pub(super) fn start() -> Self {
        let (sender, changes) = mpsc::channel(1);
        let watch = netwatcher::watch_interfaces_with_callback(move |update| {
            if !update.is_initial {
                // If the channel is full, a change is already waiting.
                let _ = sender.try_send(());
            }
        });
        Self { changes, settled_at: None, watch: watch.ok() }
    }

    /// It is cancel safe.
    pub(super) async fn next(&mut self) -> NetworkEvent {
        let settled_at = self.settled_at;
        let settled = async {
            match settled_at {
                Some(at) => sleep_until(at).await,
                None => pending().await,
            }
        };
        tokio::select! {
            Some(()) = self.changes.recv() => {
                let soon = || Instant::now() + Now::read().jitter(NETWORK_SPREAD);
                self.settled_at.get_or_insert_with(soon);
                NetworkEvent::Changing
            }
            () = settled => {
                self.settled_at = None;
                NetworkEvent::Settled
            }
        }
    }
}

impl Drop for NetworkWatch {
    /// The library stops its thread by closing a pipe, which child processes inherit, and then waits
    /// for that thread. So it would wait for as long as any child runs.
    fn drop(&mut self) {
        let watch = self.watch.take();
        let _ = std::thread::Builder::new().spawn(move || drop(watch));
    }
}
