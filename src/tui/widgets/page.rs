//! Text to read with buttons under it: Up and Down scroll, Left and Right choose, Enter presses.

use ratatui::layout::{Margin, Rect};

use super::buttons::{button_rows, buttons, draw_buttons};
pub(in crate::tui) use super::document::Document;
use super::frame::{BOX_MARGINS, has_frames};
use super::scroll::Scroll;
use crate::language::phrase;
use crate::tui::canvas::{Canvas, cells, padded, split_bottom, split_right, split_top};
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::theme::Tone;

/// The rows that a page has at 80x24.
const USUAL_HEIGHT: u16 = 21;

/// How far a page is scrolled, and which button is chosen.
#[derive(Default)]
pub(in crate::tui) struct Page {
    button: usize,
    scroll: Scroll,
}

impl Page {
    /// Adds the offers that every page makes to a screen's own.
    pub(in crate::tui) fn offers(mut own: Vec<Offer>) -> Vec<Offer> {
        let press =
            KeyAction::Enter.hint(phrase!("page-press")).explained(phrase!("page-press-help"));
        match buttons(&own).count() {
            0 => {}
            1 => own.insert(0, press),
            _ => {
                let left = KeyAction::Left
                    .hint(phrase!("page-choose"))
                    .explained(phrase!("help-previous-button"));
                let right =
                    KeyAction::Right.help_only().explained(phrase!("help-following-button"));
                let next =
                    KeyAction::Next.help_only().explained(phrase!("page-choose-next-button"));
                own.splice(0..0, [left, press, right, next]);
            }
        }
        own.extend([
            KeyAction::Back.hint(phrase!("page-back")),
            KeyAction::Up.hint(phrase!("page-scroll")),
        ]);
        own.extend(keymap::motions_but_up());
        own
    }

    /// Handles scrolling and choosing a button, and returns any other action. For Enter it returns
    /// the action of the chosen button.
    pub(in crate::tui) fn navigate(
        &mut self,
        action: KeyAction,
        offers: &[Offer],
    ) -> Option<KeyAction> {
        let last = buttons(offers).count().saturating_sub(1);
        let button = self.button.min(last);
        match action {
            KeyAction::Left => self.button = button.saturating_sub(1),
            KeyAction::Right => self.button = (button + 1).min(last),
            KeyAction::Next => self.button = (button + 1) % (last + 1),
            KeyAction::Enter => {
                // Pressing a button changes which are offered, and the first is the usual next step.
                self.button = 0;
                return buttons(offers).nth(button).map(|offer| offer.action);
            }
            other => return self.scroll.navigate(other),
        }
        None
    }

    /// The rows of an area that are left for text above the buttons.
    pub(in crate::tui) fn text_height(canvas: &Canvas, area: Rect, offers: &[Offer]) -> u16 {
        let rows = button_rows(offers, padded(area).width, canvas.appearance.language);
        let gap = u16::from(rows > 0 && area.height > 14);
        area.height.saturating_sub(rows + gap)
    }

    pub(in crate::tui) fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        offers: &[Offer],
        write: impl FnOnce(&mut Document),
    ) {
        let mut doc = canvas.document(padded(area).width);
        write(&mut doc);
        let below = area.height - Self::text_height(canvas, area, offers);
        // On a tall screen the buttons stay within sight of the text.
        let used = cells(doc.lines.len()).saturating_add(below).max(USUAL_HEIGHT);
        let (text, below) = split_bottom(split_top(area, used).0, below);
        self.scroll.draw(canvas, padded(text), split_right(text, 1).1, &doc.lines);
        self.draw_buttons(canvas, below, offers);
    }

    /// As [`Page::draw`], with a frame round the text where the screen has frames.
    pub(in crate::tui) fn draw_framed(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        offers: &[Offer],
        write: impl FnOnce(&mut Document),
    ) {
        if !has_frames(canvas.appearance, area) {
            return self.draw(canvas, area, offers, write);
        }
        let mut doc = canvas.document(area.width - cells(BOX_MARGINS));
        write(&mut doc);
        let rows = button_rows(offers, padded(area).width, canvas.appearance.language);
        let used = cells(doc.lines.len()).saturating_add(rows + 2).max(USUAL_HEIGHT);
        let (frame, below) = split_bottom(split_top(area, used).0, rows);
        let text = canvas.panel(frame, "", Tone::Faint);
        let right_border = split_right(frame, 1).1.inner(Margin::new(0, 1));
        self.scroll.draw(canvas, text, right_border, &doc.lines);
        self.draw_buttons(canvas, below, offers);
    }

    /// Draws the buttons at the bottom of an area.
    fn draw_buttons(&self, canvas: &mut Canvas, area: Rect, offers: &[Offer]) {
        let rows = button_rows(offers, padded(area).width, canvas.appearance.language);
        let chosen = self.button.min(buttons(offers).count().saturating_sub(1));
        draw_buttons(canvas, padded(split_bottom(area, rows).1), offers, Some(chosen));
    }
}
