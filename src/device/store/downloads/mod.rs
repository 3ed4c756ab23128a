//! Files from the server: documents, and the photos of earlier visits.
//!
//! Nothing registers a file. It is on offer for as long as it is a row of the view `offered_files`,
//! and [`plan`] works out from those rows what is fetched and what is kept. Downloads have tables
//! of their own, so no eviction can reach the technician's work.

pub(super) mod content;
pub(super) mod documents;
pub(super) mod eviction;
pub(super) mod fetching;
pub(super) mod plan;
pub(super) mod requests;
