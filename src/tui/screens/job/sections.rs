//! The sections of the job page, in order.

use super::{details, messages, progress, sent, visits};
use crate::tui::widgets::document::Document;
use crate::tui::world::World;
use crate::work::JobDetail;

/// One part of the job page.
struct Section {
    /// A section with no title follows the one before it after an empty line.
    title: &'static str,
    /// Writes the text under the title. A section that writes nothing is left out.
    write: fn(&World, &JobDetail, &mut Document),
}

const INSTRUCTIONS: Section = Section { title: "Instructions", write: details::write_instructions };

const SECTIONS: &[Section] = &[
    Section { title: "", write: progress::write },
    Section { title: "", write: details::write },
    INSTRUCTIONS,
    Section { title: "Messages", write: messages::write },
    Section { title: "Earlier visits", write: visits::write },
    Section { title: "From this device", write: sent::write },
];

impl Section {
    fn append(&self, world: &World, detail: &JobDetail, doc: &mut Document) {
        doc.section(self.title, |body| (self.write)(world, detail, body));
    }
}

/// The whole job as one column of text.
pub(in crate::tui::screens) fn describe(world: &World, detail: &JobDetail, doc: &mut Document) {
    for section in SECTIONS {
        section.append(world, detail, doc);
    }
}

/// Only what the office asks for.
pub(in crate::tui::screens) fn brief(world: &World, detail: &JobDetail, doc: &mut Document) {
    details::write_facts(world, detail, doc);
    INSTRUCTIONS.append(world, detail, doc);
}
