//! The sections of the job page, in order.

use super::{crew, details, documents, messages, news, progress, sent, today, visits};
use crate::tui::widgets::document::Document;
use crate::tui::world::World;
use crate::work::JobDetail;

/// One part of the job page.
pub(super) struct Section {
    pub(super) title: &'static str,
    pub(super) place: Place,
    /// Writes the text under the title. A section that writes nothing is left out.
    pub(super) write: Write,
    /// What a wide page shows in place of leaving the section out.
    pub(super) placeholder: Option<&'static str>,
}

type Write = fn(&World, &JobDetail, &mut Document);

/// Where a section goes on a page of several columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// Above the columns, with no title.
    Top,
    Left,
    Right,
    /// In the column that is shortest so far.
    Anywhere,
    /// Likewise, and left out of a page of one column.
    OnlyWide,
}

const DETAILS_TITLE: &str = "The job";
const INSTRUCTIONS: Section =
    Section::new("Instructions", Place::Left, details::write_instructions).or("None were given.");

pub(super) const SECTIONS: &[Section] = &[
    Section::new("", Place::Top, news::write),
    Section::new("", Place::Top, progress::write),
    Section::new(DETAILS_TITLE, Place::Left, details::write),
    INSTRUCTIONS,
    Section::new("Documents", Place::Left, documents::write),
    Section::new("Messages", Place::Right, messages::write).or("None yet. n writes to the office."),
    Section::new("Work so far", Place::Right, crew::write),
    Section::new("Earlier visits", Place::Right, visits::write).or("None are known."),
    Section::new("Today", Place::OnlyWide, today::write).or("No jobs are due today."),
    Section::new("From this device", Place::Anywhere, sent::write),
];

impl Section {
    const fn new(title: &'static str, place: Place, write: Write) -> Self {
        Self { title, place, write, placeholder: None }
    }

    const fn or(self, placeholder: &'static str) -> Self {
        Self { placeholder: Some(placeholder), ..self }
    }

    /// Adds the section under a heading. The details come first, and need none.
    pub(super) fn append(&self, world: &World, detail: &JobDetail, doc: &mut Document) {
        let heading = if self.title == DETAILS_TITLE { "" } else { self.title };
        doc.section(heading, |body| (self.write)(world, detail, body));
    }
}

/// The whole job as one column of text.
pub(in crate::tui::screens) fn describe(world: &World, detail: &JobDetail, doc: &mut Document) {
    for section in SECTIONS.iter().filter(|section| section.place != Place::OnlyWide) {
        section.append(world, detail, doc);
    }
}

/// Only what the office asks for, and what has been said since.
pub(in crate::tui::screens) fn brief(world: &World, detail: &JobDetail, doc: &mut Document) {
    details::write_facts(world, detail, doc);
    INSTRUCTIONS.append(world, detail, doc);
    doc.section("Messages", |body| messages::write_newest(world, detail, body));
}
