//! The state of the screens: a stack of them over the tabs, and the world that they share.

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::layout::Size;
use strum::VariantArray;

use super::banner::Bell;
use super::bidi::{self, Bidi};
use super::draft_editor::DraftEditors;
use super::external_viewer::ExternalViewer;
use super::keymap::{self, KeyAction, Offer};
use super::lock::Lock;
use super::query_cache::QueryCache;
use super::screen::{Layer, Screen};
use super::set_aside::SetAside;
use super::theme::Tone;
use super::widgets::text::Line;
use super::world::{Settings, StoreState, World};
use super::{CharMeaning, DemoAction, Input, Key, Query, format, keyboard, screens};
use crate::common::Moment;
use crate::language::{Direction, Phrase, phrase};
use crate::work::{AlertId, Seen, UnsentText};

/// Everything that the screens know.
pub struct Model {
    pub(super) world: World,
    /// Jobs, outbox, contacts and hours; or, while no store is open, the one screen that opens it.
    pub(super) tabs: Vec<Box<dyn Screen>>,
    pub(super) tab: usize,
    pub(super) stack: Vec<Box<dyn Screen>>,
    /// Input that came before the screen was ready for it.
    pub(super) typed_ahead: VecDeque<Input>,
    pub(super) lock: Lock,
    pub(super) bell: Bell,
    /// What the store was last told had been seen, and the newest alert at the time.
    pub(super) last_seen: Option<(Seen, AlertId)>,
    /// The store has been asked what was being typed when the program last ended.
    pub(super) has_read_unsent_text: bool,
}

impl Model {
    /// The first call of [`update`](super::update()) sends its first queries.
    pub fn new(settings: Settings, store_state: StoreState, size: Size, now: Moment) -> Self {
        let world = World {
            settings,
            store_state,
            size,
            now,
            opened_at: now.wall,
            cache: QueryCache::default(),
            drafts: DraftEditors::default(),
            external_viewer: ExternalViewer::default(),
            set_aside: SetAside::default(),
            notice: None,
            scans: VecDeque::new(),
            pending: None,
            demo_office: None,
            last_folder: String::new(),
        };
        let tabs = screens::tabs(&world);
        Self {
            world,
            tabs,
            tab: 0,
            stack: Vec::new(),
            typed_ahead: VecDeque::new(),
            lock: Lock::new(store_state, now),
            bell: Bell::default(),
            last_seen: None,
            has_read_unsent_text: false,
        }
    }

    /// What this character would be to the screen that is showing.
    pub fn meaning_of(&self, c: char) -> CharMeaning {
        let top = self.top();
        if top.is_typing() {
            return CharMeaning::Text;
        }
        match keymap::resolve(&self.offers(), self.as_command(Key::Char(c))) {
            Some(KeyAction::Up | KeyAction::Down) => CharMeaning::Motion,
            None if !top.has_answer_keys() => CharMeaning::Nothing,
            _ => CharMeaning::Command,
        }
    }

    /// The key as the keymap knows it, whatever the keyboard's layout and the screen's direction.
    pub(super) fn as_command(&self, key: Key) -> Key {
        let key = keyboard::as_command(key, self.world.language());
        if self.is_mirrored() { key.mirrored() } else { key }
    }

    pub(super) fn is_mirrored(&self) -> bool {
        self.world.language().direction() == Direction::RightToLeft
            && !self.top().has_own_sides(&self.world)
    }

    /// A message to print once the screens have closed, as rows that the terminal will show rightly.
    pub(super) fn for_the_shell(&self, text: &Phrase) -> String {
        let language = self.world.language();
        if language.direction() == Direction::LeftToRight
            || self.world.settings.appearance.bidi == Bidi::Terminal
        {
            return language.write(text);
        }
        let mut doc = self.world.document(self.world.size.width.saturating_sub(1));
        doc.para(text, Tone::Plain);
        let row = |line: &Line| {
            let glyphs = line
                .spans()
                .iter()
                .flat_map(|it| bidi::glyphs(&it.text, &it.levels, Bidi::Jobsheet));
            String::from_iter(glyphs.map(|glyph| glyph.text))
        };
        Vec::from_iter(doc.lines.iter().map(row)).join("\n")
    }

