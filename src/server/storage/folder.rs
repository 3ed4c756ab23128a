//! What lies in a server's data folder beside its database.

use std::ffi::OsString;
use std::io::Write;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::{fs, io, path};

use super::file_store::{FileStore, remove_if_present};
use crate::db::file::NewFile;
use crate::server::Error;

/// Holds the path of the folder for backups, if that is not the default.
const BACKUP_POINTER: &str = "backups.path";
/// Says what was found damaged. It is a file of its own, since the database may be what is damaged.
const DAMAGE_NOTE: &str = "damage.txt";

/// The files and folders beside a database.
#[derive(Debug, Clone)]
pub(crate) struct FolderContents {
    path: PathBuf,
    database: PathBuf,
}

impl FolderContents {
    pub(crate) fn of(database: &Path) -> io::Result<Self> {
        let database = path::absolute(database)?;
        Ok(Self { path: database.parent().unwrap_or(&database).into(), database })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn database(&self) -> &Path {
        &self.database
    }

    pub(crate) fn files(&self) -> FileStore {
        FileStore::inside(&self.path)
    }

    /// Where automatic backups go.
    pub(crate) fn backups(&self) -> io::Result<PathBuf> {
        match fs::read(self.path.join(BACKUP_POINTER)) {
            Ok(bytes) => Ok(OsString::from_vec(bytes).into()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(self.path.join("backups")),
            Err(error) => Err(error),
        }
    }

    /// Sends automatic backups to `folder`, or with none to the default.
    pub(crate) fn set_backups(&self, folder: Option<&Path>) -> io::Result<()> {
        let pointer = self.path.join(BACKUP_POINTER);
        let Some(folder) = folder else { return remove_if_present(&pointer) };
        let folder = path::absolute(folder)?;
        // A server must be able to start on a full disk.
        if self.backups()? == folder {
            return Ok(());
        }
        self.write(BACKUP_POINTER, folder.as_os_str().as_bytes())
    }

    /// Passes `result` on. If it is an error about damage, `/health` says so from now on.
    pub(crate) fn note_damage<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        if let Err(error) = &result
            && error.is_damage()
        {
            // The caller has the error either way.
            let _ = self.write(DAMAGE_NOTE, format!("{error}\n").as_bytes());
        }
        result
    }

    fn write(&self, name: &str, contents: &[u8]) -> io::Result<()> {
        let mut new = NewFile::begin(&self.path.join(name))?;
        new.file().write_all(contents)?;
        new.replace()
    }

    pub(crate) fn has_damage(&self) -> bool {
        self.path.join(DAMAGE_NOTE).exists()
    }

    pub(crate) fn forget_damage(&self) -> io::Result<()> {
        remove_if_present(&self.path.join(DAMAGE_NOTE))
    }
}

/// The bytes that can still be written to the disk that holds `folder`.
pub(crate) fn free_bytes(folder: &Path) -> io::Result<u64> {
    let disk = rustix::fs::statvfs(folder)?;
    Ok(disk.f_bavail.saturating_mul(disk.f_frsize))
}
