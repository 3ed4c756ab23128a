//! The first of the job's documents, and whether each is on this device.

use crate::language::phrase;
use crate::tui::format;
use crate::tui::screens::documents;
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::work::{Availability, JobDetail};

const SHOWN: usize = 4;

pub(super) fn write(world: &World, detail: &JobDetail, doc: &mut Document) {
    let (shown, others) = detail.documents.split_at(detail.documents.len().min(SHOWN));
    for view in shown {
        let file = &view.document.file;
        let size = world.say(format::size(file.bytes));
        let line = Line::new(&file.name, Tone::Strong)
            .then_dotted(size, Tone::Quiet)
            .then(" · ", Tone::Quiet);
        doc.hanging_line(Line::default(), &line.join(documents::state(world, view)));
    }
    if !others.is_empty() {
        let missing = others.iter().filter(|view| view.availability != Availability::Held).count();
        let missing = (missing > 0).then(|| phrase!("job-documents-missing", missing));
        let more = phrase!("job-more-documents", count = others.len());
        doc.para(format::dotted![more, missing, phrase!("job-all-documents")], Tone::Quiet);
    }
}
