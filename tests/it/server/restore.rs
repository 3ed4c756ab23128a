//! Going back to a backup: what is refused, what is said first, and who has access afterwards.

use std::fs;
use std::io::Write;
use std::process::Stdio;
use std::time::Duration;

use jobsheet::common::{Moment, Now};
use serde_json::json;

use super::staff;
use super::worked::Worked;
use crate::conformance::device::{Device, new_id, photo, problem, send};
use crate::support::damage::{alter, flip_bit_in};
use crate::support::device::eventually;
use crate::support::is_thorough;
use crate::support::office::Server;

/// Runs a restore that must succeed, types `answer` to it, and gives all that it printed.
fn restore(server: &Server, arguments: &[&str], answer: &[u8]) -> String {
    let mut command = server.command(&[&["restore"], arguments].concat());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut process = command.spawn().unwrap();
    process.stdin.take().unwrap().write_all(answer).unwrap();
    let output = process.wait_with_output().unwrap();
    let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    assert!(output.status.success(), "{printed}");
    printed
}

#[test]
fn a_restore_by_plain_copy_is_noticed_even_after_the_server_has_moved_on() {
    let mut server = Server::start();
    let ((device, [job, other]), bytes) = (staff(&server), photo(300_000));
    let file = device.attached(job, &bytes);
    server.run(&["backup", "copy.db"]);
    let note = device.note(job, "Made after the backup");
    let lost = device.sync(device.cursor.as_ref(), 5_000, &[&note]).cursor;

    server.stop();
    fs::copy(server.path("copy.db"), server.data_dir().join("server.db")).unwrap();
    server.restart();
    for _ in 0..3 {
        assert_eq!(device.sync(lost.as_ref(), 5_000, &[&note]).cursor, None);
        device.expect(&device.track(other, "work"), "accepted");
    }
    assert_eq!(device.sync(None, 0, &[&note]).repeats, 0);
    let mut kept = Vec::new();
    server.database().read_file(file, &mut kept).unwrap();
    assert_eq!(kept, bytes);
}

#[test]
fn a_restore_keeps_out_those_who_were_shut_out_after_the_backup() {
    let mut server = Server::start();
    let (device, [job, _]) = staff(&server);
    let stolen = Device::enrol(server.url(), "amara", &server.invite("amara"));
    let code = server.invite("amara");
    server.run(&["backup", "copy.db"]);
    server.run(&["revoke", "amara", "--device", &stolen.id.to_string()]);
    server.run(&["suspend", "amara"]);
    let newer = Device::enrol(server.url(), "amara", &code);

    assert!(server.refusal(&["restore", "copy.db"]).contains("stop it first"));
    server.kill();
    let said = server.run(&["restore", "copy.db"]);
    assert!(said.contains(&format!("{}  has access", device.id)), "{said}");
    assert!(said.contains(&format!("{}  has access", newer.id)), "{said}");
    assert!(said.contains(&format!("{}  revoked", stolen.id)), "{said}");

    server.restart();
    assert_eq!(problem(stolen.try_sync(None, 0, &[])), "revoked");
    assert_eq!(newer.sync(None, 10, &[]).changes.jobs.len(), 2);
    assert_eq!(problem(stolen.present(&stolen.enrolment(&code))), "bad_code");
    device.expect(&device.report(job, json!({})), "rejected not_permitted");
}

#[test]
fn a_suspension_outlasts_a_restore_whatever_has_become_of_the_name() {
    let mut server = Server::start();
    let (merged, [job, _]) = staff(&server);
    server.add_jobs("dana", &["J-8"]);
    server.run(&["backup", "copy.db"]);
    server.run(&["merge-technicians", "amara", "dana"]);
    server.run(&["suspend", "dana"]);
    server.add_jobs("chen", &["J-9"]);
    let renamed = Device::enrol(server.url(), "chen", &server.invite("chen"));
    server.run(&["rename-technician", "chen", "Chen Wei"]);
    server.run(&["suspend", "chen"]);

    server.stop();
    server.run(&["restore", "copy.db", "--yes"]);
    server.restart();
    merged.expect(&merged.report(job, json!({})), "rejected not_permitted");
    renamed.expect(&renamed.new_contact(new_id()), "rejected not_permitted");
    // The login that its store knows still finds them.
    Device::enrol(server.url(), "chen", &server.invite("chen"));
}

