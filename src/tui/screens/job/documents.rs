//! The first of the job's documents, and whether each is on this device.

use crate::tui::format;
use crate::tui::screens::documents;
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::work::{Availability, JobDetail};

const SHOWN: usize = 4;

pub(super) fn write(_: &World, detail: &JobDetail, doc: &mut Document) {
    let (shown, others) = detail.documents.split_at(detail.documents.len().min(SHOWN));
    for view in shown {
        let file = &view.document.file;
        let size = format!(" · {} · ", format::bytes(file.bytes));
        let line = Line::new(&file.name, Tone::Strong).then(size, Tone::Quiet);
        doc.hanging_line(Line::default(), &line.join(documents::state(view)));
    }
    if !others.is_empty() {
        let missing = others.iter().filter(|view| view.availability != Availability::Held).count();
        let missing = if missing == 0 { String::new() } else { format!("{missing} not here") };
        let more = format!("{} more", others.len());
        doc.para(&format::dotted([&*more, &missing, "b shows them all"]), Tone::Quiet);
    }
}
