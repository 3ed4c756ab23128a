//! The banner that shows unseen alerts on every screen, and the bell that rings when one comes.
//!
//! It takes no keys and never has the cursor. While something is being typed it lies over the screen,
//! away from the cursor, so that the line being typed stays where it is. Otherwise it has rows of
//! its own. Behind the lock, and while a customer signs, it gives only counts.

use std::time::Duration;

use ratatui::layout::Rect;

use super::canvas::{Canvas, ClickTarget, cells, padded, split_bottom, split_top};
use super::keymap::KeyAction;
use super::model::Model;
use super::screen::Screen;
use super::screens::alerts::is_routine_new_job;
use super::screens::job::news;
use super::theme::{Surface, Tone};
use super::widgets::difference;
use super::widgets::text::Line;
use super::world::World;
use super::{Effect, format, schedule};
use crate::common::Moment;
use crate::language::{Phrase, phrase, sequence};
use crate::work::{Alert, AlertId, AlertKind, Unseen, Urgency};

/// A long import comes in several pulls, and rings once.
const QUIET_AFTER_RINGING: Duration = Duration::from_secs(5);
/// From this width the banner says what its key does.
const ROOMY: u16 = 60;

/// Decides when the terminal's bell rings.
#[derive(Default)]
pub(super) struct Bell {
    newest_heard: AlertId,
    /// As an uptime.
    quiet_until: Duration,
}

impl Bell {
    pub(super) fn hear(&mut self, unseen: &Unseen, now: Moment) -> Option<Effect> {
        let heard_before = std::mem::replace(&mut self.newest_heard, unseen.newest);
        let mut fresh = unseen.leading.iter().filter(|alert| alert.id > heard_before);
        let is_pressing =
            |alert: &Alert| alert.kind != AlertKind::New || alert.urgency == Urgency::Emergency;
        let may_ring = now.uptime >= self.quiet_until || fresh.any(is_pressing);
        if unseen.newest <= heard_before || !may_ring {
            return None;
        }
        self.quiet_until = now.uptime + QUIET_AFTER_RINGING;
        Some(Effect::Bell)
    }
}

/// The banner's rows. It has none while nothing is unseen.
#[derive(Default)]
pub(super) struct Banner {
    rows: Vec<Row>,
    /// What goes at the end of the first row.
    hint: Phrase,
    is_overlay: bool,
}

enum Row {
    /// A bar across the screen.
    Headline(Phrase, Tone),
    Detail(Line),
    /// A detail that is left out on a short screen.
    Extra(Line),
}

impl Banner {
    pub(super) fn new(model: &Model) -> Self {
        let world = &model.world;
        let top = model.top();
        let Some(unseen) = world.cache.unseen().filter(|it| it.newest > top.shows_alerts_up_to())
        else {
            return Self::default();
        };
        let mut banner = Self { is_overlay: top.is_typing(), ..Self::default() };
        if !world.is_open() || model.visible().any(Screen::faces_customer) {
            let tone = if unseen.urgent > 0 { Tone::Alarm } else { Tone::News };
            let count = phrase!("banner-unseen", count = unseen.total());
            let text = if unseen.urgent > 0 {
                sequence!["!!! ", format::dotted![phrase!("banner-urgent"), count]]
            } else {
                sequence!["● ", count]
            };
            banner.rows.push(Row::Headline(text, tone));
            return banner;
        }
        let mut named = 0;
        let mut new_jobs = unseen.count(AlertKind::New);
        for alert in named_alerts(model, unseen) {
            if is_routine_new_job(alert) && new_jobs > 1 {
                let text = sequence!["● ", AlertKind::New.counted(new_jobs)];
                banner.rows.push(Row::Headline(text, Tone::News));
                named += new_jobs;
                continue;
            }
            named += 1;
            new_jobs -= usize::from(alert.kind == AlertKind::New);
            banner.rows.extend(headlines(alert));
            if top.shown_job() != alert.job || !alert.needs_acknowledging() {
                banner.rows.extend(details(world, alert));
            }
        }
        let more = unseen.total().saturating_sub(named);
        let key = KeyAction::Alerts.caption(top.key_mode()).unwrap_or_default();
        banner.hint = match (more, world.size.width >= ROOMY) {
            (0, true) => phrase!("banner-read", key),
            (0, false) => key.into(),
            (_, true) => format::dotted![phrase!("alert-more", more), phrase!("banner-read", key)],
            (_, false) => sequence![format!("+{more} "), key],
        };
        banner
    }

    /// What is left of `body` for the screen.
    pub(super) fn leave_room(&self, body: Rect) -> Rect {
        if self.is_overlay { body } else { split_bottom(body, self.height(body)).0 }
    }

