//! Viewing copies and originals: what the driver and the server's HTTP do for them, and their checker.

use std::ops::ControlFlow;
use std::panic::catch_unwind;

use fastrand::Rng;
use jobsheet::common::{Digest, FileId, Now};
use jobsheet::device::store::{Import, Result, Store, Uncoded};
use jobsheet::lepton::{Direction, convert_here};
use jobsheet::outbox::Phase;
use jobsheet::protocol::Problem;
use jobsheet::server::Database;
use jobsheet::work::{CommandKind, Draft};

use super::world::World;
use crate::support::photos::padded_photo;

/// Attaches a photo that gets a viewing copy, if the server is known to want those.
pub fn attach(store: &mut Store, draft: &mut Draft, rng: &mut Rng, now: &Now) -> Result<()> {
    let photo = padded_photo(rng.usize(1..40_000), rng);
    let import = Import::from_bytes("photo.jpg".into(), photo);
    let file = store.import(import, now, |_| ControlFlow::Continue(()))?;
    draft.set_caption(file.id, &caption_of(file.id));
    draft.files.push(file);
    Ok(())
}

fn caption_of(file: FileId) -> String {
    format!("caption of {file}")
}

/// Codes the originals that are due, as the driver does beside the syncer.
pub fn code_originals(store: &mut Store, now: &Now) -> Result<()> {
    while let Some(Uncoded { id, bytes }) = store.next_to_code()? {
        let coded = convert_here(Direction::Encode, &bytes).unwrap();
        store.finish_coding(id, now.id(), Some(&coded))?;
    }
    Ok(())
}

/// Decodes an upload if that is due, as the server does before it answers.
pub fn decode(
    server: &mut Database,
    now: &Now,
    token: &str,
    upload: FileId,
) -> Result<(), Problem> {
    let Some(coded) = server.undecoded_bytes(upload)? else { return Ok(()) };
    // The link may have garbled it.
    let decoded = catch_unwind(|| convert_here(Direction::Decode, &coded).ok()).ok().flatten();
    server.finish_decoding(now, token, upload, decoded.as_deref())
}

/// The office begins or ceases to require originals first.
pub fn change_setting(world: &mut World) {
    let now = &world.now();
    let originals_first = !world.server.settings().unwrap().originals_first;
    world.server.configure(now, |settings| settings.originals_first = originals_first).unwrap();
    world.note("originals-first switched");
}

/// In a world that has settled, the office holds the original of each photo of an accepted report,
/// byte for byte, unless the terminal shows that original as given up or stuck. Captions arrive too.
pub fn originals_arrive(world: &mut World) {
    let mut excused = Vec::new();
    for device in &world.devices {
        let mut items = device.store.all_items().unwrap();
        items.retain(|item| item.kind == CommandKind::AttachOriginal);
        for item in items {
            assert!(!item.phase.is_waiting(), "{item:#?} never went");
            if !matches!(item.phase, Phase::Confirmed | Phase::InDraft) {
                excused.extend(device.store.item(item.id).unwrap().command.provided_id());
            }
        }
    }
    for filed in world.server.reports().unwrap() {
        for (&file, caption) in &filed.report.captions {
            assert_eq!(*caption, caption_of(file));
        }
        for copy in &filed.files {
            let Some(original) = copy.original_file() else { continue };
            assert!(filed.report.captions.contains_key(&copy.id), "a caption was lost");
            if copy.awaits_original(&filed.held_originals) {
                assert!(excused.contains(&original.id.0), "{original:?} never arrived");
                continue;
            }
            let mut bytes = Vec::new();
            world.server.read_file(original.id, &mut bytes).unwrap();
            assert_eq!(Digest::of(bytes), original.sha256, "an original was altered");
            world.note("original held");
        }
    }
}
