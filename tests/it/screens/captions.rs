//! Giving a photo a caption on the report screen.

use super::app::TestApp;
use super::controls::report_on;

/// A report with one photo attached, and the cursor on that photo.
fn with_a_photo() -> TestApp {
    let mut app = report_on("## survey\n| type | name | required\n| image | plate | yes");
    app.play("Enter Wait+Screen /Attach a file/ Enter Wait+Screen /IMG_0002/");
    app.play("Down Wait+Screen /e caption/");
    app
}

#[test]
fn a_caption_is_shown_under_its_photo_and_in_the_review_and_reaches_the_office() {
    let mut app = with_a_photo();
    app.play(r#"Type "e" Type "Nameplate, left" Enter"#);
    app.play(r#"Wait+Screen /IMG_0002.*\n.*Nameplate, left/ Type "e" Type " side" Enter"#);
    app.play(r#"Ctrl+R Wait+Screen /IMG_0002.*\n.*Nameplate, left side/ Enter"#).sync();
    let report = app.office.reports().unwrap().remove(0).report;
    assert_eq!(report.captions[&report.files[0]], "Nameplate, left side");
}

#[test]
fn a_caption_that_is_too_long_is_refused_and_an_empty_one_is_removed() {
    let mut app = with_a_photo();
    app.play(r#"Type "e""#).paste(&"x".repeat(501));
    app.play("Enter Wait+Screen /at most 500 characters/ Backspace 500 Enter");
    app.play(r#"Type "e" Backspace Enter Ctrl+R Enter"#).sync();
    assert!(app.office.reports().unwrap()[0].report.captions.is_empty());
}
