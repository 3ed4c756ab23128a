//! The function of each route, by topic. `card` and `report` describe what several pages show.

pub(super) mod account;
pub(super) mod api;
pub(super) mod assets;
pub(super) mod board;
mod card;
pub(super) mod erasure;
pub(super) mod files;
pub(super) mod forms;
pub(super) mod import;
pub(super) mod inbox;
pub(super) mod job;
pub(super) mod job_form;
mod job_history;
pub(super) mod jobs;
pub(super) mod language;
pub(super) mod other_systems;
pub(super) mod recurring;
mod report;
pub(super) mod reports;
pub(super) mod review;
pub(super) mod settings;
pub(super) mod stock;
pub(super) mod technicians;
mod timeline;
pub(super) mod timesheets;
pub(super) mod users;
