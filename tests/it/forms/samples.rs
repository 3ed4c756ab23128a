//! The forms that come with the program.

use std::fs;
use std::path::Path;

use jobsheet::formats::compile_form;

use crate::support::workbook::{saved, xlsx};

/// With `UPDATE_FORMS=1`, writes the workbooks anew.
#[test]
fn each_workbook_is_its_markdown_and_draws_no_warning() {
    for name in ["chiller_service", "safety_checklist", "installation"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/forms").join(name);
        let bytes = xlsx(&fs::read_to_string(path.with_extension("md")).unwrap());
        if std::env::var_os("UPDATE_FORMS").is_some() {
            fs::write(path.with_extension("xlsx"), &bytes).unwrap();
        }
        let written = compile_form(&saved(bytes).1, name).unwrap();
        assert_eq!(written.warnings, []);
        assert_eq!(compile_form(&path.with_extension("xlsx"), name).unwrap().form, written.form);
    }
}

#[test]
fn a_failed_check_opens_the_questions_about_faults() {
    let form = jobsheet::formats::sample_forms().unwrap().swap_remove(1).into();
    let mut filled_form = super::fill(&form, serde_json::json!({}));
    let checks: Vec<_> = filled_form.rows().into_iter().filter(|row| row.required).collect();
    assert_eq!(checks.len(), 20);
    checks.iter().for_each(|check| assert!(filled_form.set(&check.path, "pass".into())));
    assert_eq!(super::sent(&filled_form)["failed"], 0);
    filled_form.set("guards", "fail".into());
    let missing = ["fault_notes: an answer is required", "safe_to_run: an answer is required"];
    assert_eq!(super::problems(&filled_form), missing);
}
