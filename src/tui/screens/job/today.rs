//! The day's jobs, beside the one that is open.

use super::layout::VERY_WIDE;
use crate::language::{phrase, sequence};
use crate::tui::message::QueryKind;
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{Query, QueryAnswer, format, schedule, status_text};
use crate::work::{JobDetail, JobFilter, JobQuery};

const JOBS_SHOWN: usize = 12;
/// The width of a mark and a time, with their gaps.
const TIME_COLUMN: usize = 9;

pub(super) fn query(world: &World) -> Query {
    Query::Day(JobQuery {
        filter: JobFilter::Today,
        search: None,
        today: format::today(world),
        zone: world.settings.zone.clone(),
        limit: JOBS_SHOWN,
    })
}

pub(super) fn write(world: &World, detail: &JobDetail, doc: &mut Document) {
    let Some(QueryAnswer::Jobs(page)) = world.cache.latest(QueryKind::Day) else { return };
    for job in &page.rows {
        let (mark, tone) = if job.id == detail.job.id {
            ("▶ ", Tone::Strong)
        } else if job.local_status.is_open() {
            ("○ ", Tone::Plain)
        } else {
            ("● ", Tone::Quiet)
        };
        let when = job.schedule.map(|it| schedule::brief(world, it)).unwrap_or_default();
        let line =
            Line::new(mark, tone).then(world.say(when.start), Tone::Time).padded_to(TIME_COLUMN);
        let line = line.join(Line::spaced([
            status_text::urgency(job.urgency, &job.priority),
            Line::new(&job.title, tone),
        ]));
        // On a very wide page the day has a column to itself.
        if world.size.width >= VERY_WIDE {
            doc.line(line);
            let site = format::dotted![job.customer, job.address];
            doc.hanging(Line::default().padded_to(TIME_COLUMN), &site, Tone::Quiet);
        } else {
            doc.line(line.then_dotted(&job.customer, Tone::Quiet));
        }
    }
    if page.more {
        doc.line(Line::new(world.say(sequence!["  ", phrase!("job-rest-in-list")]), Tone::Quiet));
    }
}
