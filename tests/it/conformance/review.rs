//! The office's rulings on refused work, and their way back to the device.

use jobsheet::common::JobRef;
use jobsheet::work::{ContactField, Decision, JobStatus, Ruling};
use serde_json::{Value, json};

use super::device::{Device, id_of, new_id, offline, photo};
use super::office::{Change, Office};
use super::{Scene, newcomer};

/// A scene in which a report has met changed instructions.
fn conflict() -> (Scene, Value) {
    let scene = Scene::new();
    scene.office.change_job(scene.job, Change::Description("Replace it instead.".into()));
    let report = scene.device.report(scene.job, json!({"notes": "Original"}));
    scene.device.expect(&report, "conflict work_changed");
    (scene, report)
}

/// A correction of a report, made on the job as it now is.
fn corrected(scene: &mut Scene, report: &Value) -> Value {
    let mut correction = scene.device.correction(report, json!({"notes": "Corrected"}));
    correction["base_revision"] = json!(scene.device.job(scene.job).revision);
    correction
}

fn accepted_notes(office: &dyn Office, job: JobRef) -> Vec<String> {
    office.reports(job).into_iter().map(|report| report.notes).collect()
}

fn decision(command: &Value, ruling: Ruling, note: &str) -> Decision {
    Decision { command_id: id_of(command), ruling, note: note.into(), proof: None, to_amend: None }
}

/// The decisions that a device is sent, without their proofs, which are opaque and optional.
fn decisions(device: &mut Device) -> Vec<Decision> {
    let sent = device.pull().decisions;
    sent.into_iter().map(|decision| Decision { proof: None, ..decision }).collect()
}

#[test]
fn acceptance_applies_the_work_and_reaches_its_own_technician_alone() {
    let (Scene { office, mut device, job, .. }, report) = conflict();
    assert!(office.rule(id_of(&report), Ruling::Accepted, ""));
    assert_eq!(decisions(&mut device), [decision(&report, Ruling::Accepted, "")]);
    assert_eq!(newcomer(&*office).pull().decisions, []);
    assert_eq!(device.status(job), JobStatus::Completed);
    assert_eq!(office.review(&device.technician), []);

    device.expect(&report, "conflict work_changed");
    assert!(!office.rule(id_of(&report), Ruling::Dismissed, ""));
    assert_eq!(accepted_notes(&*office, job), ["Original"]);
}

#[test]
fn accepted_work_leaves_a_cancelled_job_cancelled_and_brings_its_files() {
    let Scene { office, mut device, job, .. } = Scene::new();
    office.change_job(job, Change::Cancel);
    let bytes = photo(3_000);
    let file = device.attached(job, &bytes);
    let report = device.report(job, json!({"files": [file]}));
    device.expect(&report, "conflict job_cancelled");
    assert!(office.rule(id_of(&report), Ruling::Accepted, ""));
    assert_eq!(device.status(job), JobStatus::Cancelled);
    assert_eq!((&office.reports(job)[0].files, office.file(file)), (&vec![file], Some(bytes)));
}

#[test]
fn a_dismissal_is_final_and_has_no_effect() {
    let (Scene { office, mut device, job, .. }, report) = conflict();
    assert!(office.rule(id_of(&report), Ruling::Dismissed, ""));
    assert_eq!(decisions(&mut device), [decision(&report, Ruling::Dismissed, "")]);
    assert!(!office.rule(id_of(&report), Ruling::Accepted, ""));
    assert_eq!((office.reports(job), office.review(&device.technician)), (vec![], vec![]));
}

#[test]
fn a_returned_entry_can_still_be_accepted() {
    let (Scene { office, mut device, job, .. }, report) = conflict();
    assert!(office.rule(id_of(&report), Ruling::Returned, "Which unit?"));
    assert_eq!(decisions(&mut device), [decision(&report, Ruling::Returned, "Which unit?")]);
    assert_eq!(office.review(&device.technician), [id_of(&report)]);
    assert!(office.rule(id_of(&report), Ruling::Accepted, ""));
    assert_eq!(device.pull().decisions[0].ruling, Ruling::Accepted);
    assert_eq!(office.reports(job).len(), 1);
}

