//! The device's working copy and queue, in one encrypted SQLite database.
//!
//! Each thing that a technician does is one method and one transaction. All state that is shown
//! comes from stored rows, so every process on a store sees the same truth.

mod access;
mod alerts;
mod connection;
mod disk;
mod downloads;
mod error;
mod exchange;
mod folder;
mod history;
mod hours;
mod notifier;
mod open;
mod outbox;
mod records;
mod refold;
mod reports;
mod retention;
mod salvage;
mod schema;
mod screen_slot;
mod work;

pub use access::account::{Account, Endpoint};
pub use access::enrolment::Applicant;
pub use access::handover::KeyInbox;
pub use connection::Store;
pub(crate) use downloads::content::Appended;
pub(crate) use downloads::fetching::PlanVersion;
pub(crate) use downloads::plan::{Demand, PlannedFile};
pub use downloads::requests::DownloadStatus;
pub use error::{Error, Result};
pub(crate) use exchange::delivery::Delivery;
pub use exchange::link::Ticket;
pub use folder::{Locked, Unlocked};
pub use notifier::{Listener, Notification};
pub use outbox::bundle::{Bundled, Scope};
pub use records::messages::Conversation;
pub use reports::codings::Uncoded;
pub use reports::drafts::OpenDraft;
pub use reports::import::Import;
pub use salvage::losses::Salvaged;
pub use salvage::run::MaybeDamage;

pub(crate) use crate::db::DataVersion;
pub use crate::db::Worker;
pub use crate::device::keys::{Credential, CredentialKind};
