//! What every screen implements, and what it can do while it handles something.

use ratatui::layout::Rect;

use super::canvas::{Canvas, ClickTarget};
use super::keymap::{KeyAction, KeyMode, Offer};
use super::theme::Tone;
use super::widgets::text::Line;
use super::world::{Pending, World};
use super::{Effect, Intent, IntentOutcome, Key, Pointer, Query, format};
use crate::common::{JobRef, Wait};
use crate::language::{Phrase, ToPhrase, phrase};
use crate::work::{AlertId, Seen, UnsentText};

/// How much of the screen below it a screen covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    Page,
    Popup,
}

pub(super) trait Screen {
    fn title(&self, world: &World) -> Phrase;

    /// What can be done now, the most useful first.
    fn offers(&self, world: &World) -> Vec<Offer>;

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>);

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect);

    fn layer(&self) -> Layer {
        Layer::Page
    }

    /// What goes at the right of the header.
    fn header_note(&self, _: &World) -> Line {
        Line::default()
    }

    /// The queries whose answers it shows. Input waits for the answer to the first.
    fn queries(&self, _: &World) -> Vec<Query> {
        Vec::new()
    }

    /// Called on the top screen after anything has happened.
    fn refresh(&mut self, _: &mut World) {}

    /// Called after [`Screen::refresh`], to finish what had to wait for an answer.
    fn resume(&mut self, _: &mut ScreenContext<'_>) {}

    /// Whether characters are text here, and so not commands.
    fn is_typing(&self) -> bool {
        false
    }

    fn key_mode(&self) -> KeyMode {
        if self.is_typing() { KeyMode::Typing } else { KeyMode::Commands }
    }

    /// Whether Left and Right keep their sides in a language that mirrors the layout, as on a picture.
    fn has_own_sides(&self, _: &World) -> bool {
        false
    }

    /// Whether [`Screen::key`] gives a meaning to characters that the keymap does not.
    fn has_answer_keys(&self) -> bool {
        false
    }

    /// Receives every key while typing, and otherwise the keys that have no action. Returns true if
    /// it used the key.
    fn key(&mut self, _: Key, _: &mut ScreenContext<'_>) -> bool {
        false
    }

    /// Returns true if it used the text. A paste must never submit or delete anything.
    fn paste(&mut self, _: &str, _: &mut ScreenContext<'_>) -> bool {
        false
    }

    fn on_pointer(&mut self, _: Pointer, _: ClickTarget, _: &mut ScreenContext<'_>) {}

    /// Called when the intent that it sent has failed.
    fn failed(&mut self, why: Phrase, cx: &mut ScreenContext<'_>) {
        cx.warn(why);
    }

    /// Called when an intent has created something that the screen may want to show.
    fn follow(&mut self, _: &IntentOutcome) {}

    /// The waits that it shows counting down.
    fn countdowns(&self, _: &World) -> Vec<Wait> {
        Vec::new()
    }

    /// The job that it is about.
    fn job(&self) -> Option<JobRef> {
        None
    }

    /// The job whose page it is. That shows the job's changes, so the banner need not.
    fn shown_job(&self) -> Option<JobRef> {
        None
    }

    /// The newest of the alerts, if it is the screen that shows them.
    fn shows_alerts_up_to(&self) -> AlertId {
        AlertId::default()
    }

    /// What the technician has seen by having it open, if the store has yet to be told.
    fn seen(&self, _: &World) -> Option<Seen> {
        None
    }

    /// The job whose draft it holds open.
    fn edited_job(&self) -> Option<JobRef> {
        None
    }

    /// Whether it holds typing that is stored nowhere.
    fn is_unsaved(&self) -> bool {
        false
    }

    /// What is being typed in it, if that is to be stored.
    fn unsent_text(&self) -> Option<UnsentText> {
        None
    }

    /// Whether the terminal is turned towards the customer while it shows.
    fn faces_customer(&self) -> bool {
        false
    }

    fn is_help(&self) -> bool {
        false
    }

    fn is_quit(&self) -> bool {
        false
    }
}

/// A change to the stack of screens.
pub(super) enum Navigation {
    Open(Box<dyn Screen>),
    Close,
    Tab(usize),
    /// An action that concerns all screens, such as signing out.
    Act(KeyAction),
}

/// What a screen can do while it handles something.
pub(super) struct ScreenContext<'a> {
    pub(super) world: &'a mut World,
    pub(super) effects: &'a mut Vec<Effect>,
    pub(super) navigations: Vec<Navigation>,
}

impl ScreenContext<'_> {
    pub(super) fn open(&mut self, screen: impl Screen + 'static) {
        self.navigations.push(Navigation::Open(Box::new(screen)));
    }

    pub(super) fn close(&mut self) {
        self.navigations.push(Navigation::Close);
    }

    pub(super) fn notify(&mut self, text: impl ToPhrase) {
        self.world.notice = Some((text.to_phrase(), Tone::Strong));
    }

    pub(super) fn warn(&mut self, text: impl ToPhrase) {
        self.world.notice = Some((format::sentence(text), Tone::Attention));
    }

    /// Sends an intent. Input waits until it is done, so nothing can be asked for twice.
    pub(super) fn request(&mut self, intent: impl Into<Intent>) {
        let intent = intent.into();
        let slow = match intent {
            Intent::SignIn { .. } => Some(phrase!("screen-asking-the-server")),
            Intent::OpenStore(_) | Intent::Unlock(_) | Intent::Export(..) => {
                Some(phrase!("screen-one-moment"))
            }
            _ => None,
        };
        self.world.pending = Some(Pending::new(slow, self.world.now));
        // Nothing is then left to be saved after a submit, whenever the program is ended.
        self.effects.extend(self.world.drafts.flush());
        self.effects.push(Effect::Do(intent));
    }

    /// Like [`ScreenContext::request`], and closes the screen on success. On failure the screen
    /// stays open with what was typed.
    pub(super) fn request_and_close(&mut self, intent: impl Into<Intent>) {
        self.request(intent);
        if let Some(pending) = &mut self.world.pending {
            pending.closes = true;
        }
    }
}
