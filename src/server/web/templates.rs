//! The templates in `assets/office/`, which are built into the program.
//!
//! Every value is escaped, and loses any character that could reorder the text around it.

use std::io;
use std::sync::LazyLock;

use minijinja::{
    Environment, ErrorKind, Output, State, UndefinedBehavior, Value, escape_formatter,
};
use serde::de::DeserializeOwned;

use super::clock::Clock;
use super::reply::url_part;
use crate::common::Digest;
use crate::common::text::{harmless_lines, size};
use crate::server::Error;

/// The files of `assets/office/` with these names, each with its text.
macro_rules! office_files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../assets/office/", $name)))),*]
    };
}

const TEMPLATES: &[(&str, &str)] = office_files![
    "account.html",
    "board.html",
    "erasure.html",
    "forms.html",
    "import.html",
    "inbox.html",
    "job.html",
    "job_form.html",
    "jobs.html",
    "layout.html",
    "other_systems.html",
    "parts/card.html",
    "parts/forms.html",
    "parts/moving.html",
    "parts/report.html",
    "parts/settings.html",
    "parts/timeline.css",
    "recurring.html",
    "refused.html",
    "reports.html",
    "review.html",
    "review_entry.html",
    "settings.html",
    "sign_in.html",
    "stock.html",
    "technicians.html",
    "timesheets.html",
    "users.html",
    "welcome.html",
];

/// What pages load, as it is.
pub(super) const ASSETS: &[(&str, &str)] = office_files![
    "assets/board.css",
    "assets/customers.js",
    "assets/forms.js",
    "assets/icon.svg",
    "assets/keys.js",
    "assets/live.js",
    "assets/moving.js",
    "assets/office.css",
];

static ENGINE: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut engine = Environment::new();
    engine.set_loader(|name| {
        Ok(TEMPLATES.iter().find(|(known, _)| *known == name).map(|(_, text)| text.to_string()))
    });
    engine.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    engine.set_formatter(write_harmless);
    engine.add_global("assets_version", assets_version());
    engine.add_filter("url_part", |text: &str| url_part(text));
    engine.add_filter("size", |bytes| size(bytes).to_string());
    engine.add_filter("hours", |minutes: u64| match (minutes / 60, minutes % 60) {
        (0, minutes) => format!("{minutes} min"),
        (hours, minutes) => format!("{hours} h {minutes:02} min"),
    });
    engine.add_filter("moment", |state: &State, time: &str| in_words(state, time, Clock::moment));
    engine.add_filter("day", |state: &State, day: &str| in_words(state, day, Clock::day));
    engine.add_filter("ago", |state: &State, time: &str| in_words(state, time, Clock::ago));
    engine
});

pub(super) fn render(template: &str, values: Value) -> Result<String, Error> {
    let page = ENGINE.get_template(template).and_then(|template| template.render(values));
    Ok(page.map_err(io::Error::other)?)
}

/// It is part of each asset's address, so a browser may keep an asset for good.
fn assets_version() -> String {
    let all = String::from_iter(ASSETS.iter().chain(TEMPLATES).map(|(_, text)| *text));
    hex::encode(&Digest::of(all).0[..4])
}

fn write_harmless(
    out: &mut Output,
    state: &mut State,
    value: &Value,
) -> Result<(), minijinja::Error> {
    match value.as_str() {
        Some(text) if !value.is_safe() && !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) => {
            escape_formatter(out, state, &harmless_lines(text).into())
        }
        _ => escape_formatter(out, state, value),
    }
}

/// A time or a date as JSON has it, in the words of the page's clock.
fn in_words<T: DeserializeOwned>(
    state: &State,
    text: &str,
    word: fn(&Clock, T) -> String,
) -> Result<String, minijinja::Error> {
    let clock = state.lookup("clock");
    let clock = clock.as_ref().and_then(Value::downcast_object_ref::<Clock>);
    let value = serde_json::from_value(text.into()).ok();
    let worded = clock.zip(value).map(|(clock, value)| word(clock, value));
    worded.ok_or_else(|| minijinja::Error::new(ErrorKind::InvalidOperation, "that is no time"))
}
