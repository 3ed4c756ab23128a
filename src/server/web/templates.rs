//! The templates in `assets/office/`, which are built into the program.
//!
//! Every value is escaped, and loses any character that could reorder the text around it. Words
//! come from the catalogues, through `formats::add_wording`.

use std::io;
use std::sync::LazyLock;

use minijinja::{Environment, ErrorKind, HtmlEscape, State, UndefinedBehavior, Value};
use serde::de::DeserializeOwned;

use super::clock::Clock;
use super::reply::url_part;
use crate::common::Digest;
use crate::common::text::{harmless, size};
use crate::formats::add_wording;
use crate::language::{Language, Phrase};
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
    "assets/digits.js",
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
    add_wording(&mut engine);
    engine.add_function("link", link);
    engine.add_function("code", code);
    engine.add_global("languages", Vec::from_iter(Language::all()));
    engine.add_global("assets_version", assets_version());
    engine.add_filter("url_part", |text: &str| url_part(text));
    engine.add_filter("size", |bytes| Value::from(size(bytes)));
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

/// A link, as a value of a phrase. Its words are another phrase, or users' text.
fn link(path: &str, words: &Value) -> Value {
    let text = words.to_string();
    let words =
        if words.is_safe() { text } else { format!("<bdi>{}</bdi>", HtmlEscape(&harmless(&text))) };
    Value::from_safe_string(format!("<a href=\"{}\">{words}</a>", HtmlEscape(path)))
}

/// A command or a path, as a value of a phrase.
fn code(text: &str) -> Value {
    Value::from_safe_string(format!("<code dir=\"ltr\">{}</code>", HtmlEscape(&harmless(text))))
}

/// A time or a date as JSON has it, in the words of the page's clock.
fn in_words<T: DeserializeOwned>(
    state: &State,
    text: &str,
    word: fn(&Clock, T) -> Phrase,
) -> Result<Value, minijinja::Error> {
    let clock = state.lookup("clock");
    let clock = clock.as_ref().and_then(Value::downcast_object_ref::<Clock>);
    let value = serde_json::from_value(text.into()).ok();
    let worded = clock.zip(value).map(|(clock, value)| word(clock, value).into());
    worded.ok_or_else(|| minijinja::Error::new(ErrorKind::InvalidOperation, "that is no time"))
}
