//! Lets a template say phrases, in the language that it is given as `language`.
//!
//! In HTML every value is escaped, and each value of a phrase is a `<bdi>`, so that it cannot
//! reorder the words around it. In plain text nothing is added.

use std::sync::Arc;

use minijinja::value::{Kwargs, Object, ObjectRepr};
use minijinja::{
    AutoEscape, Environment, Error, HtmlEscape, Output, State, Value, escape_formatter,
};

use crate::common::text::{harmless, harmless_lines};
use crate::language::direction::{
    BEGIN_ISOLATE, END_ISOLATE, RIGHT_TO_LEFT_MARK, has_right_to_left,
};
use crate::language::{Language, Phrase, ToPhrase, phrase};

const BEGIN: &str = "<bdi>";
const BEGIN_RIGHT_TO_LEFT: &str = "<bdi dir=\"rtl\">";
const END: &str = "</bdi>";
/// Stands on both sides of a value's name, while the words around the value are escaped.
const PLACEHOLDER: char = '\u{FFFC}';

/// Adds the function `say`, and the filters `plain`, `listed` and `hours`.
pub fn add_wording(engine: &mut Environment<'_>) {
    engine.set_formatter(write);
    engine.add_function("say", say);
    engine.add_filter("plain", plain);
    engine.add_filter("listed", listed);
    engine.add_filter("hours", |minutes: u64| Value::from(hours(minutes)));
}

impl Object for Phrase {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn is_true(self: &Arc<Self>) -> bool {
        !self.is_empty()
    }
}

impl From<Phrase> for Value {
    fn from(phrase: Phrase) -> Self {
        Self::from_object(phrase)
    }
}

impl Object for Language {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match key.as_str()? {
            "code" => Some(self.code().into()),
            "name" => Some(self.name().into()),
            "direction" => Some(self.direction().to_string().into()),
            _ => None,
        }
    }
}

impl From<Language> for Value {
    fn from(language: Language) -> Self {
        Self::from_object(language)
    }
}

fn language_of(state: &State) -> Language {
    let value = state.lookup("language");
    value.as_ref().and_then(Value::downcast_object_ref).copied().unwrap_or_default()
}

fn is_html(state: &State) -> bool {
    *state.auto_escape() == AutoEscape::Html
}

fn write(out: &mut Output, state: &mut State, value: &Value) -> Result<(), Error> {
    let is_ascii = |text: &str| text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    let is_ready = match value.as_str() {
        Some(text) => value.is_safe() || is_ascii(text),
        None => value.downcast_object_ref::<Phrase>().is_none(),
    };
    if is_ready {
        return escape_formatter(out, state, value);
    }
    Ok(out.write_str(&written(state, value))?)
}

/// A value as the template's output holds it, with no character that could reorder what follows.
fn written(state: &State, value: &Value) -> String {
    if value.is_safe() {
        return value.to_string();
    }
    match (value.downcast_object_ref::<Phrase>(), is_html(state)) {
        (Some(phrase), true) => marks_as_elements(&language_of(state).say(phrase)),
        (Some(phrase), false) => harmless_lines(&language_of(state).write(phrase)),
        (None, true) => HtmlEscape(&harmless_lines(&value.to_string())).to_string(),
        (None, false) => harmless_lines(&value.to_string()),
    }
}

/// The message `id`. A whole number among its values can choose a plural form.
fn say(state: &State, id: String, values: Kwargs) -> Result<Value, Error> {
    let mut message = Phrase::message(id);
    for name in values.args() {
        let value: Value = values.get(name)?;
        let argument = match value.as_i64().filter(|_| value.is_integer()) {
            Some(number) => number.to_phrase(),
            None => format!("{PLACEHOLDER}{name}{PLACEHOLDER}").into(),
        };
        message = message.with(name.to_owned(), argument);
    }
    let mut said = String::new();
    for (index, piece) in language_of(state).write(&message).split(PLACEHOLDER).enumerate() {
        let is_name = index % 2 == 1;
        let value = if is_name { values.get(piece)? } else { Value::from(piece) };
        if is_name && is_html(state) && !value.is_safe() {
            said.extend([BEGIN, &written(state, &value), END]);
        } else {
            said += &written(state, &value);
        }
    }
    Ok(Value::from_safe_string(said))
}

