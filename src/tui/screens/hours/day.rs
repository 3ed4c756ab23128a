//! One day's entries, each of which can be corrected.

use jiff::civil::Date;
use ratatui::layout::Rect;

use super::prompts;
use crate::common::Time;
use crate::language::{Phrase, calendar, phrase, sequence};
use crate::tui::canvas::{Canvas, ClickTarget, split_top};
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::frame::ListFrame;
use crate::tui::widgets::list::{self, List};
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{Pointer, Query, format, status_text};
use crate::work::{CommandKind, DayRange, HoursEntry, HoursSource};

pub(super) struct Day {
    date: Date,
    /// A report's entries share their source, so the start is part of the key.
    list: List<(HoursSource, Time)>,
}

impl Day {
    pub(super) fn new(date: Date) -> Self {
        Self { date, list: List::default() }
    }

    fn entries(&self, world: &World) -> Vec<HoursEntry> {
        let day = DayRange { from: Some(self.date), to: Some(self.date) };
        let mut entries = world.cache.hours().map(|it| it.as_of(world.now)).unwrap_or_default();
        entries.retain(|entry| day.touches(entry, &world.settings.zone));
        entries
    }

    /// Such as `08:00 to 12:15`. A time on another day has its weekday.
    fn period(&self, world: &World, entry: &HoursEntry) -> Phrase {
        let time = |at: Time| {
            let date = format::date(world, at);
            let day = (date != self.date).then(|| sequence![calendar::short_weekday(date), " "]);
            sequence![day, format::clock(world, at)]
        };
        let until = entry.period.ended_at.map_or(phrase!("hours-now"), time);
        phrase!("time-from-to", from = time(entry.period.began_at), until)
    }

    fn draw_entry(&self, world: &World, canvas: &mut Canvas, area: Rect, entry: &HoursEntry) {
        let (first, second) = split_top(area, 1);
        let first = canvas
            .right(first, &Line::new(world.say(format::minutes(entry.minutes)), Tone::Strong));
        let period = Line::new(world.say(sequence![self.period(world, entry), "  "]), Tone::Time);
        canvas.line(first, &period.padded_to(16).then(world.say(entry.title()), Tone::Strong));
        let state = if entry.is_running() {
            Line::new(world.say(sequence!["▶ ", phrase!("hours-running")]), Tone::Accent)
        } else {
            status_text::progress(world, entry.progress)
        };
        let holder =
            matches!(entry.source, HoursSource::Report(_)).then(|| phrase!("hours-in-its-report"));
        let tone = if entry.doubt.is_some() { Tone::Attention } else { Tone::Quiet };
        let about = format::dotted![entry.note(), holder];
        let indent = Line::default().padded_to(if area.width < 60 { 2 } else { 16 });
        canvas.line(second, &indent.join(state).then(world.say(sequence!["  ", about]), tone));
    }
}

fn can_correct(world: &World, entry: &HoursEntry) -> bool {
    world.server_takes(match entry.source {
        HoursSource::Attendance(_) => CommandKind::RecordAttendance,
        HoursSource::Timer(_) => CommandKind::CorrectTime,
        HoursSource::Report(_) => CommandKind::AmendReport,
    })
}

impl Screen for Day {
    fn title(&self, world: &World) -> Phrase {
        format::dotted![phrase!("hours-title"), format::day(world, self.date)]
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        vec![Query::Hours]
    }

    fn refresh(&mut self, world: &mut World) {
        let entries = self.entries(world);
        self.list.follow(&entries, |entry| (entry.source, entry.period.began_at));
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let mut offers = Vec::new();
        if self.entries(world).get(self.list.index()).is_some_and(|it| can_correct(world, it)) {
            offers.push(
                KeyAction::Enter
                    .hint(phrase!("hours-correct"))
                    .explained(phrase!("hours-correct-the-entry")),
            );
        }
        if world.server_takes(CommandKind::RecordAttendance) {
            let add = KeyAction::Add.hint(phrase!("hours-add-attendance"));
            offers.push(add.explained(phrase!("hours-add-attendance-help")));
        }
        offers.push(KeyAction::Back.hint(phrase!("hours-back")));
        offers.extend(keymap::motions());
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match (action, self.entries(cx.world).get(self.list.index())) {
            (KeyAction::Enter, Some(entry)) if can_correct(cx.world, entry) => {
                prompts::correct(entry, cx);
            }
            (KeyAction::Add, _) => cx.open(prompts::add_attendance(self.date)),
            (KeyAction::Back, _) => cx.close(),
            _ => drop(self.list.navigate(action)),
        }
    }

    fn on_pointer(&mut self, _: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        if self.list.press(target) {
            self.act(KeyAction::Enter, cx);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let frame = ListFrame::draw(canvas, area);
        frame.title(canvas, calendar::spelled_out(self.date));
        frame.caption(canvas, "", self.list.position());
        let entries = self.entries(world);
        if entries.is_empty() {
            list::empty(canvas, frame.rows, phrase!("hours-empty-day"));
        }
        self.list.draw(
            canvas,
            frame.rows,
            entries.len(),
            |_| 2,
            |canvas, index, area| {
                let area = list::marked(canvas, area, index == self.list.index());
                self.draw_entry(world, canvas, area, &entries[index]);
            },
        );
    }
}
