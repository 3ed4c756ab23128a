//! Rankings, years and photos that cannot be shrunk, as the technician meets them.

use jobsheet::common::{Digest, FileInfo, MediaType};
use jobsheet::tui::{Effect, Input, Key, Message};
use jobsheet::work::ImportedJob;
use serde_json::{Value, json};

use super::desk::Desk;
use crate::forms::form;

/// A report on this form, at its first question.
pub(super) fn report_on(markdown: &str) -> Desk {
    let mut desk = Desk::new();
    let now = desk.now();
    desk.office.publish_form(&now, &form(markdown)).unwrap();
    let order = ImportedJob {
        number: "J-1".into(),
        title: "Survey".into(),
        form: Some("test".into()),
        ..ImportedJob::default()
    };
    desk.office.import_jobs(&now, &[order], false).unwrap();
    desk.store.sync_now().unwrap();
    desk.sync().play(r#"Ctrl+N Enter Type "r1""#);
    desk
}

/// Submits the report, and gives the answers that the office then holds.
pub(super) fn submitted(desk: &mut Desk) -> Value {
    desk.play("Ctrl+R Wait+Screen /Ready to submit/ Enter").sync();
    json!(desk.office.reports().unwrap()[0].report.answers)
}

fn ranking(choices: usize) -> Desk {
    let choices: String = (1..=choices).map(|n| format!("| faults | f{n} | Fault {n}\n")).collect();
    report_on(&format!(
        "## survey\n| type | name\n| rank faults | order\n## choices\n| list_name | name | label\n{choices}"
    ))
}

#[test]
fn choices_are_ranked_in_the_order_of_their_keys_and_can_be_taken_back() {
    let mut desk = ranking(3);
    desk.play(r#"Type "13" Wait+Screen /1 .1st. Fault 1 .*3 .2nd. Fault 3/"#);
    desk.play("Enter Wait+Screen /Rank them all: Fault 2 has no place/");
    desk.play(r#"Type "1" Wait+Screen /3 .1st. Fault 3/ Type "21""#);
    assert_eq!(submitted(&mut desk)["order"], json!(["f3", "f2", "f1"]));
}

#[test]
fn a_long_list_is_ranked_in_the_picker() {
    let mut desk = ranking(10);
    desk.play("Space Down 9");
    for _ in 0..10 {
        desk.play("Enter Up");
    }
    desk.play("Wait+Screen /.10th. Fault 1/ Escape");
    let expected: Vec<_> = (1..=10).rev().map(|n| format!("f{n}")).collect();
    assert_eq!(submitted(&mut desk)["order"], json!(expected));
}

#[test]
fn a_year_is_typed_and_space_gives_this_month() {
    let mut desk = report_on(
        "## survey\n| type | name | appearance\n| date | built | year\n| date | seen | month-year",
    );
    desk.play(
        r#"Type "1998" Enter Type " " Enter Wait+Screen /(?s)built +1998\n.*seen +2027-03\n/"#,
    );
    assert_eq!(submitted(&mut desk), json!({"built": "1998-01-01", "seen": "2027-03-01"}));
}

#[test]
fn a_photo_that_cannot_be_shrunk_says_so() {
    let mut desk =
        report_on("## survey\n| type | name | parameters\n| image | plate | max-pixels=400");
    desk.play("Space").post(Message::Input(Input::Key(Key::Enter)));
    let import = desk.backlog.drain(..).find_map(|effect| match effect {
        Effect::Import(id, _) => Some(id),
        _ => None,
    });
    let file = FileInfo {
        original: None,
        id: desk.now().id(),
        name: "plate.heic".into(),
        bytes: 3_000_000,
        sha256: Digest::of(""),
        media_type: MediaType::Heif,
    };
    desk.post(Message::Imported(import.unwrap(), Ok(file)));
    assert!(desk.text().contains("cannot be shrunk"), "{}", desk.text());
}
