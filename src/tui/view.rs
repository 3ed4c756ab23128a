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
use super::widgets::page::Document;
use super::widgets::text::Line;
use super::world::World;
use super::{DemoAction, Frame, footer, format, header, status_text};
use crate::outbox::{Counts, Link, TerminalStatus, WAITING};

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
        let row = canvas.text(padded(office_row), "Office  ", Tone::Draft);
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
    let mut doc = Document::new(width);
    if let Some(why) = world.drafts.failure() {
        doc.para(&format!("Draft NOT saved: {why}. Trying again…"), Tone::Attention);
    }
    if let Some(why) = world.cache.failure(super::message::QueryKind::Status) {
        doc.para(&format::sentence(why), Tone::Attention);
    }
    if let Some(warning) = world.cache.status().and_then(|status| status.link.unread_warning()) {
        doc.para(&warning, Tone::Attention);
    }
    if let Some(work) = world.set_aside.all_work().last().filter(|_| world.is_open()) {
        let name = format::dotted([&work.title, &work.text.about]);
        doc.line(Line::new(format!("✎ Not sent: {name}"), Tone::Draft));
    }
    if let Some(scan) = world.scans.front().filter(|_| mode == KeyMode::Typing) {
        doc.line(Line::new(status_text::kept_scan(scan), Tone::Accent));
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
    let work = work_wordings(status, in_report);
    let link = link_wordings(&model.world, &status.link);
    let pairs = work.iter().flat_map(|work| link.iter().map(move |link| (work, link)));
    let fits = |(work, link): &(&Line, &Line)| work.width() + link.width() < row.width.into();
    if let Some((work, link)) = pairs.clone().find(fits).or(pairs.last()) {
        let left = canvas.right(row, link);
        canvas.line(left, work);
    }
}

fn work_wordings(status: &TerminalStatus, in_report: bool) -> Vec<Line> {
    let Counts { attention, in_review, waiting, originals, drafts, .. } = status.counts;
    let waiting = waiting - originals;
    let verb = if attention == 1 { "needs" } else { "need" };
    let counts = [
        (attention, format!("! {attention} {verb} you"), Tone::Attention),
        (waiting, format!("↑ {waiting} waiting"), Tone::Waiting),
        (originals, format!("↑ {} to go", format::count(originals, "original")), Tone::Waiting),
        (drafts, format!("✎ {}", format::count(drafts, "draft")), Tone::Draft),
        (in_review, format!("… {in_review} in review"), Tone::Waiting),
    ];
    let counts: Vec<_> = counts
        .into_iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(_, text, tone)| Line::new(text, tone))
        .collect();
    let Some(first) = counts.first().cloned() else {
        return ["Nothing waiting to sync", "Nothing waiting"].map(quiet).into();
    };
    let all = counts
        .into_iter()
        .reduce(|all, next| all.then("  ", Tone::Plain).join(next))
        .unwrap_or_default();
    let long = if attention > 0 && !in_report {
        all.clone().then(" · see the outbox", Tone::Quiet)
    } else if attention > 0 || in_review > 0 || originals > 0 {
        all.clone()
    } else if waiting == 0 {
        all.clone().then(" on this device", Tone::Draft)
    } else if drafts == 0 && !in_report {
        // Beside an open report, this sentence would seem to be about that report.
        Line::new(format!("↑ {WAITING} ({waiting})"), Tone::Waiting)
    } else {
        all.clone()
    };
    vec![long, all, first]
}

fn link_wordings(world: &World, link: &Link) -> Vec<Line> {
    let Some(link_error) = link.error else {
        if link.pulling {
            return vec![quiet("● fetching jobs…")];
        }
        return match link.last_contact {
            Some(at) if at + LAST_CONTACT_PRECISION >= world.opened_at => vec![quiet("● online")],
            Some(at) => vec![
                quiet(format!("○ last contact {}", format::when(world, at))),
                quiet("○ connecting…"),
            ],
            None => vec![quiet("○ connecting…")],
        };
    };
    let cause = link_error.label();
    if link_error.needs_person() {
        return [format!("! {cause}"), "! paused".into()]
            .map(|s| Line::new(s, Tone::Attention))
            .into();
    }
    let retry = format::countdown(world, link.wait).map(|left| format!(" · retry {left}"));
    let retry = retry.unwrap_or_default();
    let wordings = [
        format!("○ offline: {cause}{retry}"),
        format!("○ offline: {cause}"),
        format!("○ {cause}"),
        format!("○ offline{retry}"),
        "○ offline".into(),
    ];
    wordings.map(|text| Line::new(text, Tone::Strong)).into()
}

fn quiet(text: impl Into<String>) -> Line {
    Line::new(text, Tone::Quiet)
}

fn demo_keys(canvas: &mut Canvas, row: Rect, mode: KeyMode) {
    let mut row = canvas.text(row, "Demo  ", Tone::Draft);
    for &act in DemoAction::VARIANTS {
        let label = match act {
            DemoAction::ToggleLink => "link",
            DemoAction::ToggleSlow => "slow",
            DemoAction::LoseReply => "lose reply",
            DemoAction::CancelJob => "office cancels",
            DemoAction::AcceptReview => "office accepts",
        };
        let Some(key) = KeyAction::Demo(act).keys_in(mode).next() else { continue };
        let hint =
            Line::new(format!("{key} "), Tone::Draft).then(format!("{label}  "), Tone::Quiet);
        if hint.width() <= usize::from(row.width) + 2 {
            let target = ClickTarget::KeyAction(KeyAction::Demo(act));
            row = canvas.clickable(row, &hint.trimmed_to(row.width), target);
        }
    }
}
