//! A program on a pseudo-terminal, and the screen that it has drawn.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use regex::Regex;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

/// Long enough for a loaded machine. Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_jobsheet");

/// What to run, and on what kind of terminal: 80x24 and `xterm-256color` unless told. The program
/// inherits no environment but `PATH`, in which our binary comes first.
pub struct Launch {
    command: CommandBuilder,
    size: PtySize,
    is_mirrored: bool,
}

impl Launch {
    pub fn program(program: impl AsRef<OsStr>) -> Self {
        let ours = PathBuf::from(PROGRAM).with_file_name("");
        let path = format!("{}:{}", ours.display(), std::env::var("PATH").unwrap());
        let mut command = CommandBuilder::new(program);
        command.env_clear();
        Self { command, size: size(80, 24), is_mirrored: false }
            .env("PATH", path)
            .env("TERM", "xterm-256color")
            .env("LANG", "C.UTF-8")
            .env("TZ", "UTC")
    }

    pub fn jobsheet() -> Self {
        Self::program(PROGRAM)
    }

    /// The shell that VHS starts, with its prompt.
    pub fn shell() -> Self {
        Self::program("bash").args(["--noprofile", "--norc", "+o", "history"]).env("PS1", "> ")
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(args);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    /// Its screen is then read from the right.
    pub fn in_arabic(self) -> Self {
        Self { is_mirrored: true, ..self }.env("LANG", "ar_SA.UTF-8")
    }

    pub fn cwd(mut self, folder: impl AsRef<OsStr>) -> Self {
        self.command.cwd(folder);
        self
    }

    /// Zero is what a serial line reports; the screen behind it is then 80x24.
    pub fn size(mut self, columns: u16, rows: u16) -> Self {
        self.size = size(columns, rows);
        self
    }

    /// Starts the program, with a home folder of its own unless `HOME` was given.
    pub fn start(mut self) -> Terminal {
        let home = tempfile::tempdir().unwrap();
        if self.command.get_env("HOME").is_none() {
            self.command.env("HOME", home.path());
        }
        let pair = native_pty_system().openpty(self.size).unwrap();
        let child = pair.slave.spawn_command(self.command).unwrap();
        let (rows, columns) = screen_size(self.size);
        let parser = vt100::Parser::new(rows, columns, 0);
        let output = Output { parser, bytes: Vec::new(), closed: false };
        let shared = Arc::new((Mutex::new(output), Condvar::new()));
        let (reader, writer) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&shared));
        thread::spawn(move || read_output(reader, &writer));
        let keyboard = pair.master.take_writer().unwrap();
        let is_mirrored = self.is_mirrored;
        Terminal { child, keyboard, master: pair.master, shared, is_mirrored, _home: home }
    }
}

struct Output {
    parser: vt100::Parser,
    bytes: Vec<u8>,
    closed: bool,
}

type Shared = (Mutex<Output>, Condvar);

fn read_output(mut reader: impl Read, (output, changed): &Shared) {
    let mut buffer = vec![0; 64 * 1024];
    loop {
        let length = reader.read(&mut buffer).unwrap_or(0);
        let Ok(mut output) = output.lock() else { return };
        output.parser.process(&buffer[..length]);
        output.bytes.extend_from_slice(&buffer[..length]);
        output.closed = length == 0;
        changed.notify_all();
        if output.closed {
            return;
        }
    }
}

/// A running program. It answers no capability query, and is killed when dropped.
pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    master: Box<dyn MasterPty + Send>,
    shared: Arc<Shared>,
    is_mirrored: bool,
    _home: tempfile::TempDir,
}

