//! Choosing a file to attach.

use std::path::PathBuf;

use ratatui::layout::Rect;

use crate::common::JobRef;
use crate::forms::Kind;
use crate::language::{Phrase, phrase, sequence};
use crate::tui::canvas::{Canvas, ClickTarget, padded, split_right, split_top};
use crate::tui::draft_editor::AttachmentSlot;
use crate::tui::keymap::{self, KeyAction, Offer};
use crate::tui::message::QueryKind;
use crate::tui::screen::{Screen, ScreenContext};
use crate::tui::theme::Tone;
use crate::tui::widgets::list::{self, List};
use crate::tui::widgets::picture;
use crate::tui::widgets::text::{Line, width};
use crate::tui::widgets::text_input::{Shape, TextInput};
use crate::tui::world::World;
use crate::tui::{
    AttachmentSource, FolderEntry, FolderEntryKind, Key, Pointer, Query, QueryAnswer, format,
};

/// A path being typed, over the files that it could become, newest first.
pub(super) struct FilePicker {
    job: JobRef,
    slot: AttachmentSlot,
    max_pixels: Option<u32>,
    path: TextInput,
    /// The path is a folder that the user did not type. Typing an absolute path replaces it.
    untouched: bool,
    /// A pasted path ended with Enter, which waits for the listing.
    enter_when_listed: bool,
    list: List<std::path::PathBuf>,
}

fn entries(world: &World) -> &[FolderEntry] {
    match world.cache.latest(QueryKind::Folder) {
        Some(QueryAnswer::Folder(entries)) => entries,
        _ => &[],
    }
}

impl FilePicker {
    pub(super) fn new(
        world: &World,
        job: JobRef,
        slot: AttachmentSlot,
        max_pixels: Option<u32>,
    ) -> Self {
        let path = TextInput::new(Shape::Line, &world.last_folder);
        Self {
            job,
            slot,
            max_pixels,
            path,
            untouched: true,
            enter_when_listed: false,
            list: List::default(),
        }
    }

    fn query(&self) -> Query {
        Query::Folder(self.path.text().into())
    }

    fn selected<'a>(&self, world: &'a World) -> Option<&'a FolderEntry> {
        entries(world).get(self.list.index()).filter(|_| world.cache.is_ready(&self.query()))
    }

    fn preview(&self, world: &World) -> Option<PathBuf> {
        let is_picture = |entry: &&FolderEntry| {
            let name = entry.name.to_lowercase();
            matches!(entry.kind, FolderEntryKind::File { .. })
                && [".jpg", ".jpeg", ".png"].iter().any(|end| name.ends_with(end))
        };
        self.selected(world).filter(is_picture).map(|entry| entry.path.clone())
    }

    fn go_to(&mut self, path: String) {
        self.path = TextInput::new(Shape::Line, path);
        self.list = List::default();
    }

    fn begin_typing(&mut self, text: &str) {
        if std::mem::take(&mut self.untouched) && text.starts_with(['/', '~']) {
            self.go_to(String::new());
        }
        self.list = List::default();
    }
}

/// An entry's path as it would be typed.
fn completed(entry: &FolderEntry) -> String {
    let path = entry.path.display().to_string();
    match entry.kind {
        FolderEntryKind::File { .. } => path,
        _ => format!("{}/", path.trim_end_matches('/')),
    }
}

impl Screen for FilePicker {
    fn title(&self, _: &World) -> Phrase {
        phrase!("file-picker-attach-a-file")
    }

    fn queries(&self, world: &World) -> Vec<Query> {
        [self.query()].into_iter().chain(self.preview(world).map(Query::Picture)).collect()
    }

    fn refresh(&mut self, world: &mut World) {
        if world.cache.is_ready(&self.query()) {
            self.list.follow(entries(world), |entry| entry.path.clone());
        }
    }

    fn resume(&mut self, cx: &mut ScreenContext<'_>) {
        if cx.world.cache.is_ready(&self.query()) && std::mem::take(&mut self.enter_when_listed) {
            self.act(KeyAction::Enter, cx);
        }
    }

