//! How an earlier visit is written out.

use crate::language::{Phrase, calendar, phrase, sequence};
use crate::tui::screens::summary;
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{format, status_text};
use crate::work::{Holding, Outcome, Visit, VisitContent, VisitDetail};

pub(in crate::tui::screens) fn day(world: &World, visit: &Visit) -> Phrase {
    if format::today(world).contains(&visit.at) {
        return sequence![phrase!("time-today"), " ", format::clock(world, visit.at)];
    }
    calendar::with_year(format::date(world, visit.at))
}

pub(in crate::tui::screens) fn when_and_who(world: &World, visit: &Visit) -> Line {
    Line::new(world.say(day(world, visit)), Tone::Strong)
        .then_dotted(&visit.technician, Tone::Plain)
}

/// A visit that left work undone stands out.
pub(in crate::tui::screens) fn outcome(world: &World, outcome: Outcome) -> Line {
    let tone = if outcome == Outcome::Completed { Tone::Quiet } else { Tone::Waiting };
    Line::new(world.say(outcome.status().label()), tone)
}

/// Nothing for a visit that is held as fully as it can be.
pub(super) fn holding(world: &World, holding: Holding) -> Line {
    match holding {
        Holding::Whole | Holding::BriefOnly => Line::default(),
        Holding::Wanted => Line::new(world.say(phrase!("history-to-be-fetched")), Tone::Waiting),
        Holding::Brief | Holding::Refused => {
            Line::new(world.say(phrase!("history-notes-only")), Tone::Quiet)
        }
    }
}

/// Why only the notes are shown.
fn absence(holding: Holding) -> Phrase {
    match holding {
        Holding::Wanted => phrase!("history-rest-coming"),
        Holding::Whole | Holding::Brief => {
            phrase!("history-rest-not-here")
        }
        Holding::Refused => phrase!("history-rest-refused"),
        Holding::BriefOnly => phrase!("history-rest-unsupported"),
    }
}

pub(super) fn write_visit(world: &World, detail: &VisitDetail, doc: &mut Document) {
    let visit = &detail.visit;
    let date = calendar::with_weekday_and_year(format::date(world, visit.brief.at));
    let when = Phrase::listed([date, format::clock(world, visit.brief.at)]);
    doc.field(
        phrase!("history-visit"),
        format::dotted![when, visit.brief.technician],
        Tone::Strong,
    );
    doc.field(
        phrase!("history-job"),
        format::dotted![visit.brief.job_number, visit.title],
        Tone::Plain,
    );
    doc.field(phrase!("history-asset"), &visit.asset, Tone::Plain);
    if let Some(VisitContent { report, form, files }) = &detail.content {
        summary::visit(report, doc);
        summary::answers(report, form, files, world.settings.language_of(form), doc);
    } else {
        doc.field(
            phrase!("history-outcome"),
            status_text::outcome(visit.brief.outcome),
            Tone::Strong,
        );
        doc.field(phrase!("history-notes"), &visit.brief.notes, Tone::Plain);
        doc.gap();
        doc.para(absence(visit.holding), Tone::Waiting);
    }
}
