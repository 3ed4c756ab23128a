//! A form as it is filled in: what is shown, what is kept, and what stops a report.

use jobsheet::common::{FileId, MediaType};
use jobsheet::forms::Flag;
use jobsheet::forms::{Answer, Cause, FilledForm, Form, Role, Tally};
use jobsheet::work::Draft;
use serde_json::json;
use uuid::Uuid;

use super::{context, fill, form, problems, sent};

const VISIT: &str = "## survey
    | type | name | label | required | relevant | constraint | constraint_message | calculation
    | calculate | double | | | | | | ${amps} * 2
    | select_one yes_no | running | Running | yes
    | begin group | load | Under load | | ${running} = 'yes'
    | decimal | amps | Current | yes | | . <= 30 | ${amps} A is over the rating
    | text | serial | Serial
    | end group
    ## choices
    | list_name | name | label
    | yes_no | yes | Yes
    | yes_no | no | No";

const UNITS: &str = "## survey
    | type | name | label | required | calculation
    | begin repeat | units | Unit
    | calculate | n | | | position(..)
    | decimal | kw | Power of unit ${n} | yes
    | calculate | so_far | | | ${kw} + coalesce(indexed-repeat(${so_far}, ${units}, ${n} - 1), 0)
    | begin repeat | fans | Fan
    | integer | blades | Blades
    | end repeat
    | calculate | unit_blades | | | sum(${blades})
    | image | plate | Plate
    | end repeat
    | calculate | all_blades | Blades in all | | sum(${blades})";

fn flag(question: &str, reason: &str) -> Flag {
    Flag { question: question.into(), reason: reason.into() }
}

fn paths(filled_form: &FilledForm) -> Vec<String> {
    filled_form.rows().into_iter().map(|row| row.path).collect()
}

/// As a draft comes back from the store.
fn reopened(filled_form: &FilledForm) -> FilledForm {
    fill(filled_form.form(), serde_json::to_value(filled_form.typed()).unwrap())
}

#[test]
fn a_hidden_answer_is_kept_but_neither_counted_nor_sent() {
    let mut filled_form =
        fill(&form(VISIT), json!({"running": "yes", "amps": "2,5", "serial": "007"}));
    assert_eq!(
        sent(&filled_form),
        json!({"running": "yes", "amps": 2.5, "serial": "007", "double": 5})
    );
    filled_form.set("running", "no".into());
    assert_eq!(paths(&filled_form), ["running"]);
    assert_eq!(sent(&filled_form), json!({"running": "no"}));
    assert_eq!(filled_form.left_out(), ["amps", "serial"]);
    filled_form.set("running", "yes".into());
    assert_eq!(sent(&filled_form)["double"], 5);
}

#[test]
fn half_a_number_survives_in_a_draft() {
    let mut filled_form = fill(&form(VISIT), json!({"running": "yes"}));
    filled_form.set("amps", "-".into());
    let rows = reopened(&filled_form).rows();
    assert_eq!((&*rows[2].text, &rows[2].answer), ("-", &None));
    assert_eq!(Tally::of(&rows), Tally { questions: 3, answered: 1, problems: 1 });
}

#[test]
fn a_flag_with_a_reason_excuses_a_rule_and_nothing_else() {
    let form = form(VISIT);
    let high = fill(&form, json!({"running": "yes", "amps": 41}));
    assert_eq!(problems(&high), ["amps: 41 A is over the rating"]);
    assert!(high.finish(&[flag("amps", " ")]).is_err());
    let flags = [flag("amps", "Measured twice"), flag("running", "No longer needed")];
    let finished = high.finish(&flags).unwrap();
    assert_eq!(
        (&finished.answers["amps"], &*finished.flags),
        (&Answer::Number(41.into()), &flags[..1])
    );
    assert!(fill(&form, json!({"running": "yes"})).finish(&flags).is_ok());

    for (answers, problem) in [
        (json!({"running": "yes", "amps": "lots"}), "amps: \"lots\" is not a number"),
        (json!({"running": "maybe"}), "running: \"maybe\" is not one of its choices (yes, no)"),
        (json!({"running": "no", "ampz": 1}), "ampz: the form has no such question"),
    ] {
        let flags = ["amps", "running", "ampz"].map(|question| flag(question, "Because"));
        assert_eq!(fill(&form, answers).finish(&flags).unwrap_err()[0].to_string(), problem);
    }
}

