//! The styles of each theme, for terminals with 256 colours, with 16 and with none.
//!
//! Blue is for what can be pressed, cyan for times, magenta for drafts, yellow for what waits or is
//! new, red for trouble and green for what the server has confirmed.

use ratatui::style::Color::{
    self, Black, Blue, Cyan, Gray, Green, LightBlue, LightCyan, LightGreen, LightMagenta, LightRed,
    LightYellow, Red, White,
};
use ratatui::style::{Modifier, Style};
use strum::VariantArray;

/// The role of a piece of text, from which the theme picks its style.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub(super) enum Tone {
    Plain,
    Strong,
    Quiet,
    /// Borders and rules.
    Faint,
    Accent,
    /// A time or a date.
    Time,
    Draft,
    Waiting,
    Confirmed,
    Attention,
    /// The button that Enter presses, or the answer given.
    Chosen,
    Button,
    /// A badge for an emergency.
    Alarm,
    /// A badge for what has not been seen yet.
    News,
}

/// The background behind text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub(super) enum Surface {
    Page,
    Bar,
    Selected,
    Field,
    /// A text field inside the selected row.
    SelectedField,
}

/// The backgrounds of one theme, and the styles of text on them.
pub(super) struct Palette {
    page: Style,
    bar: Style,
    selected: Style,
    field: Style,
    selected_field: Style,
    text: TextStyles,
    /// For text on the selection's background.
    selected_text: TextStyles,
}

/// The style of each [`Tone`].
struct TextStyles {
    plain: Style,
    strong: Style,
    quiet: Style,
    faint: Style,
    accent: Style,
    time: Style,
    draft: Style,
    waiting: Style,
    confirmed: Style,
    attention: Style,
    chosen: Style,
    button: Style,
    alarm: Style,
    news: Style,
}

impl Palette {
    pub(super) fn surface(&self, surface: Surface) -> Style {
        match surface {
            Surface::Page => self.page,
            Surface::Bar => self.bar,
            Surface::Selected => self.selected,
            Surface::Field => self.field,
            Surface::SelectedField => self.selected_field,
        }
    }

    pub(super) fn text(&self, surface: Surface, tone: Tone) -> Style {
        let is_on_selection = self.surface(surface) == self.selected;
        let styles = if is_on_selection { &self.selected_text } else { &self.text };
        match tone {
            Tone::Plain => styles.plain,
            Tone::Strong => styles.strong,
            Tone::Quiet => styles.quiet,
            Tone::Faint => styles.faint,
            Tone::Accent => styles.accent,
            Tone::Time => styles.time,
            Tone::Draft => styles.draft,
            Tone::Waiting => styles.waiting,
            Tone::Confirmed => styles.confirmed,
            Tone::Attention => styles.attention,
            Tone::Chosen => styles.chosen,
            Tone::Button => styles.button,
            Tone::Alarm => styles.alarm,
            Tone::News => styles.news,
        }
    }
}

const NORMAL: Style = Style::new();
const BOLD: Style = NORMAL.add_modifier(Modifier::BOLD);

const fn normal(index: u8) -> Style {
    NORMAL.fg(Color::Indexed(index))
}

const fn bold(index: u8) -> Style {
    BOLD.fg(Color::Indexed(index))
}

const fn on(background: u8, style: Style) -> Style {
    style.bg(Color::Indexed(background))
}

const ALARM: Style = on(160, bold(231));
const NEWS: Style = on(220, bold(16));

/// The dark and the light theme have the same deep blue selection.
const DEEP_BLUE: Style = on(24, normal(255));
const ON_DEEP_BLUE: TextStyles = TextStyles {
    plain: normal(255),
    strong: bold(231),
    quiet: normal(153),
    faint: normal(111),
    accent: bold(159),
    time: normal(123),
    draft: normal(225),
    waiting: normal(228),
    confirmed: normal(157),
    attention: ALARM,
    chosen: on(231, bold(16)),
    button: on(236, normal(231)),
    alarm: ALARM,
    news: NEWS,
};

pub(super) const DARK: Palette = Palette {
    page: on(234, normal(253)),
    bar: on(236, normal(253)),
    selected: DEEP_BLUE,
    field: on(237, normal(253)),
    selected_field: on(233, normal(253)),
    text: TextStyles {
        plain: normal(253),
        strong: bold(231),
        quiet: normal(146),
        faint: normal(67),
        accent: bold(111),
        time: normal(81),
        draft: normal(213),
        waiting: normal(221),
        confirmed: normal(114),
        attention: bold(210),
        chosen: on(111, bold(16)),
        button: on(238, normal(231)),
        alarm: ALARM,
        news: NEWS,
    },
    selected_text: ON_DEEP_BLUE,
};

pub(super) const LIGHT: Palette = Palette {
    page: on(231, normal(236)),
    bar: on(255, normal(236)),
    selected: DEEP_BLUE,
    field: on(254, normal(236)),
    selected_field: on(231, normal(236)),
    text: TextStyles {
        plain: normal(236),
        strong: bold(16),
        quiet: normal(60),
        faint: normal(67),
        accent: bold(25),
        time: normal(24),
        draft: normal(90),
        waiting: normal(94),
        confirmed: normal(22),
        attention: bold(160),
        chosen: on(25, bold(231)),
        button: on(189, normal(16)),
        alarm: ALARM,
        news: NEWS,
    },
    selected_text: ON_DEEP_BLUE,
};

