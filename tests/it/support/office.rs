//! The real program as a server in a throw-away folder, and the office's commands beside it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};

use jobsheet::common::Now;
use jobsheet::server::Database;
use jobsheet::server::ServerFolder;
use jobsheet::work::ImportedJob;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

/// A server's folder, and its process while one runs. Dropping it ends both.
pub struct Server {
    folder: TempDir,
    pub program: PathBuf,
    arguments: Vec<String>,
    url: Option<String>,
    process: Option<Child>,
}

impl Server {
    /// A server that is listening on a port of its own.
    pub fn start() -> Self {
        let mut server = Self::stopped(&[]);
        server.restart();
        server
    }

    /// A folder in which nothing has run yet. `arguments` are for `server run`.
    pub fn stopped(arguments: &[&str]) -> Self {
        let arguments = arguments.iter().map(|&argument| argument.into()).collect();
        let program = super::pty::PROGRAM.into();
        Self { folder: TempDir::new().unwrap(), arguments, program, url: None, process: None }
    }

    /// Starts it, on the port that it had before if it has run before.
    pub fn restart(&mut self) {
        self.kill();
        // While it was stopped, an outgoing connection may have borrowed the port for a moment.
        for _ in 0..500 {
            let listen =
                self.url.as_ref().map_or("127.0.0.1:0".into(), |_| self.address().to_string());
            let log = File::options().create(true).append(true).open(self.path("log")).unwrap();
            let mut command = self.command(&["run", "--listen", &listen]);
            command.args(&self.arguments).stdout(Stdio::piped()).stderr(log);
            let process = self.process.insert(command.spawn().unwrap());
            let first = BufReader::new(process.stdout.take().unwrap()).lines().next();
            if let Some(line) = first {
                self.url = Some(line.unwrap().strip_prefix("listening on ").unwrap().into());
                return;
            }
            self.kill();
            if !self.log().trim_end().ends_with("(os error 98)") {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(200));
        }
        panic!("the server did not start:\n{}", self.log());
    }

    /// Restarts it with other arguments for `server run`.
    pub fn restart_with(&mut self, arguments: &[&str]) {
        self.arguments = arguments.iter().map(|&argument| argument.into()).collect();
        self.restart();
    }

    /// Asks it to stop, and waits until it has.
    pub fn stop(&mut self) -> ExitStatus {
        self.terminate();
        self.process.take().unwrap().wait().unwrap()
    }

    /// Asks it to stop, without waiting.
    pub fn terminate(&self) {
        self.signal(Signal::TERM);
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(self.process.as_ref().unwrap())
    }

    /// `kill -9`, if it is running.
    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().unwrap();
            process.wait().unwrap();
        }
    }

    pub fn url(&self) -> &str {
        self.url.as_ref().expect("the server has never run")
    }

    pub fn address(&self) -> SocketAddr {
        self.url().split_once("://").unwrap().1.parse().unwrap()
    }

    pub fn data_dir(&self) -> PathBuf {
        self.path("data")
    }

    /// A place for a test's own file, which goes with the server.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// All that it has written to standard error.
    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap()
    }

    /// `jobsheet server ARGUMENTS`, not yet started. Relative paths are those of [`Self::path`].
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.env_clear().env("TZ", "UTC").current_dir(self.folder.path()).stdin(Stdio::null());
        command.arg("--data-dir").arg(self.data_dir()).arg("server").args(arguments);
        command
    }

    /// Runs an office command that must succeed, and gives what it printed.
    pub fn run(&self, arguments: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap().trim_end().into()
    }

    /// Runs an office command that must fail, and gives its message.
    pub fn refusal(&self, arguments: &[&str]) -> String {
        let Output { status, stderr, .. } = self.command(arguments).output().unwrap();
        assert_eq!(status.code(), Some(1), "{arguments:?}");
        String::from_utf8(stderr).unwrap()
    }

    /// What `jobsheet server NAME --json` lists.
    pub fn list(&self, name: &str) -> Vec<Value> {
        serde_json::from_str(&self.run(&[name, "--json"])).unwrap()
    }

    pub fn invite(&self, technician: &str) -> String {
        self.run(&["invite", technician])
    }

    /// Imports a job sheet with this text.
    pub fn import(&self, csv: &str) {
        fs::write(self.path("jobs.csv"), csv).unwrap();
        self.run(&["import-jobs", "jobs.csv"]);
    }

    /// Gives a technician plain jobs with these numbers.
    pub fn add_jobs(&self, technician: &str, numbers: &[&str]) {
        let order = |number: &&str| ImportedJob {
            number: (*number).into(),
            title: format!("Service {number}"),
            technicians: Some(vec![technician.into()]),
            ..ImportedJob::default()
        };
        let orders = Vec::from_iter(numbers.iter().map(order));
        self.database().import_jobs(&Now::read(), &orders).unwrap();
    }

    /// The database, opened in this process: quicker than a command, and typed.
    pub fn database(&self) -> Database {
        ServerFolder(&self.data_dir()).open_or_create().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}
