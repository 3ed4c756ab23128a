//! The sections of the job page, in order.

use super::{crew, details, documents, messages, news, progress, sent, today, visits};
use crate::language::{Phrase, phrase};
use crate::tui::widgets::document::Document;
use crate::tui::world::World;
use crate::work::JobDetail;

/// One part of the job page.
pub(super) struct Section {
    pub(super) title: Phrase,
    pub(super) place: Place,
    /// Writes the text under the title. A section that writes nothing is left out.
    pub(super) write: Write,
    /// What a wide page shows in place of leaving the section out.
    pub(super) placeholder: Option<Phrase>,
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

pub(super) fn all() -> [Section; 10] {
    [
        Section::new(Phrase::EMPTY, Place::Top, news::write),
        Section::new(Phrase::EMPTY, Place::Top, progress::write),
        Section::new(details_title(), Place::Left, details::write),
        instructions(),
        Section::new(phrase!("job-documents-heading"), Place::Left, documents::write),
        Section::new(phrase!("job-messages-heading"), Place::Right, messages::write)
            .or(phrase!("job-no-messages")),
        Section::new(phrase!("job-work-so-far"), Place::Right, crew::write),
        Section::new(phrase!("job-earlier-visits"), Place::Right, visits::write)
            .or(phrase!("job-no-visits")),
        Section::new(phrase!("job-today"), Place::OnlyWide, today::write)
            .or(phrase!("job-no-jobs-due")),
        Section::new(phrase!("job-from-this-device"), Place::Anywhere, sent::write),
    ]
}

fn details_title() -> Phrase {
    phrase!("job-heading")
}

fn instructions() -> Section {
    Section::new(phrase!("job-instructions"), Place::Left, details::write_instructions)
        .or(phrase!("job-no-instructions"))
}

impl Section {
    fn new(title: Phrase, place: Place, write: Write) -> Self {
        Self { title, place, write, placeholder: None }
    }

    fn or(self, placeholder: Phrase) -> Self {
        Self { placeholder: Some(placeholder), ..self }
    }

    /// Adds the section under a heading. The details come first, and need none.
    pub(super) fn append(&self, world: &World, detail: &JobDetail, doc: &mut Document) {
        let heading = Some(&self.title).filter(|title| **title != details_title());
        doc.section(heading, |body| (self.write)(world, detail, body));
    }
}

/// The whole job as one column of text.
pub(in crate::tui::screens) fn describe(world: &World, detail: &JobDetail, doc: &mut Document) {
    for section in all().iter().filter(|section| section.place != Place::OnlyWide) {
        section.append(world, detail, doc);
    }
}

/// Only what the office asks for, and what has been said since.
pub(in crate::tui::screens) fn brief(world: &World, detail: &JobDetail, doc: &mut Document) {
    details::write_facts(world, detail, doc);
    instructions().append(world, detail, doc);
    doc.section(phrase!("job-messages-heading"), |body| {
        messages::write_newest(world, detail, body)
    });
}
