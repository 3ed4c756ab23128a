//! Makes untrusted text safe to show and easy to search.

use std::borrow::Cow;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, Script};
use regex::Regex;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::language::{Phrase, phrase};

/// One line that cannot move the cursor or reorder its neighbours.
///
/// Line breaks and tabs become spaces, and marks that have nothing to show are dropped. Other
/// controls become U+FFFD, as does the override that makes text read backwards.
pub fn harmless(text: &str) -> Cow<'_, str> {
    if !text.contains(|c| is_harmful(c) || is_layout_mark(c)) {
        return text.into();
    }
    let shown = |c: char| match c {
        c if !is_harmful(c) => c,
        c if c.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().filter(|&c| !is_layout_mark(c)).map(shown).collect()
}

/// Text with its lines kept, and nothing that could reorder or disturb what is around it.
pub fn harmless_lines(text: &str) -> String {
    text.lines().map(harmless).collect::<Vec<_>>().join("\n")
}

/// A hint at where to break a line or which way a phrase runs, as pasted text often carries.
fn is_layout_mark(c: char) -> bool {
    const SOFT_HYPHEN: char = '\u{AD}';
    let is_zero_width = matches!(c, SOFT_HYPHEN | '\u{200B}' | '\u{2060}' | '\u{FEFF}');
    is_zero_width || matches!(c, '\u{202A}'..='\u{202D}' | '\u{2066}'..='\u{2069}')
}

/// A name or a number as it looks: on one line, with single spaces and no invisible marks.
///
/// The override that makes text read backwards is no harmless mark, so it stays to be shown.
pub fn tidy(text: &str) -> Cow<'_, str> {
    let is_plain = |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_graphic());
    if text.split(' ').all(is_plain) {
        return text.into();
    }
    let is_direction_mark = |c| matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}');
    let chars: Vec<char> =
        text.chars().filter(|&c| !is_layout_mark(c) && !is_direction_mark(c)).collect();
    // A joiner shapes the letters beside it in Persian, the scripts of India and emoji.
    let takes_joiner = |at: usize| chars.get(at).is_some_and(|c| *c >= '\u{600}');
    let is_seen = |(at, c): &(usize, &char)| {
        !matches!(c, '\u{200C}' | '\u{200D}') || at.checked_sub(1).is_some_and(takes_joiner)
    };
    let seen: String = chars.iter().enumerate().filter(is_seen).map(|(_, c)| c).collect();
    seen.split_whitespace().collect::<Vec<_>>().join(" ").into()
}

/// Whether a terminal might take it for anything but a character to show.
pub fn is_harmful(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Text as a search compares it: without case, accents, Arabic vowel marks, letter variants or
/// invisible marks, with Latin letters as a plain keyboard spells them and every digit in ASCII.
///
/// Stores keep folded text, so a change here needs a migration that asks for it to be folded anew.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    const TATWEEL: char = '\u{640}';
    let mut folded = String::with_capacity(text.len());
    for c in text.nfkd().flat_map(char::to_lowercase) {
        if c.is_ascii() {
            folded.push(c);
        } else if is_combining_mark(c) || c == TATWEEL || category(c) == GeneralCategory::Format {
            continue;
        } else if let Some(spelling) = latin_spelling(c) {
            folded += &spelling.to_ascii_lowercase();
        } else {
            folded.push(ascii_digit(c).unwrap_or_else(|| usual_variant(c)));
        }
    }
    folded
}

/// `o` for `ø`, `ss` for `ß`. Other scripts have no one spelling in Latin letters, and keep theirs.
fn latin_spelling(c: char) -> Option<&'static str> {
    let is_latin = CodePointMapData::<Script>::new().get(c) == Script::Latin;
    let is_letters =
        |it: &&str| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_latin.then(|| deunicode::deunicode_char(c))?.filter(is_letters)
}

fn usual_variant(c: char) -> char {
    match c {
        'ٱ' => 'ا',
        'ى' | 'ی' => 'ي',
        'ة' | 'ہ' | 'ە' => 'ه',
        'ک' => 'ك',
        'ς' => 'σ',
        '‘' | '’' | 'ʼ' | 'ʻ' => '\'',
        '“' | '”' => '"',
        '‐'..='―' | '−' => '-',
        other => other,
    }
}

