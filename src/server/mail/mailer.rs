//! The thread that sends customers' copies, one at a time, on a connection of its own.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::attempt::AttemptResult;
use super::smtp::Handover;
use crate::common::Now;
use crate::db::Mode;
use crate::server::{Database, Error};

/// Other processes queue copies too, so the queue is polled.
const POLL_EVERY: Duration = Duration::from_millis(250);
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(5);
/// How long an attempt in progress gets to finish when the server stops.
const GRACE: Duration = Duration::from_secs(5);

/// A handle on the thread, which ends when this is dropped. Nothing is sent on either channel.
#[derive(Debug)]
pub(in crate::server) struct Mailer {
    running: Option<Sender<()>>,
    ended: Mutex<Receiver<()>>,
}

impl Mailer {
    pub(in crate::server) fn start(path: &Path) -> Result<Self, Error> {
        let database = Database::open(path, Mode::Existing, &Now::read())?;
        let (running, stop) = mpsc::channel();
        let (alive, ended) = mpsc::channel();
        thread::Builder::new().name("mail".into()).spawn(move || {
            run(database, &stop);
            drop(alive);
        })?;
        Ok(Self { running: Some(running), ended: ended.into() })
    }
}

impl Drop for Mailer {
    /// The thread is not joined, since a silent mail server could hold it for minutes.
    fn drop(&mut self) {
        self.running = None;
        let _ = self.ended.get_mut().unwrap_or_else(PoisonError::into_inner).recv_timeout(GRACE);
    }
}

fn run(mut database: Database, stop: &Receiver<()>) {
    let mut pause = Duration::ZERO;
    while stop.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        pause = match attempt_next(&mut database) {
            Ok(Some(_)) => Duration::ZERO,
            Ok(None) => POLL_EVERY,
            Err(error) => {
                tracing::error!(%error, "the queue of mail failed");
                PAUSE_AFTER_ERROR
            }
        };
    }
}

/// `None` if no copy is due.
fn attempt_next(database: &mut Database) -> Result<Option<AttemptResult>, Error> {
    let Some(copy) = database.next_due_copy(&Now::read())? else { return Ok(None) };
    // It stays open until the result is stored, since closing it waits for the mail server again.
    let mut handover = Handover::open(&copy);
    let result = match &mut handover {
        Ok(handover) if database.begin_handover(&Now::read(), copy.id)? => {
            handover.send(&copy.message)
        }
        Ok(_) => return Ok(None),
        Err(failure) => failure.clone(),
    };
    database.end_attempt(&Now::read(), copy.id, &result)?;
    // The cause may quote the customer's address, so it is not logged.
    if result == AttemptResult::Taken {
        tracing::info!(copy = %copy.id, "the mail server has taken a customer's copy");
    } else {
        tracing::warn!(copy = %copy.id, "a customer's copy did not go; `server copies` says why");
    }
    Ok(Some(result))
}
