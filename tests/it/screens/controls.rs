//! Rankings, years and photos that cannot be shrunk, as the technician meets them.

use jobsheet::common::{Digest, FileInfo, MediaType};
use jobsheet::tui::{Effect, Input, Key, Message};
use jobsheet::work::ImportedJob;
use serde_json::{Value, json};

use super::app::TestApp;
use crate::forms::form;

/// A report on this form, at its first question.
pub(super) fn report_on(markdown: &str) -> TestApp {
    let mut app = TestApp::new();
    let now = app.now();
    app.office.publish_form(&now, &form(markdown)).unwrap();
    let order = ImportedJob {
        number: "J-1".into(),
        title: "Survey".into(),
        form: Some("test".into()),
        ..ImportedJob::default()
    };
    app.office.import_jobs(&now, &[order]).unwrap();
    app.store.sync_now().unwrap();
    app.sync().play(r#"Ctrl+N Enter Type "r1""#);
    app
}

/// Submits the report, and gives the answers that the office then holds.
pub(super) fn submitted(app: &mut TestApp) -> Value {
    app.play("Ctrl+R Wait+Screen /Ready to submit/ Enter").sync();
    json!(app.office.reports().unwrap()[0].report.answers)
}

fn ranking(choices: usize) -> TestApp {
    let choices: String = (1..=choices).map(|n| format!("| faults | f{n} | Fault {n}\n")).collect();
    report_on(&format!(
        "## survey\n| type | name\n| rank faults | order\n## choices\n| list_name | name | label\n{choices}"
    ))
}

#[test]
fn choices_are_ranked_in_the_order_of_their_keys_and_can_be_taken_back() {
    let mut app = ranking(3);
    app.play(r#"Type "13" Wait+Screen /1 .1st. Fault 1 .*3 .2nd. Fault 3/"#);
    app.play("Enter Wait+Screen /Rank them all: Fault 2 has no place/");
    app.play(r#"Type "1" Wait+Screen /3 .1st. Fault 3/ Type "21""#);
    assert_eq!(submitted(&mut app)["order"], json!(["f3", "f2", "f1"]));
}

#[test]
fn a_long_list_is_ranked_in_the_picker() {
    let mut app = ranking(10);
    app.play("Space Down 9");
    for _ in 0..10 {
        app.play("Enter Up");
    }
    app.play("Wait+Screen /.10th. Fault 1/ Escape");
    let expected: Vec<_> = (1..=10).rev().map(|n| format!("f{n}")).collect();
    assert_eq!(submitted(&mut app)["order"], json!(expected));
}

#[test]
fn a_year_is_typed_and_space_gives_this_month() {
    let mut app = report_on(
        "## survey\n| type | name | appearance\n| date | built | year\n| date | seen | month-year",
    );
    app.play(
        r#"Type "1998" Enter Type " " Enter Wait+Screen /(?s)built +1998\n.*seen +2027-03\n/"#,
    );
    assert_eq!(submitted(&mut app), json!({"built": "1998-01-01", "seen": "2027-03-01"}));
}

#[test]
fn a_photo_that_cannot_be_shrunk_says_so() {
    let mut app =
        report_on("## survey\n| type | name | parameters\n| image | plate | max-pixels=400");
    app.play("Space").post(Message::Input(Input::Key(Key::Enter)));
    let import = app.backlog.drain(..).find_map(|effect| match effect {
        Effect::Import(id, _) => Some(id),
        _ => None,
    });
    let file = FileInfo {
        original: None,
        id: app.now().id(),
        name: "plate.heic".into(),
        bytes: 3_000_000,
        sha256: Digest::of(""),
        media_type: MediaType::Heif,
    };
    app.post(Message::Imported(import.unwrap(), Ok(file)));
    assert!(app.text().contains("cannot be shrunk"), "{}", app.text());
}
