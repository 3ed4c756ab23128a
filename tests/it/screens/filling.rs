//! Typing and forms: what goes wrong in the field, and what must come of it.

use std::time::Duration;

use jobsheet::common::FormId;
use jobsheet::formats::sample_forms;
use jobsheet::forms::{Answer, Form};
use jobsheet::outbox::LinkError;
use jobsheet::tui::{Input, Key, Message, StoreState};
use jobsheet::work::{ImportedJob, Outcome, Report, SignOff};
use serde_json::json;

use super::app::{TestApp, settings};

const SECOND: Duration = Duration::from_secs(1);

/// Submits from the review, syncs, and gives the one report that the office then holds.
#[track_caller]
fn accepted(app: &mut TestApp) -> Report {
    app.play("Wait+Screen /Ready to submit/ Enter").sync().play("Wait+Screen /Report confirmed/");
    let [filed] = &app.office.reports().unwrap()[..] else { panic!("not one report") };
    filed.report.clone()
}

#[test]
fn a_checklist_of_twenty_passes_takes_at_most_twenty_five_keys() {
    let keys = format!("r1{}\x12", "1".repeat(20));
    assert!(keys.len() <= 25);
    let answers = accepted(TestApp::new().play("Down 2").send(&keys)).answers;
    assert_eq!(answers.values().filter(|answer| **answer == "pass".into()).count(), 20);
}