    fn height(&self, body: Rect) -> u16 {
        cells(self.rows.len()).min(body.height.saturating_sub(1) / 2)
    }

    /// Call it once the screens are drawn, with the whole of their `body`.
    pub(super) fn draw(&self, canvas: &mut Canvas, body: Rect) {
        let mut area = split_bottom(body, self.height(body)).1;
        if self.is_overlay && canvas.cursor().is_some_and(|cursor| cursor.y + 1 >= area.y) {
            area = split_top(body, self.height(body)).0;
        }
        canvas.fill(area, Surface::Bar);
        canvas.target(area, ClickTarget::KeyAction(KeyAction::Alerts));
        let mut rows = Vec::from_iter(&self.rows);
        while rows.len() > area.height.into()
            && let Some(extra) = rows.iter().position(|row| matches!(row, Row::Extra(_)))
        {
            rows.remove(extra);
        }
        for (place, row) in area.rows().zip(rows) {
            match row {
                Row::Headline(text, tone) => {
                    canvas.repeat(place, " ", *tone);
                    let hint = canvas.say((place.y == area.y).then_some(&self.hint));
                    let rest = canvas.right(padded(place), &Line::new(hint, *tone));
                    canvas.text(rest, text, *tone);
                }
                Row::Detail(line) | Row::Extra(line) => _ = canvas.line(padded(place), line),
            }
        }
    }
}

/// The alert that the banner names first, and that its key therefore opens.
pub(super) fn first_to_read(model: &Model) -> Option<&Alert> {
    named_alerts(model, model.world.cache.unseen()?).first().copied()
}

/// The change to the job that is on the screen, if it has one.
fn change_in_hand(model: &Model) -> Option<&Alert> {
    let job = model.screens().rev().find_map(Screen::job)?;
    news::change(model.world.cache.job(job)?)
}

/// The first two of: the most urgent alert, a change to the job in hand, and the latest alert.
fn named_alerts<'a>(model: &'a Model, unseen: &'a Unseen) -> Vec<&'a Alert> {
    let first = unseen.leading.first();
    let urgent = first.filter(|alert| alert.urgency.is_urgent());
    let mut named: Vec<&Alert> = Vec::new();
    for alert in
        [urgent, change_in_hand(model).or(first), unseen.latest.as_deref()].into_iter().flatten()
    {
        let is_counted = |other: &&Alert| is_routine_new_job(alert) && is_routine_new_job(other);
        if !named.iter().any(|other| other.id == alert.id || is_counted(other)) {
            named.push(alert);
        }
    }
    named.truncate(2);
    named
}

/// An emergency takes two bars, so that it differs from all else without colour too. A message
/// on such a job takes one, or it would be mistaken for another emergency.
fn headlines(alert: &Alert) -> Vec<Row> {
    let headline = alert.headline();
    let whole = format::dotted![headline, alert.subject];
    match alert.urgency {
        Urgency::Routine => vec![Row::Headline(sequence!["● ", whole], Tone::News)],
        Urgency::Emergency if alert.kind != AlertKind::Message => vec![
            Row::Headline(sequence!["!!! ", phrase!("banner-emergency"), " !!!"], Tone::Alarm),
            Row::Headline(whole, Tone::Alarm),
        ],
        Urgency::High | Urgency::Emergency => {
            vec![Row::Headline(
                sequence!["!! ", format::dotted![phrase!("banner-urgent"), whole]],
                Tone::Alarm,
            )]
        }
    }
}

/// The weightiest difference as old and new, or else the alert's remark.
fn details(world: &World, alert: &Alert) -> Vec<Row> {
    let differences =
        alert.differences(world.language(), |appointment| schedule::full(world, appointment));
    let Some(first) = differences.first() else {
        let is_shown = !alert.remark().is_empty() && !is_routine_new_job(alert);
        return Vec::from_iter(
            is_shown.then(|| Row::Extra(Line::new(world.say(alert.remark()), Tone::Strong))),
        );
    };
    let mut label = Line::default();
    if world.size.width >= ROOMY {
        let others = differences.len() - 1;
        let others = if others == 0 { String::new() } else { format!(" +{others}") };
        let field = format::sentence(first.field.label());
        label = Line::new(world.say(sequence![field, others, "  "]), Tone::Quiet);
    }
    let [was, now] = difference::leads(world.language());
    let room = usize::from(world.size.width).saturating_sub(label.width() + was.width() + 2);
    let or_nothing =
        |text: String| if text.is_empty() { world.say(difference::nothing()) } else { text };
    let [old, new] = first.excerpts(room).map(or_nothing);
    let indent = Line::default().padded_to(label.width());
    vec![
        Row::Extra(label.join(was).then(old, Tone::Plain)),
        Row::Detail(indent.join(now).then(new, Tone::Strong)),
    ]
}
