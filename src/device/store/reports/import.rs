//! Copying a file into the store and out again. Its bytes go in one chunk to a transaction, so
//! that no other writer waits for long.

use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;

use image::ImageFormat;
use sha2::{Digest as _, Sha256};

use super::files::{self, CHUNK_BYTES};
use crate::common::limits::FILE_BYTES;
use crate::common::{FileId, FileInfo, MediaType, Now, picture, viewing_copy};
use crate::db::{self, Text};
use crate::device::store::downloads::content;
use crate::device::store::error::AtPath;
use crate::device::store::exchange::capabilities;
use crate::device::store::{Error, Result, Store};
use crate::work::Invalid;

/// A larger picture gets no viewing copy, since it would have to be held in memory.
const MAX_PHOTO_BYTES: u64 = 128 << 20;

/// A file to be copied into the store.
pub struct Import {
    name: String,
    bytes: u64,
    source: Box<dyn Read + Send>,
    may_have_viewing_copy: bool,
}

impl Import {
    /// With `max_pixels`, a picture whose longer side passes it is scaled down to it.
    pub fn open(path: &Path, max_pixels: Option<u32>) -> Result<Self> {
        // Asked before opening, which would wait for ever on a pipe.
        let metadata = path.metadata().at(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("this is not an ordinary file")).at(path);
        }
        if !(1..=FILE_BYTES).contains(&metadata.len()) {
            return Err(io::Error::other(Invalid::FileSize)).at(path);
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(max_pixels) = max_pixels {
            match picture::shrink(File::open(path).at(path)?, max_pixels) {
                Ok(Some(smaller)) => return Ok(Self::from_bytes(renamed(name, &smaller), smaller)),
                Ok(None) => {}
                Err(error) => return Err(Error::Picture(name, error.into())),
            }
        }
        let source = Box::new(File::open(path).at(path)?);
        Ok(Self { name, bytes: metadata.len(), source, may_have_viewing_copy: true })
    }

    pub fn from_bytes(name: String, bytes: Vec<u8>) -> Self {
        let length = bytes.len() as u64;
        let source = Box::new(Cursor::new(bytes));
        Self { name, bytes: length, source, may_have_viewing_copy: true }
    }

    /// For a signature, which the office must have as it is from the first.
    pub fn without_viewing_copy(self) -> Self {
        Self { may_have_viewing_copy: false, ..self }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }
}

/// A picture that was shrunk into another format takes that format's extension.
fn renamed(name: String, picture: &[u8]) -> String {
    let is_misnamed = |format| ImageFormat::from_path(&name).is_ok_and(|named| named != format);
    match image::guess_format(picture) {
        Ok(format) if is_misnamed(format) => {
            Path::new(&name).with_extension(format.extensions_str()[0]).display().to_string()
        }
        _ => name,
    }
}

impl Store {
    /// Copies a file in, telling `progress` how many bytes are done. It is attached once a draft
    /// that lists the result is saved; the source may then vanish.
    ///
    /// For a large photo the result is a viewing copy, if the server wants those.
    pub fn import(
        &mut self,
        import: Import,
        now: &Now,
        progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<FileInfo> {
        let id = now.id();
        let may_have_viewing_copy = import.may_have_viewing_copy;
        let mut imported = self.copy_in(id, import, now, progress);
        if may_have_viewing_copy {
            imported = imported.and_then(|file| self.add_viewing_copy(file, now));
        }
        // On a full disk, the half that did go in is what stands in the way of a retry.
        imported.inspect_err(|_| drop(self.erase(id)))
    }

    /// Gives the file's viewing copy, or the file itself if it is to go as it is.
    fn add_viewing_copy(&mut self, file: FileInfo, now: &Now) -> Result<FileInfo> {
        let sizes = viewing_copy::SMALL_FILE_BYTES + 1..=MAX_PHOTO_BYTES;
        let is_large_photo = file.media_type.is_image() && sizes.contains(&file.bytes);
        if !is_large_photo || !capabilities::load(&self.db)?.wants_viewing_copies() {
            return Ok(file);
        }
        let photo = files::read(&self.db, file.id, 0..file.bytes)?;
        let Some(bytes) = viewing_copy::make(&photo) else { return Ok(file) };
        let copy = Import::from_bytes(file.name.clone(), bytes);
        let copy = self.copy_in(now.id(), copy, now, |_| ControlFlow::Continue(()))?;
        Ok(FileInfo { original: Some(file.as_original().into()), ..copy })
    }

    fn copy_in(
        &mut self,
        id: FileId,
        import: Import,
        now: &Now,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<FileInfo> {
        let Import { name, source, bytes: expected, .. } = import;
        let mut source = source.take(expected + 1);
        let mut hasher = Sha256::new();
        let mut bytes = 0;
        let mut media_type = MediaType::Other;
        let mut chunk = Vec::with_capacity(CHUNK_BYTES as usize);
        while (&mut source).take(CHUNK_BYTES).read_to_end(&mut chunk).at(name.as_ref())? > 0 {
            self.write(&[], |db| {
                if bytes == 0 {
                    media_type = MediaType::sniff(&chunk);
                    files::mark_loose(db, id, now)?;
                }
                let insert = "INSERT INTO chunks (file, start, bytes) VALUES (?, ?, ?)";
                Ok(db::run(db, insert, (Text(id), bytes, &chunk))?)
            })?;
            bytes += chunk.len() as u64;
            if progress(bytes).is_break() {
                return Err(Error::Cancelled);
            }
            hasher.update(&chunk);
            chunk.clear();
        }
        // A camera may still have been writing it.
        if bytes != expected {
            return Err(Error::FileIncomplete(name));
        }
        Ok(FileInfo { id, name, bytes, sha256: hasher.into(), media_type, original: None })
    }

    /// Writes out a file's bytes, a chunk at a time. It may be attached here, or downloaded.
    pub fn copy_file(&self, file: &FileInfo, mut out: impl Write) -> Result<()> {
        let mut write = |_, bytes: &[u8]| out.write_all(bytes).at(file.name.as_ref());
        if content::read_whole(&self.db, file, &mut write)? {
            return Ok(());
        }
        self.each_chunk(file, write)
    }

    /// Gives `take` each chunk with its offset. If they are not the file, the store is damaged.
    pub(in crate::device::store) fn each_chunk(
        &self,
        file: &FileInfo,
        take: impl FnMut(u64, &[u8]) -> Result<()>,
    ) -> Result<()> {
        if files::read_whole(&self.db, file, take)? {
            Ok(())
        } else {
            Err(db::Error::Damaged.into())
        }
    }

    /// Looks for damage in a file that the server has found wanting.
    pub(crate) fn check_file(&self, file: FileId) -> Result<()> {
        match files::infos(&self.db, &[file])?
            .pop()
            .map(|file| self.each_chunk(&file, |_, _| Ok(())))
        {
            // That is dealt with when its upload is next tried.
            None | Some(Err(Error::FileDamaged(_))) => Ok(()),
            Some(checked) => checked,
        }
    }
}
