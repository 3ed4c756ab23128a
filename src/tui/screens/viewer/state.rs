//! What the viewer says of a file that it cannot show, and what can be done about that.

use crate::common::FileInfo;
use crate::language::{Phrase, phrase, sequence};
use crate::tui::keymap::{KeyAction, Offer};
use crate::tui::message::QueryKind;
use crate::tui::theme::Tone;
use crate::tui::widgets::document::Document;
use crate::tui::world::World;
use crate::tui::{format, status_text};
use crate::work::{Availability, DownloadError};

const BAR_WIDTH: usize = 16;

pub(super) fn offers(availability: Option<Availability>) -> Vec<Offer> {
    let button = match availability {
        None | Some(Availability::Held | Availability::Withdrawn) => return Vec::new(),
        // It is no button, or a second Enter would undo the first.
        Some(Availability::Coming { is_requested: true, .. }) => {
            return vec![KeyAction::StopFetching.hint(phrase!("viewer-stop"))];
        }
        Some(Availability::Coming { .. }) => phrase!("viewer-fetch-it-first"),
        Some(Availability::OnRequest) => phrase!("viewer-fetch-it"),
        Some(Availability::OverQuota) => phrase!("viewer-make-room"),
        Some(Availability::DiskFull | Availability::Failed(_)) => phrase!("viewer-try-again"),
    };
    vec![KeyAction::Fetch.button(button)]
}

pub(super) fn write(
    world: &World,
    file: &FileInfo,
    availability: Availability,
    doc: &mut Document,
) {
    let size = format::size(file.bytes);
    let why = match availability {
        Availability::Held => return doc.para(phrase!("viewer-opening"), Tone::Quiet),
        Availability::Coming { received, .. } => return write_progress(world, file, received, doc),
        Availability::OnRequest => {
            phrase!("viewer-on-request", size)
        }
        Availability::OverQuota => phrase!("viewer-over-quota", size),
        Availability::DiskFull => {
            phrase!("viewer-disk-full", size)
        }
        Availability::Failed(DownloadError::NotFound) => {
            phrase!("viewer-not-on-server")
        }
        Availability::Failed(DownloadError::ServerFault) => {
            phrase!("viewer-server-cannot-read")
        }
        Availability::Failed(DownloadError::Damaged) => {
            phrase!("viewer-arrived-damaged")
        }
        Availability::Withdrawn => phrase!("viewer-no-longer-available"),
    };
    doc.para(phrase!("viewer-not-here"), Tone::Strong);
    doc.para(&why, Tone::Plain);
}

fn write_progress(world: &World, file: &FileInfo, received: u64, doc: &mut Document) {
    doc.para(phrase!("viewer-not-here-yet"), Tone::Strong);
    let amount = sequence![
        " ",
        phrase!("part-of-whole", done = format::size(received), total = format::size(file.bytes))
    ];
    let bar = status_text::bar(received, file.bytes, BAR_WIDTH, Tone::Waiting);
    doc.line(bar.then(world.say(amount), Tone::Quiet));
    doc.gap();
    if world.cache.status().is_some_and(|status| status.link.error.is_some()) {
        doc.para(phrase!("viewer-resumes"), Tone::Waiting);
    } else {
        doc.para(phrase!("viewer-goes-on-coming"), Tone::Quiet);
    }
}

/// For a file that is here. `failure` is why it could not be read as the picture that it should be.
pub(super) fn write_not_shown(world: &World, failure: Option<&Phrase>, doc: &mut Document) {
    doc.para(phrase!("viewer-is-here"), Tone::Strong);
    match failure {
        Some(why) => doc.para(phrase!("viewer-cannot-show", why), Tone::Attention),
        None => doc.para(phrase!("viewer-needs-other-program"), Tone::Plain),
    }
    if !world.settings.has_viewer {
        doc.gap();
        doc.para(phrase!("viewer-none-set-up"), Tone::Plain);
        doc.para(r#"viewer = 'xdg-open "$1"'"#, Tone::Accent);
        doc.para(phrase!("viewer-pdf-as-text"), Tone::Plain);
        doc.para(r#"viewer = 'pdftotext "$1" -'"#, Tone::Accent);
    }
}

pub(super) fn write_failure(world: &World, doc: &mut Document) {
    doc.para(world.cache.failure(QueryKind::Availability), Tone::Attention);
}
