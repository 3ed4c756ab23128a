//! One job in the job list.
//!
//! Its first line has the time, the title and the job's state. The customer and the address have
//! the second to themselves, or on a narrow screen a line each.

use ratatui::layout::Rect;

use super::job;
use crate::language::{Phrase, phrase, sequence};
use crate::tui::canvas::{Canvas, cells, split_left, split_top};
use crate::tui::schedule::ListedSchedule;
use crate::tui::theme::Tone;
use crate::tui::widgets::text::{Line, width};
use crate::tui::world::World;
use crate::tui::{format, schedule, status_text};
use crate::work::{AlertKind, JobRow, JobStatus, Progress, Urgency, Willingness};

/// The width of the column of times, with its gap.
const TIME_COLUMN: u16 = 7;
/// In a list narrower than this, a job takes three lines or four.
const NARROW_LIST: u16 = 60;
/// Sets what stands at a row's right end further apart than words are.
const GAP: &str = " ";

pub(super) fn height(world: &World, list_width: u16, job: &JobRow) -> u16 {
    if list_width < NARROW_LIST { 3 + u16::from(badges(world, job).width() > 0) } else { 2 }
}

/// `area` is cut short at the bottom of the list.
pub(super) fn draw(world: &World, canvas: &mut Canvas, list_width: u16, area: Rect, job: &JobRow) {
    let when = job.schedule.map(|it| schedule::brief(world, it)).unwrap_or_default();
    if list_width < NARROW_LIST {
        draw_narrow(world, canvas, area, job, when);
    } else {
        draw_wide(world, canvas, area, job, &when);
    }
}

/// The badges have a line of their own, since beside the title they would leave none of it.
fn draw_narrow(world: &World, canvas: &mut Canvas, area: Rect, job: &JobRow, when: ListedSchedule) {
    let badges = badges(world, job);
    let (badge_row, rest) = split_top(area, (badges.width() > 0).into());
    let (first, rest) = split_top(rest, 1);
    let (second, third) = split_top(rest, 1);
    canvas.line(badge_row, &badges);
    let time = Line::new(world.say(sequence![when.start, when.end]), Tone::Time);
    canvas.line(first, &Line::spaced([time, title(job)]));
    let second = canvas.right(second, &Line::spaced([status(world, job), progress(world, job)]));
    let about = format::dotted![job::number(&job.number), job.customer, when.rest];
    canvas.text(second, &about, Tone::Plain);
    let site = world.say(format::dotted![job.address, job.asset]);
    let fits = job.address.is_empty() || width(&site) <= third.width.into();
    canvas.text(third, if fits { &site } else { &job.address }, Tone::Quiet);
}

fn draw_wide(world: &World, canvas: &mut Canvas, area: Rect, job: &JobRow, when: &ListedSchedule) {
    let (first, rest) = split_top(area, 1);
    let (start, first) = split_left(first, TIME_COLUMN);
    let (end, second) = split_left(split_top(rest, 1).0, TIME_COLUMN);
    canvas.text(start, &when.start, Tone::Time);
    canvas.text(end, &when.end, Tone::Time);

    let first =
        draw_at_end(canvas, first, Line::new(world.say(job::number(&job.number)), Tone::Quiet));
    let heading = Line::spaced([badges(world, job), title(job)]);
    let plan = plan(world, job, &when.rest);
    let fits = |state: &Line| {
        heading.width() + plan.width() + GAP.len() + state.width() < first.width.into()
    };
    // The job's state moves to the second line, its progress first, before the title is cut.
    let whole = Line::spaced([status(world, job), progress(world, job)]);
    let [above, below] = if fits(&whole) {
        [whole, Line::default()]
    } else if fits(&status(world, job)) {
        [status(world, job), progress(world, job)]
    } else {
        [Line::default(), whole]
    };
    let first = draw_at_end(canvas, first, above);
    let second = draw_at_end(canvas, second, below);

    // A long title gives up a third of its room before the plan is cut.
    let room = usize::from(first.width);
    let heading_width = heading.width().min(room.saturating_sub(plan.width()).max(room * 2 / 3));
    let (heading_area, plan_area) = split_left(first, cells(heading_width));
    canvas.line(heading_area, &heading);
    canvas.line(plan_area, &plan);
    canvas.line(second, &place(world, job, second.width.into()));
}

