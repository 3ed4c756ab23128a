//! The evaluator on Collect's forms, and on Survey123's where they differ.
//!
//! `tests/javarosa` compares it with Collect's own engine.

use std::sync::{Arc, LazyLock};

use jobsheet::forms::{AuthoringApp, Expression, FilledForm, Form, Item, Kind, SyntaxError};
use serde_json::json;

use super::{context, form};

static FORM: LazyLock<Arc<Form>> = LazyLock::new(|| {
    form(
        "## survey
        | type | name | relevant | calculation
        | integer | seven
        | decimal | blank
        | integer | hidden | false()
        | text | word
        | date | day
        | dateTime | then
        | time | noon
        | geopoint | here
        | select_multiple colours | paints
        | begin repeat | units
        | decimal | amps
        | text | tag | ${amps} > 2
        | end repeat
        | calculate | uses_hex | | instance('colours')/root/item[1]/hex
        ## choices
        | list_name | name | label | hex
        | colours | red | Red | f00
        | colours | sky blue | Sky | 8cf
        | colours | green | Green | 0f0",
    )
});

fn evaluate(source: &str, dialect: AuthoringApp, hours: i8) -> String {
    let mut form = Form { dialect, ..Form::clone(&FORM) };
    let calculation = Some(format!("concat('<', {source}, '>')"));
    form.items.push(Item {
        name: "it".into(),
        kind: Kind::Calculate,
        calculation,
        ..Item::default()
    });
    let answers = json!({
        "seven": 7, "hidden": 5, "word": "Pump 12", "day": "2027-03-01", "noon": "12:00",
        "then": "2027-03-15 06:30", "here": "51.5 -0.125 30 5", "paints": ["red", "sky blue"],
        "units": [{"amps": 1.5, "tag": "a"}, {"amps": 4, "tag": "b"}, {}, {"amps": 2.5, "tag": "c"}],
    });
    let filled_form =
        FilledForm::new(form.into(), serde_json::from_value(answers).unwrap(), context(hours));
    let answers = filled_form.finish(&[]).unwrap_or_else(|it| panic!("{source}: {it:?}")).answers;
    let text = answers["it"].text();
    text[1..text.len() - 1].into()
}

/// Each line is `expression => result`.
fn check_in(dialect: AuthoringApp, hours: i8, table: &str) {
    let wrong: Vec<_> = (table.lines())
        .map(|line| line.trim().rsplit_once(" =>").unwrap())
        .map(|(source, expected)| (source, expected.trim(), evaluate(source, dialect, hours)))
        .filter(|(_, expected, got)| expected != got)
        .collect();
    assert!(wrong.is_empty(), "(expression, expected, got): {wrong:#?}");
}

fn check(table: &str) {
    check_in(AuthoringApp::Collect, 0, table);
}

#[test]
fn arithmetic_is_exact_and_binds_as_in_xpath() {
    check(
        "0.1 + 0.2 => 0.3
        0.1 + 0.2 = 0.3 => true
        1.1 * 1.1 => 1.21
        1 div 3 => 0.333333333333333
        1 div 3 * 3 = 1 => true
        int(1 div 3 * 3) => 1
        2 + 3 * 4 - 6 div 2 => 11
        10 - 4 - 3 => 3
        2 * 3 + 4 * 5 = 26 and 1 < 2 => true
        true() or false() and false() => true
        --2 - -3 => 5
        ${seven}-1 => 6
        5 mod 2 => 1
        5 mod -2 => 1
        -5 mod 2 => -1
        1 div 0 => Infinity
        -1 div 0 => -Infinity
        0 div 0 => NaN
        1 div 0 > 1e20 => true
        .5 + 1e2 => 100.5
        'a' + 1 => NaN
        true() + true() => 2",
    );
}

#[test]
fn an_empty_or_hidden_answer_is_empty_text_and_no_number() {
    for name in ["blank", "hidden"] {
        check(
            &"${x} =>
            ${x} = '' => true
            ${x} != '' => false
            ${x} + 1 => NaN
            ${x} = 0 => false
            ${x} != 0 => true
            ${x} < 1 => false
            ${x} >= 0 => false
            ${x} = ${x} => true
            number(${x}) = number(${x}) => false
            not(${x}) => true
            string-length(${x}) => 0
            count-selected(${x}) => 0
            coalesce(${x}, 3) + 1 => 4
            coalesce(${x} * 2, 3) => 3
            round(${x}) => NaN
            date(${x}) =>
            format-date(${x}, '%Y') =>"
                .replace("${x}", &format!("${{{name}}}")),
        );
    }
}

