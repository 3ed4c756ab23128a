//! A changed field as "Was" and "Now", with the words that differ marked. Of a long text, only the
//! passages that differ are shown.

use std::ops::Range;

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices, group_diff_ops};

use super::document::Document;
use super::text::Line;
use crate::language::{Language, Phrase, phrase, sequence};
use crate::tui::format;
use crate::tui::theme::Tone;
use crate::work::Difference;

/// Texts of up to this many words are shown whole.
const SHORT_WORDS: usize = 30;
/// The unchanged words that are shown on each side of a change in a longer text.
const CONTEXT_WORDS: usize = 6;
/// Comparing takes up to the square of the pieces, so a huge text is cut into longer ones.
const MOST_PIECES: usize = 1_000;

/// What stands before the old text and before the new. They are equally wide.
pub(in crate::tui) fn leads(language: Language) -> [Line; 2] {
    let was = Line::new(language.say(sequence![phrase!("field-was"), ": "]), Tone::Quiet);
    let now = Line::new(language.say(sequence![phrase!("field-now"), ": "]), Tone::Accent);
    let column = was.width().max(now.width());
    [was, now].map(|lead| lead.padded_to(column))
}

/// Stands for an empty value.
pub(in crate::tui) fn nothing() -> Phrase {
    phrase!("change-empty")
}

pub(in crate::tui) fn write(difference: &Difference, doc: &mut Document) {
    let label = format::sentence(difference.field.label());
    write_labelled(&label, [&difference.old, &difference.new], doc);
}

pub(in crate::tui) fn write_labelled(label: &Phrase, texts: [&str; 2], doc: &mut Document) {
    doc.para(label, Tone::Strong);
    let [old, new] = texts.map(pieces);
    let [old_words, new_words] =
        [&old, &new].map(|side| Vec::from_iter(side.iter().map(|piece| piece.trim_end())));
    let steps = capture_diff_slices(Algorithm::Myers, &old_words, &new_words);
    let is_short = old.len().max(new.len()) <= SHORT_WORDS;
    let mut passages = group_diff_ops(steps.clone(), CONTEXT_WORDS);
    if is_short || passages.is_empty() {
        passages = vec![steps];
    }
    let sides = [
        (old, DiffOp::old_range as fn(&DiffOp) -> _, Tone::Attention),
        (new, DiffOp::new_range, Tone::Chosen),
    ];
    for passage in &passages {
        for (lead, (pieces, range, tone)) in leads(doc.language).into_iter().zip(&sides) {
            if pieces.is_empty() {
                doc.hanging(lead, nothing(), Tone::Quiet);
            } else {
                doc.hanging_line(lead, &side(passage, pieces, *range, *tone));
            }
        }
    }
}

/// A text's words, each with the space after it.
fn pieces(text: &str) -> Vec<String> {
    let words = Vec::from_iter(text.split_inclusive(char::is_whitespace));
    words.chunks(words.len().div_ceil(MOST_PIECES).max(1)).map(<[_]>::concat).collect()
}

/// One side of a passage, with `…` where the text goes on.
fn side(
    passage: &[DiffOp],
    pieces: &[String],
    range: fn(&DiffOp) -> Range<usize>,
    changed: Tone,
) -> Line {
    let mut line = Line::default();
    if passage.first().is_some_and(|first| range(first).start > 0) {
        line = line.then("… ", Tone::Quiet);
    }
    for step in passage {
        let text = pieces[range(step)].concat();
        let words = text.trim_end();
        let tone = if step.tag() == DiffTag::Equal { Tone::Plain } else { changed };
        line = line.then(words, tone).then(&text[words.len()..], Tone::Plain);
    }
    if passage.last().is_some_and(|last| range(last).end < pieces.len()) {
        line = line.then("…", Tone::Quiet);
    }
    line
}
