//! The screens in Arabic, and Arabic text on the screens in English.

use std::collections::BTreeSet;

use jobsheet::language::Language;
use regex::Regex;

use super::app::TestApp;
use super::scenes::each_scene;
use crate::support::mirrored;

const NEXT_LANGUAGE: &str = "Ctrl+Y";

/// The names of keys, and names that are the same in every language.
const NAMES: &str = "Backspace Ctrl Delete Down End Enter Esc Home Left PgDn PgUp Right Shift Space \
    Tab Up English GPS jobsheet fg https example com media usb";

/// The two sample forms that have no Arabic.
const FORMS: [&str; 2] = [
    include_str!("../../../assets/forms/chiller_service.md"),
    include_str!("../../../assets/forms/safety_checklist.md"),
];

/// What the scenes' jobs, files and people say besides.
const USERS_WORDS: &str = "Amara Ashdown BLT Bakery Belt By CAP CU Cold Copper DCIM DO Dana Dental \
    Dock Fan Fitted Friday Gate Harbour Hotel IMG Install It Library \
    Millbrook NOT New Northgate Orchard Practice Quay Road Roof Run Sam \
    School Street Unit View Zed bakery before belt capacitor chiller code \
    drilling fan from gasket high inspection jobs jpg key kitchen ladder \
    manual mm new not on pdf pipe png pressure pump reception restart \
    running sam seal smell split still this trips unit will wiring";

fn read(app: &TestApp) -> String {
    mirrored::read(&app.text(), app.frame().buffer.area.width.into())
}

fn in_arabic() -> TestApp {
    let mut app = TestApp::new();
    app.play(NEXT_LANGUAGE);
    app
}

/// Checks the screen in Arabic against its snapshot, and that it has no English but `own_words` and
/// what every scene holds. The screen is in English before and afterwards, so this also shows that
/// all of it follows the key.
#[track_caller]
pub fn is_as_pictured(app: &mut TestApp, name: &str, own_words: &str) {
    let size = app.frame().buffer.area.as_size();
    app.play(NEXT_LANGUAGE);
    let mut pictures = String::new();
    for (columns, rows) in [(80, 24), (40, 15)] {
        let text = read(app.resize(columns, rows));
        pictures += &format!("{:=<1$}\n{text}", format!("{columns}x{rows} "), columns.into());
    }
    insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(format!("arabic_{name}"), pictures);
    });

    // At this size no word is cut short, and nothing is scrolled away.
    let whole = read(app.resize(200, 80));
    let allowed = BTreeSet::from_iter(
        [NAMES, USERS_WORDS, own_words].into_iter().chain(FORMS).flat_map(latin_words),
    );
    let english = Vec::from_iter(latin_words(&whole).filter(|word| !allowed.contains(word)));
    assert!(english.is_empty(), "{name} says {english:?}");

    for (columns, rows) in [(0, 0), (1, 1), (2, 30), (5, 4), (9, 7), (120, 3), (20, 5)] {
        let drawn = app.resize(columns, rows).frame().buffer.area.as_size();
        assert_eq!(drawn, (columns, rows).into());
    }
    Language::all().skip(1).for_each(|_| _ = app.play(NEXT_LANGUAGE));
    app.resize(size.width, size.height);
}

/// A single letter is a key's name.
fn latin_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 1)
}

#[test]
fn every_screen_is_as_pictured_with_no_english_of_its_own() {
    each_scene(|scene, app| is_as_pictured(app, scene.name, ""));
}

#[test]
fn an_arabic_title_is_joined_and_ordered_on_an_english_screen() {
    let mut app = TestApp::new();
    app.edit("J-1", |job| job.title = "سلم P-12".into());
    // From the left: the code, and then a final meem, a medial lam and an initial seen.
    assert!(app.text().contains("P-12 \u{FEE2}\u{FEE0}\u{FEB3}"), "{}", app.text());
}

#[test]
fn a_long_arabic_title_is_cut_at_its_end() {
    let mut app = in_arabic();
    app.edit("J-1", |job| job.title = format!("فحص {}", "المضخة ".repeat(20)));
    let text = read(&app);
    assert!(Regex::new(r"فحص المضخة[\p{Arabic} ]+…").unwrap().is_match(&text), "{text}");
}

#[test]
fn commands_stay_on_their_keys_and_arabic_digits_answer() {
    for language in Language::all() {
        let mut app = TestApp::new();
        if language != Language::ENGLISH {
            app.play(NEXT_LANGUAGE);
        }
        // The key that bears r opens the report. Then come the outcome and two readings.
        app.play(r#"Type "ق١١٤٠٢" Enter Type "١٢٫٥" Enter"#);
        app.play(r"Wait+Screen /\b402\b/ Wait+Screen /\b12\.5\b/");
    }
}

#[test]
fn the_arrows_follow_the_mirrored_layout() {
    let mut app = in_arabic();
    assert!(read(app.play("Left")).contains("فقط"), "{}", read(&app));
    assert!(read(app.play("Right")).contains("المهام المفتوحة"), "{}", read(&app));
}

#[test]
fn shapes_that_a_keymap_or_a_paste_sends_are_stored_as_letters() {
    let mut app = in_arabic();
    app.play(r#"Down Type "ق1" Tab"#).send("\u{FEFB} ").paste("\u{FEB3}\u{FEE0}\u{FEE2}");
    assert_eq!(app.play("Escape").draft("J-2").notes, "لا سلم");
}