impl Terminal {
    /// Sends bytes as they are, in one write.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.keyboard.write_all(bytes.as_ref()).unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        let size = size(columns, rows);
        let (rows, columns) = screen_size(size);
        self.shared.0.lock().unwrap().parser.set_size(rows, columns);
        self.master.resize(size).unwrap();
    }

    /// A copy of the screen as it is now: cells, colours, cursor and modes.
    pub fn screen(&self) -> vt100::Screen {
        self.shared.0.lock().unwrap().parser.screen().clone()
    }

    pub fn text(&self) -> String {
        self.read(&self.screen())
    }

    pub fn read(&self, screen: &vt100::Screen) -> String {
        if self.is_mirrored {
            super::mirrored::read(&text(screen), screen.size().1.get().into())
        } else {
            text(screen)
        }
    }

    /// Every byte that the program has written.
    pub fn output(&self) -> Vec<u8> {
        self.shared.0.lock().unwrap().bytes.clone()
    }

    /// Waits for `needle` to appear, and gives the cell in which it begins.
    #[track_caller]
    pub fn cell_of(&self, needle: &str) -> vt100::Cell {
        self.wait_until(needle, |screen| find(screen, needle))
    }

    /// Waits for the screen's text to match a regular expression, and gives that text.
    #[track_caller]
    pub fn wait_for(&self, pattern: &str) -> String {
        let regex = Regex::new(pattern).unwrap();
        self.wait_until(pattern, |screen| {
            Some(self.read(screen)).filter(|text| regex.is_match(text))
        })
    }

    /// Waits until `look` finds something. On failure it names `what`, and shows the screen.
    #[track_caller]
    pub fn wait_until<T>(
        &self,
        what: &str,
        mut look: impl FnMut(&vt100::Screen) -> Option<T>,
    ) -> T {
        let mut found = None;
        let waiting = |output: &mut Output| {
            found = look(output.parser.screen());
            found.is_none() && !output.closed
        };
        let (output, changed) = &*self.shared;
        let closed =
            changed.wait_timeout_while(output.lock().unwrap(), PATIENCE, waiting).unwrap().0.closed;
        let Some(found) = found else {
            let why = if closed { "the program ended" } else { "time ran out" };
            panic!("{why} while waiting for: {what}\n{}", self.framed());
        };
        found
    }

    /// Waits for the program to end, and for the last of its output.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let (output, changed) = &*self.shared;
        let open = |output: &mut Output| !output.closed;
        let waited = changed.wait_timeout_while(output.lock().unwrap(), PATIENCE, open).unwrap().1;
        assert!(!waited.timed_out(), "the program did not end\n{}", self.framed());
        self.child.wait().unwrap()
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Signals the program that was launched.
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_raw(self.pid().try_into().unwrap()).unwrap(), signal).unwrap();
    }

    /// `kill -9`, of the program and of whatever it has put in the foreground.
    pub fn kill(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            if let Some(group) = self.master.process_group_leader().and_then(Pid::from_raw) {
                _ = kill_process_group(group, Signal::KILL);
            }
            self.signal(Signal::KILL);
            _ = self.child.wait();
        }
    }

    /// Stops or restarts the program's output, as flow control does.
    pub fn set_flow(&self, flowing: bool) {
        use rustix::termios::{Action, tcflow};
        tcflow(self.line().unwrap(), if flowing { Action::OOn } else { Action::OOff }).unwrap();
    }

    /// The program's end of the terminal.
    fn line(&self) -> rustix::io::Result<OwnedFd> {
        use rustix::fs::{Mode, OFlags, open};
        let flags = OFlags::RDONLY | OFlags::NOCTTY | OFlags::CLOEXEC;
        open(self.master.tty_name().unwrap(), flags, Mode::empty())
    }

    /// Waits until the program has read every byte sent so far.
    pub fn wait_until_read(&self) {
        let Ok(input) = self.line() else { return };
        let deadline = Instant::now() + PATIENCE;
        while has_input(&input) && !self.shared.0.lock().unwrap().closed {
            assert!(Instant::now() < deadline, "the keys were not read\n{}", self.framed());
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn framed(&self) -> String {
        self.text().lines().map(|line| format!("  | {line}\n")).collect()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.kill();
    }
}

fn has_input(terminal: &OwnedFd) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let mut polled = [PollFd::new(terminal, PollFlags::IN)];
    poll(&mut polled, Some(&Timespec::default())).is_ok() && polled[0].revents() == PollFlags::IN
}

/// The screen's rows, without the spaces that end them.
pub fn text(screen: &vt100::Screen) -> String {
    let rows = screen.rows(0, screen.size().1.get()).map(|row| row.trim_end().to_owned());
    rows.collect::<Vec<_>>().join("\n")
}

fn find(screen: &vt100::Screen, needle: &str) -> Option<vt100::Cell> {
    let columns = screen.size().1.get();
    let row = screen.rows(0, columns).position(|row| row.contains(needle))?;
    let holds = |&from: &u16| screen.rows(from, columns).nth(row).unwrap().contains(needle);
    screen.cell(row.try_into().ok()?, (0..columns).rfind(holds)?).cloned()
}

fn size(columns: u16, rows: u16) -> PtySize {
    PtySize { rows, cols: columns, ..PtySize::default() }
}

fn screen_size(size: PtySize) -> (NonZeroU16, NonZeroU16) {
    let or = |cells, usual| NonZeroU16::new(cells).or(NonZeroU16::new(usual)).unwrap();
    (or(size.rows, 24), or(size.cols, 80))
}
