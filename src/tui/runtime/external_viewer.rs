//! Opens files in the configured viewer, without writing them to a disk.
//!
//! Each file is copied into a private folder in memory, because viewers expect a real file with its
//! own extension. A small shell watches a pipe from this process. When the pipe closes, even by
//! `kill -9`, it removes the folder and ends the viewer.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::contents::TEXT_BYTES;
use super::media;
use crate::common::{FileInfo, text};
use crate::device::store::Store;
use crate::language::{Phrase, phrase, sequence};

/// Launchers such as `xdg-open` end at once, so a file stays until this many newer ones are open.
const OPEN_FILES: usize = 4;
/// The copy takes this much memory at most.
const FILE_BYTES: u64 = 500_000_000;
/// A viewer that reaches for the terminal has its whole process group stopped, which must spare this.
const CLEAN_UP: &str =
    r#"trap '' HUP INT TERM TSTP TTIN TTOU; echo; read -r _; rm -rf -- "$1"; kill -KILL 0"#;

/// The files that are open. Dropping it closes them, and any that is still being copied.
#[derive(Default)]
pub(super) struct OpenFiles(VecDeque<Slot>);

/// Holds a file's [`Watcher`] once it has one. The task that opens the file has only a weak hold.
type Slot = Arc<Mutex<Option<Watcher>>>;

/// The shell that cleans up. The viewer runs in its process group.
struct Watcher {
    group: i32,
    /// Closing it sets the shell off.
    _pipe: Option<ChildStdin>,
}

impl OpenFiles {
    /// Gives the task that copies a file out, and starts `command` on it. The task gives `None` if
    /// the file was closed meanwhile.
    pub(super) fn open(
        &mut self,
        command: String,
        file: FileInfo,
    ) -> impl FnOnce(&Store) -> Result<Option<RunningViewer>> + use<> {
        let slot = Slot::default();
        let weak_slot = Arc::downgrade(&slot);
        self.0.push_front(slot);
        self.0.truncate(OPEN_FILES);
        move |store| {
            ensure!(
                file.bytes <= FILE_BYTES,
                phrase!("file-too-large", size = text::size(FILE_BYTES))
            );
            let folder = media::folder_in_memory()?;
            let watcher = watch(&folder)?;
            let path = folder.path().join(file.safe_name());
            store.copy_file(&file, File::create(&path)?)?;
            let Some(slot) = weak_slot.upgrade() else { return Ok(None) };
            let viewer = start(&command, folder.keep(), path, &watcher)?;
            *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(watcher);
            Ok(Some(viewer))
        }
    }
}

fn watch(folder: &TempDir) -> Result<Watcher> {
    let mut shell = Command::new("sh");
    shell.args(["-c", CLEAN_UP, "jobsheet-viewer"]).arg(folder.path()).process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut process = shell.spawn().context("cannot run sh")?;
    let watcher = Watcher { group: process.id().try_into()?, _pipe: process.stdin.take() };
    // Until its empty line comes, a signal could still stop it.
    if let Some(mut output) = process.stdout.take() {
        output.read_exact(&mut [0]).context("sh has ended")?;
    }
    // It ends by its own signal, so its status says nothing.
    thread::Builder::new().name("viewer".into()).spawn(move || process.wait())?;
    Ok(watcher)
}

fn start(
    command: &str,
    folder: PathBuf,
    path: PathBuf,
    watcher: &Watcher,
) -> Result<RunningViewer> {
    let errors = folder.join(".errors");
    let mut shell = Command::new("sh");
    shell.args(["-c", command, "viewer"]).arg(path).process_group(watcher.group);
    // The viewer's own scratch files and thumbnails would be copies on the disk.
    shell.current_dir(&folder).env("TMPDIR", &folder).env("XDG_CACHE_HOME", &folder);
    shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(File::create(&errors)?);
    Ok(RunningViewer { process: shell.spawn().context("cannot run sh")?, errors })
}

pub(super) struct RunningViewer {
    process: Child,
    errors: PathBuf,
}

impl RunningViewer {
    /// Waits for it to end, and gives what it printed, if anything.
    pub(super) fn finish(mut self) -> Result<Option<Phrase>> {
        let mut printed = Vec::new();
        let mut left_out = 0;
        if let Some(mut output) = self.process.stdout.take() {
            output.by_ref().take(TEXT_BYTES).read_to_end(&mut printed)?;
            left_out = io::copy(&mut output, &mut io::sink())?;
        }
        let status = self.process.wait()?;
        // If its folder has gone, it was closed from here.
        let Ok(errors) = fs::read(&self.errors) else { return Ok(None) };
        if !status.success() {
            let errors = String::from_utf8_lossy(&errors);
            bail!(phrase!(
                "viewer-failed",
                status = status.to_string(),
                message = errors.lines().last()
            ));
        }
        let printed = String::from_utf8_lossy(&printed).into_owned();
        if left_out > 0 {
            let notice = phrase!("viewer-text-cut", size = text::size(left_out));
            return Ok(Some(sequence![printed, "\n\n[", notice, "]"]));
        }
        Ok((!printed.trim().is_empty()).then(|| printed.into()))
    }
}
