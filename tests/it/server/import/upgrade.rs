//! Importing an unchanged sheet into a server whose jobs 0.1.0 read from it.

use jobsheet::common::{Now, Revision, Time};
use jobsheet::work::ImportedJob;
use rusqlite::{Connection, params};
use serde_json::{Value, json};
use uuid::Uuid;

use super::{Office, assert_says};

/// A server of format 1 with these jobs. Each has what 0.1.0 read, and a status.
fn upgraded(jobs: &[Value]) -> Office {
    let office = Office::new();
    std::fs::create_dir(office.server.data_dir()).unwrap();
    let db = Connection::open(office.server.data_dir().join("server.db")).unwrap();
    db.execute_batch(include_str!("../../../../src/server/schema.sql")).unwrap();
    db.pragma_update(None, "user_version", 1).unwrap();
    for (n, said) in (1..).zip(jobs) {
        let text = |field: &str| said[field].as_str().unwrap_or_default();
        let sql = "INSERT OR IGNORE INTO technicians (login, name) VALUES (lower(?1), ?1)";
        db.execute(sql, [text("technician")]).unwrap();
        let sql = "INSERT INTO contacts
                   VALUES (?1, ?2, ?3, '', '', ?4, NULL, 0, 0, lower(?3 || char(10) || ?4), '')";
        db.execute(sql, params![n, Uuid::new_v4().to_string(), text("customer"), text("address")])
            .unwrap();
        let sql = "INSERT INTO jobs SELECT ?1, ?2, ?3, n, ?4, NULL, ?1, NULL, 0, '0', NULL,
                       'Service', ?5, '', NULL, '', ?6, '' FROM technicians WHERE login = lower(?7)";
        let at = text("scheduled_at").parse().ok().map(|at| Time(at).millis());
        let id = Uuid::new_v4().to_string();
        let job =
            params![n, id, text("number"), text("state"), text("address"), at, text("technician")];
        db.execute(sql, job).unwrap();
        db.execute("INSERT INTO feed SELECT 1, n, technician, 0 FROM jobs WHERE n = ?", [n])
            .unwrap();
        db.execute("INSERT INTO orders VALUES (?, ?)", params![n, said.to_string()]).unwrap();
    }
    office
}

fn job(number: &str, fields: Value) -> Value {
    let mut job = json!({
        "number": number, "title": "Service", "technician": "amara", "state": "scheduled",
        "customer": format!("Customer {number}"), "scheduled_at": null,
    });
    job.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    job
}

#[test]
fn a_misread_appointment_is_mended_and_makes_no_new_visit() {
    let office = upgraded(&[
        job("J-1", json!({"state": "no_access", "scheduled_at": "2031-03-10T00:00:00Z"})),
        job("J-2", json!({"state": "needs_return", "scheduled_at": "2031-03-11T06:00:00Z"})),
        job("J-3", json!({"state": "no_access", "scheduled_at": "2031-03-10T09:00:00Z"})),
    ]);
    let sheet = "number,title,technician,date\nJ-1,Service,amara,2031-03-10\n\
                 J-2,Service,amara,2031-03-10 13:00-17:00\nJ-3,Service,amara,2031-03-17 09:00\n";
    assert_says(&office.import("jobs.csv", sheet), "2031-03-11 06:00 -> 2031-03-10 13:00-17:00");
    assert_eq!(office.day("J-1"), "2031-03-10");
    // Only the third has really been given another date.
    assert_eq!(office.statuses(), ["no_access", "needs_return", "scheduled"]);
    assert_eq!(office.import("jobs.csv", sheet), "jobs: 0 new, 0 updated, 3 unchanged");
}

#[test]
fn a_number_that_had_lost_its_zeros_is_the_same_job() {
    let office = upgraded(&[job("417", json!({})), job("52", json!({}))]);
    let id = office.id("417");
    let row = |number: &str, former: Option<&str>| ImportedJob {
        number: number.into(),
        former_number: former.map(Into::into),
        title: "Service".into(),
        ..ImportedJob::default()
    };
    let sheet = [row("000417", Some("417")), row("052", Some("52")), row("52", None)];
    let imported = office.server.database().import_jobs(&Now::read(), &sheet).unwrap();
    assert_eq!(imported.new_jobs, ["052"]);
    assert_eq!(office.id("000417"), id);
}

#[test]
fn a_crew_and_a_marked_name_become_their_people_unless_the_office_has_decided_since() {
    let office = upgraded(&[
        job("J-1", json!({})),
        job("J-2", json!({"technician": "ben"})),
        job("J-3", json!({"technician": "amara, ben"})),
        job("J-4", json!({"technician": "amara, ben"})),
        job("J-5", json!({"technician": "ben\u{200E}"})),
    ]);
    let db = Connection::open(office.server.data_dir().join("server.db")).unwrap();
    db.execute("UPDATE jobs SET technician = 2 WHERE number = 'J-4'", []).unwrap();
    let sheet = "number,title,technician\nJ-1,Service,amara\nJ-2,Service,ben\n\
                 J-3,Service,\"amara, ben\"\nJ-4,Service,\"amara, ben\"\nJ-5,Service,ben\u{200E}\n";
    office.import("jobs.csv", sheet);
    let crews = ["J-3", "J-4", "J-5"].map(|number| office.job(number)["technicians"].clone());
    assert_eq!(crews, [json!(["amara", "ben"]), json!(["ben"]), json!(["ben"])]);
}

#[test]
fn a_fuller_address_doubles_no_contact_and_puts_no_report_in_conflict() {
    let mut office = upgraded(&[job(
        "J-1",
        json!({"customer": "Elm  Bakery", "address": "4 Quay, Leith, 2139"}),
    )]);
    let sheet = "number,title,technician,customer,address,address 2,city,postcode\n\
                 J-1,Service,amara,Elm  Bakery,4 Quay,Unit 9,Leith,02139\n";
    office.import("jobs.csv", sheet);
    office.import(
        "jobs.csv",
        &format!("{sheet}J-2,Service,amara,Elm Bakery,4 Quay,Unit 9,Leith,02139\n"),
    );
    assert_eq!(office.server.list("contacts").len(), 1);
    let job = office.terminal("amara").job(office.id("J-1"));
    assert_eq!((&*job.address, job.revision), ("4 Quay, Unit 9, Leith, 02139", Revision::first()));
}

#[test]
fn a_finished_row_that_was_dispatched_is_closed_unless_work_has_begun() {
    let office = upgraded(&[job("J-1", json!({})), job("J-2", json!({"state": "in_progress"}))]);
    let sheet =
        "number,title,technician,status\nJ-1,Service,amara,Closed\nJ-2,Service,amara,Closed\n";
    assert_says(&office.import("jobs.csv", sheet), "J-2: its row is finished, but it stays");
    assert_eq!(office.statuses(), ["closed", "in_progress"]);
}

#[test]
fn the_first_master_after_the_upgrade_does_not_undo_a_move() {
    let at = json!({"scheduled_at": "2031-03-10T00:00:00Z"});
    let office = upgraded(&["J-1", "J-2", "J-3"].map(|number| job(number, at.clone())));
    let header = "number,title,technician,date\n";
    office.import("move.csv", &format!("{header}J-1,Service,amara,2031-04-01\n"));
    let rows = [1, 2, 3].map(|n| format!("J-{n},Service,amara,2031-03-10\n")).concat();
    office.import("master.csv", &format!("{header}{rows}"));
    assert_eq!(office.day("J-1"), "2031-04-01");
}
