//! Commands on a keyboard that is set to another script.
//!
//! Each catalogue says what its language's keys would type on a US layout, whose letters the keycaps
//! also bear. A command therefore stays on the key that its hint names.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Key;
use super::bidi::plain_letters;
use crate::common::text::ascii_digit;
use crate::language::{Language, phrase};

/// For each character that a key types, the language of its layout and the key's US character.
static LAYOUTS: LazyLock<HashMap<char, (Language, char)>> = LazyLock::new(|| {
    let mut layouts = HashMap::new();
    for language in Language::all() {
        for pair in language.write(&phrase!("language-keyboard")).split_whitespace() {
            if let [us, typed] = Vec::from_iter(pair.chars())[..] {
                layouts.insert(typed, (language, us));
            }
        }
    }
    layouts
});

/// The key as a US layout would have sent it. An ASCII sign is taken for another key only on
/// screens of the language whose layout has moved it.
pub(super) fn as_command(key: Key, screen: Language) -> Key {
    let Key::Char(typed) = key else { return key };
    if typed.is_ascii() && screen == Language::ENGLISH {
        return key;
    }
    let moved = LAYOUTS.get(&typed).filter(|(layout, _)| !typed.is_ascii() || *layout == screen);
    Key::Char(moved.map(|&(_, us)| us).or(ascii_digit(typed)).unwrap_or(typed))
}

/// The one character of a key that some systems send as two, such as lam and alef for `b`.
pub(super) fn joined_key(first: char, second: char) -> Option<char> {
    if first.is_ascii() {
        return None;
    }
    let is_both = |key: &char| plain_letters(&key.to_string()).chars().eq([first, second]);
    LAYOUTS.keys().copied().find(is_both)
}
