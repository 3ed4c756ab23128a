//! The pad on which a signature is drawn with a finger or a mouse.

use ratatui::layout::{Position, Rect};

use crate::common::JobRef;
use crate::language::{Phrase, phrase};
use crate::tui::canvas::{Canvas, ClickTarget, padded, split_bottom, split_top};
use crate::tui::draft_editor::AttachmentSlot;
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::picture;
use crate::tui::world::World;
use crate::tui::{AttachmentSource, Pointer, Stroke};

const DONE: KeyAction = KeyAction::Press(0);
const START_AGAIN: KeyAction = KeyAction::Press(1);

pub(super) struct SignaturePad {
    job: JobRef,
    slot: AttachmentSlot,
    strokes: Vec<Stroke>,
    page: Page,
}

impl SignaturePad {
    pub(super) fn new(job: JobRef, slot: AttachmentSlot) -> Self {
        Self { job, slot, strokes: Vec::new(), page: Page::default() }
    }
}

impl Screen for SignaturePad {
    fn title(&self, _: &World) -> Phrase {
        phrase!("sign-off-signature")
    }

    fn faces_customer(&self) -> bool {
        true
    }

    fn offers(&self, _: &World) -> Vec<Offer> {
        let mut offers = Page::offers(if self.strokes.is_empty() {
            vec![DONE.button(phrase!("sign-off-go-without-drawing"))]
        } else {
            vec![
                DONE.button(phrase!("sign-off-done")),
                START_AGAIN.button(phrase!("sign-off-start-again")),
            ]
        });
        offers.retain(|offer| offer.action != KeyAction::Up);
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match self.page.navigate(action, &self.offers(cx.world)) {
            Some(START_AGAIN) => self.strokes.clear(),
            Some(DONE | KeyAction::Back) => {
                if !self.strokes.is_empty() {
                    let source = AttachmentSource::Signature(std::mem::take(&mut self.strokes));
                    cx.effects.push(cx.world.drafts.import(self.job, self.slot.clone(), source));
                }
                cx.close();
            }
            _ => {}
        }
    }

    fn on_pointer(&mut self, pointer: Pointer, target: ClickTarget, _: &mut ScreenContext<'_>) {
        let ClickTarget::Pad(at) = target else { return };
        match self.strokes.last_mut() {
            Some(stroke) if pointer == Pointer::Drag => stroke.push(at),
            _ => self.strokes.push(vec![at]),
        }
    }

    fn is_unsaved(&self) -> bool {
        !self.strokes.is_empty()
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let (area, buttons) = split_bottom(area, 1);
        self.page.draw(canvas, buttons, &self.offers(world), |_| {});
        let pad = canvas.panel(padded(area), phrase!("sign-off-sign-here"), Tone::Accent);
        let baseline = split_top(pad, pad.height * 3 / 4).1;
        let baseline = canvas.text(baseline, "×", Tone::Faint);
        canvas.repeat(baseline, "─", Tone::Faint);
        canvas.target(pad, ClickTarget::Pad(Position::ORIGIN));
        canvas.unmirrored(pad, |canvas, pad| picture::draw_strokes(canvas, pad, &self.strokes));
    }
}
