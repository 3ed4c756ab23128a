//! The store's own files and folders, which appear whole or not at all, and stay out of backups.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::{io, path};

use rustix::fs::{IFlags, ioctl_getflags, ioctl_setflags};

use super::Result;
use super::error::AtPath;
use crate::db::file::{NewFile, private_folder, sync_folder};

/// Its first line is fixed by the Cache Directory Tagging Specification.
const BACKUP_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55
# This is no cache: deleting it loses unsent work. The tag keeps customer data out of backups.
";

/// Puts a file in place once `write` has filled it and it is on the disk.
pub(super) fn replace<T>(path: &Path, write: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    let mut new = NewFile::begin(path).at(path)?;
    let result = write(new.file())?;
    new.replace().at(path).map(|()| result)
}

/// As [`replace`], for a folder that is not there yet.
pub(super) fn create_folder<T>(path: &Path, fill: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    let path = &path::absolute(path).at(path)?;
    let parent = path.parent().unwrap_or(path);
    private_folder(parent).at(parent)?;
    let private = fs::Permissions::from_mode(0o700);
    let new = tempfile::Builder::new().permissions(private).tempdir_in(parent).at(parent)?;
    let result = fill(new.path())?;
    sync_folder(new.path()).and_then(|()| fs::rename(new.path(), path)).at(path)?;
    sync_folder(parent).at(parent).map(|()| result)
}

/// Marks a folder, and the files that are then made in it, for backup programs to pass over.
pub(super) fn keep_out_of_backups(folder: &Path) -> Result<()> {
    let handle = File::open(folder).at(folder)?;
    // Not every file system has the flag.
    let _ = ioctl_getflags(&handle).and_then(|old| ioctl_setflags(&handle, old | IFlags::NODUMP));
    let tag = folder.join("CACHEDIR.TAG");
    replace(&tag, |file| io::Write::write_all(file, BACKUP_TAG.as_bytes()).at(&tag))
}

/// The bytes that this user may still write to a folder's disk.
pub(super) fn free_bytes(folder: &Path) -> io::Result<u64> {
    let disk = rustix::fs::statvfs(folder)?;
    Ok(disk.f_bavail.saturating_mul(disk.f_frsize))
}
