//! A terminal that keeps running: the office's changes reach it, and it finds a link that is back.

use jobsheet::netem::Signal;
use serde_json::json;

use super::{Field, TECHNICIAN, each};
use crate::support::device::{Device, eventually};
use crate::support::held::{syncs, until_held};

fn until_jobs(device: &Device, count: usize) {
    eventually(&format!("{count} jobs"), || (device.list("jobs").len() == count).then_some(()));
}

fn until_link_error(device: &Device, error: &str) {
    eventually(error, || (device.json(&["status"])["link"]["trouble"] == error).then_some(()));
}

#[test]
fn a_job_arrives_and_counts_as_delivered_with_no_sync() {
    let Field { server, device, link: _link } = Field::new();
    let _service = device.spawn(&["sync", "--watch"]);
    until_held(&server, 1);
    let before = syncs(&server);

    server.import("number,title,technician\nJ-4,Burst pipe,north\n");
    until_jobs(&device, 4);
    eventually("delivery", || (server.list("devices")[0]["undelivered_jobs"] == 0).then_some(()));
    assert_eq!(syncs(&server), before);
}

#[test]
fn commands_and_held_requests_keep_to_two_connections() {
    let Field { server, link, device } = Field::new();
    link.take_counters();
    let _service = device.spawn(&["sync", "--watch"]);
    for (index, job) in ["J-1", "J-2", "J-3"].into_iter().enumerate() {
        until_held(&server, 1);
        device.run(&["start", job]);
        eventually("its receipt", || device.list("outbox").is_empty().then_some(()));
        until_held(&server, 1);
        server.add_jobs(TECHNICIAN, &[&format!("NEW-{index}")]);
        until_jobs(&device, 4 + index);
    }
    assert_eq!(link.counters().connections, 2);
}

#[test]
fn a_revocation_reaches_a_terminal_that_only_waits() {
    let Field { server, device, link: _link } = Field::new();
    let _service = device.spawn(&["sync", "--watch"]);
    until_held(&server, 1);
    server.run(&["revoke", TECHNICIAN]);
    until_link_error(&device, "revoked");
    until_held(&server, 0);
}

#[test]
fn a_waiting_terminal_notices_a_restore_and_sends_its_work_again() {
    let Field { mut server, device, link: _link } = Field::new();
    server.run(&["backup", "yesterday.db"]);
    device.report("J-1", "after the backup", &[]);
    let _service = device.spawn(&["sync", "--watch"]);
    until_held(&server, 1);

    server.stop();
    server.run(&["restore", "yesterday.db"]);
    server.restart();
    eventually("the report", || (!server.list("reports").is_empty()).then_some(()));
    assert_eq!(each(&server.list("reports"), "notes"), ["after the backup"]);
    until_held(&server, 1);
}

#[test]
fn a_link_that_is_down_is_tried_without_the_work() {
    let Field { server, link, device } = Field::new();
    link.set_signal(Signal::Down).unwrap();
    device.run(&["start", "J-1"]);
    let _service = device.spawn(&["sync", "--watch"]);
    let failures = || device.json(&["status"])["link"]["failures"].as_u64().unwrap();
    eventually("three failures", || (failures() >= 3).then_some(()));
    assert_eq!(device.outbox("attempts"), [json!(1)]);

    link.set_signal(Signal::Up).unwrap();
    device.run(&["sync", "--timeout", "60"]);
    until_held(&server, 1);
}
