//! Amending and second visits from the command line, against the real server.

use std::fs;

use serde_json::{Value, json};

use crate::support::device::{Device, photo};
use crate::support::office::Server;

fn start() -> (Server, Device) {
    let server = Server::start();
    server.add_jobs("amara", &["J-1"]);
    let device = Device::enrolled(&server, server.url(), "amara");
    (server, device)
}

fn write(device: &Device, report: &Value) {
    fs::write(device.path("r.json"), report.to_string()).unwrap();
}

fn report(belts: u32, work_minutes: u32) -> Value {
    json!({
        "outcome": "completed",
        "parts": [{"sku": "B-1", "name": "Belt", "quantity": belts}],
        "time": {"work_minutes": work_minutes},
        "sign_off": {"signed": {"name": "Ada"}},
    })
}

#[test]
fn an_export_counts_an_amended_report_once_and_drops_the_photo_that_it_replaced() {
    let (server, device) = start();
    let folder = tempfile::tempdir().unwrap();
    let export = || server.run(&["export", folder.path().to_str().unwrap()]);
    write(&device, &report(3, 90));
    fs::write(device.path("wrong.jpg"), photo(1, 900)).unwrap();
    fs::write(device.path("right.jpg"), photo(2, 900)).unwrap();
    device.run(&["report", "J-1", "--file=r.json", "--attach=photos=wrong.jpg"]);
    device.run(&["sync"]);
    export();

    write(&device, &report(2, 60));
    let amend = ["report", "J-1", "--file=r.json", "--amend", "--reason=Miscounted"];
    device.run(&[&amend[..], &["--attach=photos=right.jpg"]].concat());
    device.run(&["sync"]);
    export();

    let table = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let rows = |name| Vec::from_iter(table(name).lines().skip(1).map(String::from));
    assert!(matches!(&rows("parts.csv")[..], [only] if only.contains(r#""Belt",2"#)));
    assert!(matches!(&rows("reports.csv")[..], [only] if only.contains(",0,60,")));
    assert!(table("reports.csv").contains("Ada (report changed since)"));
    assert!(table("amendments.csv").contains("Miscounted"));
    let [files] = &Vec::from_iter(fs::read_dir(folder.path().join("files")).unwrap())[..] else {
        panic!("not one report's files")
    };
    let names = fs::read_dir(files.as_ref().unwrap().path()).unwrap();
    assert_eq!(Vec::from_iter(names.map(|it| it.unwrap().file_name())), ["1-right.jpg"]);

    let versions = server.run(&["versions", "J-1"]);
    for change in ["Miscounted", "Belt (B-1)", "90 min", "wrong.jpg", "right.jpg"] {
        assert!(versions.contains(change), "{versions}");
    }
}

#[test]
fn a_queued_report_keeps_the_photo_that_its_amendment_replaces() {
    let (server, device) = start();
    device.report("J-1", "First", &[&photo(1, 900)]);
    fs::write(device.path("right.jpg"), photo(2, 900)).unwrap();
    device.run(&["report", "J-1", "--file=report.json", "--amend", "--attach=photos=right.jpg"]);
    device.run(&["sync"]);

    assert_eq!(device.list("outbox"), [] as [Value; 0]);
    let versions: Value =
        serde_json::from_str(&server.run(&["versions", "J-1", "--json"])).unwrap();
    let names = [0, 1].map(|version| versions[version]["files"][0]["name"].clone());
    assert_eq!(names, ["0.jpg", "right.jpg"]);
}

#[test]
fn mistakes_are_named_and_queue_nothing() {
    let (server, device) = start();
    write(&device, &report(1, 30));
    let amend = ["report", "J-1", "--file=r.json", "--amend"];
    assert!(device.exits(1, &amend).contains("nothing to amend"));
    let from_last = ["report", "J-1", "--file=r.json", "--from-last"];
    assert!(device.exits(1, &from_last).contains("no earlier visit"));

    device.run(&amend[..3]);
    assert!(device.exits(1, &amend).contains("says just what the report does"));
    assert!(device.exits(1, &amend[..3]).contains("amend its report, or reopen it"));
    device.run(&["sync"]);
    assert_eq!(server.run(&["versions", "J-1"]).lines().count(), 2);
}

#[test]
fn a_returned_report_is_told_to_its_technician() {
    let (server, device) = start();
    device.report("J-1", "First", &[]);
    device.run(&["sync"]);
    server.run(&["return-report", "J-1", "--reason", "Which contactor?"]);
    device.run(&["sync"]);

    assert_eq!(device.list("jobs")[0]["progress"], "attention");
    assert!(device.run(&["alerts"]).contains("Which contactor?"));
    device.amend("J-1", &json!({"outcome": "completed", "notes": "The upper one"}));
    device.run(&["sync"]);
    assert_eq!(device.list("jobs")[0]["progress"], "confirmed");
}

#[test]
fn a_file_answers_a_job_with_several_assets_once_or_for_each() {
    let (server, device) = start();
    server
        .import("number,title,technician,asset\nJ-2,Service,amara,A; B\nJ-3,Service,amara,A; B\n");
    device.run(&["sync"]);
    device.report("J-2", "For the whole job", &[&photo(1, 900)]);
    let rows = json!([{"job_asset": "A"}, {"job_asset": "B2", "job_asset_listed_as": "B"}]);
    write(&device, &json!({"outcome": "completed", "answers": {"job_assets": rows}}));
    device.run(&["report", "J-3", "--file=r.json", "--attach=job_assets[2]/photos=0.jpg"]);
    device.run(&["sync"]);

    let assets = server.list("jobs").into_iter().skip(1).map(|job| job["asset"].clone());
    assert_eq!(Vec::from_iter(assets), ["A; B", "A; B2"]);
    let reports = server.list("reports");
    let for_each = reports.iter().find(|report| report["job"] == "J-3").unwrap();
    assert_eq!(for_each["answers"]["job_assets"][1]["photos"].as_array().unwrap().len(), 1);
}

#[test]
fn an_amendment_that_is_carried_in_a_bundle_and_then_synced_counts_once() {
    let (server, device) = start();
    device.report("J-1", "First", &[&photo(1, 900)]);
    device.amend("J-1", &report(2, 60));
    device.run(&["bundle", "work.bundle"]);

    server.run(&["import-bundle", device.path("work.bundle").to_str().unwrap()]);
    let carried = server.list("reports");
    device.run(&["sync"]);

    assert_eq!(server.list("reports"), carried);
    let [only] = &carried[..] else { panic!("{carried:?}") };
    assert_eq!((&only["version"], &only["files"][0]["name"]), (&json!(2), &json!("0.jpg")));
}

#[test]
fn an_amendment_keeps_each_photo_with_its_asset() {
    let (server, device) = start();
    server.import("number,title,technician,asset\nJ-2,Service,amara,A; B\n");
    device.run(&["sync"]);
    let report_on = |names: &[&str], option: &str| {
        let rows = Vec::from_iter(names.iter().map(|name| json!({"job_asset": name})));
        write(&device, &json!({"outcome": "completed", "answers": {"job_assets": rows}}));
        device.run(&["report", "J-2", "--file=r.json", option]);
        device.run(&["sync"]);
        let rows = server.list("reports")[0]["answers"]["job_assets"].clone();
        Vec::from_iter(rows.as_array().unwrap().iter().map(|row| row.get("photos").is_some()))
    };
    fs::write(device.path("a.jpg"), photo(1, 900)).unwrap();
    assert_eq!(report_on(&["A", "B"], "--attach=job_assets[1]/photos=a.jpg"), [true, false]);
    assert_eq!(report_on(&["B", "A"], "--amend"), [false, true]);
    assert_eq!(report_on(&["B", "A, corrected"], "--amend"), [false, true]);
    assert_eq!(report_on(&["B"], "--amend"), [false]);
}