#[test]
fn a_correction_supersedes_the_entries_before_it() {
    let (mut scene, report) = conflict();
    let stale = scene.device.correction(&report, json!({"notes": "Still stale"}));
    scene.device.expect(&stale, "conflict work_changed");
    assert_eq!(scene.office.review(&scene.device.technician), [id_of(&stale)]);

    let correction = corrected(&mut scene, &stale);
    let Scene { office, device, job, .. } = scene;
    device.expect(&correction, "accepted");
    assert_eq!(office.review(&device.technician), []);
    assert!(![report, stale].iter().any(|entry| office.rule(id_of(entry), Ruling::Accepted, "")));
    assert_eq!(accepted_notes(&*office, job), ["Corrected"]);
}

#[test]
fn a_correction_that_crosses_the_offices_acceptance_leaves_one_report() {
    let (mut scene, report) = conflict();
    let correction = corrected(&mut scene, &report);
    let Scene { office, device, job, .. } = scene;
    assert!(office.rule(id_of(&report), Ruling::Accepted, ""));
    device.expect(&device.correction(&report, json!({})), "accepted");
    let correction = device.again(&correction, json!({}));
    device.expect(&correction, "conflict already_accepted");
    assert_eq!(accepted_notes(&*office, job), ["Original"]);

    assert!(office.rule(id_of(&correction), Ruling::Accepted, ""));
    assert_eq!(accepted_notes(&*office, job), ["Corrected"]);
}

#[test]
fn accepting_one_copy_of_a_report_supersedes_the_others() {
    let (Scene { office, device, job, .. }, report) = conflict();
    let copy = device.again(&report, json!({"notes": "From a clone"}));
    device.expect(&copy, "conflict work_changed");
    assert!(office.rule(id_of(&copy), Ruling::Accepted, ""));
    assert!(!office.rule(id_of(&report), Ruling::Accepted, ""));
    assert_eq!(accepted_notes(&*office, job), ["From a clone"]);
}

#[test]
fn the_office_cannot_accept_a_second_version_of_a_note() {
    let Scene { office, device, job, .. } = Scene::new();
    let note = device.note(job, "Once");
    let correction = device.correction(&note, json!({"text": "Twice"}));
    device.expect_all(&[(&note, "accepted"), (&correction, "conflict already_accepted")]);
    assert!(!office.rule(id_of(&correction), Ruling::Accepted, ""));
    assert_eq!(office.notes(job), ["Once"]);
}

#[test]
fn an_accepted_edit_takes_the_place_of_the_offices_value() {
    let Scene { office, mut device, contact, .. } = Scene::new();
    office.edit_contact(contact, ContactField::Phone, "555 0199");
    let changes = json!({"changes": [{"field": "phone", "old": "555 0100", "new": "555 0101"}]});
    let edit = device.command("edit_contact", contact, changes);
    device.expect(&edit, "conflict field_changed");
    assert!(office.rule(id_of(&edit), Ruling::Accepted, ""));
    assert_eq!(device.pull().contacts[0].details.phone, "555 0101");
}

#[test]
fn the_children_of_a_rejected_parent_go_once_it_is_corrected() {
    let Scene { office: _office, device, .. } = Scene::new();
    let contact = new_id();
    let nameless = device.again(&device.new_contact(contact), json!({"name": ""}));
    let child = offline(&device.follow_up(new_id(), json!({"contact": contact})));
    device.expect_all(&[(&nameless, "rejected invalid"), (&child, "not_yet record")]);
    let named = device.correction(&nameless, json!({"name": "Hill Farm"}));
    device.expect_all(&[(&named, "accepted"), (&child, "accepted")]);
}
