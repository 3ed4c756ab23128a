//! What a technician does besides reporting: time, notes, follow-ups and contacts.

pub(super) mod contact_commands;
pub(super) mod copies;
pub(super) mod job_commands;
mod new_work;
pub(super) mod sites;
pub(super) mod timers;
mod unsent_text;
