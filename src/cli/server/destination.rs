//! Putting a finished backup where the user said, as `cp` and `tar` would.
//!
//! A link is followed, a pipe or device is written to, and an existing file keeps its owner and its
//! mode. Wherever it can be done, the old backup is replaced in one step.

use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::interrupt::delete_on_signal;
use crate::db::file::NewFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A backup that is being made in a draft file, and where it will go.
pub(super) struct Destination {
    draft: NewFile,
    /// What the draft is copied into. With none, it takes the name that it was begun for.
    stream: Option<File>,
}

impl Destination {
    /// `-` is standard output. A draft that cannot lie beside its destination is made in `scratch`.
    pub(super) fn open(path: &Path, scratch: &Path) -> Result<Self> {
        let destination = Self::choose(path, &scratch.join("backup"))?;
        delete_on_signal(vec![destination.draft.path().into()])?;
        Ok(destination)
    }

    fn choose(path: &Path, scratch: &Path) -> Result<Self> {
        let copied_into =
            |stream| Ok(Self { draft: NewFile::begin(scratch)?, stream: Some(stream) });
        if path == Path::new("-") {
            ensure!(!io::stdout().is_terminal(), "a backup is not text; send it to a file or pipe");
            return copied_into(io::stdout().as_fd().try_clone_to_owned()?.into());
        }
        // Opening it is also what shows that this user may write to it.
        let existing = match File::options().write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Self { draft: NewFile::begin(&follow_links(path)?)?, stream: None });
            }
            opened => opened?,
        };
        match replacement_for(path, &existing.metadata()?) {
            Some(draft) => Ok(Self { draft, stream: None }),
            None => copied_into(existing),
        }
    }

    /// Where to make the backup.
    pub(super) fn draft(&self) -> &Path {
        self.draft.path()
    }

    pub(super) fn deliver(mut self) -> Result<()> {
        let Some(mut stream) = self.stream else { return Ok(self.draft.replace()?) };
        // Wrapped, so that a closed pipe is not taken for a reader that has all that it wants.
        let written = io::copy(self.draft.file(), &mut stream).map_err(io::Error::other)?;
        if stream.metadata()?.is_file() {
            stream.set_len(written)?;
            stream.sync_all()?;
        }
        Ok(())
    }
}

/// A draft that can take the place of an existing file with nobody seeing a difference, if one can.
fn replacement_for(path: &Path, existing: &Metadata) -> Option<NewFile> {
    let real_path = fs::canonicalize(path).ok()?;
    if !existing.is_file() || existing.nlink() != 1 {
        return None;
    }
    let mut draft = NewFile::begin(&real_path).ok()?;
    fchown(&*draft.file(), Some(existing.uid()), Some(existing.gid())).ok()?;
    draft.file().set_permissions(existing.permissions()).ok()?;
    Some(draft)
}

/// Where a path leads, even if its last link points at a file that is not there yet.
pub(super) fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = path.with_file_name(target);
    }
    let folder = path.parent().context("that is not a file's name")?;
    let folder =
        fs::canonicalize(folder).with_context(|| format!("cannot find {}", folder.display()))?;
    Ok(folder.join(path.file_name().context("that is not a file's name")?))
}
