//! The notes that were sent about a job from this device.

use crate::tui::format;
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::world::World;
use crate::work::JobDetail;

pub(super) fn write(world: &World, detail: &JobDetail, doc: &mut Document) {
    for (at, note) in &detail.notes {
        doc.field(&format::when(world, *at), note, Tone::Plain);
    }
}
