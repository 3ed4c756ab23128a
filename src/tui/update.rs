//! How a message changes the model.
//!
//! Input is queued while an intent is running, or while the top screen is waiting for its data. It
//! is therefore never lost to a slow disk, and never reaches the wrong screen.

use super::canvas::ClickTarget;
use super::external_viewer;
use super::keymap::{self, KeyAction};
use super::model::Model;
use super::screen::{Layer, Navigation, Screen, ScreenContext};
use super::screens::alerts::{Alerts, Beneath};
use super::screens::quit::Warn;
use super::theme::Tone;
use super::world::StoreState;
use super::world::World;
use super::{
    Effect, Input, Intent, IntentOutcome, Key, Message, OpenedDraft, Pointer, Query, QueryAnswer,
    other_writers, status_text, view,
};
use super::{banner, screens};
use crate::common::JobRef;
use crate::language::{Phrase, phrase};
use crate::work::AlertId;
use crate::work::Request;

/// Applies one message, and gives what must be done about it.
pub fn update(model: &mut Model, message: Message) -> Vec<Effect> {
    let mut effects = Vec::new();
    let mut step = Step { model, effects: &mut effects };
    step.receive(message);
    step.after_change();
    while let Some(input) = step.next_input() {
        step.input(input);
        step.after_change();
    }
    effects
}

struct Step<'a> {
    model: &'a mut Model,
    effects: &'a mut Vec<Effect>,
}

