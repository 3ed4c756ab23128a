//! Putting a report right, and telling that from a new visit.

use std::time::Duration;

use jobsheet::forms::Answer;
use jobsheet::language::ToPhrase;
use jobsheet::work::{FiledReport, JobStatus, Outcome, SignOff};

use super::app::TestApp;
use super::arabic;

/// Fills in and submits J-1's chiller report, with 12 °C in, and leaves the job's page open.
fn submit_chiller(app: &mut TestApp) -> &mut TestApp {
    app.play(r#"Enter Type "s""#).pass(Duration::from_secs(3600));
    app.play(r#"Type "r1" Enter Type "400" Enter Type "12" Enter Type "7" Enter Type "12""#);
    app.play("Ctrl+R Wait+Screen /Ready to submit/ Enter")
}

/// From the top of the open chiller report, changes the water's 12 °C to 14.
fn mend_reading(app: &mut TestApp) -> &mut TestApp {
    app.play(r#"Down Down Down Backspace Type "4""#)
}

fn only_report(app: &TestApp) -> FiledReport {
    let mut reports = app.office.reports().unwrap();
    assert_eq!(reports.len(), 1, "{reports:#?}");
    reports.remove(0)
}

fn water_in(filed: &FiledReport) -> String {
    filed.report.answers.get("water_in").map(Answer::text).unwrap_or_default().into()
}

#[test]
fn a_mistake_seen_after_submitting_offline_is_put_right_before_any_sync() {
    let mut app = TestApp::new();
    submit_chiller(&mut app).pass(Duration::from_secs(600));
    app.play(r#"Wait+Screen /Amend/ Type "c" Wait+Screen /(?s)Amendment · J-1.*400.*12/"#);
    mend_reading(&mut app).play("Ctrl+R Wait+Screen /(?s)Water in.*Was: 12.*Now: 14/");
    app.snapshot("amendment_review");
    arabic::is_as_pictured(&mut app, "amendment_review", "");
    app.play(r#"Right Enter Type "Misread" Enter Left Enter Wait+Screen /waiting to sync/"#);
    assert!(!app.text().contains('✓'));

    app.poll().play("Wait+Screen /Amendment confirmed by the server/");
    let filed = only_report(&app);
    assert_eq!((water_in(&filed), filed.report.time.unwrap().work_minutes), ("14".into(), 60));
    assert_eq!(filed.amended.unwrap().reason, "Misread");
    let versions = app.office.report_versions(filed.report.report_id).unwrap();
    let changes = Vec::from_iter(versions[1].changes.iter().map(|it| it.to_phrase().to_string()));
    assert_eq!(
        changes,
        [r#"Water in (°C) from "12" to "14""#, r#"Temperature drop (K) from "5" to "7""#]
    );
}

#[test]
fn a_job_reopened_to_mend_a_reading_offers_the_amendment_which_counts_once() {
    let mut app = TestApp::new();
    let now = submit_chiller(&mut app).sync().now();
    app.office.reopen(&now, "J-1").unwrap();
    app.poll().play(r#"Wait+Screen /(?s)A new visit.*Report new visit/ Type "r""#);
    app.snapshot("new_visit");
    arabic::is_as_pictured(&mut app, "new_visit", "");

    app.play("Right Right Enter Wait+Screen /Amendment · J-1/");
    mend_reading(&mut app).play("Ctrl+R Enter").sync();

    let filed = only_report(&app);
    assert_eq!((water_in(&filed), filed.report.time.unwrap().work_minutes), ("14".into(), 60));
    assert_eq!(app.office.jobs().unwrap()[0].status, JobStatus::Scheduled);
}

#[test]
fn a_new_visit_can_start_from_the_last_answers_and_is_a_report_of_its_own() {
    let mut app = TestApp::new();
    let now = submit_chiller(&mut app).sync().now();
    app.office.reopen(&now, "J-1").unwrap();
    app.poll().play(r#"Type "r" Right Enter Wait+Screen /(?s)Report · J-1.*400.*Check each one/"#);

    app.play(r#"Type "1" Ctrl+R Wait+Screen /(?s)1 thing to settle.*Isolated and locked off/"#);
    app.play("Enter Enter Ctrl+R Enter").sync();

    let [first, second] = &app.office.reports().unwrap()[..] else { panic!("not two reports") };
    assert_eq!(first.report.answers, second.report.answers);
    assert_eq!((second.version(), second.report.time), (1, None));
}

#[test]
fn an_amendment_leaves_the_timer_of_a_later_visit_running() {
    let mut app = TestApp::new();
    let now = submit_chiller(&mut app).sync().now();
    app.office.reopen(&now, "J-1").unwrap();
    app.poll().play(r#"Type "s""#).pass(Duration::from_secs(1200)).play(r#"Type "c""#);
    mend_reading(&mut app).play("Ctrl+R Enter").sync();

    assert_eq!(only_report(&app).report.time.unwrap().work_minutes, 60);
    assert!(app.store.running_timer().unwrap().is_some());
}

#[test]
fn an_amendment_that_changes_nothing_cannot_be_submitted_without_a_reason() {
    let mut app = TestApp::new();
    submit_chiller(&mut app).play(r#"Type "c" Ctrl+R Wait+Screen /Nothing yet/"#);
    assert!(!app.text().contains("Submit amendment") && !app.text().contains("Ready"));
    app.play("Escape Escape");
    assert_eq!(app.store.saved_draft(app.job("J-1")).unwrap(), None);
}

#[test]
fn a_sign_off_says_that_it_came_before_the_amendment() {
    let mut app = TestApp::new();
    let mut draft = app.play("Down Enter").draft("J-2");
    draft.outcome = Some(Outcome::Completed);
    let signed =
        |changed_since| SignOff::Signed { name: "Ada".into(), signature: None, changed_since };
    draft.sign_off = Some(signed(false));
    let now = app.now();
    app.store.submit(draft, &now).unwrap();

    app.poll().play(r#"Type "c2" Ctrl+R"#);
    app.play(r"Wait+Screen /Now: Ada \(report changed since\)/ Enter");
    let shown = app.store.job(app.job("J-2")).unwrap();
    assert_eq!(
        (shown.job.status, shown.local_status),
        (JobStatus::Completed, JobStatus::NeedsReturn)
    );

    app.sync();
    assert_eq!(only_report(&app).report.sign_off, Some(signed(true)));
    assert_eq!(app.office.jobs().unwrap()[1].status, JobStatus::NeedsReturn);
}

#[test]
fn a_returned_report_asks_for_the_technician_until_it_is_amended() {
    let mut app = TestApp::new();
    let now = submit_chiller(&mut app).sync().now();
    let report = only_report(&app).report.report_id;
    app.office.return_report(&now, report, "12 cannot be right").unwrap();

    app.poll().play("Wait+Screen /amend your report: 12 cannot be right/");
    app.snapshot("returned_report");
    arabic::is_as_pictured(&mut app, "returned_report", "cannot be right");
    assert_eq!(app.store.unseen(9).unwrap().leading[0].remark().to_string(), "12 cannot be right");
    mend_reading(app.play("Enter")).play("Ctrl+R Enter").sync();

    assert!(!app.text().contains("cannot be right"), "{}", app.text());
    assert_eq!(app.store.unseen(9).unwrap().total(), 0);
    assert_eq!(only_report(&app).returned, None);
}

#[test]
fn an_amendment_of_a_closed_job_waits_for_the_office_and_can_be_corrected_meanwhile() {
    let mut app = TestApp::new();
    let now = submit_chiller(&mut app).sync().now();
    app.office.close(&now, "J-1").unwrap();
    mend_reading(app.play(r#"Type "c""#)).play("Ctrl+R Enter").sync();
    app.play("Wait+Screen /Amendment: conflict · this job is already closed/");
    assert_eq!(water_in(&only_report(&app)), "12");

    app.play(r#"Type "c" Down Down Down Backspace Type "5" Ctrl+R Enter"#).sync();
    let [entry] = &app.office.review().unwrap()[..] else { panic!("not one entry") };
    assert_eq!(entry.amends[0].to_phrase().to_string(), r#"Water in (°C) from "12" to "15""#);
    app.office.accept(&now, entry.id, None).unwrap();
    assert_eq!((water_in(&only_report(&app)), only_report(&app).version()), ("15".into(), 2));
}

#[test]
fn needs_return_demands_no_answer_but_still_checks_those_given() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "r2" Enter Type "40" Ctrl+R Wait+Screen /1 thing to settle/"#);
    app.play(r#"Enter Type "0" Enter Enter Wait+Screen /ready to review/"#);
    assert!(!app.text().contains("required"), "{}", app.text());
    app.play("Ctrl+R Wait+Screen /Ready to submit/ Enter").sync();

    let report = only_report(&app).report;
    assert_eq!(Vec::from_iter(report.answers.keys()), ["isolated", "supply_volts"]);
    assert_eq!((report.outcome, report.flags), (Outcome::NeedsReturn, vec![]));
}