#[test]
fn comparisons_convert_as_in_xpath() {
    check(
        "${seven} = '7' => true
        ${seven} = 7.0 => true
        '7.0' = 7 => true
        '7.0' = '7' => false
        '10' > '9' => true
        'b' > 'a' => false
        'Yes' = 'yes' => false
        'false' = true() => true
        0 = false() => true
        3 > 2 > 1 => false
        ${amps} = 4 => true
        ${amps} != 4 => true
        ${amps} > 4 => false
        boolean(0 div 0) => false
        boolean('0') => true
        boolean-from-string('1') => true
        boolean-from-string('TRUE') => true
        if(${seven} > 5, 'high', 'low') => high
        checklist(2, -1, 1, 0, 3) => true
        weighted-checklist(-1, 4, 1, 2, 0, 9, 1, 3) => false",
    );
}

#[test]
fn halves_round_up_and_int_cuts() {
    check(
        "round(2.5) => 3
        round(-2.5) => -2
        round(-2.51) => -3
        round(-0.4) => 0
        round(1.005, 2) => 1.01
        round(-1.005, 2) => -1
        round(1250, -2) => 1300
        round(2 div 3, 3) => 0.667
        int(2.9) => 2
        int(-2.9) => -2
        floor(-2.1) => -3
        ceiling(2.1) => 3
        abs(-4.5) => 4.5
        pow(1.1, 2) => 1.21
        pow(2, -2) => 0.25
        pow(9, 0.5) => 3
        sqrt(2.25) => 1.5
        sqrt(-1) => NaN
        exp10(3) + log10(1000) + log(exp(2)) => 1005
        round(pi(), 5) => 3.14159
        round(sin(pi() div 6) + cos(0) + atan2(1, 1) * 4 div pi(), 9) => 2.5",
    );
}

#[test]
fn text_is_counted_in_characters() {
    check(
        r#"string-length('سلام é') => 6
        substr('hello', 1, 3) => el
        substr('hello', -2) => lo
        substr('hello', 3, 99) => lo
        substring('12345', 1.5, 2.6) => 234
        substring('12345', 0, 3) => 12
        substring-before(${word}, ' ') => Pump
        substring-after('1999/04/01', '/') => 04/01
        substring-before('abc', 'x') =>
        translate('--aaa--', 'abc-', 'ABC') => AAA
        normalize-space('  a   b ') => a b
        concat(${word}, "'s ", 1.50) => Pump 12's 1.5
        concat(‘a’, “b”) => ab
        contains(${word}, 'mp') and starts-with(${word}, 'P') and ends-with(${word}, '2') => true
        regex(${word}, '[0-9]+') => false
        regex('ab', 'a|ab') => true
        regex('Pump 12', '^(?=.*\d)(?!.*@)\p{Upper}.+$') => true
        regex('Pump', '^(?=.*\d).+$') => false
        digest('abc', 'MD5', 'hex') => 900150983cd24fb0d6963f7d28e17f72
        base64-decode('UHVtcA==') => Pump
        regex(${word}, '^[0-9]+$') => false
        regex(${word}, concat('^P', '.*2$')) => true
        regex('a.b-c@d.org', '^[\w-\.]{1,255}@([\w-]+\.)+\w{2,4}$') => true
        regex('٣', '\d') => false
        string-length(uuid()) => 36"#,
    );
}

#[test]
fn dates_are_days_since_1970() {
    check(
        "today() => 2027-03-15
        now() => 2027-03-15
        format-date-time(now(), '%H:%M') => 09:30
        number('1970-01-02') => 1
        decimal-date-time('1970-01-02T14:00:00+02:00') => 1.5
        decimal-time('18:00:00') => 0.75
        date(0) => 1970-01-01
        date(-1) => 1969-12-31
        date('2027-02-30') =>
        date(date('2028-02-28') + 1) => 2028-02-29
        format-date(${day}, '%Y %y %m %n %b %d %e %a') => 2027 27 03 3 Mar 01 1 Mon
        format-date-time(${then}, '%H %h:%M:%S.%3 100%% %q') => 06 6:30:00.000 100% %q",
    );
}

#[test]
fn date_arithmetic_is_the_same_in_every_zone() {
    for hours in [-11, 0, 13] {
        check_in(
            AuthoringApp::Collect,
            hours,
            "today() - ${day} => 14
            now() - ${then} => 0
            format-date(today() + 30, '%Y-%m-%d') => 2027-04-14
            date(decimal-date-time(${day}) + 7) => 2027-03-08
            (decimal-date-time(now()) - decimal-date-time(${then})) * 24 => 3
            ${noon} > '09:00:00' => true",
        );
        check_in(
            AuthoringApp::Survey123,
            hours,
            "today() - ${day} => 14
            ${day} < today() and today() <= now() and now() < today() + 1 => true
            date(today() + 30) => 2027-04-14
            date(now()) = today() => true
            date(now() + 0.25) => 2027-03-15
            (now() - ${then}) * 24 => 3
            format-date-time(date-time(decimal-date-time(${then}) + 0.5), '%e %H:%M') => 15 18:30
            decimal-time(${noon}) => 0.5
            ${noon} > '09:00:00' => true
            in-milliseconds((now() - ${then}) div 60000) => 180
            format-date(in-milliseconds(date(${then} + 3600000)), '%H:%M') => 07:30",
        );
    }
}

