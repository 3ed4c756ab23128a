//! Follow-ups with a date or for the office, and corrections of a job's site.

use jobsheet::common::JobRef;
use jobsheet::work::Schedule;
use serde_json::{Value, json};

use super::Scene;
use super::device::{Device, new_id, with};
use super::office::Change;

fn correction(device: &Device, job: JobRef, old: &str, new: &str) -> Value {
    device.command("correct_site", job, json!({"old": old, "new": new}))
}

#[test]
fn a_follow_up_keeps_its_day() {
    let Scene { office: _office, mut device, job, .. } = Scene::new();
    let id = new_id();
    let dated = json!({"payload": {"scheduled_on": "2031-03-14"}});
    device.expect(&with(&device.follow_up(id, json!({"job": job})), dated), "accepted");
    assert_eq!(device.job(id).schedule(), Some(Schedule::Day(jiff::civil::date(2031, 3, 14))));

    let undated = json!({"payload": {"scheduled_on": "soon"}});
    let command = with(&device.follow_up(new_id(), json!({"job": job})), undated);
    device.expect(&command, "rejected invalid");
}

#[test]
fn a_follow_up_for_the_office_is_nobodys_until_it_is_assigned() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let id = new_id();
    let request = json!({"command_type": "request_job", "payload": {"scheduled_on": "2031-03-14"}});
    let command = with(&device.follow_up(id, json!({"job": job})), request);
    device.expect(&command, "accepted");
    device.expect(&device.again(&command, json!({})), "conflict already_accepted");
    assert!(device.pull().jobs.iter().all(|sent| sent.id != id));
    device.expect(&device.note(id, "Not mine"), "rejected not_permitted");

    office.change_job(id, Change::Technician(device.technician.clone()));
    let assigned = device.job(id);
    assert_eq!(assigned.title, "Replace the belt");
    assert_eq!(assigned.address, device.job(job).address);
    assert_eq!(assigned.scheduled_on, Some(jiff::civil::date(2031, 3, 14)));
}

#[test]
fn a_corrected_site_is_the_same_work() {
    let Scene { office: _office, mut device, job, .. } = Scene::new();
    let before = device.job(job);
    let report = device.report(job, json!({}));
    device.expect(&correction(&device, job, &before.address, "4b Mill Lane"), "accepted");
    device.expect(&correction(&device, job, &before.address, "4b Mill Lane"), "accepted");
    let after = device.job(job);
    assert_eq!(after.address, "4b Mill Lane");
    assert_eq!(after.revision, before.revision);
    device.expect(&report, "accepted");
}

#[test]
fn a_site_is_not_corrected_over_the_offices_change_or_on_a_finished_job() {
    let Scene { office, mut device, job, .. } = Scene::new();
    let old = device.job(job).address;
    office.change_job(job, Change::Address("9 Dock Road".into()));
    device.expect(&correction(&device, job, &old, "4b Mill Lane"), "conflict field_changed");
    device.expect(&correction(&device, job, "9 Dock Road", " "), "rejected invalid");
    office.change_job(job, Change::Cancel);
    device.expect(&correction(&device, job, "9 Dock Road", "9a"), "conflict job_cancelled");
    assert_eq!(device.job(job).address, "9 Dock Road");
}
