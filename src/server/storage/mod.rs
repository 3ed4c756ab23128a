//! The data folder: the database with its transactions, and the attached files beside it.

pub(super) mod database;
pub(super) mod erased_files;
pub(super) mod file_store;
pub(super) mod files;
pub(super) mod folder;
pub(super) mod integrity;
mod lock;
pub(super) mod secret;
mod space;
mod turns;
