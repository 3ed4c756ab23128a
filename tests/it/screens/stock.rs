//! The van's stock, and asking the office for parts.

use jobsheet::outbox::LinkError;
use jobsheet::server::{RequestScope, StockFilter};
use jobsheet::work::{CataloguePart, PartOutcome};

use super::app::TestApp;

/// The van has one belt, four capacitors and 12.5 m of pipe.
pub fn stocked(app: &mut TestApp) -> &mut TestApp {
    let now = app.now();
    let mut parts = app.store.parts("", usize::MAX).unwrap();
    let pipe = CataloguePart::unlisted("Copper pipe 15 mm");
    parts.push(CataloguePart { sku: "CU-15".into(), unit: "m".into(), ..pipe });
    app.office.import_parts(&now, &parts).unwrap();
    for (sku, quantity) in [("BLT-A42", "1"), ("CAP-35", "4"), ("CU-15", "12.5")] {
        app.office.set_stock(&now, "sam", sku, quantity.parse().unwrap()).unwrap();
    }
    app.store.sync_now().unwrap();
    app.sync()
}

/// Submits a report on J-2 with two belts and 1.8 m of pipe, and opens the van.
pub fn after_a_report(app: &mut TestApp) -> &mut TestApp {
    stocked(app).play(r#"Down Type "r1" Tab 3 Space Type "belt""#);
    app.play(r#"Wait+Screen /1 in the van/ Enter Type "2" Enter"#);
    app.play(r#"Space Type "pipe" Enter Wait+Screen /How much, in m/ Type "1.8" Enter"#);
    app.play(r#"Wait+Screen /1\.8 m . Copper pipe/ Ctrl+R Enter Escape Type "V""#)
}

#[test]
fn a_scanned_sku_searches_the_van() {
    let mut app = TestApp::new();
    let shown = stocked(&mut app).play(r#"Type "V""#).paste("CAP-35\n").text();
    assert!(shown.contains("CAP-35") && !shown.contains("BLT-A42"), "{shown}");
}

#[test]
fn what_a_report_would_take_is_apart_from_the_servers_quantity_until_it_is_accepted() {
    let mut app = TestApp::new();
    after_a_report(&mut app).fail(LinkError::NoNetwork);
    app.play(r"Wait+Screen /CU-15 +12\.5 m +1\.8 m +10\.7 m/ Wait+Screen /BLT-A42 +1 +2 +-1/");
    app.store.sync_now().unwrap();
    app.sync().play(r"Wait+Screen /CU-15 +10\.7 m +│/ Wait+Screen /BLT-A42 +-1 +│/");
}

#[test]
fn a_request_is_shown_as_supplied_only_when_the_office_says_so() {
    let mut app = TestApp::new();
    stocked(&mut app).play(r#"Type "V" Enter Enter Enter Wait+Screen /Say how much you need/"#);
    app.play(r#"Up Type "6" Enter Type "By Friday" Enter"#).fail(LinkError::NoNetwork);
    app.play("Wait+Screen /6 m × Copper pipe 15 mm.*↑/");
    app.store.sync_now().unwrap();
    app.sync().play(r"Wait+Screen /(?s)12\.5 m.*with the office.*By Friday/");

    let now = app.now();
    let id = app.office.part_requests(&StockFilter::default(), RequestScope::Open).unwrap()[0].id;
    app.office.answer_part_request(&now, id, PartOutcome::Supplied, "In your locker").unwrap();
    app.store.sync_now().unwrap();
    app.sync().play(r"Wait+Screen /(?s)18\.5 m.*supplied.*Office: In your locker/");
}

#[test]
fn any_part_can_be_asked_for_where_no_stock_is_kept() {
    let mut app = TestApp::new();
    app.sync().play(r#"Type "V" Wait+Screen /no stock for your van/"#);
    app.play(r#"Type "nLong ladder" Enter Type "1" Enter Enter Wait+Screen /1 × Long ladder/"#);
}

#[test]
fn a_barcode_is_not_taken_for_a_quantity() {
    let mut app = TestApp::new();
    stocked(&mut app).play(r#"Wait+Screen /V van/ Down Type "r1" Tab 3 Space Type "belt" Enter"#);
    app.play("Wait+Screen /(?s)How many.*1 in the van/").paste("2000000000015");
    app.play("Enter Wait+Screen /A quantity has at most/");
}

#[test]
fn an_empty_scan_is_not_the_barcode_of_a_part_that_has_none() {
    let mut app = TestApp::new();
    stocked(&mut app).play(r#"Down Type "r1" Tab 3"#).paste("\n").play("Escape Escape");
    assert!(app.draft("J-2").parts.is_empty());
}
