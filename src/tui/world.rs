//! The state that all screens share.

use std::collections::VecDeque;
use std::time::Duration;

use jiff::tz::TimeZone;
use ratatui::layout::Size;

use super::draft_editor::DraftEditors;
use super::external_viewer::ExternalViewer;
use super::query_cache::QueryCache;
use super::set_aside::SetAside;
use super::theme::{Appearance, Tone};
use super::widgets::page::Document;
use crate::common::{Moment, Time};
use crate::forms::Form;
use crate::language::{Language, Phrase, ToPhrase, phrase};
use crate::work::CommandKind;

/// How long the store may take over an intent before the screen says that it is waiting.
const OVERDUE: Duration = Duration::from_secs(1);

/// What the terminal can do, and what its user prefers.
#[derive(Debug, Clone)]
pub struct Settings {
    pub appearance: Appearance,
    pub mouse: bool,
    /// A capture command is configured.
    pub camera: bool,
    /// A command that opens files is configured.
    pub has_viewer: bool,
    /// The language to show forms in, where they have it. It need not be one that the screens have.
    pub language: Option<String>,
    pub zone: TimeZone,
    /// How long without input until the screen locks.
    pub lock_after: Option<Duration>,
    /// Who signs in on this terminal with a passphrase.
    pub owners: Vec<String>,
}

impl Settings {
    /// Which of a form's languages to show.
    pub(super) fn language_of<'a>(&self, form: &'a Form) -> Option<&'a str> {
        let wanted = self.language.as_ref()?.to_lowercase();
        let is_wanted = |name: &&str| {
            let name = name.to_lowercase();
            name == wanted || name.split([' ', '(', ')']).any(|word| word == wanted)
        };
        form.languages()
            .into_iter()
            .find(is_wanted)
            .or_else(|| form.name_for(Language::named(&wanted)?))
    }
}

/// Whether a store is open, which decides the first screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StoreState {
    /// There is no store yet. A new one needs a passphrase unless a key was given.
    Missing {
        needs_passphrase: bool,
    },
    Locked,
    Open {
        demo: bool,
    },
}

/// What every screen can see.
pub(super) struct World {
    pub(super) settings: Settings,
    pub(super) store_state: StoreState,
    pub(super) size: Size,
    pub(super) now: Moment,
    /// When the screens started. A contact with the server before then does not mean that it is
    /// online.
    pub(super) opened_at: Time,
    pub(super) cache: QueryCache,
    pub(super) drafts: DraftEditors,
    pub(super) external_viewer: ExternalViewer,
    pub(super) set_aside: SetAside,
    /// Shown until the next key.
    pub(super) notice: Option<(Phrase, Tone)>,
    /// Scans and pastes that arrived where nothing could be typed, oldest first.
    pub(super) scans: VecDeque<String>,
    pub(super) pending: Option<Pending>,
    /// Where the demo's office is, and how to sign in there.
    pub(super) demo_office: Option<Phrase>,
    /// Where the file picker last found a file.
    pub(super) last_folder: String,
}

/// The intent that is running.
pub(super) struct Pending {
    /// The screen that asked closes if it succeeds.
    pub(super) closes: bool,
    /// What to say meanwhile, if it takes longer than a write to the disk.
    slow: Option<Phrase>,
    /// The uptime from which a write to the disk counts as held up.
    overdue_at: Duration,
}

impl Pending {
    pub(super) fn new(slow: Option<Phrase>, now: Moment) -> Self {
        Self { closes: false, slow, overdue_at: now.uptime + OVERDUE }
    }

    /// Why keys are waiting, unless the wait is too short to notice.
    pub(super) fn notice(&self, now: Moment) -> Option<Phrase> {
        let busy = phrase!("notice-store-busy");
        self.slow.clone().or((now.uptime >= self.overdue_at).then_some(busy))
    }

    pub(super) fn notice_in(&self, now: Moment) -> Option<Duration> {
        self.notice(now).is_none().then(|| self.overdue_at - now.uptime)
    }
}

impl World {
    /// Whether the server takes a kind of work. Screens offer only what it takes.
    pub(super) fn server_takes(&self, kind: CommandKind) -> bool {
        self.cache.status().is_none_or(|status| !status.link.not_taken.contains(&kind.into()))
    }

    pub(super) fn language(&self) -> Language {
        self.settings.appearance.language
    }

    pub(super) fn say(&self, text: impl ToPhrase) -> String {
        self.language().say(text)
    }

    pub(super) fn document(&self, width: u16) -> Document {
        Document::new(width, self.language())
    }

    pub(super) fn time(&self) -> Time {
        self.now.wall
    }

    pub(super) fn is_open(&self) -> bool {
        matches!(self.store_state, StoreState::Open { .. })
    }

    pub(super) fn is_demo(&self) -> bool {
        self.store_state == StoreState::Open { demo: true }
    }
}
