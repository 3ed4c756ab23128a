//! The real terminal: its modes, its size, its input and its signals.
//!
//! The terminal is asked only about its graphics, and nothing waits for the answer. One that stays
//! silent causes no delay, and no key is mistaken for an answer.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use ratatui::layout::Size;
use rustix::process::{Signal, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};
use signal_hook::iterator::Signals;

use super::graphics::probe::Probe;
use super::output::OutputThread;
use super::{Event, Options, Report};
use crate::tui::Bidi;
use crate::tui::Frame;
use crate::tui::zoom::Pixels;

/// Turns on the alternate screen and bracketed paste. Turns off wrapping, so that writing the last
/// cell cannot scroll. Puts the keypad in numeric mode, since otherwise a Linux console sends F2
/// for `/`.
const ENTER: &str = "\x1b[?1049h\x1b[?2004h\x1b[?7l\x1b>";
/// Clears the screen first, or customers' data would stay on a terminal with no alternate screen.
const LEAVE: &str = "\x1b[0m\x1b[2J\x1b[H\x1b[?7h\x1b[?2004l\x1b[?25h\x1b[?1049l";
/// Presses and drags, and no report of mere movement.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1002l\x1b[?1000l";
/// A terminal that can order right-to-left text, as VTE can, then leaves that to the program.
const BIDI_OFF: &str = "\x1b[8l";
const BIDI_ON: &str = "\x1b[8h";
/// How long stalled output may hold up leaving.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(700);
const MAX_SIZE: Size = Size::new(1000, 500);

pub(super) struct Terminal {
    output: Arc<OutputThread>,
    probe: Probe,
    mouse: bool,
    bidi: Bidi,
    size: Option<Size>,
    fallback_size: Size,
}

impl Terminal {
    /// Takes the terminal over, and sends all that happens at it to the loop.
    pub(super) fn take(events: &Sender<Event>, options: &Options) -> Result<Self> {
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "the full-screen client needs a terminal; `jobsheet --help` lists the commands that \
             do not"
        );
        let input = File::from(io::stdin().as_fd().try_clone_to_owned()?);
        let output = OutputThread::spawn(io::stdout().as_fd().try_clone_to_owned()?.into())?;
        let signals = Signals::new([SIGWINCH, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        let sender = events.clone();
        thread::Builder::new()
            .name("signals".into())
            .spawn(move || forward_signals(signals, &sender))?;
        enable_raw_mode().context("cannot set the terminal up")?;
        let sender = events.clone();
        thread::Builder::new()
            .name("reader".into())
            .spawn(move || forward_input(input, &sender))?;
        let Options { size, fallback_size, .. } = *options;
        let probe = Probe::new(options.graphics);
        let terminal = Self {
            output,
            probe,
            mouse: options.settings.mouse,
            bidi: options.settings.appearance.bidi,
            size,
            fallback_size,
        };
        terminal.output.write_raw(&terminal.modes(ENTER, MOUSE_ON, BIDI_OFF));
        Ok(terminal)
    }

    pub(super) fn size(&self) -> Size {
        let reported = rustix::termios::tcgetwinsize(io::stdout()).ok();
        let reported = reported
            .map(|it| Size::new(it.ws_col, it.ws_row))
            .filter(|it| it.width > 0 && it.height > 0);
        let size = self.size.or(reported).unwrap_or(self.fallback_size);
        Size::new(size.width.min(MAX_SIZE.width), size.height.min(MAX_SIZE.height))
    }

    pub(super) fn ring_bell(&self) {
        self.output.send("\x07");
    }

    pub(super) fn show(&mut self, frame: Frame) {
        let mut graphics = None;
        if frame.picture.is_some() {
            self.output.send(&self.probe.questions());
            graphics = self.probe.graphics(window_cell());
        }
        self.output.show(frame, graphics);
    }

    pub(super) fn hear(&mut self, report: Report) {
        self.output.send(self.probe.hear(report));
    }

    /// Has the next frame drawn in full.
    pub(super) fn repaint_next_frame(&mut self) {
        self.probe.ask_again();
        self.output.repaint_next_frame();
    }

    /// Sets the modes again, which a shell may have changed meanwhile.
    pub(super) fn enter(&self) {
        // If the terminal has gone, the thread that reads from it reports that.
        let _ = disable_raw_mode().and_then(|()| enable_raw_mode());
        self.output.write_raw(&self.modes(ENTER, MOUSE_ON, BIDI_OFF));
    }

    pub(super) fn leave(&self, exit_message: Option<&str>) {
        self.output.write_raw(
            &(self.modes(LEAVE, MOUSE_OFF, "")
                + &with_crlf(exit_message)
                + self.if_ordering(BIDI_ON)),
        );
        self.output.drain(DRAIN_TIMEOUT);
        let _ = disable_raw_mode();
    }

    /// Prints after [`Terminal::leave`].
    pub(super) fn print(&self, text: Option<&str>) {
        let text =
            [self.if_ordering(BIDI_OFF), &with_crlf(text), self.if_ordering(BIDI_ON)].concat();
        self.output.write_raw(&text);
        self.output.drain(DRAIN_TIMEOUT);
    }

    /// Stops the process and returns when it is continued. Returns at once if there is no shell to
    /// continue it, as on a kiosk.
    pub(super) fn suspend(&self) {
        self.leave(None);
        let _ = kill_current_process_group(Signal::TSTP);
        self.enter();
    }

    fn modes(&self, screen: &str, mouse: &str, bidi: &str) -> String {
        [if self.mouse { mouse } else { "" }, screen, self.if_ordering(bidi)].concat()
    }

    fn if_ordering<'a>(&self, sequence: &'a str) -> &'a str {
        if self.bidi == Bidi::Jobsheet { sequence } else { "" }
    }
}

/// The size of a cell, or zero if the kernel has not been told the window's size in pixels.
fn window_cell() -> Pixels {
    let Ok(window) = rustix::termios::tcgetwinsize(io::stdout()) else { return (0, 0) };
    let per_cell = |pixels: u16, cells| pixels.checked_div(cells).unwrap_or(0).into();
    (per_cell(window.ws_xpixel, window.ws_col), per_cell(window.ws_ypixel, window.ws_row))
}

fn with_crlf(text: Option<&str>) -> String {
    text.map(|text| format!("{text}\n").replace('\n', "\r\n")).unwrap_or_default()
}

/// The end of the input counts as a hang-up, whether or not SIGHUP follows.
fn forward_input(mut input: File, events: &Sender<Event>) {
    let mut buffer = [0; 4096];
    loop {
        match input.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => return drop(events.send(Event::Hangup)),
            Ok(count) => drop(events.send(Event::Bytes(buffer[..count].into(), Instant::now()))),
        }
    }
}

fn forward_signals(mut signals: Signals, events: &Sender<Event>) {
    for signal in &mut signals {
        let _ = events.send(match signal {
            SIGWINCH => Event::Resized,
            SIGCONT => Event::Continued,
            SIGINT => Event::Interrupted,
            _ => Event::Hangup,
        });
    }
}