    /// How long until something changes by the clock alone. Nothing else needs a timer.
    pub fn wake_in(&self) -> Duration {
        let world = &self.world;
        let clock = format::next_clock_minute(world);
        let minute =
            world.cache.timer().map(|timer| format::next_minute(timer.timesheet, world.now));
        let link = world.cache.status().and_then(|status| status.link.error.and(status.link.wait));
        let countdowns = link.into_iter().chain(self.visible().flat_map(|s| s.countdowns(world)));
        let second = countdowns.filter_map(|wait| wait.remaining(world.time()));
        let save = world.drafts.next_save(world.now);
        second
            .map(format::next_count)
            .chain(minute)
            .chain(save)
            .chain(self.lock_in())
            .chain(world.pending.as_ref().and_then(|pending| pending.notice_in(world.now)))
            .fold(clock, Duration::min)
    }

    pub(super) fn top(&self) -> &dyn Screen {
        self.stack.last().unwrap_or(&self.tabs[self.tab]).as_ref()
    }

    /// The tab and all that is open over it, from the bottom up.
    pub(super) fn screens(&self) -> impl DoubleEndedIterator<Item = &dyn Screen> {
        std::iter::once(&self.tabs[self.tab]).chain(&self.stack).map(AsRef::as_ref)
    }

    /// The last full page, and the pop-ups over it.
    pub(super) fn visible(&self) -> impl Iterator<Item = &dyn Screen> {
        let popups = self.screens().rev().take_while(|s| s.layer() == Layer::Popup).count();
        self.screens().skip(self.stack.len().saturating_sub(popups))
    }

    /// What the store should hold of prompts: those that were left, and then any that is open.
    pub(super) fn unsent_texts(&self) -> Vec<UnsentText> {
        let set_aside = self.world.set_aside.all_work().iter().cloned();
        set_aside.chain(self.all_screens().filter_map(Screen::unsent_text)).collect()
    }

    /// Whether quitting would lose typing.
    pub(super) fn has_unsaved_typing(&self) -> bool {
        self.all_screens().any(Screen::is_unsaved)
    }

    /// The screen's own offers, then those that hold everywhere.
    pub(super) fn offers(&self) -> Vec<Offer> {
        let world = &self.world;
        let mut offers = self.top().offers(world);
        if self.stack.is_empty() {
            if world.is_open() {
                use KeyAction::{Contacts, Hours, Jobs, Next, Outbox, Previous, SyncNow};
                offers.extend([Jobs, Outbox, Contacts, Hours, SyncNow].map(KeyAction::help_only));
                let has_van = world.cache.status().is_some_and(|status| status.has_van);
                let stock = KeyAction::Stock;
                offers.push(if has_van {
                    stock.hint(phrase!("hint-van"))
                } else {
                    stock.help_only()
                });
                offers.push(Next.help_only().explained(phrase!("help-next-tab")));
                offers.push(Previous.help_only().explained(phrase!("help-previous-tab")));
            }
            if self.can_lock() {
                offers.extend([KeyAction::Lock, KeyAction::SignOut].map(KeyAction::help_only));
            }
            offers.push(KeyAction::Quit.hint(phrase!("model-quit")));
        }
        if !world.scans.is_empty() && self.top().is_typing() {
            offers.splice(
                0..0,
                [
                    KeyAction::InsertScan.help_only(),
                    KeyAction::ForgetScan.hint(phrase!("hint-forget-scan")),
                ],
            );
        }
        let has_unseen = world.cache.unseen().is_some_and(|unseen| unseen.total() > 0);
        let is_offered = offers.iter().any(|offer| offer.action == KeyAction::Alerts);
        if world.is_open() && has_unseen && !is_offered {
            offers.push(KeyAction::Alerts.help_only());
        }
        let everywhere = [
            KeyAction::Help,
            KeyAction::Theme,
            KeyAction::Language,
            KeyAction::Repaint,
            KeyAction::Suspend,
            KeyAction::QuitNow,
        ];
        offers.extend(everywhere.map(KeyAction::help_only));
        if !world.is_open() {
            offers.push(KeyAction::Language.hint(world.language().next().name().into()));
        }
        if world.is_demo() {
            offers.extend(DemoAction::VARIANTS.iter().map(|&act| KeyAction::Demo(act).help_only()));
        }
        offers
    }

    /// The queries of these screens. Where two are of the same kind, the upper screen's is kept.
    pub(super) fn queries<'a>(&self, screens: impl Iterator<Item = &'a dyn Screen>) -> Vec<Query> {
        let mut queries = Vec::new();
        if self.world.is_open() {
            for screen in screens {
                queries.splice(0..0, screen.queries(&self.world));
            }
            queries.extend(self.top().edited_job().map(Query::Draft));
            queries.push(Query::Status);
        }
        if self.world.is_open() || self.lock.hides_screens() {
            queries.push(Query::Unseen);
        }
        let mut kinds = std::collections::HashSet::new();
        queries.retain(|query| kinds.insert(std::mem::discriminant(query)));
        queries
    }
}
