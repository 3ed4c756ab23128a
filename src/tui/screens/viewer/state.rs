//! What the viewer says of a file that it cannot show, and what can be done about that.

use crate::common::FileInfo;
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
            return vec![KeyAction::StopFetching.hint("stop")];
        }
        Some(Availability::Coming { .. }) => "Fetch it first",
        Some(Availability::OnRequest) => "Fetch it",
        Some(Availability::OverQuota) => "Make room for it",
        Some(Availability::DiskFull | Availability::Failed(_)) => "Try again",
    };
    vec![KeyAction::Fetch.button(button)]
}

pub(super) fn write(
    world: &World,
    file: &FileInfo,
    availability: Availability,
    doc: &mut Document,
) {
    let size = format::bytes(file.bytes);
    let why = match availability {
        Availability::Held => return doc.para("Opening…", Tone::Quiet),
        Availability::Coming { received, .. } => return write_progress(world, file, received, doc),
        Availability::OnRequest => {
            format!("It is fetched only if you ask, and takes {size} of data.")
        }
        Availability::OverQuota => format!(
            "Its {size} do not fit in the quota for downloads. If you ask for it, files that are \
             needed less make way. One that is larger than the whole quota needs a higher \
             download_quota_mb in the config file."
        ),
        Availability::DiskFull => {
            format!("Its {size} would leave too little of the disk for your own work.")
        }
        Availability::Failed(DownloadError::NotFound) => {
            "The server does not have it, or no longer lets you fetch it.".into()
        }
        Availability::Failed(DownloadError::ServerFault) => {
            "The server cannot read its copy. Tell the office.".into()
        }
        Availability::Failed(DownloadError::Damaged) => {
            "What arrived was not the file that the office has, so it was thrown away.".into()
        }
        Availability::Withdrawn => "It is no longer available.".into(),
    };
    doc.para("Not on this device", Tone::Strong);
    doc.para(&why, Tone::Plain);
}

fn write_progress(world: &World, file: &FileInfo, received: u64, doc: &mut Document) {
    doc.para("Not on this device yet", Tone::Strong);
    let amount = format!(" {} of {}", format::bytes(received), format::bytes(file.bytes));
    let bar = status_text::bar(received, file.bytes, BAR_WIDTH, Tone::Waiting);
    doc.line(bar.then(amount, Tone::Quiet));
    doc.gap();
    if world.cache.status().is_some_and(|status| status.link.error.is_some()) {
        doc.para("It carries on from here when the link is back.", Tone::Waiting);
    } else {
        doc.para("It goes on coming if you leave this screen.", Tone::Quiet);
    }
}

/// For a file that is here. `failure` is why it could not be read as the picture that it should be.
pub(super) fn write_not_shown(world: &World, failure: Option<&str>, doc: &mut Document) {
    doc.para("On this device", Tone::Strong);
    match failure {
        Some(why) => doc.para(&format!("It cannot be shown here: {why}."), Tone::Attention),
        None => doc.para("This kind of file is shown by another program.", Tone::Plain),
    }
    if !world.settings.has_viewer {
        doc.gap();
        doc.para("None is set up. The config file can name one, such as:", Tone::Plain);
        doc.para(r#"viewer = 'xdg-open "$1"'"#, Tone::Accent);
        doc.para("or, to read a PDF's text on this screen:", Tone::Plain);
        doc.para(r#"viewer = 'pdftotext "$1" -'"#, Tone::Accent);
    }
}

pub(super) fn write_failure(world: &World, doc: &mut Document) {
    doc.para(world.cache.failure(QueryKind::Availability).unwrap_or(""), Tone::Attention);
}
