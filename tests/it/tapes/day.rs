//! A whole day against whichever server the conformance suite is pointed at.

use std::fs;
use std::path::Path;
use std::time::Duration;

use jobsheet::common::{FormId, JobRef, Now};
use jobsheet::formats::sample_forms;
use jobsheet::forms::Form;
use jobsheet::netem::{Link, Profile, Signal};
use jobsheet::work::{Report, Ruling};
use serde_json::json;
use url::Url;

use crate::conformance::office::{self, Change, JobSpec, Office};
use crate::conformance::unique;
use crate::support::device::{Device, photo};
use crate::support::odoo::Odoo;

fn the_report(office: &dyn Office, job: JobRef) -> Report {
    let [report] = <[_; 1]>::try_from(office.reports(job)).unwrap();
    report
}

/// Under a name of its own, which it gives.
pub(super) fn publish_chiller_form(office: &dyn Office) -> String {
    let chiller = sample_forms().unwrap().into_iter().find(|form| form.name == "chiller_service");
    let form = Form { id: FormId(unique("v")), name: unique("chiller"), ..chiller.unwrap() };
    office.publish_form(&form);
    form.name
}

/// Three jobs, the first on the chiller form.
fn dispatch(office: &dyn Office, technician: &str) -> [JobRef; 3] {
    let form = publish_chiller_form(office);
    // They are days ahead, so that midnight cannot reorder the list.
    let job = |title: &str, days: u64, form| JobSpec {
        title: title.into(),
        form,
        scheduled_at: Some(Now::read().time() + Duration::from_secs(days * 24 * 3600)),
        ..JobSpec::typical()
    };
    let jobs = [job("Chiller", 2, Some(form)), job("Door", 3, None), job("Pump", 4, None)];
    office.add_jobs(technician, &jobs).try_into().unwrap()
}

#[test]
fn a_whole_day_on_the_linux_console() {
    let (office, technician) = (office::connect(), unique("tech"));
    office.add_technician(&technician);
    let [chiller, door, pump] = dispatch(&*office, &technician);
    let url = Url::parse(&office.url()).unwrap();
    let link = Link::start(url.socket_addrs(|| None).unwrap()[0], Profile::CLEAR).unwrap();
    let device = Device::blank();
    device.run(&["enroll", &(link.url() + url.path()), &office.invite(&technician)]);
    device.run(&["sync"]);
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let photos = [fs::read(root.join("assets/demo/condenser.jpg")).unwrap(), photo(2, 9_000)];
    fs::write(device.path("coil.jpg"), &photos[0]).unwrap();
    fs::write(device.path("door.jpg"), &photos[1]).unwrap();

    link.set_signal(Signal::Down).unwrap();
    let tape = fs::read_to_string(root.join("tests/it/tapes/day.tape")).unwrap();
    let mut parts = tape.split("# part").skip(1).map(|part| format!("#{part}"));
    let mut terminal = device.screen().env("TERM", "linux").start();
    let mut play = || _ = terminal.play(&parts.next().unwrap());
    play();
    office.change_job(door, Change::Cancel);
    link.set_signal(Signal::Up).unwrap();
    play();
    assert!(office.reports(door).is_empty());
    let [conflict] = office.review(&technician)[..] else { panic!("not one entry to review") };
    assert!(office.rule(conflict, Ruling::Accepted, ""));
    play();
    office.suspend(&technician);
    play();
    office.reinstate(&technician);
    play();
    assert!(terminal.wait_for_exit().success());

    let reports = [chiller, door, pump].map(|job| the_report(&*office, job));
    let notes = reports.each_ref().map(|report| report.notes.as_str());
    assert_eq!(
        notes,
        ["Cleaned the condenser.", "The gasket is on order.", "Nobody in. Left a card."]
    );
    for (report, photo) in reports.iter().zip(photos) {
        assert!(office.file(report.files[0]) == Some(photo));
    }
    assert_eq!(reports[0].parts[0].name, "Jubilee clip");
    assert_eq!(office.time_events(chiller), 2);
    assert!(office.review(&technician).is_empty());
    holds_the_days_jobs(&*office, &technician);
    if let Some(odoo) = Odoo::from_env() {
        holds_the_days_orders(&odoo, &technician);
    }

    // A console has few glyphs and sixteen colours. The degree sign is the form's own text.
    let output = String::from_utf8(terminal.output()).unwrap().replace('°', "");
    assert!(output.is_ascii() && !output.contains("38;") && !output.contains("?1000h"));
}

/// Asks the server afresh, through a second terminal.
fn holds_the_days_jobs(office: &dyn Office, technician: &str) {
    let device = Device::blank();
    device.run(&["enroll", &office.url(), &office.invite(technician)]);
    device.run(&["sync"]);
    let store = device.unlock().open().unwrap();
    let job = |title: &str| {
        let jobs = device.list("jobs");
        let found = jobs.iter().find(|job| job["title"] == title).unwrap();
        store.job(found["ref"].as_str().unwrap().parse().unwrap()).unwrap().job
    };
    let statuses = ["Chiller", "Pump"].map(|title| job(title).status.to_string());
    assert_eq!(statuses, ["completed", "no_access"]);
    let follow_up = job("Quote for a freezer");
    let contact = follow_up.contact.unwrap().details;
    assert_eq!((&*contact.name, &*contact.phone), ("Corner Cafe", "555 0199"));
    assert!(!follow_up.number.is_empty());
}

/// As Odoo's own records have them.
fn holds_the_days_orders(odoo: &Odoo, technician: &str) {
    let fields = ["jobsheet_title", "stage_name", "jobsheet_status", "signed_by"];
    let orders = odoo.read("fsm.order", json!([["person_id.name", "=", technician]]), &fields);
    let expected = json!([
        ["Chiller", "Completed", "completed", "A. Porter"],
        ["Door", "Cancelled", "scheduled", false],
        ["Pump", "New", "no_access", false],
        ["Quote for a freezer", "New", "scheduled", false],
    ]);
    assert_eq!(
        json!(Vec::from_iter(orders.iter().map(|it| fields.map(|name| &it[name])))),
        expected
    );
}
