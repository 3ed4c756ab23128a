//! The one table of keys. A screen offers actions; dispatch, footer, buttons and help read this.
//!
//! No key submits a report or deletes anything by itself: that is a button, or asks first. Every
//! action can be reached with arrows, Enter, Esc and plain keys.

use super::Key::{
    BackTab, Backspace, Char, Ctrl, Delete, Down, End, Enter, Esc, Function, Home, Left, PageDown,
    PageUp, Right, Tab, Up,
};
use super::{DemoAction, Key};
use crate::language::direction::LEFT_TO_RIGHT_MARK;
use crate::language::{Phrase, phrase};

/// Something that a key, a button or a hint can ask for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum KeyAction {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
    Next,
    Previous,
    Enter,
    Back,
    /// A button that has no key. Each screen numbers its own.
    Press(usize),

    Help,
    Quit,
    QuitNow,
    Suspend,
    Repaint,
    Theme,
    Language,
    Alerts,
    InsertScan,
    ForgetScan,
    Demo(DemoAction),

    Jobs,
    Outbox,
    Contacts,
    Stock,
    Search,
    SyncNow,
    SignIn,
    Lock,
    SignOut,
    Export,

    Hours,
    ClockIn,
    Break,
    ClockOut,

    Advance,
    Accept,
    Decline,
    Travel,
    Start,
    Pause,
    Report,
    Note,
    Messages,
    History,
    Documents,
    SendCopy,
    FollowUp,
    Edit,
    New,
    Remove,
    Amend,
    Reopen,
    Resolve,

    Review,
    /// Stands for the digit keys in hints. The report screen handles them itself.
    Answer,
    Toggle,
    /// Opens what a row of the report holds.
    Open,
    Clear,
    Flag,
    Add,
    Camera,
    Caption,
    Locate,
    View,
    More,
    Fewer,
    Assets,
    FormLanguage,
    Discard,

    ZoomIn,
    ZoomOut,
    ZoomToFit,
    Fetch,
    StopFetching,
    OpenInViewer,

    Retry,
    Correct,
    Withdraw,
}

/// What plain characters do on the screen that is showing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum KeyMode {
    Commands,
    Typing,
}