/// Gives what is left of the row.
fn draw_at_end(canvas: &mut Canvas, row: Rect, line: Line) -> Rect {
    if line.width() == 0 {
        return row;
    }
    canvas.right(row, &Line::new(GAP, Tone::Plain).join(line))
}

fn badges(world: &World, job: &JobRow) -> Line {
    let news =
        job.news.map(|kind| Line::new(format!(" {} ", world.say(news_word(kind))), Tone::News));
    Line::spaced([status_text::urgency(job.urgency, &job.priority), news.unwrap_or_default()])
}

fn news_word(kind: AlertKind) -> Phrase {
    match kind {
        // The job's status already says which.
        AlertKind::Cancelled | AlertKind::Closed | AlertKind::Reassigned => phrase!("badge-unread"),
        AlertKind::New => phrase!("badge-new"),
        AlertKind::Changed => phrase!("badge-changed"),
        AlertKind::Moved => phrase!("badge-moved"),
        AlertKind::Message => phrase!("badge-message"),
        AlertKind::Ruling => phrase!("badge-ruling"),
    }
}

fn title(job: &JobRow) -> Line {
    let tone = if job.urgency == Urgency::Emergency {
        Tone::Attention
    } else if job.local_status.is_open() {
        Tone::Strong
    } else {
        Tone::Quiet
    };
    Line::new(&job.title, tone)
}

fn is_just_scheduled(job: &JobRow) -> bool {
    job.local_status == JobStatus::Scheduled && !job.taken_away
}

/// Its status or, while that is just "scheduled", the technician's answer.
fn status(world: &World, job: &JobRow) -> Line {
    if !is_just_scheduled(job) {
        return job::status(world, job.local_status, job.taken_away);
    }
    match job.answer {
        Some(Willingness::Accepted) => {
            Line::new(world.say(phrase!("job-row-accepted")), Tone::Quiet)
        }
        Some(Willingness::Declined) => {
            Line::new(world.say(phrase!("job-row-declined")), Tone::Attention)
        }
        None => Line::default(),
    }
}

/// A job that has not been begun gets no tick for a note, which would seem to say that it is done.
fn progress(world: &World, job: &JobRow) -> Line {
    if is_just_scheduled(job) && job.progress == Progress::Confirmed {
        return Line::default();
    }
    status_text::progress(world, job.progress)
}

/// What follows the title: the rest of the appointment, the crew, and the duration until the job
/// is begun.
fn plan(world: &World, job: &JobRow, rest_of_appointment: &Phrase) -> Line {
    let duration = job.duration_minutes.filter(|_| is_just_scheduled(job));
    let crew =
        (!job.crew.is_empty()).then(|| phrase!("job-row-with", crew = Phrase::listed(&job.crew)));
    let plan = format::dotted![rest_of_appointment, duration.map(format::minutes), crew];
    Line::default().then_dotted(world.say(plan), Tone::Quiet)
}

/// The customer and the address, and then the asset and the priority if they fit whole. A long
/// customer's name is cut before the address is.
fn place(world: &World, job: &JobRow, room: usize) -> Line {
    let part = |text: &str| Line::default().then_dotted(text, Tone::Quiet);
    if job.customer.is_empty() {
        return Line::new(world.say(format::dotted![job.address, job.asset]), Tone::Quiet);
    }
    let address = part(&job.address);
    let customer_room = room.saturating_sub(address.width()).max(room / 4);
    let mut line = Line::new(&job.customer, Tone::Plain).cut_to(customer_room).join(address);
    let has_badge = job.urgency.is_urgent();
    let is_telling = !has_badge && !status_text::is_usual_priority(&job.priority);
    let priority =
        world.say(is_telling.then(|| phrase!("job-row-priority", priority = job.priority)));
    for extra in [part(&job.asset), part(&priority)] {
        if line.width() + extra.width() <= room {
            line = line.join(extra);
        }
    }
    line
}
