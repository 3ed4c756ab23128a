//! Later versions of a report: one counts, all are kept, and a closed job leaves it to the office.

use jobsheet::common::{CommandId, ReportId};
use jobsheet::protocol::batch_key;
use jobsheet::work::{JobStatus, Ruling};
use serde_json::{Value, json};

use super::device::{id_of, photo, send, with};
use super::office::Change;
use super::{Scene, newcomer};

fn belts(quantity: u32) -> Value {
    json!([{"sku": "B-1", "name": "Belt", "quantity": quantity}])
}

fn report_id(command: &Value) -> ReportId {
    command["payload"]["report_id"].as_str().unwrap().parse().unwrap()
}

impl Scene {
    /// An accepted report whose notes are "First".
    fn reported(outcome: &str) -> (Self, Value) {
        let scene = Self::new();
        let fields = json!({"outcome": outcome, "notes": "First", "parts": belts(2)});
        let report = scene.device.report(scene.job, fields);
        scene.device.expect(&report, "accepted");
        (scene, report)
    }

    /// Sends a version with these notes, which must get this verdict.
    #[track_caller]
    fn amend(&self, report: &Value, version: u32, notes: &str, verdict: &str) -> Value {
        let amendment = self.device.amendment(report, version, json!({"notes": notes}));
        self.device.expect(&amendment, verdict);
        amendment
    }

    fn counted_notes(&self) -> Vec<String> {
        self.office.reports(self.job).into_iter().map(|report| report.notes).collect()
    }

    fn in_review(&self) -> Vec<CommandId> {
        self.office.review(&self.device.technician)
    }
}

#[test]
fn the_newest_version_counts_once_and_the_others_are_kept() {
    let (mut scene, report) = Scene::reported("completed");
    let second = scene.device.amendment(&report, 2, json!({"notes": "Second", "parts": belts(1)}));
    scene.device.expect_all(&[(&second, "accepted"), (&second, "accepted"), (&report, "accepted")]);
    scene.device.expect(&scene.device.again(&second, json!({})), "accepted");

    let [counted] = &scene.office.reports(scene.job)[..] else { panic!("not one report") };
    assert_eq!((&*counted.notes, json!(counted.parts)), ("Second", belts(1)));
    scene.amend(&report, 4, "Fourth", "accepted");
    assert_eq!(scene.office.version_notes(report_id(&report)), ["First", "Second", "Fourth"]);
    assert_eq!(scene.device.status(scene.job), JobStatus::Completed);
}

#[test]
fn an_older_version_never_takes_the_place_of_a_newer() {
    let (scene, report) = Scene::reported("completed");
    scene.amend(&report, 3, "Third", "accepted");
    let late = scene.amend(&report, 2, "Second", "conflict already_accepted");
    scene.device.expect(&scene.device.again(&report, json!({})), "conflict already_accepted");

    assert!(!scene.office.rule(id_of(&late), Ruling::Accepted, ""));
    assert_eq!(scene.counted_notes(), ["Third"]);
}

#[test]
fn a_version_number_or_a_shape_that_is_wrong_is_rejected() {
    let (scene, report) = Scene::reported("completed");
    for version in [0, 1, 1001] {
        scene.amend(&report, version, "Odd", "rejected invalid");
    }
    let misfit = scene.device.amendment(&report, 2, json!({"answers": {"volts": 230}}));
    scene.device.expect(&misfit, "rejected invalid");
    assert_eq!(scene.counted_notes(), ["First"]);
}

#[test]
fn it_waits_for_its_new_files_and_may_keep_or_drop_the_old() {
    let scene = Scene::new();
    let [kept, dropped] = [900, 901].map(|bytes| scene.device.attached(scene.job, &photo(bytes)));
    let report = scene.device.report(scene.job, json!({"files": [kept, dropped]}));
    scene.device.expect(&report, "accepted");
    let (new, attach) = scene.device.upload(scene.job, &photo(902));
    let amendment = scene.device.amendment(&report, 2, json!({"files": [kept, new]}));

    scene.device.expect(&amendment, "not_yet file");
    scene.device.expect_all(&[(&attach, "accepted"), (&amendment, "accepted")]);

    assert_eq!(scene.office.reports(scene.job)[0].files, [kept, new]);
    assert!(scene.office.file(dropped).is_some());
}

#[test]
fn what_the_job_has_since_become_does_not_matter_until_it_is_closed() {
    let (scene, report) = Scene::reported("needs_return");
    scene.office.change_job(scene.job, Change::Description("Replace it instead.".into()));
    scene.amend(&report, 2, "Second", "accepted");
    let other = newcomer(&*scene.office);
    scene.office.change_job(scene.job, Change::Technician(other.technician.clone()));
    scene.amend(&report, 3, "Third", "accepted");

    other.expect(&other.amendment(&report, 4, json!({})), "rejected not_permitted");
    assert_eq!(scene.counted_notes(), ["Third"]);
}

