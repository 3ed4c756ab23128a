//! Backups: the ones that a person asks for, and the ones that the server takes by itself.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::Stdio;

use rustix::fs::{CWD, Mode, mkfifoat};
use rustix::process::{Pid, Signal, geteuid, kill_process};

use super::worked::{Worked, health, problems};
use crate::conformance::device::{client_builder, photo};
use crate::support::damage::{files_under, flip_bit_in, zero_sector_of};
use crate::support::device::eventually;
use crate::support::office::Server;

/// Restores a backup on another machine, and gives the notes of the reports that it held.
fn notes_in(backup: &[u8]) -> Vec<String> {
    let elsewhere = Server::stopped(&[]);
    fs::write(elsewhere.path("backup.db"), backup).unwrap();
    elsewhere.run(&["restore", "backup.db"]);
    elsewhere.run(&["check"]);
    let reports = elsewhere.list("reports");
    reports.iter().map(|report| report["notes"].as_str().unwrap().into()).collect()
}

fn newest_backup(server: &Server) -> Option<PathBuf> {
    server.list("backups").first().map(|backup| backup["path"].as_str().unwrap().into())
}

#[test]
fn a_damaged_database_never_replaces_a_good_backup_and_health_says_so() {
    let long_instructions = "Isolate it first. ".repeat(2_000);
    let damages: [fn(&std::path::Path); 3] = [
        |database| zero_sector_of(database, b"21 mbar"),
        |database| flip_bit_in(database, b"21 mbar"),
        // This one is in the middle of a text, where SQLite itself sees nothing wrong.
        |database| zero_sector_of(database, b"the middle"),
    ];
    for damage in damages {
        let Worked { mut server, .. } = Worked::new();
        let row =
            format!("J-9,Pump,amara,{long_instructions}the middle{}", &long_instructions[..9_000]);
        server.import(&format!("number,title,technician,description\n{row}\n"));
        server.run(&["backup", "copy.db"]);
        let good = fs::read(server.path("copy.db")).unwrap();
        server.stop();
        damage(&server.data_dir().join("server.db"));
        server.restart();

        assert!(server.refusal(&["backup", "copy.db"]).contains("damaged"));
        assert!(server.refusal(&["backup"]).contains("damaged"));
        assert_eq!(fs::read(server.path("copy.db")).unwrap(), good);
        assert!(problems(&server).contains(&"damaged".into()));
        assert!(server.refusal(&["check"]).contains("server restore"));

        server.stop();
        server.run(&["restore", "copy.db", "--yes"]);
        server.restart();
        assert_eq!(problems(&server), [""; 0]);
    }
}

#[test]
fn a_backup_goes_through_a_link_into_a_pipe_and_to_standard_output() {
    let Worked { server, .. } = Worked::new();
    fs::create_dir(server.path("disk")).unwrap();
    symlink("disk/monday.db", server.path("latest.db")).unwrap();
    // The link points at nothing the first time, and at a file the second.
    for _ in 0..2 {
        server.run(&["backup", "latest.db"]);
        assert!(server.path("latest.db").is_symlink());
        assert_eq!(notes_in(&fs::read(server.path("disk/monday.db")).unwrap()), ["21 mbar"]);
    }

    let pipe = server.path("pipe");
    mkfifoat(CWD, &pipe, Mode::RWXU).unwrap();
    let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
    server.run(&["backup", "pipe"]);
    assert_eq!(notes_in(&reader.join().unwrap()), ["21 mbar"]);
    assert!(!server.path("pipe").is_file());

    let printed = server.command(&["backup", "-"]).output().unwrap().stdout;
    assert_eq!(notes_in(&printed), ["21 mbar"]);
    assert!(!server.path("-").exists());
}

#[test]
fn a_file_that_is_backed_up_to_keeps_its_owner_its_mode_and_its_other_names() {
    let Worked { server, .. } = Worked::new();
    let theirs = server.path("theirs.db");
    fs::write(&theirs, vec![b'x'; 2_000_000]).unwrap();
    fs::set_permissions(&theirs, Permissions::from_mode(0o640)).unwrap();
    if geteuid().is_root() {
        chown(&theirs, Some(4_321), Some(4_321)).unwrap();
    }
    let traits = || theirs.metadata().map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
    let before = traits();
    server.run(&["backup", "theirs.db"]);
    assert_eq!(traits(), before);

    fs::write(&theirs, vec![b'x'; 2_000_000]).unwrap();
    fs::hard_link(&theirs, server.path("second-name.db")).unwrap();
    server.run(&["backup", "theirs.db"]);
    let written = fs::read(server.path("second-name.db")).unwrap();
    assert!(written.len() < 2_000_000);
    assert_eq!(notes_in(&written), ["21 mbar"]);
}

