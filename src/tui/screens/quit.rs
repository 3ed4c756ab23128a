//! Quitting, which says what is left behind.

use super::dialog::Dialog;
use crate::tui::screen::ScreenContext;
use crate::tui::world::World;
use crate::tui::{Effect, format};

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
        (Some(loss), _) => Dialog::new("Quit?", loss).dismiss("Stay").choice("Quit anyway", leave),
        (None, Some(left)) => {
            Dialog::new("Unsent work", left).dismiss("Stay").choice("Quit", leave)
        }
        (None, None) => return leave(cx),
    };
    cx.open(dialog.about_quitting());
}

/// What is not saved, and so would be lost by leaving.
pub(super) fn loss(world: &World, has_unsaved_typing: bool) -> Option<String> {
    if let Some(why) = world.drafts.failure() {
        Some(format!("The draft's latest changes are NOT saved: {why}. Leaving loses them."))
    } else if let Some(import) = world.drafts.imports().next() {
        Some(format!("{} is still being copied, and would not be attached.", import.name))
    } else {
        has_unsaved_typing.then(|| "Some of what you have typed is not saved yet.".into())
    }
}

/// Saves every draft and quits.
pub(in crate::tui) fn leave(cx: &mut ScreenContext<'_>) {
    let exit_message = left_behind(cx.world);
    cx.effects.extend(cx.world.drafts.flush());
    cx.effects.push(Effect::Quit(exit_message));
}

fn left_behind(world: &World) -> Option<String> {
    let counts = world.cache.status()?.counts;
    if world.is_demo() {
        let text = "The demo keeps nothing. A real terminal would keep your unsent work.";
        return (counts.unsent() + counts.drafts > 0).then(|| text.into());
    }
    let mut sentences = Vec::new();
    if counts.unsent() > 0 {
        sentences.push(format!(
            "The server has not confirmed {}. Everything is saved on this device, and syncing goes \
             on when jobsheet runs again.",
            format::count(counts.unsent(), "item")
        ));
    }
    if counts.originals > 0 {
        let originals = format::count(counts.originals, "photo");
        sentences.push(format!("That includes {originals} still to go at full size."));
    }
    if counts.drafts > 0 {
        let drafts = format::count(counts.drafts, "draft");
        sentences.push(format!("You have {drafts} saved here and not yet submitted."));
    }
    if world.drafts.unsent_text.is_open() {
        sentences.push("What you were typing is kept for next time, and is not sent.".into());
    }
    (!sentences.is_empty()).then(|| sentences.join("\n"))
}
