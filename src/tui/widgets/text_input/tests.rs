//! Editing by chosen keys, and by random ones in text of both directions.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::tui::Bidi;

fn field(shape: Shape, text: &str, layout: FieldLayout) -> TextInput {
    let input = TextInput::new(shape, text);
    input.layout.set(layout);
    input
}

fn after(shape: Shape, text: &str, keys: &[Key]) -> String {
    let mut input = field(shape, text, FieldLayout { columns: 8, ..FieldLayout::default() });
    keys.iter().for_each(|&key| assert!(input.key(key), "{key} was not taken"));
    input.text
}

#[test]
fn a_grapheme_is_passed_and_deleted_whole() {
    let keys = [Key::Left, Key::Backspace, Key::Char('!')];
    assert_eq!(after(Shape::Line, "cafe\u{301}冷", &keys), "caf!冷");
    assert_eq!(after(Shape::Line, "سَلَام", &[Key::Home, Key::Delete]), "لَام");
}

#[test]
fn up_and_down_follow_the_rows_as_they_are_wrapped() {
    let keys = [Key::Up, Key::Delete, Key::Down, Key::Char('v')];
    assert_eq!(after(Shape::Lines, "fan belt worn", &keys), "fan elt wornv");
}

#[test]
fn undo_takes_back_a_word_or_a_deletion_at_a_time() {
    let mut keys: Vec<Key> = "new belt".chars().map(Key::Char).collect();
    keys.extend([Key::Ctrl('w'), Key::Ctrl('u')]);
    assert_eq!(after(Shape::Lines, "", &keys), "new belt");
    keys.push(Key::Ctrl('u'));
    assert_eq!(after(Shape::Lines, "", &keys), "new ");
}

#[test]
fn in_arabic_the_left_arrow_goes_on_and_backspace_takes_the_last_key_back() {
    assert_eq!(after(Shape::Line, "ابج", &[Key::Home, Key::Left, Key::Char('ت')]), "اتبج");
    assert_eq!(after(Shape::Line, "ابج", &[Key::Right, Key::Backspace]), "اج");
    assert_eq!(after(Shape::Line, "رقم A4", &[Key::Backspace]), "رقم A");
    assert_eq!(after(Shape::Line, "لا", &[Key::Backspace]), "ل");
    assert_eq!(after(Shape::Line, "سَ", &[Key::Backspace]), "س");
}

/// Letters of both directions, both kinds of digits, a vowel mark, signs and brackets.
const MIXED: &[char] =
    &['ل', 'ا', 'س', 'م', 'ة', '\u{64E}', 'A', 'b', '4', '٧', ' ', ' ', '-', '.', '(', ')', 'ש'];

const MOVES: &[Key] = &[
    Key::Left,
    Key::Right,
    Key::WordLeft,
    Key::WordRight,
    Key::Up,
    Key::Down,
    Key::Home,
    Key::End,
];

fn mixed_text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(MIXED), 0..30).prop_map(String::from_iter)
}

fn any_key() -> impl Strategy<Value = Key> {
    prop_oneof![
        4 => select(MIXED).prop_map(Key::Char),
        4 => select(MOVES),
        1 => select(&[Key::Backspace, Key::Delete, Key::Enter]),
    ]
}

fn any_layout() -> impl Strategy<Value = FieldLayout> {
    let screens = select(&[Direction::LeftToRight, Direction::RightToLeft]);
    (4..40_usize, screens, select(&[Bidi::Jobsheet, Bidi::Terminal]))
        .prop_map(|(columns, screen, bidi)| FieldLayout { columns, screen, bidi })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(20), ..ProptestConfig::default() })]

    #[test]
    fn text_is_kept_as_it_was_typed(text in mixed_text(), layout in any_layout()) {
        let mut input = field(Shape::Lines, "", layout);
        text.chars().for_each(|c| _ = input.key(Key::Char(c)));
        prop_assert_eq!(input.text(), text);
    }

    #[test]
    fn a_key_changes_only_what_is_beside_the_cursor(
        text in mixed_text(),
        keys in prop::collection::vec(any_key(), 0..60),
        layout in any_layout(),
    ) {
        let mut input = field(Shape::Lines, &text, layout);
        for key in keys {
            let old = input.text.clone();
            let (before, after) = old.split_at(input.cursor);
            input.key(key);
            let later = String::from_iter(after.graphemes(true).skip(1));
            match key {
                Key::Char(c) => prop_assert_eq!(input.text(), format!("{before}{c}{after}")),
                Key::Enter => prop_assert_eq!(input.text(), format!("{before}\n{after}")),
                Key::Delete => prop_assert_eq!(input.text(), format!("{before}{later}")),
                Key::Backspace => {
                    let (kept, rest) = input.text.split_at(input.cursor);
                    let taken = before.strip_prefix(kept).unwrap();
                    prop_assert_eq!(rest, after);
                    prop_assert_eq!(taken.graphemes(true).count(), usize::from(!before.is_empty()));
                }
                _ => prop_assert_eq!(input.text(), &old),
            }
        }
    }

    #[test]
    fn an_arrow_moves_the_cursor_as_it_points_and_passes_every_glyph(
        text in mixed_text(),
        layout in any_layout(),
    ) {
        let mut input = field(Shape::Line, &text, FieldLayout { columns: 40, ..layout });
        let row = input.lay_out(&(0..text.len()));
        (0..40).for_each(|_| _ = input.key(Key::Left));
        let mut places = vec![row.x_of(input.cursor)];
        for _ in 0..40 {
            input.key(Key::Right);
            places.push(row.x_of(input.cursor));
        }
        places.dedup();
        prop_assert_eq!(places, Vec::from_iter(row.stops.iter().map(|stop| stop.x)));
    }

    #[test]
    fn the_rows_show_every_letter_once(text in mixed_text(), layout in any_layout()) {
        let input = field(Shape::Lines, &text, layout);
        let stops = layout.rows(&text, &input.rows().0).into_iter().flat_map(|row| row.stops);
        let shown = String::from_iter(stops.map(|stop| plain_letters(&stop.glyph).into_owned()));
        let letters = |text: &str| {
            let is_letter = |c: &char| c.is_alphanumeric() && *c != '\u{64E}';
            let mut letters = Vec::from_iter(text.chars().filter(is_letter));
            letters.sort_unstable();
            letters
        };
        prop_assert_eq!(letters(&shown), letters(&text));
    }
}
