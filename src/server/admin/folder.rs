//! A server's folder: finding or making its database, and keeping a restore apart from all else.

use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::common::Now;
use crate::db::Mode;
use crate::db::file::{NewFile, companion, private_file, private_folder};
use crate::server::{Database, Error};

/// The folder that has a server's data, or is to have it. What is made in it is private, unless
/// the folder is a group's.
#[derive(Debug, Clone, Copy)]
pub struct ServerFolder<'a>(pub &'a Path);

impl ServerFolder<'_> {
    pub fn database(self) -> PathBuf {
        self.0.join("server.db")
    }

    pub fn has_server(self) -> bool {
        self.database().exists()
    }

    pub fn open(self) -> Result<Database, Error> {
        let path = self.database();
        if !path.try_exists()? {
            let why = format!(
                "there is no server in {}; check --data-dir, or start with `server import-jobs`",
                self.0.display()
            );
            return Err(Error::Refused(why.into()));
        }
        Database::open(&path, Mode::Existing, &Now::read())
            .map_err(|error| error.at_path("open", path))
    }

    pub fn open_or_create(self) -> Result<Database, Error> {
        if !self.database().try_exists()? {
            self.create().map_err(|error| error.at_path("create a server in", self.0))?;
        }
        self.open()
    }

    /// Keeps a restore out for as long as the result is held.
    pub fn lock_shared(self) -> Result<File, Error> {
        let lock = self.lock_file()?;
        lock.lock_shared()?;
        Ok(lock)
    }

    /// Keeps everything else out for as long as the result is held.
    pub fn lock_exclusive(self) -> Result<File, Error> {
        let lock = self.lock_file()?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) => {
                let message = "the server is running, or another command is; stop it first";
                Err(Error::Refused(message.into()))
            }
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// A backup must not be written over what it is a backup of, by whatever name. `target` is a
    /// path whose symbolic links have been followed.
    pub fn check_backup_target(self, target: &Path) -> Result<(), Error> {
        let inode = |path: &Path| fs::metadata(path).ok().map(|found| (found.dev(), found.ino()));
        let database = fs::canonicalize(self.database())?;
        for suffix in ["", "-wal", "-shm"] {
            let own = companion(&database, suffix);
            let is_hard_link = inode(target).is_some() && inode(target) == inode(&own);
            if target == own || is_hard_link {
                return Err(Error::Refused("that is the server's own database".into()));
            }
        }
        if target.starts_with(database.with_file_name("files")) {
            return Err(Error::Refused("that is where the server keeps attached files".into()));
        }
        Ok(())
    }

    /// The database appears whole, so that an empty file always means damage.
    fn create(self) -> Result<(), Error> {
        private_folder(self.0)?;
        let new = NewFile::begin(&self.database())?;
        drop(Database::open(new.path(), Mode::Create, &Now::read())?);
        Ok(new.offer()?)
    }

    fn lock_file(self) -> Result<File, Error> {
        let path = self.0.join("server.lock");
        let open = || -> io::Result<File> {
            private_folder(self.0)?;
            if !path.exists() {
                NewFile::begin(&path)?.offer()?;
            }
            private_file().open(&path)
        };
        open().map_err(|error| Error::from(error).at_path("write in", self.0))
    }
}
