//! The rows of the outbox. The timer's many small events share one row at the end of their section,
//! so that reports and notes stay in sight.

use ratatui::layout::Rect;

use crate::common::CommandId;
use crate::language::{Phrase, phrase};
use crate::outbox::Phase;
use crate::tui::canvas::{Canvas, cells, split_left, split_top};
use crate::tui::theme::Tone;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{format, status_text};
use crate::work::{CommandKind, OutboxItem};

/// The width of the column of states.
const STATE_COLUMN: u16 = 13;
/// In a list narrower than this, an item's subject has a line of its own.
const NARROW_LIST: u16 = 60;

/// Whether the timer's events are listed one by one, under the row that counts them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum TimerEvents {
    #[default]
    Hidden,
    Shown,
}

pub(super) enum Row<'a> {
    Item(&'a OutboxItem),
    /// Stands for several events of the timer.
    Timer {
        first: &'a OutboxItem,
        count: usize,
    },
}

/// Identifies a row while others come and go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowId {
    Item(CommandId),
    /// The timer's row in this section.
    Timer(Section),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    NeedsYou,
    WithTheOffice,
    OnItsWay,
    Finished,
}

impl Section {
    pub(super) fn label(self) -> Phrase {
        match self {
            Self::NeedsYou => phrase!("outbox-needs-you"),
            Self::WithTheOffice => phrase!("outbox-with-the-office"),
            Self::OnItsWay => phrase!("outbox-on-its-way"),
            Self::Finished => phrase!("outbox-finished"),
        }
    }
}

pub(super) fn rows(items: &[OutboxItem], timer_events: TimerEvents) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for items in items.chunk_by(|item, next| section(item) == section(next)) {
        rows.extend(items.iter().filter(|item| !is_routine_timer_event(item)).map(Row::Item));
        let events = Vec::from_iter(items.iter().filter(|item| is_routine_timer_event(item)));
        if let [first, _, ..] = events[..] {
            rows.push(Row::Timer { first, count: events.len() });
        }
        if events.len() == 1 || timer_events == TimerEvents::Shown {
            rows.extend(events.into_iter().map(Row::Item));
        }
    }
    rows
}

fn is_routine_timer_event(item: &OutboxItem) -> bool {
    let is_routine = item.phase.is_waiting() || item.phase == Phase::Confirmed;
    item.kind == CommandKind::TrackTime && is_routine
}

fn section(item: &OutboxItem) -> Section {
    if item.phase.needs_technician() {
        Section::NeedsYou
    } else if item.is_with_the_office() {
        Section::WithTheOffice
    } else if item.status.is_open() {
        Section::OnItsWay
    } else {
        Section::Finished
    }
}

impl Row<'_> {
    pub(super) fn id(&self) -> RowId {
        match self {
            Self::Item(item) => RowId::Item(item.id),
            Self::Timer { first, .. } => RowId::Timer(section(first)),
        }
    }

    pub(super) fn section(&self) -> Section {
        let (Self::Item(item) | Self::Timer { first: item, .. }) = self;
        section(item)
    }

    pub(super) fn height(&self, world: &World, list_width: u16) -> u16 {
        match self {
            Self::Item(item) => 1 + cells(details(world, item, list_width).len()),
            Self::Timer { .. } => 1,
        }
    }

    pub(super) fn draw(&self, world: &World, canvas: &mut Canvas, list_width: u16, area: Rect) {
        let (top, rest) = split_top(area, 1);
        let (state, mut top) = split_left(top, STATE_COLUMN);
        let item = match self {
            Self::Item(item) => item,
            Self::Timer { first, count } => {
                canvas.line(state, &status_text::phase(world, first.phase));
                canvas.text(top, phrase!("outbox-timer-events", count), Tone::Quiet);
                return;
            }
        };
        canvas.line(state, &status_text::state(world, item));
        let tone = if is_routine_timer_event(item) { Tone::Quiet } else { Tone::Strong };
        let mut name = Line::new(world.say(&item.label), tone);
        let mut indent = 2;
        if list_width >= NARROW_LIST {
            name = name.then_dotted(world.say(&item.subject), Tone::Plain);
            top = canvas
                .right(top, &Line::new(world.say(format::when(world, item.made_at)), Tone::Time));
            indent = STATE_COLUMN;
        }
        canvas.line(top, &name);
        canvas.lines(split_left(rest, indent).1, &details(world, item, list_width));
    }
}

/// The lines under an item's first.
fn details(world: &World, item: &OutboxItem, list_width: u16) -> Vec<Line> {
    let mut lines = Vec::new();
    if list_width < NARROW_LIST {
        lines.push(Line::new(&item.subject, Tone::Quiet));
    }
    let has_begun = item.transfer.is_some_and(|transfer| transfer.bytes_sent > 0);
    let transfer = status_text::transfer(world, item).filter(|_| has_begun);
    // A report's progress bar says more than "waits for its photo".
    let is_uploading =
        transfer.is_some() && item.error.is_none() && item.kind == CommandKind::SubmitReport;
    lines.extend(transfer);
    let address = item.copy.as_ref().map_or("", |copy| &copy.request.to);
    let cause = format::dotted![address, status_text::cause(world, item)];
    if !cause.is_empty() && !is_uploading {
        let tone = if item.phase.needs_person() { Tone::Plain } else { Tone::Quiet };
        lines.push(Line::new(world.say(cause), tone));
    }
    lines
}
