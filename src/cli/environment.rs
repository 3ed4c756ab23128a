//! What the environment says about the terminal and the locale.

use std::env;

use crate::tui::runtime::GraphicsSetting;
use crate::tui::{Bidi, Colours};

pub(super) fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// The code of the locale's language, such as `ar`. The C locale has none.
pub(super) fn locale() -> Option<String> {
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable)?;
    let code = |name: &str| name.split(['_', '.', '@', ':']).next().map(String::from);
    let own = code(&locale).filter(|code| code != "C" && code != "POSIX")?;
    // As with gettext, LANGUAGE goes first in any locale but C.
    variable("LANGUAGE").and_then(|preferred| code(&preferred)).or(Some(own))
}

pub(super) fn colours(term: &str) -> Colours {
    if variable("NO_COLOR").is_some() || term.starts_with("vt") || term == "dumb" {
        Colours::None
    } else if term.starts_with("linux") {
        Colours::Basic
    } else if variable("COLORTERM").is_some_and(|it| it == "truecolor" || it == "24bit") {
        Colours::True
    } else if matches!(term, "" | "ansi" | "screen" | "xterm" | "rxvt") || term.contains("16color")
    {
        Colours::Basic
    } else {
        Colours::Indexed
    }
}

pub(super) fn graphics(term: &str) -> GraphicsSetting {
    // A multiplexer may claim sixel graphics that the terminal around it lacks.
    if is_multiplexer(term)
        || term.starts_with("linux")
        || term.starts_with("vt1")
        || term == "dumb"
    {
        GraphicsSetting::None
    } else if term.contains("kitty") || term.contains("ghostty") {
        GraphicsSetting::Kitty
    } else {
        GraphicsSetting::Auto
    }
}

/// These terminals order right-to-left text whatever they are told. VTE would obey, but a
/// multiplexer does not pass the word on.
pub(super) fn bidi(term: &str) -> Bidi {
    const FIRST_VTE_WITH_BIDI: u32 = 5800;
    let vte = variable("VTE_VERSION").and_then(|version| version.parse::<u32>().ok());
    let is_behind_multiplexer = is_multiplexer(term) && vte >= Some(FIRST_VTE_WITH_BIDI);
    let always_orders = ["KONSOLE_VERSION", "MLTERM"].into_iter().any(|it| variable(it).is_some())
        || ["konsole", "mlterm", "putty"].iter().any(|name| term.starts_with(name))
        || variable("TERM_PROGRAM").is_some_and(|program| program == "Apple_Terminal");
    if is_behind_multiplexer || always_orders { Bidi::Terminal } else { Bidi::Jobsheet }
}

fn is_multiplexer(term: &str) -> bool {
    term.starts_with("tmux") || term.starts_with("screen")
}
