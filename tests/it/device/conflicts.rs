//! When the office has moved on: both sides are kept, and one decision comes back.

use serde_json::{Value, json};

use super::{Field, TECHNICIAN, each};
use crate::support::device::photo;

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn work_on_a_cancelled_or_reassigned_job_reaches_review_and_the_decision_stands() {
    let Field { server, device, link: _link } = Field::new();
    server.add_jobs("south", &["J-4"]);
    for job in ["J-1", "J-2"] {
        device.run(&["start", job]);
        device.report(job, "done anyway", &[&photo(1, 5_000)]);
    }
    server.run(&["cancel", "J-1"]);
    server.run(&["assign", "J-2", "south"]);
    device.exits(4, &["sync"]);

    assert_eq!(device.outbox("state"), ["conflict"; 2]);
    assert_eq!(device.outbox("last_error"), ["job_cancelled", "job_reassigned"]);
    assert_eq!(device.outbox("current")[0]["job"]["status"], "cancelled");
    assert_eq!(server.list("reports").len(), 0);
    let mut review = server.list("review");
    review.sort_by_key(|entry| entry["job"].to_string());
    assert_eq!(each(&review, "job"), ["J-1", "J-2"]);
    for entry in &review {
        assert_eq!(entry["files"][0]["bytes"], 5_000);
        assert!(entry["parts"][0]["sku"] == "P-1" && entry["time"].is_object(), "{entry}");
    }

    server.run(&["review", "accept", text(&review[0]["id"])]);
    server.run(&["review", "dismiss", text(&review[1]["id"])]);
    assert!(device.exits(0, &["sync"]).contains("Dismissed or withdrawn: 1"));
    assert_eq!(each(&server.list("reports"), "job"), ["J-1"]);
    assert_eq!(each(&server.list("jobs"), "status")[..2], ["cancelled", "scheduled"]);
    let mut reports: Vec<Value> =
        serde_json::from_value(device.json(&["outbox", "--all"])).unwrap();
    reports.retain(|item| item["command_type"] == "submit_report");
    assert_eq!(each(&reports, "phase"), ["confirmed", "dismissed"]);
}

#[test]
fn new_instructions_conflict_and_a_new_phone_number_or_priority_does_not() {
    let Field { server, device, link: _link } = Field::new();
    let stale = device.report("J-1", "", &[]);
    device.report("J-2", "", &[]);
    server.import(
        "number,title,technician,customer,phone,description,priority\n\
         J-1,Boiler,north,Mill Bakery,555 0101,Replace it,\n\
         J-2,Chiller,north,Quay Hotel,555 0999,Service it,high\n",
    );
    device.exits(4, &["sync"]);
    assert_eq!(device.outbox("last_error"), ["work_changed"]);
    assert_eq!(device.outbox("current")[0]["job"]["description"], "Replace it");

    device.run(&["resend", &stale]);
    device.run(&["sync"]);
    assert_eq!(each(&server.list("reports"), "job"), ["J-2", "J-1"]);
    assert!(server.list("review").is_empty());
}

#[test]
fn contact_edits_merge_by_field_and_clash_on_the_same_one() {
    let Field { server, device, link: _link } = Field::new();
    let contacts = each(&server.list("jobs"), "contact");
    let [merged, clashing] = [0, 1].map(|n| text(&contacts[n]));
    device.run(&["contact", "edit", merged, "--email", "mill@example.com"]);
    device.run(&["contact", "edit", clashing, "--phone", "from the field"]);
    for contact in [merged, clashing] {
        server.run(&["edit-contact", contact, "--phone", "from the office"]);
    }
    device.exits(4, &["sync"]);
    assert_eq!(device.outbox("last_error"), ["field_changed"]);
    let here = device.list("contacts");
    assert_eq!(each(&here, "phone")[..2], ["from the office"; 2]);
    assert_eq!(here[0]["email"], "mill@example.com");

    device.run(&["resend", text(&device.outbox("command_id")[0])]);
    device.run(&["sync"]);
    assert!(each(&server.list("contacts"), "phone").contains(&json!("from the field")));
}

