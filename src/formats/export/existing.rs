//! What an earlier export has left in a folder. Whatever cannot be read counts as not there.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use sha2::{Digest as _, Sha256};

use crate::common::{Digest, FileInfo};

pub(super) fn ends_with(path: &Path, end: &str) -> bool {
    let read_end = || -> io::Result<Vec<u8>> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::End(-(end.len() as i64)))?;
        let mut found = Vec::new();
        file.read_to_end(&mut found)?;
        Ok(found)
    };
    read_end().is_ok_and(|found| found == end.as_bytes())
}

pub(super) fn has_length(path: &Path, bytes: u64) -> bool {
    path.metadata().is_ok_and(|found| found.len() == bytes)
}

/// Whether `path` has this file's very bytes.
pub(super) fn holds(path: &Path, file: &FileInfo) -> bool {
    let digest = || -> io::Result<Digest> {
        let mut reader = File::open(path)?;
        let mut hasher = Sha256::new();
        let mut buffer = vec![0; 1 << 16];
        loop {
            match reader.read(&mut buffer)? {
                0 => return Ok(hasher.into()),
                length => hasher.update(&buffer[..length]),
            }
        }
    };
    has_length(path, file.bytes) && digest().is_ok_and(|found| found == file.sha256)
}
