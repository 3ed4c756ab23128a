//! Form expressions: parsed, and then evaluated as each kind of rule.

use std::sync::Arc;

use jiff::tz::TimeZone;
use jobsheet::common::Time;
use jobsheet::forms::{Context, Expression, FilledForm, Form};
use serde_json::json;

use super::{Target, pieces};

const SEEDS: [&str; 8] = [
    "${n} * 2 + 1 div (3 mod -${n})",
    ". >= 0 and . <= 400 or ${t} != ''",
    "if(selected(${s}, 'a'), concat(${t}, \"é\"), jr:choice-name(${s}, '${s}'))",
    "regex(${t}, '^[A-Z]{2}-[0-9]+$')",
    "sum(${r}[x > 1]/x) + count(../r) + indexed-repeat(${x}, ${r}, 2)",
    "format-date(date(${d} + 30), '%Y-%m-%d %H:%M')",
    "instance('l')/root/item[name = current()/../s]/label",
    "round(pow(1.5, ${n}), -2) < int(substr('12345', 1, 3))",
];
pub const FUNCTIONS: &str = "true false not boolean boolean-from-string if coalesce once checklist \
    weighted-checklist string concat join substr substring substring-before substring-after \
    translate string-length normalize-space upper-case lower-case contains starts-with ends-with \
    regex uuid number int round floor ceiling abs pow sqrt exp exp10 log log10 sin cos tan asin \
    acos atan atan2 pi random sum min max count count-non-empty position indexed-repeat selected \
    selected-at count-selected jr:choice-name pulldata property version distance today now date \
    date-time decimal-date-time decimal-time format-date in-milliseconds digest base64-decode \
    extract-signed jr:itext randomize geofence area depend";
pub const VALUES: &str = "${n} ${t} ${s} ${d} ${r} ${x} ${g} . .. 0 -1 1 2 0.5 28 -29 4294967296 \
    79228162514264337593543950335 -9223372036854775808 0.0000000000000000000000000001 '' 'l' \
    'سلام' '9999-12-31' '0000-01-01T00:00:00+23:59' '%3%a%b%e%h%n%%' '(a*)*' 1e308 number('')";
const SIGNS: &str = "( ) [ ] , / // * + - = != < >= ' \" ${ } @ | div mod and or";

pub fn target() -> Target {
    let words = pieces([FUNCTIONS, VALUES, SIGNS].iter().flat_map(|words| words.split(' ')));
    Target { name: "expression", check, seeds: pieces(SEEDS), words }
}

pub fn check(input: &[u8]) -> bool {
    let source = String::from_utf8_lossy(input);
    let parses = source.parse::<Expression>().is_ok();
    if parses {
        evaluate(&source);
    }
    parses
}

fn evaluate(source: &str) {
    let dialect = if source.len().is_multiple_of(2) { "collect" } else { "survey123" };
    let form = json!({"id": "f", "name": "f", "title": "F", "dialect": dialect,
        "lists": {"l": [{"name": "a", "label": {"default": "A"}}]},
        "items": [
            {"name": "n", "type": "decimal"},
            {"name": "t", "type": "text"},
            {"name": "d", "type": "date"},
            {"name": "g", "type": "geopoint"},
            {"name": "s", "type": "select_multiple", "list": "l"},
            {"name": "r", "type": "repeat", "items": [
                {"name": "x", "type": "integer", "constraint": source}]},
            {"name": "c", "type": "calculate", "calculation": source},
            {"name": "when", "type": "date_time", "calculation": source},
            {"name": "pick", "type": "select_one", "list": "l", "choice_filter": source}]});
    let answers = json!({"n": 2.5, "t": "SN-44821", "d": "2027-01-31", "g": "51.5 -0.12",
        "s": ["a"], "r": [{"x": 1}, {"x": 7}]});
    let form: Arc<Form> = serde_json::from_value(form).unwrap();
    let (user, device, now) = ("amara".into(), "van".into(), Time::from_millis(1 << 40));
    let context = Context { user, device, started: now, now, zone: TimeZone::UTC };
    let filled_form = FilledForm::new(form, serde_json::from_value(answers).unwrap(), context);
    filled_form.rows();
    filled_form.finish_unasked();
}
