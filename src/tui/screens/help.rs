//! The keys of the screen that help was asked for on, and what the marks mean.

use crate::language::{Phrase, phrase};
use crate::tui::model::Model;
use ratatui::layout::Rect;

use super::WIDE;
use crate::tui::canvas::Canvas;
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::Line;
use crate::tui::widgets::text_input;
use crate::tui::world::World;
use crate::tui::{Key, status_text};
use crate::work::Progress;

fn states() -> [(Progress, Phrase); 5] {
    [
        (Progress::Draft, phrase!("help-mark-draft")),
        (Progress::Waiting, phrase!("help-mark-waiting")),
        (Progress::Confirmed, phrase!("help-mark-confirmed")),
        (Progress::Attention, phrase!("help-mark-attention")),
        (Progress::InReview, phrase!("help-mark-in-review")),
    ]
}

pub(in crate::tui) struct Help {
    keys: Vec<(String, Phrase)>,
    page: Page,
}

impl Help {
    pub(in crate::tui) fn new(model: &Model) -> Self {
        let screen = model.top();
        let name = |&key: &Key| if model.is_mirrored() { key.mirrored() } else { key }.to_string();
        let mode = screen.key_mode();
        let mut taken: Vec<Key> = Vec::new();
        let mut keys = Vec::new();
        let mut motion_keys = Vec::new();
        for Offer { action, help, .. } in model.offers() {
            // A key belongs to the first action that is offered with it.
            let own: Vec<Key> = action.keys_in(mode).filter(|key| !taken.contains(key)).collect();
            let names = if action.keys().is_empty() {
                action.caption(mode)
            } else {
                own.iter().map(name).reduce(|all, name| all + " " + &name)
            };
            let is_motion = keymap::motions().iter().any(|motion| motion.action == action);
            let list = if is_motion { &mut motion_keys } else { &mut keys };
            list.extend(names.map(|names| (names, help)));
            taken.extend(own);
        }
        keys.extend(motion_keys);
        if screen.is_typing() {
            keys.extend(text_input::help().map(|(key, text)| (key.to_string(), text)));
        }
        Self { keys, page: Page::default() }
    }

    fn write_keys(&self, doc: &mut Document) {
        doc.heading(phrase!("help-keys"));
        for (keys, meaning) in &self.keys {
            doc.hanging(Line::new(keys, Tone::Accent).padded_to(15), meaning, Tone::Plain);
        }
    }
}

impl Screen for Help {
    fn title(&self, _: &World) -> Phrase {
        phrase!("help-title")
    }

    fn offers(&self, _: &World) -> Vec<Offer> {
        Page::offers(Vec::new())
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        if self.page.navigate(action, &[]) == Some(KeyAction::Back) {
            cx.close();
        }
    }

    fn is_help(&self) -> bool {
        true
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        self.page.draw_framed(canvas, area, &[], |doc: &mut Document| {
            if area.width >= WIDE {
                doc.columns(|doc| self.write_keys(doc), |doc| write_marks(world, doc));
            } else {
                write_marks(world, doc);
                self.write_keys(doc);
            }
        });
    }
}

fn write_marks(world: &World, doc: &mut Document) {
    doc.heading(phrase!("help-marks"));
    for (progress, meaning) in states() {
        doc.hanging(status_text::progress(world, progress).padded_to(15), meaning, Tone::Plain);
    }
}
