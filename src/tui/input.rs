//! What a person does at the terminal, once its bytes are understood.

use std::fmt;

use ratatui::layout::Position;

/// One thing done at the terminal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// Pasted or scanned text, with `\n` for every line ending. It is never read as commands.
    Paste(String),
    Pointer(Pointer, Position),
}

/// A key. There is no Alt, which consoles disagree about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// With a lower-case letter.
    Ctrl(char),
    Function(u8),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    WordLeft,
    WordRight,
    Home,
    End,
    PageUp,
    PageDown,
}

impl Key {
    /// The key that does the same on a mirrored screen.
    pub(super) fn mirrored(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            other => other,
        }
    }
}

/// What a mouse or a finger did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Press,
    Drag,
    WheelUp,
    WheelDown,
}

/// What a character would do on the screen that is showing. Barcode detection needs to know this.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CharMeaning {
    Text,
    /// It only moves the selection.
    Motion,
    Command,
    Nothing,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(c) => write!(f, "{c}"),
            Self::Ctrl(c) => write!(f, "Ctrl-{}", c.to_ascii_uppercase()),
            Self::Function(n) => write!(f, "F{n}"),
            Self::BackTab => f.write_str("Shift-Tab"),
            Self::Delete => f.write_str("Del"),
            Self::PageUp => f.write_str("PgUp"),
            Self::PageDown => f.write_str("PgDn"),
            named => write!(f, "{named:?}"),
        }
    }
}
