//! Hours from the command line, at both ends.

use std::time::Duration;

use jiff::ToSpan;
use jiff::tz::TimeZone;
use jobsheet::common::Now;
use jobsheet::device::actions::perform;
use jobsheet::work::{Activity, Request};
use serde_json::{Value, json};

use crate::support::device::Device;
use crate::support::office::Server;

fn depot() -> (Server, Device) {
    let server = Server::start();
    server.add_jobs("amara", &["J-1"]);
    let device = Device::enrolled(&server, server.url(), "amara");
    (server, device)
}

fn listed(server: &Server, arguments: &[&str]) -> Value {
    serde_json::from_str(&server.run(&[arguments, &["--json"]].concat())).unwrap()
}

/// The `date` and one other field of each row.
fn by_date(rows: &Value, field: &str) -> Value {
    json!(Vec::from_iter(rows.as_array().unwrap().iter().map(|row| [&row["date"], &row[field]])))
}

#[test]
fn the_clock_refuses_what_makes_no_sense_and_the_office_gets_each_period_once() {
    let (server, device) = depot();
    assert!(device.exits(1, &["clock-out"]).contains("not clocked in"));
    device.run(&["clock-in"]);
    assert!(device.exits(1, &["clock-in"]).contains("clocked in already"));
    device.run(&["start", "J-1"]);
    device.run(&["clock-out"]);
    assert_eq!(listed(&server, &["attendance"]), json!([]));

    let image = device.image();
    device.run(&["sync"]);
    image.run(&["sync"]);
    let attendance = listed(&server, &["attendance"]);
    let [period] = &attendance.as_array().unwrap()[..] else { panic!("{attendance}") };
    assert_eq!(period["technician"], "amara");
    assert!(period["clocked_in"].is_string() && period["clocked_out"].is_string());
    assert_eq!(device.list("jobs")[0]["status"], "paused");
}

#[test]
fn a_clock_in_is_kept_before_the_first_sync() {
    let server = Server::start();
    server.add_jobs("amara", &["J-1"]);
    let device = Device::blank();
    device.run(&["enroll", server.url(), &server.invite("amara")]);
    device.run(&["clock-in"]);
    device.run(&["sync"]);
    assert_eq!(server.list("attendance")[0]["clocked_out"], json!(null));
}

#[test]
fn the_firms_zone_decides_the_offices_days_and_the_terminals_its_own() {
    let (server, device) = depot();
    let first = Now::read().time().date(&TimeZone::UTC) - 3.days();
    let second = first + 1.day();
    let from = format!("--from={first} 22:00");
    device.run(&["add-attendance", &from, "--until=6:00", "--reason=Night call"]);
    device.run(&["sync"]);
    let own = device.json(&["timesheet"]);
    assert_eq!(by_date(&own, "attendance_minutes"), json!([[first, 120], [second, 360]]));

    server.run(&["settings", "--time-zone", "Asia/Dubai"]);
    let sheet = listed(&server, &["timesheet"]);
    assert_eq!(by_date(&sheet, "attendance_minutes"), json!([[second, 480]]));
    assert_eq!(listed(&server, &["timesheet", &format!("--to={first}")]), json!([]));

    server.run(&["export", server.path("out").to_str().unwrap()]);
    let table = std::fs::read_to_string(server.path("out/timesheet.csv")).unwrap();
    assert!(table.contains(&format!(r#""amara","{second}",480,0,0"#)), "{table}");

    let id = listed(&server, &["attendance"])[0]["id"].as_str().unwrap().to_owned();
    server.run(&["correct-attendance", &id, "--until=09:00", "--reason=Gate log"]);
    device.run(&["sync"]);
    let entry = &device.json(&["timesheet", "--entries"])[0];
    assert_eq!((&entry["minutes"], &entry["reason"]), (&json!(420), &json!("Gate log")));

    device.run(&["correct-hours", &id, "--from=21:30", "--reason=Loading"]);
    device.run(&["sync"]);
    let period = &listed(&server, &["attendance"])[0];
    assert_eq!((&period["minutes"], &period["timed_minutes"]), (&json!(450), &json!(480)));
}

#[test]
fn a_script_is_told_of_a_timer_left_overnight_and_its_report_is_marked() {
    let (server, device) = depot();
    let mut store = device.unlock().open().unwrap();
    let mut moment = Now::read().moment;
    moment.wall = moment.wall - Duration::from_secs(945 * 60);
    moment.boot = uuid::Uuid::nil();
    store.connection().execute("UPDATE link SET server_time = NULL", ()).unwrap();
    let start = Request::track(store.find_job("J-1").unwrap(), Activity::Work);
    perform(&mut store, start, &Now::new(moment, 1)).unwrap();
    drop(store);

    let arguments = device.report_arguments("J-1", "", &[]);
    let said = device.exits(0, &Vec::from_iter(arguments.iter().map(String::as_str)));
    assert!(said.contains("Was it left running?") && said.contains("doubtful"), "{said}");
    device.run(&["sync"]);
    assert!(server.database().reports().unwrap()[0].report.time.unwrap().doubtful);
    assert_eq!(listed(&server, &["timesheet", "--entries"])[0]["doubt"], "left_running");
}
