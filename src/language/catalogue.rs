//! The languages, each a Fluent file in `assets/languages/`, and putting phrases into their words.

use std::str::FromStr;
use std::sync::{LazyLock, OnceLock};
use std::{fmt, iter};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use include_dir::{Dir, include_dir};

use super::direction::is_isolate;
use super::phrase::Content;
use super::{Direction, Phrase, ToPhrase, phrase};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/languages");

static CATALOGUES: LazyLock<Vec<Catalogue>> = LazyLock::new(|| {
    let catalogue = |file: &'static include_dir::File<'_>| {
        let code = file.path().to_str()?.strip_suffix(".ftl")?;
        Some(Catalogue { code, source: file.contents_utf8()?, bundle: OnceLock::new() })
    };
    FILES.files().filter_map(catalogue).collect()
});

struct Catalogue {
    code: &'static str,
    source: &'static str,
    /// Parsed when it is first needed.
    bundle: OnceLock<FluentBundle<FluentResource>>,
}

impl Catalogue {
    /// A test holds every file to the syntax, so its errors are not handled here.
    fn parse(&self) -> FluentBundle<FluentResource> {
        let resource = FluentResource::try_new(self.source.into()).unwrap_or_else(|(rest, _)| rest);
        let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(self.code.parse()));
        // Fluent would isolate every value, also in English that is printed or stored.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        // This fails only if the functions are there already.
        let _ = bundle.add_builtins();
        bundle
    }

    fn format(&self, id: &str, arguments: &FluentArgs<'_>) -> Option<String> {
        let bundle = self.bundle.get_or_init(|| self.parse());
        let pattern = bundle.get_message(id)?.value()?;
        Some(bundle.format_pattern(pattern, Some(arguments), &mut Vec::new()).into_owned())
    }
}

/// A language that has a catalogue. As text, it is its code, such as `ar`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Language(&'static str);

impl Language {
    pub const ENGLISH: Self = Self("en");

    /// English, and then the others by their codes.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let all = CATALOGUES.iter().map(|catalogue| Self(catalogue.code));
        iter::once(Self::ENGLISH).chain(all.filter(|language| *language != Self::ENGLISH))
    }

    /// The language that a setting, a locale, a browser or a form means: `ar`, `ar_EG.UTF-8`,
    /// `ar-SA`, `Arabic (ar)` or `العربية`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let tag = name.rsplit_once('(').map_or(&*name, |(_, in_brackets)| in_brackets);
        let code = tag.split(['_', '-', '.', '@', ')']).next()?.trim();
        // Most runs name English or nothing, and then no other catalogue is parsed.
        if matches!(code, "" | "c" | "posix") {
            return None;
        }
        let has_name = |language: &Self| {
            let names = language.write(&phrase!("language-names")).to_lowercase();
            name.split([' ', '(', ')']).any(|word| names.split(' ').any(|known| known == word))
        };
        Self::all().find(|language| language.0 == code).or_else(|| Self::all().find(has_name))
    }

    pub fn code(self) -> &'static str {
        self.0
    }

    /// What its own speakers call it.
    pub fn name(self) -> String {
        self.write(&phrase!("language-name"))
    }

    pub fn direction(self) -> Direction {
        if self == Self::ENGLISH {
            return Direction::LeftToRight;
        }
        self.write(&phrase!("language-direction")).parse().unwrap_or_default()
    }

    /// The one after it, for a key that steps through them all.
    #[must_use]
    pub fn next(self) -> Self {
        Self::all().skip_while(|language| *language != self).nth(1).unwrap_or(Self::ENGLISH)
    }

    /// The words to show. They hold invisible marks wherever texts of two directions meet.
    pub fn say(self, phrase: impl ToPhrase) -> String {
        match phrase.to_phrase() {
            Phrase(Content::Verbatim(text)) => text,
            phrase => self.render(&phrase, Some(self.direction())),
        }
    }

    /// The words to store, send or compare, with no such marks.
    pub fn write(self, phrase: &Phrase) -> String {
        self.render(phrase, None)
    }

    fn render(self, phrase: &Phrase, marks: Option<Direction>) -> String {
        let text = match &phrase.0 {
            // An isolate that users' text ends, or leaves open, would reach beyond that text.
            Content::Verbatim(text) if marks.is_some() => return text.replace(is_isolate, ""),
            Content::Verbatim(text) => return text.clone(),
            Content::Number(number) => return number.to_string(),
            Content::Capitalised(phrase) => return capitalise(self.render(phrase, marks)),
            Content::Joined { parts, separator } => {
                let parts = parts.iter().map(|part| self.render_within(part, marks));
                Vec::from_iter(parts).join(&self.write(separator))
            }
            Content::Message { id, arguments } => {
                let value = |argument: &Phrase| match argument.0 {
                    Content::Number(number) => FluentValue::from(number),
                    _ => self.render_within(argument, marks).into(),
                };
                self.format(id, &arguments.iter().map(|(name, it)| (&**name, value(it))).collect())
            }
        };
        match marks {
            Some(direction) => direction.impose_on(text),
            None => text,
        }
    }

    fn render_within(self, phrase: &Phrase, marks: Option<Direction>) -> String {
        let text = self.render(phrase, marks);
        match marks {
            Some(direction) => direction.isolate(text),
            None => text,
        }
    }

    fn format(self, id: &str, arguments: &FluentArgs<'_>) -> String {
        let catalogue = CATALOGUES.iter().find(|catalogue| catalogue.code == self.0);
        catalogue.and_then(|catalogue| catalogue.format(id, arguments)).unwrap_or_else(|| id.into())
    }
}

impl Default for Language {
    fn default() -> Self {
        Self::ENGLISH
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let codes = || Vec::from_iter(Self::all().map(Self::code)).join(", ");
        Self::named(name).ok_or_else(|| format!("the languages are {}", codes()))
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

fn capitalise(text: String) -> String {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    if first_word.contains(['.', '/']) {
        return text;
    }
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
