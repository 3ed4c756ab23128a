//! What a form means: in ODK Collect, in Survey123, and as a version that 0.1.0 published.

use std::collections::BTreeSet;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use ed25519_dalek::{Signer, SigningKey};
use jiff::tz::TimeZone;
use jobsheet::forms::{AuthoringApp, Context, FilledForm, Form};
use serde_json::{Value, json};

use super::{compile, context, fill, form, problems, sent};

/// The same survey with one of Esri's columns, as every Survey123 template has.
fn survey123(markdown: &str) -> Arc<Form> {
    let header = markdown.lines().nth(1).unwrap();
    form(&markdown.replacen(header, &format!("{header} | bind::esri:fieldType"), 1))
}

fn reopened(filled_form: &FilledForm) -> FilledForm {
    fill(filled_form.form(), serde_json::to_value(filled_form.typed()).unwrap())
}

const ALARM: &str = "## survey
    | type | name | calculation | relevant | required
    | integer | v
    | calculate | over | ${v} > 5
    | calculate | alarm | if(${over}, 'alarm', 'fine')
    | calculate | any | if(${v}, 'some', 'none')
    | text | why | | ${over} | yes
    | text | action | | ${over} = 1";

const CODE: &str = "## survey
    | type | name | constraint | constraint_message
    | text | code | regex(., '[0-9]{4}') | Four digits";

#[test]
fn a_false_calculation_and_zero_are_false() {
    let expected = json!({"v": 0, "over": 0, "alarm": "fine", "any": "none"});
    assert_eq!(sent(&fill(&form(ALARM), json!({"v": 0}))), expected);
    let expected = json!({"v": 0, "over": "false", "alarm": "fine", "any": "none"});
    assert_eq!(sent(&fill(&survey123(ALARM), json!({"v": 0}))), expected);
}

#[test]
fn a_true_calculation_equals_1() {
    for form in [form(ALARM), survey123(ALARM)] {
        let report = sent(&fill(&form, json!({"v": 9, "why": "Worn", "action": "Replaced"})));
        assert_eq!((&report["alarm"], &report["action"]), (&json!("alarm"), &json!("Replaced")));
    }
}

#[test]
fn a_result_that_is_kept_keeps_its_type_in_a_draft() {
    let markdown = "## survey
        | type | name | calculation | trigger
        | integer | v
        | calculate | first | once(${v} > 5)
        | calculate | latest | ${v} > 5 | ${v}
        | calculate | both | concat(if(${first}, 'y', 'n'), ${latest})";
    for form in [form(markdown), survey123(markdown)] {
        let mut filled_form = fill(&form, json!({"v": 1}));
        filled_form.set("v", "2".into());
        assert_eq!(sent(&reopened(&filled_form))["both"], "nfalse");
    }
}

#[test]
fn a_pattern_matches_all_of_the_text_except_in_survey123() {
    let answers = json!({"code": "x123456y"});
    assert_eq!(problems(&fill(&form(CODE), answers.clone())), ["code: Four digits"]);
    assert_eq!(sent(&fill(&form(CODE), json!({"code": "0417"})))["code"], "0417");
    assert_eq!(sent(&fill(&survey123(CODE), answers.clone())), answers);
}

#[test]
fn a_pattern_that_cannot_be_matched_in_linear_time_is_refused() {
    for pattern in ["a(?=b)", "(a)\\1", "a)(b"] {
        let error = compile(&CODE.replace("[0-9]{4}", pattern)).unwrap_err().to_string();
        assert!(error.contains("row 2: constraint: the pattern"), "{error}");
    }
}

#[test]
fn esris_own_functions_mark_a_form_as_survey123s() {
    let marked = form(
        r#"## survey
        | type | name | default
        | text | by | pulldata("@property", 'name')"#,
    );
    assert_eq!(
        (marked.dialect, form(CODE).dialect),
        (AuthoringApp::Survey123, AuthoringApp::Collect)
    );
}

#[test]
fn a_version_that_names_no_dialect_keeps_its_meaning_and_its_stored_form() {
    let stored = json!({"id": "1", "name": "old", "title": "Old", "items": [
        {"name": "code", "type": "text", "constraint": "regex(., '[0-9]{4}')"},
        {"name": "began", "type": "date_time"},
        {"name": "hours", "type": "calculate", "calculation": "(now() - ${began}) * 24"},
        {"name": "long", "type": "calculate", "calculation": "${hours} > 8"},
        {"name": "short", "type": "text", "relevant": "${long} = 'false'"},
        {"name": "billed", "type": "decimal", "default": "${hours} * 2"}]});
    let form: Arc<Form> = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(serde_json::to_value(&form).unwrap(), stored);
    let report = json!({"code": "SN-1234", "began": "2027-03-15T08:00:00+00:00", "hours": 1.5,
        "long": "false", "short": "Quick", "billed": 3});
    assert_eq!(sent(&fill(&form, report.clone())), report);
    let draft = json!({"code": "SN-1234", "began": "15 Mar 2027 8:00", "short": "Quick"});
    assert_eq!(sent(&fill(&form, draft)), report);
}

