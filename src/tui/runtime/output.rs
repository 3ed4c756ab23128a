//! Writes to the terminal on a thread of its own.
//!
//! A write may block for ever. Only the newest frame is kept waiting, so keys are never held up and
//! a slow line skips the frames that it had no time for.

use std::fs::File;
use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

use super::frame_encoder::FrameEncoder;
use super::graphics::Graphics;
use crate::tui::Frame;

#[derive(Default)]
pub(super) struct OutputThread {
    pending: Mutex<PendingOutput>,
    changed: Condvar,
}

#[derive(Default)]
struct PendingOutput {
    /// Written as it is, before the frame.
    raw: String,
    frame: Option<(Frame, Option<Graphics>)>,
    needs_full_repaint: bool,
    is_writing: bool,
}

impl OutputThread {
    pub(super) fn spawn(out: File) -> io::Result<Arc<Self>> {
        let output = Arc::new(Self::default());
        let for_thread = output.clone();
        thread::Builder::new().name("output".into()).spawn(move || for_thread.run(out))?;
        Ok(output)
    }

    pub(super) fn show(&self, frame: Frame, graphics: Option<Graphics>) {
        self.update(|pending| pending.frame = Some((frame, graphics)));
    }

    /// Writes something that leaves the screen as it is, such as the bell or a question.
    pub(super) fn send(&self, text: &str) {
        self.update(|pending| pending.raw += text);
    }

    pub(super) fn repaint_next_frame(&self) {
        self.update(|pending| pending.needs_full_repaint = true);
    }

    /// Writes text or a change of the terminal's modes, in place of any frame that is waiting.
    pub(super) fn write_raw(&self, text: &str) {
        self.update(|pending| {
            pending.raw += text;
            pending.frame = None;
            pending.needs_full_repaint = true;
        });
    }

    /// Waits until the raw text is written, or the time is up.
    pub(super) fn drain(&self, timeout: Duration) {
        let is_busy = |pending: &mut PendingOutput| pending.is_writing || !pending.raw.is_empty();
        drop(self.changed.wait_timeout_while(self.lock(), timeout, is_busy));
    }

    fn lock(&self) -> MutexGuard<'_, PendingOutput> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut PendingOutput)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    fn wait_for_output(&self) -> PendingOutput {
        let is_idle =
            |pending: &mut PendingOutput| pending.frame.is_none() && pending.raw.is_empty();
        let mut pending =
            self.changed.wait_while(self.lock(), is_idle).unwrap_or_else(PoisonError::into_inner);
        mem::replace(&mut *pending, PendingOutput { is_writing: true, ..PendingOutput::default() })
    }

    fn run(&self, mut out: File) {
        let mut encoder = FrameEncoder::default();
        loop {
            let next = self.wait_for_output();
            if next.needs_full_repaint {
                encoder = FrameEncoder::default();
            }
            let mut bytes = next.raw.into_bytes();
            if let Some((frame, graphics)) = next.frame {
                // Encoding writes to memory, and so cannot fail.
                bytes.extend(encoder.encode(frame, graphics).unwrap_or_default());
            }
            // If the terminal has gone, the thread that reads from it reports that.
            let _ = out.write_all(&bytes);
            self.update(|pending| pending.is_writing = false);
        }
    }
}
