//! The screens on a real store and a real server, with no terminal, thread or clock between them.

mod alerts;
mod amending;
pub mod app;
mod arabic;
mod assets;
mod captions;
mod controls;
mod conversation;
mod customer_copy;
mod filling;
mod follow_ups;
mod gps;
mod history;
mod hours;
mod job_changes;
mod looks;
mod other_servers;
mod report_keys;
mod scans;
mod scenes;
mod schedules;
mod stock;
mod storm;
mod unsent_text;
mod viewer;