#[test]
fn the_children_of_a_rejected_parent_wait_visibly_and_go_once_it_is_corrected() {
    let Field { server, device, link: _link } = Field::new();
    let contact = device.run(&["contact", "add", "--name", "Kiln Diary"]);
    let job = device.run(&["follow-up", "--contact", &contact, "--title", "Pump"]);
    device.report(&job, "", &[]);
    server.run(&["suspend", TECHNICIAN]);
    device.exits(4, &["sync"]);
    let ids = device.outbox("command_id");
    assert_eq!(device.outbox("phase"), ["rejected", "blocked", "blocked"]);
    assert_eq!(device.outbox("waiting_for")[1..], ids[..2]);

    server.run(&["reinstate", TECHNICIAN]);
    device.run(&["contact", "edit", &contact, "--name", "Kiln Dairy"]);
    device.run(&["sync"]);
    assert_eq!(server.list("reports").len(), 1);
    assert!(each(&server.list("contacts"), "name").contains(&json!("Kiln Dairy")));
}

#[test]
fn work_done_after_access_was_withdrawn_is_refused_with_the_reason_and_recoverable() {
    let Field { server, device, link } = Field::new();
    device.report("J-1", "while suspended", &[&photo(1, 900)]);
    server.run(&["suspend", TECHNICIAN]);
    device.exits(4, &["sync"]);
    assert_eq!(device.outbox("last_error"), ["not_permitted"]);
    assert_eq!(server.list("review")[0]["files"][0]["bytes"], 900);
    server.run(&["reinstate", TECHNICIAN]);

    let id = device.report("J-2", "while revoked", &[]);
    server.run(&["revoke", TECHNICIAN]);
    assert!(device.exits(4, &["sync"]).contains("access revoked"));
    assert_eq!(device.outbox("state"), ["rejected", "retry_wait"]);

    device.run(&["enroll", &link.url(), &server.invite(TECHNICIAN)]);
    assert_eq!(device.outbox("command_id")[1], id);
    device.run(&["resend", text(&device.outbox("command_id")[0])]);
    device.run(&["sync"]);
    assert_eq!(each(&server.list("reports"), "notes"), ["while suspended", "while revoked"]);
}

#[test]
fn a_report_that_is_returned_and_corrected_counts_once() {
    let Field { server, device, link: _link } = Field::new();
    let first = device.report("J-1", "first", &[&photo(1, 900)]);
    server.import("number,title,technician,description\nJ-1,Boiler,north,Replace it\n");
    device.exits(4, &["sync"]);
    server.run(&["review", "return", &first, "--reason", "Which valve?"]);
    device.exits(4, &["sync"]);
    assert_eq!(device.outbox("explanation"), ["the office sent it back: Which valve?"]);

    device.report("J-1", "the mixing valve", &[]);
    device.run(&["sync"]);
    server.refusal(&["review", "accept", &first]);
    let reports = server.list("reports");
    assert_eq!(each(&reports, "notes"), ["the mixing valve"]);
    assert_eq!(reports[0]["files"][0]["bytes"], 900);
}

#[test]
fn a_report_resent_while_the_office_accepts_the_original_counts_once() {
    let Field { server, device, link: _link } = Field::new();
    let ids = ["J-1", "J-2"].map(|job| device.report(job, "original", &[]));
    server.run(&["cancel", "J-1"]);
    server.run(&["cancel", "J-2"]);
    device.exits(4, &["sync"]);

    device.run(&["resend", &ids[0]]);
    device.report("J-2", "reworded", &[]);
    ids.iter().for_each(|id| _ = server.run(&["review", "accept", id]));
    device.exits(4, &["sync"]);
    assert_eq!(device.outbox("last_error"), ["already_accepted"]);
    let reports = server.list("reports");
    assert_eq!(each(&reports, "notes"), ["original"; 2]);
    assert_eq!(each(&server.list("review"), "notes"), ["reworded"]);
}

#[test]
fn a_report_is_filed_under_its_own_job_as_that_job_then_was() {
    let Field { server, device, link: _link } = Field::new();
    let id = device.report("J-1", "", &[]);
    server.run(&["cancel", "J-1"]);
    device.exits(4, &["sync"]);
    assert!(server.refusal(&["review", "accept", &id, "--job", "J-2"]).contains("another record"));
    server.run(&["review", "accept", &id]);

    server.import("number,title,technician,customer,asset\nJ-1,Other,north,Other Ltd,P-9\n");
    let filed = &server.database().reports().unwrap()[0];
    assert_eq!([&filed.title, &filed.customer, &filed.asset], ["Boiler", "Mill Bakery", ""]);
}
