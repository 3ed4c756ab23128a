//! SQLite as both stores use it: durable, migrated, and off the caller's thread. The files that
//! are kept beside a database are made here too.

mod error;
pub mod file;
mod in_memory;
mod open;
pub mod salvage;
mod value;
mod worker;

pub use error::Error;
pub use in_memory::in_memory;
pub use open::{Key, Mode, empty_log, open, rescue};
pub use value::{DataVersion, Json, Text, exists, one, rows, run};
pub use worker::Worker;
