//! A store's folder: making it, unlocking it and opening it. Only [`Unlocked::create`] makes a
//! store, and never where one is, so a damaged one cannot be replaced by an empty one.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rustix::fs::{Access, access};
use rustix::io::Errno;

use super::error::AtPath;
use super::salvage::raw_file::RawFile;
use super::schema::MIGRATIONS;
use super::screen_slot::ScreenSlot;
use super::{Listener, Notification, Result, disk};
use crate::db::file::{private_file, sync_folder};
use crate::db::{self, Key, Mode};
use crate::device::keys::{self, Credential, CredentialKind, Keys, Slot};

pub(super) const DATABASE: &str = "store.db";
/// Present from a store's creation until its first enrolment. Such a store can hold no work.
const VACANT: &str = "vacant";

/// What can be told of a store without its key.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Locked {
    pub dir: PathBuf,
    /// The technician's name, if they sign in with a passphrase.
    pub owner: Option<String>,
    /// Nobody was ever enrolled in it.
    pub vacant: bool,
}

impl Locked {
    /// Damage is not reported here but on unlocking, so that it cannot hide a store.
    pub fn look(dir: PathBuf) -> Self {
        let owner = Keys::read(&dir).ok().and_then(|keys| keys.owner);
        Self { owner, vacant: dir.join(VACANT).exists(), dir }
    }
}

/// An unlocked store's folder. Each thread that uses the store opens it from one of these.
#[derive(Debug, Clone)]
pub struct Unlocked {
    pub(super) dir: PathBuf,
    pub(super) key: Key,
    pub(super) screen_slot: ScreenSlot,
    pub(super) raw_file: RawFile,
}

impl Unlocked {
    pub(super) fn new(dir: &Path, key: Key) -> Self {
        Self {
            dir: dir.into(),
            key,
            screen_slot: ScreenSlot::default(),
            raw_file: RawFile::default(),
        }
    }

    /// Makes a store in `dir`, which appears whole or not at all.
    pub fn create(dir: &Path, credential: &Credential) -> Result<Self> {
        let key = Key(keys::random_bytes()?);
        let mut keys = Keys::default();
        keys.add(Slot::wrap(&key, credential)?);
        disk::create_folder(dir, |new| {
            disk::keep_out_of_backups(new)?;
            keys.write(new)?;
            // SQLite gives its journal the mode of the database.
            for path in [new.join(VACANT), new.join(DATABASE)] {
                private_file().open(&path).at(&path)?;
            }
            db::open(&new.join(DATABASE), Mode::Create, Some(&key), MIGRATIONS)?;
            Ok(())
        })?;
        Ok(Self::new(dir, key))
    }

    pub fn unlock(dir: &Path, credential: &Credential) -> Result<Self> {
        if credential.kind() == CredentialKind::RecoveryCode {
            return Err(keys::Error::NoSuchKey(credential.kind()).into());
        }
        Ok(Self::new(dir, Keys::read(dir)?.unlock(credential)?))
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub(super) fn database(&self) -> PathBuf {
        self.dir.join(DATABASE)
    }

    /// SQLite says only that it could not open or write the file. The disk can say why.
    pub(super) fn explain(&self, error: db::Error) -> db::Error {
        if !matches!(error, db::Error::CannotOpen | db::Error::Disk) {
            return error;
        }
        if self.database().try_exists().is_ok_and(|exists| !exists) {
            return db::Error::Damaged;
        }
        match self.room() {
            Ok(None) => db::Error::ReadOnly,
            Ok(Some(0)) => db::Error::DiskFull,
            _ => error,
        }
    }

    /// The bytes that are free on the store's disk, or `None` if it is read-only.
    pub fn room(&self) -> io::Result<Option<u64>> {
        if access(&self.dir, Access::WRITE_OK) == Err(Errno::ROFS) {
            return Ok(None);
        }
        disk::free_bytes(&self.dir).map(Some)
    }

    /// Comes before the first enrolment commits, so a store with an owner is never vacant.
    pub(super) fn clear_vacant_mark(&self) -> Result<()> {
        let marker = self.dir.join(VACANT);
        if marker.exists() {
            fs::remove_file(&marker).at(&marker)?;
        }
        sync_folder(&self.dir).at(&self.dir)
    }

    /// Listens for a notification from any process on this store. It needs a Tokio runtime.
    pub fn listen(&self, notification: Notification) -> Result<Listener> {
        Listener::new(notification, &self.dir).at(&self.dir)
    }

    /// Takes the right to sync, unless another process has it. It is held until the file closes.
    pub fn try_lock_sync(&self) -> Result<Option<File>> {
        self.try_lock("sync")
    }

    pub(super) fn try_lock(&self, name: &str) -> Result<Option<File>> {
        let path = self.dir.join(name).with_extension("lock");
        let file = private_file().open(&path).at(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            Err(fs::TryLockError::Error(error)) => Err(error).at(&path),
        }
    }
}
