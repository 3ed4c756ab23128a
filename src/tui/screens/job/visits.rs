//! The latest of the earlier visits to a job's asset and its site.

use crate::language::{Phrase, ToPhrase, phrase};
use crate::tui::format;
use crate::tui::screens::history::text;
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::work::{JobDetail, Relation, VisitRow};

/// How many visits the job page shows.
const SHOWN: usize = 3;
/// The most characters of a visit's notes that it shows.
const NOTES_CHARS: usize = 240;

pub(super) fn write(world: &World, detail: &JobDetail, doc: &mut Document) {
    let earlier = Vec::from_iter(detail.visits.iter().filter(|row| row.relation != Relation::Job));
    for row in earlier.iter().take(SHOWN) {
        write_row(world, row, doc);
    }
    if earlier.len() > SHOWN {
        doc.para(phrase!("job-more-visits", count = earlier.len() - SHOWN), Tone::Quiet);
    }
}

pub(super) fn write_row(world: &World, row: &VisitRow, doc: &mut Document) {
    let brief = &row.visit.brief;
    let about = match row.relation {
        Relation::Job => Phrase::EMPTY,
        Relation::Asset => brief.job_number.to_phrase(),
        Relation::Site => format::dotted![brief.job_number, row.visit.asset],
    };
    let line = text::when_and_who(world, brief)
        .then_dotted(world.say(about), Tone::Quiet)
        .then(" · ", Tone::Quiet);
    doc.hanging_line(Line::default(), &line.join(text::outcome(world, brief.outcome)));

    let mut notes = String::from_iter(brief.notes.chars().take(NOTES_CHARS));
    if notes.len() < brief.notes.len() {
        notes.push('…');
    }
    if !notes.is_empty() {
        doc.hanging(Line::new("  ", Tone::Plain), notes.replace('\n', " "), Tone::Plain);
    }
}
