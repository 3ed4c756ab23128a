//! The contacts: found, added, edited and deleted offline, and where a new job starts from.

use ratatui::layout::Rect;

use super::contact::ContactScreen;
use super::dialog::Dialog;
use super::{limit_for, work_prompts};
use crate::common::ContactRef;
use crate::language::{Phrase, phrase};
use crate::tui::canvas::{Canvas, ClickTarget, split_top};
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::message::QueryKind;
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::frame::ListFrame;
use crate::tui::widgets::list::{self, List};
use crate::tui::widgets::search::Search;
use crate::tui::world::World;
use crate::tui::{IntentOutcome, Key, Pointer, Query, QueryAnswer, format, status_text};
use crate::work::{Action, CommandKind, Contact, ContactDeletion, ContactView, Parent, Request};

#[derive(Default)]
pub(super) struct Contacts {
    search: Search,
    list: List<ContactRef>,
    limit: usize,
    /// One that was just added, and is looked for however far down the list it is.
    sought: Option<ContactRef>,
}

fn rows(world: &World) -> &[ContactView] {
    match world.cache.latest(QueryKind::Contacts) {
        Some(QueryAnswer::Contacts(contacts)) => contacts,
        _ => &[],
    }
}

/// What can be done with a contact, in the list and on their own page.
pub(super) fn offers_for(world: &World, contact: &Contact, edit: Offer) -> Vec<Offer> {
    let mut offers = vec![
        (CommandKind::CreateJob, KeyAction::FollowUp.hint(phrase!("contacts-follow-up-job"))),
        (CommandKind::EditContact, edit),
    ];
    offers.extend(contact.own.then(|| {
        (CommandKind::DeleteContact, KeyAction::Remove.hint(phrase!("contacts-delete-hint")))
    }));
    offers
        .into_iter()
        .filter(|&(kind, _)| world.server_takes(kind))
        .map(|(_, offer)| offer)
        .collect()
}

pub(super) fn act_on(action: KeyAction, contact: Contact, cx: &mut ScreenContext<'_>) {
    let id = contact.id;
    match action {
        KeyAction::Edit => cx.open(work_prompts::edit_contact(cx.world, &contact)),
        KeyAction::FollowUp => {
            cx.open(work_prompts::new_follow_up(
                cx.world,
                Parent::Contact(id),
                &contact.details.name,
            ));
        }
        KeyAction::Remove => {
            let delete = Request::queue(id, Action::DeleteContact(ContactDeletion {}));
            let dialog = Dialog::new(phrase!("contacts-delete-this-contact"), contact.details.name);
            cx.open(
                dialog
                    .dismiss(phrase!("contacts-keep-it"))
                    .choice(phrase!("contacts-delete"), move |cx| cx.request(delete.clone())),
            );
        }
        _ => {}
    }
}

impl Contacts {
    fn query(&self) -> Query {
        Query::Contacts { search: self.search.text().into(), limit: self.limit.max(limit_for(0)) }
    }

    fn selected<'a>(&self, world: &'a World) -> Option<&'a Contact> {
        rows(world).get(self.list.index()).map(|view| &view.contact)
    }
}

impl Screen for Contacts {
    fn title(&self, _: &World) -> Phrase {
        phrase!("contacts-title")
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        vec![self.query()]
    }

    fn refresh(&mut self, world: &mut World) {
        if !world.cache.is_ready(&self.query()) {
            return;
        }
        let rows = rows(world);
        match self.sought {
            Some(id) if rows.len() >= self.limit && rows.iter().all(|it| it.contact.id != id) => {
                self.limit *= 4;
                return;
            }
            _ => self.sought.take().into_iter().for_each(|id| self.list.seek(id)),
        }
        self.list.follow(rows, |view| view.contact.id);
        self.limit = self.limit.max(limit_for(self.list.index()));
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let mut offers = Vec::new();
        offers.extend(
            world
                .server_takes(CommandKind::CreateContact)
                .then(|| KeyAction::New.hint(phrase!("contacts-new"))),
        );
        if let Some(contact) = self.selected(world) {
            if self.search.typing {
                offers.push(KeyAction::Enter.hint(phrase!("contacts-choose")));
            } else if world.server_takes(CommandKind::EditContact) {
                offers.push(KeyAction::Enter.hint(phrase!("contacts-edit")));
            }
            offers.push(
                KeyAction::History
                    .hint(phrase!("contacts-jobs"))
                    .explained(phrase!("contacts-list-jobs")),
            );
            offers.extend(offers_for(world, contact, KeyAction::Edit.help_only()));
        }
        offers.extend(
            self.search.is_shown().then(|| KeyAction::Back.hint(phrase!("contacts-clear-search"))),
        );
        offers.push(KeyAction::Search.hint(phrase!("contacts-search")));
        offers.extend(keymap::motions());
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match (action, self.selected(cx.world).cloned()) {
            (KeyAction::New, _) => cx.open(work_prompts::new_contact(cx.world)),
            (KeyAction::Search, _) => self.search.begin(),
            (KeyAction::Back, _) => self.search = Search::default(),
            (KeyAction::Enter, _) if self.search.typing => self.search.typing = false,
            (KeyAction::Enter, Some(contact)) => act_on(KeyAction::Edit, contact, cx),
            (KeyAction::History, Some(contact)) => cx.open(ContactScreen::new(contact.id)),
            _ if self.list.navigate(action) => {}
            (_, Some(contact)) => act_on(action, contact, cx),
            (_, None) => {}
        }
    }

    fn is_typing(&self) -> bool {
        self.search.typing
    }

    fn key(&mut self, key: Key, _: &mut ScreenContext<'_>) -> bool {
        self.search.key(key, &mut self.list)
    }

    fn paste(&mut self, text: &str, _: &mut ScreenContext<'_>) -> bool {
        self.search.paste(text);
        self.list = List::default();
        true
    }

    fn on_pointer(&mut self, _: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        if self.list.press(target) {
            self.act(KeyAction::Enter, cx);
        }
    }

    fn follow(&mut self, done: &IntentOutcome) {
        if let IntentOutcome::ContactAdded(id) = done {
            self.search = Search::default();
            self.sought = Some(*id);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let frame = ListFrame::draw(canvas, area);
        if self.search.is_shown() {
            self.search.draw(canvas, frame.top, phrase!("contacts-search-prompt"));
        } else {
            frame.title(canvas, phrase!("contacts-by-name"));
        }
        let has_more = rows(world).len() >= self.limit;
        frame.caption(canvas, "", self.list.position_so_far(has_more));
        let area = frame.rows;
        let rows = rows(world);
        if rows.is_empty() && world.cache.is_ready(&self.query()) {
            let text = match world.cache.failure(QueryKind::Contacts) {
                Some(why) => why.clone(),
                None if self.search.is_shown() => phrase!("contacts-no-contact-matches"),
                None => phrase!("contacts-no-contacts-yet"),
            };
            list::empty(canvas, area, text);
        }
        self.list.draw(
            canvas,
            area,
            rows.len(),
            |_| 2,
            |canvas, index, area| {
                let ContactView { contact: Contact { details, .. }, progress } = &rows[index];
                let (first, second) =
                    split_top(list::marked(canvas, area, index == self.list.index()), 1);
                let first = canvas.right(first, &status_text::progress(world, *progress));
                canvas.text(first, &details.name, Tone::Strong);
                let about = format::dotted![details.phone, details.email, details.address];
                canvas.text(second, &about, Tone::Quiet);
            },
        );
    }
}
