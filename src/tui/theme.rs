//! Colours and glyphs, from a modern terminal down to a serial line.
//!
//! Screens name a [`Tone`], never a colour, and only [`Tone::Confirmed`] is green. Colour and
//! glyphs only ever repeat what a word beside them says.

use ratatui::style::Style;
use serde::Deserialize;

use super::Bidi;
use super::palette::{self, Palette};
pub(super) use super::palette::{Surface, Tone};
use crate::common::text::ascii_digit;
use crate::language::{Language, Phrase, phrase};

/// How the screens are drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Appearance {
    pub theme: Theme,
    pub colours: Colours,
    pub ascii: bool,
    pub language: Language,
    pub bidi: Bidi,
}

/// The light that the screen is read in.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Deserialize,
    strum::Display,
    strum::EnumString
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Theme {
    #[default]
    Dark,
    Light,
    /// Bold black on white, with nothing grey.
    Sunlight,
}

/// How many colours the terminal has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Colours {
    #[serde(rename = "none")]
    None,
    #[serde(rename = "16")]
    Basic,
    #[default]
    #[serde(rename = "256")]
    Indexed,
    #[serde(rename = "true")]
    True,
}

impl Theme {
    pub(super) fn label(self) -> Phrase {
        match self {
            Self::Dark => phrase!("theme-dark"),
            Self::Light => phrase!("theme-light"),
            Self::Sunlight => phrase!("theme-sunlight"),
        }
    }

    pub(super) fn next(self) -> Self {
        match self {
            Self::Dark => Self::Light,
            Self::Light => Self::Sunlight,
            Self::Sunlight => Self::Dark,
        }
    }
}

impl Appearance {
    fn palette(self) -> &'static Palette {
        match (self.colours, self.theme) {
            (Colours::None, _) => &palette::NO_COLOUR,
            (Colours::Basic, Theme::Dark) => &palette::CONSOLE_DARK,
            (Colours::Basic, Theme::Light | Theme::Sunlight) => &palette::CONSOLE_LIGHT,
            (Colours::Indexed | Colours::True, Theme::Dark) => &palette::DARK,
            (Colours::Indexed | Colours::True, Theme::Light) => &palette::LIGHT,
            (Colours::Indexed | Colours::True, Theme::Sunlight) => &palette::SUNLIGHT,
        }
    }

    pub(super) fn surface(self, surface: Surface) -> Style {
        self.palette().surface(surface)
    }

    /// The style of text on the page's own background.
    pub(super) fn tone(self, tone: Tone) -> Style {
        self.tone_on(Surface::Page, tone)
    }

    pub(super) fn tone_on(self, surface: Surface, tone: Tone) -> Style {
        self.palette().text(surface, tone)
    }
}

/// The stand-in for one of our own glyphs on a terminal that may not have it.
pub(super) fn ascii(glyph: &str) -> Option<&'static str> {
    Some(match glyph {
        "─" | "·" | "–" => "-",
        "│" => "|",
        "╭" | "╮" | "╰" | "╯" | "✓" => "+",
        "█" | "┃" | "━" => "#",
        "░" => ".",
        "▌" | "›" | "→" | "▶" => ">",
        "▐" | "‹" | "←" | "◀" => "<",
        "↑" => "^",
        "↓" => "v",
        "…" | "✎" => "~",
        "●" | "•" => "*",
        "○" => "o",
        "×" => "x",
        "\u{FFFD}" => "?",
        // The console's Arabic fonts lack these.
        "٫" => ".",
        "٬" => ",",
        "٪" => "%",
        _ => return western_digit(glyph),
    })
}

fn western_digit(glyph: &str) -> Option<&'static str> {
    let is_arabic = |c: &char| matches!(c, '٠'..='٩' | '۰'..='۹');
    let digit = ascii_digit(glyph.parse().ok().filter(is_arabic)?)?;
    "0123456789".matches(digit).next()
}
