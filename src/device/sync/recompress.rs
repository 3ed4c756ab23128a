//! Codes originals in Lepton, a little ahead of their uploads. No command waits for it.

use std::convert::Infallible;

use crate::common::Now;
use crate::device::store::{Error, Notification, Result, Store, Uncoded, Unlocked, Worker};
use crate::lepton::{self, Direction};

/// Runs until the store fails. `store_of` finds the store in what the worker owns.
pub(super) async fn run<T: Send + 'static>(
    unlocked: &Unlocked,
    worker: &Worker<T>,
    store_of: fn(&mut T) -> &mut Store,
) -> Result<Infallible> {
    let mut changed = unlocked.listen(Notification::Changed)?;
    loop {
        let next = worker.call(move |owned| store_of(owned).next_to_code()).await?;
        let Some(Uncoded { id, bytes }) = next else {
            changed.notified().await.map_err(Error::Task)?;
            continue;
        };
        let coded = lepton::convert(Direction::Encode, bytes)
            .await
            .inspect_err(|error| tracing::info!(file = %id, %error, "an original goes plain"))
            .ok();
        let finish = move |owned: &mut T| {
            let store = store_of(owned);
            let coded_file = Now::read().id();
            // A disk with no room for the coding may still have enough to go on without it.
            store
                .finish_coding(id, coded_file, coded.as_deref())
                .or_else(|_| store.finish_coding(id, coded_file, None))
        };
        worker.call(finish).await?;
    }
}
