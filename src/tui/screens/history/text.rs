//! How an earlier visit is written out.

use crate::tui::screens::summary;
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{format, status_text};
use crate::work::{Holding, Outcome, Visit, VisitContent, VisitDetail};

pub(in crate::tui::screens) fn day(world: &World, visit: &Visit) -> String {
    let is_today = format::today(world).contains(&visit.at);
    let format = if is_today { "Today %H:%M" } else { "%-d %b %Y" };
    format::local(world, visit.at).strftime(format).to_string()
}

pub(in crate::tui::screens) fn when_and_who(world: &World, visit: &Visit) -> Line {
    Line::new(day(world, visit), Tone::Strong).then(format!(" · {}", visit.technician), Tone::Plain)
}

/// A visit that left work undone stands out.
pub(in crate::tui::screens) fn outcome(outcome: Outcome) -> Line {
    let tone = if outcome == Outcome::Completed { Tone::Quiet } else { Tone::Waiting };
    Line::new(outcome.status().label(), tone)
}

/// Nothing for a visit that is held as fully as it can be.
pub(super) fn holding(holding: Holding) -> Line {
    match holding {
        Holding::Whole | Holding::BriefOnly => Line::default(),
        Holding::Wanted => Line::new("to be fetched", Tone::Waiting),
        Holding::Brief | Holding::Refused => Line::new("notes only", Tone::Quiet),
    }
}

/// Why only the notes are shown.
fn absence(holding: Holding) -> &'static str {
    match holding {
        Holding::Wanted => "Its readings, parts and pictures come with the next sync.",
        Holding::Whole | Holding::Brief => {
            "Its readings, parts and pictures are not on this terminal."
        }
        Holding::Refused => "The server did not send its readings, parts and pictures.",
        Holding::BriefOnly => "This server sends only the notes of earlier visits.",
    }
}

pub(super) fn write_visit(world: &World, detail: &VisitDetail, doc: &mut Document) {
    let visit = &detail.visit;
    let when = format::local(world, visit.brief.at).strftime("%a %-d %b %Y, %H:%M").to_string();
    doc.field("Visit", &format::dotted([&when, &visit.brief.technician]), Tone::Strong);
    doc.field("Job", &format::dotted([&visit.brief.job_number, &visit.title]), Tone::Plain);
    doc.field("Asset", &visit.asset, Tone::Plain);
    if let Some(VisitContent { report, form, files }) = &detail.content {
        summary::visit(report, doc);
        summary::answers(report, form, files, None, doc);
    } else {
        doc.field("Outcome", status_text::outcome(visit.brief.outcome), Tone::Strong);
        doc.field("Notes", &visit.brief.notes, Tone::Plain);
        doc.gap();
        doc.para(absence(visit.holding), Tone::Waiting);
    }
}
