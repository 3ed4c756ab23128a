//! What has come from the office and is still to be seen, and what the office is told has been.
//!
//! An alert is a row that is written in the transaction of the pull that brought its news, and
//! deleted once it is seen. So every process shows the same alerts, whichever of them synced.

pub(super) mod acknowledge;
pub(super) mod answers;
mod compare;
pub(super) mod reading;
pub(super) mod rows;
pub(super) mod seen_jobs;
pub(super) mod watch;
