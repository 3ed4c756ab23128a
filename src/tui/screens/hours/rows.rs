//! The rows of the Hours tab, and their three columns of figures.

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::layout::Rect;

use crate::language::{Phrase, phrase, sequence};
use crate::tui::canvas::{Canvas, cells, split_right, split_top};
use crate::tui::format;
use crate::tui::theme::Tone;
use crate::tui::widgets::list;
use crate::tui::widgets::text::{Line, width};
use crate::tui::world::World;
use crate::work::{DayHours, HoursEntry, HoursSource, Minutes, days};

/// A day names this many of its jobs. Its entries show them all.
const JOBS_SHOWN: usize = 8;
/// From this width the columns have room for their whole names.
const ROOMY: u16 = 60;
/// The cells after the figures, for the marks of what is doubtful or unconfirmed.
const MARKS: usize = 4;

pub(super) enum Row {
    /// An entry of any week that was probably left running.
    ToCheck(HoursEntry),
    Day(DayHours),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum RowId {
    ToCheck(HoursSource),
    Day(Date),
}

/// What is to be checked, and then the week's days so far, the latest first.
pub(super) fn of_week(world: &World, monday: Date) -> Vec<Row> {
    let Some(hours) = world.cache.hours() else { return Vec::new() };
    let zone = &world.settings.zone;
    let today = world.time().date(zone);
    let entries = hours.as_of(world.now);
    let with_hours = days(&entries, zone);
    let day = |offset: i32| {
        let date = monday.saturating_add(offset.days());
        let found = with_hours.iter().find(|day| day.date == date).cloned();
        found.or_else(|| (date <= today).then(|| DayHours::empty(date)))
    };
    let week = Vec::from_iter((0..7).rev().filter_map(day).map(Row::Day));
    entries.into_iter().filter(HoursEntry::needs_an_end).map(Row::ToCheck).chain(week).collect()
}

fn days_of(rows: &[Row]) -> impl Iterator<Item = &DayHours> {
    rows.iter().filter_map(|row| if let Row::Day(day) = row { Some(day) } else { None })
}

/// What the marks mean, of those that are shown.
pub(super) fn legend(rows: &[Row]) -> Phrase {
    let is_waiting = days_of(rows).any(|day| !day.unconfirmed.is_zero());
    let is_doubted = days_of(rows).any(|day| day.doubtful);
    let waiting = is_waiting.then(|| sequence!["↑ ", phrase!("hours-not-all-confirmed")]);
    format::dotted![waiting, is_doubted.then(|| sequence!["? ", phrase!("hours-mark-doubtful")])]
}

/// Draws the columns' names and the week's totals, and gives the room below them.
pub(super) fn draw_totals(canvas: &mut Canvas, area: Rect, rows: &[Row]) -> Rect {
    let unconfirmed: Minutes = days_of(rows).map(|day| day.unconfirmed).sum();
    let (block, rest) = split_top(area, 2 + u16::from(!unconfirmed.is_zero()));
    // Their columns are to be above those of the list, which has a scrollbar and a selection.
    let block = list::marked(canvas, split_right(block, 1).0, false);
    let attendance = if block.width >= ROOMY {
        phrase!("hours-attendance")
    } else {
        phrase!("hours-attendance-short")
    };
    let names = [attendance, phrase!("hours-travel"), phrase!("hours-work")];
    let block = draw_line(canvas, block, (Phrase::EMPTY, Tone::Quiet), names, Line::default());
    let total = figures(days_of(rows).map(|day| day.minutes).sum());
    let block = draw_line(
        canvas,
        block,
        (phrase!("hours-week-total"), Tone::Accent),
        total,
        Line::default(),
    );
    let label = (
        if block.width >= ROOMY {
            sequence!["  ", phrase!("hours-unconfirmed")]
        } else {
            sequence!["  ", phrase!("hours-waiting")]
        },
        Tone::Waiting,
    );
    draw_line(canvas, block, label, figures(unconfirmed), Line::default());
    rest
}

impl Row {
    pub(super) fn id(&self) -> RowId {
        match self {
            Self::ToCheck(entry) => RowId::ToCheck(entry.source),
            Self::Day(day) => RowId::Day(day.date),
        }
    }

    pub(super) fn height(&self) -> u16 {
        match self {
            Self::ToCheck(_) => 1,
            Self::Day(day) => 1 + cells(day.jobs.len().min(JOBS_SHOWN + 1)),
        }
    }

    pub(super) fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        match self {
            Self::ToCheck(entry) => {
                let since = format::moment(world, entry.period.began_at);
                let what =
                    sequence![" ", phrase!("hours-entry-since", title = entry.title(), since)];
                let line = Line::new(
                    world.say(sequence!["? ", phrase!("hours-was-it-left-running")]),
                    Tone::Attention,
                )
                .then(world.say(what), Tone::Plain);
                canvas.line(area, &line);
            }
            Self::Day(day) => draw_day(world, canvas, area, day),
        }
    }
}

fn draw_day(world: &World, canvas: &mut Canvas, area: Rect, day: &DayHours) {
    let doubt = |is_doubted| Line::new(if is_doubted { " ?" } else { "" }, Tone::Attention);
    let waiting = if day.unconfirmed.is_zero() { "" } else { " ↑" };
    let marks = doubt(day.doubtful).then(waiting, Tone::Waiting);
    let tone =
        if day.minutes.is_zero() && day.jobs.is_empty() { Tone::Quiet } else { Tone::Strong };
    let name = format::day(world, day.date);
    let mut rest = draw_line(canvas, area, (name, tone), figures(day.minutes), marks);
    for job in day.jobs.iter().take(JOBS_SHOWN) {
        let minutes = Minutes { attendance: 0, travel: job.travel_minutes, work: job.work_minutes };
        let name = sequence!["  ", job.job];
        rest = draw_line(canvas, rest, (name, Tone::Plain), figures(minutes), doubt(job.doubtful));
    }
    if day.jobs.len() > JOBS_SHOWN {
        canvas.text(
            rest,
            sequence!["  ", phrase!("hours-and-more", count = day.jobs.len() - JOBS_SHOWN)],
            Tone::Quiet,
        );
    }
}

fn figures(minutes: Minutes) -> [Phrase; 3] {
    let figure = |minutes| if minutes == 0 { Phrase::EMPTY } else { format::minutes(minutes) };
    [minutes.attendance, minutes.travel, minutes.work].map(figure)
}

/// Draws one line of the table, and gives the room below it.
fn draw_line(
    canvas: &mut Canvas,
    area: Rect,
    (label, tone): (Phrase, Tone),
    columns: [Phrase; 3],
    marks: Line,
) -> Rect {
    let (row, rest) = split_top(area, 1);
    // On a wide screen the figures stay within sight of their label.
    let row = Rect { width: row.width.min(76), ..row };
    let column: usize = if row.width >= ROOMY { 12 } else { 8 };
    let mut figures = Line::default();
    for (number, text) in (1..).zip(columns) {
        let text = canvas.say(text);
        figures =
            figures.padded_to((number * column).saturating_sub(width(&text))).then(text, tone);
    }
    let (left, right) = split_right(row, cells(3 * column + MARKS));
    canvas.line(right, &figures.join(marks));
    canvas.text(left, label, tone);
    rest
}
