//! The JSON that `jobsheet report --file` reads.

use jobsheet::common::Time;
use jobsheet::formats::ReportFile;
use jobsheet::forms::FilledForm;
use jobsheet::work::{Draft, Outcome};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::forms::{context, form, sent};

const FORM: &str = "## survey
    | type | name | default
    | text | firmware
    | text | serial
    | integer | starts | 5
    | acknowledge | safe
    | select_multiple n | faults
    | begin group | before
    | decimal | volts
    | end group
    | begin group | after
    | decimal | volts
    | end group
    | begin repeat | units
    | decimal | kw
    | end repeat
    ## choices
    | list_name | name
    | n | 1
    | n | 2";

fn read(bytes: impl AsRef<[u8]>) -> (Draft, Value) {
    let form = form(FORM);
    let mut draft = Draft::blank(Uuid::nil().into(), Uuid::nil().into(), Time::default());
    ReportFile::read(bytes.as_ref()).unwrap().ungroup(&form).unwrap().fill(&mut draft);
    let answers = sent(&FilledForm::new(form, draft.answers.clone(), context(0)));
    (draft, answers)
}

#[test]
fn json_values_are_taken_where_their_meaning_is_plain() {
    let text = r#"{"outcome": "Needs return", "notes": null, "answers": {
        "firmware": 1.10, "serial": 1234567890123456789012345, "starts": null, "safe": true,
        "faults": [2, "1"], "before": {"volts": 2.315e2}, "after/volts": "١٢٫٥", "units": {"kw": 4}},
        "parts": [{"sku": 4174, "name": "Pipe", "quantity": "2,5"}]}"#;
    let utf16: Vec<u8> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let (draft, answers) = read(text);
    assert_eq!(read(utf16).0, draft);
    assert_eq!(draft.outcome, Some(Outcome::NeedsReturn));
    assert_eq!(json!(draft.parts), json!([{"sku": "4174", "name": "Pipe", "quantity": 2.5}]));
    assert_eq!(
        answers,
        json!({"firmware": "1.10", "serial": "1234567890123456789012345", "safe": "OK",
            "faults": ["1", "2"], "volts": 231.5, "after_volts": 12.5, "units": [{"kw": 4}]})
    );
}

#[test]
fn what_would_be_lost_or_guessed_is_refused() {
    let deep = format!(r#""answers": {}1{}"#, r#"{"a":"#.repeat(5000), "}".repeat(5000));
    for (rest, cause) in [
        (r#""note": "x""#, "unknown field `note`"),
        (r#""answers": {"a": 1, "a": 2}"#, "a is answered twice"),
        (r#""time": {"work": 5}"#, "unknown field `work`"),
        (
            r#""parts": [{"name": "Pipe", "quantity": "1,250"}]"#,
            "the quantity of Pipe: 1,250 could mean",
        ),
        (r#""parts": [{"name": "Pipe", "quantity": 0.12345678901234567891}]"#, "more digits"),
        (r#""time": {"work_minutes": 25.5}"#, "time.work_minutes: 25.5 is not a number of whole"),
        (r#""time": {"travel_minutes": -5}"#, "time.travel_minutes: -5 is not"),
        (r#""time": {"work_minutes": "long"}"#, "time.work_minutes: \"long\" is not a number"),
        (r#""time": {"work_minutes": [1]}"#, "time.work_minutes: it must be a single value"),
        (r#""notes": 5"#, "notes: invalid type"),
        (r#""parts": [{"quantity": 1}]"#, "parts[0]: missing field `name`"),
        (r#""sign_off": {"signed": {"name": 5}}"#, "sign_off.signed.name: invalid type"),
        (r#""flags": {"a": true}"#, "flags.a: the reason must be text"),
        (r#""flags": {"a": "x", "a": "y"}"#, "flags: a is answered twice"),
        (&deep, "nested too deeply"),
    ] {
        let text = format!(r#"{{"outcome": "completed", {rest}}}"#);
        let error = ReportFile::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn minutes_are_read_however_a_script_writes_them() {
    for written in ["25", "25.0", "25.000", "2.5e1", r#""25""#, r#"" ٢٥ ""#] {
        let time = format!(r#"{{"work_minutes": {written}, "travel_minutes": null}}"#);
        let time = read(format!(r#"{{"outcome": "completed", "time": {time}}}"#)).0.time.unwrap();
        assert_eq!((time.work_minutes, time.travel_minutes), (25, 0), "{written}");
    }
}
