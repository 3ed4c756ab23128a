//! Alerts, answers and named conflicts on the command line, and across restores and revocations.

use serde_json::{Value, json};

use super::{Field, TECHNICIAN, each};
use crate::formats;
use crate::support::device::{Device, eventually};
use crate::support::office::Server;

fn kinds(device: &Device) -> Vec<Value> {
    each(&device.list("alerts"), "kind")
}

fn response(server: &Server, job: usize) -> Value {
    server.list("jobs")[job]["responses"][0].clone()
}

fn restore(server: &mut Server) {
    server.stop();
    server.run(&["restore", "yesterday.db", "--yes"]);
    server.restart();
}

#[test]
fn sync_and_status_say_what_arrived_until_it_is_seen() {
    let Field { server, device, link: _link } = Field::new();
    assert!(!device.exits(0, &["sync"]).contains("Unseen"));
    server.run(&["edit-job", "J-1", "--description", "DO NOT restart"]);
    server.run(&[
        "add-job",
        "--title",
        "Leak",
        "--technician",
        TECHNICIAN,
        "--priority",
        "Notfall",
    ]);

    let said = device.exits(0, &["sync"]);
    assert!(said.contains("1 changed job, 1 new job (1 urgent)"), "{said}");
    assert!(said.contains("EMERGENCY New job") && said.contains("to \"DO NOT restart\""), "{said}");
    assert!(device.run(&["status"]).contains("1 changed job, 1 new job"));
    assert_eq!(device.json(&["status"])["unseen"], json!({"changed": 1, "new": 1}));
    assert_eq!(device.list("jobs")[0]["urgency"], "emergency");

    assert!(device.run(&["seen", "J-1"]).contains("instructions now: DO NOT restart"));
    assert_eq!(kinds(&device), ["new"]);
    assert_eq!(device.json(&["outbox", "--all"]), json!([]));
    device.run(&["sync"]);
    assert_eq!(response(&server, 0)["seen"], true);
    assert_eq!(response(&server, 1)["seen"], false);
}

#[test]
fn the_background_sync_raises_alerts_and_logs_no_customer() {
    let Field { server, device, link: _link } = Field::new();
    let log = std::fs::File::create(device.path("journal")).unwrap();
    let mut command = device.command(&["sync", "--watch", "--timeout", "120"]);
    let _watching = crate::support::device::Running(command.stderr(log).spawn().unwrap());
    server.run(&["message", "J-1", "Mrs Okonkwo is out"]);
    let journal = eventually("the count", || {
        let journal = std::fs::read_to_string(device.path("journal")).unwrap();
        journal.contains("Unseen: 1 message").then_some(journal)
    });
    assert!(!journal.contains("Okonkwo") && !journal.contains("J-1"), "{journal}");
    assert_eq!(each(&device.list("alerts"), "text"), ["Mrs Okonkwo is out"]);
}

#[test]
fn a_report_from_a_file_stands_on_the_job_as_it_is_and_says_what_had_changed() {
    let Field { server, device, link: _link } = Field::new();
    server.run(&["edit-job", "J-1", "--asset", "CH-9"]);
    device.run(&["sync"]);
    let arguments = device.report_arguments("J-1", "Done", &[]);
    let said = device.exits(0, &Vec::from_iter(arguments.iter().map(String::as_str)));
    assert!(said.contains("to \"CH-9\""), "{said}");
    device.run(&["sync"]);
    assert_eq!(response(&server, 0)["seen"], false);
}

#[test]
fn the_office_notices_declined_work() {
    let Field { server, device, link: _link } = Field::new();
    device.exits(1, &["decline", "J-2", "--reason", " "]);
    device.run(&["accept", "J-1"]);
    device.run(&["decline", "J-2", "--reason", "Van is off the road"]);
    device.run(&["sync"]);
    assert_eq!(response(&server, 0)["answer"], "accepted");
    assert_eq!(each(&server.list("declined"), "number"), ["J-2"]);
    assert!(server.run(&["jobs"]).contains("DECLINED: Van is off the road"));
    for list in ["jobs", "review"] {
        let said = server.command(&[list]).output().unwrap().stderr;
        assert!(String::from_utf8(said).unwrap().contains("Declined jobs: 1"));
    }
}

