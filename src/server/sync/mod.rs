//! What a device can ask for: to enrol, to sync and to upload, over a link or in a bundle.

pub(super) mod access;
pub(super) mod batch;
pub(super) mod bundle;
mod coded_upload;
pub(super) mod download;
mod exchange;
mod history;
pub(super) mod hold;
mod nearest;
mod pull;
mod stock;
mod upload;
