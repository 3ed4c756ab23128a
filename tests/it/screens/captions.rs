//! Giving a photo a caption on the report screen.

use super::controls::report_on;
use super::desk::Desk;

/// A report with one photo attached, and the cursor on that photo.
fn with_a_photo() -> Desk {
    let mut desk = report_on("## survey\n| type | name | required\n| image | plate | yes");
    desk.play("Enter Wait+Screen /Attach a file/ Enter Wait+Screen /IMG_0002/");
    desk.play("Down Wait+Screen /e caption/");
    desk
}

#[test]
fn a_caption_is_shown_under_its_photo_and_in_the_review_and_reaches_the_office() {
    let mut desk = with_a_photo();
    desk.play(r#"Type "e" Type "Nameplate, left" Enter"#);
    desk.play(r#"Wait+Screen /IMG_0002.*\n.*Nameplate, left/ Type "e" Type " side" Enter"#);
    desk.play(r#"Ctrl+R Wait+Screen /IMG_0002.*\n.*Nameplate, left side/ Enter"#).sync();
    let report = desk.office.reports().unwrap().remove(0).report;
    assert_eq!(report.captions[&report.files[0]], "Nameplate, left side");
}

#[test]
fn a_caption_that_is_too_long_is_refused_and_an_empty_one_is_removed() {
    let mut desk = with_a_photo();
    desk.play(r#"Type "e""#).paste(&"x".repeat(501));
    desk.play("Enter Wait+Screen /at most 500 characters/ Backspace 500 Enter");
    desk.play(r#"Type "e" Backspace Enter Ctrl+R Enter"#).sync();
    assert!(desk.office.reports().unwrap()[0].report.captions.is_empty());
}
