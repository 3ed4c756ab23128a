//! Draws the top screen, with the header, notices, status line and footer around it.

use std::time::Duration;

use ratatui::layout::Rect;
use strum::VariantArray;

use super::banner::Banner;
use super::canvas::{Canvas, ClickTarget, cells, padded, split_bottom, split_top};
use super::keymap::{KeyAction, KeyMode};
use super::model::Model;
use super::screen::Layer;
use super::theme::{Surface, Tone};
use crate::language::{Phrase, phrase, sequence};

use super::widgets::text::Line;
use super::world::World;
use super::{DemoAction, Frame, footer, format, header, status_text};
use crate::outbox::{Counts, Link, TerminalStatus, waiting_notice};

/// A sync that brings nothing new stores its time only this often.
const LAST_CONTACT_PRECISION: Duration = Duration::from_secs(600);

/// Draws the model.
pub fn view(model: &Model) -> Frame {
    draw(model).finish()
}

pub(super) fn draw(model: &Model) -> Canvas {
    let world = &model.world;
    let mode = model.top().key_mode();
    let mut canvas = Canvas::new(world.size, world.settings.appearance);
    let (top, rest) = split_top(canvas.area(), 1);
    let (rest, footer_row) = split_bottom(rest, footer::height(world.size));
    let (rest, status_row) = split_bottom(rest, world.is_open().into());
    let office = world.demo_office.as_ref().filter(|_| rest.height > 16);
    let (rest, office_row) = split_bottom(rest, office.is_some().into());
    let (rest, demo_row) = split_bottom(rest, (world.is_demo() && rest.height > 14).into());
    let notices = notices(world, padded(rest).width, mode);
    let (body, notice_rows) = split_bottom(rest, cells(notices.len()).min(rest.height / 2));

    header::draw(model, &mut canvas, top);
    let banner = Banner::new(model);
    for screen in model.visible() {
        if screen.layer() == Layer::Popup {
            canvas.dim_as_backdrop(body);
        }
        screen.draw(world, &mut canvas, banner.leave_room(body));
    }
    banner.draw(&mut canvas, body);
    canvas.lines(padded(notice_rows), &notices);
    demo_keys(&mut canvas, padded(demo_row), mode);
    if let Some(office) = office {
        let row =
            canvas.text(padded(office_row), sequence![phrase!("view-office"), "  "], Tone::Draft);
        canvas.text(row, office, Tone::Quiet);
    }
    canvas.fill(status_row, Surface::Bar);
    if let Some(status) = world.cache.status() {
        status_line(model, status, &mut canvas, padded(status_row));
    }
    footer::draw(&mut canvas, padded(footer_row), &model.offers(), mode);
    canvas
}

/// The notices under the screen, such as a failed save.
fn notices(world: &World, width: u16, mode: KeyMode) -> Vec<Line> {
    let mut doc = world.document(width);
    if let Some(why) = world.drafts.failure() {
        doc.para(phrase!("view-draft-not-saved", why), Tone::Attention);
    }
    if let Some(why) = world.cache.failure(super::message::QueryKind::Status) {
        doc.para(format::sentence(why), Tone::Attention);
    }
    if let Some(warning) = world.cache.status().and_then(|status| status.link.unread_warning()) {
        doc.para(&warning, Tone::Attention);
    }
    if let Some(work) = world.set_aside.all_work().last().filter(|_| world.is_open()) {
        let name = format::dotted![super::screens::work_prompts::title(work), work.about];
        doc.line(Line::new(
            world.say(sequence!["✎ ", phrase!("view-not-sent", name)]),
            Tone::Draft,
        ));
    }
    if let Some(scan) = world.scans.front().filter(|_| mode == KeyMode::Typing) {
        doc.line(Line::new(world.say(status_text::kept_scan(scan)), Tone::Accent));
    }
    match (&world.notice, world.pending.as_ref().and_then(|pending| pending.notice(world.now))) {
        (_, Some(text)) => doc.para(text, Tone::Waiting),
        (Some((text, tone)), None) => doc.para(text, *tone),
        (None, None) => {}
    }
    doc.lines
}

/// Draws the longest wordings that fit. The link's wording is shortened first.
fn status_line(model: &Model, status: &TerminalStatus, canvas: &mut Canvas, row: Rect) {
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

fn demo_keys(canvas: &mut Canvas, row: Rect, mode: KeyMode) {
    let mut row = canvas.text(row, sequence![phrase!("view-demo"), "  "], Tone::Draft);
    for &act in DemoAction::VARIANTS {
        let label = match act {
            DemoAction::SendEmergency => phrase!("view-emergency"),
            DemoAction::ToggleLink => phrase!("view-link"),
            DemoAction::ToggleSlow => phrase!("view-slow"),
            DemoAction::LoseReply => phrase!("view-lose-reply"),
            DemoAction::CancelJob => phrase!("view-office-cancels"),
            DemoAction::AcceptReview => phrase!("view-office-accepts"),
        };
        let Some(key) = KeyAction::Demo(act).keys_in(mode).next() else { continue };
        let hint = Line::new(format!("{key} "), Tone::Draft)
            .then(canvas.say(sequence![label, "  "]), Tone::Quiet);
        if hint.width() <= usize::from(row.width) + 2 {
            let target = ClickTarget::KeyAction(KeyAction::Demo(act));
            row = canvas.clickable(row, &hint.trimmed_to(row.width), target);
        }
    }
}
