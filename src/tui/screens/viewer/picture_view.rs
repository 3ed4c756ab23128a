//! A picture in the viewer, with the keys and drags that zoom and pan it.

use std::cell::Cell;

use ratatui::layout::{Position, Rect};

use crate::language::phrase;
use crate::tui::Pointer;
use crate::tui::canvas::{Canvas, ClickTarget, padded, split_bottom, split_right};
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::theme::Tone;
use crate::tui::widgets::picture;
use crate::tui::zoom::{Pixels, Viewport, ZoomablePicture};

/// How much of what is in sight an arrow moves by.
const STEP: f64 = 1.0 / 3.0;

#[derive(Default)]
pub(super) struct PictureView {
    viewport: Viewport,
    /// The room that the picture had when it was last drawn.
    room: Cell<Pixels>,
    /// Where a finger or the mouse last was.
    grip: Option<Position>,
}

impl PictureView {
    fn is_zoomed(&self) -> bool {
        self.viewport.magnification() > 1
    }

    pub(super) fn zoom_label(&self) -> String {
        if self.is_zoomed() {
            format!("{}×", self.viewport.magnification())
        } else {
            String::new()
        }
    }

    pub(super) fn offers(&self) -> Vec<Offer> {
        let once_zoomed = |action: KeyAction, label| {
            if self.is_zoomed() { action.hint(label) } else { action.help_only() }
        };
        vec![
            KeyAction::ZoomIn.hint(phrase!("viewer-zoom-in")),
            once_zoomed(KeyAction::ZoomOut, phrase!("viewer-out")),
            once_zoomed(KeyAction::ZoomToFit, phrase!("viewer-whole")),
            once_zoomed(KeyAction::Left, phrase!("viewer-move")),
            KeyAction::Right.help_only(),
            KeyAction::Up.help_only(),
            KeyAction::Down.help_only(),
            KeyAction::Back.hint(phrase!("viewer-back")),
        ]
    }

    /// Zooms or pans, and returns any other action.
    pub(super) fn navigate(
        &mut self,
        action: KeyAction,
        picture: &ZoomablePicture,
    ) -> Option<KeyAction> {
        let viewport = self.viewport;
        let size = picture.size();
        let room = self.room.get();
        self.viewport = match action {
            KeyAction::ZoomIn => viewport.zoomed_in(size, room),
            KeyAction::ZoomOut => viewport.zoomed_out(size, room),
            KeyAction::ZoomToFit => Viewport::default(),
            KeyAction::Left => viewport.panned([-STEP, 0.0], size, room),
            KeyAction::Right => viewport.panned([STEP, 0.0], size, room),
            KeyAction::Up => viewport.panned([0.0, -STEP], size, room),
            KeyAction::Down => viewport.panned([0.0, STEP], size, room),
            other => return Some(other),
        };
        None
    }

    /// The picture follows the finger.
    pub(super) fn drag(&mut self, pointer: Pointer, to: Position, picture: &ZoomablePicture) {
        let Some(from) = self.grip.replace(to).filter(|_| pointer == Pointer::Drag) else { return };
        let room = self.room.get();
        let across = (f64::from(from.x) - f64::from(to.x)) / f64::from(room.0.max(1));
        let down = (f64::from(from.y) - f64::from(to.y)) * 2.0 / f64::from(room.1.max(1));
        self.viewport = self.viewport.panned([across, down], picture.size(), room);
    }

    /// The last row has the caption. Once the picture is zoomed, it and the last column show which
    /// part is in sight.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        picture: &ZoomablePicture,
        caption: &str,
    ) {
        let (above, last_row) = split_bottom(area, 1);
        let inside = padded(above);
        self.room.set(picture::room(inside));
        canvas.target(inside, ClickTarget::Pad(Position::ORIGIN));
        canvas.unmirrored(inside, |canvas, inside| {
            picture::draw_zoomed(canvas, inside, picture, self.viewport)
        });
        if !self.is_zoomed() {
            canvas.text(padded(last_row), caption, Tone::Plain);
            return;
        }
        let [across, down] = self.viewport.spans(picture.size(), self.room.get());
        canvas.unmirrored(padded(last_row), |canvas, row| {
            let (left, width) = across.within(row.width.into());
            let thumb = Rect { x: row.x + left as u16, width: width as u16, ..row };
            canvas.repeat(thumb.intersection(row), "━", Tone::Accent);
        });
        let column = split_right(above, 1).1;
        let (top, height) = down.within(column.height.into());
        let thumb = Rect { y: column.y + top as u16, height: height as u16, ..column };
        canvas.repeat(thumb.intersection(column), "┃", Tone::Accent);
    }
}
