//! The row above the footer: how much work is waiting, and the state of the link.

use std::time::Duration;

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::format;
use super::model::Model;
use super::theme::Tone;
use super::widgets::text::Line;
use super::world::World;
use crate::language::{Phrase, phrase, sequence};
use crate::outbox::{Counts, Link, TerminalStatus, waiting_notice};

/// A sync that brings nothing new stores its time only this often.
const LAST_CONTACT_PRECISION: Duration = Duration::from_secs(600);

/// Draws the longest wordings that fit. The link's wording is shortened first.
pub(super) fn draw(model: &Model, status: &TerminalStatus, canvas: &mut Canvas, row: Rect) {
    let in_report = model.screens().any(|screen| screen.edited_job().is_some());
    let work = work_wordings(&model.world, status, in_report);
    let link = link_wordings(&model.world, &status.link);
    let pairs = work.iter().flat_map(|work| link.iter().map(move |link| (work, link)));
    let fits = |(work, link): &(&Line, &Line)| work.width() + link.width() < row.width.into();
    if let Some((work, link)) = pairs.clone().find(fits).or(pairs.last()) {
        let left = canvas.right(row, link);
        canvas.line(left, work);
    }
}

fn work_wordings(world: &World, status: &TerminalStatus, in_report: bool) -> Vec<Line> {
    let Counts { attention, in_review, waiting, originals, drafts, .. } = status.counts;
    let waiting = waiting - originals;

    let counts = [
        (attention, sequence!["! ", phrase!("view-need-you", count = attention)], Tone::Attention),
        (waiting, sequence!["↑ ", phrase!("view-waiting", waiting)], Tone::Waiting),
        (
            originals,
            sequence!["↑ ", phrase!("view-originals-to-go", count = originals)],
            Tone::Waiting,
        ),
        (drafts, sequence!["✎ ", phrase!("view-drafts", count = drafts)], Tone::Draft),
        (in_review, sequence!["… ", phrase!("view-in-review", in_review)], Tone::Waiting),
    ];
    let counts: Vec<_> = counts
        .into_iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(_, text, tone)| Line::new(world.say(text), tone))
        .collect();
    let Some(first) = counts.first().cloned() else {
        return [phrase!("view-nothing-waiting-to-sync"), phrase!("view-nothing-waiting")]
            .map(|text| quiet(world, text))
            .into();
    };
    let all = counts
        .into_iter()
        .reduce(|all, next| all.then("  ", Tone::Plain).join(next))
        .unwrap_or_default();
    let long = if attention > 0 && !in_report {
        all.clone().then(world.say(sequence![" · ", phrase!("view-see-the-outbox")]), Tone::Quiet)
    } else if attention > 0 || in_review > 0 || originals > 0 {
        all.clone()
    } else if waiting == 0 {
        all.clone().then(world.say(sequence![" ", phrase!("view-on-this-device")]), Tone::Draft)
    } else if drafts == 0 && !in_report {
        // Beside an open report, this sentence would seem to be about that report.
        Line::new(
            world.say(sequence!["↑ ", waiting_notice(), format!(" ({waiting})")]),
            Tone::Waiting,
        )
    } else {
        all.clone()
    };
    vec![long, all, first]
}

fn link_wordings(world: &World, link: &Link) -> Vec<Line> {
    let Some(link_error) = link.error else {
        if link.pulling {
            return vec![quiet(world, sequence!["● ", phrase!("view-fetching-jobs")])];
        }
        return match link.last_contact {
            Some(at) if at + LAST_CONTACT_PRECISION >= world.opened_at => {
                vec![quiet(world, sequence!["● ", phrase!("view-online")])]
            }
            Some(at) => vec![
                quiet(
                    world,
                    sequence!["○ ", phrase!("view-last-contact", when = format::when(world, at))],
                ),
                quiet(world, sequence!["○ ", phrase!("view-connecting")]),
            ],
            None => vec![quiet(world, sequence!["○ ", phrase!("view-connecting")])],
        };
    };
    let cause = link_error.label();
    if link_error.needs_person() {
        return [sequence!["! ", cause], sequence!["! ", phrase!("view-paused")]]
            .map(|wording| Line::new(world.say(wording), Tone::Attention))
            .into();
    }
    let retry = format::countdown(world, link.wait).map(|left| phrase!("state-retry", left));
    let offline = phrase!("view-offline");
    let with_cause = offline.clone().with_detail(&cause);
    let wordings = [
        format::dotted![with_cause, retry],
        with_cause,
        cause,
        format::dotted![offline, retry],
        offline,
    ];
    wordings.map(|text| Line::new(world.say(sequence!["○ ", text]), Tone::Strong)).into()
}

fn quiet(world: &World, text: Phrase) -> Line {
    Line::new(world.say(text), Tone::Quiet)
}
