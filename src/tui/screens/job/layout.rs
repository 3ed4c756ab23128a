//! Arranges the job page's sections for the size of the screen.

use ratatui::layout::Rect;

use super::sections::{self, Place, Section};
use crate::tui::canvas::{cells, padded};
use crate::tui::screens::WIDE;
use crate::tui::theme::{Appearance, Tone};
use crate::tui::widgets::document::Document;
use crate::tui::widgets::frame::{self, BOX_MARGINS, TextBox};
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::work::JobDetail;

/// From this width the page has three columns.
pub(super) const VERY_WIDE: u16 = 180;

pub(super) struct Layout {
    /// With none, the sections have headings in place of frames.
    columns: usize,
    width: usize,
    height: usize,
}

impl Layout {
    pub(super) fn of(appearance: Appearance, area: Rect, text_height: u16) -> Self {
        let columns = match area.width {
            VERY_WIDE.. => 3,
            WIDE.. => 2,
            _ => frame::has_frames(appearance, area).into(),
        };
        Self { columns, width: padded(area).width.into(), height: text_height.into() }
    }

    pub(super) fn write(&self, world: &World, detail: &JobDetail, doc: &mut Document) {
        if self.columns == 0 {
            return sections::describe(world, detail, doc);
        }
        let sections = sections::all();
        for notice in sections.iter().filter(|section| section.place == Place::Top) {
            notice.append(world, detail, doc);
        }
        let column_width = (self.width + 1) / self.columns - 1;
        let mut columns: Vec<Vec<TextBox>> = (0..self.columns).map(|_| Vec::new()).collect();
        for section in &sections {
            if let Some(column) = self.column(section.place, &columns)
                && let Some(text) = self.text_box(section, world, detail, column_width)
            {
                columns[column].push(text);
            }
        }
        // Side by side, the columns are as tall as the screen, or as the tallest of them.
        let tallest = columns.iter().map(|boxes| height(boxes)).max().unwrap_or(0);
        let room = self.height.saturating_sub(doc.lines.len());
        let height = if self.columns == 1 { tallest } else { tallest.max(room) };
        let mut stacks: Vec<_> = columns
            .into_iter()
            .map(|boxes| frame::stack(boxes, column_width, height).into_iter())
            .collect();
        for _ in 0..height {
            doc.line(Line::spaced(stacks.iter_mut().filter_map(Iterator::next)));
        }
    }

    /// The column for a section's box, given the boxes so far. `None` if it has no box.
    fn column(&self, place: Place, columns: &[Vec<TextBox>]) -> Option<usize> {
        match (place, self.columns) {
            (Place::Top, _) | (Place::OnlyWide, 1) => None,
            (Place::Left, _) | (_, 1) => Some(0),
            (Place::Right, _) => Some(1),
            (Place::Anywhere | Place::OnlyWide, _) => {
                (0..self.columns).min_by_key(|&column| height(&columns[column]))
            }
        }
    }

    fn text_box(
        &self,
        section: &Section,
        world: &World,
        detail: &JobDetail,
        width: usize,
    ) -> Option<TextBox> {
        let mut body = world.document(cells(width.saturating_sub(BOX_MARGINS)));
        (section.write)(world, detail, &mut body);
        if body.lines.is_empty() {
            let placeholder = section.placeholder.as_ref().filter(|_| self.columns > 1)?;
            body.para(placeholder, Tone::Quiet);
        }
        Some(TextBox {
            title: world.say(&section.title),
            lines: body.lines,
            can_grow: section.placeholder.is_some(),
        })
    }
}

fn height(boxes: &[TextBox]) -> usize {
    boxes.iter().map(TextBox::height).sum()
}
