//! The sync task, the only user of the network. `docs/sync-model.md` gives its invariants.
//!
//! ```text
//! driver (tokio) -> syncer (one transaction a step) -> engine (pure: what next)
//!    \-> client -> http, tus -> pacing             \-> link_watch -> hold, ping (pure)
//! ```
//!
//! A [`Syncer`] has no socket and no clock, so a simulation drives the same code in virtual time.

mod address;
mod backoff;
mod batch;
mod call;
mod checkup;
mod chunk_size;
mod client;
mod download_pace;
mod download_range;
mod downloader;
mod driver;
mod engine;
mod enrol;
mod enrol_reopen_error;
mod failure_cause;
mod hold;
mod http;
mod link_watch;
mod network_watch;
mod odoo;
mod odoo_bundle;
mod pacing;
mod ping;
mod planned;
mod receipts;
mod recompress;
mod reopen;
mod response;
mod route;
mod self_signed;
mod size_and_timeout;
mod syncer;
mod tls;
mod tus;
mod upload_plan;

pub use call::{Answer, Call, Failure, Lane, Outcome, Request};
pub use checkup::{Checkup, check_up};
pub use driver::{Options, run_until};
pub use enrol::{Invitation, enrol};
pub use enrol_reopen_error::Error;
pub use odoo::{Odoo, OdooError};
pub use pacing::LinkSpeed;
pub use reopen::reopen;
pub use size_and_timeout::Deadline;
pub use syncer::{Next, Syncer};
