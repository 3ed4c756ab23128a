//! Where choices come from: `search()`, GeoJSON and XML files, repeats and loops. And rankings.

use std::fs;
use std::sync::Arc;

use jobsheet::formats::{FormError, compile_form};
use jobsheet::forms::{FilledForm, Form};
use serde_json::json;

use super::{compile, fill, form, problems, sent};
use crate::support::workbook::{saved, xlsx};

const ASSETS: (&str, &str) = (
    "assets.csv",
    "Tag,Name,Site Code,sortby\nP-2,Feed pump,north,10\nF-1,Roof fan,north,9\nP-7,Sump PUMP,south,30\n",
);

fn with_files(markdown: &str, files: &[(&str, &str)]) -> Result<Arc<Form>, FormError> {
    let (folder, path) = saved(xlsx(markdown));
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    compile_form(&path, "test").map(|compiled| compiled.form.into())
}

fn offered(filled_form: &FilledForm, path: &str) -> Vec<String> {
    let row = filled_form.rows().into_iter().find(|row| row.path == path).unwrap();
    row.choices.into_iter().map(|choice| choice.label).collect()
}

fn searching(call: &str, value: &str, label: &str) -> Result<Arc<Form>, FormError> {
    let markdown = format!(
        "## survey
        | type | name | appearance
        | text | words
        | text | site
        | select_one found | asset | minimal {call} other(1)
        ## choices
        | list_name | name | label
        | found | {value} | {label}
        | found | 0 | Not listed"
    );
    with_files(&markdown, &[ASSETS])
}

#[test]
fn search_offers_the_rows_that_collect_would() {
    for (call, words, expected) in [
        ("search('assets')", "", &["Roof fan", "Feed pump", "Sump PUMP"][..]),
        ("search('assets', 'contains', 'name', ${words})", "Pump", &["Feed pump", "Sump PUMP"]),
        ("search('assets', 'startswith', 'tag, name', ${words})", "f", &["Roof fan", "Feed pump"]),
        ("search('assets.csv', 'endswith', 'tag', concat('-', ${words}))", "7", &["Sump PUMP"]),
        ("search('assets', 'matches', 'name', ${words})", "pump", &[]),
        ("search(‘assets’, ‘matches’, ‘name’, ${words})", "roof FAN", &["Roof fan"]),
        (
            "search('assets', 'contains', 'name', ${words}, 'site_code', ${site})",
            "pump",
            &["Feed pump"],
        ),
        ("search('assets', '', '', '', 'Site Code', 'south')", "", &["Sump PUMP"]),
    ] {
        let form = searching(call, "tag", "name").unwrap();
        let filled_form = fill(&form, json!({"words": words, "site": "north"}));
        assert_eq!(offered(&filled_form, "asset"), [expected, &["Not listed"]].concat(), "{call}");
    }
}

#[test]
fn a_searched_answer_is_the_value_column_and_must_be_on_offer() {
    let call = "search('assets', 'contains', 'name', ${words})";
    let form = searching(call, "tag", "name,site_code").unwrap();
    let filled_form = fill(&form, json!({"words": "fan", "asset": "F-1"}));
    assert_eq!(offered(&filled_form, "asset")[0], "Roof fan (Site Code: north)");
    assert_eq!(sent(&filled_form)["asset"], "F-1");
    assert!(
        problems(&fill(&form, json!({"words": "fan", "asset": "P-2"})))[0].contains("not offered")
    );

    let sites = searching("search('assets')", "site_code", "site_code").unwrap();
    assert_eq!(offered(&fill(&sites, json!({})), "asset"), ["north", "south", "Not listed"]);
}

