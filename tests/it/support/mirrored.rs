//! Reads a mirrored screen as a person would, so that tests can name its words as they are typed.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// Latin words and figures, with their signs and the single spaces between them.
static LEFT_TO_RIGHT: LazyLock<Regex> = LazyLock::new(|| {
    let plain = r"[-+/°]?[A-Za-z0-9](?:[-A-Za-z0-9.,:/@_'%]*[A-Za-z0-9])?[.,?%/]?";
    let word = format!(r"(?:{plain}|\({plain}(?: {plain})*\))");
    Regex::new(&format!("{word}(?: {word})*")).unwrap()
});

/// Each row from its right end, with plain letters in place of their shapes.
pub fn read(screen: &str, columns: usize) -> String {
    screen.lines().map(|row| read_row(row, columns) + "\n").collect()
}

fn read_row(row: &str, columns: usize) -> String {
    let mut text = " ".repeat(columns.saturating_sub(jobsheet::tui::width(row)));
    let mut unread = row.len();
    for run in Vec::from_iter(LEFT_TO_RIGHT.find_iter(row)).iter().rev() {
        text += &from_the_right(&row[run.end()..unread]);
        text += run.as_str();
        unread = run.start();
    }
    text += &from_the_right(&row[..unread]);
    text.trim_end().into()
}

fn from_the_right(glyphs: &str) -> String {
    glyphs.graphemes(true).rev().flat_map(str::chars).map(as_typed).collect()
}

fn as_typed(glyph: char) -> String {
    const PAIRS: [[char; 2]; 8] = [
        ['(', ')'],
        ['[', ']'],
        ['<', '>'],
        ['‹', '›'],
        ['╭', '╮'],
        ['╰', '╯'],
        ['▌', '▐'],
        ['▶', '◀'],
    ];
    match PAIRS.iter().find(|pair| pair.contains(&glyph)) {
        Some(&[left, right]) => if glyph == left { right } else { left }.into(),
        None if is_shaped(glyph) => glyph.nfkc().collect(),
        None => glyph.into(),
    }
}

/// Whether it is one of Unicode's presentation forms of an Arabic letter.
pub fn is_shaped(glyph: char) -> bool {
    ('\u{FE80}'..='\u{FEFC}').contains(&glyph)
}