#[test]
fn a_backup_is_never_written_over_the_servers_own_data() {
    let Worked { server, .. } = Worked::new();
    fs::hard_link(server.data_dir().join("server.db"), server.path("alias.db")).unwrap();
    for path in ["alias.db", "data/server.db-wal", "data/../data/server.db", "data/files/copy.db"] {
        assert!(server.refusal(&["backup", path]).contains("the server"), "{path}");
    }
    server.run(&["check"]);
}

#[test]
fn an_interrupted_backup_leaves_the_old_one_and_nothing_else() {
    let worked = Worked::new();
    let server = &worked.server;
    fs::create_dir(server.path("disk")).unwrap();
    fs::write(server.path("disk/copy.db"), "the old backup").unwrap();
    // A pipe in the photo's place holds the backup up half-way, for as long as the test likes.
    let stored = worked.stored_photo();
    fs::remove_file(&stored).unwrap();
    mkfifoat(CWD, &stored, Mode::RWXU).unwrap();

    for signal in [Signal::INT, Signal::TERM] {
        let mut backup =
            server.command(&["backup", "disk/copy.db"]).stderr(Stdio::null()).spawn().unwrap();
        let _being_read = File::options().write(true).open(&stored).unwrap();
        assert_eq!(files_under(&server.path("disk")).len(), 2);
        kill_process(Pid::from_child(&backup), signal).unwrap();
        assert_eq!(backup.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!(files_under(&server.path("disk")), [server.path("disk/copy.db")]);
        assert_eq!(fs::read(server.path("disk/copy.db")).unwrap(), b"the old backup");
    }
}

#[test]
fn the_server_backs_itself_up_and_copies_each_file_once() {
    let mut worked = Worked::new();
    worked.server.restart_with(&["--backup-dir", "other-disk", "--backup-every", "1"]);
    let Worked { server, device, other_job, .. } = &mut worked;
    let photos = || {
        let mut files = files_under(&server.path("other-disk"));
        files.retain(|file| file.file_name().unwrap().len() == 64);
        Vec::from_iter(files.iter().map(|file| file.metadata().unwrap().ino()))
    };
    let first = eventually("a backup", || newest_backup(server));
    let [first_photo] = photos()[..] else { panic!("{:?}", photos()) };

    device.attached(*other_job, &photo(900_000));
    let second = eventually("another", || newest_backup(server).filter(|_| photos().len() == 2));
    let second = eventually("its database", || {
        newest_backup(server).filter(|it| *it >= second && *it != first)
    });
    assert!(photos().contains(&first_photo), "the first photo was copied again");
    assert!(second.metadata().unwrap().len() < 500_000, "a photo is in the backup's database");

    assert!(health(server)["backup_age_seconds"].as_u64().unwrap() < 60);
    let metrics = client_builder().build().unwrap().get(format!("{}/metrics", server.url()));
    assert!(metrics.send().unwrap().text().unwrap().contains("\njobsheet_backup_age_seconds "));

    server.kill();
    fs::remove_dir_all(server.data_dir()).unwrap();
    server.run(&["restore", "other-disk"]);
    assert_eq!(server.run(&["check"]), "The database is sound. Files checked: 2.");
}

#[test]
fn a_new_server_in_a_lost_ones_place_leaves_its_backups_alone() {
    let Worked { mut server, .. } = Worked::new();
    server.restart_with(&["--backup-dir", "other-disk"]);
    let kept = eventually("a backup", || newest_backup(&server));
    server.kill();
    fs::remove_dir_all(server.data_dir()).unwrap();
    server.restart();
    server.add_jobs("ben", &["K-1"]);
    for _ in 0..8 {
        server.run(&["backup"]);
    }
    assert!((6..=7).contains(&server.list("backups").len()), "they are rotated");

    server.stop();
    assert!(server.refusal(&["restore", "other-disk"]).contains("several servers"));
    server.run(&["restore", kept.to_str().unwrap(), "--yes"]);
    assert_eq!(server.list("reports").len(), 1);
}

#[test]
fn health_says_when_automatic_backups_fail_and_when_they_work_again() {
    let Worked { mut server, .. } = Worked::new();
    fs::write(server.path("unmounted"), "").unwrap();
    server.restart_with(&["--backup-dir", "unmounted/backups", "--backup-every", "1"]);
    eventually("the failure", || (problems(&server) == ["backups_failing"]).then_some(()));
    assert!(server.log().contains("backing up"));
    fs::remove_file(server.path("unmounted")).unwrap();
    eventually("the recovery", || problems(&server).is_empty().then_some(()));
    assert!(newest_backup(&server).is_some());
}

#[test]
fn a_backup_that_nobody_reads_is_a_failure() {
    let Worked { server, .. } = Worked::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = server.command(&["backup", "-"]).stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no backup was written"));
}
