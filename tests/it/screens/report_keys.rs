//! What Enter, Space and plain letters mean in a report, and what the report says that it needs.

use jobsheet::device::store::Error;
use jobsheet::work::Outcome;

use super::controls::report_on;
use super::desk::Desk;

fn footer(desk: &Desk) -> String {
    desk.text().lines().last().unwrap().into()
}

#[test]
fn enter_alone_never_completes_a_job() {
    let mut desk = Desk::new();
    desk.play(r#"Down Type "r" Ctrl+R Wait+Screen /Outcome: choose how the visit ended/"#);
    assert!(!desk.text().contains("Completed"));
    desk.play("Enter 60");
    assert_eq!(desk.store.outbox().unwrap(), []);

    let draft = desk.draft("J-2");
    let now = desk.now();
    assert!(matches!(desk.store.submit(draft, &now), Err(Error::OutcomeMissing)));
}

#[test]
fn the_arrows_choose_the_outcome() {
    for (keys, outcome) in [
        ("Left", Outcome::Completed),
        ("Right", Outcome::NeedsReturn),
        ("Right 2", Outcome::NoAccess),
    ] {
        let mut desk = Desk::new();
        desk.play(r#"Down Type "r""#).play(keys).play("Escape");
        assert_eq!(desk.draft("J-2").outcome, Some(outcome));
    }
}

#[test]
fn the_customer_is_not_shown_an_outcome_that_nobody_chose() {
    Desk::new().play(r#"Down Type "r" Down 5 Space Wait+Screen /Choose the outcome first/"#);
}

#[test]
fn enter_moves_on_from_every_row_that_needs_nothing() {
    let rooms: String = (1..=12).map(|n| format!("| rooms | r{n} | Room {n}\n")).collect();
    let mut desk = report_on(&format!(
        "## survey\n| type | name | label\n| image | plate | Plate\n| select_one rooms | room | Room\n\
         | begin repeat | units | Units\n| text | serial | Serial\n| end repeat\n\
         ## choices\n| list_name | name | label\n{rooms}"
    ));
    for row in ["Plate", "Room", "Units", "Notes", "Parts used", "Time", "Customer sign-off"] {
        desk.play(&format!("Wait+Screen /▌.*{row}/"));
        assert!(footer(&desk).contains("Enter next"), "{}", desk.text());
        desk.play("Enter");
    }
    desk.play("Enter Wait+Screen /Ready to submit/");
}

#[test]
fn enter_opens_a_row_that_lacks_what_it_must_have() {
    let mut desk = report_on("## survey\n| type | name | required\n| image | plate | yes");
    desk.play("Enter Wait+Screen /Attach a file/ Enter Wait+Screen /IMG_0002/");
    desk.play("Enter Wait+Screen /▌.*Notes/");
}

#[test]
fn the_review_has_one_key_on_every_row_and_r_is_never_it() {
    for row in 0..7 {
        let mut desk = Desk::new();
        desk.play(r#"Down Type "r""#);
        for _ in 0..row {
            desk.play("Down");
        }
        assert!(footer(&desk).contains("Ctrl-R review"), "{}", desk.text());
        assert!(desk.play(r#"Type "r""#).text().starts_with(" Report"));
        assert!(desk.play("Ctrl+R").text().starts_with(" Review"));
    }
}

#[test]
fn the_tally_says_ready_only_when_the_review_would() {
    let mut desk = report_on("## survey\n| type | name | constraint\n| integer | bar | . < 9");
    desk.play(r#"Wait+Screen /ready to review/ Type "12" Wait+Screen /1 to correct/"#);
    Desk::new().play(r#"Down Type "r" Wait+Screen /1 required left/"#);
}

#[test]
fn a_part_that_is_picked_by_hand_asks_for_its_quantity() {
    let mut desk = Desk::new();
    desk.play(r#"Down Type "r1" Enter 2 Space Type "belt" Enter Wait+Screen /How many/"#);
    desk.play(r#"Type "2,5" Enter Space Type "capac" Enter 2 Escape"#);
    let parts = desk.draft("J-2").parts;
    assert_eq!(Vec::from_iter(parts.iter().map(|part| part.quantity.to_string())), ["2.5", "1"]);
}
