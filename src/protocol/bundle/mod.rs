//! A bundle: work that is carried to the office. `docs/security.md` gives the layout.
//!
//! It is a stream of short frames, so neither side ever holds a whole file. HPKE seals each frame
//! for the office and fixes their order; the last is the device's signature of all before it.
//! Records can be had only from a [`Verified`] bundle.

mod error;
mod format;
mod keys;
mod read;
mod record;
mod summary;
mod write;

pub use error::Error;
pub use format::MAGIC;
pub use keys::{DeviceKey, OfficeKey};
pub use read::{Sealed, Verified};
pub use record::{Origin, Record};
pub use summary::BundleSummary;
pub use write::Writer;
