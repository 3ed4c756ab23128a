//! What a device can ask for: to enrol, sync, upload and download, or to have a bundle taken in.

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