    fn offers(&self, world: &World) -> Vec<Offer> {
        let enter = match self.selected(world).map(|entry| entry.kind) {
            Some(FolderEntryKind::Folder | FolderEntryKind::Removable) => phrase!("hint-open"),
            _ => phrase!("hint-attach"),
        };
        let mut offers =
            vec![KeyAction::Enter.hint(enter), KeyAction::Up.hint(phrase!("file-picker-choose"))];
        offers.extend([
            KeyAction::Next
                .hint(phrase!("file-picker-complete"))
                .explained(phrase!("file-picker-complete-the-path")),
            KeyAction::Back.hint(phrase!("file-picker-back")),
        ]);
        offers.extend(keymap::motions_but_up());
        offers
    }

    fn act(&mut self, action: KeyAction, cx: &mut ScreenContext<'_>) {
        match (action, self.selected(cx.world).cloned()) {
            (KeyAction::Back, _) => cx.close(),
            (
                KeyAction::Enter,
                Some(FolderEntry { path, kind: FolderEntryKind::File { .. }, .. }),
            ) => {
                let folder = path.parent().map(|folder| folder.join("").display().to_string());
                cx.world.last_folder = folder.unwrap_or_default();
                let is_signature =
                    matches!(self.slot, AttachmentSlot::Question { kind: Kind::Signature, .. });
                let source =
                    AttachmentSource::File { path, max_pixels: self.max_pixels, is_signature };
                cx.effects.push(cx.world.drafts.import(self.job, self.slot.clone(), source));
                cx.close();
            }
            (KeyAction::Enter | KeyAction::Next, Some(entry)) => {
                self.go_to(completed(&entry));
                self.untouched = true;
            }
            (KeyAction::Enter, None) => cx.warn(phrase!("file-picker-no-such-file")),
            _ => drop(self.list.navigate(action)),
        }
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn key(&mut self, key: Key, _: &mut ScreenContext<'_>) -> bool {
        match (key, self.path.text().strip_suffix('/')) {
            (Key::Backspace, Some(folder)) if self.untouched => {
                self.go_to(folder[..folder.rfind('/').map_or(0, |at| at + 1)].into());
                return true;
            }
            (Key::Char(c), _) => self.begin_typing(c.encode_utf8(&mut [0; 4])),
            _ => {}
        }
        self.path.key(key)
    }

    fn paste(&mut self, text: &str, _: &mut ScreenContext<'_>) -> bool {
        self.begin_typing(text);
        self.enter_when_listed = self.path.paste(text);
        true
    }

    fn on_pointer(&mut self, _: Pointer, target: ClickTarget, cx: &mut ScreenContext<'_>) {
        if self.list.press(target) {
            self.act(KeyAction::Enter, cx);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas, area: Rect) {
        let (top, area) = split_top(area, 1 + u16::from(area.height > 14));
        let field =
            canvas.text(padded(top), sequence![phrase!("file-picker-path"), " "], Tone::Accent);
        self.path.draw(canvas, field, true, phrase!("file-picker-path-prompt"));
        let entries = entries(world);
        if entries.is_empty() && world.cache.is_ready(&self.query()) {
            let why = world.cache.failure(QueryKind::Folder).cloned();
            return list::empty(canvas, area, why.unwrap_or(phrase!("file-picker-no-match")));
        }
        let (area, preview) =
            split_right(area, if area.width >= 72 { area.width * 9 / 20 } else { 0 });
        self.list.draw(
            canvas,
            area,
            entries.len(),
            |_| 1,
            |canvas, index, row| {
                let row = list::marked(canvas, row, index == self.list.index());
                draw_entry(world, canvas, row, &entries[index]);
            },
        );
        let inside = canvas.panel(preview, "", Tone::Quiet);
        if let Some(path) = self.preview(world) {
            picture::preview(world, canvas, inside, &path);
        }
    }
}

fn draw_entry(world: &World, canvas: &mut Canvas, row: Rect, entry: &FolderEntry) {
    let (name, about) = match entry.kind {
        FolderEntryKind::File { bytes, modified } => {
            let when = format::when(world, modified);
            let gap = " ".repeat(7_usize.saturating_sub(width(&world.say(&when))).max(1));
            let about = sequence![format::size(bytes), gap, when];
            (Line::new(&entry.name, Tone::Strong), about)
        }
        FolderEntryKind::Folder => {
            (Line::new(format!("{}/", entry.name), Tone::Accent), Phrase::EMPTY)
        }
        FolderEntryKind::Removable => {
            (Line::new(format!("{}/", entry.name), Tone::Accent), phrase!("file-picker-removable"))
        }
    };
    let row = canvas.right(row, &Line::new(canvas.say(about), Tone::Quiet));
    canvas.line(row, &name);
}