const IN_SUNLIGHT: TextStyles = TextStyles {
    plain: bold(16),
    strong: bold(16),
    quiet: bold(18),
    faint: bold(16),
    accent: bold(19),
    time: bold(19),
    draft: bold(54),
    waiting: bold(52),
    confirmed: bold(22),
    attention: bold(124),
    chosen: on(19, bold(231)),
    button: on(153, bold(16)),
    alarm: on(124, bold(231)),
    news: on(16, bold(226)),
};

pub(super) const SUNLIGHT: Palette = Palette {
    page: on(231, normal(16)),
    bar: on(231, normal(16)),
    selected: on(226, normal(16)),
    field: on(231, normal(16)).add_modifier(Modifier::UNDERLINED),
    selected_field: on(231, normal(16)),
    text: IN_SUNLIGHT,
    selected_text: TextStyles {
        attention: IN_SUNLIGHT.alarm,
        button: on(231, bold(16)),
        ..IN_SUNLIGHT
    },
};

/// The Linux console has eight colours, and makes the bright ones by turning bold on. So here the
/// bright colours, and only those, are bold.
const ON_CONSOLE_BLACK: TextStyles = TextStyles {
    plain: NORMAL.fg(Gray),
    strong: BOLD.fg(White),
    quiet: NORMAL.fg(Cyan),
    faint: BOLD.fg(LightBlue),
    accent: BOLD.fg(LightCyan),
    time: BOLD.fg(LightCyan),
    draft: BOLD.fg(LightMagenta),
    waiting: BOLD.fg(LightYellow),
    confirmed: BOLD.fg(LightGreen),
    attention: BOLD.fg(LightRed),
    chosen: NORMAL.fg(Black).bg(Cyan),
    button: BOLD.fg(White).bg(Blue),
    alarm: BOLD.fg(White).bg(Red),
    news: NORMAL.fg(Black).bg(Gray),
};

pub(super) const CONSOLE_DARK: Palette = Palette {
    page: NORMAL.fg(Gray).bg(Black),
    bar: NORMAL.fg(Gray).bg(Blue),
    selected: NORMAL.fg(Gray).bg(Blue),
    field: NORMAL.fg(Gray).bg(Blue),
    selected_field: NORMAL.fg(Gray).bg(Black),
    text: ON_CONSOLE_BLACK,
    selected_text: TextStyles {
        quiet: NORMAL.fg(Gray),
        faint: NORMAL.fg(Cyan),
        attention: ON_CONSOLE_BLACK.alarm,
        button: BOLD.fg(White).bg(Black),
        ..ON_CONSOLE_BLACK
    },
};

/// Only black and blue can be read on the console's grey, so other colours go behind the text.
const ON_CONSOLE_GREY: TextStyles = TextStyles {
    plain: NORMAL.fg(Black),
    strong: NORMAL.fg(Black),
    quiet: NORMAL.fg(Black),
    faint: NORMAL.fg(Blue),
    accent: NORMAL.fg(Blue),
    time: NORMAL.fg(Blue),
    draft: NORMAL.fg(Blue),
    waiting: NORMAL.fg(Blue),
    confirmed: NORMAL.fg(Black).bg(Green),
    attention: BOLD.fg(White).bg(Red),
    chosen: BOLD.fg(White).bg(Blue),
    button: NORMAL.fg(Black).bg(Cyan),
    alarm: BOLD.fg(White).bg(Red),
    news: BOLD.fg(LightYellow).bg(Black),
};

pub(super) const CONSOLE_LIGHT: Palette = Palette {
    page: NORMAL.fg(Black).bg(Gray),
    bar: NORMAL.fg(Black).bg(Cyan),
    selected: NORMAL.fg(Gray).bg(Blue),
    field: NORMAL.fg(Black).bg(Cyan),
    selected_field: NORMAL.fg(Black).bg(Gray),
    text: ON_CONSOLE_GREY,
    selected_text: CONSOLE_DARK.selected_text,
};

/// Text whose badges and chosen buttons have this style.
const fn without_colour(badge: Style) -> TextStyles {
    TextStyles {
        plain: NORMAL,
        strong: BOLD,
        quiet: NORMAL,
        faint: NORMAL,
        accent: BOLD,
        time: NORMAL,
        draft: NORMAL,
        waiting: NORMAL,
        confirmed: NORMAL,
        attention: BOLD,
        chosen: badge,
        button: NORMAL,
        alarm: badge,
        news: badge,
    }
}

pub(super) const NO_COLOUR: Palette = Palette {
    page: NORMAL,
    bar: NORMAL,
    selected: NORMAL.add_modifier(Modifier::REVERSED),
    field: NORMAL.add_modifier(Modifier::UNDERLINED),
    selected_field: NORMAL.add_modifier(Modifier::UNDERLINED),
    text: without_colour(BOLD.add_modifier(Modifier::REVERSED)),
    selected_text: without_colour(BOLD.remove_modifier(Modifier::REVERSED)),
};

#[cfg(test)]
mod contrast_tests;
