//! What a running server does for itself, on a thread and a connection of its own: it writes its log
//! back, moves files out of the database, sweeps, and takes backups. No request waits for any of it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::backup::{Archive, RecordCounts};
use super::records::devices::DAY;
use super::records::{ledger, uploads};
use super::storage::database::{HistoryPoint, head};
use super::{Database, Error};
use crate::common::{Now, Time};
use crate::db::{Mode, run};

/// How often it polls for changes. The server counts as idle once a poll finds none.
const POLL_EVERY: Duration = Duration::from_millis(200);
const SWEEP_EVERY: Duration = Duration::from_secs(3600);
/// The thread's priority is low, so that requests go ahead of it.
const NICENESS: i32 = 10;

/// The state of the automatic backups.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct BackupState {
    pub(super) newest: Option<Time>,
    /// The last attempt failed.
    pub(super) failing: bool,
}

impl BackupState {
    /// `None` until the first backup.
    pub(super) fn age_seconds(self) -> Option<u64> {
        self.newest.map(|newest| Now::read().time().since(newest).as_secs())
    }
}

/// A handle on the upkeep thread. The thread ends when this is dropped.
#[derive(Debug)]
pub(super) struct Upkeep {
    backups: Arc<Mutex<BackupState>>,
    _running: Sender<()>,
}

impl Upkeep {
    /// Looks after the database at `path`, and backs it up so often while anything changes.
    pub(super) fn start(
        path: &Path,
        backup_every: Duration,
    ) -> Result<(Self, thread::JoinHandle<()>), Error> {
        let (running, stop) = mpsc::channel();
        let backups = Arc::<Mutex<BackupState>>::default();
        let mut worker = Worker {
            database: Database::open(path, Mode::Existing, &Now::read())?,
            path: path.into(),
            backup_every,
            stop,
            state: backups.clone(),
            backed_up: None,
            last_attempt: None,
            last_sweep: None,
        };
        let thread = thread::Builder::new().name("upkeep".into()).spawn(move || worker.run())?;
        Ok((Self { backups, _running: running }, thread))
    }

    pub(super) fn backups(&self) -> BackupState {
        *self.backups.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Worker {
    database: Database,
    path: PathBuf,
    backup_every: Duration,
    /// Nothing is ever sent. It is closed when the server stops.
    stop: Receiver<()>,
    state: Arc<Mutex<BackupState>>,
    /// Where the history stood in the newest backup.
    backed_up: Option<HistoryPoint>,
    last_attempt: Option<Instant>,
    last_sweep: Option<Instant>,
}

impl Worker {
    fn run(&mut self) {
        // Linux keeps a priority for each thread. Where it cannot be set, requests wait their turn.
        let _ = rustix::process::setpriority_process(None, NICENESS);
        log_failure("reading the backups", self.find_newest_backup());
        let mut seen = None;
        let mut tidied = None;
        while self.stop.recv_timeout(POLL_EVERY) == Err(RecvTimeoutError::Timeout) {
            let version = self.database.data_version().ok();
            let is_idle = version == seen;
            if is_idle && version != tidied {
                log_failure("erasing", self.database.erase_late_work(&Now::read()));
                log_failure("tidying", self.tidy());
                tidied = version;
            }
            if has_passed(self.last_sweep, SWEEP_EVERY) {
                self.last_sweep = Some(Instant::now());
                log_failure("sweeping", self.sweep());
                log_failure("repeating jobs", self.database.make_recurring_jobs(&Now::read()));
            }
            if has_passed(self.last_attempt, self.backup_every) && self.is_backup_wanted() {
                self.last_attempt = Some(Instant::now());
                let taken = self.back_up();
                self.update(|state| state.failing = taken.is_err());
                log_failure("backing up", taken);
            }
            seen = version;
        }
    }

    /// Leaves all that an idle server holds in the database's own file and the file store, so that
    /// a plain copy of them is whole.
    fn tidy(&mut self) -> Result<(), Error> {
        self.database.write_log_back()?;
        self.database.move_files_out(&mut |_| fail_if_stopping(&self.stop))?;
        self.database.write_log_back()
    }

    fn sweep(&mut self) -> Result<(), Error> {
        while self.database.sweep(&Now::read())? {
            fail_if_stopping(&self.stop)?;
        }
        // A server that is never idle has had no other chance.
        self.database.erase_late_work(&Now::read())?;
        self.database.shrink()
    }

    /// With no change, a backup a day still finds damage, and shows that backups work.
    fn is_backup_wanted(&self) -> bool {
        let state = *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(newest) = state.newest else {
            return !RecordCounts::of(&self.database.db).is_ok_and(RecordCounts::is_empty);
        };
        let is_old = Now::read().time().since(newest) >= DAY;
        state.failing || is_old || head(&self.database.db).ok() != self.backed_up
    }

    fn back_up(&mut self) -> Result<(), Error> {
        let now = &Now::read();
        // A new connection has no pages in its cache, so it sees what is really on the disk.
        let mut database = Database::open(&self.path, Mode::Existing, now)?;
        let backup = database.archive_backup(now, &mut |_| fail_if_stopping(&self.stop))?;
        tracing::debug!(serial = backup.serial, "backed up");
        self.find_newest_backup()
    }

    fn find_newest_backup(&mut self) -> Result<(), Error> {
        let newest = Archive::of(&self.database)?.newest()?;
        self.backed_up = newest.as_ref().and_then(|backup| backup.head().ok());
        self.update(|state| state.newest = newest.map(|backup| backup.taken_at));
        Ok(())
    }

    fn update(&self, change: impl FnOnce(&mut BackupState)) {
        change(&mut self.state.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

impl Database {
    /// Does a short step of clearing out orphaned uploads and old codes, and says if more is due.
    pub fn sweep(&mut self, now: &Now) -> Result<bool, Error> {
        self.write(now, |tx| {
            let week_ago = now.time() - uploads::WEEK;
            run(tx, "DELETE FROM invitations WHERE expires_at < ?", [week_ago.millis()])?;
            Ok(uploads::sweep(tx)? || ledger::add_missing_checksums(tx)?)
        })
    }
}

fn has_passed(since: Option<Instant>, span: Duration) -> bool {
    since.is_none_or(|since| since.elapsed() >= span)
}

fn fail_if_stopping(stop: &Receiver<()>) -> Result<(), Error> {
    match stop.try_recv() {
        Err(TryRecvError::Disconnected) => Err(Error::Stopping),
        Ok(()) | Err(TryRecvError::Empty) => Ok(()),
    }
}

fn log_failure(task: &str, result: Result<(), Error>) {
    match result {
        Ok(()) | Err(Error::Stopping) => {}
        Err(error) => tracing::error!(task, %error, "upkeep failed"),
    }
}
