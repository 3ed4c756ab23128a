//! Forms: compiling them, their rules, and filling them in.

mod compiling;
mod dialects;
mod expressions;
mod filling;
mod labels;
mod lists;
pub mod pictures;
mod samples;
mod typing;
mod years;

use std::sync::Arc;

use jiff::tz::{Offset, TimeZone};
use jobsheet::common::Time;
use jobsheet::formats::{Compiled, FormError, compile_form};
use jobsheet::forms::{Context, FilledForm, Form};
use serde_json::Value;

use crate::support::workbook::{saved, xlsx};

fn compile(markdown: &str) -> Result<Compiled, FormError> {
    compile_form(&saved(xlsx(markdown)).1, "test")
}

pub fn form(markdown: &str) -> Arc<Form> {
    compile(markdown).unwrap_or_else(|error| panic!("{error}")).form.into()
}

/// Half past nine on Monday 15 March 2027, `hours` east of Greenwich, half an hour into a report.
pub fn context(hours: i8) -> Context {
    let zone = TimeZone::fixed(Offset::constant(hours));
    let at = |minute| {
        Time(zone.to_timestamp(jiff::civil::date(2027, 3, 15).at(9, minute, 0, 0)).unwrap())
    };
    Context { user: "Amara".into(), device: "van-12".into(), started: at(0), now: at(30), zone }
}

fn fill(form: &Arc<Form>, answers: Value) -> FilledForm {
    FilledForm::new(form.clone(), serde_json::from_value(answers).unwrap(), context(0))
}

/// The answers as they would be sent.
pub fn sent(filled_form: &FilledForm) -> Value {
    serde_json::to_value(filled_form.finish(&[]).unwrap().answers).unwrap()
}

fn problems(filled_form: &FilledForm) -> Vec<String> {
    filled_form.finish(&[]).err().iter().flatten().map(ToString::to_string).collect()
}