#[test]
fn each_type_is_sent_in_one_form() {
    let form = form(
        "## survey
        | type | name | parameters
        | date | day
        | time | at
        | dateTime | when
        | geopoint | where
        | acknowledge | seen
        | acknowledge | unseen
        | select_one n | cells
        | select_one n | first
        | select_multiple n | some
        | range | score | start=0 end=1 step=0.25
        ## choices
        | list_name | name | label
        | n | 1 | Yes
        | n | 2 | Two",
    );
    let typed = json!({"day": "14 Mar 2027", "at": "2pm", "when": "14/3/2027 9:05", "seen": "true",
        "unseen": "false", "where": "33.9 S, 18.4 E", "cells": 2, "first": "true", "some": "2, 1 2", "score": "0,75"});
    let mut filled_form =
        FilledForm::new(form.clone(), serde_json::from_value(typed).unwrap(), context(2));
    let expected = json!({"day": "2027-03-14", "at": "14:00:00", "when": "2027-03-14T09:05:00+02:00",
        "seen": "OK", "where": "-33.9 18.4", "cells": "2", "first": "1", "some": ["1", "2"], "score": 0.75});
    assert_eq!(sent(&filled_form), expected);
    assert_eq!(sent(&fill(&form, expected.clone())), expected);
    assert_eq!(form.check_shape(&filled_form.finish(&[]).unwrap().answers, |_| None), Ok(()));

    filled_form.set("score", "0.3".into());
    filled_form.set("where", "91 0".into());
    filled_form.set("when", "2027-03-14".into());
    let causes: Vec<_> =
        filled_form.finish(&[]).unwrap_err().into_iter().map(|it| it.cause).collect();
    assert!(matches!(&*causes, [Cause::Date(_), Cause::Position(_), Cause::Constraint(_)]));
}

#[test]
fn a_default_stands_until_it_is_typed_over_or_cleared() {
    let form = form(
        "## survey
        | type | name | default | bind::esri:fieldType
        | integer | cells
        | decimal | volts | ${cells} * 3.7
        | text | owner | O'Neil (site)
        | dateTime | arrived | now()
        | start | start
        | end | end
        | username | user",
    );
    let mut filled_form = fill(&form, json!({}));
    for (cells, volts) in [("1", json!(3.7)), ("12", json!(44.4))] {
        filled_form.set("cells", cells.into());
        assert_eq!(sent(&filled_form)["volts"], volts);
    }
    assert_eq!(sent(&filled_form)["owner"], "O'Neil (site)");
    filled_form.set("volts", "40".into());
    filled_form.set("owner", "".into());
    filled_form.set("cells", "3".into());
    let later = FilledForm::new(form, filled_form.typed().clone(), context(-1));
    assert_eq!(
        sent(&later),
        json!({"cells": 3, "volts": 40, "arrived": "2027-03-15T09:30:00+00:00", "user": "Amara",
            "start": "2027-03-15T09:00:00+00:00", "end": "2027-03-15T09:30:00-01:00"})
    );
}

#[test]
fn a_calculation_can_be_typed_over_unless_it_is_read_only() {
    let form = form(
        "## survey
        | type | name | calculation | read_only | trigger
        | integer | a
        | decimal | free | ${a} div 3
        | decimal | fixed | ${free} * 3 | yes
        | integer | reset | ${a} + 1 | | ${a}",
    );
    assert_eq!(sent(&fill(&form, json!({}))), json!({}));
    let report = sent(&fill(&form, json!({"a": 1, "fixed": 99})));
    assert_eq!(report, json!({"a": 1, "free": 0.333333333333333, "fixed": 1, "reset": 2}));

    // In a correction, what was calculated goes on following its inputs.
    let mut filled_form = fill(&form, report);
    filled_form.set("reset", "50".into());
    filled_form.set("a", "6".into());
    assert_eq!(sent(&filled_form), json!({"a": 6, "free": 2, "fixed": 6, "reset": 7}));
    filled_form.set("free", "5".into());
    filled_form.set("reset", "50".into());
    assert_eq!(sent(&reopened(&filled_form)), json!({"a": 6, "free": 5, "fixed": 15, "reset": 50}));
}

#[test]
fn rows_see_their_own_answers_and_the_form_sees_them_all() {
    let answers = json!({"units": [{"kw": 2, "fans": [{"blades": 3}, {"blades": 4}]}, {"kw": 5, "fans": [{"blades": 6}]}]});
    let report = sent(&fill(&form(UNITS), answers));
    assert_eq!(report["all_blades"], 13);
    assert_eq!(report["units"][0]["unit_blades"], 7);
    assert_eq!(
        report["units"][1],
        json!({"n": 2, "kw": 5, "so_far": 7, "fans": [{"blades": 6}], "unit_blades": 6})
    );
}

