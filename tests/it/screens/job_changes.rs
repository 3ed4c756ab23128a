//! A job that the office changes while its report is being written.

use std::time::Duration;

use jobsheet::device::store::Error;
use jobsheet::work::AlertKind;

use super::desk::Desk;

const ORIGINAL: &str = "Roof key from reception. No drilling before 10:00.";

/// In the notes of J-2's plain report, with an outcome chosen.
pub fn reporting(desk: &mut Desk) -> &mut Desk {
    desk.play(r#"Down Enter Type "r1" Tab Type "Belt was""#)
}

fn assert_accepted(desk: &mut Desk) {
    desk.play("Ctrl+R Wait+Screen /Ready to submit/ Enter").sync();
    assert_eq!(desk.office.review().unwrap(), []);
    assert_eq!(desk.office.reports().unwrap().len(), 1);
}

#[test]
fn do_not_restart_is_shown_at_once_and_holds_the_report_until_it_is_acknowledged() {
    let mut desk = Desk::new();
    reporting(&mut desk).instruct("J-2", "DO NOT restart the chiller");
    desk.play("Wait+Screen /(?s)Belt was.*Was: Roof key.*Now: DO NOT restart the chiller/");
    desk.play(r#"Type " worn" Ctrl+R Wait+Screen /(?s)Was: Roof key.*Now: DO NOT restart/"#);
    assert!(!desk.text().contains("ubmit report") && !desk.text().contains("Ready to submit"));

    desk.play("Enter Wait+Screen /Got it/ Enter Escape");
    assert_accepted(&mut desk);
    assert_eq!(desk.office.reports().unwrap()[0].report.notes, "Belt was worn");
}

#[test]
fn the_store_refuses_a_report_that_overtakes_the_alert() {
    let mut desk = Desk::new();
    let draft = reporting(&mut desk).pass(Duration::from_secs(1)).draft("J-2");
    let now = desk.instruct("J-2", "DO NOT restart").now();
    assert!(matches!(desk.store.submit(draft, &now), Err(Error::JobChanged)));
}

#[test]
fn several_changes_are_shown_against_what_was_last_acknowledged() {
    let mut desk = Desk::new();
    reporting(&mut desk).instruct("J-2", "First").instruct("J-2", "Second");
    desk.edit("J-2", |job| job.asset = Some("Unit 7".into()));
    desk.play("Ctrl+N Wait+Screen /(?s)Was: Roof key.*Now: Second.*Was: Unit 2.*Now: Unit 7/");
    desk.play("Wait+Screen /Check that they still apply/");

    // Enter was meant for what is on the page, and must not acknowledge what has come since.
    desk.instruct("J-2", "Third").play("Enter Wait+Screen /(?s)Was: Roof key.*Now: Third.*Got it/");
    desk.play("Enter").instruct("J-2", "Fourth");
    desk.play("Wait+Screen /(?s)Was: Third.*Now: Fourth/ Ctrl+N Enter");
    assert_accepted(&mut desk);
}

#[test]
fn a_change_that_is_undone_needs_no_acknowledging_unless_it_was_acknowledged() {
    let mut desk = Desk::new();
    reporting(&mut desk).instruct("J-2", "Wrong job").instruct("J-2", ORIGINAL);
    assert_eq!(desk.unseen(), []);
    desk.instruct("J-2", "Wrong again").play("Ctrl+N Enter").instruct("J-2", ORIGINAL);
    desk.play("Wait+Screen /(?s)Was: Wrong again.*Now: Roof key/ Ctrl+N Enter");
    assert_accepted(&mut desk);
}

#[test]
fn a_long_instruction_shows_where_it_differs() {
    let steps =
        |range: std::ops::Range<u32>| String::from_iter(range.map(|n| format!("Step {n}. ")));
    let text = |middle, end| format!("{}{middle} {}{end}", steps(0..300), steps(300..600));
    let mut desk = Desk::new();
    desk.instruct("J-2", &text("Restart it.", "Lock up.")).play("Ctrl+N Enter");
    reporting(&mut desk).instruct("J-2", &text("DO NOT restart it.", "Leave it open."));
    desk.play("Wait+Screen /(?s)Was: ….*Restart it.*Now: ….*DO NOT restart it/ Ctrl+N");
    desk.play(
        "Wait+Screen /(?s)299. Restart it.*299. DO NOT restart.*Lock up.*Leave it.*open.*Got it/",
    );
}

#[test]
fn a_new_appointment_is_shown_and_does_not_hold_the_report() {
    let mut desk = Desk::new();
    reporting(&mut desk).edit("J-2", |job| job.schedule = Some(None));
    assert_eq!(desk.unseen(), [AlertKind::Moved]);
    desk.play("Ctrl+R Wait+Screen /does not stop this report/ Enter").sync();
    assert_eq!(desk.office.reports().unwrap().len(), 1);
}

#[test]
fn the_review_of_a_cancelled_job_is_not_ready_and_says_where_the_report_will_go() {
    let mut desk = Desk::new();
    let now = reporting(&mut desk).now();
    desk.office.cancel(&now, "J-2").unwrap();
    desk.poll().play("Ctrl+R Wait+Screen /go to their review/");
    assert!(!desk.text().contains("Ready to submit"));
}

#[test]
fn a_draft_follows_its_job_to_another_form_and_loses_nothing() {
    let mut desk = Desk::new();
    desk.play(r#"Enter Type "r11" Type "231.5" Enter"#);
    let before = desk.pass(Duration::from_secs(1)).draft("J-1");
    assert!(before.answers.values().any(|answer| answer.text() == "231.5"), "{before:?}");
    desk.edit("J-1", |job| job.form = Some("safety_checklist".into()));
    desk.play("Wait+Screen /Now: safety_checklist/ Ctrl+N Enter Wait+Screen /job's new form/");

    let after = desk.draft("J-1");
    assert_eq!(desk.store.form(after.form.as_ref()).unwrap().name, "safety_checklist");
    assert!(after.notes.contains(": 231.5"), "{after:?}");
    assert_eq!(after.report_id, before.report_id);
}

#[test]
fn a_photo_follows_its_draft_to_another_form() {
    let mut desk = Desk::new();
    desk.play(r#"Down Enter Type "r1" Space Enter"#).pass(Duration::from_secs(1));
    desk.edit("J-2", |job| job.form = Some("chiller_service".into())).play("Ctrl+N Enter");
    let mut draft = desk.draft("J-2");
    draft.keep_named_files();
    assert_eq!((draft.files.len(), draft.form.is_some()), (1, true));
}

#[test]
fn a_conflict_says_what_changed_from_what_to_what() {
    let mut desk = Desk::new();
    reporting(&mut desk).play("Ctrl+R Enter");
    desk.instruct("J-2", "DO NOT restart").play("Ctrl+N Enter");
    desk.play(r#"Type "v" Wait+Screen /(?s)Instructions.*Was: Roof key.*Now: DO NOT restart/"#);
}
