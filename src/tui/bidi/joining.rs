//! The shapes that Arabic letters take beside each other.
//!
//! A cell shows one character, so each shape is drawn with Unicode's "presentation form" for it. A
//! library that shapes whole strings would not say which letter each form came from, as a cursor
//! needs. Both the joining rules and the forms therefore come straight from Unicode's data.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use icu_properties::CodePointMapData;
use icu_properties::props::JoiningType;
use unicode_normalization::UnicodeNormalization;

use super::Glyph;

const ARABIC_FORMS: RangeInclusive<char> = '\u{FE80}'..='\u{FEFC}';
/// Those of Persian, Urdu and other languages.
const FURTHER_FORMS: RangeInclusive<char> = '\u{FB50}'..='\u{FBFF}';
const LAM: char = 'ل';
const NON_JOINER: char = '\u{200C}';

/// For a letter, or for lam with an alef: its isolated, final, initial and medial form, as far as
/// it has them. Unicode lists them in that order.
static FORMS: LazyLock<HashMap<String, Vec<char>>> = LazyLock::new(|| {
    let mut forms = HashMap::<_, Vec<_>>::new();
    for form in ARABIC_FORMS.chain(FURTHER_FORMS) {
        forms.entry(form.nfkc().collect()).or_default().push(form);
    }
    forms
});

/// `text` with letters in place of presentation forms, which some keyboards and PDFs give.
pub(in crate::tui) fn plain_letters(text: &str) -> Cow<'_, str> {
    let is_form = |c: char| ARABIC_FORMS.contains(&c) || FURTHER_FORMS.contains(&c);
    if !text.contains(is_form) {
        return text.into();
    }
    text.chars().map(|c| if is_form(c) { c.nfkc().collect() } else { String::from(c) }).collect()
}

/// Shapes glyphs that are in the order of typing. Lam and a following alef become one.
pub(super) fn join(glyphs: Vec<Glyph<'_>>) -> Vec<Glyph<'_>> {
    let links = Vec::from_iter(glyphs.windows(2).map(|pair| are_linked(&pair[0], &pair[1])));
    let is_linked_to_next = |index: usize| links.get(index).copied().unwrap_or(false);
    let mut joined = Vec::with_capacity(glyphs.len());
    let mut rest = glyphs.into_iter().enumerate().peekable();
    while let Some((index, glyph)) = rest.next() {
        if joining_type(&glyph) == JoiningType::NonJoining {
            joined.push(glyph);
            continue;
        }
        let (first, mut marks) = split(&glyph);
        let mut letters = String::from(first);
        let mut last = index;
        let makes_ligature = |(_, next): &(usize, Glyph<'_>)| {
            first == LAM
                && is_linked_to_next(index)
                && FORMS.contains_key(&format!("{LAM}{}", split(next).0))
        };
        if let Some((next_index, alef)) = rest.next_if(makes_ligature) {
            letters.push(split(&alef).0);
            marks += &split(&alef).1;
            last = next_index;
        }
        let is_linked_before = index > 0 && is_linked_to_next(index - 1);
        let place = usize::from(is_linked_before) + 2 * usize::from(is_linked_to_next(last));
        let form = FORMS.get(&letters).and_then(|forms| forms.get(place).or(forms.get(place % 2)));
        joined.push(match form {
            Some(form) => Glyph { at: glyph.at, text: format!("{form}{marks}").into() },
            None => glyph,
        });
    }
    joined
}

/// A glyph's letter, and the marks on it.
fn split(glyph: &Glyph<'_>) -> (char, String) {
    let mut chars = glyph.text.chars();
    (chars.next().unwrap_or(' '), chars.collect())
}

fn joining_type(glyph: &Glyph<'_>) -> JoiningType {
    let letter = glyph.text.chars().next().unwrap_or(' ');
    CodePointMapData::<JoiningType>::new().get(letter)
}

fn are_linked(first: &Glyph<'_>, second: &Glyph<'_>) -> bool {
    use JoiningType as Type;
    matches!(joining_type(first), Type::DualJoining | Type::JoinCausing)
        && matches!(
            joining_type(second),
            Type::DualJoining | Type::JoinCausing | Type::RightJoining
        )
        && !first.text.contains(NON_JOINER)
}

#[cfg(test)]
mod tests {
    use unicode_segmentation::UnicodeSegmentation;

    use super::*;

    fn joined(text: &str) -> String {
        let glyphs = text.grapheme_indices(true).map(|(at, text)| Glyph { at, text: text.into() });
        join(glyphs.collect()).into_iter().map(|glyph| glyph.text).collect()
    }

    #[test]
    fn letters_take_their_initial_medial_final_and_isolated_forms() {
        assert_eq!(joined("مضخة"), "\u{FEE3}\u{FEC0}\u{FEA8}\u{FE94}");
        assert_eq!(joined("باب 1"), "\u{FE91}\u{FE8E}\u{FE8F} 1");
    }

    #[test]
    fn lam_and_alef_are_one_and_marks_do_not_part_letters() {
        assert_eq!(joined("سَلام"), "\u{FEB3}\u{64E}\u{FEFC}\u{FEE1}");
        assert_eq!(joined("الأن"), "\u{FE8D}\u{FEF7}\u{FEE5}");
    }

    #[test]
    fn persian_letters_join_except_across_a_non_joiner() {
        assert_eq!(joined("پی\u{200C}گ"), "\u{FB58}\u{FBFD}\u{200C}\u{FB92}");
    }

    #[test]
    fn forms_turn_back_into_their_letters_and_nothing_else_changes() {
        let text = "السَلام ٤ m² ﷼";
        assert_eq!(plain_letters(&joined(text)), text);
    }
}
