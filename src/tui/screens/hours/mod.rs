//! The Hours tab: the clock, and a week's attendance, travel and work by day and job.

mod day;
pub(in crate::tui) mod prompts;
mod rows;

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::layout::Rect;

use self::day::Day;
use self::rows::{Row, RowId};
use crate::language::{Phrase, calendar, phrase};
use crate::tui::canvas::{Canvas, ClickTarget, padded, split_top};
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::message::QueryKind;
use crate::tui::screen::{Navigation, Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::buttons;
use crate::tui::widgets::frame::ListFrame;
use crate::tui::widgets::list::{self, List};
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{Pointer, Query, format, status_text};
use crate::work::{ClockAction, CommandKind, Presence, Request};

#[derive(Default)]
pub(super) struct Hours {
    list: List<RowId>,
    weeks_back: u16,
    /// Until the user moves it, the selection stays at the top, where each new day appears.
    has_moved: bool,
}

impl Hours {
    fn monday(&self, world: &World) -> Date {
        let today = world.time().date(&world.settings.zone);
        let days_back = i32::from(today.weekday().to_monday_zero_offset());
        today.saturating_sub((days_back + 7 * i32::from(self.weeks_back)).days())
    }

    fn rows(&self, world: &World) -> Vec<Row> {
        rows::of_week(world, self.monday(world))
    }

    fn has_earlier_week(&self, world: &World) -> bool {
        let first = world.cache.hours().and_then(|hours| hours.entries.first());
        first.is_some_and(|it| it.period.began_at.date(&world.settings.zone) < self.monday(world))
    }

    fn week_title(&self, world: &World) -> Phrase {
        let monday = self.monday(world);
        let sunday = monday.saturating_add(6.days());
        let [from, until] = [monday, sunday].map(calendar::day_and_month);
        let days = phrase!("time-from-to", from, until);
        match self.weeks_back {
            0 => format::dotted![phrase!("hours-this-week"), days],
            1 => format::dotted![phrase!("hours-last-week"), days],
            _ => days,
        }
    }

    fn turn_to(&mut self, weeks_back: u16) {
        *self = Self { weeks_back, ..Self::default() };
    }

    fn open_selected(&self, cx: &mut ScreenContext<'_>) {
        match self.rows(cx.world).get(self.list.index()) {
            Some(Row::ToCheck(entry)) => cx.open(prompts::ask_for_end(cx.world, entry)),
            Some(Row::Day(day)) => cx.open(Day::new(day.date)),
            None => {}
        }
    }
}

/// The clock's buttons, with the usual next step first.
fn clock_offers(world: &World) -> Vec<Offer> {
    let Some(hours) = world.cache.hours() else { return Vec::new() };
    let clock_out = KeyAction::ClockOut.button(phrase!("hours-clock-out"));
    match hours.presence(world.time()) {
        _ if !world.server_takes(CommandKind::RecordAttendance) => Vec::new(),
        Presence::Out => vec![KeyAction::ClockIn.button(phrase!("hours-clock-in"))],
        Presence::In { .. } if hours.is_still_in_from_earlier(world.now) => {
            vec![KeyAction::ClockIn.button(phrase!("hours-clock-in-afresh")), clock_out]
        }
        Presence::In { .. } => vec![KeyAction::Break.button(phrase!("hours-break")), clock_out],
        Presence::OnBreak { .. } => {
            vec![KeyAction::ClockIn.button(phrase!("hours-back-to-work")), clock_out]
        }
    }
}

/// Whether the technician is at work, and whether the server knows it.
fn presence(world: &World) -> Line {
    let Some(hours) = world.cache.hours() else { return Line::default() };
    let line = match hours.presence(world.time()) {
        Presence::In { since } => Line::new(
            world.say(phrase!("hours-clocked-in-since", moment = format::moment(world, since))),
            Tone::Accent,
        ),
        Presence::OnBreak { since } => Line::new(
            world.say(phrase!("hours-break-since", moment = format::moment(world, since))),
            Tone::Strong,
        ),
        Presence::Out if world.server_takes(CommandKind::RecordAttendance) => {
            Line::new(world.say(phrase!("hours-clocked-out")), Tone::Strong)
        }
        Presence::Out => Line::new(world.say(phrase!("hours-no-attendance")), Tone::Quiet),
    };
    let progress =
        hours.current.iter().map(|&(_, progress)| status_text::progress(world, progress));
    Line::spaced([line].into_iter().chain(progress))
}

impl Screen for Hours {
    fn title(&self, _: &World) -> Phrase {
        phrase!("hours-title")
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        vec![Query::Hours]
    }

    fn refresh(&mut self, world: &mut World) {
        if !self.has_moved {
            self.list.select(0);
        }
        if world.cache.hours().is_some() {
            let rows = self.rows(world);
            self.list.follow(&rows, Row::id);
        }
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let mut offers = clock_offers(world);
        offers.extend(self.list.key().map(|selected| match selected {
            RowId::ToCheck(_) => KeyAction::Enter.hint(phrase!("hours-say-when-stopped")),
            RowId::Day(_) => KeyAction::Enter.hint(phrase!("hours-entries")),
        }));
        offers.extend([
            KeyAction::Left
                .hint(phrase!("hours-week"))
                .explained(phrase!("hours-show-week-before")),
            KeyAction::Right.help_only().explained(phrase!("hours-show-week-after")),
            KeyAction::Back.hint(phrase!("hours-jobs")),
        ]);
        offers.extend(keymap::motions());
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match action {
            KeyAction::ClockIn => cx.request(Request::Clock(ClockAction::In)),
            KeyAction::Break => cx.request(Request::Clock(ClockAction::Break)),
            KeyAction::ClockOut => cx.request(Request::Clock(ClockAction::Out)),
            KeyAction::Enter => self.open_selected(cx),
            KeyAction::Left if self.weeks_back == 0 || self.has_earlier_week(cx.world) => {
                self.turn_to(self.weeks_back.saturating_add(1));
            }
            KeyAction::Left => cx.notify(phrase!("hours-none-earlier")),
            KeyAction::Right => self.turn_to(self.weeks_back.saturating_sub(1)),
            KeyAction::Back => cx.navigations.push(Navigation::Tab(0)),
            _ if self.list.navigate(action) => self.has_moved = self.list.index() > 0,
            _ => {}
        }
    }

    fn on_pointer(&mut self, _: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        self.has_moved = true;
        if self.list.press(target) {
            self.open_selected(cx);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let (status, area) = split_top(area, 1);
        canvas.line(padded(status), &presence(world));
        let clock = clock_offers(world);
        let (row, area) =
            split_top(area, buttons::button_rows(&clock, padded(area).width, world.language()));
        buttons::draw_buttons(canvas, padded(row), &clock, None);

        let frame = ListFrame::draw(canvas, area);
        frame.title(canvas, self.week_title(world));
        let rows = self.rows(world);
        frame.caption(canvas, rows::legend(&rows), Phrase::EMPTY);
        if let Some(why) = world.cache.failure(QueryKind::Hours) {
            return list::empty(canvas, frame.rows, why);
        }
        let area = rows::draw_totals(canvas, frame.rows, &rows);
        self.list.draw(
            canvas,
            area,
            rows.len(),
            |index| rows[index].height(),
            |canvas, index, area| {
                let area = list::marked(canvas, area, index == self.list.index());
                rows[index].draw(world, canvas, area);
            },
        );
    }
}
