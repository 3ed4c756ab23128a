//! Each thing that a technician can do offline, when the office has left it alone.

use jobsheet::netem::Signal;
use serde_json::json;

use super::{Field, each};

#[test]
fn a_contact_its_follow_up_and_the_report_are_confirmed_in_one_request() {
    let Field { server, link, device } = Field::new();
    let contact = device.run(&["contact", "add", "--name", "Kiln Dairy", "--phone", "555 0199"]);
    let job = device.run(&["follow-up", "--contact", &contact, "--title", "Fit a new pump"]);
    device.report(&job, "Fitted", &[]);
    let (ids, waits) = (device.outbox("command_id"), device.outbox("waiting_for"));
    assert_eq!(waits, [json!(null), ids[0].clone(), ids[1].clone()]);

    let before = link.counters();
    device.run(&["sync"]);
    let after = link.counters();
    assert_eq!((after.requests - before.requests, after.connections - before.connections), (1, 1));

    let at_office = server.list("jobs").into_iter().find(|it| it["ref"] == job).unwrap();
    assert_eq!(
        (&at_office["status"], &at_office["contact"]),
        (&json!("completed"), &json!(contact))
    );
    assert_eq!(server.list("reports")[0]["job"], at_office["number"]);
    let here = device.list("jobs").into_iter().find(|it| it["ref"] == job).unwrap();
    assert_eq!((&here["number"], &here["progress"]), (&at_office["number"], &json!("confirmed")));
}

#[test]
fn commands_made_on_one_revision_never_conflict_with_each_other() {
    let Field { server, device, link: _link } = Field::new();
    let contact = server.list("jobs")[0]["contact"].as_str().unwrap().to_owned();
    for arguments in [["travel", "J-1"], ["start", "J-1"], ["pause", "J-1"], ["start", "j-1"]] {
        device.run(&arguments);
    }
    device.run(&["note", "J-1", "-5 C in the cold store"]);
    device.run(&["contact", "edit", &contact, "--phone", "1", "--address", "2 Mill Lane"]);
    device.run(&["contact", "edit", &contact, "--phone", "2"]);
    device.report("J-1", "", &[]);
    let job = || device.list("jobs").into_iter().find(|job| job["number"] == "J-1").unwrap();
    assert_eq!(
        (&job()["status"], &job()["local_status"]),
        (&json!("scheduled"), &json!("completed"))
    );
    assert!(device.exits(1, &["start", "J-1"]).contains("completed"));

    device.run(&["sync"]);
    assert_eq!(job()["status"], "completed");
    assert!(each(&server.list("contacts"), "phone").contains(&json!("2")));
    assert_eq!(server.database().events(Some("J-1")).unwrap().len(), 5);
}

#[test]
fn a_follow_up_and_its_contact_can_be_taken_back_before_either_is_sent() {
    let Field { server, device, link: _link } = Field::new();
    let contact = device.run(&["contact", "add", "--name", "Wrong Number"]);
    let job = device.run(&["follow-up", "--contact", &contact, "--title", "Mistake"]);
    assert!(device.exits(1, &["contact", "delete", &contact]).contains("on a job"));
    device.run(&["cancel", &job]);
    let report = device.report_arguments(&job, "", &[]);
    let refusal = device.exits(1, &Vec::from_iter(report.iter().map(String::as_str)));
    assert!(refusal.contains("this job is cancelled"), "{refusal}");
    device.run(&["contact", "delete", &contact]);
    device.run(&["sync"]);

    let at_office = server.list("jobs").into_iter().find(|it| it["ref"] == job).unwrap();
    assert_eq!(at_office["status"], "cancelled");
    assert!(!each(&server.list("contacts"), "ref").contains(&json!(contact)));
    assert!(!each(&device.list("contacts"), "ref").contains(&json!(contact)));
}

#[test]
fn reopening_is_refused_offline_and_decided_at_once_online() {
    let Field { server, link, device } = Field::new();
    device.report("J-1", "", &[]);
    device.report("J-2", "", &[]);
    device.run(&["sync"]);
    server.run(&["close", "J-2"]);

    link.set_signal(Signal::Down).unwrap();
    assert!(device.exits(1, &["reopen", "J-1"]).contains("cannot be reopened offline"));
    assert!(device.list("outbox").is_empty());

    link.set_signal(Signal::Up).unwrap();
    assert!(device.exits(1, &["reopen", "J-2"]).contains("already closed"));
    device.run(&["reopen", "J-1"]);
    device.report("J-1", "second visit", &[]);
    device.run(&["sync"]);
    assert_eq!(each(&server.list("reports"), "job"), ["J-1", "J-2", "J-1"]);
}

#[test]
fn the_office_sees_a_job_as_undelivered_until_the_device_has_stored_it() {
    let Field { server, device, link: _link } = Field::new();
    server.add_jobs(super::TECHNICIAN, &["J-4"]);
    assert_eq!(each(&server.list("jobs"), "delivered"), [true, true, true, false]);
    let seen = &server.list("devices")[0];
    assert!(seen["undelivered_jobs"] == 1 && seen["last_contact"].is_string(), "{seen}");

    device.run(&["sync"]);
    assert_eq!(each(&server.list("jobs"), "delivered"), [true; 4]);
}

#[test]
fn a_job_that_is_taken_away_leaves_the_list_unless_work_on_it_is_unsent() {
    let Field { server, link, device } = Field::new();
    server.add_jobs("south", &["J-4"]);
    server.run(&["assign", "J-1", "south"]);
    server.run(&["assign", "J-2", "south"]);
    device.report("J-2", "", &[]);
    device.exits(4, &["sync"]);
    drop(link);
    assert_eq!(each(&device.list("jobs"), "number"), ["J-3", "J-2"]);
}

#[test]
fn job_text_cannot_drive_the_terminal() {
    let Field { server, device, link: _link } = Field::new();
    server.import("number,title,technician\nJ-1,a\x1b[2Jb\u{202E}c\u{9b}d,north\n");
    device.run(&["sync"]);
    for printed in [device.run(&["jobs"]), device.run(&["jobs", "--json"])] {
        assert!(!printed.contains(['\x1b', '\u{202E}', '\u{9b}']), "{printed:?}");
    }
    assert!(each(&device.list("jobs"), "title").contains(&json!("a\x1b[2Jb\u{202E}c\u{9b}d")));
}

#[test]
fn travel_or_work_on_one_job_pauses_the_other_at_the_office_too() {
    for (steps, expected) in [
        ([["start", "J-1"], ["start", "J-2"]], ["paused", "in_progress"]),
        ([["start", "J-1"], ["travel", "J-2"]], ["paused", "travelling"]),
        ([["travel", "J-1"], ["start", "J-2"]], ["paused", "in_progress"]),
        ([["travel", "J-1"], ["start", "J-1"]], ["in_progress", "scheduled"]),
        ([["start", "J-1"], ["pause", "J-2"]], ["in_progress", "paused"]),
    ] {
        let field = Field::new();
        for step in steps {
            field.device.run(&step);
        }
        let running = field.device.unlock().open().unwrap().running_timers().unwrap();
        assert_eq!(running.len(), 1, "{steps:?}");
        field.device.run(&["sync"]);
        let jobs = field.server.list("jobs");
        let status =
            |number| jobs.iter().find(|job| job["number"] == number).unwrap()["status"].clone();
        assert_eq!([status("J-1"), status("J-2")], expected, "{steps:?}");
    }
}
