//! The end of the job's conversation.

use crate::language::phrase;
use crate::tui::screens::conversation;
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::world::World;
use crate::work::JobDetail;

/// How many of the newest messages the job page shows.
const SHOWN: usize = 3;

pub(super) fn write(world: &World, detail: &JobDetail, doc: &mut Document) {
    let earlier = detail.conversation.len().saturating_sub(SHOWN);
    if earlier > 0 {
        doc.para(phrase!("job-more-messages", earlier), Tone::Quiet);
    }
    write_newest(world, detail, doc);
}

pub(super) fn write_newest(world: &World, detail: &JobDetail, doc: &mut Document) {
    for entry in detail.conversation.iter().rev().take(SHOWN).rev() {
        conversation::write_entry(world, entry, doc);
    }
}
