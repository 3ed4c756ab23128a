//! What Enter, Space and plain letters mean in a report, and what the report says that it needs.

use jobsheet::device::store::Error;
use jobsheet::work::Outcome;

use super::app::TestApp;
use super::controls::report_on;

fn footer(app: &TestApp) -> String {
    app.text().lines().last().unwrap().into()
}

#[test]
fn enter_alone_never_completes_a_job() {
    let mut app = TestApp::new();
    app.play(r#"Down Type "r" Ctrl+R Wait+Screen /Outcome: choose how the visit ended/"#);
    assert!(!app.text().contains("Completed"));
    app.play("Enter 60");
    assert_eq!(app.store.outbox().unwrap(), []);

    let draft = app.draft("J-2");
    let now = app.now();
    assert!(matches!(app.store.submit(draft, &now), Err(Error::OutcomeMissing)));
}

#[test]
fn the_arrows_choose_the_outcome() {
    for (keys, outcome) in [
        ("Left", Outcome::Completed),
        ("Right", Outcome::NeedsReturn),
        ("Right 2", Outcome::NoAccess),
    ] {
        let mut app = TestApp::new();
        app.play(r#"Down Type "r""#).play(keys).play("Escape");
        assert_eq!(app.draft("J-2").outcome, Some(outcome));
    }
}

#[test]
fn the_customer_is_not_shown_an_outcome_that_nobody_chose() {
    TestApp::new().play(r#"Down Type "r" Down 6 Space Wait+Screen /Choose the outcome first/"#);
}

#[test]
fn enter_moves_on_from_every_row_that_needs_nothing() {
    let rooms: String = (1..=12).map(|n| format!("| rooms | r{n} | Room {n}\n")).collect();
    let mut app = report_on(&format!(
        "## survey\n| type | name | label\n| image | plate | Plate\n| select_one rooms | room | Room\n\
         | begin repeat | units | Units\n| text | serial | Serial\n| end repeat\n\
         ## choices\n| list_name | name | label\n{rooms}"
    ));
    let finish =
        ["office only", "for the customer", "Parts used", "Time", "sign-off", "Email a copy"];
    for row in ["Plate", "Room", "Units"].into_iter().chain(finish) {
        app.play(&format!("Wait+Screen /▌.*{row}/"));
        assert!(footer(&app).contains("Enter next"), "{}", app.text());
        app.play("Enter");
    }
    app.play("Enter Wait+Screen /Ready to submit/");
}

#[test]
fn enter_opens_a_row_that_lacks_what_it_must_have() {
    let mut app = report_on("## survey\n| type | name | required\n| image | plate | yes");
    app.play("Enter Wait+Screen /Attach a file/ Enter Wait+Screen /IMG_0002/");
    app.play("Enter Wait+Screen /▌.*Notes/");
}

#[test]
fn the_review_has_one_key_on_every_row_and_r_is_never_it() {
    for row in 0..7 {
        let mut app = TestApp::new();
        app.play(r#"Down Type "r""#);
        for _ in 0..row {
            app.play("Down");
        }
        assert!(footer(&app).contains("Ctrl-R review"), "{}", app.text());
        assert!(app.play(r#"Type "r""#).text().starts_with(" Report"));
        assert!(app.play("Ctrl+R").text().starts_with(" Review"));
    }
}

#[test]
fn the_tally_says_ready_only_when_the_review_would() {
    let mut app = report_on("## survey\n| type | name | constraint\n| integer | bar | . < 9");
    app.play(r#"Wait+Screen /ready to review/ Type "12" Wait+Screen /1 to correct/"#);
    TestApp::new().play(r#"Down Type "r" Wait+Screen /1 required left/"#);
}

#[test]
fn a_part_that_is_picked_by_hand_asks_for_its_quantity() {
    let mut app = TestApp::new();
    app.play(r#"Down Type "r1" Enter 3 Space Type "belt" Enter Wait+Screen /How many/"#);
    app.play(r#"Type "2,5" Enter Space Type "capac" Enter 2 Escape"#);
    let parts = app.draft("J-2").parts;
    assert_eq!(Vec::from_iter(parts.iter().map(|part| part.quantity.to_string())), ["2.5", "1"]);
}
