//! Reading the office's messages and answering them.

use jobsheet::outbox::LinkError;

use super::desk::Desk;

fn office_says<'a>(desk: &'a mut Desk, text: &str) -> &'a mut Desk {
    let now = desk.now();
    desk.office.send_message(&now, "J-1", "Dana", text).unwrap();
    desk.store.sync_now().unwrap();
    desk.sync()
}

#[test]
fn an_answer_is_waiting_until_the_server_has_it_and_is_then_shown_once() {
    let mut desk = Desk::new();
    office_says(&mut desk, "Is the pump running?");
    desk.play(r#"Enter Type "m" Wait+Screen /(?s)Dana \(office\).*│ Is the pump running/"#);
    desk.play(r#"Type "n" Wait+Screen /Dana \(office\): Is the pump running/"#);
    desk.play(r#"Type "It is off" Tab Enter"#).fail(LinkError::NoNetwork);
    desk.play("Wait+Screen /(?s)pump running.*You · 08:00  ↑.*│ It is off/");
    assert!(!desk.text().contains("✓ confirmed"));

    office_says(&mut desk, "Start it");
    desk.play("Wait+Screen /(?s)pump running.*Start it.*You · 08:00  ✓ confirmed.*It is off/");
    assert_eq!(desk.text().matches("It is off").count(), 1);
}

#[test]
fn a_long_thread_opens_at_its_end_and_follows_it() {
    let mut desk = Desk::new();
    for number in 0..30 {
        office_says(&mut desk, &format!("Message {number}."));
    }
    desk.play(r#"Enter Type "m" Wait+Screen /│ Message 29\./"#);
    office_says(&mut desk, "One more").play("Wait+Screen /│ One more/");
    desk.play(r#"Type "g" Wait+Screen /│ Message 0\./"#);
}

#[test]
fn the_thread_leaves_with_the_job() {
    let mut desk = Desk::new();
    office_says(&mut desk, "Alarm code 7781");
    let now = desk.now();
    desk.office.assign_crew(&now, "J-1", &[]).unwrap();
    office_says(&mut desk, "For whoever is next");
    assert_eq!(desk.store.conversations(None).unwrap(), []);
}
