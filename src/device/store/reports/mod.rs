//! Reports, from the first draft to the queued command, and their files.

pub(super) mod amend;
pub(super) mod codings;
pub(super) mod draft_writers;
pub(super) mod drafts;
pub(super) mod files;
pub(super) mod import;
mod last_visit;
mod loose_files;
mod submit;
pub(super) mod versions;
