//! The conversation on a job, with the newest message in sight.

use ratatui::layout::Rect;

use super::{job, work_prompts};
use crate::common::JobRef;
use crate::language::{Phrase, ToPhrase, phrase};
use crate::outbox::Phase;
use crate::tui::canvas::Canvas;
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{Query, format, status_text};
use crate::work::{AlertKind, Author, CommandKind, ConversationEntry, Seen};

pub(in crate::tui) struct Conversation {
    job: JobRef,
    page: Page,
    /// How many messages there were when it last scrolled to the end.
    length: usize,
}

impl Conversation {
    pub(in crate::tui) fn new(job: JobRef) -> Self {
        Self { job, page: Page::default(), length: 0 }
    }

    fn entries<'a>(&self, world: &'a World) -> &'a [ConversationEntry] {
        world.cache.job(self.job).map_or(&[], |detail| &detail.conversation)
    }
}

impl Screen for Conversation {
    fn title(&self, world: &World) -> Phrase {
        let name = world.cache.job(self.job).map(job::name).unwrap_or_default();
        format::dotted![phrase!("conversation-messages"), name]
    }

    fn queries(&self, _: &World) -> Vec<Query> {
        vec![Query::Job(self.job)]
    }

    fn seen(&self, world: &World) -> Option<Seen> {
        let alerts = &world.cache.job(self.job)?.alerts;
        let has_message = alerts.iter().any(|alert| alert.kind == AlertKind::Message);
        has_message.then_some(Seen::Messages(self.job))
    }

    fn refresh(&mut self, world: &mut World) {
        let length = self.entries(world).len();
        if length != self.length {
            self.length = length;
            self.page.navigate(KeyAction::Last, &[]);
        }
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let can_write = world.server_takes(CommandKind::AddNote);
        let write = can_write.then(|| KeyAction::Note.button(phrase!("conversation-write")));
        let mut offers = Page::offers(Vec::from_iter(write));
        offers.push(KeyAction::SyncNow.help_only());
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match self.page.navigate(action, &self.offers(cx.world)) {
            Some(KeyAction::Back) => cx.close(),
            Some(KeyAction::Note) => {
                if let Some(detail) = cx.world.cache.job(self.job) {
                    let prompt = work_prompts::new_note(cx.world, detail);
                    cx.open(prompt);
                }
            }
            _ => {}
        }
    }

    fn job(&self) -> Option<JobRef> {
        Some(self.job)
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        self.page.draw_framed(canvas, area, &self.offers(world), |doc| {
            let entries = self.entries(world);
            if entries.is_empty() {
                doc.para(phrase!("conversation-empty"), Tone::Quiet);
            }
            for entry in entries {
                doc.gap();
                write_entry(world, entry, doc);
            }
        });
    }
}

/// Who wrote a message, as the technician knows them.
pub(super) fn writer(entry: &ConversationEntry) -> Phrase {
    match entry.author {
        Author::Own => phrase!("conversation-you"),
        Author::Crew => entry.from.to_phrase(),
        Author::Office if entry.from.is_empty() => phrase!("conversation-office"),
        Author::Office => phrase!("conversation-from-office", name = entry.from),
    }
}

/// One message under its writer's name. Every line of it is behind a bar, so that no text can pass
/// for another message.
pub(super) fn write_entry(world: &World, entry: &ConversationEntry, doc: &mut Document) {
    let tone = match entry.author {
        Author::Office => Tone::Accent,
        Author::Crew => Tone::Strong,
        Author::Own => Tone::Quiet,
    };
    let when = format::when(world, entry.written_at);
    let mut heading =
        Line::new(world.say(writer(entry)), tone).then_dotted(world.say(when), Tone::Quiet);
    if entry.author == Author::Own || entry.phase != Phase::Confirmed {
        heading = heading.then("  ", Tone::Plain).join(status_text::phase(world, entry.phase));
    }
    doc.line(heading);
    doc.quote(&Line::new("│ ", tone), &entry.text, Tone::Plain);
}
