//! Reading earlier visits with the link down, and working in a crew.

use std::time::Duration;

use jobsheet::common::{CommandId, DeviceId, Digest, ReportId};
use jobsheet::formats::sample_forms;
use jobsheet::outbox::LinkError;
use jobsheet::work::ImportedJob;
use serde_json::{Value, json};

use super::app::TestApp;
use super::arabic;

const MINUTE: Duration = Duration::from_secs(60);
const TOKEN: &str = "the token of kim's terminal";

/// Kim has two old jobs at the site of J-1, one on its asset, and leads J-2 with Sam.
fn with_colleague() -> TestApp {
    let mut app = TestApp::new();
    let now = app.now();
    let order = |(number, asset): (&str, &str)| ImportedJob {
        number: number.into(),
        title: "Quarterly service".into(),
        technicians: Some(vec!["kim".into()]),
        customer: Some("Harbour View Hotel".into()),
        address: Some("1 Quay St.".into()),
        asset: Some(asset.into()),
        ..ImportedJob::default()
    };
    app.office.import_jobs(&now, &[("OLD-1", "Unit 1"), ("OLD-2", "Boiler")].map(order)).unwrap();
    app.office.assign_crew(&now, "J-2", &["kim".into(), "sam".into()]).unwrap();
    let request = json!({
        "code": app.office.invite(&now, "kim", MINUTE).unwrap(), "device_id": now.id::<DeviceId>(),
        "device_name": "van 2", "token_sha256": Digest::of(TOKEN),
    });
    app.office.enrol(&now, &serde_json::from_value(request).unwrap()).unwrap();
    app
}

fn kim_sends(app: &mut TestApp, number: &str, kind: &str, payload: Value) {
    let now = app.now();
    let job = app.office.jobs().unwrap().into_iter().find(|job| job.number == number).unwrap();
    let command = json!({
        "command_id": now.id::<CommandId>(), "sequence": 1, "made_at": now.time(),
        "record_ref": job.id, "base_revision": "0", "command_type": kind, "payload": payload,
    });
    let request = json!({"cursor": null, "limit": 0, "commands": [command]}).to_string();
    let reply = app.office.sync(&now, TOKEN, serde_json::from_str(&request).unwrap()).unwrap();
    assert_eq!(reply.receipts[0].verdict.refusal(), None);
    app.store.sync_now().unwrap();
    app.sync();
}

fn kim_reports(app: &mut TestApp, number: &str, mut report: Value) {
    report["report_id"] = json!(app.now().id::<ReportId>());
    report["outcome"] = json!("completed");
    kim_sends(app, number, "submit_report", report);
}

fn visited() -> TestApp {
    let mut app = with_colleague();
    let chiller = sample_forms().unwrap().remove(0).id;
    let report = json!({
        "form": chiller, "answers": {"supply_volts": 398.5}, "notes": "Fan 2 is noisy",
        "parts": [{"name": "Fan belt A42", "quantity": 2}],
    });
    kim_reports(&mut app, "OLD-1", report);
    kim_reports(&mut app, "OLD-2", json!({"notes": "Flue is corroded"}));
    app.store.sync_now().unwrap();
    app.fail(LinkError::NoNetwork);
    app
}

#[test]
fn a_colleagues_visit_opens_offline_with_its_readings_and_parts() {
    let mut app = visited();
    app.play(r#"Enter Type "h" Wait+Screen /(?s)This asset.*kim.*noisy.*This site.*Boiler.*Flue/"#);
    arabic::is_as_pictured(&mut app, "history", "kim OLD Quarterly noisy Boiler Flue corroded");
    app.play(r"Enter Wait+Screen /(?s)2 × Fan belt A42.*Supply voltage \(V\) +398\.5/");
    arabic::is_as_pictured(&mut app, "visit", "kim OLD Quarterly noisy");
    app.play("Enter Wait+Screen /(?s)OLD-2.*Flue is corroded/");
}

#[test]
fn the_search_finds_a_job_by_the_notes_of_a_visit_to_its_site() {
    let mut app = visited();
    app.play(r#"Type "/corroded" Wait+Screen /Chiller trips/"#);
    assert!(!app.text().contains("Cold room"));
}

#[test]
fn a_contact_lists_its_jobs_and_opens_one() {
    let mut app = TestApp::new();
    app.play(r#"Type "3h" Wait+Screen /(?s)Ashdown Dental.*Jobs.*J-4 · Install split unit/"#);
    arabic::is_as_pictured(&mut app, "contact_jobs", "");
    assert!(!app.text().contains("J-1"));
    app.play("Enter Wait+Screen /Roof key from reception/");
}

#[test]
fn a_member_sees_the_leads_work_and_stops_their_timer_as_of_the_report() {
    let mut app = with_colleague();
    kim_sends(&mut app, "J-2", "track_time", json!({"activity": "travel"}));
    app.play(r"Down Enter Wait+Screen /(?s)kim writes the report.*kim \(lead\)/");
    app.play(r#"Type "G" Wait+Screen /kim +on the way/ Type "gs""#).pass(40 * MINUTE);
    kim_reports(&mut app, "J-2", json!({"notes": "New seal fitted"}));
    app.pass(90 * MINUTE).play("Wait+Screen /kim completed this job.*still running/");
    arabic::is_as_pictured(&mut app, "crew", "kim");

    app.play("Enter Wait+Screen /When did you stop/ Right Enter").sync();
    app.play(r"Wait+Screen /(?s)Your time needs no report.*\[Esc Back to the list/");
    let entries = app.office.time_entries(Some("J-2")).unwrap();
    let counted = Vec::from_iter(entries.iter().map(|it| (&*it.technician, it.work_minutes)));
    assert_eq!(counted, [("sam", 40)]);
}
