//! One job in the job list.
//!
//! Its first line has the time, the title and the job's state. The customer and the address have
//! the second to themselves, or on a narrow screen a line each.

use ratatui::layout::Rect;

use super::job;
use crate::tui::canvas::{Canvas, cells, split_left, split_top};
use crate::tui::theme::Tone;
use crate::tui::widgets::text::{Line, width};
use crate::tui::world::World;
use crate::tui::{format, schedule, status_text};
use crate::work::{JobRow, JobStatus, Urgency, Willingness};

/// The width of the column of times, with its gap.
const TIME_COLUMN: u16 = 7;
/// In a list narrower than this, a job takes three lines.
const NARROW_LIST: u16 = 60;
/// A title keeps this many cells before the job's state is moved to the next line.
const TITLE_ROOM: usize = 30;

pub(super) fn height(list_width: u16) -> u16 {
    if list_width < NARROW_LIST { 3 } else { 2 }
}

/// `area` is cut short at the bottom of the list.
pub(super) fn draw(world: &World, canvas: &mut Canvas, list_width: u16, area: Rect, job: &JobRow) {
    let when = job.schedule.map(|it| schedule::brief(world, it)).unwrap_or_default();
    let (first, rest) = split_top(area, 1);
    let (second, third) = split_top(rest, 1);
    let number = job::number(&job.number);
    if list_width < NARROW_LIST {
        let time = Line::new(when.start + &when.end, Tone::Time);
        canvas.line(first, &Line::spaced([badges(job), time, title(job)]));
        let second = canvas.right(second, &state(job));
        let about = format::dotted([number, &job.customer, &when.rest]);
        canvas.text(second, &about, Tone::Plain);
        let site = format::dotted([&job.address, &job.asset]);
        let fits = job.address.is_empty() || width(&site) <= third.width.into();
        canvas.text(third, if fits { &site } else { &job.address }, Tone::Quiet);
        return;
    }
    let (start, first) = split_left(first, TIME_COLUMN);
    let (end, mut second) = split_left(second, TIME_COLUMN);
    canvas.text(start, &when.start, Tone::Time);
    canvas.text(end, &when.end, Tone::Time);

    let mut first = canvas.right(first, &Line::new(format!(" {number}"), Tone::Quiet));
    let heading = Line::spaced([badges(job), title(job)]);
    let state = state(job);
    let title_room = heading.width().min(badges(job).width() + TITLE_ROOM);
    if title_room + state.width() < first.width.into() {
        first = canvas.right(first, &state);
    } else {
        second = canvas.right(second, &state);
    }
    let plan = plan(job, &when.rest);
    // A long title gives up half its room before the plan is cut.
    let room = usize::from(first.width);
    let heading_width = heading.width().min(room.saturating_sub(plan.width()).max(room / 2));
    let (heading_area, plan_area) = split_left(first, cells(heading_width));
    canvas.line(heading_area, &heading);
    canvas.line(plan_area, &plan);
    canvas.line(second, &place(job, second.width.into()));
}

fn badges(job: &JobRow) -> Line {
    let news = if job.has_news { Line::new(" NEWS ", Tone::News) } else { Line::default() };
    Line::spaced([status_text::urgency(job.urgency, &job.priority), news])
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

/// Its status, unless that is merely "scheduled", and where the work on it stands.
fn state(job: &JobRow) -> Line {
    let is_notable = job.taken_away || job.local_status != JobStatus::Scheduled;
    let status =
        if is_notable { job::status(job.local_status, job.taken_away) } else { Line::default() };
    let answer = match job.answer.filter(|_| !is_notable) {
        Some(Willingness::Accepted) => Line::new("accepted", Tone::Quiet),
        Some(Willingness::Declined) => Line::new("declined", Tone::Attention),
        None => Line::default(),
    };
    Line::spaced([status, answer, status_text::progress(job.progress)])
}

/// What follows the title: the rest of the appointment, the duration and the crew.
fn plan(job: &JobRow, rest_of_appointment: &str) -> Line {
    let duration = job.duration_minutes.map(format::minutes).unwrap_or_default();
    let crew =
        if job.crew.is_empty() { String::new() } else { format!("with {}", job.crew.join(", ")) };
    match format::dotted([rest_of_appointment, &duration, &crew]) {
        plan if plan.is_empty() => Line::default(),
        plan => Line::new(format!(" · {plan}"), Tone::Quiet),
    }
}

/// The customer and the address, and then the asset and the priority if they fit whole. A long
/// customer's name is cut before the address is.
fn place(job: &JobRow, room: usize) -> Line {
    let part = |text: &str| match text {
        "" => Line::default(),
        _ => Line::new(format!(" · {text}"), Tone::Quiet),
    };
    if job.customer.is_empty() {
        return Line::new(format::dotted([&job.address, &job.asset]), Tone::Quiet);
    }
    let address = part(&job.address);
    let customer_room = room.saturating_sub(address.width()).max(room / 4);
    let mut line = Line::new(&job.customer, Tone::Plain).cut_to(customer_room).join(address);
    let has_badge = job.urgency.is_urgent();
    let priority = if has_badge || job.priority.is_empty() {
        String::new()
    } else {
        format!("priority {}", job.priority)
    };
    for extra in [part(&job.asset), part(&priority)] {
        if line.width() + extra.width() <= room {
            line = line.join(extra);
        }
    }
    line
}
