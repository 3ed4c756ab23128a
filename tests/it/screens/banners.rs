//! Which alerts the banner and the list name, and how, when there are several.

use super::alerts::order;
use super::app::TestApp;

fn message<'a>(app: &'a mut TestApp, job: &str, text: &str) -> &'a mut TestApp {
    let now = app.now();
    app.office.send_message(&now, job, "Priya", text).unwrap();
    app.poll()
}

#[test]
fn a_jobs_badge_says_what_its_news_is() {
    let mut app = TestApp::new();
    app.dispatch(&[order("J-9", "")]).instruct("J-2", "Use the lift");
    for job in ["J-1", "J-2", "J-9"] {
        message(&mut app, job, "Ring first");
    }
    app.resize(80, 40).play("Wait+Screen /(?s)MESSAGE +Chiller.*CHANGED +Cold room.*NEW +Gas/");
}

#[test]
fn a_message_that_was_read_stays_in_sight_beside_a_wide_report() {
    let mut app = TestApp::new();
    app.resize(120, 34).play(r#"Type "r""#);
    message(&mut app, "J-1", "Fan first").play("Ctrl+N Enter");
    assert_eq!(app.unseen(), []);
    app.play("Wait+Screen /(?s)Report · J-1.*Priya.*Fan first/");
}

#[test]
fn a_job_that_is_called_off_is_named_however_much_comes_after_it() {
    let mut app = TestApp::new();
    let now = app.now();
    app.office.cancel(&now, "J-3").unwrap();
    app.poll().instruct("J-2", "Use the lift");
    message(&mut app, "J-4", "Ring first");
    app.play("Wait+Screen /(?s)Job cancelled · J-3.*1 more.*Message from Priya · J-4/");
    app.play("Ctrl+N Wait+Screen /(?s)Job cancelled.*no longer yours to do/");
}

#[test]
fn a_message_on_an_emergency_is_urgent_and_is_no_second_emergency() {
    let mut app = TestApp::new();
    app.dispatch(&[order("J-9", "emergency")]).play("Ctrl+N Enter");
    message(&mut app, "J-9", "Ring first").play("Wait+Screen /URGENT · Message from Priya/");
    assert!(!app.text().contains("!!! EMERGENCY !!!"), "{}", app.text());
}

#[test]
fn accepting_over_a_half_typed_note_says_so_and_returns_to_the_note() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "nGate code""#).dispatch(&[order("J-9", "emergency")]);
    app.play(r#"Ctrl+N Type "a" Wait+Screen /Accepting J-9/"#);
    app.play(r#"Type " 44" Wait+Screen /Gate code 44/"#);
}

#[test]
fn an_alert_leaves_a_dialog_open_on_the_button_that_was_chosen() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "e" Tab 3 Type ", rear" Enter Right"#);
    app.dispatch(&[order("J-9", "emergency")]);
    app.play(r"Wait+Screen /(?s)\[The site too\].*EMERGENCY/ Enter").sync();
    assert_eq!(app.office.jobs().unwrap()[0].address, "1 Quay Street, rear");
}