#[test]
fn removing_a_row_takes_its_flags_and_renumbers_the_rest() {
    let mut filled_form = fill(&form(UNITS), json!({}));
    assert_eq!(filled_form.rows()[0].role, Role::Repeat { rows: 0, can_add: true });
    let added: Vec<_> = (0..3).filter_map(|_| filled_form.add_row("units")).collect();
    assert_eq!(added, ["units[1]", "units[2]", "units[3]"]);
    assert!(
        filled_form.set("units[2]/kw", "5".into()) && !filled_form.set("units[4]/kw", "5".into())
    );
    let mut flags = vec![flag("units[1]/kw", "first"), flag("units[3]/kw", "third")];
    assert!(filled_form.remove_row("units[1]", &mut flags));
    assert_eq!(flags, [flag("units[2]/kw", "third")]);
    assert_eq!(problems(&filled_form), ["units[2]/kw: an answer is required"]);
    let rows = filled_form.rows();
    assert_eq!((&*rows[1].label, &*rows[1].text, rows[1].depth), ("Power of unit 1", "5", 1));
}

#[test]
fn a_count_sets_the_rows_and_loses_none_when_it_falls() {
    let form = form(
        "## survey
        | type | name | repeat_count
        | integer | count
        | begin repeat | cells | ${count}
        | decimal | volts
        | end repeat",
    );
    let mut filled_form = fill(&form, json!({"count": 2}));
    filled_form.set("cells[2]/volts", "3.6".into());
    assert_eq!(filled_form.add_row("cells"), None);
    filled_form.set("count", "1".into());
    assert_eq!(
        (sent(&filled_form)["cells"].clone(), filled_form.left_out()),
        (json!([{}]), vec!["cells[2]".into()])
    );
    filled_form.set("count", "2".into());
    assert_eq!(sent(&filled_form)["cells"], json!([{}, {"volts": 3.6}]));
    filled_form.set("count", "2000000000".into());
    assert_eq!(problems(&filled_form), ["cells: has more rows than a report can hold"]);
}

#[test]
fn a_rule_that_would_take_for_ever_stops_the_report_and_not_the_terminal() {
    let form = form(
        "## survey
        | type | name | repeat_count | calculation
        | begin repeat | r | 1000
        | calculate | x | | count(${r}[count(${r}[count(${r}) > 0]) > 0])
        | end repeat",
    );
    assert_eq!(fill(&form, json!({})).finish(&[]).unwrap_err()[0].cause, Cause::TooMuchWork);
}

#[test]
fn a_filter_narrows_the_choices_and_catches_one_made_earlier() {
    let form = form(
        "## survey
        | type | name | label::English | label::Deutsch | choice_filter
        | text | make | Make | Marke
        | select_one models or_other | model | ${make} model | Modell von ${make} | maker = ${make}
        ## choices
        | list_name | name | label::English | label::Deutsch | Maker
        | models | s | Small | Klein | Acme
        | models | l | Large | Groß | Bolt",
    );
    let mut filled_form = fill(&form, json!({"make": "Acme", "model": "s"}));
    assert_eq!(filled_form.rows()[1].label, "Acme model");
    filled_form.set_language(Some("Deutsch".into()));
    let row = filled_form.rows().remove(1);
    let offered: Vec<_> = row.choices.iter().map(|it| (&*it.label, it.chosen)).collect();
    assert_eq!(
        (&*row.label, &*offered),
        ("Modell von Acme", &[("Klein", true), ("Other", false)][..])
    );
    filled_form.set("make", "Bolt".into());
    assert_eq!(filled_form.rows()[1].problem, Some(Cause::NotOffered("s".into())));
    filled_form.set("model", "other".into());
    assert_eq!(paths(&filled_form), ["make", "model", "model_other"]);
}

#[test]
fn a_visit_with_no_access_claims_no_default() {
    let form = form(
        "## survey
        | type | name | required | default
        | text | state | yes | good
        | integer | floor | yes
        | integer | doors
        | integer | keys",
    );
    let answers = fill(&form, json!({"doors": "x", "keys": "2"})).finish_unasked().answers;
    assert_eq!(serde_json::to_value(answers).unwrap(), json!({"keys": 2}));
}

