//! Finds out whether the terminal has graphics, without ever waiting for it.
//!
//! It is asked when a picture is first shown, which is meanwhile drawn in characters. The answers
//! are control sequences that no key sends, and they come through the decoder like any other input.

use serde::Deserialize;

use super::{Graphics, Protocol};
use crate::tui::runtime::decode::Report;
use crate::tui::zoom::Pixels;

const ASK_CELL_SIZE: &str = "\x1b[16t";
const ASK_ATTRIBUTES: &str = "\x1b[c";
/// A terminal without sixel graphics may take these for scrolling, so it is not sent them.
const ASK_SIXEL_LIMITS: &str = "\x1b[?1;1;0S\x1b[?2;1;0S";
/// A VT340's, for a terminal that is configured to have graphics and tells nothing.
const USUAL_CELL: Pixels = (10, 20);
const LARGEST_CELL: u32 = 200;
const LARGEST_PICTURE: Pixels = (4096, 4096);

/// The `graphics` of the config file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GraphicsSetting {
    None,
    /// Sixel, if the terminal says that it has it.
    Auto,
    Sixel,
    Kitty,
}

/// What the terminal has said so far.
pub(in crate::tui::runtime) struct Probe {
    setting: GraphicsSetting,
    has_asked: bool,
    has_sixel: bool,
    cell: Option<Pixels>,
    colours: u16,
    largest: Pixels,
}

impl Probe {
    pub(in crate::tui::runtime) fn new(setting: GraphicsSetting) -> Self {
        Self {
            setting,
            has_asked: false,
            has_sixel: false,
            cell: None,
            colours: 256,
            largest: LARGEST_PICTURE,
        }
    }

    /// What to write to the terminal before a picture is shown.
    pub(in crate::tui::runtime) fn questions(&mut self) -> String {
        if std::mem::replace(&mut self.has_asked, true) {
            return String::new();
        }
        match self.setting {
            GraphicsSetting::None => String::new(),
            GraphicsSetting::Kitty => ASK_CELL_SIZE.into(),
            GraphicsSetting::Auto | GraphicsSetting::Sixel => {
                [ASK_CELL_SIZE, ASK_ATTRIBUTES].concat()
            }
        }
    }

    /// The window or its font may have changed.
    pub(in crate::tui::runtime) fn ask_again(&mut self) {
        self.has_asked = false;
    }

    /// Takes an answer, and gives the questions that follow from it.
    pub(in crate::tui::runtime) fn hear(&mut self, report: Report) -> &'static str {
        match report {
            Report::HasSixel => {
                self.has_sixel = true;
                return if self.has_asked { ASK_SIXEL_LIMITS } else { "" };
            }
            Report::CellSize { width, height } => self.cell = Some((width.into(), height.into())),
            Report::SixelColours(colours) => self.colours = colours,
            Report::LargestSixel { width, height } => self.largest = (width.into(), height.into()),
        }
        ""
    }

    /// `window_cell` is the size of a cell by the kernel's record of the window, or zero.
    pub(in crate::tui::runtime) fn graphics(&self, window_cell: Pixels) -> Option<Graphics> {
        let is_likely = |cell: &Pixels| {
            (2..=LARGEST_CELL).contains(&cell.0) && (2..=LARGEST_CELL).contains(&cell.1)
        };
        let cell = self.cell.into_iter().chain([window_cell]).find(is_likely);
        let sixel = Protocol::Sixel { colours: self.colours };
        let (protocol, cell) = match self.setting {
            // With a wrong guess at the cell, a picture would cover the lines below it.
            GraphicsSetting::Auto if self.has_sixel => (sixel, cell?),
            GraphicsSetting::Auto | GraphicsSetting::None => return None,
            GraphicsSetting::Sixel => (sixel, cell.unwrap_or(USUAL_CELL)),
            GraphicsSetting::Kitty => (Protocol::Kitty, cell.unwrap_or(USUAL_CELL)),
        };
        let largest =
            (self.largest.0.min(LARGEST_PICTURE.0), self.largest.1.min(LARGEST_PICTURE.1));
        Some(Graphics { protocol, cell, largest })
    }
}
