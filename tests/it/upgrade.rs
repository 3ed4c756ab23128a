//! A real server and terminal of 0.1.0, with work in every state, are upgraded in either order.
//!
//! These tests need a build of that release, and so run only when asked:
//!
//! ```sh
//! JOBSHEET_OLD_PROGRAM=PATH cargo test --test it upgrade:: -- --ignored
//! ```

use std::path::PathBuf;

use jobsheet::common::Now;

use crate::support::device::{Device, photo};
use crate::support::office::Server;
use crate::support::pty::PROGRAM;

const JOBS: &str = "number,title,technician
J-1,Drafted,sam
J-2,Confirmed,sam
J-3,Cancelled,sam
J-4,Bundled,sam
J-5,Waiting,sam
";

const PHOTO_BYTES: usize = 300_000;

struct Firm {
    server: Server,
    device: Device,
}

fn photo_of(job: &str) -> Vec<u8> {
    photo(job.bytes().map(u64::from).sum(), PHOTO_BYTES)
}

impl Firm {
    /// The backup is older than all of the work, and the server has seen neither of the last two
    /// reports.
    fn on_the_old_release() -> Self {
        let old = PathBuf::from(std::env::var_os("JOBSHEET_OLD_PROGRAM").unwrap());
        let (mut server, mut device) = (Server::stopped(&[]), Device::blank());
        server.program.clone_from(&old);
        device.program = old;
        assert_eq!(device.run(&["--version"]), "jobsheet 0.1.0");
        server.import(JOBS);
        server.restart();
        device.run(&["enroll", server.url(), &server.invite("sam")]);
        device.run(&["sync"]);
        server.run(&["backup", "early.db"]);

        let report = |job| device.report(job, job, &[&photo_of(job)]);
        report("J-2");
        report("J-3");
        server.run(&["cancel", "J-3"]);
        device.exits(4, &["sync"]);
        server.stop();

        let mut terminal = device.screen().start();
        terminal.play(
            r#"Wait+Screen /J-1/ Type "/" Wait+Screen /Search/
               Type "drafted" Wait+Screen /Search drafted\n.*\n.*Drafted.*\n.*\n\n/
               Enter Wait+Screen /Start work/ Type "r" Wait+Screen /Outcome/
               Enter Tab Wait+Screen /What you found/
               Type "Half a sen" Wait+Screen /(?s)draft saved.*Half a sen/"#,
        );
        terminal.kill();
        report("J-4");
        device.run(&["bundle", "work.bundle"]);
        report("J-5");
        Self { server, device }
    }

    fn upgrade_server(&mut self) {
        self.server.kill();
        self.server.program = PROGRAM.into();
        self.server.restart();
    }

    fn upgrade_terminal(&mut self) {
        self.device.program = PROGRAM.into();
    }

    fn import_bundle(&self) {
        self.server.run(&["import-bundle", self.device.path("work.bundle").to_str().unwrap()]);
    }

    /// The conflict still needs a person, and all else is confirmed.
    fn sync(&self) {
        self.device.exits(4, &["sync", "--timeout", "60"]);
        assert_eq!(self.device.outbox("state"), ["conflict"]);
    }

    /// The notes of each report, which are its job's number.
    fn notes_in(&self, list: &str) -> Vec<String> {
        let entries = self.server.list(list);
        let mut notes =
            Vec::from_iter(entries.iter().map(|it| it["notes"].as_str().unwrap().to_owned()));
        notes.sort();
        notes
    }

    fn holds_each_report_once(&self, jobs: &[&str]) {
        assert_eq!(self.notes_in("reports"), jobs);
        let export = tempfile::tempdir().unwrap();
        self.server.run(&["export", export.path().join("all").to_str().unwrap()]);
        let files = crate::architecture::sources(export.path());
        for job in jobs {
            let is_its_photo = |file: &&PathBuf| std::fs::read(file).unwrap() == photo_of(job);
            assert_eq!(files.iter().filter(is_its_photo).count(), 1, "the photo of {job}");
        }
    }

    /// Finishes the draft and the conflict, and then goes back to the old release's backup.
    fn carries_on(&mut self) {
        self.import_bundle();
        self.sync();
        self.holds_each_report_once(&["J-2", "J-4", "J-5"]);
        assert_eq!(self.notes_in("review"), ["J-3"]);

        let store = self.device.unlock().open().unwrap();
        let draft = store.open_draft(store.find_job("J-1").unwrap(), &Now::read()).unwrap().draft;
        assert_eq!(draft.notes, "Half a sen");

        let conflict = &self.device.outbox("command_id")[0];
        self.server.run(&["review", "accept", conflict.as_str().unwrap()]);
        self.device.run(&["sync"]);
        self.holds_each_report_once(&["J-2", "J-3", "J-4", "J-5"]);

        self.server.stop();
        self.server.run(&["restore", "early.db", "--yes"]);
        self.server.restart();
        self.device.run(&["sync", "--timeout", "60"]);
        self.holds_each_report_once(&["J-2", "J-3", "J-4", "J-5"]);
    }
}

#[test]
#[ignore = "it needs a build of 0.1.0"]
fn the_server_can_go_first() {
    let mut firm = Firm::on_the_old_release();
    firm.upgrade_server();
    firm.import_bundle();
    firm.sync();
    firm.holds_each_report_once(&["J-2", "J-4", "J-5"]);
    firm.upgrade_terminal();
    firm.carries_on();
}

#[test]
#[ignore = "it needs a build of 0.1.0"]
fn the_terminal_can_go_first() {
    let mut firm = Firm::on_the_old_release();
    firm.upgrade_terminal();
    firm.server.restart();
    firm.sync();
    firm.holds_each_report_once(&["J-2", "J-4", "J-5"]);
    firm.upgrade_server();
    firm.carries_on();
}

#[test]
#[ignore = "it needs a build of 0.1.0"]
fn both_can_go_at_once_with_the_work_still_waiting() {
    let mut firm = Firm::on_the_old_release();
    firm.upgrade_terminal();
    firm.upgrade_server();
    firm.carries_on();
}