impl KeyAction {
    /// Its keys, the best known first, and what the help screen says about it.
    #[expect(clippy::too_many_lines, reason = "a table, with one row for each action")]
    fn binding(self) -> (&'static [Key], Phrase) {
        match self {
            Self::Up => (&[Up, Char('k')], phrase!("keymap-move-up")),
            Self::Down => (&[Down, Char('j')], phrase!("keymap-move-down")),
            Self::Left => (&[Left], phrase!("keymap-move-left")),
            Self::Right => (&[Right], phrase!("keymap-move-right")),
            Self::PageUp => (&[PageUp], phrase!("keymap-move-page-up")),
            Self::PageDown => (&[PageDown], phrase!("keymap-move-page-down")),
            Self::First => (&[Home, Char('g')], phrase!("keymap-top")),
            Self::Last => (&[End, Char('G')], phrase!("keymap-end")),
            Self::Next => (&[Tab], phrase!("keymap-next-field")),
            Self::Previous => (&[BackTab], phrase!("keymap-previous-field")),
            Self::Enter => (&[Enter], phrase!("keymap-open")),
            Self::Back => (&[Esc], phrase!("keymap-back")),
            Self::Press(_) => (&[], Phrase::EMPTY),
            Self::Help => (&[Char('?'), Function(1)], phrase!("keymap-help")),
            Self::Quit => (&[Char('q')], phrase!("keymap-quit")),
            Self::QuitNow => (&[Ctrl('c')], phrase!("keymap-save-and-quit")),
            Self::Suspend => (&[Ctrl('z')], phrase!("keymap-suspend")),
            Self::Repaint => (&[Ctrl('l')], phrase!("keymap-redraw")),
            Self::Theme => (&[Char('T'), Ctrl('t')], phrase!("keymap-theme")),
            Self::Language => (&[Function(3), Ctrl('y')], phrase!("keymap-language")),
            Self::Alerts => (&[Char('N'), Ctrl('n'), Function(2)], phrase!("keymap-alerts")),
            Self::InsertScan => (&[Ctrl('v')], phrase!("keymap-insert-scan")),
            Self::ForgetScan => (&[Ctrl('x')], phrase!("keymap-forget-scan")),
            Self::Demo(act) => demo_binding(act),
            Self::Jobs => (&[Char('1')], phrase!("keymap-jobs")),
            Self::Outbox => (&[Char('o'), Char('2')], phrase!("keymap-outbox")),
            Self::Contacts => (&[Char('3')], phrase!("keymap-contacts")),
            Self::Stock => (&[Char('V')], phrase!("keymap-stock")),
            Self::Search => (&[Char('/')], phrase!("keymap-search")),
            Self::SyncNow => (&[Char('y')], phrase!("keymap-sync-now")),
            Self::SignIn => (&[Char('i')], phrase!("keymap-sign-in-again")),
            Self::Lock => (&[Char('K')], phrase!("keymap-lock")),
            Self::SignOut => (&[Char('O')], phrase!("keymap-sign-out")),
            Self::Export => (&[Char('E')], phrase!("keymap-export")),
            Self::Hours => (&[Char('4'), Char('H')], phrase!("keymap-hours")),
            Self::ClockIn => (&[Char('i')], phrase!("keymap-clock-in")),
            Self::Break => (&[Char('b')], phrase!("keymap-break")),
            Self::ClockOut => (&[Char('c')], phrase!("keymap-clock-out")),
            Self::Advance => (&[Char(' ')], phrase!("keymap-timer")),
            Self::Accept => (&[Char('a')], phrase!("keymap-accept")),
            Self::Decline => (&[Char('x')], phrase!("keymap-decline")),
            Self::Travel => (&[Char('t')], phrase!("keymap-travel")),
            Self::Start => (&[Char('s')], phrase!("keymap-work")),
            Self::Pause => (&[Char('p')], phrase!("keymap-pause")),
            Self::Report => (&[Char('r')], phrase!("keymap-report")),
            Self::Note => (&[Char('n')], phrase!("keymap-note")),
            Self::SendCopy => (&[Char('C')], phrase!("keymap-email-copy")),
            Self::Messages => (&[Char('m')], phrase!("keymap-messages")),
            Self::History => (&[Char('h')], phrase!("keymap-history")),
            Self::Documents => (&[Char('b')], phrase!("keymap-documents")),
            Self::FollowUp => (&[Char('f')], phrase!("keymap-follow-up")),
            Self::Edit => (&[Char('e')], phrase!("keymap-edit-contact")),
            Self::New => (&[Char('n')], phrase!("keymap-add-contact")),
            Self::Remove => (&[Char('d'), Delete], phrase!("keymap-remove")),
            Self::Amend => (&[Char('c')], phrase!("keymap-amend")),
            Self::Reopen => (&[Char('u')], phrase!("keymap-reopen")),
            Self::Resolve => (&[Char('v')], phrase!("keymap-see-why")),
            Self::Review => (&[Ctrl('r')], phrase!("keymap-review")),
            Self::Answer => (&[], phrase!("keymap-answer-by-number")),
            Self::Toggle => (&[Char(' ')], phrase!("keymap-mark")),
            Self::Open => (&[Char(' '), Right], phrase!("keymap-open-row")),
            Self::Clear => (&[Backspace, Delete], phrase!("keymap-clear-answer")),
            Self::Flag => (&[Ctrl('f'), Char('!')], phrase!("keymap-flag")),
            Self::Add => (&[Char('a')], phrase!("keymap-add")),
            Self::Camera => (&[Char('c')], phrase!("keymap-camera")),
            Self::Caption => (&[Char('e')], phrase!("keymap-caption")),
            Self::Locate => (&[Char(' '), Ctrl('p')], phrase!("keymap-position")),
            Self::View => (&[Char('v')], phrase!("keymap-view")),
            Self::More => (&[Char('+'), Right], phrase!("keymap-one-more")),
            Self::Fewer => (&[Char('-'), Left], phrase!("keymap-one-fewer")),
            Self::Assets => (&[Ctrl('o')], phrase!("keymap-assets")),
            Self::FormLanguage => (&[Ctrl('g')], phrase!("keymap-form-language")),
            Self::Discard => (&[Char('D')], phrase!("keymap-discard")),
            Self::ZoomIn => (&[Char('+'), Char('='), Enter], phrase!("keymap-zoom-in")),
            Self::ZoomOut => (&[Char('-'), Backspace], phrase!("keymap-zoom-out")),
            Self::ZoomToFit => (&[Char('0')], phrase!("keymap-show-whole-picture")),
            Self::Fetch => (&[Char('f')], phrase!("keymap-fetch")),
            Self::StopFetching => (&[Char('x')], phrase!("keymap-stop-fetching")),
            Self::OpenInViewer => (&[Char('v')], phrase!("keymap-external-viewer")),
            Self::Retry => (&[Char('r')], phrase!("keymap-retry")),
            Self::Correct => (&[Char('c')], phrase!("keymap-correct")),
            Self::Withdraw => (&[Char('w')], phrase!("keymap-withdraw")),
        }
    }

