//! When something that is being typed is saved. "Saved" is said only after the commit.

use std::time::Duration;

use super::Effect;
use crate::common::Moment;
use crate::language::Phrase;
use crate::work::UnsentText;

/// How long a change waits for others before it is saved.
const DELAY: Duration = Duration::from_millis(300);
const RETRY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Autosave {
    pub(super) changed: bool,
    pub(super) failure: Option<Phrase>,
    saves_running: usize,
    /// The uptime at which the change is saved.
    due: Option<Duration>,
}

impl Autosave {
    pub(super) fn is_saved(&self) -> bool {
        !self.changed && self.saves_running == 0
    }

    /// Has the change saved without waiting for others, unless the disk is failing.
    pub(super) fn hurry(&mut self) {
        if self.changed && self.failure.is_none() {
            self.due = Some(Duration::ZERO);
        }
    }

    /// Returns true if a save is due, and then counts it as running.
    pub(super) fn take_due(&mut self, now: Moment) -> bool {
        if !self.changed || self.saves_running > 0 {
            return false;
        }
        let due = *self.due.get_or_insert(now.uptime + DELAY);
        due <= now.uptime && self.take()
    }

    /// Like [`Autosave::take_due`], without waiting for the delay.
    pub(super) fn take(&mut self) -> bool {
        self.saves_running += usize::from(self.changed);
        self.due = None;
        std::mem::take(&mut self.changed)
    }

    pub(super) fn due_in(&self, now: Moment) -> Option<Duration> {
        self.due.filter(|_| self.saves_running == 0).map(|due| due.saturating_sub(now.uptime))
    }

    pub(super) fn saved(&mut self, result: Result<(), Phrase>, now: Moment) {
        self.saves_running = self.saves_running.saturating_sub(1);
        self.failure = result.err();
        if self.failure.is_some() {
            self.changed = true;
            self.due = Some(now.uptime + RETRY);
        }
    }
}

/// Autosaves the notes, contacts and follow-ups that are being typed or have been set aside.
#[derive(Default)]
pub(super) struct UnsentTextAutosave {
    typed: Vec<UnsentText>,
    pub(super) saves: Autosave,
}

impl UnsentTextAutosave {
    /// Records what is typed now. A text that has been thrown away leaves the store at once.
    pub(super) fn follow(&mut self, typed: Vec<UnsentText>) {
        self.saves.changed |= typed != self.typed;
        if typed.len() < self.typed.len() {
            self.saves.hurry();
        }
        self.typed = typed;
    }

    pub(super) fn is_open(&self) -> bool {
        !self.typed.is_empty()
    }

    /// `should_save` is [`Autosave::take`] or [`Autosave::take_due`].
    pub(super) fn save(
        &mut self,
        should_save: impl FnOnce(&mut Autosave) -> bool,
    ) -> Option<Effect> {
        should_save(&mut self.saves).then(|| Effect::SaveUnsentTexts(self.typed.clone()))
    }
}
