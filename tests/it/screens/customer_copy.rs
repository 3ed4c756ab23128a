//! The two kinds of notes, asking for the customer's copy, and seeing whether it went.

use jobsheet::server::{AttemptResult, FirmChange, MailServerChange};

use super::app::TestApp;
use super::arabic;

/// A report on the second job, whose form is the plain one, with notes of both kinds.
fn with_notes() -> TestApp {
    let mut app = TestApp::new();
    app.play(r#"Down Type "r1" Enter Wait+Screen /The customer never sees this/"#);
    app.play(r#"Type "They haggle" Tab Wait+Screen /for the customer to read/ Type "New gasket""#);
    app
}

fn attempt(app: &mut TestApp, result: &AttemptResult) {
    let now = &app.now();
    let mail = MailServerChange {
        server: Some("localhost".into()),
        from: Some("office@example.com".into()),
        ..MailServerChange::default()
    };
    app.office.change_firm(now, &FirmChange { mail, ..FirmChange::default() }).unwrap();
    let copy = app.office.next_due_copy(now).unwrap().unwrap();
    app.office.end_attempt(now, copy.id, result).unwrap();
    app.store.sync_now().unwrap();
    app.sync();
}

#[test]
fn the_customer_signs_without_seeing_the_offices_notes_which_may_change_afterwards() {
    let mut app = with_notes();
    app.play("Tab Tab Tab Space Wait+Screen /(?s)For the customer.*New gasket/");
    assert!(!app.text().contains("haggle"));
    app.play(r#"Enter Type "Ann" Enter Enter Wait+Screen /Signed by Ann/"#);
    assert!(!app.text().contains("haggle"));
    app.play(r#"Up 5 Type " a lot" Wait+Screen /(?s)haggle a lot.*Signed by Ann/"#);
    assert!(!app.text().contains("changed since"));
    app.play(r#"Tab Type "s" Wait+Screen /changed since/"#);
}

#[test]
fn a_copy_is_not_green_until_the_mail_server_has_taken_it() {
    let mut app = with_notes();
    app.play(
        r#"Tab Tab Tab Tab Space Type "ann@exmaple" Enter Wait+Screen /not an email address/"#,
    );
    app.play(r#"Type ".com" Enter Ctrl+R Wait+Screen /Copy to +ann@exmaple.com/ Enter"#);
    app.play(r#"Type "o" Wait+Screen /↑ waiting +Customer's copy/"#).sync();
    app.play("Wait+Screen /(?s)With the office.*… to email +Customer's copy.*no mail server/");
    arabic::is_as_pictured(&mut app, "copy_waiting", "ann exmaple");

    attempt(&mut app, &AttemptResult::Refused("550 No such domain".into()));
    app.play("Wait+Screen /(?s)! not sent +Customer's copy.*550 No such domain/ Enter");
    app.play(r#"Enter Backspace 11 Type "example.com" Enter Wait+Screen /↑ waiting/"#).sync();
    assert!(!app.text().contains("emailed"));

    attempt(&mut app, &AttemptResult::Taken);
    app.play("Wait+Screen /(?s)✓ emailed +Customer's copy.*ann@example.com/");
}

#[test]
fn the_customer_does_not_read_the_offices_messages_while_signing() {
    let mut app = with_notes();
    app.play("Tab Tab Tab Space Wait+Screen /For the customer/");
    let now = app.now();
    app.office.send_message(&now, "J-2", "Dana", "They owe us money").unwrap();
    app.poll();
    for keys in ["Wait+Screen /1 unseen/", "Enter", r#"Type "Ann" Enter Wait+Screen /Sign here/"#] {
        let shown = app.play(keys).text();
        assert!(!shown.contains("owe us"), "{shown}");
    }
}
