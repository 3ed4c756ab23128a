//! The one table of keys. A screen offers actions; dispatch, footer, buttons and help read this.
//!
//! No key submits a report or deletes anything by itself: that is a button, or asks first. Every
//! action can be reached with arrows, Enter, Esc and plain keys.

use super::Key::{
    BackTab, Backspace, Char, Ctrl, Delete, Down, End, Enter, Esc, Function, Home, Left, PageDown,
    PageUp, Right, Tab, Up,
};
use super::{DemoAction, Key};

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
    Language,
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
    fn binding(self) -> (&'static [Key], &'static str) {
        match self {
            Self::Up => (&[Up, Char('k')], "Move up"),
            Self::Down => (&[Down, Char('j')], "Move down"),
            Self::Left => (&[Left], "Move left"),
            Self::Right => (&[Right], "Move right"),
            Self::PageUp => (&[PageUp], "Move a page up"),
            Self::PageDown => (&[PageDown], "Move a page down"),
            Self::First => (&[Home, Char('g')], "Go to the top"),
            Self::Last => (&[End, Char('G')], "Go to the end"),
            Self::Next => (&[Tab], "Go to the next field"),
            Self::Previous => (&[BackTab], "Go to the previous field"),
            Self::Enter => (&[Enter], "Open what is selected"),
            Self::Back => (&[Esc], "Go back; nothing is thrown away"),
            Self::Press(_) => (&[], ""),
            Self::Help => (&[Char('?'), Function(1)], "Show this help"),
            Self::Quit => (&[Char('q')], "Quit"),
            Self::QuitNow => (&[Ctrl('c')], "Save and quit, from anywhere"),
            Self::Suspend => (&[Ctrl('z')], "Go to the shell; `fg` comes back"),
            Self::Repaint => (&[Ctrl('l')], "Draw the screen again"),
            Self::Theme => (&[Char('T'), Ctrl('t')], "Change theme: dark, light, sunlight"),
            Self::Alerts => {
                (&[Char('N'), Ctrl('n'), Function(2)], "Read what the office has sent or changed")
            }
            Self::InsertScan => (&[Ctrl('v')], "Insert a scan or paste that had nowhere to go"),
            Self::ForgetScan => (&[Ctrl('x')], "Forget that scan or paste"),
            Self::Demo(act) => demo_binding(act),
            Self::Jobs => (&[Char('1')], "Show the jobs"),
            Self::Outbox => (&[Char('o'), Char('2')], "Show the outbox"),
            Self::Contacts => (&[Char('3')], "Show the contacts"),
            Self::Stock => (&[Char('V')], "Show the van's stock, and ask for parts"),
            Self::Search => (&[Char('/')], "Search as you type"),
            Self::SyncNow => (&[Char('y')], "Sync now"),
            Self::SignIn => (&[Char('i')], "Sign in again with a code from the office"),
            Self::Lock => (&[Char('K')], "Lock the screen; syncing goes on"),
            Self::SignOut => (&[Char('O')], "Sign out, after asking; unsent work is kept"),
            Self::Export => (&[Char('E')], "Write drafts and unconfirmed work out as text"),
            Self::Hours => (&[Char('4'), Char('H')], "Show your hours, and clock in or out"),
            Self::ClockIn => (&[Char('i')], "Clock in, or come back from a break"),
            Self::Break => (&[Char('b')], "Take a break; a job's timer pauses too"),
            Self::ClockOut => (&[Char('c')], "Clock out; a job's timer pauses too"),
            Self::Advance => (&[Char(' ')], "Take the timer's next step: travel, start, pause"),
            Self::Accept => (&[Char('a')], "Tell the office that you will do the job"),
            Self::Decline => (&[Char('x')], "Decline the job, with a reason"),
            Self::Travel => (&[Char('t')], "Start travelling to the job"),
            Self::Start => (&[Char('s')], "Start or resume work"),
            Self::Pause => (&[Char('p')], "Pause the timer"),
            Self::Report => (&[Char('r')], "Fill in the job's report"),
            Self::Note => (&[Char('n')], "Send the office a note about the job"),
            Self::SendCopy => (&[Char('C')], "Email the customer's copy of the report"),
            Self::Messages => (&[Char('m')], "Read the job's messages and notes"),
            Self::History => (&[Char('h')], "Read the earlier visits to the job's site"),
            Self::Documents => (&[Char('b')], "Open the job's drawings and other documents"),
            Self::FollowUp => (&[Char('f')], "Raise a follow-up job"),
            Self::Edit => (&[Char('e')], "Edit the contact"),
            Self::New => (&[Char('n')], "Add a contact"),
            Self::Remove => (&[Char('d'), Delete], "Remove what is selected, after asking"),
            Self::Amend => (&[Char('c')], "Amend the report; it opens as it was sent"),
            Self::Reopen => (&[Char('u')], "Reopen the job for a new visit; this needs the server"),
            Self::Resolve => (&[Char('v')], "See why the job's work is stuck"),
            Self::Review => (&[Ctrl('r')], "Review the report, then submit it"),
            Self::Answer => (&[], "Give the answer that has this number"),
            Self::Toggle => (&[Char(' ')], "Mark or unmark a choice"),
            Self::Open => (&[Char(' '), Right], "Open what the row holds"),
            Self::Clear => (&[Backspace, Delete], "Clear the answer"),
            Self::Flag => (&[Ctrl('f'), Char('!')], "Say why an answer is missing or out of range"),
            Self::Add => (&[Char('a')], "Add a file, a part or a row"),
            Self::Camera => (&[Char('c')], "Take a photo with the camera"),
            Self::Caption => (&[Char('e')], "Give the photo a caption, or change it"),
            Self::Locate => (&[Char(' '), Ctrl('p')], "Take the position from the GPS"),
            Self::View => (&[Char('v')], "Look at the picture, or read the whole note"),
            Self::More => (&[Char('+'), Right], "One more"),
            Self::Fewer => (&[Char('-'), Left], "One fewer"),
            Self::Assets => (&[Ctrl('o')], "Add an asset, or correct one's name"),
            Self::Language => (&[Ctrl('g')], "Change the form's language"),
            Self::Discard => (&[Char('D')], "Throw the draft away, after asking"),
            Self::ZoomIn => (&[Char('+'), Char('='), Enter], "Zoom in"),
            Self::ZoomOut => (&[Char('-'), Backspace], "Zoom out"),
            Self::ZoomToFit => (&[Char('0')], "Show the whole picture"),
            Self::Fetch => (&[Char('f')], "Fetch the file, ahead of all others"),
            Self::StopFetching => (&[Char('x')], "Stop fetching the file"),
            Self::OpenInViewer => (&[Char('v')], "Open the file in the configured viewer"),
            Self::Retry => (&[Char('r')], "Send the item again"),
            Self::Correct => (&[Char('c')], "Correct the item and send it again"),
            Self::Withdraw => (&[Char('w')], "Stop trying to send the item; it is kept"),
        }
    }

    pub(super) fn keys(self) -> &'static [Key] {
        self.binding().0
    }

    fn help(self) -> &'static str {
        self.binding().1
    }

    /// How a hint names its keys. A pair of arrows shares one hint.
    pub(super) fn caption(self, mode: KeyMode) -> Option<String> {
        Some(match self {
            Self::Left => "←→".into(),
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

fn demo_binding(act: DemoAction) -> (&'static [Key], &'static str) {
    match act {
        DemoAction::ToggleLink => (&[Char('L'), Function(5)], "Demo: take the link down, or up"),
        DemoAction::ToggleSlow => (&[Char('S'), Function(6)], "Demo: make the link slow, or fast"),
        DemoAction::LoseReply => (&[Char('R'), Function(7)], "Demo: lose the server's next reply"),
        DemoAction::CancelJob => (&[Char('X'), Function(8)], "Demo: the office cancels this job"),
        DemoAction::AcceptReview => {
            (&[Char('A'), Function(9)], "Demo: the office accepts conflicts")
        }
    }
}

/// An action that a screen accepts now, and how it is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Offer {
    pub(super) action: KeyAction,
    pub(super) label: &'static str,
    pub(super) placement: Placement,
    /// Its line on the help screen.
    pub(super) help: &'static str,
}

impl Offer {
    /// Says what the action does on this screen, in place of its usual line in the help.
    pub(super) fn explained(self, help: &'static str) -> Self {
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
        Offer { action: self, label: "", placement: Placement::InHelp, help: self.help() }
    }

    pub(super) fn hint(self, label: &'static str) -> Offer {
        Offer { action: self, label, placement: Placement::InFooter, help: self.help() }
    }

    pub(super) fn button(self, label: &'static str) -> Offer {
        Offer { action: self, label, placement: Placement::AsButton, help: self.help() }
    }
}

/// The actions that move through a list or a page.
pub(super) fn motions() -> [Offer; 6] {
    use KeyAction::{Down, First, Last, PageDown, PageUp, Up};
    [Up, Down, PageUp, PageDown, First, Last].map(KeyAction::help_only)
}

/// The first action on offer that has this key.
pub(super) fn resolve(offers: &[Offer], key: Key) -> Option<KeyAction> {
    offers.iter().map(|offer| offer.action).find(|action| action.keys().contains(&key))
}
