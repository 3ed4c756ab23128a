//! Asking for an entry's true times.

use jiff::civil::Date;

use crate::common::Time;
use crate::language::{Phrase, ToPhrase, calendar, phrase};
use crate::tui::screen::ScreenContext;
use crate::tui::screens::dialog::Dialog;
use crate::tui::screens::prompt::{Field, Prompt, Purpose};
use crate::tui::world::World;
use crate::tui::{Intent, format};
use crate::work::{
    HoursCorrection, HoursEntry, HoursKind, HoursSource, Period, Request, TypedTimeError,
    typed_end, typed_period, typed_start_on,
};

/// Asks when an entry really ended, if it has run for too long to be believed.
pub(in crate::tui) fn ask_for_end(world: &World, entry: &HoursEntry) -> Prompt {
    let began = format::moment(world, entry.period.began_at);
    let end = entry
        .period
        .ended_at
        .map_or(phrase!("hours-now"), |end| typed(world, entry.period, end).into());
    let (title, how_long) = if entry.kind == HoursKind::Attendance {
        (phrase!("hours-forgot-to-clock-out"), phrase!("hours-no-break"))
    } else {
        (phrase!("hours-timer-left-on"), phrase!("hours-no-pause"))
    };
    let intro = phrase!(
        "hours-ask-when-stopped",
        title = entry.title(),
        minutes = format::minutes(entry.minutes),
        began,
        how_long,
        end
    );
    let entry = entry.clone();
    let fields = vec![
        Field::line(phrase!("hours-stopped-at"), "").with_placeholder(phrase!("placeholder-end")),
    ];
    let prompt =
        Prompt::new(title, Purpose::Queues, fields, phrase!("hours-save"), move |texts, cx| {
            let world = &cx.world;
            let end =
                typed_end(texts[0], entry.period.began_at, world.time(), &world.settings.zone);
            let end = end.map_err(|why| why.to_phrase())?;
            let correction = HoursCorrection::ending(&entry, end, world.language());
            cx.request_and_close(Request::CorrectHours(correction));
            Ok(())
        });
    prompt.with_intro(intro)
}

/// Opens whatever corrects an entry.
pub(super) fn correct(entry: &HoursEntry, cx: &mut ScreenContext<'_>) {
    if let HoursSource::Report(report) = entry.source {
        let text = phrase!("hours-amend-instead", job = entry.job);
        let dialog =
            Dialog::new(phrase!("hours-already-reported"), text).dismiss(phrase!("hours-leave-it"));
        return cx.open(dialog.choice(phrase!("hours-amend-it"), move |cx| {
            cx.request(Intent::OpenAmendment(report))
        }));
    }
    let period = entry.period;
    let until = period.ended_at.map(|end| typed(cx.world, period, end)).unwrap_or_default();
    let shown = [typed(cx.world, period, period.began_at), until];
    let intro = phrase!(
        "hours-correction-intro",
        title = entry.title(),
        moment = format::moment(cx.world, period.began_at)
    );
    let read = {
        let shown = shown.clone();
        move |texts: [&str; 2], world: &World| {
            let ended_at = period.ended_at.filter(|_| !texts[1].trim().is_empty());
            // A time that is left as it was shown keeps its seconds.
            let changed = [0, 1].map(|at| if texts[at] == shown[at] { "" } else { texts[at] });
            typed_period(Period { ended_at, ..period }, changed, world.time(), &world.settings.zone)
        }
    };
    let prompt = times(phrase!("hours-correct-the-entry"), Some(entry.source), &shown, read);
    cx.open(prompt.with_intro(intro));
}

pub(super) fn add_attendance(date: Date) -> Prompt {
    let read = move |[from, until]: [&str; 2], world: &World| {
        let (now, zone) = (world.time(), &world.settings.zone);
        let began_at = typed_start_on(from, date, now, zone)?;
        typed_period(Period { began_at, ended_at: None }, ["", until], now, zone)
    };
    let prompt = times(phrase!("hours-add-attendance-title"), None, &<_>::default(), read);
    prompt.with_intro(phrase!("hours-add-attendance-intro", day = calendar::spelled_out(date)))
}

/// `shown` is what the two fields begin with, and `read` gives the period that they come to say.
fn times(
    title: Phrase,
    source: Option<HoursSource>,
    shown: &[String; 2],
    read: impl Fn([&str; 2], &World) -> Result<Period, TypedTimeError> + 'static,
) -> Prompt {
    let is_running = source.is_some() && shown[1].is_empty();
    let no_end =
        if is_running { phrase!("hours-still-running") } else { phrase!("placeholder-end") };
    let fields = vec![
        Field::line(phrase!("hours-field-from"), &shown[0])
            .with_placeholder(phrase!("placeholder-start")),
        Field::line(phrase!("hours-until"), &shown[1]).with_placeholder(no_end),
        Field::line(phrase!("hours-reason"), "").with_placeholder(phrase!("hours-reason-example")),
    ];
    Prompt::new(title, Purpose::Queues, fields, phrase!("hours-save"), move |texts, cx| {
        if texts[0].trim().is_empty() {
            return Err(phrase!("hours-needs-start"));
        }
        let period = read([texts[0], texts[1]], cx.world).map_err(|why| why.to_phrase())?;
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
