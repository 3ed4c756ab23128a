//! Answering a form for each of a job's assets.

use std::time::Duration;

use jobsheet::forms::AssetRow;
use serde_json::json;

use super::app::TestApp;
use super::arabic;

/// Answers the chiller form from its first question, and ends on what follows its photos.
fn service(app: &mut TestApp, water_in: u32) {
    app.play(&format!(
        r#"Enter Type "400" Enter Type "{water_in}" Enter Type "7" Enter Type "12""#
    ));
    app.play("Enter Enter");
}

#[test]
fn six_units_are_answered_in_one_report_each_with_its_own_calculations() {
    let mut app = TestApp::new();
    app.edit("J-1", |job| job.asset = Some("U1; U2; U3; U4; U5; U6".into()));
    app.play("Ctrl+N Wait+Screen /Got it/ Enter");
    app.play(r#"Enter Wait+Screen /Assets +U1; U2/ Type "r1""#);
    app.snapshot("six_assets");
    arabic::is_as_pictured(&mut app, "six_assets", "");
    for water_in in 11..17 {
        app.play("Enter");
        service(&mut app, water_in);
    }
    app.play("Ctrl+R Wait+Screen /Ready to submit/ Enter").sync();

    let [filed] = &app.office.reports().unwrap()[..] else { panic!("not one report") };
    let rows = json!(filed.report.answers["job_assets"]);
    let drops = rows.as_array().unwrap().iter().map(|row| json!([row["job_asset"], row["drop"]]));
    assert_eq!(
        json!(Vec::from_iter(drops)),
        json!([["U1", 4], ["U2", 5], ["U3", 6], ["U4", 7], ["U5", 8], ["U6", 9]])
    );
}

#[test]
fn an_asset_is_corrected_and_another_added_without_losing_what_was_typed() {
    let mut app = TestApp::new();
    app.play(r#"Enter Type "r2" Enter Type "400" Ctrl+O Wait+Screen /(?s)Asset 1.*Unit 1.*400/"#);
    app.play(r#"Type "A" Ctrl+O Type " " Type "Unit 9" Ctrl+R Wait+Screen /Ready/ Enter"#).sync();

    let filed = app.office.reports().unwrap().remove(0);
    let corrected = AssetRow { name: "Unit 1A".into(), listed_as: Some("Unit 1".into()) };
    assert_eq!(
        filed.report.assets(),
        [corrected, AssetRow { name: "Unit 9".into(), listed_as: None }]
    );
    assert_eq!(json!(filed.report.answers)["job_assets"][0]["supply_volts"], 400);
    assert_eq!(filed.asset, "Unit 1A; Unit 9");
    assert_eq!(app.store.job(app.job("J-1")).unwrap().job.assets, ["Unit 1A", "Unit 9"]);
}

#[test]
fn a_draft_keeps_its_assets_on_another_form() {
    let mut app = TestApp::new();
    app.edit("J-1", |job| job.asset = Some("U1; U2".into()));
    app.play(r#"Ctrl+N Wait+Screen /Got it/ Enter Enter Type "r1""#);
    app.pass(Duration::from_secs(1));
    app.edit("J-1", |job| job.form = Some("safety_checklist".into()));
    app.play("Ctrl+N Enter Wait+Screen /job's new form/");
    assert_eq!(AssetRow::all_in(&app.draft("J-1").answers), ["U1", "U2"].map(AssetRow::listed));
}

#[test]
fn a_correction_on_another_form_still_lists_the_assets() {
    let mut app = TestApp::new();
    app.edit("J-1", |job| job.asset = Some("U1; U2".into()));
    app.play(r#"Ctrl+N Wait+Screen /Got it/ Enter Enter Type "r2" Enter Enter Type "400" Enter"#);
    app.play("Ctrl+R Wait+Screen /Ready/ Enter");
    app.edit("J-1", |job| job.form = Some("safety_checklist".into())).sync();
    let draft = app.draft("J-1");
    assert!(draft.replaces.is_some());
    assert_eq!(AssetRow::all_in(&draft.answers), ["U1", "U2"].map(AssetRow::listed));
}
