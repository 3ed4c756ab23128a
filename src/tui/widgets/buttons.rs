//! A row of buttons, which wraps where the screen is narrow.

use ratatui::layout::Rect;

use super::text::width;
use crate::language::{Language, Phrase, ToPhrase};
use crate::tui::canvas::{Canvas, ClickTarget, cells};
use crate::tui::keymap::{Offer, Placement};
use crate::tui::theme::Tone;

pub(super) fn buttons(offers: &[Offer]) -> impl Iterator<Item = &Offer> {
    offers.iter().filter(|offer| offer.placement == Placement::AsButton)
}

fn caption(offer: &Offer, language: Language) -> String {
    let key = offer.action.keys().first().map(ToString::to_string);
    language.say(Phrase::joined([key.to_phrase(), offer.label.clone()], " "))
}

/// Places items of these widths from left to right, wrapping them like words.
pub(in crate::tui) fn flow(widths: impl Iterator<Item = usize>, max_width: u16) -> Vec<Rect> {
    let mut x = 0_u16;
    let mut y = 0_u16;
    let place = |width| {
        let width = cells(width).min(max_width);
        if x.saturating_add(width) > max_width {
            x = 0;
            y += 1;
        }
        let place = Rect::new(x, y, width, 1);
        x = place.right().saturating_add(1);
        place
    };
    widths.map(place).collect()
}

/// Moves a place from [`flow`] into an area. It is empty if it falls outside.
pub(in crate::tui) fn within(place: Rect, area: Rect) -> Rect {
    Rect { x: area.x + place.x, y: area.y.saturating_add(place.y), ..place }.intersection(area)
}

fn places(offers: &[Offer], max_width: u16, language: Language) -> Vec<Rect> {
    flow(buttons(offers).map(|offer| width(&caption(offer, language)) + 2), max_width)
}

pub(in crate::tui) fn button_rows(offers: &[Offer], width: u16, language: Language) -> u16 {
    places(offers, width, language).last().map_or(0, |place| place.bottom())
}

pub(in crate::tui) fn draw_buttons(
    canvas: &mut Canvas,
    area: Rect,
    offers: &[Offer],
    chosen: Option<usize>,
) {
    let language = canvas.appearance.language;
    let places = places(offers, area.width, language);
    for (index, (offer, place)) in buttons(offers).zip(places).enumerate() {
        let caption = caption(offer, language);
        let place = within(place, area);
        if chosen == Some(index) {
            canvas.text(place, format!("[{caption}]"), Tone::Chosen);
        } else {
            canvas.text(place, format!(" {caption} "), Tone::Button);
        }
        canvas.target(place, ClickTarget::KeyAction(offer.action));
    }
}