#[test]
fn dates_compare_by_their_days_and_the_author_is_told_where_that_may_surprise() {
    let compiled = compile(
        "## survey
        | type | name | constraint | constraint_message
        | date | next | . >= now() | Past
        | dateTime | seen | . <= today() | Future
        | dateTime | left | . >= ${seen}",
    )
    .unwrap();
    let warnings: Vec<_> = compiled.warnings.iter().map(ToString::to_string).collect();
    assert!(
        matches!(&*warnings, [only] if only.contains("row 4") && only.contains("only the dates"))
    );
    let form = compiled.form.into();
    let today =
        json!({"next": "2027-03-15", "seen": "2027-03-15 09:00", "left": "2027-03-15 9:10"});
    assert_eq!(problems(&fill(&form, today)), [""; 0]);
    let other_days = json!({"next": "2027-03-14", "seen": "2027-03-16 00:00"});
    assert_eq!(problems(&fill(&form, other_days)), ["next: Past", "seen: Future"]);
}

#[test]
fn a_date_has_the_offset_of_its_own_season() {
    let markdown = "## survey
        | type | name | calculation
        | dateTime | a
        | dateTime | b
        | calculate | day | date(int(decimal-date-time(${b})))
        | calculate | same_day | date(${b} + 0)
        | calculate | later | format-date-time(decimal-date-time(${b}) + 1 div 24, '%e %H:%M')
        | calculate | next_year | date(decimal-date-time(date(${b})) + 184)
        | calculate | hours | (decimal-date-time(${b}) - decimal-date-time(${a})) * 24";
    let zone = TimeZone::posix("GMT0BST,M3.5.0/1,M10.5.0").unwrap();
    let in_london = |form: Arc<Form>, answers: Value| {
        let context = Context { zone: zone.clone(), ..context(0) };
        sent(&FilledForm::new(form, serde_json::from_value(answers).unwrap(), context))
    };
    for form in [form(markdown), survey123(markdown)] {
        let summer = in_london(form.clone(), json!({"b": "2027-07-01 00:30"}));
        let results = ["day", "same_day", "later", "next_year"].map(|name| summer[name].clone());
        assert_eq!(results, ["2027-07-01", "2027-07-01", "1 01:30", "2028-01-01"]);
        let night = in_london(form, json!({"a": "2027-03-27 22:00", "b": "2027-03-28 04:00"}));
        assert_eq!(night["hours"], 5);
    }
    let plain =
        markdown.replace("decimal-date-time(${b}) - decimal-date-time(${a})", "${b} - ${a}");
    let night = json!({"a": "2027-03-27 22:00", "b": "2027-03-28 04:00"});
    assert_eq!(in_london(survey123(&plain), night)["hours"], 5);
}

#[test]
fn hidden_rows_are_not_joined() {
    let form = form(
        "## survey
        | type | name | relevant | calculation
        | begin repeat | checks
        | integer | wear
        | text | part | ${wear} > 2
        | end repeat
        | calculate | worn | | join(', ', ${part})
        | note | many | count(${wear}[. > 2]) > 1",
    );
    let rows = json!([{"wear": 1, "part": "fan"}, {"wear": 3, "part": "belt"}, {"wear": 0}]);
    assert_eq!(sent(&fill(&form, json!({"checks": rows})))["worn"], "belt");
}

#[test]
fn each_draw_is_another_and_stays_as_it_was_drawn() {
    let form = form(
        "## survey
        | type | name | calculation | default
        | text | site
        | calculate | ids | concat(${site}, uuid(), ' ', uuid(), ' ', random(), ' ', random())
        | begin repeat | units
        | text | id | | uuid()
        | end repeat",
    );
    let mut filled_form = fill(&form, json!({"units": [{}, {}]}));
    let before = sent(&filled_form);
    assert_eq!(before["ids"].as_str().unwrap().split(' ').collect::<BTreeSet<_>>().len(), 4);
    filled_form.remove_row("units[1]", &mut Vec::new());
    filled_form.add_row("units");
    let after = sent(&reopened(&filled_form));
    assert_eq!((&after["ids"], &after["units"][0]), (&before["ids"], &before["units"][1]));
    assert_ne!(after["units"][0], after["units"][1]);
}

#[test]
fn a_default_is_worked_out_when_the_form_opens_or_its_row_begins() {
    let form = form(
        "## survey
        | type | name | default | repeat_count
        | integer | cells
        | text | size | if(${cells} > 1, 'large', 'small')
        | decimal | volts | ${cells} * 3.7
        | begin repeat | added
        | integer | copy | ${cells}
        | end repeat
        | begin repeat | counted | | 2
        | integer | limit | ${cells}
        | text | remark
        | end repeat",
    );
    let mut filled_form = fill(&form, json!({"cells": 2}));
    filled_form.add_row("added");
    filled_form.set("counted[1]/remark", "Seen".into());
    filled_form.set("cells", "3".into());
    assert_eq!(
        sent(&reopened(&filled_form)),
        json!({"cells": 3, "size": "small", "added": [{"copy": 2}],
            "counted": [{"limit": 2, "remark": "Seen"}, {"limit": 3}]})
    );
}

