//! The terminal's copy of the office's jobs, contacts, forms and parts.

pub(super) mod catalogue;
mod contact_jobs;
mod contact_search;
pub(super) mod contacts;
mod job_detail;
pub(super) mod jobs;
pub(super) mod list_cache;
mod listing;
pub(super) mod messages;
mod standouts;
pub(super) mod stock;
