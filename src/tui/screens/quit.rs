//! Quitting, which says what is left behind.

use super::dialog::Dialog;
use crate::language::{Phrase, phrase};
use crate::tui::Effect;
use crate::tui::screen::ScreenContext;
use crate::tui::world::World;

/// What makes quitting ask first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum Warn {
    OfLossOnly,
    /// Also of work that is saved but not sent.
    OfUnsentWork,
}

/// Quits, or first opens a dialog if there is something to warn of.
pub(in crate::tui) fn ask(cx: &mut ScreenContext<'_>, has_unsaved_typing: bool, warn: Warn) {
    let loss = loss(cx.world, has_unsaved_typing);
    let dialog = match (loss, left_behind(cx.world).filter(|_| warn == Warn::OfUnsentWork)) {
        (Some(loss), _) => Dialog::new(phrase!("quit-title"), loss)
            .dismiss(phrase!("quit-stay"))
            .choice(phrase!("quit-anyway"), leave),
        (None, Some(left)) => Dialog::new(phrase!("quit-unsent-work"), left)
            .dismiss(phrase!("quit-stay"))
            .choice(phrase!("quit-confirm"), leave),
        (None, None) => return leave(cx),
    };
    cx.open(dialog.about_quitting());
}

/// What is not saved, and so would be lost by leaving.
pub(super) fn loss(world: &World, has_unsaved_typing: bool) -> Option<Phrase> {
    if let Some(why) = world.drafts.failure() {
        Some(phrase!("quit-draft-unsaved", why))
    } else if let Some(import) = world.drafts.imports().next() {
        Some(phrase!("quit-still-being-copied", name = import.name))
    } else {
        has_unsaved_typing.then(|| phrase!("quit-text-unsaved"))
    }
}

/// Saves every draft and quits.
pub(in crate::tui) fn leave(cx: &mut ScreenContext<'_>) {
    let exit_message = left_behind(cx.world);
    cx.effects.extend(cx.world.drafts.flush());
    cx.effects.push(Effect::Quit(exit_message));
}

fn left_behind(world: &World) -> Option<Phrase> {
    let counts = world.cache.status()?.counts;
    if world.is_demo() {
        let text = phrase!("quit-demo-keeps-nothing");
        return (counts.unsent() + counts.drafts > 0).then_some(text);
    }
    let mut sentences = Vec::new();
    if counts.unsent() > 0 {
        sentences.push(phrase!("quit-unconfirmed", count = counts.unsent()));
    }
    if counts.originals > 0 {
        sentences.push(phrase!("quit-originals", count = counts.originals));
    }
    if counts.drafts > 0 {
        sentences.push(phrase!("quit-drafts", count = counts.drafts));
    }
    if world.drafts.unsent_text.is_open() {
        sentences.push(phrase!("quit-text-kept"));
    }
    (!sentences.is_empty()).then(|| Phrase::joined(sentences, "\n"))
}
