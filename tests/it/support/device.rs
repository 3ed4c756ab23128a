//! The real program as a terminal in a throw-away folder, driven through its commands.

pub mod actions;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use jobsheet::device::store::{Credential, Unlocked};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::office::Server;
use super::pty::{Launch, PROGRAM};

/// Generous, because it only ever runs out when a test fails.
const PATIENCE: Duration = Duration::from_secs(60);

/// Looks again and again until there is something to see.
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(seen) = look() {
            return seen;
        }
        assert!(Instant::now() < deadline, "never saw {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Seeded bytes that begin as a JPEG does.
pub fn photo(seed: u64, bytes: usize) -> Vec<u8> {
    let mut photo = vec![0; bytes];
    fastrand::Rng::with_seed(seed).fill(&mut photo);
    photo[..4].copy_from_slice(b"\xFF\xD8\xFF\xE0");
    photo
}

/// A terminal's data folder and key file.
pub struct Device {
    folder: TempDir,
    pub program: PathBuf,
}

/// A command that runs on. Dropping it is `kill -9`.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

impl Device {
    /// One on which nothing has run.
    pub fn blank() -> Self {
        Self { folder: TempDir::new().unwrap(), program: PROGRAM.into() }
    }

    /// One that is enrolled through `url` and has pulled its jobs.
    pub fn enrolled(server: &Server, url: &str, technician: &str) -> Self {
        let device = Self::blank();
        device.run(&["enroll", url, &server.invite(technician)]);
        device.run(&["sync"]);
        device
    }

    /// A copy of its disk.
    pub fn image(&self) -> Self {
        let copy = Self::blank();
        let mut command = Command::new("cp");
        assert!(
            command.arg("-a").arg(self.path(".")).arg(copy.path("")).status().unwrap().success()
        );
        copy
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// `jobsheet ARGUMENTS`, not yet started. Relative paths are those of [`Self::path`].
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.env_clear().env("TZ", "UTC").current_dir(self.folder.path()).stdin(Stdio::null());
        command.args(["--data-dir", "data", "--key-file", "key"]).args(arguments);
        command
    }

    /// The full-screen client, not yet started.
    pub fn screen(&self) -> Launch {
        Launch::program(&self.program)
            .args(["--data-dir", "data", "--key-file", "key"])
            .cwd(self.folder.path())
    }

    pub fn spawn(&self, arguments: &[&str]) -> Running {
        let mut command = self.command(arguments);
        Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    /// Runs a command that must succeed, and gives what it printed.
    pub fn run(&self, arguments: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{arguments:?}, {status}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap().trim_end().into()
    }

    /// Runs a command that must end with this status, and gives its message.
    pub fn exits(&self, code: i32, arguments: &[&str]) -> String {
        let Output { status, stderr, .. } = self.command(arguments).output().unwrap();
        let message = String::from_utf8(stderr).unwrap();
        assert_eq!(status.code(), Some(code), "{arguments:?}: {message}");
        message
    }

    /// What a command prints with `--json`.
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.run(&[arguments, &["--json"]].concat())).unwrap()
    }

    pub fn list(&self, name: &str) -> Vec<Value> {
        serde_json::from_value(self.json(&[name])).unwrap()
    }

    /// One field of each unconfirmed item.
    pub fn outbox(&self, field: &str) -> Vec<Value> {
        self.list("outbox").iter().map(|item| item[field].clone()).collect()
    }

    /// Queues a completed report with one part and these photos, and gives its command's id.
    pub fn report(&self, job: &str, notes: &str, photos: &[&[u8]]) -> String {
        let arguments = self.report_arguments(job, notes, photos);
        self.run(&Vec::from_iter(arguments.iter().map(String::as_str)))
    }

    /// Queues this in the place of the job's latest report, and gives its command's id.
    pub fn amend(&self, job: &str, report: &Value) -> String {
        fs::write(self.path("amended.json"), report.to_string()).unwrap();
        self.run(&["report", job, "--file", "amended.json", "--amend"])
    }

    /// Writes the files for [`Self::report`], and gives the arguments that would queue it.
    pub fn report_arguments(&self, job: &str, notes: &str, photos: &[&[u8]]) -> Vec<String> {
        let part = json!({"sku": "P-1", "name": "contactor", "quantity": 1});
        let report = json!({"outcome": "completed", "notes": notes, "parts": [part]});
        fs::write(self.path("report.json"), report.to_string()).unwrap();
        let mut arguments = ["report", job, "--file", "report.json"].map(String::from).to_vec();
        for (n, photo) in photos.iter().enumerate() {
            fs::write(self.path(format!("{n}.jpg")), photo).unwrap();
            arguments.push(format!("--attach=photos={n}.jpg"));
        }
        arguments
    }

    /// Its store, for use in this process.
    pub fn unlock(&self) -> Unlocked {
        let key = Credential::KeyFile(fs::read(self.path("key")).unwrap().into());
        Unlocked::unlock(&self.path("data/store"), &key).unwrap()
    }
}