/// The ASCII digit that a decimal digit of any script stands for.
pub fn ascii_digit(c: char) -> Option<char> {
    // Unicode keeps each script's digits together, in order from zero. Some sets adjoin others.
    let is_digit = |c: &char| category(*c) == GeneralCategory::DecimalNumber;
    let digits_so_far = ('\0'..=c).rev().take_while(is_digit).count();
    char::from_digit((digits_so_far.checked_sub(1)? % 10) as u32, 10)
}

fn category(c: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(c)
}

/// Letters, digits and a few signs: short, and harmless as a path, in a link and in a shell.
pub fn safe_name(name: &str) -> String {
    let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    let name: String = name.trim_start_matches('-').chars().take(48).map(safe).collect();
    if name.is_empty() { "_".into() } else { name }
}

/// A name that someone else chose, as the name of one visible file on any common file system.
/// It keeps as much of the name as it can, and the extension.
pub fn file_name(name: &str) -> String {
    const STEM_BYTES: usize = 200;
    const EXTENSION_BYTES: usize = 16;
    let is_unsafe = |c: char| is_harmful(c) || r#"/\<>:"|?*"#.contains(c);
    let name = name.replace(is_unsafe, "_");
    let name = name.trim_start_matches(['.', '-', ' ']).trim_end_matches(['.', ' ']);
    let dot = name.rfind('.').filter(|dot| name.len() - dot <= EXTENSION_BYTES);
    let (stem, extension) = name.split_at(dot.unwrap_or(name.len()));
    let stem = &stem[..stem.floor_char_boundary(STEM_BYTES)];
    format!("{}{extension}", if stem.is_empty() { "_" } else { stem })
}

/// In quotation marks, with anything invisible spelt out.
pub fn quoted(text: &str) -> String {
    format!("{text:?}")
}

/// A number of bytes, for a person to read.
pub fn size(bytes: u64) -> Phrase {
    match bytes {
        0..1000 => phrase!("size-bytes", number = bytes),
        1000..1_000_000 => phrase!("size-kilobytes", number = bytes / 1000),
        _ => phrase!("size-megabytes", number = format!("{:.1}", bytes as f64 / 1e6)),
    }
}

/// A regular expression that is written in this program.
#[expect(clippy::expect_used, reason = "the patterns are constants")]
pub fn pattern(source: &'static str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_overrides_are_shown_as_marks() {
        assert_eq!(harmless("a\x1b[2Jb\u{202E}c\r\nd"), "a\u{FFFD}[2Jb\u{FFFD}c  d");
        assert_eq!(harmless("سلام é"), "سلام é");
    }

    #[test]
    fn folding_gives_plain_spellings_and_ascii_digits() {
        for (written, typed) in [
            ("Sørensen Straße Łódź Æbelø", "sorensen strasse lodz aebelo"),
            ("Işık İzmir Đà Þór", "isik izmir da thor"),
            ("O’Neil SN–4", "o'neil sn-4"),
            ("٤٥٦ ۴۵۶ ४५६ ๔๕๖ ៤៥៦ ᱔᱕᱖ ４５６", "456 456 456 456 456 456 456"),
            ("ΟΔΟΣ", "οδος"),
            ("کمال\u{200F}", "كمال"),
        ] {
            assert_eq!(fold(written), fold(typed));
        }
        assert_eq!(fold("Насос 冷却"), "насос 冷却");
    }

    #[test]
    fn marks_in_pasted_text_are_not_shown_as_damage() {
        assert_eq!(harmless("\u{202A}+44 113\u{202C} \u{202D}496\u{202C}"), "+44 113 496");
        assert_eq!(harmless("\u{FEFF}\u{2068}Wärme\u{AD}pumpe\u{2069}\u{200B}"), "Wärmepumpe");
    }

    #[test]
    fn a_tidy_name_keeps_only_the_joiners_that_shape_its_letters() {
        assert_eq!(tidy(" Ana\u{200D}\u{A0} Ru\u{AD}iz\u{200E}\n"), "Ana Ruiz");
        assert_eq!(tidy("علی\u{200C}رضا\u{200F}"), "علی\u{200C}رضا");
    }

    #[test]
    fn folding_ignores_case_accents_and_vowel_marks() {
        assert_eq!(fold("Café SN-44821"), "cafe sn-44821");
        assert_eq!(fold("أَحْمَد"), fold("احمد"));
    }
}
