//! A folder of files that are named by their SHA-256 and never change.
//!
//! A file appears whole or not at all, and is deleted only if its customer is erased or it is a
//! document that was removed. Every copy that is made of one is held to its digest.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use sha2::{Digest as _, Sha256};

use crate::common::{Digest, FileInfo};
use crate::db::file::{NewFile, private_folder, sync_folder};
use crate::server::Error;

/// How much of a file is read at a time.
const PIECE_BYTES: usize = 256 << 10;

/// The attached files of a server, or of its backups.
#[derive(Debug, Clone)]
pub(crate) struct FileStore {
    root: PathBuf,
}

impl FileStore {
    /// The store that belongs to the databases in `folder`.
    pub(crate) fn inside(folder: &Path) -> Self {
        Self { root: folder.join("files") }
    }

    /// Whether a file of the right name and size is there. Only reading it shows that it is whole.
    pub(crate) fn has(&self, file: &FileInfo) -> bool {
        fs::metadata(self.path(file)).is_ok_and(|found| found.len() == file.bytes)
    }

    /// Whether the file is there and has its digest.
    pub(crate) fn has_whole(&self, file: &FileInfo) -> Result<bool, Error> {
        was_whole(self.copy_out(file, &mut io::sink()))
    }

    /// Writes the file to `to`, and fails at its end if it was damaged.
    pub(crate) fn copy_out(&self, file: &FileInfo, to: &mut dyn Write) -> Result<(), Error> {
        let damaged = || Error::DamagedFile(file.clone().into());
        let source = match File::open(self.path(file)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(damaged()),
            opened => opened?,
        };
        let mut source = BufReader::with_capacity(PIECE_BYTES, source);
        let mut copy = CheckedCopy::new(file, to);
        loop {
            let piece = source.fill_buf().map_err(|_| damaged())?;
            if piece.is_empty() {
                return copy.finish();
            }
            copy.add(piece)?;
            let taken = piece.len();
            source.consume(taken);
        }
    }

    pub(crate) fn read_range(&self, file: &FileInfo, range: Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        File::open(self.path(file))?.read_exact_at(&mut bytes, range.start)?;
        Ok(bytes)
    }

    /// Stores what `fill` writes, unless that fails. It takes the place of a damaged copy.
    pub(crate) fn put(
        &self,
        file: &FileInfo,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let folder = self.folder_of(file.sha256);
        if !folder.exists() {
            private_folder(&folder)?;
            // The new folder's name must be on the disk too, and the store's if that is new.
            folder.ancestors().skip(1).take(2).try_for_each(sync_folder)?;
        }
        let mut new = NewFile::begin(&self.path(file))?;
        fill(new.file())?;
        Ok(new.replace()?)
    }

    pub(crate) fn copy_from(&self, other: &Self, file: &FileInfo) -> Result<(), Error> {
        self.put(file, |to| other.copy_out(file, to))
    }

    /// Deletes the file with this digest, if it is there.
    pub(crate) fn remove(&self, digest: Digest) -> io::Result<()> {
        remove_if_present(&self.folder_of(digest).join(digest.to_string()))
    }

    fn path(&self, file: &FileInfo) -> PathBuf {
        self.folder_of(file.sha256).join(file.sha256.to_string())
    }

    /// Files are spread over 256 folders, by the first byte of their digests.
    fn folder_of(&self, digest: Digest) -> PathBuf {
        self.root.join(hex::encode(&digest.0[..1]))
    }
}

/// Passes a file's bytes on, and holds them to its digest at the end.
pub(crate) struct CheckedCopy<'a> {
    file: &'a FileInfo,
    hasher: Sha256,
    to: &'a mut dyn Write,
}

impl<'a> CheckedCopy<'a> {
    pub(crate) fn new(file: &'a FileInfo, to: &'a mut dyn Write) -> Self {
        Self { file, hasher: Sha256::new(), to }
    }

    pub(crate) fn add(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.hasher.update(bytes);
        self.to.write_all(bytes)
    }

    pub(crate) fn finish(self) -> Result<(), Error> {
        if Digest::from(self.hasher) == self.file.sha256 {
            Ok(())
        } else {
            Err(Error::DamagedFile(self.file.clone().into()))
        }
    }
}

/// Whether a checked copy found its file whole. Any failure but damage stays an error.
pub(crate) fn was_whole(copied: Result<(), Error>) -> Result<bool, Error> {
    match copied {
        Ok(()) => Ok(true),
        Err(Error::DamagedFile(_)) => Ok(false),
        Err(error) => Err(error),
    }
}

pub(crate) fn remove_if_present(file: &Path) -> io::Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}
