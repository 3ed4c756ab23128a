//! Earlier visits. Each is kept in brief while a job at its site is open, and whole once it is of use.

mod by_asset;
mod limits;
pub(super) mod read;
pub(super) mod receive;
pub(super) mod search;
pub(super) mod version;
pub(super) mod whole;