impl Step<'_> {
    fn receive(&mut self, message: Message) {
        let world = &mut self.model.world;
        match message {
            Message::Input(Input::Key(key)) if KeyAction::QuitNow.keys().contains(&key) => {
                self.model.typed_ahead.clear();
                self.quit(Warn::OfLossOnly);
            }
            Message::Input(input) => {
                self.model.lock.touch(world.now);
                self.model.typed_ahead.push_back(input);
            }
            Message::Resize(size) => world.size = size,
            Message::Tick(now) => world.now = now,
            Message::Changed => world.cache.store_changed(),
            Message::Read(_, Ok(QueryAnswer::UnsentTexts(texts))) if !texts.is_empty() => {
                self.with_top(|_, cx| screens::work_prompts::resume(cx, texts))
            }
            Message::Read(query, result) => world.cache.receive(query, result),
            Message::IntentFinished(result) => self.intent_finished(result),
            Message::Saved(what, result) => {
                world.cache.store_changed();
                world.drafts.saved(what, result, world.now);
            }
            Message::Importing { id, done, total } => world.drafts.importing(id, done, total),
            Message::Imported(id, result) => {
                if let Err(why) = world.drafts.imported(id, result) {
                    self.with_top(|_, cx| cx.warn(why));
                }
            }
            Message::Reopened(Ok(())) => {
                self.with_top(|_, cx| cx.notify(phrase!("notice-reopened")))
            }
            Message::Fault(why) | Message::Reopened(Err(why)) => {
                self.with_top(|_, cx| cx.warn(why))
            }
            Message::ViewerPrinted(file, text) => world.external_viewer.note_printed(file, text),
            Message::DemoOffice(office) => world.demo_office = Some(office),
            Message::Resumed => world.notice = None,
            Message::Hangup => self.with_top(|_, cx| screens::quit::leave(cx)),
        }
    }

    /// Brings the top screen, the autosave and the queries up to date with the model.
    fn after_change(&mut self) {
        if self.model.lock_in().is_some_and(|left| left.is_zero()) {
            self.effects.extend(self.model.lock());
        }
        if let Some(job) =
            self.with_top(|screen, cx| other_writers::follow(screen.edited_job()?, cx))
        {
            self.leave_draft(job);
        }
        self.with_top(|screen, cx| {
            screen.refresh(cx.world);
            screen.resume(cx);
        });
        // Resuming may have closed that screen and uncovered another.
        self.with_top(|screen, cx| screen.refresh(cx.world));
        self.follow_alerts();
        self.effects.extend(external_viewer::close_if_shut_out(&mut self.model.world));
        let editing: Vec<_> = self.model.all_screens().filter_map(Screen::edited_job).collect();
        let unsent_texts = self.model.unsent_texts();
        let wanted = self.model.queries(self.model.screens());
        let queries = self.model.queries(self.model.visible());
        let world = &mut self.model.world;
        // Asked first, so that it is answered before any key is taken.
        if world.is_open() && !self.model.has_read_unsent_text {
            self.model.has_read_unsent_text = true;
            self.effects.push(Effect::Read(Query::UnsentTexts));
        }
        world.drafts.unsent_text.follow(unsent_texts);
        // A save that followed a submit would be refused, and seem to be a failure.
        if world.pending.is_none() {
            self.effects.extend(world.drafts.autosave(&editing, world.now));
        }
        world.cache.keep(&wanted);
        let to_send = queries.into_iter().filter(|query| world.cache.ask(query));
        self.effects.extend(to_send.map(Effect::Read));
    }

    /// Rings for new alerts, and tells the store of those that the top screen has shown.
    fn follow_alerts(&mut self) {
        let seen = self.model.top().seen(&self.model.world);
        let Model { world, bell, last_seen, .. } = &mut *self.model;
        let Some(unseen) = world.cache.unseen() else { return };
        self.effects.extend(bell.hear(unseen, world.now));
        let seen = seen.map(|seen| (seen, unseen.newest));
        if seen != *last_seen {
            self.effects.extend(seen.clone().map(|(seen, _)| Effect::See(seen)));
            *last_seen = seen;
        }
    }

    fn open_alerts(&mut self) {
        let model = &*self.model;
        if !model.world.is_open() {
            return;
        }
        let is_typing = |screen: &dyn Screen| screen.is_unsaved() || screen.unsent_text().is_some();
        let first = banner::first_to_read(model);
        let beneath = if model.screens().any(is_typing) { Beneath::Typing } else { Beneath::Saved };
        let page = Alerts::new(&model.world, first, beneath);
        if model.top().shows_alerts_up_to() != AlertId::default() {
            self.navigate(Navigation::Close);
        }
        self.navigate(Navigation::Open(Box::new(page)));
    }

    fn next_input(&mut self) -> Option<Input> {
        let world = &self.model.world;
        let top = self.model.top();
        let needs_no_answer = match self.model.typed_ahead.front()? {
            Input::Key(Key::Esc) => true,
            Input::Key(Key::Char(_) | Key::Backspace) => top.is_typing(),
            _ => false,
        };
        let answered = top.queries(world).first().is_none_or(|query| world.cache.is_ready(query));
        if world.pending.is_some() || !(answered || needs_no_answer) {
            return None;
        }
        self.model.typed_ahead.pop_front()
    }

    fn input(&mut self, input: Input) {
        self.model.world.notice = None;
        match input {
            Input::Key(key) => self.key(key),
            Input::Paste(text) => self.paste(text),
            Input::Pointer(Pointer::WheelUp, _) => self.key(Key::Up),
            Input::Pointer(Pointer::WheelDown, _) => self.key(Key::Down),
            Input::Pointer(pointer, at) => match view::draw(self.model).target_at(at) {
                Some(ClickTarget::KeyAction(action)) if pointer == Pointer::Press => {
                    self.act(action)
                }
                Some(target)
                    if pointer == Pointer::Press || matches!(target, ClickTarget::Pad(_)) =>
                {
                    self.with_top(|screen, cx| screen.on_pointer(pointer, target, cx));
                }
                _ => {}
            },
        }
    }

    fn key(&mut self, key: Key) {
        let command = self.model.as_command(key);
        let action = keymap::resolve(&self.model.offers(), command);
        let is_typing = self.model.top().is_typing();
        let key = if is_typing { key } else { command };
        let screen_goes_first = is_typing || action.is_none();
        if screen_goes_first && self.with_top(|screen, cx| screen.key(key, cx)) {
            return;
        }
        if let Some(action) = action {
            self.act(action);
        }
    }

    fn paste(&mut self, text: String) {
        if !self.with_top(|screen, cx| screen.paste(&text, cx)) && !text.trim().is_empty() {
            self.model.world.notice = Some((status_text::kept_scan(&text), Tone::Accent));
            self.model.world.scans.push_back(text);
        }
    }

    fn act(&mut self, action: KeyAction) {
        let tab = self.model.tab;
        let tabs = self.model.tabs.len();
        let on_tab = self.model.stack.is_empty() && self.model.world.is_open();
        match action {
            KeyAction::Jobs => self.navigate(Navigation::Tab(0)),
            KeyAction::Outbox => self.navigate(Navigation::Tab(1)),
            KeyAction::Contacts => self.navigate(Navigation::Tab(2)),
            KeyAction::Hours => self.navigate(Navigation::Tab(3)),
            KeyAction::Next if on_tab => self.navigate(Navigation::Tab((tab + 1) % tabs)),
            KeyAction::Previous if on_tab => {
                self.navigate(Navigation::Tab((tab + tabs - 1) % tabs))
            }
            KeyAction::Help if self.model.top().is_help() => self.navigate(Navigation::Close),
            KeyAction::Help => {
                let help = screens::help::Help::new(self.model);
                self.navigate(Navigation::Open(Box::new(help)));
            }
            KeyAction::Quit => self.quit(Warn::OfUnsentWork),
            KeyAction::QuitNow => self.quit(Warn::OfLossOnly),
            KeyAction::Suspend => {
                self.effects.extend(self.model.world.drafts.flush());
                self.effects.push(Effect::Suspend);
                self.with_top(|_, cx| cx.notify(phrase!("notice-suspending")));
            }
            KeyAction::Alerts => self.open_alerts(),
            KeyAction::Stock => self.with_top(|_, cx| cx.open(screens::stock::Stock::default())),
            KeyAction::Lock => self.effects.extend(self.model.lock()),
            KeyAction::SignOut => {
                let has_unsaved_typing = self.model.has_unsaved_typing();
                self.with_top(|_, cx| screens::sign_out(cx, has_unsaved_typing));
            }
            KeyAction::Repaint => self.effects.push(Effect::Repaint),
            KeyAction::Theme => self.with_top(|_, cx| {
                let theme = cx.world.settings.appearance.theme.next();
                cx.world.settings.appearance.theme = theme;
                cx.effects.push(Effect::RememberTheme(theme));
                cx.notify(phrase!("notice-theme", theme = theme.label()));
            }),
            KeyAction::Language => self.next_language(),
            KeyAction::InsertScan => {
                let Some(text) = self.model.world.scans.pop_front() else { return };
                if !self.with_top(|screen, cx| screen.paste(&text, cx)) {
                    self.model.world.scans.push_front(text);
                }
            }
            KeyAction::ForgetScan => drop(self.model.world.scans.pop_front()),
            KeyAction::SyncNow => self.with_top(|_, cx| cx.request(Request::SyncNow)),
            KeyAction::Demo(act) => {
                let job = self.model.screens().rev().find_map(Screen::job);
                self.with_top(|_, cx| cx.request(Intent::Demo(act, job)));
            }
            action => self.with_top(|screen, cx| screen.act(action, cx)),
        }
    }

    fn next_language(&mut self) {
        let World { settings, drafts, .. } = &mut self.model.world;
        let language = settings.appearance.language.next();
        settings.appearance.language = language;
        settings.language = Some(language.to_string());
        drafts.follow_language(settings);
        self.effects.push(Effect::RememberLanguage(language));
    }

    fn quit(&mut self, warn: Warn) {
        if self.model.top().is_quit() {
            return self.with_top(|_, cx| screens::quit::leave(cx));
        }
        let has_unsaved_typing = self.model.has_unsaved_typing();
        self.with_top(|_, cx| screens::quit::ask(cx, has_unsaved_typing, warn));
    }

    fn intent_finished(&mut self, result: Result<IntentOutcome, Phrase>) {
        let closes = self.model.world.pending.take().is_some_and(|pending| pending.closes);
        self.model.world.cache.acted();
        // Ctrl-C may have opened the quit dialog meanwhile. What that says is now out of date.
        if self.model.top().is_quit() {
            self.navigate(Navigation::Close);
        }
        let outcome = match result {
            Ok(outcome) => outcome,
            Err(why) => {
                // Keys typed ahead were meant for the screen that success would have opened.
                self.model.typed_ahead.retain(|input| matches!(input, Input::Paste(_)));
                return self.with_top(|screen, cx| screen.failed(why.capitalised(), cx));
            }
        };
        if closes {
            self.navigate(Navigation::Close);
        }
        match outcome {
            IntentOutcome::Stored => {}
            IntentOutcome::Unlocked => self.model.unlock(),
            IntentOutcome::SignedOut => self.model.signed_out(),
            IntentOutcome::Notice(text) => self.model.world.notice = Some((text, Tone::Strong)),
            IntentOutcome::DraftOpened(opened) => self.show_draft(*opened),
            IntentOutcome::DraftGone(job) => self.leave_draft(job),
            IntentOutcome::JobCreated(job) => {
                self.model.stack = vec![Box::new(screens::job::Job::just_raised(job))]
            }
            IntentOutcome::StoreOpened { demo } => {
                self.model.world.store_state = StoreState::Open { demo };
                self.model.tabs = screens::tabs(&self.model.world);
                self.navigate(Navigation::Tab(0));
            }
            IntentOutcome::ContactAdded(_) => self.with_top(|screen, _| screen.follow(&outcome)),
            IntentOutcome::AddressEdited(sites) => {
                self.navigate(Navigation::Open(screens::work_prompts::ask_about_sites(sites)));
            }
            IntentOutcome::LeftRunning(entries) => self.with_top(|_, cx| {
                for entry in &entries {
                    cx.open(screens::hours::prompts::ask_for_end(cx.world, entry));
                }
            }),
            IntentOutcome::Replaced(_) => self.with_top(|screen, cx| {
                screen.follow(&outcome);
                cx.notify(phrase!("notice-queued-again"));
            }),
        }
    }

    /// Screens that already show the draft are opened afresh, since they copy text from it.
    fn show_draft(&mut self, mut opened: OpenedDraft) {
        let job = opened.draft.job;
        let is_open = self.model.world.drafts.get(job).is_some();
        let last_visit = opened.last_visit.take().filter(|_| !is_open);
        let shown_from =
            self.model.stack.iter().position(|screen| screen.edited_job() == Some(job));
        if let Some(first) = shown_from {
            self.model.stack.truncate(first);
            let shown = self.model.world.drafts.get(job).map(|editor| &editor.draft().form);
            let notice = if shown == Some(&opened.draft.form) {
                phrase!("notice-draft-merged")
            } else {
                phrase!("notice-form-changed")
            };
            self.model.world.notice = Some((notice, Tone::Strong));
        }
        self.with_top(|_, cx| {
            cx.world.drafts.open(opened, &cx.world.settings);
            screens::report::open(job, cx);
            if let Some(last_visit) = last_visit {
                screens::amendment::ask_about_new_visit(job, last_visit, cx);
            }
        });
    }

    fn leave_draft(&mut self, job: JobRef) {
        self.effects.extend(self.model.world.drafts.forget(job));
        self.model.world.set_aside.forget_fields();
        self.model.stack = vec![Box::new(screens::job::Job::new(job))];
    }

    fn with_top<T>(
        &mut self,
        work: impl FnOnce(&mut dyn Screen, &mut ScreenContext<'_>) -> T,
    ) -> T {
        let Model { world, tabs, tab, stack, .. } = &mut *self.model;
        let top = stack.last_mut().unwrap_or(&mut tabs[*tab]);
        let mut cx = ScreenContext { world, effects: self.effects, navigations: Vec::new() };
        let result = work(top.as_mut(), &mut cx);
        cx.navigations.into_iter().for_each(|change| self.navigate(change));
        result
    }

    fn navigate(&mut self, change: Navigation) {
        match change {
            Navigation::Open(screen) => self.model.stack.push(screen),
            Navigation::Act(action) => self.act(action),
            Navigation::Close => {
                if self.model.stack.pop().is_some_and(|screen| screen.layer() == Layer::Page) {
                    self.model.world.set_aside.forget_fields();
                }
            }
            Navigation::Tab(tab) => {
                self.model.stack.clear();
                self.model.tab = tab;
            }
        }
    }
}
