//! Dates that are only a year or a month, and years of two digits.

use serde_json::{Value, json};

use super::{fill, form, problems, sent};

const FORM: &str = "## survey
    | type | name | appearance | default | constraint
    | date | day
    | date | year | year | 2001 | . <= today()
    | date | month | no-calendar month-year";

#[test]
fn a_year_or_a_month_is_sent_as_its_first_day_and_shown_as_it_was_asked() {
    let form = form(FORM);
    let years =
        [json!(1998), json!("١٩٩٨"), json!("98"), json!("1998-01-01"), json!("14 Mar 1998")];
    let months = ["1998-03", "3/1998", "Mar 1998", "march 98", "1998年3月"];
    for (year, month) in years.into_iter().zip(months) {
        let filled_form = fill(&form, json!({"year": year, "month": month}));
        assert_eq!(
            sent(&filled_form),
            json!({"year": "1998-01-01", "month": "1998-03-01"}),
            "{month}"
        );
        let shown: Vec<_> = filled_form.rows().into_iter().map(|row| row.display).collect();
        assert_eq!(shown, ["", "1998", "1998-03"]);
    }
    assert_eq!(fill(&form, json!({})).rows()[1].text, "2001");
}

#[test]
fn a_year_that_could_be_another_is_queried() {
    let form = form(FORM);
    for (question, typed, cause) in [
        ("day", "14/3/65", "could be in 1965 or 2065"),
        ("day", "14-Mar-72", "could be in 1972 or 2072"),
        ("day", "27-03-14", "could mean 2014-03-27 or 2027-03-14"),
        ("day", "0027-03-14", "is not a date"),
        ("day", "1998", "is not a date"),
        ("year", "65", "could be in 1965 or 2065"),
        ("year", "199", "is not a year"),
        ("year", "2028", "breaks the rule"),
        ("month", "3/65", "could be in 1965 or 2065"),
        ("month", "03/04", "is not a month"),
        ("month", "1998", "is not a month"),
        ("month", "1998-13", "is not a month"),
    ] {
        let found = problems(&fill(&form, Value::from_iter([(question, typed)])));
        assert!(found.concat().contains(cause), "{typed}: {found:?}");
    }
    for (typed, meant) in
        [("14/3/27", "2027-03-14"), ("14/3/98", "1998-03-14"), ("1965-03-14", "1965-03-14")]
    {
        assert_eq!(sent(&fill(&form, json!({"day": typed})))["day"], meant);
    }
}
