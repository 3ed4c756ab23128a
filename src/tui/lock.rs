//! Locking the screen, and signing out.
//!
//! Locking hides the screens as they are, half-typed text included, while the store stays open and
//! syncs. Signing out closes the store, and forgets all that was read from it.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use super::model::Model;
use super::screen::Screen;
use super::screens;
use super::world::StoreState;
use super::{Effect, Input};
use crate::common::Moment;

/// Timers stand still while a terminal sleeps, so the idle time is looked at this often.
const CHECK_INTERVAL: Duration = Duration::from_secs(5);

pub(super) struct Lock {
    /// Whether the stores here open with a passphrase. With a key file there is no lock, since
    /// restarting the program would bypass it.
    has_passphrase: bool,
    /// As an uptime.
    last_input_at: Duration,
    hidden: Option<HiddenScreens>,
}

/// What is behind the lock.
struct HiddenScreens {
    tabs: Vec<Box<dyn Screen>>,
    tab: usize,
    stack: Vec<Box<dyn Screen>>,
    scans: VecDeque<String>,
    typed_ahead: VecDeque<Input>,
}

impl Lock {
    pub(super) fn new(store_state: StoreState, now: Moment) -> Self {
        let has_passphrase = matches!(
            store_state,
            StoreState::Locked | StoreState::Missing { needs_passphrase: true }
        );
        Self { has_passphrase, last_input_at: now.uptime, hidden: None }
    }

    /// Whether it is locked over a store that is still open.
    pub(super) fn hides_screens(&self) -> bool {
        self.hidden.is_some()
    }

    pub(super) fn touch(&mut self, now: Moment) {
        self.last_input_at = now.uptime;
    }
}

impl Model {
    pub(super) fn can_lock(&self) -> bool {
        self.lock.has_passphrase && self.world.store_state == StoreState::Open { demo: false }
    }

    /// The screens that are showing, and those behind a lock.
    pub(super) fn all_screens(&self) -> impl Iterator<Item = &dyn Screen> {
        let hidden = self.lock.hidden.iter().flat_map(|hidden| &hidden.stack);
        self.screens().chain(hidden.map(AsRef::as_ref))
    }

    /// How long until the lock should be looked at. Zero when it is due.
    pub(super) fn lock_in(&self) -> Option<Duration> {
        let world = &self.world;
        // It does not lock during an intent, whose result must reach the screen that sent it.
        let after =
            world.settings.lock_after.filter(|_| self.can_lock() && world.pending.is_none());
        Some(
            (self.lock.last_input_at + after?).saturating_sub(world.now.uptime).min(CHECK_INTERVAL),
        )
    }

    pub(super) fn lock(&mut self) -> Vec<Effect> {
        let name = self.note_owner();
        self.lock.hidden = Some(HiddenScreens {
            tabs: mem::replace(&mut self.tabs, vec![Box::new(screens::locked(&name))]),
            tab: mem::take(&mut self.tab),
            stack: mem::take(&mut self.stack),
            scans: mem::take(&mut self.world.scans),
            typed_ahead: mem::take(&mut self.typed_ahead),
        });
        self.world.store_state = StoreState::Locked;
        self.world.notice = None;
        self.world.drafts.flush()
    }

    pub(super) fn unlock(&mut self) {
        let Some(HiddenScreens { tabs, tab, stack, scans, typed_ahead }) = self.lock.hidden.take()
        else {
            return;
        };
        self.tabs = tabs;
        self.tab = tab;
        self.stack = stack;
        self.world.scans = scans;
        self.typed_ahead = typed_ahead.into_iter().chain(self.typed_ahead.drain(..)).collect();
        self.world.store_state = StoreState::Open { demo: false };
    }

    /// Begins again as a new process would, so that nothing of one person's is left for the next.
    pub(super) fn signed_out(&mut self) {
        self.note_owner();
        let world = &self.world;
        *self = Self::new(world.settings.clone(), StoreState::Locked, world.size, world.now);
    }

    /// Returns the technician's name, and adds it to the owners if they have only just enrolled.
    fn note_owner(&mut self) -> String {
        let Some(status) = self.world.cache.status() else { return String::new() };
        let owners = &mut self.world.settings.owners;
        if !owners.contains(&status.technician) {
            owners.push(status.technician.clone());
        }
        status.technician.clone()
    }
}
