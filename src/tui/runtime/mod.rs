//! Runs the screens on a real terminal, against a real store.
//!
//! ```text
//! reader, signals, notifier, workers -> one queue -> update -> effects -> workers
//!                                                   \-> view -> output thread
//! ```
//!
//! The loop blocks on its queue and on nothing else. The disk, the network and the terminal's
//! output each have threads of their own, so none of them can hold up a key, or each other.

mod contents;
mod decode;
mod event_loop;
mod external_viewer;
mod failure;
mod folder_listing;
mod frame_encoder;
mod gpsd;
mod graphics;
mod media;
mod output;
mod refresh_pace;
mod remembered;
mod replies;
mod runner;
mod scanner;
mod session;
mod store_calls;
mod terminal;

use std::net::SocketAddr;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::layout::Size;

pub use decode::{Decoder, Report, Token};
pub use failure::explain;
pub use gpsd::{GpsError, locate};
pub use graphics::probe::GraphicsSetting;
pub use remembered::Remembered;
pub use runner::{DemoControl, OpenedStore, Unlocker};
pub use scanner::Scanner;
pub use store_calls::{read, write};

use crate::language::Phrase;
use crate::tui::{Message, Settings, StoreState};
use event_loop::EventLoop;
use replies::Replies;
use runner::Runner;
use terminal::Terminal;

/// How the program is set up on this terminal.
#[derive(Debug, Clone)]
pub struct Options {
    pub settings: Settings,
    /// Used whatever the terminal says.
    pub size: Option<Size>,
    /// Used when the terminal does not know its size, as on a serial line.
    pub fallback_size: Size,
    /// Characters that come closer together than this are a scanner's.
    pub scan_gap: Duration,
    /// A shell command that writes a photo to the path in `$1`.
    pub camera: Option<String>,
    /// A shell command that shows the file at the path in `$1`.
    pub viewer: Option<String>,
    pub graphics: GraphicsSetting,
    /// Where gpsd listens, if it runs.
    pub gpsd: SocketAddr,
    /// How many bytes downloads may take, if not the default.
    pub download_quota: Option<u64>,
    pub home: Option<PathBuf>,
    pub remembered_theme: Option<Remembered>,
    pub remembered_language: Option<Remembered>,
    /// Where the file picker looks first.
    pub folders: Vec<PathBuf>,
    /// What is wrong with the set-up. It is shown on the first screen, and after each sign-in.
    pub warning: Option<Phrase>,
}

/// How the program starts.
pub enum Startup {
    Open(OpenedStore),
    /// With a screen that asks for a passphrase or an enrolment, which is passed to the
    /// [`Unlocker`].
    Ask(StoreState, Unlocker),
}

enum Event {
    Bytes(Vec<u8>, Instant),
    Reply(Replies, Message),
    StoreOpened(OpenedStore),
    /// The saves that a suspension, a sign-out or the end was waiting for are done.
    SavesFinished,
    /// The terminal has gone, or the process is told to end.
    Hangup,
    /// SIGINT.
    Interrupted,
    Resized,
    /// The process was stopped by someone else, and has been continued.
    Continued,
    Panicked(String),
}

/// Runs the screens until the user quits or the terminal goes away.
pub fn run(options: Options, startup: Startup) -> Result<()> {
    let (sender, events) = mpsc::channel();
    let mut runner = Runner::new(Replies::new(sender.clone()), Arc::new(options.clone()))?;
    let store_state = match startup {
        Startup::Open(opened) => {
            runner.use_store(opened)?;
            StoreState::Open { demo: runner.is_demo() }
        }
        Startup::Ask(store_state, unlocker) => {
            runner.set_unlocker(unlocker);
            store_state
        }
    };
    let terminal = Terminal::take(&sender, &options)?;
    let mut event_loop = EventLoop::new(options, store_state, runner, terminal);
    // A panic anywhere ends the program as a hang-up does: drafts saved, the terminal put back.
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| drop(sender.send(Event::Panicked(info.to_string())))));
    if panic::catch_unwind(AssertUnwindSafe(|| event_loop.run(&events))).is_err() {
        let _ = panic::catch_unwind(AssertUnwindSafe(|| event_loop.apply(Message::Hangup)));
    }
    let result = event_loop.finish(&events);
    panic::set_hook(default_hook);
    result
}
