//! Removing customer data that the terminal no longer needs.

pub(super) mod clocks;
mod expiry;
pub(super) mod revocation;
pub(super) mod scrub;
