//! The first row: the tabs or the page's title, and then the running timer and the clock.

use ratatui::layout::Rect;

use super::canvas::{Canvas, ClickTarget, padded};
use super::keymap::KeyAction;
use super::model::Model;
use super::screen::Layer;
use super::theme::{Surface, Tone};
use super::widgets::text::{Line, width};
use super::world::World;
use super::{format, status_text};

const TAB_ACTIONS: [KeyAction; 4] =
    [KeyAction::Jobs, KeyAction::Outbox, KeyAction::Contacts, KeyAction::Hours];

/// Which tabs have their name beside their number.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TabNames {
    All,
    SelectedOnly,
}

pub(super) fn draw(model: &Model, canvas: &mut Canvas, row: Rect) {
    canvas.fill(row, Surface::Bar);
    let is_on_tab = model.stack.iter().all(|screen| screen.layer() == Layer::Popup);
    if model.world.is_open() && is_on_tab {
        draw_tabs(model, canvas, padded(row));
    } else {
        draw_title(model, canvas, padded(row));
    }
}

fn draw_title(model: &Model, canvas: &mut Canvas, row: Rect) {
    let world = &model.world;
    let page = model.visible().next().unwrap_or(model.top());
    let title = world.say(page.title(world));
    let row_width = usize::from(row.width);
    let room = row_width - width(&title).min(row_width * 3 / 5);
    let note = page.header_note(world);
    let wordings = timer_and_clock(world).into_iter().chain([clock(world)]);
    let wordings = wordings.map(|line| spaced(note.clone(), line));
    let rest = canvas.right(row, &first_that_fits(wordings, room).unwrap_or(note.clone()));
    canvas.text(rest, &title, Tone::Strong);
}

fn draw_tabs(model: &Model, canvas: &mut Canvas, row: Rect) {
    let world = &model.world;
    let mut wordings = timer_and_clock(world);
    let has_room_for_name = world.cache.timer().is_none() || row.width >= 100;
    if let Some(status) = world.cache.status().filter(|_| has_room_for_name) {
        wordings.insert(0, spaced(Line::new(&status.technician, Tone::Quiet), wordings[0].clone()));
    }
    let fit = |names| {
        let tabs = tab_lines(model, names);
        let used: usize = tabs.iter().map(Line::width).sum();
        let room = usize::from(row.width).saturating_sub(used);
        first_that_fits(wordings.iter().cloned(), room).map(|right| (tabs, right))
    };
    let (tabs, right) = fit(TabNames::All)
        .or_else(|| fit(TabNames::SelectedOnly))
        .unwrap_or_else(|| (tab_lines(model, TabNames::SelectedOnly), Line::default()));
    let mut rest = canvas.right(row, &right);
    for (action, tab) in TAB_ACTIONS.into_iter().zip(tabs) {
        rest = canvas.clickable(rest, &tab, ClickTarget::KeyAction(action));
    }
}

fn tab_lines(model: &Model, names: TabNames) -> Vec<Line> {
    let mut lines = Vec::new();
    for (index, screen) in model.tabs.iter().enumerate() {
        let key = index + 1;
        let name = model.world.say(screen.title(&model.world));
        lines.push(if index == model.tab {
            Line::new(format!(" {key} "), Tone::Chosen).then(format!("{name} "), Tone::Chosen)
        } else if names == TabNames::All {
            Line::new(format!(" {key} "), Tone::Accent).then(format!("{name} "), Tone::Plain)
        } else {
            Line::new(format!(" {key} "), Tone::Accent)
        });
    }
    lines
}

/// The wordings of the header's right end, the longest first. There is always one.
fn timer_and_clock(world: &World) -> Vec<Line> {
    match world.cache.timer() {
        Some(timer) => {
            status_text::running(world, timer).map(|line| spaced(line, clock(world))).into()
        }
        None => vec![clock(world)],
    }
}

fn clock(world: &World) -> Line {
    Line::new(world.say(format::clock(world, world.time())), Tone::Time)
}

fn spaced(first: Line, second: Line) -> Line {
    if first.width() == 0 { second } else { first.then("  ", Tone::Plain).join(second) }
}

/// A line needs one more cell than its width, to part it from what is before it.
fn first_that_fits(mut wordings: impl Iterator<Item = Line>, room: usize) -> Option<Line> {
    wordings.find(|line| line.width() < room)
}
