//! The office's pages, through HTTP alone. `tests/browser/` drives them in a real browser.

mod access;
mod accounts;
mod api;
mod arabic;
mod board;
mod editing;
mod erasure;
mod job;
mod recurring;
mod reports;
mod setting_up;
pub mod visitor;
mod webhooks;
