//! HTTP in front of the database. It adds no rule of its own, only limits.
//!
//! A reply leaves only once its effects are on the disk. Whatever a request holds in memory is
//! taken from a budget, and when that runs out the server asks devices to come back later.

mod app;
mod body;
mod budget;
mod client_address;
mod decoder;
mod download;
mod failure;
mod group_commit;
mod health;
mod held_requests;
mod hold;
mod metrics;
mod office;
mod office_pool;
mod options;
mod rate;
mod routes;
mod serve;
mod sync;
mod tus;
mod webhooks;

pub use self::options::ServeOptions;
pub use self::serve::Server;
pub use self::tus::TusRequest;
