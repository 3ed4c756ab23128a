//! The screens beside a server that is older or newer than the terminal.

use jobsheet::tui::Message;

use super::app::TestApp;

fn with_stored(sql: &str) -> TestApp {
    let mut app = TestApp::new();
    app.store.connection().execute(sql, ()).unwrap();
    app.tell(Message::Changed);
    app
}

#[test]
fn work_that_the_server_does_not_take_is_not_offered() {
    assert!(TestApp::new().play("Enter").text().contains("Follow-up"));
    let mut app =
        with_stored(r#"UPDATE link SET capabilities = '{"command_types": ["track_time"]}'"#);
    let page = app.play(r#"Enter Type "nfr""#).text();
    assert!(page.contains("Start work"), "{page}");
    assert!(!page.contains("Follow-up") && !page.contains("Note"), "{page}");
    assert_eq!(app.intents, [""; 0]);
}

#[test]
fn a_server_of_the_first_release_gets_no_follow_up_date_and_no_question_about_sites() {
    let mut app = with_stored("UPDATE link SET capabilities = NULL");
    let prompt = app.play(r#"Enter Type "fNew fan""#).text();
    assert!(prompt.contains("Details") && !prompt.contains("Date"), "{prompt}");

    let mut app = with_stored("UPDATE link SET capabilities = NULL");
    let page = app.play(r#"Enter Type "e" Tab 3 Type ", rear" Enter"#).text();
    assert!(!page.contains("site meant"), "{page}");
    assert_eq!(app.store.outbox().unwrap().len(), 1);
}

#[test]
fn a_record_that_could_not_be_read_is_named_on_the_screen() {
    let mut app = with_stored(
        "INSERT INTO unread_records (list, key, release) VALUES ('jobs', 'a key', '0.0.9')",
    );
    app.play("Wait+Screen /1 record from the server could not be read/");
}