/// For an attribute, a title or an option, which can hold no elements.
fn plain(state: &State, value: &Value) -> Value {
    let html = written(state, value);
    let [begin, end] = if has_right_to_left(&html) {
        [BEGIN_ISOLATE, END_ISOLATE].map(String::from)
    } else {
        Default::default()
    };
    let html = html.replace(BEGIN_RIGHT_TO_LEFT, &format!("{begin}{RIGHT_TO_LEFT_MARK}"));
    Value::from_safe_string(html.replace(BEGIN, &begin).replace(END, &end))
}

fn listed(values: Vec<Value>) -> Value {
    let phrase = |value: &Value| match value.downcast_object_ref::<Phrase>() {
        Some(phrase) => phrase.clone(),
        None => value.to_string().into(),
    };
    Phrase::listed(values.iter().map(phrase)).into()
}

pub(super) fn hours(minutes: u64) -> Phrase {
    match (minutes / 60, minutes % 60) {
        (0, minutes) => phrase!("minutes", minutes),
        (hours, minutes) => {
            phrase!("office-hours-and-minutes", hours, minutes = format!("{minutes:02}"))
        }
    }
}

/// HTML for the words of [`Language::say`]. Its elements are balanced even if the marks are not.
fn marks_as_elements(words: &str) -> String {
    let line = |line: &str| {
        let mut html = String::new();
        let mut depth = 0;
        let mut is_isolated = false;
        for piece in line.split_inclusive([BEGIN_ISOLATE, END_ISOLATE]) {
            let is_first = html.is_empty() && !is_isolated;
            let forced = piece.strip_prefix(RIGHT_TO_LEFT_MARK).filter(|_| is_first || is_isolated);
            if forced.is_some() || is_isolated {
                html += if forced.is_some() { BEGIN_RIGHT_TO_LEFT } else { BEGIN };
                depth += 1;
            }
            html += &HtmlEscape(&harmless(forced.unwrap_or(piece))).to_string();
            is_isolated = piece.ends_with(BEGIN_ISOLATE);
            if piece.ends_with(END_ISOLATE) && depth > 0 {
                html += END;
                depth -= 1;
            }
        }
        html + &END.repeat(depth)
    };
    Vec::from_iter(words.split('\n').map(line)).join("\n")
}

#[cfg(test)]
mod tests {
    use minijinja::context;

    use super::*;

    fn render(name: &str, source: &str, language: &str, text: impl Into<Value>) -> String {
        let mut engine = Environment::new();
        add_wording(&mut engine);
        let values = context! { language => Language::named(language), text => text.into() };
        engine.render_named_str(name, source, values).unwrap()
    }

    #[test]
    fn a_value_is_escaped_and_isolated_in_html_and_left_alone_in_text() {
        let source = r#"{{ say("copy-signed-by", name=text) }}"#;
        let name = "<b>\u{2067}Ann";
        assert_eq!(render("a.html", source, "ar", name), "وقعه <bdi>&lt;b&gt;Ann</bdi>");
        assert_eq!(render("a.txt", source, "ar", name), "وقعه <b>Ann");
    }

    #[test]
    fn a_phrase_that_begins_with_a_value_runs_as_its_language_does() {
        let names = Phrase::listed(["Ann", "<Bo>"]);
        assert_eq!(
            render("a.html", "{{ text }}", "ar", names),
            "<bdi dir=\"rtl\"><bdi>Ann</bdi>، <bdi>&lt;Bo&gt;</bdi></bdi>"
        );
    }

    #[test]
    fn plain_words_have_marks_only_where_some_run_from_right_to_left() {
        let source = r#"{{ say("copy-signed-by", name=text)|plain }}"#;
        assert_eq!(render("a.html", source, "en", "\"Ann\""), "Signed off by &quot;Ann&quot;");
        assert_eq!(render("a.html", source, "en", "علي"), "Signed off by \u{2068}علي\u{2069}");
    }

    #[test]
    fn stray_marks_leave_no_element_open() {
        assert_eq!(marks_as_elements("\u{2069}a\u{2068}b"), "a<bdi>b</bdi>");
    }
}
