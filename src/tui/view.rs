//! Draws the top screen, with the header, notices, status line and footer around it.

use ratatui::layout::Rect;
use strum::VariantArray;

use super::banner::Banner;
use super::canvas::{Canvas, ClickTarget, cells, padded, split_bottom, split_top};
use super::keymap::{KeyAction, KeyMode};
use super::model::Model;
use super::screen::Layer;
use super::theme::{Surface, Tone};
use crate::language::{phrase, sequence};

use super::widgets::text::Line;
use super::world::World;
use super::{DemoAction, Frame, footer, format, header, status_line, status_text};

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
        status_line::draw(model, status, &mut canvas, padded(status_row));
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