#[test]
fn a_search_that_cannot_work_says_why() {
    for (call, cause) in [
        ("search('pumps')", "the file pumps.csv must lie beside the form"),
        ("search('assets', 'contains', 'make', ${words})", "a column \"make\""),
        ("search('assets', 'contains')", "1, 4 or 6 arguments"),
        ("search(${words})", "in quotes"),
        ("search('assets', 'contains', 'name', ${typo})", "no question named \"typo\""),
    ] {
        let error = searching(call, "tag", "name").unwrap_err().to_string();
        assert!(error.contains("survey, row 4") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_geojson_list_gives_ids_titles_properties_and_geometry() {
    let markdown = "## survey
        | type | name | choice_filter | calculation
        | select_one_from_file masts.geojson | mast | height > 10
        | calculate | place | | instance('masts')/root/item[id = ${mast}]/geometry
        | calculate | owner | | instance('masts')/root/item[id = ${mast}]/name";
    let masts = json!({"type": "FeatureCollection", "features": [
        {"type": "Feature", "id": 7, "geometry": {"type": "Point", "coordinates": [-0.12, 51.5]},
         "properties": {"title": "Hill", "height": 30, "name": "Grid Co"}},
        {"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [[[1, 2], [3, 4], [1, 2]]]},
         "properties": {"id": "yard", "height": 12}},
        {"type": "Feature", "id": "low", "geometry": null, "properties": {"height": 2}},
    ]});
    let form = with_files(markdown, &[("masts.geojson", &format!("\u{FEFF}{masts}"))]).unwrap();
    let filled_form = fill(&form, json!({"mast": "Hill"}));
    assert_eq!(offered(&filled_form, "mast"), ["Hill", "yard"]);
    assert_eq!(
        sent(&filled_form),
        json!({"mast": "7", "place": "51.5 -0.12 0 0", "owner": "Grid Co"})
    );
    assert_eq!(
        sent(&fill(&form, json!({"mast": "yard"}))),
        json!({"mast": "yard", "place": "2 1 0 0; 4 3 0 0; 2 1 0 0"})
    );

    for (text, cause) in [
        ("[]", "not a GeoJSON FeatureCollection"),
        (r#"{"features": [{"properties": {"code": 1}}]}"#, "put value=COLUMN in parameters"),
    ] {
        let error = with_files(markdown, &[("masts.geojson", text)]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_xml_list_is_offered_and_looked_up_in() {
    let markdown = "## survey
        | type | name | calculation
        | select_multiple_from_file gases.xml | used
        | calculate | gwp | instance('gases')/root/item[name = 'r32']/gwp";
    let gases =
        "<?xml version='1.0'?><root><item><name>r32</name><label>R-32</label><gwp>675</gwp></item>
        <item><label>Air &amp; dust</label><name>air</name></item></root>";
    let filled_form = fill(&with_files(markdown, &[("gases.xml", gases)]).unwrap(), json!({}));
    assert_eq!(offered(&filled_form, "used"), ["R-32", "Air & dust"]);
    assert_eq!(sent(&filled_form)["gwp"], "675");
}

#[test]
fn a_repeats_answers_are_choices_for_as_long_as_they_stand() {
    let form = form(
        "## survey
        | type | name | choice_filter
        | begin repeat | units
        | text | tag
        | integer | amps
        | end repeat
        | select_one ${tag} | worst | ${amps} > 5",
    );
    let units = json!([{"tag": "Fan 1", "amps": 9}, {"tag": "Fan 2", "amps": 2}, {"amps": 7}]);
    let mut filled_form = fill(&form, json!({"units": units, "worst": "Fan 1"}));
    assert_eq!(offered(&filled_form, "worst"), ["Fan 1"]);
    let answers = filled_form.finish(&[]).unwrap().answers;
    assert_eq!(
        (form.check_shape(&answers, |_| None), &answers["worst"]),
        (Ok(()), &"Fan 1".into())
    );
    filled_form.remove_row("units[1]", &mut Vec::new());
    assert!(problems(&filled_form)[0].contains("not offered"));

    let outside = compile("## survey\n| type | name\n| text | a\n| select_one ${a} | b");
    assert!(
        outside.unwrap_err().to_string().contains("row 3: ${a} must be a question in a repeat")
    );
}

#[test]
fn a_loop_asks_its_questions_for_each_choice_in_a_form_of_one_csv_file() {
    let text = "survey,,,,\n,type,name,label,constraint\n,begin loop over kinds,stock,Stock,\n\
        ,integer,held,How many %(label)s?,\n,integer,good,Working,. <= ../held\n,end loop,,,\n\
        choices,,,,\n,list_name,name,label\n,kinds,fan,fans\n,kinds,none,None\n,kinds,pump,pumps\n";
    let form = compile_form(&saved(text).1, "test").unwrap().form.into();
    let filled_form =
        fill(&form, json!({"fan_held": 5, "fan_good": 4, "pump_held": 1, "pump_good": 4}));
    let labels: Vec<_> = filled_form.rows().into_iter().map(|row| row.label).collect();
    assert_eq!(
        labels,
        ["Stock", "fans", "How many fans?", "Working", "pumps", "How many pumps?", "Working"]
    );
    assert_eq!(problems(&filled_form), ["pump_good: breaks the rule . <= ../pump_held"]);
}

#[test]
fn a_ranking_keeps_its_order_and_places_every_choice_once() {
    let form = form(
        "## survey
        | type | name | calculation
        | rank faults | order
        | calculate | first | selected-at(${order}, 0)
        ## choices
        | list_name | name | label
        | faults | leak | Leak
        | faults | noise | Noise
        | faults | rust | Rust",
    );
    for given in [json!(["rust", "Leak", "noise"]), json!("rust leak noise")] {
        let filled_form = fill(&form, json!({"order": given}));
        assert_eq!(
            sent(&filled_form),
            json!({"order": ["rust", "leak", "noise"], "first": "rust"})
        );
        assert_eq!(filled_form.rows()[0].display, "1. Rust, 2. Leak, 3. Noise");
    }
    for (given, problem) in [
        (json!(["rust", "leak"]), "order: rank them all: Noise has no place"),
        (json!(["rust", "rust", "leak"]), "order: \"rust\" is ranked twice"),
    ] {
        assert_eq!(problems(&fill(&form, json!({"order": given}))), [problem]);
    }
}

#[test]
fn two_questions_may_read_one_file_by_different_columns() {
    let markdown = "## survey
        | type | name | parameters
        | select_one_from_file assets.csv | by_tag | value=tag label=tag
        | select_one_from_file assets.csv | by_name | value=tag label=name";
    let filled_form = fill(&with_files(markdown, &[ASSETS]).unwrap(), json!({}));
    assert_eq!(offered(&filled_form, "by_tag")[0], "P-2");
    assert_eq!(offered(&filled_form, "by_name")[0], "Feed pump");
}

#[test]
fn a_lists_csv_file_may_have_titles_above_its_header() {
    let survey = "## survey
        | type | name | label
        | select_one_from_file sites.csv | site | Site";
    for (text, label) in [
        ("sep=;\nname;label\nn;North, upper\n", "North, upper"),
        ("Our sites,\n\nAs of March,\nname,label\nn,North\n", "North"),
        ("sep=,\nname\nNorth\n", "North"),
    ] {
        let form = with_files(survey, &[("sites.csv", text)]).unwrap();
        assert_eq!(offered(&fill(&form, json!({})), "site"), [label]);
    }
}

#[test]
fn a_form_of_one_csv_file_names_a_row_that_is_out_of_place() {
    let text = "survey\ntype,name,label\nselect_one yn,ok,OK\nchoices\nlist_name,name\nyn,yes\n";
    let refusal = compile_form(&saved(text).1, "test").unwrap_err();
    assert!(matches!(refusal, FormError::MisplacedRow(2)), "{refusal}");
}