#[test]
fn once_the_job_is_closed_the_office_decides_on_the_newest_amendment() {
    let (mut scene, report) = Scene::reported("completed");
    scene.office.change_job(scene.job, Change::Close);
    let second = scene.amend(&report, 2, "Second", "conflict job_closed");
    let third =
        scene.device.amendment(&report, 3, json!({"notes": "Third", "outcome": "no_access"}));
    scene.device.expect(&third, "conflict job_closed");
    assert_eq!(
        (scene.counted_notes(), scene.in_review()),
        (vec!["First".into()], vec![id_of(&third)])
    );

    assert!(!scene.office.rule(id_of(&second), Ruling::Accepted, ""));
    assert!(scene.office.rule(id_of(&third), Ruling::Accepted, ""));
    assert_eq!(scene.office.version_notes(report_id(&report)), ["First", "Third"]);
    assert_eq!(scene.device.status(scene.job), JobStatus::Closed);
}

#[test]
fn an_amendment_of_a_refused_report_is_judged_as_that_report() {
    let mut scene = Scene::new();
    scene.office.change_job(scene.job, Change::Description("Replace it instead.".into()));
    let report = scene.device.report(scene.job, json!({"notes": "First"}));
    scene.device.expect(&report, "conflict work_changed");
    let second = scene.amend(&report, 2, "Second", "conflict work_changed");
    assert_eq!(scene.in_review(), [id_of(&second)]);

    let revision = json!({"base_revision": scene.device.job(scene.job).revision});
    scene.amend(&with(&report, revision), 3, "Third", "accepted");
    assert_eq!((scene.counted_notes(), scene.in_review()), (vec!["Third".into()], vec![]));
    assert_eq!(scene.device.status(scene.job), JobStatus::Completed);
}

#[test]
fn the_job_follows_an_amended_outcome_only_while_that_is_the_last_word() {
    let (mut scene, report) = Scene::reported("completed");
    let set_outcome = |scene: &mut Scene, version, outcome| {
        let amendment = scene.device.amendment(&report, version, json!({"outcome": outcome}));
        scene.device.expect(&amendment, "accepted");
        scene.device.status(scene.job)
    };
    assert_eq!(set_outcome(&mut scene, 2, "needs_return"), JobStatus::NeedsReturn);
    assert_eq!(set_outcome(&mut scene, 3, "completed"), JobStatus::Completed);
    assert_eq!(set_outcome(&mut scene, 4, "no_access"), JobStatus::NoAccess);

    scene.device.expect(&scene.device.track(scene.job, "travel"), "accepted");
    assert_eq!(set_outcome(&mut scene, 5, "needs_return"), JobStatus::Travelling);
    let second_visit = json!({"outcome": "needs_return"});
    scene.device.expect(&scene.device.report(scene.job, second_visit), "accepted");
    assert_eq!(set_outcome(&mut scene, 6, "completed"), JobStatus::NeedsReturn);
    assert_eq!(scene.office.reports(scene.job).len(), 2);
}

#[test]
fn a_returned_report_counts_until_it_is_amended_and_only_its_writer_is_told() {
    let (mut scene, report) = Scene::reported("completed");
    scene.office.return_report(report_id(&report), "Which belt?");

    let [decision] = &scene.device.pull().decisions[..] else { panic!("not one decision") };
    assert_eq!((decision.command_id, decision.ruling), (id_of(&report), Ruling::Accepted));
    assert_eq!(decision.to_amend.as_deref(), Some("Which belt?"));
    assert_eq!(newcomer(&*scene.office).pull().decisions, []);
    assert_eq!(scene.counted_notes(), ["First"]);

    scene.amend(&report, 2, "The long one", "accepted");
    scene.device.cursor = None;
    assert_eq!(scene.device.pull().decisions, []);
}

#[test]
fn a_return_that_a_restore_has_lost_comes_back_with_its_report() {
    let mut scene = Scene::new();
    let report = scene.device.report(scene.job, json!({}));
    let returned = json!({"command_id": id_of(&report), "ruling": "accepted", "to_amend": "Why?"});
    let body = json!({"cursor": null, "limit": 0, "commands": [report], "recall": {"decisions": [returned]}});
    let key = batch_key([id_of(&report)]);
    let reply = send(scene.device.post().header("idempotency-key", key).json(&body));
    assert_eq!(reply.status(), 200);

    assert_eq!(scene.device.pull().decisions[0].to_amend.as_deref(), Some("Why?"));
    assert_eq!(scene.office.reports(scene.job).len(), 1);
}
