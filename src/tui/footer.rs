//! The last row or two: hints for the keys of the screen that is showing.

use ratatui::layout::{Rect, Size};

use super::canvas::{Canvas, ClickTarget, cells, split_bottom, split_left};
use super::keymap::{KeyAction, KeyMode, Offer, Placement};
use super::theme::Tone;
use super::widgets::text::Line;
use crate::language::{phrase, sequence};

/// The cells between two hints.
const GAP: usize = 2;

struct Hint {
    action: KeyAction,
    line: Line,
}

/// A narrow screen gives its hints a second row, if it is tall enough to spare one.
pub(super) fn height(screen: Size) -> u16 {
    if screen.width < 60 && screen.height >= 20 { 2 } else { 1 }
}

/// Draws as many hints as fit, in the screen's order. Help and the way back always do.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, offers: &[Offer], mode: KeyMode) {
    let is_ascii = canvas.appearance.ascii;
    let language = canvas.appearance.language;
    let hint = |offer: &Offer| {
        let key = match offer.action {
            KeyAction::Up if is_ascii => "Up/Dn".into(),
            action => action.caption(mode)?,
        };
        let line = Line::new(key, Tone::Accent)
            .then(language.say(sequence![" ", offer.label]), Tone::Quiet);
        Some(Hint { action: offer.action, line })
    };
    canvas.target(area, ClickTarget::KeyAction(KeyAction::Help));
    let (upper, last) = split_bottom(area, 1);
    let help = hint(&KeyAction::Help.hint(phrase!("footer-help"))).map(|help| help.line);
    let last = canvas.right(last, &help.unwrap_or_default());
    let rows: Vec<Rect> = upper.rows().chain([last]).collect();

    let shown = offers.iter().filter(|offer| offer.placement == Placement::InFooter);
    let mut hints: Vec<Hint> = shown.filter_map(hint).collect();
    let places = loop {
        if let Some(places) = place(&hints, &rows) {
            break places;
        }
        let least = (0..hints.len()).rev().min_by_key(|&at| importance(hints[at].action));
        hints.remove(least.unwrap_or(0));
    };
    for (hint, place) in hints.iter().zip(places) {
        canvas.clickable(place, &hint.line, ClickTarget::KeyAction(hint.action));
    }
}

/// The arrows are what a person tries unasked, so their hints are the first to go.
fn importance(action: KeyAction) -> u8 {
    match action {
        KeyAction::Up => 0,
        KeyAction::Left => 1,
        KeyAction::Review => 3,
        KeyAction::Back => 4,
        _ => 2,
    }
}

/// Where each hint starts, or `None` if they do not all fit in these rows.
fn place(hints: &[Hint], rows: &[Rect]) -> Option<Vec<Rect>> {
    let mut rows = rows.iter().copied();
    let mut rest = Rect::ZERO;
    let mut places = Vec::new();
    for hint in hints {
        while hint.line.width() > rest.width.into() {
            rest = rows.next()?;
        }
        places.push(rest);
        rest = split_left(rest, cells(hint.line.width() + GAP)).1;
    }
    Some(places)
}