#[test]
fn a_trigger_fires_once_for_each_change_and_not_for_a_default() {
    let form = form(
        "## survey
        | type | name | default | trigger | calculation
        | text | make | Acme
        | text | model | | ${make}
        | calculate | changes | | ${make} | coalesce(., 0) + 1",
    );
    let mut filled_form = fill(&form, json!({"model": "S"}));
    assert_eq!(sent(&reopened(&filled_form)), json!({"make": "Acme", "model": "S"}));
    filled_form.set("make", "Bolt".into());
    filled_form.set("make", "".into());
    assert_eq!(sent(&reopened(&filled_form)), json!({"changes": 2}));
    assert_eq!(sent(&fill(&form, json!({"make": "Bolt"})))["changes"], 1);
}

#[test]
fn an_answer_typed_over_a_calculation_lasts_until_an_input_changes() {
    let markdown = "## survey
        | type | name | calculation
        | integer | a
        | integer | other
        | calculate | twice | ${a} * 2
        | integer | total | ${twice} + 1";
    for (form, expected) in [(form(markdown), 7), (survey123(markdown), 50)] {
        let mut filled_form = fill(&form, json!({"a": 1, "total": 50}));
        filled_form.set("other", "1".into());
        assert_eq!(sent(&filled_form)["total"], 50);
        filled_form.set("a", "3".into());
        assert_eq!(sent(&filled_form)["total"], expected);
    }
}

#[test]
fn signed_text_is_given_only_if_its_signature_holds() {
    let key = SigningKey::from_bytes(&[7; 32]);
    let form = form(&format!(
        "## survey
        | type | name | calculation
        | barcode | tag
        | calculate | asset | extract-signed(${{tag}}, '{}')",
        BASE64_STANDARD.encode(key.verifying_key()),
    ));
    let signature = key.sign(b"pump-12").to_bytes();
    let asset = |message: &[u8]| {
        let tag = BASE64_STANDARD.encode([&signature[..], message].concat());
        sent(&fill(&form, json!({"tag": tag})))["asset"].clone()
    };
    assert_eq!([asset(b"pump-12"), asset(b"pump-13")], [json!("pump-12"), Value::Null]);
}

#[test]
fn triggers_may_run_in_a_circle_and_leave_alone_what_is_being_typed() {
    let form = form(
        "## survey
        | type | name | trigger | calculation
        | decimal | celsius | ${fahrenheit} | (${fahrenheit} - 32) div 1.8
        | decimal | fahrenheit | ${celsius} | ${celsius} * 1.8 + 32",
    );
    for answers in [json!({"celsius": 10}), json!({"fahrenheit": 50})] {
        assert_eq!(sent(&fill(&form, answers)), json!({"celsius": 10, "fahrenheit": 50}));
    }
    let mut filled_form = fill(&form, json!({}));
    filled_form.set("celsius", "1.".into());
    let texts: Vec<_> = filled_form.rows().into_iter().map(|row| row.text).collect();
    assert_eq!(texts, ["1.", "33.8"]);
}

#[test]
fn the_names_that_pyxform_adds_can_be_read() {
    let compiled = compile(
        "## survey
        | type | name | calculation | repeat_count
        | begin repeat | cells | | 1 + 2
        | integer | volts
        | end repeat
        | calculate | how_many | ${cells_count}
        | calculate | same_id | ${instanceID} = /data/meta/instanceID
        | calculate | visit | coalesce(${last-saved#visit}, 0) + 1",
    )
    .unwrap();
    assert!(matches!(&*compiled.warnings, [only] if only.cause.contains("not carried over")));
    let report = sent(&fill(&compiled.form.into(), json!({})));
    assert_eq!([&report["how_many"], &report["same_id"], &report["visit"]], [3, 1, 1]);
}

#[test]
fn a_calculated_question_with_no_label_is_not_asked() {
    let markdown = "## survey
        | type | name | label | calculation | required
        | decimal | litres | Litres
        | integer | cans | | ${litres} div 5 | yes
        | date | due | | today() + 30";
    let filled_form = fill(&form(markdown), json!({"litres": 12}));
    assert_eq!(filled_form.rows().len(), 1);
    assert_eq!(sent(&filled_form), json!({"litres": 12, "cans": 2, "due": "2027-04-14"}));
    assert_eq!(fill(&survey123(markdown), json!({})).rows().len(), 3);
}

#[test]
fn a_label_can_look_into_a_list() {
    let form = form(
        "## survey
        | type | name | label
        | select_one pumps | pump | Pump
        | decimal | load | Load, of instance('pumps')/root/item[name = ${pump}]/kw kW.
        ## choices
        | list_name | name | label | kw
        | pumps | p1 | North | 4
        | pumps | p2 | South | 7.5",
    );
    let filled_form = fill(&form, json!({"pump": "p2", "load": 3}));
    assert_eq!(filled_form.rows()[1].label, "Load, of 7.5 kW.");
    let printed = form.transcript(&filled_form.finish(&[]).unwrap().answers, &[], None);
    assert_eq!(printed[1].label, "Load, of 7.5 kW.");
}
