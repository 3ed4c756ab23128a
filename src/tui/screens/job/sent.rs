//! What this device has queued for a job, and where each item stands.

use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{format, status_text};
use crate::work::JobDetail;

pub(super) fn write(world: &World, detail: &JobDetail, doc: &mut Document) {
    for item in &detail.items {
        let when = Line::new(format::when(world, item.made_at), Tone::Time).padded_to(10);
        doc.line(
            when.join(status_text::phase(item.phase)).padded_to(24).then(&item.label, Tone::Plain),
        );
    }
}
