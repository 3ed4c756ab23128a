//! Reading the office's messages and answering them.

use jobsheet::outbox::LinkError;

use super::app::TestApp;

fn office_says<'a>(app: &'a mut TestApp, text: &str) -> &'a mut TestApp {
    let now = app.now();
    app.office.send_message(&now, "J-1", "Dana", text).unwrap();
    app.store.sync_now().unwrap();
    app.sync()
}

#[test]
fn an_answer_is_waiting_until_the_server_has_it_and_is_then_shown_once() {
    let mut app = TestApp::new();
    office_says(&mut app, "Is the pump running?");
    app.play(r#"Enter Type "m" Wait+Screen /(?s)Dana \(office\).*│ Is the pump running/"#);
    app.play(r#"Type "n" Wait+Screen /Dana \(office\): Is the pump running/"#);
    app.play(r#"Type "It is off" Tab Enter"#).fail(LinkError::NoNetwork);
    app.play("Wait+Screen /(?s)pump running.*You · 08:00  ↑.*│ It is off/");
    assert!(!app.text().contains("✓ confirmed"));

    office_says(&mut app, "Start it");
    app.play("Wait+Screen /(?s)pump running.*Start it.*You · 08:00  ✓ confirmed.*It is off/");
    assert_eq!(app.text().matches("It is off").count(), 1);
}

#[test]
fn a_long_thread_opens_at_its_end_and_follows_it() {
    let mut app = TestApp::new();
    for number in 0..30 {
        office_says(&mut app, &format!("Message {number}."));
    }
    app.play(r#"Enter Type "m" Wait+Screen /│ Message 29\./"#);
    office_says(&mut app, "One more").play("Wait+Screen /│ One more/");
    app.play(r#"Type "g" Wait+Screen /│ Message 0\./"#);
}

#[test]
fn the_thread_leaves_with_the_job() {
    let mut app = TestApp::new();
    office_says(&mut app, "Alarm code 7781");
    let now = app.now();
    app.office.assign_crew(&now, "J-1", &[]).unwrap();
    office_says(&mut app, "For whoever is next");
    assert_eq!(app.store.conversations(None).unwrap(), []);
}