#[test]
fn a_visit_with_no_access_claims_no_default_in_a_row_either() {
    let form = form(
        "## survey
        | type | name | default | repeat_count
        | integer | count
        | begin repeat | doors | | ${count}
        | text | state | good
        | text | colour
        | end repeat
        | begin repeat | keys
        | text | cut | worn
        | end repeat",
    );
    let typed = json!({"count": "3", "doors": [{"colour": "red"}, {"state": "bad"}], "keys": [{}]});
    let answers = fill(&form, typed).finish_unasked().answers;
    let doors = json!([{"colour": "red"}, {"state": "bad"}, {}]);
    assert_eq!(serde_json::to_value(answers).unwrap(), json!({"count": 3, "doors": doors}));
}

#[test]
fn a_choice_that_has_left_the_form_keeps_no_other_answer_from_a_new_visit() {
    let form = form(
        "## survey
        | type | name
        | begin repeat | units
        | text | serial
        | select_one gas | gas
        | end repeat
        ## choices
        | list_name | name | label
        | gas | r32 | R32",
    );
    let earlier = json!({"units": [{"serial": "A", "gas": "r22"}, {"serial": "B", "gas": "r32"}]});
    let start = form.starting_from(&serde_json::from_value(earlier).unwrap());
    let kept = json!({"units": [{"serial": "A"}, {"serial": "B", "gas": "r32"}]});
    assert_eq!(serde_json::to_value(start).unwrap(), kept);
}

#[test]
fn an_answer_that_looks_like_a_files_id_does_not_hold_a_draft_on_its_old_form() {
    let old = form("## survey\n| type | name | label\n| barcode | tag | Tag");
    let new = form("## survey\n| type | name | label\n| text | serial | Serial");
    let tag = Uuid::from_u128(7).to_string();
    let answers = [("tag".into(), Answer::Text(tag.clone()))].into();
    let blank = Draft::blank(Uuid::nil().into(), Uuid::nil().into(), context(0).now);
    let moved = Draft { answers, ..blank }.carried_over(&old, &new, None).unwrap();
    assert!(moved.notes.ends_with(&format!("Tag: {tag}")), "{}", moved.notes);
}

#[test]
fn a_rule_that_cannot_be_read_is_said_and_can_be_flagged() {
    let items = json!([{"name": "a", "type": "text", "relevant": "newer()"}]);
    let form = json!({"id": "1", "name": "n", "title": "T", "items": items});
    let filled_form =
        fill(&serde_json::from_value::<Form>(form).unwrap().into(), json!({"a": "x"}));
    assert!(matches!(filled_form.rows()[0].problem, Some(Cause::BrokenRule(_))));
    assert_eq!(filled_form.finish(&[flag("a", "Old terminal")]).unwrap().answers["a"], "x".into());
}

#[test]
fn the_shape_check_names_the_answer_that_does_not_fit() {
    let (picture, other) = (FileId(Uuid::from_u128(1)), FileId(Uuid::from_u128(2)));
    let types = |id| {
        [(picture, MediaType::Png), (other, MediaType::Pdf)]
            .iter()
            .find(|it| it.0 == id)
            .map(|it| it.1)
    };
    let form = form(UNITS);
    let check = |answers| form.check_shape(&serde_json::from_value(answers).unwrap(), types);
    assert_eq!(
        check(json!({"units": [{"plate": [picture], "fans": []}], "all_blades": "x"})),
        Ok(())
    );
    for (row, error) in [
        (json!({"kw": "2"}), "units[1]/kw: the answer is of the wrong type"),
        (json!({"blades": 2}), "units[1]/blades: the form has no such question"),
        (json!({"fans": [{"blades": 2.5}]}), "units[1]/fans[1]/blades: not a whole number"),
        (json!({"plate": [other]}), "units[1]/plate: not a picture"),
        (json!({"plate": ["x"]}), "units[1]/plate: names a file that is not in the report"),
    ] {
        assert_eq!(check(json!({"units": [row]})).unwrap_err().to_string(), error);
    }
}

#[test]
fn a_transcript_has_what_was_answered_or_flagged_in_the_forms_order() {
    let answers =
        serde_json::from_value(json!({"serial": "007", "running": "yes", "double": 1, "extra": 3}));
    let lines = form(VISIT).transcript(&answers.unwrap(), &[flag("amps", "No clamp")], None);
    let shown =
        lines.iter().map(|it| format!("{} {}: {} {:?}", it.depth, it.label, it.value, it.flag));
    assert_eq!(
        shown.collect::<Vec<_>>(),
        [
            "0 Running: Yes None",
            "0 Under load:  None",
            "1 Current:  Some(\"No clamp\")",
            "1 Serial: 007 None",
            "0 extra: 3 None"
        ]
    );
}
