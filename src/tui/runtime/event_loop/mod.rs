//! Takes events from the queue, applies them to the model, and draws the result.

mod shutdown;

use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::runner::Runner;
use super::terminal::Terminal;
use super::{Decoder, Event, Options, Scanner, Token};
use crate::common::Now;
use crate::language::{Phrase, phrase};
use crate::tui::runtime::failure::as_phrase;
use crate::tui::{
    self, AutosaveSubject, CharMeaning, Effect, Frame, IntentOutcome, Message, Model, StoreState,
};
use crate::tui::{Key, keyboard};

const MAX_EVENTS_PER_FRAME: usize = 512;

pub(super) struct EventLoop {
    model: Model,
    decoder: Decoder,
    scanner: Scanner,
    runner: Runner,
    terminal: Terminal,
    shown: Option<Frame>,
    warning: Option<Phrase>,
    /// The process stops as soon as its saves are done, unless a key comes first.
    is_suspending: bool,
    /// The result of the last save of each draft whose screen had closed by then.
    late_saves: BTreeMap<AutosaveSubject, Result<(), Phrase>>,
    is_quitting: bool,
    /// Printed once the terminal has been restored.
    exit_message: Option<Phrase>,
    panic: Option<String>,
}

impl EventLoop {
    pub(super) fn new(
        options: Options,
        store_state: StoreState,
        runner: Runner,
        terminal: Terminal,
    ) -> Self {
        Self {
            model: Model::new(options.settings, store_state, terminal.size(), Now::read().moment),
            decoder: Decoder::default(),
            scanner: Scanner::new(options.scan_gap),
            runner,
            terminal,
            shown: None,
            warning: options.warning,
            is_suspending: false,
            late_saves: BTreeMap::new(),
            is_quitting: false,
            exit_message: None,
            panic: None,
        }
    }

    pub(super) fn run(&mut self, events: &Receiver<Event>) {
        self.show_warning();
        let mut first = None;
        loop {
            self.apply(Message::Tick(Now::read().moment));
            let began = Instant::now();
            let mut handled = 0;
            for event in first.into_iter().chain(events.try_iter().take(MAX_EVENTS_PER_FRAME)) {
                self.handle(event);
                handled += 1;
            }
            // Input timeouts may only expire once the queue is empty, since more input could be in
            // it.
            if handled < MAX_EVENTS_PER_FRAME {
                self.handle_input(&[], began);
            }
            if self.is_quitting {
                return;
            }
            if self.is_suspending && self.runner.has_finished_saving() {
                self.suspend();
            }
            self.draw();
            let deadlines = self.decoder.deadline().into_iter().chain(self.scanner.deadline());
            let waits = deadlines.map(|at| at.saturating_duration_since(Instant::now()));
            first = events.recv_timeout(waits.fold(self.model.wake_in(), Duration::min)).ok();
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Bytes(bytes, at) => self.handle_input(&bytes, at),
            Event::Reply(requester, message) if requester.is_closed() => {
                self.note_late_reply(message)
            }
            Event::Reply(_, message) => self.apply(message),
            Event::StoreOpened(opened) => {
                let used = self.runner.use_store(opened);
                let done =
                    used.map(|()| IntentOutcome::StoreOpened { demo: self.runner.is_demo() });
                self.show_warning();
                self.apply(Message::IntentFinished(as_phrase(done)));
            }
            Event::SavesFinished => self.saves_finished(),
            Event::Hangup | Event::Interrupted => self.apply(Message::Hangup),
            Event::Resized => self.repaint(),
            Event::Continued => {
                self.terminal.enter();
                self.runner.resume();
                self.repaint();
            }
            Event::Panicked(what) => {
                self.panic.get_or_insert(what);
                self.apply(Message::Hangup);
            }
        }
    }

    fn handle_input(&mut self, bytes: &[u8], at: Instant) {
        let mut tokens = self.decoder.feed(bytes, at).into_iter().peekable();
        while let Some(mut token) = tokens.next() {
            if let Some((first, second)) = token.char().zip(tokens.peek().and_then(Token::char))
                && self.model.meaning_of(first) != CharMeaning::Text
                && let Some(key) = keyboard::joined_key(first, second)
            {
                tokens.next();
                token = Key::Char(key).into();
            }
            if let Token::Report(report) = token {
                self.terminal.hear(report);
                self.shown = None;
            }
            self.flush_scanner(at);
            let meaning = token.char().map_or(CharMeaning::Nothing, |c| self.model.meaning_of(c));
            for input in self.scanner.push(token, meaning, at) {
                self.apply(Message::Input(input));
            }
        }
        self.flush_scanner(at);
    }

    fn flush_scanner(&mut self, now: Instant) {
        for input in self.scanner.expire(now) {
            self.apply(Message::Input(input));
        }
    }

    pub(super) fn apply(&mut self, message: Message) {
        if self.is_suspending && matches!(message, Message::Input(_)) {
            self.is_suspending = false;
            self.runner.resume();
        }
        for effect in tui::update(&mut self.model, message) {
            match effect {
                Effect::Quit(exit_message) => {
                    self.is_quitting = true;
                    self.exit_message = exit_message;
                }
                Effect::Bell => self.terminal.ring_bell(),
                Effect::Repaint => self.repaint(),
                Effect::Suspend => {
                    // While the process is stopped, it must not hold a transaction or the sync
                    // lock.
                    self.runner.stop_and_flush();
                    self.is_suspending = true;
                }
                other => self.runner.run(other),
            }
        }
    }

    fn show_warning(&mut self) {
        if let Some(warning) = self.warning.clone() {
            self.apply(Message::Fault(warning));
        }
    }

    fn suspend(&mut self) {
        self.is_suspending = false;
        self.terminal.suspend();
        self.runner.resume();
        self.apply(Message::Resumed);
        self.repaint();
    }

    fn saves_finished(&mut self) {
        self.runner.note_saves_finished();
        if let Some(why) = self.take_failed_save() {
            let text = phrase!("notice-unsaved-at-sign-out", why);
            self.apply(Message::Fault(text));
        }
    }

    /// A reply to a screen that has closed only matters if it is the result of a save.
    fn note_late_reply(&mut self, message: Message) {
        if let Message::Saved(what, result) = message {
            self.late_saves.insert(what, result);
        }
    }

    fn take_failed_save(&mut self) -> Option<Phrase> {
        std::mem::take(&mut self.late_saves).into_values().find_map(Result::err)
    }

    fn repaint(&mut self) {
        self.shown = None;
        self.terminal.repaint_next_frame();
        self.apply(Message::Resize(self.terminal.size()));
    }

    fn draw(&mut self) {
        let frame = tui::view(&self.model);
        if self.shown.as_ref() != Some(&frame) {
            self.terminal.show(frame.clone());
            self.shown = Some(frame);
        }
    }
}
