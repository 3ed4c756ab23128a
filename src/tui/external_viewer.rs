//! What the screens know of the program that is configured to open files.

use super::Effect;
use super::world::World;
use crate::common::{FileId, FileInfo};
use crate::language::Phrase;
use crate::outbox::LinkError;

#[derive(Default)]
pub(super) struct ExternalViewer {
    has_files: bool,
    /// What it last printed, until the screen that shows the file takes it.
    printed: Option<(FileId, Phrase)>,
}

impl ExternalViewer {
    pub(super) fn open(&mut self, file: FileInfo) -> Effect {
        self.has_files = true;
        Effect::OpenInViewer(file)
    }

    pub(super) fn note_printed(&mut self, file: FileId, text: Phrase) {
        self.printed = self.has_files.then_some((file, text));
    }

    pub(super) fn take_printed(&mut self, file: FileId) -> Option<Phrase> {
        self.printed.take().filter(|(printed, _)| *printed == file).map(|(_, text)| text)
    }
}

/// No file may stay open beside a locked screen, or on a terminal that has been revoked.
pub(super) fn close_if_shut_out(world: &mut World) -> Option<Effect> {
    let link_error = world.cache.status().and_then(|status| status.link.error);
    let is_shut_out = !world.is_open() || link_error == Some(LinkError::Revoked);
    if !(is_shut_out && world.external_viewer.has_files) {
        return None;
    }
    world.external_viewer = ExternalViewer::default();
    Some(Effect::CloseViewers)
}
