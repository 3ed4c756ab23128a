//! The technician's own hours: reading them, clocking in and out, and correcting them.

pub(super) mod attendance;
pub(super) mod clocking;
mod corrections;
pub(super) mod job_time;
mod reading;
