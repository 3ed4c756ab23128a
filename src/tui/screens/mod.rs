//! The screens. Each says what it needs to know and what it offers, and draws itself.

pub(super) mod alerts;
pub(super) mod amendment;
mod contact;
mod contacts;
pub(super) mod conversation;
mod customer_copy;
mod dialog;
mod documents;
mod export;
mod file_picker;
pub(super) mod help;
mod history;
pub(super) mod hours;
pub(super) mod job;
mod job_row;
mod jobs;
mod outbox;
mod outbox_item;
mod prompt;
pub(super) mod quit;
pub(super) mod report;
mod review;
mod search_picker;
mod sign_off;
mod signature_pad;
pub(super) mod stock;
mod summary;
mod unlock;
pub(super) mod viewer;
mod welcome;
pub(super) mod work_prompts;

pub(super) use self::unlock::{locked, sign_out};
use super::screen::Screen;
use super::world::{StoreState, World};

/// From this width a second pane fits beside a list.
const WIDE: u16 = 110;
/// How many more rows a list asks for as its end comes near.
const PAGE: usize = 60;

/// The screens at the bottom of the stack.
pub(super) fn tabs(world: &World) -> Vec<Box<dyn Screen>> {
    match world.store_state {
        StoreState::Missing { needs_passphrase } => {
            vec![Box::new(welcome::Welcome::new(needs_passphrase))]
        }
        StoreState::Locked => vec![unlock::first(&world.settings.owners)],
        StoreState::Open { .. } => vec![
            Box::new(jobs::Jobs::default()),
            Box::new(outbox::Outbox::default()),
            Box::new(contacts::Contacts::default()),
            Box::new(hours::Hours::default()),
        ],
    }
}

/// A limit that keeps well ahead of the selection, and seldom changes.
fn limit_for(index: usize) -> usize {
    (index + PAGE / 2).div_ceil(PAGE).next_power_of_two() * PAGE
}
