//! Documents on the job page, and looking at them and at photos.

use jobsheet::outbox::LinkError;
use jobsheet::server::DocumentScope;
use jobsheet::tui::{Appearance, Colours, Settings, StoreState};
use ratatui::style::Color;

use super::app::{TestApp, settings};
use crate::support::documents::{attach, drawing, manual};

const RED: Color = Color::Indexed(196);
const BLUE: Color = Color::Indexed(21);
const PAPER: Color = Color::Indexed(255);

/// The office attaches a file to J-1, and the terminal has yet to hear of it.
pub fn office_attaches<'a>(app: &'a mut TestApp, name: &str, content: &[u8]) -> &'a mut TestApp {
    let now = app.now();
    attach(&mut app.office, &now, "J-1", DocumentScope::Job, (name, content)).unwrap();
    app.store.sync_now().unwrap();
    app
}

fn with_drawing() -> TestApp {
    let mut app = TestApp::new();
    office_attaches(&mut app, "wiring.png", &drawing()).sync();
    app
}

/// Which of the drawing's squares are in sight.
fn squares(app: &mut TestApp) -> Vec<Color> {
    let cells = app.frame().buffer.content;
    let is_shown = |colour: &Color| cells.iter().any(|it| it.symbol() == "▀" && it.fg == *colour);
    assert!(is_shown(&PAPER), "there is no drawing on white\n{}", app.text());
    [RED, BLUE].into_iter().filter(is_shown).collect()
}

#[test]
fn a_document_is_not_called_here_until_all_of_it_is() {
    let mut app = TestApp::new();
    app.play("Enter").sync();
    office_attaches(&mut app, "manual.pdf", &manual(1, 20_000)).trickle(0);
    app.play("Wait+Screen /(?s)Documents.*manual.pdf · 20 kB · coming /");
    app.trickle(5_000).play("Wait+Screen /coming, 25%/");
    app.play(r#"Type "b" Wait+Screen /(?s)manual.pdf.*coming, 25%/ Enter"#);
    app.play("Wait+Screen /(?s)Not on this device yet.*5 kB of 20 kB/");
    app.sync().play("Wait+Screen /(?s)On this device.*viewer = /");
    app.play("Escape Wait+Screen /on this device/");
}

#[test]
fn a_large_document_comes_only_when_it_is_asked_for_and_can_be_stopped() {
    let mut app = TestApp::new();
    office_attaches(&mut app, "manual.pdf", &vec![7; 25_000_001]).sync();
    app.play(r#"Enter Wait+Screen /25.0 MB · on request/ Type "b" Enter"#);
    app.play(r"Wait+Screen /\[f Fetch it\]/ Enter Enter Wait+Screen /0 B of 25.0 MB/");
    app.fail(LinkError::NoNetwork).play("Wait+Screen /when the link is back/");
    app.play(r#"Type "x" Wait+Screen /only if you ask/"#);
}

#[test]
fn a_drawing_is_zoomed_and_panned_to_each_corner() {
    let mut app = with_drawing();
    assert_eq!(squares(app.play(r#"Enter Type "b" Enter"#)), [RED, BLUE]);
    assert_eq!(squares(app.play(r#"Type "+" Wait+Screen /2×/"#)), []);
    assert_eq!(squares(app.play("Left 3 Up 3")), [RED]);
    assert_eq!(squares(app.play("Right 4 Down 4")), [BLUE]);
    // A finger drags the picture down and to the right, twice.
    assert_eq!(squares(app.send(&"\x1b[<0;3;3M\x1b[<32;70;19M".repeat(2))), [RED]);
    assert_eq!(squares(app.play(r#"Type "0""#)), [RED, BLUE]);
    for (columns, rows) in [(0, 0), (1, 1), (3, 5), (2, 30), (200, 4)] {
        app.resize(columns, rows).frame();
        app.play(r#"Type "+" Left Down"#).frame();
    }
}

#[test]
fn on_a_console_a_drawings_lines_are_the_ink_and_keep_their_colours() {
    let mut app = with_drawing();
    let appearance = Appearance { colours: Colours::Basic, ascii: true, ..Appearance::default() };
    app.restart(Settings { appearance, ..settings() }, StoreState::Open { demo: false });
    let frame = app.play(r#"Enter Type "b" Enter"#).frame();
    let [corner, middle] = [(3, 3), (40, 11)].map(|at| &frame.buffer[at]);
    assert!(corner.symbol() != " " && corner.fg == Color::Red, "{}", app.text());
    assert_eq!(middle.symbol(), " ");
}

#[test]
fn a_picture_that_the_office_takes_back_leaves_the_screen() {
    let mut app = with_drawing();
    assert!(app.play(r#"Enter Type "b" Enter"#).frame().picture.is_some());
    let now = app.now();
    app.office.detach_document(&now, "J-1", "wiring.png").unwrap();
    app.store.sync_now().unwrap();
    app.sync().play("Wait+Screen /no longer available/");
    assert!(app.frame().picture.is_none());
    app.play("Escape Wait+Screen /no documents on this job/");
}

#[test]
fn tab_goes_through_a_text_a_broken_picture_and_a_drawing() {
    let mut app = TestApp::new();
    let lines = String::from_iter((1..=60).map(|n| format!("Step {n}\t\x1b[2Jdone\r\n")));
    office_attaches(&mut app, "steps.txt", lines.as_bytes());
    office_attaches(&mut app, "cut.png", &drawing()[..100]);
    office_attaches(&mut app, "wiring.png", &drawing()).sync();
    app.play(r#"Enter Type "b" Enter Wait+Screen /(?s)1 of 3.*Step 1 .*Step 2 /"#);
    assert!(!app.text().contains('\x1b'));
    app.play(r#"Type "G" Wait+Screen /Step 60/ Tab Wait+Screen /(?s)2 of 3.*cannot be shown/"#);
    assert_eq!(squares(app.play("Tab")), [RED, BLUE]);
    app.play("Shift+Tab 2 Wait+Screen /Step 1 /");
}

#[test]
fn a_photo_can_be_looked_at_with_its_caption_after_its_report_is_confirmed() {
    let mut app = TestApp::new();
    app.camera_roll = drawing();
    app.play(r#"Down Type "r1" Space Enter Down Type "e" Type "Hinge side" Enter"#);
    assert_eq!(squares(app.play("Space Wait+Screen /Hinge side/")), [RED, BLUE]);
    app.play("Escape Ctrl+R Enter").sync();
    app.play(r#"Type "o" Wait+Screen /confirmed +Report/ Enter Wait+Screen /v Photos/"#);
    assert_eq!(squares(app.play(r#"Type "v" Wait+Screen /Hinge side/"#)), [RED, BLUE]);
}
