//! Scans, pastes and other people's text.

use jobsheet::forms::Answer;
use jobsheet::work::ImportedJob;

use super::app::TestApp;
use super::scenes::each_scene;
use crate::support::mirrored;

#[test]
fn a_scan_on_any_screen_submits_nothing_and_is_not_dropped() {
    each_scene(|scene, app| {
        let before = (app.intents.len(), app.store.status().unwrap().counts.unsent());
        let text = app.paste("qd7731\x1d21\n").text();
        let signs_in = app.intents.last().is_some_and(|it| matches!(&**it, "OpenStore" | "SignIn"));
        let after = (
            app.intents.len() - usize::from(signs_in),
            app.store.status().unwrap().counts.unsent(),
        );
        assert_eq!(before, after, "{}", scene.name);
        assert!(!app.quit, "{}", scene.name);
        // A passphrase is never shown, and the sample card answers any path with a photo.
        let is_taken = matches!(scene.name, "locked" | "files");
        assert!(is_taken || text.contains("qd7731"), "{}\n{text}", scene.name);
    });
}

#[test]
fn a_scan_with_nowhere_to_go_is_kept_for_the_next_field() {
    let mut app = TestApp::new();
    app.play(r#"Down 3 Type "r1" Enter Space"#).paste("SN-44821\n");
    app.play(r#"Wait+Screen /Ctrl-V inserts the kept scan: SN-44821/ Type "11" Ctrl+V Escape"#);
    let Answer::Rows(units) = &app.draft("J-4").answers["units"] else { panic!() };
    assert_eq!(units[0]["serial"], "SN-44821".into());
}

#[test]
fn a_scanned_part_is_added_and_counts_up() {
    let mut app = TestApp::new();
    app.play(r#"Down Type "r1" Tab 3"#).paste("2000000000015\n").paste("2000000000015\n");
    app.paste("99-UNKNOWN\n").play(r#"Wait+Screen /not in the catalogue/ Enter 2 Escape"#);
    let parts = app.draft("J-2").parts;
    let parts: Vec<_> =
        parts.iter().map(|it| (&*it.sku, &*it.name, it.quantity.to_string())).collect();
    assert_eq!(parts, [("BLT-A42", "Fan belt A42", "2".into()), ("", "99-UNKNOWN", "1".into())]);
}

#[test]
fn a_scanned_job_number_opens_the_job() {
    TestApp::new().paste("J-3\n").play("Wait+Screen /^ J-3 · Plant room/");
}

#[test]
fn arabic_marks_and_wide_characters_keep_their_order_and_their_columns() {
    let mut app = TestApp::new();
    let titles = [
        ("J-1", "سلام لا إله"),
        ("J-2", "冷却水泵の点検"),
        ("J-3", "Cafe\u{301} re\u{301}fe\u{301}rence"),
    ];
    let order = |(number, title): (&str, &str)| ImportedJob {
        number: number.into(),
        title: title.into(),
        technicians: Some(vec!["sam".into()]),
        ..ImportedJob::default()
    };
    let now = app.now();
    app.office.import_jobs(&now, &titles.map(order)).unwrap();
    let text = app.play(r#"Type "y""#).sync().text();
    for (number, title) in titles {
        let row = text.lines().find(|row| row.ends_with(&format!("{number} │"))).unwrap();
        assert!(row.contains(title) || mirrored::read(row, 80).contains(title), "{text}");
        assert_eq!(jobsheet::tui::width(row), 80, "{text}");
    }
    app.play("Down Type \"r1\" Tab Type \"سَلَام 冷e\u{301}\" Backspace Ctrl+A Left Backspace Escape");
    assert_eq!(app.draft("J-2").notes, "سلَام 冷");
}
