//! From a workbook to a form, or to all the reasons why not.

use std::fs;

use jobsheet::formats::{FormError, compile_form};
use jobsheet::forms::Kind;
use serde_json::json;

use super::{compile, fill, form, sent};
use crate::support::workbook::{saved, xlsx};

fn errors(markdown: &str) -> Vec<String> {
    match compile(markdown) {
        Err(FormError::Refused(errors)) => errors.iter().map(ToString::to_string).collect(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_fault_is_given_at_once_with_its_sheet_and_row() {
    let errors = errors(
        "## survey
        | type | name | relevant | calculation
        | slider | a
        | select_one nowhere | b
        |
        | text | c | ${typo} = 1
        | calculate | d | | ${a} +
        | text | c
        | text | two words
        | select_one sizes | e
        | calculate | f | | pulldata('assets', 'make', 'id', ${e})
        | end group
        | begin repeat | g
        ## choices
        | list_name | name | label
        | sizes | | Large",
    );
    let expected = [
        "choices, row 2: the choice has no name",
        "survey, row 2: the type \"slider\" is not supported",
        "survey, row 3: there is no list \"nowhere\" in the choices sheet, nor a file nowhere.csv beside the form",
        "survey, row 5: relevant: there is no question named \"typo\"",
        "survey, row 6: calculation: expected a value at the end",
        "survey, row 7: the name c is used twice in one group",
        "survey, row 8: the name \"two words\" has a space or a sign in it",
        "survey, row 10: there is no list \"assets\" in the choices sheet, nor a file assets.csv beside the form",
        "survey, row 11: it ends a group or repeat that never began",
        "survey, row 12: g begins here and never ends",
    ];
    assert_eq!(errors, expected);
}

#[test]
fn cycles_are_refused_by_name() {
    let errors = errors(
        "## survey
        | type | name | relevant | calculation
        | calculate | a | | ${b} + 1
        | calculate | b | | ${a} + 1
        | calculate | c | | ${c}
        | begin group | g | ${inner} = 1
        | integer | inner
        | end group",
    );
    assert_eq!(errors[0], "survey, row 3: calculation: it depends on itself: b -> a -> b");
    assert_eq!(errors[1], "survey, row 4: calculation: it depends on itself: c -> c");
    assert_eq!(errors[2], "survey, row 6: relevant: it depends on itself: inner -> g -> inner");
}

#[test]
fn absurd_nesting_is_refused_and_a_long_chain_is_not() {
    let nested = format!("## survey\n| type | name\n{}", "| begin group\n".repeat(500));
    assert_eq!(errors(&nested), ["survey, row 19: groups nest at most 16 deep"]);
    let links: String =
        (0..3000).map(|n| format!("| calculate | c{n} | ${{c{}}} + 1\n", n + 1)).collect();
    let chain = form(&format!("## survey\n| type | name | calculation\n{links}| integer | c3000"));
    assert_eq!(sent(&fill(&chain, json!({"c3000": 0})))["c0"], 3000);
}

#[test]
fn the_id_follows_the_content_and_not_its_spelling() {
    let clean = "## survey
        | type | name | label | required | constraint_message | read_only
        | select_one n | a | Température | yes
        | begin group | g
        | integer | b | Size < 5 | | Too big | yes
        | end group
        ## choices
        | list_name | name | label
        | n | 1 | One";
    let untidy = "## Notes
        | Ask the depot
        ## CHOICES
        | List Name | Name | Caption | who added it
        | unused | x | X
        | n | 1 | <b>One</b> | me
        ## Survey
        | Boiler check
        |
        | | bind::jr:constraintMsg | NAME | Type | Label | Required | readonly
        | | | a | Select One  n | **Tempe\u{301}rature** | TRUE
        | | | g | begin_group
        |
        | | Too big | b | int | Size\u{A0}&lt; 5 | no | true()
        | | | g | end_group";
    assert_eq!(form(untidy), form(clean));
    assert_ne!(form(&clean.replace("Too big", "Too large")).id, form(clean).id);
}

#[test]
fn what_only_changes_the_looks_is_ignored_with_a_warning() {
    let compiled = compile(
        "## survey
        | type | name | label | appearance | media::image | default
        | image | sign | By ${nobody} | signature
        | date | day | Day | no-calendar | calendar.png | someday
        | audit | audit",
    )
    .unwrap();
    assert_eq!(compiled.form.items[0].kind, Kind::Signature);
    assert_eq!(
        compiled.warnings.iter().map(|it| format!("{}: {}", it.row, it.cause)).collect::<Vec<_>>(),
        [
            "1: these appearances are ignored: no-calendar",
            "1: these columns are ignored: media::image",
            "2: there is no question named \"nobody\", so its text shows a gap",
            "3: the default is ignored: \"someday\" is not a date: write it as 2027-03-14",
            "4: a terminal does not record audit, so it stays empty",
        ]
    );
}

#[test]
fn a_name_used_in_two_groups_is_kept_apart() {
    let survey = "## survey
        | type | name | relevant
        | begin group | before
        | decimal | volts
        | end group
        | begin group | after
        | decimal | volts
        | end group";
    let names: Vec<_> = form(survey).all_items().map(|item| item.name.clone()).collect();
    assert_eq!(names, ["before", "volts", "after", "after_volts"]);
    let errors = errors(&format!("{survey}\n| text | why | ${{volts}} < 3"));
    assert_eq!(errors, ["survey, row 8: ${volts} could mean either of two questions: rename one"]);
}

#[test]
fn lists_come_from_files_beside_the_form_and_from_the_external_sheet() {
    let (folder, path) = saved(xlsx(
        "## survey
        | type | name | parameters | calculation | choice_filter
        | select_one_from_file pumps.csv | pump | value=Tag label=Site
        | calculate | rating | | pulldata('pumps', 'kW', 'Tag', ${pump}) * 2
        | select_one seals | seal
        | select_one_external seals | spare | | | pump = ${pump}
        ## choices
        | list_name | name
        | seals | old
        ## external_choices
        | list_name | name | pump
        | seals | new | P2",
    ));
    fs::create_dir(folder.path().join("media")).unwrap();
    fs::write(folder.path().join("media/pumps.csv"), "Tag;Site;kW\nP1;North;4\nP2;South;7.5\n")
        .unwrap();
    let form = compile_form(&path, "pumps").unwrap().form.into();
    let filled_form = fill(&form, json!({"pump": "P2", "seal": "old", "spare": "new"}));
    assert_eq!(
        (&*filled_form.rows()[0].display, &sent(&filled_form)["rating"]),
        ("South", &json!(15))
    );
}

#[test]
fn a_survey123_form_means_what_it_meant_there() {
    let form = form(
        r#"## survey
        | type | name | label | appearance | calculation | default | required | bind::esri:fieldType
        | text | inspector | Inspector | | pulldata("@property", 'name')
        | dateTime | began | Began
        | dateTime | ended | Ended | | | now()
        | decimal | hours | Hours | hidden | (${ended} - ${began}) div (1000*60*60) | | yes | esriFieldTypeDouble
        | date | due | Due | | date(today() + 14 * 86400000)
        | note | summary | Summary | | ${inspector} + ', ' + ${hours} + ' h' | | | null
        | hidden | source | | | | field
        | image | photo | Photo
        | decimal | bearing | Bearing | | pulldata("@exif", ${photo}, "GpsImgDirection")"#,
    );
    let report = sent(&fill(&form, json!({"began": "2027-03-15 08:00", "bearing": 90})));
    assert_eq!(report["summary"], "Amara, 1.5 h");
    assert_eq!((&report["due"], &report["source"]), (&json!("2027-03-29"), &json!("field")));
}

#[test]
fn a_file_that_is_no_form_is_told_so() {
    let error = |bytes: &[u8]| compile_form(&saved(bytes).1, "x").unwrap_err();
    assert!(matches!(error(b"number,title\n1,Pump\n"), FormError::NoSurvey));
    assert_eq!(error(b"").to_string(), "the file is empty");
    let whole = xlsx("## survey\n| type | name\n| text | a");
    assert!(error(&whole[..whole.len() / 2]).to_string().starts_with("the workbook is damaged"));
}

#[test]
fn a_path_to_a_name_that_two_groups_share_is_refused() {
    let errors = errors(
        "## survey
        | type | name | calculation
        | begin group | a
        | decimal | volts
        | end group
        | begin group | b
        | decimal | volts
        | calculate | twice | ../volts * 2
        | end group",
    );
    assert!(
        matches!(&errors[..], [only] if only.contains("either of two questions")),
        "{errors:?}"
    );
}

#[test]
fn the_types_of_early_xlsforms_are_understood() {
    let form = form("## survey\n| type | name\n| percentage | load\n| add date prompt | day");
    assert_eq!(form.items[1].kind, Kind::Date);
    assert_eq!(sent(&fill(&form, json!({"load": 100}))), json!({"load": 100}));
    assert!(fill(&form, json!({"load": 101})).finish(&[]).is_err());
}

#[test]
fn a_read_only_group_makes_its_questions_read_only() {
    let survey = "## survey
        | type | name | label | read_only
        | text | lock | Lock |
        | begin group | outer | Outer | ${lock} = 'all'
        | text | serial | Serial | ${lock} = 'serial'
        | begin group | inner | Inner | yes
        | text | model | Model |
        | end group
        | end group
        | text | notes | Notes |";
    let form = compile(survey).unwrap().form;
    let outer = &form.items[1];
    let serial = outer.items[0].read_only.as_deref();
    assert_eq!(serial, Some("(${lock} = 'serial') or (${lock} = 'all')"));
    assert_eq!(outer.items[1].items[0].read_only.as_deref(), Some("true()"));
    assert_eq!(form.items[2].read_only, None);
}

#[test]
fn a_part_of_xpath_that_forms_lack_is_named() {
    for (rule, cause) in [
        ("count(//a)", "cannot have //"),
        ("count(../*)", "cannot have *"),
        ("${a}/text()", "cannot have text()"),
        ("${a}[last()]", "write count("),
    ] {
        let refusal = rule.parse::<jobsheet::forms::Expression>().unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
