//! The viewer, for documents and photos alike. It shows one file at a time: a picture, a text, or
//! else what stands between the technician and the file.

mod picture_view;
mod state;
mod text_view;

use std::collections::BTreeMap;

use ratatui::layout::Rect;

use self::picture_view::PictureView;
use self::text_view::TextView;
use super::summary;
use crate::common::{FileId, FileInfo};
use crate::language::{Phrase, phrase};
use crate::tui::canvas::{Canvas, ClickTarget};
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::Line;
use crate::tui::world::World;
use crate::tui::{Contents, Pointer, Query, QueryAnswer, format};
use crate::work::{Availability, Request};

pub(in crate::tui) struct Viewer {
    files: Vec<FileInfo>,
    captions: BTreeMap<FileId, String>,
    index: usize,
    /// How the file at `index` is being looked at.
    picture: PictureView,
    text: Option<TextView>,
    page: Page,
}

impl Viewer {
    /// Opens at the file with the index `first`.
    pub(in crate::tui) fn new(files: Vec<FileInfo>, first: usize) -> Self {
        Self {
            files,
            captions: BTreeMap::new(),
            index: first,
            picture: PictureView::default(),
            text: None,
            page: Page::default(),
        }
    }

    pub(in crate::tui) fn with_captions(self, captions: BTreeMap<FileId, String>) -> Self {
        Self { captions, ..self }
    }

    /// The button that opens these files, if there are any.
    pub(in crate::tui) fn offer(files: &[FileInfo]) -> Option<Offer> {
        let are_photos = files.iter().all(|file| file.media_type.is_image());
        let button = KeyAction::View.button(if are_photos {
            phrase!("button-photos")
        } else {
            phrase!("button-files")
        });
        (!files.is_empty()).then(|| button.explained(phrase!("viewer-look-at-files")))
    }

    fn file(&self) -> Option<&FileInfo> {
        self.files.get(self.index)
    }

    fn availability(&self, world: &World) -> Option<Availability> {
        match world.cache.answer_to(&Query::Availability(self.file()?.clone()))? {
            Ok(QueryAnswer::Availability(availability)) => Some(*availability),
            _ => None,
        }
    }

    fn held_file(&self, world: &World) -> Option<&FileInfo> {
        self.file().filter(|_| self.availability(world) == Some(Availability::Held))
    }

    /// `None` until the file is here and has been read.
    fn contents<'a>(&self, world: &'a World) -> Option<Result<&'a Contents, &'a Phrase>> {
        match world.cache.answer_to(&Query::Contents(self.held_file(world)?.clone()))? {
            Ok(QueryAnswer::Contents(contents)) => Some(Ok(contents)),
            other => other.err().map(Err),
        }
    }

    fn turn(&mut self, forward_by: usize) {
        self.index = (self.index + forward_by) % self.files.len().max(1);
        self.picture = PictureView::default();
        self.text = None;
        self.page = Page::default();
    }

    fn act_on_file(&self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        let Some(file) = self.file().cloned() else { return };
        match action {
            KeyAction::Fetch => cx.request(Request::Fetch(file)),
            KeyAction::StopFetching => cx.request(Request::StopFetching(file)),
            KeyAction::OpenInViewer => open_externally(file, cx),
            _ => {}
        }
    }
}

fn open_externally(file: FileInfo, cx: &mut ScreenContext<'_>) {
    cx.notify(phrase!("viewer-opening-externally", name = file.name));
    cx.effects.push(cx.world.external_viewer.open(file));
}

impl Screen for Viewer {
    fn title(&self, _: &World) -> Phrase {
        self.file().map(summary::file).unwrap_or_default()
    }

    fn header_note(&self, world: &World) -> Line {
        let place = match self.files.len() {
            0 | 1 => Phrase::EMPTY,
            total => phrase!("part-of-whole", done = self.index + 1, total),
        };
        Line::new(world.say(format::dotted![self.picture.zoom_label(), place]), Tone::Strong)
    }

    fn queries(&self, world: &World) -> Vec<Query> {
        let availability = self.file().cloned().map(Query::Availability);
        let contents = self.held_file(world).cloned().map(Query::Contents);
        // Keys wait for the first answer. They must not wait for a large picture to be decoded.
        availability.into_iter().chain(contents).collect()
    }

    fn refresh(&mut self, world: &mut World) {
        let Some(file) = self.held_file(world) else {
            self.text = None;
            return;
        };
        if let Some(printed) = world.external_viewer.take_printed(file.id) {
            world.notice = None;
            self.text = Some(TextView::new(&world.language().write(&printed)));
        } else if let (None, Some(Ok(Contents::Text(text)))) = (&self.text, self.contents(world)) {
            self.text = Some(TextView::new(text));
        }
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let can_open = world.settings.has_viewer && self.held_file(world).is_some();
        let mut offers = match (&self.text, self.contents(world)) {
            (Some(_), _) => TextView::offers(),
            (None, Some(Ok(Contents::Picture(_)))) => self.picture.offers(),
            (None, Some(_)) if can_open => Page::offers(vec![
                KeyAction::OpenInViewer.button(phrase!("viewer-open-externally")),
            ]),
            (None, _) => Page::offers(state::offers(self.availability(world))),
        };
        if self.files.len() > 1 {
            offers.retain(|offer| offer.action != KeyAction::Next);
            offers.push(
                KeyAction::Next
                    .hint(phrase!("viewer-next"))
                    .explained(phrase!("viewer-show-next-file")),
            );
            offers.push(
                KeyAction::Previous.help_only().explained(phrase!("viewer-show-previous-file")),
            );
        }
        let is_offered = |action| offers.iter().any(|offer| offer.action == action);
        if can_open && !is_offered(KeyAction::OpenInViewer) {
            offers.push(KeyAction::OpenInViewer.hint(phrase!("viewer-external-hint")));
        }
        offers.push(KeyAction::SyncNow.help_only());
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match action {
            KeyAction::Back => return cx.close(),
            KeyAction::Next if self.files.len() > 1 => return self.turn(1),
            KeyAction::Previous => return self.turn(self.files.len().saturating_sub(1)),
            _ => {}
        }
        let offers = self.offers(cx.world);
        let contents = self.contents(cx.world);
        let unused = match (&mut self.text, contents) {
            (Some(text), _) => text.navigate(action),
            (None, Some(Ok(Contents::Picture(picture)))) => self.picture.navigate(action, picture),
            (None, _) => self.page.navigate(action, &offers),
        };
        if let Some(action) = unused {
            self.act_on_file(action, cx);
        }
    }

    fn has_own_sides(&self, world: &World) -> bool {
        self.text.is_none() && matches!(self.contents(world), Some(Ok(Contents::Picture(_))))
    }

    fn on_pointer(&mut self, pointer: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        if let (ClickTarget::Pad(at), Some(Ok(Contents::Picture(picture)))) =
            (target, self.contents(cx.world))
        {
            self.picture.drag(pointer, at, picture);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let Some(file) = self.file() else { return };
        match (&self.text, self.contents(world)) {
            (Some(text), _) => text.draw(canvas, area),
            (None, Some(Ok(Contents::Picture(picture)))) => {
                let caption = self.captions.get(&file.id).map_or("", String::as_str);
                self.picture.draw(canvas, area, picture, caption);
            }
            (None, contents) => self.page.draw(canvas, area, &self.offers(world), |doc| {
                match (contents, self.availability(world)) {
                    (Some(contents), _) => state::write_not_shown(world, contents.err(), doc),
                    (None, Some(availability)) => state::write(world, file, availability, doc),
                    (None, None) => state::write_failure(world, doc),
                }
            }),
        }
    }
}
