//! An emergency in the middle of a note, against whichever server the conformance suite is pointed at.

use std::fs;

use jobsheet::common::JobRef;
use jobsheet::netem::{Link, Profile, Signal};
use jobsheet::server::DocumentScope;
use jobsheet::work::Willingness;
use serde_json::json;
use url::Url;

use super::day::publish_chiller_form;
use crate::conformance::office::{self, Change, JobSpec, Office};
use crate::conformance::unique;
use crate::support::device::{Device, eventually};
use crate::support::pty::Terminal;

const TAPE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/tapes/emergency.tape");
const DRAWING: &[u8] = include_bytes!("../../../assets/demo/wiring.png");
const NOTE_BEGINS: &str = "Gasket is torn at the hinge";
/// Each of these would do something if it were taken for a command.
const COMMAND_LETTERS: &str = "axrnqbhN";

/// A colleague has serviced a chiller, and now has an emergency on it, with a drawing.
fn emergency_for_a_colleague(office: &dyn Office) -> JobRef {
    let colleague = unique("colleague");
    office.add_technician(&colleague);
    let form = Some(publish_chiller_form(office));
    let service = JobSpec { asset: unique("Chiller"), form, ..JobSpec::typical() };
    let serviced = office.add_jobs(&colleague, std::slice::from_ref(&service))[0];
    let device = Device::blank();
    device.run(&["enroll", &office.url(), &office.invite(&colleague)]);
    device.run(&["sync"]);
    let answers = json!({
        "isolated": true, "supply_volts": 403, "water_in": 12.5, "water_out": 7.25,
        "coil": "poor", "leak": "no",
    });
    let report = json!({"outcome": "completed", "answers": answers, "notes": "Fan 2 is noisy."});
    fs::write(device.path("report.json"), report.to_string()).unwrap();
    device.run(&["report", &serviced.to_string(), "--file", "report.json"]);
    device.run(&["sync"]);

    let job = office.add_jobs(&colleague, &[JobSpec { title: "No cooling".into(), ..service }])[0];
    office.change_job(job, Change::Priority("urgent".into()));
    office.attach(job, DocumentScope::Asset, "wiring.png", DRAWING);
    job
}

/// Types a key at a time until the banner is there, and gives all that it typed.
fn type_until_the_banner(terminal: &mut Terminal) -> String {
    let mut typed = String::new();
    let mut letters = COMMAND_LETTERS.chars().cycle();
    eventually("the banner", || {
        let letter = letters.next()?;
        typed.push(letter);
        terminal.send(letter.to_string());
        terminal.text().contains("No cooling").then_some(())
    });
    typed
}

#[test]
fn an_emergency_arrives_during_a_note_on_the_linux_console() {
    let (office, technician) = (office::connect(), unique("tech"));
    office.add_technician(&technician);
    let door = JobSpec { title: "Door".into(), ..JobSpec::typical() };
    let door = office.add_jobs(&technician, &[door])[0];
    let emergency = emergency_for_a_colleague(&*office);
    let url = Url::parse(&office.url()).unwrap();
    let link = Link::start(url.socket_addrs(|| None).unwrap()[0], Profile::CLEAR).unwrap();
    let device = Device::blank();
    device.run(&["enroll", &(link.url() + url.path()), &office.invite(&technician)]);
    device.run(&["sync"]);

    let tape = fs::read_to_string(TAPE).unwrap();
    let mut parts = tape.split("# part").skip(1).map(|part| format!("#{part}"));
    let mut play = |terminal: &mut Terminal| _ = terminal.play(&parts.next().unwrap());
    let terminal = &mut device.screen().env("TERM", "linux").start();
    play(terminal);
    office.change_job(emergency, Change::Technician(technician.clone()));
    // Odoo pushes nothing, and this saves waiting for the next poll.
    device.unlock().open().unwrap().sync_now().unwrap();
    let typed_meanwhile = type_until_the_banner(terminal);
    play(terminal);
    assert!(terminal.output().contains(&b'\x07'), "no bell rang");
    assert_eq!(office.notes(door), [format!("{NOTE_BEGINS}{typed_meanwhile}, order one.")]);
    assert_eq!(office.notes(emergency), ["Who has the roof key?"]);
    let mut responses = office.responses(emergency).into_iter();
    let response = responses.find(|it| it.technician == technician).unwrap();
    assert_eq!((response.seen, response.answer), (true, Some(Willingness::Accepted)));

    office.message(emergency, "The night porter has it.");
    play(terminal);
    link.set_signal(Signal::Down).unwrap();
    play(terminal);
    assert!(terminal.wait_for_exit().success());
    // A console is asked nothing, and gets no graphics. The degree sign is the form's own text.
    let output = String::from_utf8(terminal.output()).unwrap().replace('°', "");
    assert!(output.is_ascii() && !output.contains("\x1b[c") && !output.contains("\x1bP"));
}
