//! The earlier visits to a job's asset.

use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{format, status_text};
use crate::work::JobDetail;

pub(super) fn write(world: &World, detail: &JobDetail, doc: &mut Document) {
    for visit in &detail.visits {
        let day = format::local(world, visit.at).strftime("%-d %b %Y").to_string();
        let outcome = status_text::outcome(visit.outcome);
        doc.para(
            &format::dotted([&day, &visit.job_number, &visit.technician, outcome]),
            Tone::Quiet,
        );
        if !visit.notes.is_empty() {
            doc.hanging(Line::new("  ", Tone::Plain), &visit.notes, Tone::Plain);
        }
    }
}
