//! A job with several assets, whose one report answers the form for each of them.

use serde_json::{Value, json};

use super::device::{send, with};
use super::office::Change;
use super::{Scene, form, unique};

/// A scene whose job has the first two of four names, and a report on it that is still to be filled in.
fn with_two_assets() -> (Scene, [String; 4], Value) {
    let mut scene = Scene::new();
    let names = ["A", "B", "C", "D"].map(unique);
    let form = form(&unique("form"));
    scene.office.publish_form(&form);
    scene.office.change_job(scene.job, Change::Form(form.name));
    scene.office.change_job(scene.job, Change::Assets(names[..2].into()));
    let job = scene.device.job(scene.job);
    assert_eq!(job.assets, names[..2]);
    let fields = json!({"form": format!("{}+assets", form.id.0), "outcome": "needs_return"});
    let report =
        with(&scene.device.report(scene.job, fields), json!({"base_revision": job.revision}));
    (scene, names, report)
}

fn row(name: &str, listed_as: &str) -> Value {
    json!({"job_asset": name, "job_asset_listed_as": listed_as, "integer": 7})
}

fn answers(rows: &[Value]) -> Value {
    json!({"answers": {"job_assets": rows}})
}

#[test]
fn each_assets_answers_must_fit_the_form() {
    let (scene, [a, b, ..], report) = with_two_assets();
    let misfit = with(&row(&b, &b), json!({"integer": "seven"}));
    scene
        .device
        .expect(&scene.device.again(&report, answers(&[row(&a, &a), misfit])), "rejected invalid");
    let flat = scene.device.again(&report, json!({"answers": {"integer": 7}}));
    scene.device.expect(&flat, "rejected invalid");

    let sent = answers(&[row(&a, &a), row(&b, &b)]);
    scene.device.expect(&scene.device.again(&report, sent.clone()), "accepted");
    assert_eq!(json!(scene.office.reports(scene.job)[0].answers), sent["answers"]);
}

#[test]
fn the_job_takes_corrected_and_added_assets_and_keeps_its_revision() {
    let (mut scene, [a, b, c, d], report) = with_two_assets();
    let first = scene.device.again(&report, answers(&[row(&c, &b), row(&d, "")]));
    scene.device.expect(&first, "accepted");
    let job = scene.device.job(scene.job);
    assert_eq!(job.assets, [a.clone(), c, d]);
    assert_eq!(json!(job.revision), report["base_revision"]);

    scene.device.expect(&scene.device.amendment(&first, 2, answers(&[row(&b, &b)])), "accepted");
    assert_eq!(scene.device.job(scene.job).assets, [a, b]);
}

#[test]
fn a_corrected_asset_is_no_conflict_for_a_report_that_comes_with_an_older_copy() {
    let (mut scene, [a, b, c, _], report) = with_two_assets();
    let copy = scene.device.job(scene.job);
    let first = scene.device.again(&report, answers(&[row(&a, &a), row(&c, &b)]));
    scene.device.expect(&first, "accepted");
    let second =
        with(&scene.device.report(scene.job, json!({})), json!({"base_revision": copy.revision}));
    let request =
        json!({"cursor": null, "limit": 0, "commands": [second], "recall": {"jobs": [copy]}});
    send(scene.device.post().json(&request));
    assert_eq!(scene.office.reports(scene.job).len(), 2);
}
