//! Right-to-left text, from the order in which it is typed to the order in which it is seen.
//!
//! Everything else in the program holds text in the first of these orders, and with plain letters.
//! `joining` gives Arabic letters their shapes. `for_terminal` undoes the ordering again, for a
//! terminal that insists on doing it.

mod for_terminal;
mod joining;

use std::borrow::Cow;
use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::BidiMirroringGlyph;
use serde::Deserialize;
use unicode_bidi::{BidiClass, BidiDataSource, BidiInfo, Level, ParagraphBidiInfo, bidi_class};
use unicode_segmentation::UnicodeSegmentation;

pub(super) use self::for_terminal::undo_ordering;
pub(super) use self::joining::plain_letters;
use super::widgets::text::width;
use crate::common::text::harmless;
use crate::language::Direction;
use crate::language::direction::has_right_to_left;

/// Who orders and joins right-to-left text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bidi {
    /// The terminal does not, or can be told not to.
    #[default]
    Jobsheet,
    Terminal,
}

/// What one cell shows, or two for a wide character.
#[derive(Debug)]
pub(super) struct Glyph<'a> {
    /// Where in the text it begins.
    pub(super) at: usize,
    pub(super) text: Cow<'a, str>,
}

/// A text with the nesting of its directions worked out, as a level for each byte.
pub(super) struct Paragraph<'a> {
    text: &'a str,
    pub(super) direction: Direction,
    levels: Vec<Level>,
}

impl<'a> Paragraph<'a> {
    /// Its first letter decides its direction. Figures alone run from the left, and mere signs run
    /// as the `screen` does.
    pub(super) fn new(text: &'a str, screen: Direction) -> Self {
        let has_figures = || text.contains(char::is_numeric);
        let direction = Direction::of(text)
            .unwrap_or_else(|| if has_figures() { Direction::LeftToRight } else { screen });
        let base = level(direction);
        let levels = if base.is_rtl() || has_right_to_left(text) {
            ParagraphBidiInfo::new_with_data_source(&HarmlessClasses, text, Some(base)).levels
        } else {
            vec![base; text.len()]
        };
        Self { text, direction, levels }
    }

    /// The levels of one of the rows that it is wrapped to. Spaces at the row's end stay there.
    pub(super) fn levels(&self, row: Range<usize>) -> Vec<Level> {
        let words = self.text[row.clone()].trim_end().len();
        let mut levels = self.levels[row].to_vec();
        levels[words..].fill(level(self.direction));
        levels
    }
}

pub(super) fn level(direction: Direction) -> Level {
    match direction {
        Direction::LeftToRight => Level::ltr(),
        Direction::RightToLeft => Level::rtl(),
    }
}

/// The glyphs of one row, from left to right. They are harmless, and each takes at least one cell.
pub(super) fn glyphs<'a>(text: &'a str, levels: &[Level], bidi: Bidi) -> Vec<Glyph<'a>> {
    let glyph = |(at, grapheme)| Glyph { at, text: harmless(grapheme) };
    let mut glyphs = Vec::from_iter(text.grapheme_indices(true).map(glyph));
    glyphs.retain(|glyph| width(&glyph.text) > 0);
    if bidi == Bidi::Jobsheet {
        glyphs = joining::join(glyphs);
    }
    let levels = Vec::from_iter(glyphs.iter().map(|glyph| levels[glyph.at]));
    let in_sight = |index: usize| {
        let Glyph { at, text } = &glyphs[index];
        let mirrored = levels[index].is_rtl().then(|| mirror_image(text)).flatten();
        Glyph { at: *at, text: mirrored.map_or_else(|| text.clone(), |c| c.to_string().into()) }
    };
    BidiInfo::reorder_visual(&levels).into_iter().map(in_sight).collect()
}

/// What a bracket, or one of our own corners and pointers, becomes from right to left.
pub(super) fn mirror_image(glyph: &str) -> Option<char> {
    match glyph.parse().ok()? {
        '╭' => Some('╮'),
        '╮' => Some('╭'),
        '╰' => Some('╯'),
        '╯' => Some('╰'),
        '▌' => Some('▐'),
        '▶' => Some('◀'),
        other => mirrored_bracket(other),
    }
}

fn mirrored_bracket(c: char) -> Option<char> {
    CodePointMapData::<BidiMirroringGlyph>::new().get(c).mirroring_glyph
}

/// Unicode's classes, in which the controls that [`harmless`] disarms have no effect.
struct HarmlessClasses;

impl BidiDataSource for HarmlessClasses {
    fn bidi_class(&self, c: char) -> BidiClass {
        match bidi_class(c) {
            BidiClass::RLO => BidiClass::ON,
            BidiClass::LRO | BidiClass::LRE | BidiClass::RLE | BidiClass::PDF => BidiClass::BN,
            BidiClass::B | BidiClass::S => BidiClass::WS,
            class => class,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With plain letters, so that the order can be read here.
    fn seen(text: &str, screen: Direction) -> Vec<String> {
        let levels = Paragraph::new(text, screen).levels(0..text.len());
        let row =
            String::from_iter(glyphs(text, &levels, Bidi::Terminal).into_iter().map(|it| it.text));
        row.split(' ').map(String::from).collect()
    }

    fn backwards(word: &str) -> String {
        word.chars().rev().collect()
    }

    #[test]
    fn codes_figures_and_brackets_keep_their_order_inside_arabic() {
        let expected = [&*backwards("بار"), "4.5", "(P-12)", &backwards("مضخة")];
        assert_eq!(seen("مضخة (P-12) ", Direction::LeftToRight)[1..], expected[2..]);
        assert_eq!(seen("مضخة 4.5 بار", Direction::LeftToRight), [expected[0], "4.5", expected[3]]);
    }

    #[test]
    fn a_phone_number_and_an_english_sentence_are_whole_on_a_mirrored_screen() {
        assert_eq!(seen("+966 11 234", Direction::RightToLeft), ["+966", "11", "234"]);
        assert_eq!(seen("Replace it.", Direction::RightToLeft), ["Replace", "it."]);
    }

    #[test]
    fn an_override_reverses_nothing() {
        assert_eq!(seen("a\u{202E}gpj.exe ب", Direction::LeftToRight), ["a\u{FFFD}gpj.exe", "ب"]);
    }
}