#[test]
fn a_conflict_names_its_field_at_both_ends_and_still_does_after_a_restore() {
    let Field { mut server, device, link: _link } = Field::new();
    server.run(&["backup", "yesterday.db"]);
    server.run(&["edit-job", "J-1", "--asset", "CH-8"]);
    device.run(&["sync"]);
    device.report("J-1", "Done", &[]);
    server.run(&["edit-job", "J-1", "--asset", "CH-9"]);
    for _ in ["before", "after"] {
        device.exits(4, &["sync", "--timeout", "60"]);
        let changes = json!([{"field": "asset", "old": "CH-8", "new": "CH-9"}]);
        assert_eq!(device.outbox("changes"), std::slice::from_ref(&changes));
        assert_eq!(server.list("review")[0]["changes"], changes);
        for table in [device.run(&["outbox"]), server.run(&["review"])] {
            assert!(table.contains(r#"asset from "CH-8" to "CH-9""#), "{table}");
        }
        restore(&mut server);
    }
}

#[test]
fn a_restore_raises_no_alert_and_the_office_is_told_again_what_was_seen() {
    let Field { mut server, device, link: _link } = Field::new();
    server.run(&["backup", "yesterday.db"]);
    server.add_jobs(TECHNICIAN, &["J-4", "J-5"]);
    device.report("J-2", "Late", &[]);
    server.run(&["cancel", "J-2"]);
    device.exits(4, &["sync"]);
    let entry = server.list("review")[0]["id"].as_str().unwrap().to_owned();
    server.run(&["review", "accept", &entry]);
    device.report("J-3", "Done", &[]);
    device.run(&["sync"]);
    assert!(kinds(&device).contains(&json!("ruling")));
    device.run(&["seen", "--all"]);
    device.run(&["seen", "J-1"]);
    device.run(&["sync"]);

    restore(&mut server);
    server.run(&["cancel", "J-2"]);
    device.run(&["sync", "--timeout", "60"]);
    server.add_jobs(TECHNICIAN, &["J-4", "J-5"]);
    device.run(&["sync"]);
    assert_eq!(device.list("alerts"), [] as [Value; 0]);
    assert_eq!(response(&server, 0)["seen"], true);
}

#[test]
fn revocation_clears_the_alerts_and_the_pull_after_it_raises_none() {
    let Field { server, device, link: _link } = Field::new();
    device.run(&["start", "J-1"]);
    server.run(&["edit-job", "J-1", "--description", "Alarm code 4471"]);
    server.run(&["message", "J-2", "Dog in the yard"]);
    device.run(&["sync"]);
    assert_eq!(kinds(&device).len(), 2);
    server.run(&["revoke", TECHNICIAN]);
    device.exits(4, &["sync"]);
    let mut store = device.unlock().open().unwrap();
    let sql = "SELECT count(*) AS alerts FROM alerts";
    assert_eq!(store.connection().query_row(sql, (), |row| row.get("alerts")), Ok(0));

    device.run(&["enroll", server.url(), &server.invite(TECHNICIAN)]);
    device.run(&["sync", "--timeout", "60"]);
    assert_eq!((device.list("jobs").len(), kinds(&device).len()), (3, 0));
}

#[test]
fn the_pull_after_an_upgrade_raises_no_alert() {
    let device = formats::device(1);
    let mut server = formats::server(1);
    server.restart();
    device.run(&["enroll", server.url(), &server.invite(TECHNICIAN)]);
    device.exits(4, &["sync", "--timeout", "60"]);
    assert_eq!(device.list("alerts"), [] as [Value; 0]);
}
