//! The program's end. The terminal is given back without waiting for a busy store, and the process
//! stays until what was typed is saved.

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::{Event, EventLoop};
use crate::language::phrase;

/// Saves that take longer than this are waited for with the terminal given back.
const QUICK_SAVE: Duration = Duration::from_millis(700);

impl EventLoop {
    pub(in crate::tui::runtime) fn finish(mut self, events: &Receiver<Event>) -> Result<()> {
        self.runner.finish();
        let exit_message = self.exit_message.take().map(|text| self.model.for_the_shell(&text));
        let deadline = Instant::now() + QUICK_SAVE;
        while !self.runner.has_finished_saving()
            && let Ok(event) = events.recv_timeout(deadline - Instant::now())
        {
            self.handle_at_end(event);
        }

        let mut unsaved;
        if self.runner.has_finished_saving() {
            unsaved = self.take_failed_save();
            self.terminal.leave(exit_message.as_deref().filter(|_| unsaved.is_none()));
        } else {
            let notice = phrase!("shutdown-store-busy-waiting");
            self.terminal.leave(Some(&self.model.for_the_shell(&notice)));
            self.wait_for_saves(events);
            unsaved = self.take_failed_save();
            if !self.runner.has_finished_saving() {
                unsaved = Some(phrase!("shutdown-store-still-busy"));
            }
            self.terminal.print(exit_message.as_deref().filter(|_| unsaved.is_none()));
        }
        events.try_iter().for_each(|event| self.handle_at_end(event));
        self.runner.close();

        match (unsaved, self.panic) {
            (Some(why), _) => bail!("the draft's latest changes were not saved: {why}"),
            (None, Some(what)) => bail!("stopped by a fault in the program, which {what}"),
            (None, None) => Ok(()),
        }
    }

    /// Only Ctrl-C ends the wait. A hang-up or SIGTERM does not, because the user has not chosen to
    /// lose their text.
    fn wait_for_saves(&mut self, events: &Receiver<Event>) {
        while !self.runner.has_finished_saving() {
            match events.recv() {
                Ok(Event::Interrupted) | Err(_) => return,
                Ok(event) => self.handle_at_end(event),
            }
        }
    }

    fn handle_at_end(&mut self, event: Event) {
        match event {
            Event::Reply(_, message) => self.note_late_reply(message),
            Event::SavesFinished => self.runner.note_saves_finished(),
            Event::Panicked(what) => drop(self.panic.get_or_insert(what)),
            _ => {}
        }
    }
}
