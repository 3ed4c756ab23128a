//! The office's pages, through HTTP alone. `tests/browser/` drives them in a real browser.

mod access;
mod accounts;
mod api;
mod board;
mod editing;
mod job;
mod recurring;
mod setting_up;
pub mod visitor;
mod webhooks;
