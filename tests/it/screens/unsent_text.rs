//! Notes, contacts and follow-ups while they are being typed.

use std::time::Duration;

use jobsheet::tui::{Effect, Input, Intent, Key, Message, StoreState};
use jobsheet::work::{ContactField, Reason, Request};

use super::app::{TestApp, settings};

const SECOND: Duration = Duration::from_secs(1);

fn killed(app: &mut TestApp) -> &mut TestApp {
    app.restart(settings(), StoreState::Open { demo: false })
}

#[test]
fn what_was_being_typed_at_a_kill_is_there_again_and_is_sent_once() {
    for (keys, shown, save) in [
        (r#"Enter Type "nGate code is 44""#, "(?s)J-1.*Gate code is 44", "Tab Enter"),
        (r#"Enter Type "fNew fan" Tab Type "Noisy""#, "(?s)J-1.*New fan.*Noisy", "Enter 5"),
        (r#"Type "3nZed" Tab Type "0163""#, "(?s)New contact.*Zed.*0163", "Enter 4"),
        (r#"Type "3" Enter Tab 2 Type "desk@""#, "(?s)Edit contact.*Ashdown.*desk@", "Enter 4"),
    ] {
        let mut app = TestApp::new();
        killed(app.play(keys).pass(SECOND)).play(&format!("Wait+Screen /{shown}/"));
        assert!(app.store.outbox().unwrap().is_empty());
        killed(killed(&mut app).play(save));
        assert_eq!(
            (app.store.outbox().unwrap().len(), app.store.unsent_texts().unwrap()),
            (1, vec![])
        );
    }
}

#[test]
fn a_kill_just_after_saving_does_not_offer_the_note_again() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "nOnce" Tab"#).post(Message::Input(Input::Key(Key::Enter)));
    let effects = std::mem::take(&mut app.backlog);
    assert!(matches!(effects.back(), Some(Effect::Do(Intent::Change(Request::SendText(_))))));
    effects.into_iter().for_each(|effect| app.perform(effect));
    assert!(!killed(&mut app).text().contains("Once"));
    assert_eq!(app.store.outbox().unwrap().len(), 1);
}

#[test]
fn a_hang_up_saves_the_last_letters_and_throwing_away_forgets_them() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "nHalf a note""#).tell(Message::Hangup);
    killed(&mut app).play("Wait+Screen /Half a note/ Escape Right Enter");
    assert!(!killed(&mut app).text().contains("Half a note"));
}

/// The office changes a contact's phone number, and it is pulled, while `keys` are in a prompt.
fn edited_beside_the_office(keys: &str) -> TestApp {
    let mut app = TestApp::new();
    let contact = app.store.contacts("ashdown", 1).unwrap()[0].contact.id;
    let now = app.play(r#"Type "3" Enter"#).play(keys).now();
    app.office.edit_contact(&now, contact, &[(ContactField::Phone, "555 0199".into())]).unwrap();
    app.store.sync_now().unwrap();
    app.sync().play("Down 4 Enter").sync();
    app
}

#[test]
fn an_edit_does_not_put_back_a_field_that_the_office_changed_meanwhile() {
    let contacts = edited_beside_the_office(r#"Tab 2 Type "a@example.com""#).office.contacts();
    let edited = contacts.unwrap().into_iter().find(|it| it.email == "a@example.com").unwrap();
    assert_eq!(edited.phone, "555 0199");
}

#[test]
fn an_edit_of_that_same_field_is_a_conflict() {
    let review = edited_beside_the_office(r#"Tab Type " ext 2""#).office.review().unwrap();
    assert_eq!(Vec::from_iter(review.iter().map(|it| it.refusal.reason)), [Reason::FieldChanged]);
}

#[test]
fn quitting_says_that_a_half_typed_note_is_not_sent() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "nHalf a note""#).post(Message::Hangup);
    let Some(Effect::Quit(Some(words))) = app.backlog.back() else { panic!("it said nothing") };
    assert!(words.to_string().contains("is not sent"), "{words}");
}

#[test]
fn a_second_esc_leaves_a_note_which_is_kept_and_then_sent_once() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "nGate code" Escape 2 Wait+Screen /Not sent: Note for the office/"#);
    assert!(!app.text().contains("Gate code"));
    assert!(!app.play(r#"Type "f""#).text().contains("Gate code"));
    assert!(!app.play(r#"Escape 2 Down Enter Type "n""#).text().contains("Gate code"));
    app.play(r#"Escape 2 Up Enter Type "n is 44" Tab Enter"#).sync();
    assert!(!app.text().contains("Not sent"));
    let conversation = app.store.job(app.job("J-1")).unwrap().conversation;
    assert_eq!(Vec::from_iter(conversation.iter().map(|it| &*it.text)), ["Gate code is 44"]);
    assert_eq!(app.store.unsent_texts().unwrap(), []);
}

#[test]
fn every_text_that_was_left_survives_a_kill_and_sending_one_keeps_the_others() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "nGate code" Escape 2 Type "fNew fan" Escape 2"#).pass(SECOND);
    killed(&mut app).play("Wait+Screen /New fan/ Enter 6");
    assert_eq!(app.store.outbox().unwrap().len(), 1);
    killed(&mut app).play("Wait+Screen /Gate code/ Tab Enter");
    assert_eq!(app.store.outbox().unwrap().len(), 2);
    assert_eq!(app.store.unsent_texts().unwrap(), []);
}

#[test]
fn a_small_prompt_that_is_left_keeps_its_typing_for_that_report_only() {
    let mut app = TestApp::new();
    app.play(r#"Down Type "r1" Tab 4 Space Type "45" Escape 2 Space Wait+Screen /Work +45/"#);
    app.play(r#"Escape 3 Up Type "r" Down 30 Up 3 Space Wait+Screen /Work +minutes/"#);
}
