//! What this device has queued for a job, and where each item stands.

use crate::language::{phrase, sequence};
use crate::outbox::Phase;
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{format, status_text};
use crate::work::{CommandKind, JobDetail, OutboxItem};

pub(super) fn write(world: &World, detail: &JobDetail, doc: &mut Document) {
    // Of the timer's confirmed events only the last is listed, since the totals say the rest.
    let is_timer_done =
        |item: &OutboxItem| item.kind == CommandKind::TrackTime && item.phase == Phase::Confirmed;
    let last_event = detail.items.iter().rposition(is_timer_done);
    for (index, item) in detail.items.iter().enumerate() {
        if is_timer_done(item) && Some(index) != last_event {
            continue;
        }
        let when =
            Line::new(world.say(format::when(world, item.made_at)), Tone::Time).padded_to(10);
        let state = when.join(status_text::state(world, item)).padded_to(24);
        let remark =
            world.say(item.is_amended.then(|| sequence![" ", phrase!("job-since-amended")]));
        doc.line(state.then(world.say(&item.label), Tone::Plain).then(remark, Tone::Quiet));
    }
}
