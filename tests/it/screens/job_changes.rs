//! A job that the office changes while its report is being written.

use std::time::Duration;

use jobsheet::device::actions;
use jobsheet::device::store::Error;
use jobsheet::work::{AlertKind, Request, Seen};

use super::app::TestApp;

const ORIGINAL: &str = "Roof key from reception. No drilling before 10:00.";

/// In the notes of J-2's plain report, with an outcome chosen.
pub fn reporting(app: &mut TestApp) -> &mut TestApp {
    app.play(r#"Down Enter Type "r1" Tab Type "Belt was""#)
}

fn assert_accepted(app: &mut TestApp) {
    app.play("Ctrl+R Wait+Screen /Ready to submit/ Enter").sync();
    assert_eq!(app.office.review().unwrap(), []);
    assert_eq!(app.office.reports().unwrap().len(), 1);
}

#[test]
fn do_not_restart_is_shown_at_once_and_holds_the_report_until_it_is_acknowledged() {
    let mut app = TestApp::new();
    reporting(&mut app).instruct("J-2", "DO NOT restart the chiller");
    app.play("Wait+Screen /(?s)Belt was.*Was: Roof key.*Now: DO NOT restart the chiller/");
    app.play(r#"Type " worn" Ctrl+R Wait+Screen /(?s)Was: Roof key.*Now: DO NOT restart/"#);
    assert!(!app.text().contains("ubmit report") && !app.text().contains("Ready to submit"));

    app.play("Enter Wait+Screen /Got it/ Enter Escape");
    assert_accepted(&mut app);
    assert_eq!(app.office.reports().unwrap()[0].report.notes, "Belt was worn");
}

#[test]
fn the_store_refuses_a_report_that_overtakes_the_alert() {
    let mut app = TestApp::new();
    let draft = reporting(&mut app).pass(Duration::from_secs(1)).draft("J-2");
    let now = app.instruct("J-2", "DO NOT restart").now();
    assert!(matches!(app.store.submit(draft, &now), Err(Error::JobChanged)));
}

#[test]
fn several_changes_are_shown_against_what_was_last_acknowledged() {
    let mut app = TestApp::new();
    reporting(&mut app).instruct("J-2", "First").instruct("J-2", "Second");
    app.edit("J-2", |job| job.asset = Some("Unit 7".into()));
    app.play("Ctrl+N Wait+Screen /(?s)Was: Roof key.*Now: Second.*Was: Unit 2.*Now: Unit 7/");
    app.play("Wait+Screen /Check that they still apply/");

    // Enter was meant for what is on the page, and must not acknowledge what has come since.
    app.instruct("J-2", "Third").play("Enter Wait+Screen /(?s)Was: Roof key.*Now: Third.*Got it/");
    app.play("Enter").instruct("J-2", "Fourth");
    app.play("Wait+Screen /(?s)Was: Third.*Now: Fourth/ Ctrl+N Enter");
    assert_accepted(&mut app);
}

#[test]
fn a_change_that_is_undone_needs_no_acknowledging_unless_it_was_acknowledged() {
    let mut app = TestApp::new();
    reporting(&mut app).instruct("J-2", "Wrong job").instruct("J-2", ORIGINAL);
    assert_eq!(app.unseen(), []);
    app.instruct("J-2", "Wrong again").play("Ctrl+N Enter").instruct("J-2", ORIGINAL);
    app.play("Wait+Screen /(?s)Was: Wrong again.*Now: Roof key/ Ctrl+N Enter");
    assert_accepted(&mut app);
}

#[test]
fn a_change_that_was_read_offline_and_undone_meanwhile_is_unseen_at_the_office() {
    let mut app = TestApp::new();
    assert!(app.instruct("J-1", "DO NOT restart").play("Ctrl+N Enter").response("J-1").seen);
    app.instruct("J-1", "Restart it").play("Ctrl+N Enter");
    app.instruct("J-1", "DO NOT restart").play("Wait+Screen /Now: DO NOT restart/");
    assert!(!app.response("J-1").seen);
    assert!(app.play("Ctrl+N Enter").response("J-1").seen);
}

#[test]
fn a_long_instruction_shows_where_it_differs() {
    let steps =
        |range: std::ops::Range<u32>| String::from_iter(range.map(|n| format!("Step {n}. ")));
    let text = |middle, end| format!("{}{middle} {}{end}", steps(0..300), steps(300..600));
    let mut app = TestApp::new();
    app.instruct("J-2", &text("Restart it.", "Lock up.")).play("Ctrl+N Enter");
    reporting(&mut app).instruct("J-2", &text("DO NOT restart it.", "Leave it open."));
    app.play("Wait+Screen /(?s)Was: ….*Restart it.*Now: ….*DO NOT restart it/ Ctrl+N");
    app.play(
        r"Wait+Screen /(?s)299. Restart.*299. DO NOT\W+restart.*Lock up.*Leave it.*open.*Got it/",
    );
}

#[test]
fn a_new_appointment_is_shown_and_does_not_hold_the_report() {
    let mut app = TestApp::new();
    reporting(&mut app).edit("J-2", |job| job.schedule = Some(None));
    assert_eq!(app.unseen(), [AlertKind::Moved]);
    app.play("Ctrl+R Wait+Screen /does not stop this report/ Enter").sync();
    assert_eq!(app.office.reports().unwrap().len(), 1);
}

#[test]
fn the_review_of_a_cancelled_job_is_not_ready_and_says_where_the_report_will_go() {
    let mut app = TestApp::new();
    let now = reporting(&mut app).now();
    app.office.cancel(&now, "J-2").unwrap();
    app.poll().play("Ctrl+R Wait+Screen /go to their review/");
    assert!(!app.text().contains("Ready to submit"));
}

#[test]
fn a_draft_follows_its_job_to_another_form_and_loses_nothing() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "r11" Type "231.5" Enter"#);
    let before = app.pass(Duration::from_secs(1)).draft("J-1");
    assert!(before.answers.values().any(|answer| answer.text() == "231.5"), "{before:?}");
    app.edit("J-1", |job| job.form = Some("safety_checklist".into()));
    app.play("Wait+Screen /Now: safety_checklist/ Ctrl+N Enter Wait+Screen /job's new form/");

    let after = app.draft("J-1");
    assert_eq!(app.store.form(after.form.as_ref()).unwrap().name, "safety_checklist");
    assert!(after.notes.contains(": 231.5"), "{after:?}");
    assert_eq!(after.report_id, before.report_id);
}

#[test]
fn a_photo_follows_its_draft_to_another_form() {
    let mut app = TestApp::new();
    app.play(r#"Down Enter Type "r1" Space Enter"#).pass(Duration::from_secs(1));
    app.edit("J-2", |job| job.form = Some("chiller_service".into())).play("Ctrl+N Enter");
    let mut draft = app.draft("J-2");
    draft.keep_named_files();
    assert_eq!((draft.files.len(), draft.form.is_some()), (1, true));
}

#[test]
fn a_conflict_says_what_changed_from_what_to_what() {
    let mut app = TestApp::new();
    reporting(&mut app).play("Ctrl+R Enter");
    app.instruct("J-2", "DO NOT restart").play("Ctrl+N Enter");
    app.play(r#"Type "v" Wait+Screen /(?s)Instructions.*Was: Roof key.*Now: DO NOT restart/"#);
}

#[test]
fn an_open_report_follows_a_change_of_form_that_is_acknowledged_elsewhere() {
    let mut app = TestApp::new();
    reporting(&mut app).pass(Duration::from_secs(1));
    app.edit("J-2", |job| job.form = Some("chiller_service".into()));
    let alerts = app.store.alerts_of(app.job("J-2")).unwrap();
    let seen = Request::See(Seen::Alerts(alerts.iter().map(|alert| alert.id).collect()));
    let now = app.now();
    actions::perform(&mut app.store, seen, &now).unwrap();
    let shown = app.sync().text();
    assert!(shown.contains("job's new form"), "{shown}");
}
