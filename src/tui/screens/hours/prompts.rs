//! Asking for an entry's true times.

use jiff::civil::Date;

use crate::common::Time;
use crate::tui::screen::ScreenContext;
use crate::tui::screens::dialog::Dialog;
use crate::tui::screens::prompt::{Field, Prompt, Purpose};
use crate::tui::world::World;
use crate::tui::{Intent, format};
use crate::work::{
    HoursCorrection, HoursEntry, HoursKind, HoursSource, Period, Request, typed_end, typed_period,
};

/// Queries an entry that has run for too long to be believed.
pub(in crate::tui) fn ask_for_end(world: &World, entry: &HoursEntry) -> Prompt {
    let began = format::moment(world, entry.period.began_at);
    let end = entry.period.ended_at.map_or("now".into(), |end| typed(world, entry.period, end));
    let (title, how_long) = if entry.kind == HoursKind::Attendance {
        ("Did you forget to clock out?", "no break")
    } else {
        ("Was the timer left on?", "no pause")
    };
    let intro = format!(
        "{} began {began}, and ran for {} with {how_long}.\nWhen did you stop? If that time is \
         right, type \"{end}\".",
        entry.title(),
        format::minutes(entry.minutes),
    );
    let entry = entry.clone();
    let fields = vec![Field::line("Stopped at", "").with_placeholder("such as 17:30")];
    let prompt = Prompt::new(title, Purpose::Queues, fields, "Save", move |texts, cx| {
        let world = &cx.world;
        let end = typed_end(texts[0], entry.period.began_at, world.time(), &world.settings.zone);
        let correction = HoursCorrection::ending(&entry, end.map_err(|why| why.to_string())?);
        cx.request_and_close(Request::CorrectHours(correction));
        Ok(())
    });
    prompt.with_intro(intro)
}

/// Opens whatever corrects an entry.
pub(super) fn correct(entry: &HoursEntry, cx: &mut ScreenContext<'_>) {
    if let HoursSource::Report(report) = entry.source {
        let text = format!(
            "This time is in your report on {}. Amend the report, and your hours follow.",
            entry.job
        );
        let dialog = Dialog::new("Already reported", text).dismiss("Leave it");
        return cx
            .open(dialog.choice("Amend it", move |cx| cx.request(Intent::OpenAmendment(report))));
    }
    let period = entry.period;
    let until = period.ended_at.map(|end| typed(cx.world, period, end)).unwrap_or_default();
    let shown = [typed(cx.world, period, period.began_at), until];
    let intro = format!(
        "{}, begun {}.\nThe office sees your reason beside it.",
        entry.title(),
        format::moment(cx.world, period.began_at),
    );
    cx.open(times("Correct the entry", Some(entry.source), period, shown).with_intro(intro));
}

pub(super) fn add_attendance(world: &World, date: Date) -> Prompt {
    // A time with no date is taken on the day that brings it nearest to this one.
    let noon = world.settings.zone.to_timestamp(date.at(12, 0, 0, 0)).map_or(world.time(), Time);
    let prompt =
        times("Add attendance", None, Period { began_at: noon, ended_at: None }, <_>::default());
    prompt.with_intro(format!("For {}, when you did not clock in.", date.strftime("%A %-d %B")))
}

/// `shown` is what the two fields begin with.
fn times(title: &str, source: Option<HoursSource>, old: Period, shown: [String; 2]) -> Prompt {
    let no_end = if source.is_some() { "still running" } else { "such as 17:30" };
    let fields = vec![
        Field::line("From", &shown[0]).with_placeholder("such as 08:00"),
        Field::line("Until", &shown[1]).with_placeholder(no_end),
        Field::line("Reason", "").with_placeholder("such as: forgot at the depot"),
    ];
    Prompt::new(title, Purpose::Queues, fields, "Save", move |texts, cx| {
        if texts[0].trim().is_empty() {
            return Err("type the time that it began".into());
        }
        // A time that is left as it was shown keeps its seconds.
        let changed = [0, 1].map(|at| if texts[at] == shown[at] { "" } else { texts[at] });
        let period = typed_period(old, changed, cx.world.time(), &cx.world.settings.zone);
        let period = period.map_err(|why| why.to_string())?;
        let correction = HoursCorrection { source, period, reason: texts[2].into() };
        cx.request_and_close(Request::CorrectHours(correction));
        Ok(())
    })
}

/// One of a period's times as it would be typed. An end that is a day or more on needs its date.
fn typed(world: &World, period: Period, at: Time) -> String {
    let needs_date = at.since(period.began_at).as_secs() >= 23 * 3600;
    format::local(world, at).strftime(if needs_date { "%F %H:%M" } else { "%H:%M" }).to_string()
}
