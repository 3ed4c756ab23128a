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

/// Autosaves the note, contact or follow-up that is being typed in a prompt.
#[derive(Default)]
pub(super) struct UnsentTextAutosave {
    typed: Option<UnsentText>,
    pub(super) saves: Autosave,
}

impl UnsentTextAutosave {
    /// Records what is typed now. Once the prompt has closed, its text is deleted from the store.
    pub(super) fn follow(&mut self, typed: Option<UnsentText>) -> Option<Effect> {
        if typed.is_none() {
            self.saves =
                Autosave { saves_running: self.saves.saves_running, ..Autosave::default() };
        } else {
            self.saves.changed |= typed != self.typed;
        }
        let has_closed = self.typed.is_some() && typed.is_none();
        self.typed = typed;
        has_closed.then_some(Effect::ForgetUnsentText)
    }

    pub(super) fn is_open(&self) -> bool {
        self.typed.is_some()
    }

    /// `should_save` is [`Autosave::take`] or [`Autosave::take_due`].
    pub(super) fn save(
        &mut self,
        should_save: impl FnOnce(&mut Autosave) -> bool,
    ) -> Option<Effect> {
        let typed = self.typed.as_ref().filter(|_| should_save(&mut self.saves))?;
        Some(Effect::SaveUnsentText(typed.clone().into()))
    }
}