#[test]
fn a_restore_counts_each_changed_part_once() {
    let server = Server::stopped(&[]);
    let import = |csv| {
        fs::write(server.path("parts.csv"), csv).unwrap();
        server.run(&["import-parts", "parts.csv"]);
    };
    import("sku,name\nA,Belt\nB,Fuse\nC,Seal\n");
    server.run(&["backup", "copy.db"]);
    import("sku,name\nA,Belt\nB,Fuse 5 A\nD,Valve\n");
    let said = restore(&server, &["copy.db", "--dry-run"], b"");
    assert!(said.contains("Changes to the parts catalogue: 3\n"), "{said}");
}

#[test]
fn when_later_revocations_are_unknown_no_device_has_access_until_a_person_allows_it() {
    let losses: [fn(&mut Server); 4] = [
        |server| fs::remove_dir_all(server.data_dir()).unwrap(),
        |server| fs::write(server.data_dir().join("server.db"), "").unwrap(),
        |server| {
            fs::remove_dir_all(server.data_dir()).unwrap();
            server.restart();
            server.stop();
        },
        |server| {
            _ = fs::copy(server.path("older.db"), server.data_dir().join("server.db")).unwrap()
        },
    ];
    for lose in losses {
        let mut server = Server::start();
        let (device, _) = staff(&server);
        let stolen = Device::enrol(server.url(), "amara", &server.invite("amara"));
        server.run(&["backup", "older.db"]);
        server.add_jobs("amara", &["J-3"]);
        server.run(&["backup", "copy.db"]);
        server.run(&["revoke", "amara", "--device", &stolen.id.to_string()]);
        server.stop();
        lose(&mut server);

        let said = restore(&server, &["copy.db", "--yes"], b"");
        assert!(said.contains(&format!("{}  no access until it is allowed", stolen.id)), "{said}");
        // Restoring again does not make the server sure of what it never knew.
        restore(&server, &["copy.db"], b"");
        server.restart();
        for held in [&device, &stolen] {
            assert_eq!(problem(held.try_sync(None, 10, &[])), "awaiting_office");
        }
        server.run(&["revoke", "amara", "--device", &stolen.id.to_string()]);
        server.run(&["allow", "--all"]);
        assert_eq!(device.sync(None, 10, &[]).changes.jobs.len(), 3);
        assert_eq!(problem(stolen.try_sync(None, 10, &[])), "revoked");
    }
}

#[test]
fn another_servers_backup_is_noticed() {
    let (ours, theirs) = (Server::stopped(&[]), Server::stopped(&[]));
    ours.add_jobs("amara", &["J-1", "J-2"]);
    theirs.add_jobs("ben", &["K-1"]);
    theirs.run(&["backup", ours.path("copy.db").to_str().unwrap()]);
    let said = ours.refusal(&["restore", "copy.db"]);
    assert!(said.contains("not a backup of the server that is in this folder"), "{said}");
    assert!(said.contains("All that this folder's server holds: 2 jobs"), "{said}");
    assert_eq!(ours.list("jobs").len(), 2);
}

#[test]
fn a_restore_says_what_it_would_lose_and_asks() {
    let Worked { mut server, device, other_job, .. } = Worked::new();
    server.run(&["backup", "copy.db"]);
    device.expect(&device.note(other_job, "Its terminal still has this"), "accepted");
    server.stop();
    let said = restore(&server, &["copy.db", "--dry-run"], b"");
    assert!(said.contains("other items: 1") && said.contains("Nothing will be lost"), "{said}");

    server.add_jobs("amara", &["J-3"]);
    server.run(&["cancel", "J-2"]);
    server.run(&["revoke", "amara"]);
    let said = server.refusal(&["restore", "copy.db"]);
    for loss in ["added again: 1 (J-3)", "changes to jobs: 1 (J-2)", "no terminal still holds: 1"] {
        assert!(said.contains(loss), "{said}");
    }
    assert_eq!(server.list("jobs").len(), 3);
    assert!(!server.data_dir().join("restoring.db").exists());
    restore(&server, &["copy.db"], b"y\n");
    assert_eq!(server.list("jobs").len(), 2);
}