#[test]
fn numbers_are_read_as_typed_and_an_ambiguous_one_is_queried() {
    let mut app = TestApp::new();
    app.play(r#"Type "r11400" Enter Type "1,250" Enter Wait+Screen /(?s)1,250.*1250.*Water out/"#);
    // Only a rule can be excused. A number that cannot be read stays where it is.
    app.play(r#"Enter Ctrl+R Wait+Screen /Water in \(°C\): .*1,250/ Enter"#);
    app.play(r#"Backspace 5 Type "١٢٫٥" Enter Type "2,5" Enter Type "12" Ctrl+R"#);
    let answers = json!(accepted(&mut app).answers);
    assert_eq!([&answers["water_in"], &answers["water_out"], &answers["drop"]], [12.5, 2.5, 10.0]);
}

#[test]
fn a_missing_answer_and_a_true_reading_out_of_range_go_with_their_reasons() {
    let mut app = TestApp::new();
    app.play(r#"Type "r11500" Enter 2 Type "Checked with two meters" Enter"#);
    app.play(r#"Type "12" Enter Enter 2 Type "Pocket is seized" Enter Type "12" Ctrl+R"#);
    let report = accepted(&mut app);
    let flags: Vec<_> = report.flags.iter().map(|flag| (&*flag.question, &*flag.reason)).collect();
    assert_eq!(
        flags,
        [("supply_volts", "Checked with two meters"), ("water_out", "Pocket is seized")]
    );
    assert_eq!(json!(report.answers)["supply_volts"], 500);
}

#[test]
fn a_flag_does_not_excuse_a_later_answer() {
    let mut app = TestApp::new();
    app.play(r#"Type "r11500" Enter 2 Type "True" Enter Up Type "0" Ctrl+R"#);
    app.play("Wait+Screen /Supply voltage .V.: Expected/");
}

#[test]
fn a_form_left_half_done_needs_one_reason_for_all_that_is_left() {
    let mut app = TestApp::new();
    app.play(
        r#"Down 2 Type "r1111" Ctrl+R Wait+Screen /17 things/ Right Enter Type "Room flooded" Enter"#,
    );
    let report = accepted(&mut app);
    assert_eq!((report.outcome, report.flags.len()), (Outcome::Completed, 17));
}

#[test]
fn no_access_skips_the_questions() {
    let mut app = TestApp::new();
    assert!(!app.play(r#"Type "r3""#).text().contains("Supply voltage"));
    let report = accepted(app.play(r#"Type "Gate locked" Ctrl+R"#));
    assert_eq!((report.outcome, &*report.notes), (Outcome::NoAccess, "Gate locked"));
}

#[test]
fn a_signature_does_not_seem_to_cover_later_changes() {
    let mut app = TestApp::new();
    app.play(r#"Down Type "r1" Tab 5 Space Enter Type "Bo" Enter 2 Wait+Screen /Signed by Bo\n/"#);
    let report =
        accepted(app.play(r#"Up 4 Type "late" Ctrl+R Wait+Screen /Bo .report changed since/"#));
    let signed = SignOff::Signed { name: "Bo".into(), signature: None, changed_since: true };
    assert_eq!(report.sign_off, Some(signed));
}

#[test]
fn repeats_are_added_and_removed_and_serial_numbers_keep_their_zeros() {
    let mut app = TestApp::new();
    app.play(
        r#"Down 3 Type "r1" Enter Space Type "11000111" Enter Tab 2 Space Type "21000222" Enter"#,
    );
    app.play(r#"Up 10 Type "d" Wait+Screen /Unit 1, with its answers/ Right Enter"#);
    app.play(r#"Tab 7 Enter Ctrl+R Wait+Screen /1 thing.*\n.*Sign-off/ Enter 2"#);
    app.play(r#"Right Enter Type "Nobody on site" Enter Ctrl+R"#);
    let report = accepted(&mut app);
    assert_eq!(
        json!(report.answers)["units"],
        json!([{"kind": "heat_pump", "model": "h80", "serial": "000222"}])
    );
    assert_eq!(report.sign_off, Some(SignOff::Refused { reason: "Nobody on site".into() }));
}

#[test]
fn every_type_of_question_can_be_answered() {
    let mut app = TestApp::new();
    let kinds = ["integer", "range", "date", "time", "date_time", "geopoint", "signature", "file"];
    let mut items = Vec::from_iter(kinds.map(|kind| json!({"name": kind, "type": kind})));
    let select = |name, kind| json!({"name": name, "type": kind, "list": "rooms"});
    items.extend([select("room", "select_one"), select("rooms", "select_multiple")]);
    let rooms = (1..=40)
        .map(|n| json!({"name": format!("r{n}"), "label": {"default": format!("Room {n}")}}));
    let form = json!({"id": "all", "name": "all", "title": "All", "items": items, "lists": {"rooms": Vec::from_iter(rooms)}});
    let order = ImportedJob {
        number: "J-1".into(),
        title: "All".into(),
        technicians: Some(vec!["sam".into()]),
        form: Some("all".into()),
        ..ImportedJob::default()
    };
    let now = app.now();
    app.office.publish_form(&now, &serde_json::from_value(form).unwrap()).unwrap();
    app.office.import_jobs(&now, &[order]).unwrap();

    app.play(r#"Type "y""#)
        .sync()
        .play(r#"Ctrl+N Enter Type "r17" Enter Type "3" Enter Space Enter Type "1430" Enter"#);
    app.play(r#"Space Enter Type "51.5 -0.12" Enter Space"#).send("\x1b[<0;9;9M\x1b[<32;20;5M");
    app.play(
        r#"Enter Tab Space Enter Tab Space Type "31" Enter Space Enter Down Enter Escape Ctrl+R"#,
    );
    let mut answers = accepted(&mut app).answers;
    for name in ["signature", "file"] {
        assert_eq!(answers.remove(name).unwrap().files().count(), 1);
    }
    let expected = json!({
        "integer": 7, "range": 3, "date": "2027-03-08", "time": "14:30:00",
        "geopoint": "51.5 -0.12", "room": "r31", "rooms": ["r1", "r2"],
    });
    let date_time = answers.remove("date_time").unwrap();
    assert!(date_time.text().starts_with("2027-03-08T08:00:00"), "{date_time:?}");
    assert_eq!(json!(answers), expected);
}

#[test]
fn a_draft_stays_on_its_version_when_a_new_one_arrives() {
    let mut app = TestApp::new();
    app.play(r#"Type "r11400" Enter"#).pass(SECOND);
    let old =
        sample_forms().unwrap().into_iter().find(|form| form.name == "chiller_service").unwrap();
    let items = serde_json::from_value(
        json!([{"name": "brand_new", "type": "text", "required": "true()"}]),
    );
    let new = Form { id: FormId("second".into()), items: items.unwrap(), ..old.clone() };
    let now = app.now();
    app.office.publish_form(&now, &new).unwrap();
    app.store.sync_now().unwrap();
    app.sync().store.form(Some(&new.id)).unwrap();
    app.restart(settings(), StoreState::Open { demo: false });
    assert_eq!(
        accepted(app.play(r#"Type "r12" Enter Type "7" Enter Type "12" Ctrl+R"#)).form,
        Some(old.id)
    );
}

#[test]
fn on_a_full_disk_nothing_is_called_saved_and_a_retry_works() {
    let mut app = TestApp::new();
    app.play(r#"Down Type "r1" Tab Type "First words.""#)
        .pass(SECOND)
        .play("Wait+Screen /draft saved/");
    let limit = |app: &mut TestApp, pages: u32| {
        app.store.connection().pragma_update(None, "max_page_count", pages).unwrap()
    };
    limit(&mut app, 1);
    let text = app.paste(&" More words.".repeat(3000)).pass(SECOND).text();
    assert!(text.contains("NOT saved: the disk is full") && text.contains("More words."), "{text}");
    assert!(!text.contains("draft saved"), "{text}");
    app.play("Shift+Tab Space Enter Wait+Screen /IMG_0002.jpg was not attached: the disk is full/");
    app.play(r#"Ctrl+R Enter Wait+Screen /The disk is full/ Wait+Screen /Submit report/"#);
    app.play(r#"Escape 2 Type "q" Wait+Screen /Leaving loses them/ Enter"#);
    assert_eq!(app.draft("J-2").notes, "First words.");

    limit(&mut app, 1 << 20);
    assert!(!app.pass(3 * SECOND).text().contains("NOT saved"));
    assert_eq!(app.draft("J-2").notes.matches("More words.").count(), 3000);
}

#[test]
fn typing_that_never_pauses_is_saved_within_a_second() {
    let mut app = TestApp::new();
    app.play(r#"Down Type "r1" Tab"#);
    for typed in 1..=40_usize {
        app.send("x").pass(SECOND / 10);
        assert!(app.draft("J-2").notes.len() + 10 > typed);
    }
}

#[test]
fn looking_at_a_report_leaves_no_draft_and_esc_discards_nothing() {
    let mut app = TestApp::new();
    app.play(r#"Type "r" Down 4 Escape"#).pass(SECOND);
    assert_eq!(app.store.status().unwrap().counts.drafts, 0);
    app.play(r#"Type "r11399" Escape 5"#);
    assert_eq!(app.draft("J-1").answers["supply_volts"], Answer::from("399"));
    app.play(r#"Enter Type "nHalf a note" Escape 6 Enter Type "n" Wait+Screen /Half a note/"#);
}

#[test]
fn the_timer_steps_on_one_key_and_its_total_can_be_corrected() {
    let mut app = TestApp::new();
    app.play("Down Enter");
    for minutes in [10, 30, 60, 5] {
        app.play("Space").pass(60 * minutes * SECOND);
    }
    app.play(r#"Wait+Screen /work 35 min · travel 10 min/ Type "r1" Tab 4 Space"#);
    app.play(r#"Backspace 2 Type "1.5" Enter 2 Wait+Screen /is not a time/"#);
    app.play(r#"Up Backspace 2 Type ":30" Enter 2 Ctrl+R"#);
    let time = accepted(&mut app).time.unwrap();
    assert_eq!((time.work_minutes, time.travel_minutes, time.corrected), (90, 10, true));
}

#[test]
fn keys_typed_ahead_of_a_slow_disk_land_where_they_were_meant_to() {
    let mut app = TestApp::new();
    for c in "r11400".chars() {
        app.post(Message::Input(Input::Key(Key::Char(c))));
    }
    assert_eq!(
        app.pass(Duration::ZERO).pass(SECOND).draft("J-1").answers["supply_volts"],
        Answer::from("400")
    );
}

#[test]
fn a_file_that_is_still_being_copied_blocks_no_typing_and_outlives_the_screen() {
    let mut app = TestApp::new();
    app.play(r#"Down Type "r1" Space"#).post(Message::Input(Input::Key(Key::Enter)));
    let copying = std::mem::take(&mut app.backlog);
    app.play(r#"Tab Type "Typed meanwhile" Ctrl+R Wait+Screen /IMG_0002.jpg/"#);
    assert!(!app.text().contains("Submit report"));
    app.play("Escape 2").backlog = copying;
    let draft = app.pass(Duration::ZERO).draft("J-2");
    assert_eq!((&*draft.notes, draft.files.len()), ("Typed meanwhile", 1));
}

#[test]
fn a_withdrawn_conflict_still_shows_the_work() {
    let mut app = TestApp::new();
    let now = app.play(r#"Down Type "r1" Tab Type "Two hours of work" Ctrl+R Enter"#).now();
    app.office.cancel(&now, "J-2").unwrap();
    app.sync().play(r#"Enter Type "w" Right Enter Wait+Screen /(?s)withdrawn.*Two hours of work/"#);
    assert_eq!(app.office.review().unwrap().len(), 1);
}

#[test]
fn a_conflict_that_is_left_to_the_office_needs_nothing_until_it_is_returned() {
    let mut app = TestApp::new();
    let now = app.play(r#"Down Type "r1" Ctrl+R Enter"#).now();
    app.office.cancel(&now, "J-2").unwrap();
    app.sync()
        .play("Wait+Screen /1 needs you/ Enter 2")
        .restart(settings(), StoreState::Open { demo: false });
    let text = app.play(r#"Type "o" Wait+Screen /(?s)With the office.*1 in review/"#).text();
    assert!(!text.to_lowercase().contains("needs you") && !text.contains('✓'), "{text}");

    let (now, entry) = (app.now(), app.office.review().unwrap()[0].id);
    app.office.send_back(&now, entry, "Which door?").unwrap();
    app.play(r#"Type "y""#).sync().play("Wait+Screen /(?s)returned.*Which door.*1 needs you/");
}

#[test]
fn an_idle_screen_wakes_only_for_what_it_shows() {
    let mut app = TestApp::new();
    assert_eq!(app.model.wake_in(), 60 * SECOND);
    app.play(r#"Enter Type "s""#).pass(40 * SECOND);
    assert_eq!(app.model.wake_in(), 20 * SECOND, "the clock");
    assert_eq!(app.pass(20 * SECOND).model.wake_in(), 30 * SECOND, "the timer");
    assert!(app.fail(LinkError::NoNetwork).model.wake_in() <= SECOND);
}

#[test]
fn a_press_selects_a_row_and_a_second_opens_it() {
    let press = |app: &mut TestApp, needle: &str| {
        let text = app.text();
        let (y, row) = text.lines().enumerate().find(|(_, row)| row.contains(needle)).unwrap();
        let x = row[..row.find(needle).unwrap()].chars().count();
        app.send(&format!("\x1b[<0;{};{}M", x + 1, y + 1));
    };
    let mut app = TestApp::new();
    for needle in ["Cold room", "Cold room", "r Report", "Needs return", "Review and submit"] {
        press(&mut app, needle);
    }
    assert_eq!(accepted(&mut app).outcome, Outcome::NeedsReturn);
}
