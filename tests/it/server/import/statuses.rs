//! What a sheet's status column, and a new date, do to a job's status.

use serde_json::json;

use super::{Office, assert_says};

fn sheet(rows: &[(&str, &str)]) -> String {
    let row = |(n, (status, day)): (usize, &(&str, &str))| {
        format!("J-{n},Service,amara,{status},{day}\n")
    };
    "number,title,technician,status,date\n".to_owned()
        + &String::from_iter((1..).zip(rows).map(row))
}

#[test]
fn finished_rows_make_no_job_and_no_technician() {
    let office = Office::new();
    let sheet = "number,title,technician,status,form\nJ-1,Service,amara,Open,\n\
                 J-2,Old,long gone,Closed,retired_form\nJ-3,,amarra,Cancelled,\n";
    let said = office.import("jobs.csv", sheet);
    assert_says(&said, "1 new, 0 updated, 0 unchanged, 2 finished or cancelled");
    assert_eq!((office.server.list("jobs").len(), office.server.list("technicians").len()), (1, 1));
}

#[test]
fn a_row_that_turns_finished_ends_its_job_and_one_that_turns_open_brings_it_back() {
    let mut office = Office::new();
    let open = sheet(&[("Open", ""); 4]);
    office.import("jobs.csv", &open);
    let device = office.terminal("amara");
    device.expect(&device.track(office.id("J-3"), "work"), "accepted");
    device.expect(&device.report(office.id("J-4"), json!({})), "accepted");

    let over = sheet(&[("Completed", ""), ("Cancelled", ""), ("Cancelled", ""), ("Completed", "")]);
    let said = office.import("jobs.csv", &over);
    assert_says(&said, "J-1: status: scheduled -> closed");
    assert_says(&said, "J-3: work on it was under way");
    assert_eq!(office.statuses(), ["closed", "cancelled", "cancelled", "completed"]);

    office.server.run(&["reopen", "J-2"]);
    office.import("jobs.csv", &over);
    assert_eq!(office.statuses(), ["closed", "scheduled", "cancelled", "completed"]);

    assert_says(&office.import("jobs.csv", &open), "J-4: it stays \"completed\"");
    assert_eq!(office.statuses(), ["scheduled", "scheduled", "scheduled", "completed"]);
}

#[test]
fn a_new_date_makes_a_new_visit_unless_the_job_is_done() {
    let mut office = Office::new();
    let first = sheet(&[("", "2031-03-10"); 3]);
    office.import("jobs.csv", &first);
    let mut device = office.terminal("amara");
    for (number, outcome) in [("J-1", "no_access"), ("J-2", "needs_return"), ("J-3", "completed")] {
        device.expect(&device.report(office.id(number), json!({"outcome": outcome})), "accepted");
    }
    office.import("jobs.csv", &first.replace("Service", "Repair"));
    assert_eq!(office.statuses(), ["no_access", "needs_return", "completed"]);

    let said = office.import("jobs.csv", &sheet(&[("", "2031-03-17"); 3]));
    assert_says(&said, "J-1: its new date makes a new visit");
    assert_says(&said, "J-3: it stays \"completed\", so nobody is sent");
    assert_eq!(office.statuses(), ["scheduled", "scheduled", "completed"]);
    let job = device.job(office.id("J-1"));
    assert_eq!(json!([job.status, job.scheduled_on]), json!(["scheduled", "2031-03-17"]));

    // The same by hand, and `reopen` does it with no new date.
    for number in ["J-1", "J-2"] {
        device
            .expect(&device.report(office.id(number), json!({"outcome": "no_access"})), "accepted");
    }
    office.server.run(&["edit-job", "J-1", "--scheduled-at", "2031-03-24"]);
    office.server.run(&["reopen", "J-2"]);
    assert_eq!(office.statuses(), ["scheduled", "scheduled", "completed"]);
}

#[test]
fn a_job_of_which_nothing_is_remembered_is_adopted_with_its_status() {
    let mut office = Office::new();
    office.import("jobs.csv", &sheet(&[("Open", "2031-03-10"); 2]));
    let device = office.terminal("amara");
    device.expect(&device.report(office.id("J-1"), json!({"outcome": "no_access"})), "accepted");
    device.expect(&device.report(office.id("J-2"), json!({})), "accepted");
    // As when terminals have given the jobs back after a restore.
    office
        .server
        .database()
        .connection()
        .execute_batch("DELETE FROM orders; DELETE FROM imports")
        .unwrap();

    let said = office.import("jobs.csv", &sheet(&[("Open", "2031-03-09"), ("Open", "2031-03-10")]));
    assert_eq!(said.lines().count(), 2, "{said}");
    assert_eq!(office.statuses(), ["no_access", "completed"]);
}

#[test]
fn an_unchanged_finished_row_does_not_end_a_job_that_was_added_under_its_number() {
    let office = Office::new();
    let master = sheet(&[("Open", ""), ("Closed", "2031-03-10")]);
    office.import("jobs.csv", &master);
    office.server.run(&["add-job", "--number", "J-2", "--title", "Call back"]);
    for _ in 0..2 {
        assert_says(&office.import("jobs.csv", &master), "0 updated");
    }
    assert_eq!(office.statuses(), ["scheduled", "scheduled"]);
}