#[test]
fn a_backup_from_before_the_retention_period_names_what_cannot_come_back() {
    let days_ago = |days: u64| {
        let now = Now::read();
        let wall = now.time() - Duration::from_secs(days * 24 * 3600);
        Now::new(Moment { wall, ..now.moment }, uuid::Uuid::new_v4().as_u128())
    };
    let mut server = Server::start();
    let (device, [old_job, new_job]) = staff(&server);
    server.stop();
    let mut db = server.database();
    db.backup(&days_ago(50), &server.path("copy.db"), &mut |_| Ok(())).unwrap();
    for (job, number, days) in [(old_job, "J-1", 40), (new_job, "J-2", 5)] {
        let report = device.report(job, json!({"job_number": number}));
        let request = json!({"limit": 0, "commands": [report]}).to_string();
        db.sync(&days_ago(days), &device.token, serde_json::from_str(&request).unwrap()).unwrap();
    }
    drop(db);

    let said = server.refusal(&["restore", "copy.db"]);
    assert!(said.contains("Reports that no terminal still holds: 1 (J-1)"), "{said}");
    assert!(said.contains("(reports: 1, other items: 0)"), "{said}");
    fs::remove_dir_all(server.data_dir()).unwrap();
    let said = server.refusal(&["restore", "copy.db"]);
    assert!(said.contains("which terminals no longer keep") && said.contains("--yes"), "{said}");
}

#[test]
fn a_backup_with_a_flipped_bit_is_refused() {
    let Worked { mut server, photo, .. } = Worked::new();
    server.run(&["backup", "copy.db"]);
    server.stop();
    let flipped = |needle: &[u8]| {
        fs::copy(server.path("copy.db"), server.path("bad.db")).unwrap();
        flip_bit_in(&server.path("bad.db"), needle);
        server.refusal(&["restore", "bad.db", "--yes"])
    };
    assert!(flipped(b"21 mbar").contains("damaged"));
    assert!(flipped(b"Service J-2").contains("damaged"));
    assert!(flipped(&photo[5_000..5_016]).contains("attached files are damaged or missing: 1"));

    let said = restore(&server, &["bad.db", "--give-up-damaged-files"], b"yes\n");
    assert!(said.contains("Attached files that are damaged or missing: 1"), "{said}");
    assert_eq!(server.list("reports")[0]["notes"], "21 mbar");
}

#[test]
fn whichever_page_of_a_backup_has_a_flipped_bit_it_is_refused_or_restored_whole() {
    let server = Server::start();
    let (device, [job, _]) = staff(&server);
    device.expect(&device.report(job, json!({"notes": "21 mbar"})), "accepted");
    server.run(&["backup", "copy.db"]);
    let whole = |server: &Server| {
        let db = server.database();
        let jobs = Vec::from_iter(db.jobs().unwrap().into_iter().map(|job| (job.id, job.title)));
        (jobs, db.reports().unwrap())
    };
    let pages = fs::metadata(server.path("copy.db")).unwrap().len() as usize / 4096;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    let tried = (0..pages).step_by(if is_thorough() { 1 } else { 4 });
    for page in tried.clone() {
        let elsewhere = Server::stopped(&[]);
        fs::copy(server.path("copy.db"), elsewhere.path("bad.db")).unwrap();
        // A page fills from its end.
        let position = (page + 1) * 4096 - rng.usize(1..40);
        alter(&elsewhere.path("bad.db"), |bytes| bytes[position] ^= 1 << rng.u8(..8));
        if elsewhere.command(&["restore", "bad.db"]).output().unwrap().status.success() {
            assert_eq!(whole(&elsewhere), whole(&server), "page {page}");
        } else {
            refused += 1;
        }
    }
    // Most tables are empty here, and a bit in a page's free space means nothing.
    assert!(refused > tried.len() / 5, "only {refused} of {} flips met anything", tried.len());
}

