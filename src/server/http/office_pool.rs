//! The threads on which the office's pages are made, each with a connection of its own.
//!
//! They are apart from the writer that serves terminals, so no page holds up a sync. A thread is
//! started only when it is first needed.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::sync::Semaphore;

use super::failure::internal;
use crate::common::Now;
use crate::db::{Mode, Worker};
use crate::protocol::Problem;
use crate::server::Database;

/// Pages that are made at once. One long import leaves the others free.
const THREADS: usize = 4;

pub(super) struct OfficePool {
    database: PathBuf,
    idle: Mutex<Vec<Worker<Option<Database>>>>,
    turns: Semaphore,
}

impl OfficePool {
    pub(super) fn new(database: PathBuf) -> Self {
        Self { database, idle: Mutex::default(), turns: Semaphore::new(THREADS) }
    }

    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Database) -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let _turn = self.turns.acquire().await.map_err(internal)?;
        let idle = self.idle().pop();
        let worker = idle.map_or_else(|| Worker::spawn("office", None), Ok).map_err(internal)?;
        let lease = Lease { pool: self, worker };
        let path = self.database.clone();
        let task = move |kept: &mut Option<Database>| {
            let open = || Database::open(&path, Mode::Existing, &Now::read()).map_err(internal);
            let mut database = kept.take().map_or_else(open, Ok)?;
            // After a panic the connection is closed, which rolls back whatever it had begun.
            let done = catch_unwind(AssertUnwindSafe(|| work(&mut database)));
            let result = done.map_err(|_| internal("a panic"))?;
            *kept = Some(database);
            Ok(result)
        };
        lease.worker.call(task).await
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker<Option<Database>>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Gives a thread back, also when its request is abandoned.
struct Lease<'a> {
    pool: &'a OfficePool,
    worker: Worker<Option<Database>>,
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.pool.idle().push(self.worker.clone());
    }
}
