//! Holds the catalogues to the code, and to each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use fluent_syntax::ast::{Entry, Resource};
use jobsheet::language::{Language, Phrase};
use regex::Regex;

use crate::architecture::sources;

/// Each message's id, and the names of its values.
type Messages = BTreeMap<String, BTreeSet<String>>;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Each message's id and source. The file must be well formed, and give no id twice.
fn catalogue(language: Language) -> BTreeMap<String, String> {
    let source =
        fs::read_to_string(root().join(format!("assets/languages/{language}.ftl"))).unwrap();
    let parsed = fluent_syntax::parser::parse_runtime(&*source);
    let resource = parsed.unwrap_or_else(|(_, errors)| panic!("{language}: {errors:#?}"));
    let mut messages = BTreeMap::new();
    for entry in resource.body {
        let Entry::Message(message) = &entry else { continue };
        let id = message.id.name.to_owned();
        let text = fluent_syntax::serializer::serialize(&Resource { body: vec![entry] });
        assert!(messages.insert(id.clone(), text).is_none(), "{language} has {id} twice");
    }
    messages
}

fn values_read(language: Language) -> Messages {
    let value = Regex::new(r"\$([a-z]\w*)").unwrap();
    let names = |text: &str| value.captures_iter(text).map(|found| found[1].into()).collect();
    catalogue(language).into_iter().map(|(id, text)| (id, names(&text))).collect()
}

/// The names that begin the arguments of a call, from the text that follows its first argument.
fn argument_names(rest: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let mut depth = 0;
    let mut is_quoted = false;
    for (at, c) in rest.char_indices() {
        match c {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth == 0 => break,
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 0 => {
                let next = rest[at + 1..].trim_start().chars();
                names.insert(next.take_while(|c| c.is_alphanumeric() || *c == '_').collect());
            }
            _ => {}
        }
    }
    names.remove("");
    names
}

/// Each place where the code or a template names a message, with the values that it gives.
fn uses() -> Vec<(String, BTreeSet<String>)> {
    let call = Regex::new(r#"\b(?:phrase!|say)\(\s*"([a-z][a-z0-9-]*)""#).unwrap();
    let comment = Regex::new(r"(?m)^\s*//.*$").unwrap();
    let mut uses = Vec::new();
    for folder in ["src", "assets/office", "assets/templates"] {
        for text in sources(&root().join(folder)).iter().flat_map(fs::read_to_string) {
            let code = comment.replace_all(&text, "");
            for found in call.captures_iter(&code) {
                let rest = &code[found.get(0).unwrap().end()..];
                uses.push((found[1].to_owned(), argument_names(rest)));
            }
        }
    }
    uses
}

#[test]
fn every_language_has_each_phrase_that_is_used_and_no_other() {
    let used = BTreeSet::from_iter(uses().into_iter().map(|(id, _)| id));
    for language in Language::all() {
        let held = BTreeSet::from_iter(catalogue(language).into_keys());
        let missing = Vec::from_iter(used.difference(&held));
        let unused = Vec::from_iter(held.difference(&used));
        assert!(missing.is_empty(), "{language} lacks {missing:#?}");
        assert!(unused.is_empty(), "nothing uses these of {language}: {unused:#?}");
    }
}

#[test]
fn a_phrase_is_given_the_values_that_it_reads_and_no_translation_drops_one() {
    /// Each language reads the one of these that fits its column.
    const ALTERNATIVES: [&str; 2] = ["month", "month_number"];
    let uses = uses();
    let mut faults = Vec::new();
    for language in Language::all() {
        let messages = values_read(language);
        for (id, given) in &uses {
            let Some(read) = messages.get(id) else { continue };
            let may_drop =
                |name: &String| id == "date-in-a-column" && ALTERNATIVES.contains(&&**name);
            if !read.is_subset(given) || !given.difference(read).all(may_drop) {
                faults.push(format!("{id} is given {given:?}, and {language} reads {read:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn arabic_has_all_its_forms_wherever_english_has_a_plural() {
    let arabic = catalogue(Language::named("ar").unwrap());
    let plurals = catalogue(Language::ENGLISH)
        .into_iter()
        .filter(|(_, text)| text.contains("[one]") && !text.contains("ordinal"));
    let mut checked = 0;
    for (id, _) in plurals {
        for form in ["[one]", "[two]", "[few]", "[many]", "[other]"] {
            assert!(arabic[&id].contains(form), "{id} lacks {form}");
        }
        checked += 1;
    }
    assert!(checked > 10);
}

#[test]
fn a_count_chooses_its_plural_form() {
    let drafts = |language: &str, count: u32| {
        Language::named(language)
            .unwrap()
            .write(&Phrase::message("view-drafts").with("count", count))
    };
    assert_eq!([1, 2].map(|count| drafts("en", count)), ["1 draft", "2 drafts"]);
    assert_eq!(
        [1, 2, 3, 11, 100].map(|count| drafts("ar", count)),
        ["مسودة", "مسودتان", "3 مسودات", "11 مسودة", "100 مسودة"]
    );
}

#[test]
fn a_language_is_known_by_its_locale_its_tag_and_its_names() {
    for name in ["ar", "ar_EG.UTF-8", "ar-SA", "Arabic (ar)", "arabic", "العربية"] {
        assert_eq!(Language::named(name).map(Language::code), Some("ar"), "{name}");
    }
    for name in ["", "C.UTF-8", "fr_FR", "arn"] {
        assert_eq!(Language::named(name), None, "{name}");
    }
}