#[test]
fn repeats_choices_and_tables_can_be_looked_into() {
    check(
        "count(${units}) => 4
        count(${tag}) => 2
        count-non-empty(${amps}) => 3
        sum(${amps}) => 8
        min(${amps}) => 1.5
        max(${amps}, ${seven}) => 7
        max(${blank}) => NaN
        join(', ', ${amps}[. > 2]) => 4, 2.5
        sum(${units}[tag = 'b']/amps) => 4
        /data/units[position() = 2]/amps => 4
        ${units}[4]/tag => c
        ../seven => 7
        indexed-repeat(${amps}, ${units}, 2) => 4
        indexed-repeat(${amps}, ${units}, 9) =>
        selected(${paints}, 'sky blue') => true
        selected(${paints}, 'sky') => false
        selected('a b', 'b') => true
        count-selected(${paints}) => 2
        selected-at('a b', 1) => b
        selected-at('a b', -1) =>
        jr:choice-name('green', '${paints}') => Green
        instance('colours')/root/item[name = selected-at(${paints}, 0)]/hex => f00
        pulldata('colours', 'label', 'hex', '0F0') => Green
        jr:itext(instance('colours')/root/item[hex = '8cf']/itextId) => Sky
        jr:itext('colours-2') => Green
        jr:itext('colours-3') =>
        join(', ', ${tag}) => b, c
        geofence('0.5 0.5', '0 0; 0 1; 1 1; 1 0') => true
        geofence('0.5 1.5', '0 0; 0 1; 1 1; 1 0') => false
        round(distance('0 0; 0 1')) => 111319
        round(area('0 0; 0 0.001; 0.001 0.001; 0.001 0')) => 12392",
    );
}

#[test]
fn survey123s_own_spellings_are_understood() {
    check_in(
        AuthoringApp::Survey123,
        0,
        r#"regex(${word}, '[0-9]+') => true
        regex(${word}, '^(?!x)P') => true
        regex(${word}, '^(?!x)u') => false
        now() => 2027-03-15T09:30:00+00:00
        pulldata("@property", 'username') => Amara
        pulldata("@property", 'deviceid') => van-12
        pulldata("@geopoint", ${here}, "x") => -0.125
        pulldata("@geopoint", ${here}, "horizontalAccuracy") => 5
        pulldata("@json", '{"a": [{"b": 2}]}', "a[0].b") => 2
        ${word} + ' of ' + ${seven} => Pump 12 of 7
        ${blank} != null => false
        if(${seven} = 7, true, false) => true"#,
    );
}

#[test]
fn a_syntax_error_says_what_was_expected_and_where() {
    for (source, message) in [
        ("${a} +", "expected a value at the end"),
        ("${a} / 2", "expected a name after / (to divide, write div) at \"2\""),
        ("if(1, 2", "expected a comma or a closing bracket at the end"),
        ("'open", "expected a closing quote for the text at \"'open\""),
        ("1 2", "expected an operator at \"2\""),
        ("1.2.3", "expected a number at \"1.2.3\""),
        ("if(1, 2)", "if() cannot take 2 arguments"),
        ("lookup('a', 'b')", "the function lookup() is not supported"),
        ("pulldata('@javascript', 'a.js', 'f')", "pulldata(\"@javascript\") is not supported"),
    ] {
        assert_eq!(source.parse::<Expression>().unwrap_err().to_string(), message);
    }
}

#[test]
fn depth_and_length_are_bounded_above_what_forms_need() {
    let ladder = |rungs| format!("{}0{}", "if(${seven} = 1, 1, ".repeat(rungs), ")".repeat(rungs));
    assert_eq!(evaluate(&ladder(95), AuthoringApp::Collect, 0), "0");
    assert_eq!(evaluate(&vec!["1"; 10_000].join("+"), AuthoringApp::Collect, 0), "10000");
    assert_eq!(ladder(100).parse::<Expression>().unwrap_err(), SyntaxError::TooDeep);
    assert_eq!("1+".repeat(20_000).parse::<Expression>().unwrap_err(), SyntaxError::TooLong);
}