    pub(super) fn keys(self) -> &'static [Key] {
        self.binding().0
    }

    fn help(self) -> Phrase {
        self.binding().1
    }

    /// How a hint names its keys. A pair of arrows shares one hint.
    pub(super) fn caption(self, mode: KeyMode) -> Option<String> {
        Some(match self {
            Self::Left => format!("{LEFT_TO_RIGHT_MARK}←→"),
            Self::Up => "↑↓".into(),
            Self::Answer => "1-9".into(),
            _ => self.keys_in(mode).next()?.to_string(),
        })
    }

    /// Those of its keys that work in this mode.
    pub(super) fn keys_in(self, mode: KeyMode) -> impl Iterator<Item = Key> {
        let works = move |key: &Key| mode == KeyMode::Commands || !matches!(key, Char(_));
        self.keys().iter().copied().filter(works)
    }
}

fn demo_binding(act: DemoAction) -> (&'static [Key], Phrase) {
    match act {
        DemoAction::SendEmergency => (&[Char('U'), Function(4)], phrase!("keymap-demo-emergency")),
        DemoAction::ToggleLink => (&[Char('L'), Function(5)], phrase!("keymap-demo-link")),
        DemoAction::ToggleSlow => (&[Char('S'), Function(6)], phrase!("keymap-demo-slow")),
        DemoAction::LoseReply => (&[Char('R'), Function(7)], phrase!("keymap-demo-lose-reply")),
        DemoAction::CancelJob => (&[Char('X'), Function(8)], phrase!("keymap-demo-office-cancels")),
        DemoAction::AcceptReview => {
            (&[Char('A'), Function(9)], phrase!("keymap-demo-office-accepts"))
        }
    }
}

/// An action that a screen accepts now, and how it is shown.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Offer {
    pub(super) action: KeyAction,
    pub(super) label: Phrase,
    pub(super) placement: Placement,
    /// Its line on the help screen.
    pub(super) help: Phrase,
}

impl Offer {
    /// Says what the action does on this screen, in place of its usual line in the help.
    pub(super) fn explained(self, help: Phrase) -> Self {
        Self { help, ..self }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Placement {
    InHelp,
    InFooter,
    AsButton,
}

impl KeyAction {
    pub(super) fn help_only(self) -> Offer {
        Offer {
            action: self,
            label: Phrase::EMPTY,
            placement: Placement::InHelp,
            help: self.help(),
        }
    }

    pub(super) fn hint(self, label: Phrase) -> Offer {
        Offer { action: self, label, placement: Placement::InFooter, help: self.help() }
    }

    pub(super) fn button(self, label: Phrase) -> Offer {
        Offer { action: self, label, placement: Placement::AsButton, help: self.help() }
    }
}

/// The actions that move through a list or a page.
pub(super) fn motions() -> [Offer; 6] {
    use KeyAction::{Down, First, Last, PageDown, PageUp, Up};
    [Up, Down, PageUp, PageDown, First, Last].map(KeyAction::help_only)
}

/// The same without Up, for a screen that gives that a hint.
pub(super) fn motions_but_up() -> impl Iterator<Item = Offer> {
    motions().into_iter().skip(1)
}

/// The first action on offer that has this key.
pub(super) fn resolve(offers: &[Offer], key: Key) -> Option<KeyAction> {
    offers.iter().map(|offer| offer.action).find(|action| action.keys().contains(&key))
}