#[test]
fn a_copy_of_an_idle_servers_database_alone_has_all_its_jobs_and_reports() {
    let server = Server::start();
    let (device, [job, _]) = staff(&server);
    let restored_copy = || {
        let elsewhere = Server::stopped(&[]);
        fs::copy(server.data_dir().join("server.db"), elsewhere.path("copy.db")).unwrap();
        let is_whole =
            elsewhere.command(&["restore", "copy.db"]).output().unwrap().status.success();
        is_whole.then_some(elsewhere)
    };
    let rows = String::from_iter((0..200).map(|n| format!("K-{n},Service,amara\n")));
    server.import(&format!("number,title,technician\n{rows}"));
    eventually("the jobs", || restored_copy().filter(|copy| copy.list("jobs").len() == 202));

    device.expect(&device.report(job, json!({})), "accepted");
    eventually("the report", || restored_copy().filter(|copy| copy.list("reports").len() == 1));
}

#[test]
fn a_copy_of_the_database_without_its_files_is_refused_unless_they_can_be_found() {
    let Worked { mut server, .. } = Worked::new();
    server.stop();
    let elsewhere = Server::stopped(&[]);
    fs::copy(server.data_dir().join("server.db"), elsewhere.path("copy.db")).unwrap();
    assert!(elsewhere.refusal(&["restore", "copy.db", "--yes"]).contains("damaged or missing"));
    fs::rename(server.data_dir().join("files"), elsewhere.path("files")).unwrap();
    elsewhere.run(&["restore", "copy.db"]);
    assert_eq!(elsewhere.run(&["check"]), "The database is sound. Files checked: 1.");
}

#[test]
fn a_backup_can_be_piped_in() {
    let Worked { server, .. } = Worked::new();
    let backup = server.command(&["backup", "-"]).output().unwrap().stdout;
    let elsewhere = Server::stopped(&[]);
    restore(&elsewhere, &["-"], &backup);
    assert_eq!(elsewhere.list("reports").len(), 1);
}

#[test]
fn a_copy_of_a_killed_servers_folder_is_restored_with_its_last_work() {
    let mut server = Server::start();
    let (device, [job, _]) = staff(&server);
    device.expect(&device.note(job, "Still in the log"), "accepted");
    server.kill();
    fs::rename(server.data_dir(), server.path("copy")).unwrap();
    server.run(&["restore", "copy/server.db"]);
    assert_eq!(server.list("events").len(), 1);
}

#[test]
fn a_file_that_is_no_whole_backup_replaces_nothing() {
    let server = Server::stopped(&[]);
    server.add_jobs("amara", &["J-1"]);
    server.run(&["backup", "copy.db"]);
    let copy = fs::read(server.path("copy.db")).unwrap();
    for bytes in [&b""[..], b"number,title\n", &copy[..copy.len() / 2]] {
        fs::write(server.path("bad.db"), bytes).unwrap();
        assert!(server.refusal(&["restore", "bad.db"]).contains("not a server's backup"));
    }
    assert_eq!(server.list("jobs").len(), 1);
}

#[test]
fn a_lost_job_keeps_its_lead_whoever_syncs_first() {
    let mut server = Server::start();
    server.add_jobs("amara", &["J-1"]);
    server.add_jobs("ben", &["J-2"]);
    let mut crew = ["ben", "amara"].map(|it| Device::enrol(server.url(), it, &server.invite(it)));
    server.run(&["backup", "copy.db"]);
    server.add_jobs("amara", &["J-3"]);
    server.run(&["assign", "J-3", "amara", "ben"]);
    let copies = crew
        .each_mut()
        .map(|device| device.pull().jobs.into_iter().find(|job| job.number == "J-3").unwrap());

    server.stop();
    server.run(&["restore", "copy.db", "--yes"]);
    server.restart();
    for ((device, job), outcome) in crew.iter().zip(copies).zip(["completed", "needs_return"]) {
        let report = device.report(job.id, json!({"outcome": outcome}));
        let request =
            json!({"cursor": null, "limit": 0, "commands": [report], "recall": {"jobs": [job]}});
        send(device.post().json(&request));
    }
    assert_eq!(server.list("jobs")[2]["status"], "needs_return");
}
