//! A whole day against whichever server the conformance suite is pointed at.

use std::fs;
use std::path::Path;
use std::time::Duration;

use jobsheet::common::{FormId, JobRef, Now};
use jobsheet::formats::sample_forms;
use jobsheet::forms::Form;
use jobsheet::netem::{Link, Profile, Signal};
use jobsheet::work::{Report, Ruling, SignOff};
use serde_json::json;
use url::Url;

use crate::conformance::office::{self, Change, JobSpec, Office};
use crate::conformance::unique;
use crate::support::device::{Device, photo};
use crate::support::mirrored;
use crate::support::odoo::Odoo;
use crate::support::pty::Launch;

/// A tape of the day, and the words that it is given and types.
struct Day {
    tape: &'static str,
    launch: fn(Launch) -> Launch,
    titles: [&'static str; 3],
    photos: [&'static str; 2],
    notes: [&'static str; 3],
    part: &'static str,
    signer: &'static str,
    contact: &'static str,
    follow_up: &'static str,
}

const IN_ENGLISH: Day = Day {
    tape: include_str!("day.tape"),
    launch: |launch| launch,
    titles: ["Chiller", "Door", "Pump"],
    photos: ["coil.jpg", "door.jpg"],
    notes: ["Cleaned the condenser.", "The gasket is on order.", "Nobody in. Left a card."],
    part: "Jubilee clip",
    signer: "A. Porter",
    contact: "Corner Cafe",
    follow_up: "Quote for a freezer",
};

const IN_ARABIC: Day = Day {
    tape: include_str!("day_arabic.tape"),
    launch: Launch::in_arabic,
    titles: ["المبرد", "الباب", "المضخة"],
    photos: ["المكثف.jpg", "الباب.jpg"],
    notes: [
        "نُظّف المكثف (R-410A) عند ٤٫٥ بار.",
        "طلبت الحشية، ولا تتوفر قبل الأحد.",
        "لا أحد هنا. تركت بطاقة.",
    ],
    part: "مشبك خرطوم",
    signer: "علاء الحارس",
    contact: "مقهى الزاوية",
    follow_up: "عرض سعر مجمد",
};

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
fn dispatch(office: &dyn Office, technician: &str, day: &Day) -> [JobRef; 3] {
    let form = publish_chiller_form(office);
    // They are days ahead, so that midnight cannot reorder the list.
    let job = |title: &str, days: u64, form| JobSpec {
        title: title.into(),
        form,
        scheduled_at: Some(Now::read().time() + Duration::from_secs(days * 24 * 3600)),
        ..JobSpec::typical()
    };
    let [chiller, door, pump] = day.titles;
    let jobs = [job(chiller, 2, Some(form)), job(door, 3, None), job(pump, 4, None)];
    office.add_jobs(technician, &jobs).try_into().unwrap()
}

#[test]
fn a_whole_day_on_the_linux_console() {
    // A console has few glyphs and sixteen colours. The degree sign is the form's own text.
    let output = work_through(&IN_ENGLISH).replace('°', "");
    assert!(output.is_ascii() && !output.contains("38;") && !output.contains("?1000h"));
}

#[test]
fn a_whole_day_on_the_linux_console_in_arabic() {
    // The console joins nothing itself, so no letter may reach it unshaped.
    let output = work_through(&IN_ARABIC);
    assert!(output.contains(mirrored::is_shaped));
    assert_eq!(output.chars().find(|c| ('ا'..='غ').contains(c) || ('ف'..='ي').contains(c)), None);
}

/// Gives all that the program wrote to the terminal.
fn work_through(day: &Day) -> String {
    let (office, technician) = (office::connect(), unique("tech"));
    office.add_technician(&technician);
    let [chiller, door, pump] = dispatch(&*office, &technician, day);
    let url = Url::parse(&office.url()).unwrap();
    let link = Link::start(url.socket_addrs(|| None).unwrap()[0], Profile::CLEAR).unwrap();
    let device = Device::blank();
    device.run(&["enroll", &(link.url() + url.path()), &office.invite(&technician)]);
    device.run(&["sync"]);
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let photos = [fs::read(root.join("assets/demo/condenser.jpg")).unwrap(), photo(2, 9_000)];
    fs::write(device.path(day.photos[0]), &photos[0]).unwrap();
    fs::write(device.path(day.photos[1]), &photos[1]).unwrap();

    link.set_signal(Signal::Down).unwrap();
    let mut parts = day.tape.split("# part").skip(1).map(|part| format!("#{part}"));
    let mut terminal = (day.launch)(device.screen()).env("TERM", "linux").start();
    let mut play = || _ = terminal.play(&parts.next().unwrap());
    play();
    office.change_job(door, Change::Cancel);
    link.set_signal(Signal::Up).unwrap();
    play();
    assert!(office.reports(door).is_empty());
    let [conflict] = office.review(&technician)[..] else { panic!("not one entry to review") };
    assert!(office.rule(conflict, Ruling::Accepted, ""));
    play();
    // Odoo takes a suspended technician's jobs off any terminal that it can reach.
    link.set_signal(Signal::Down).unwrap();
    office.suspend(&technician);
    play();
    link.set_signal(Signal::Up).unwrap();
    play();
    office.reinstate(&technician);
    play();
    assert!(terminal.wait_for_exit().success());

    let reports = [chiller, door, pump].map(|job| the_report(&*office, job));
    let notes = reports.each_ref().map(|report| report.notes.as_str());
    assert_eq!(notes, day.notes);
    for (report, photo) in reports.iter().zip(photos) {
        assert!(office.file(report.files[0]) == Some(photo));
    }
    assert_eq!(reports[0].parts[0].name, day.part);
    assert!(
        matches!(&reports[0].sign_off, Some(SignOff::Signed { name, .. }) if name == day.signer)
    );
    assert_eq!(office.time_events(chiller), 2);
    assert!(office.review(&technician).is_empty());
    holds_the_days_jobs(&*office, &technician, day);
    if let Some(odoo) = Odoo::from_env() {
        holds_the_days_orders(&odoo, &technician, day);
    }

    String::from_utf8(terminal.output()).unwrap()
}

/// Asks the server afresh, through a second terminal.
fn holds_the_days_jobs(office: &dyn Office, technician: &str, day: &Day) {
    let device = Device::blank();
    device.run(&["enroll", &office.url(), &office.invite(technician)]);
    device.run(&["sync"]);
    let store = device.unlock().open().unwrap();
    let job = |title: &str| {
        let jobs = device.list("jobs");
        let found = jobs.iter().find(|job| job["title"] == title).unwrap();
        store.job(found["ref"].as_str().unwrap().parse().unwrap()).unwrap().job
    };
    let statuses = [day.titles[0], day.titles[2]].map(|title| job(title).status.to_string());
    assert_eq!(statuses, ["completed", "no_access"]);
    let follow_up = job(day.follow_up);
    let contact = follow_up.contact.unwrap().details;
    assert_eq!((&*contact.name, &*contact.phone), (day.contact, "555 0199"));
    assert!(!follow_up.number.is_empty());
}

/// As Odoo's own records have them.
fn holds_the_days_orders(odoo: &Odoo, technician: &str, day: &Day) {
    let fields = ["jobsheet_title", "stage_name", "jobsheet_status", "signed_by"];
    let orders = odoo.read("fsm.order", json!([["person_id.name", "=", technician]]), &fields);
    let expected = json!([
        [day.titles[0], "Completed", "completed", day.signer],
        [day.titles[1], "Cancelled", "scheduled", false],
        [day.titles[2], "New", "no_access", false],
        [day.follow_up, "New", "scheduled", false],
    ]);
    assert_eq!(
        json!(Vec::from_iter(orders.iter().map(|it| fields.map(|name| &it[name])))),
        expected
    );
}
