//! The part of `jobsheet sync` that waits for downloads, once the work is synced.
//!
//! Downloads never change the command's exit status.

use std::time::Duration;

use anyhow::Result;
use tokio::time::{Instant, timeout};

use crate::common::{Now, text};
use crate::db::Worker;
use crate::device::store::{self, DownloadStatus, Listener, Store};

/// With no `--timeout`, downloads that stand still for this long are left to the next sync.
const STANDSTILL: Duration = Duration::from_secs(60);
/// The end of a pause changes nothing in the store, so no notification tells of it.
const LOOK_EVERY: Duration = Duration::from_secs(1);

/// What to do when the link fails on a download.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum OnFailure {
    GiveUp,
    KeepTrying,
}

pub(super) async fn wait(
    store: &Worker<Store>,
    changed: &mut Listener,
    on_failure: OnFailure,
    say: &dyn Fn(&str),
) -> Result<()> {
    let mut status = read(store).await?;
    if status.coming > 0 {
        let size = text::size(status.bytes_to_come);
        say(&format!("Fetching documents and photos: {} ({size}).", status.coming));
    }
    let mut moved_at = Instant::now();
    while status.coming > 0 {
        let is_failing = status.is_paused || moved_at.elapsed() >= STANDSTILL;
        if is_failing && on_failure == OnFailure::GiveUp {
            break;
        }
        timeout(LOOK_EVERY, changed.notified()).await.unwrap_or(Ok(()))?;
        let before = std::mem::replace(&mut status, read(store).await?);
        if status.bytes_to_come != before.bytes_to_come {
            moved_at = Instant::now();
        }
    }
    Ok(())
}

/// What is left to say of downloads at the end, if anything.
pub(super) async fn summary(store: &Worker<Store>) -> Result<Option<String>> {
    let DownloadStatus { coming, stuck, .. } = read(store).await?;
    let missing = coming + stuck;
    Ok((missing > 0).then(|| {
        format!("Documents and photos not fetched yet: {missing} (see `jobsheet documents JOB`).")
    }))
}

async fn read(store: &Worker<Store>) -> store::Result<DownloadStatus> {
    store.call(|store| store.salvaging(|store| store.download_status(&Now::read()))).await
}
