//! What all requests share, and the check of a request's token.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use tokio::sync::Semaphore;

use super::budget::MemoryBudget;
use super::failure::Failure;
use super::group_commit::GroupCommit;
use super::held_requests::HeldRequests;
use super::metrics::Metrics;
use super::office_pool::OfficePool;
use super::options::ServeOptions;
use super::rate::RateLimiter;
use crate::common::Digest;
use crate::server::sync::access::signed_out;
use crate::server::upkeep::Upkeep;
use crate::server::web::bearer_token;

/// What all requests share.
pub(super) struct App {
    pub(super) options: ServeOptions,
    pub(super) held: HeldRequests,
    pub(super) writer: GroupCommit,
    pub(super) office: OfficePool,
    pub(super) upkeep: Upkeep,
    pub(super) metrics: Metrics,
    /// Requests, by token. Only tokens that have proved good are in it.
    requests: RateLimiter<Digest>,
    /// Wrong enrolment codes, by network.
    pub(super) guesses: RateLimiter<IpAddr>,
    /// Attempts at the office's passwords, by network and by the user that they name.
    pub(super) passwords_by_network: RateLimiter<IpAddr>,
    pub(super) passwords_by_name: RateLimiter<Digest>,
    /// Requests to the office's pages and its API, by network.
    pub(super) office_requests: RateLimiter<IpAddr>,
    /// The office's forms. Anyone can send one, so they must not crowd out terminals.
    pub(super) form_memory: MemoryBudget,
    pub(super) sync_memory: MemoryBudget,
    /// Apart from the other, so that slow uploads cannot crowd out commands.
    pub(super) upload_memory: MemoryBudget,
    /// Long pages that have been read and not yet compressed.
    pub(super) long_pages: Arc<Semaphore>,
    /// Uploads that are being decoded from Lepton.
    pub(super) decoders: Arc<Semaphore>,
    /// Replies to held requests that are being made. A new form wakes them all at once.
    pub(super) woken_holds: Semaphore,
}

impl App {
    pub(super) fn new(
        held: HeldRequests,
        writer: GroupCommit,
        office: OfficePool,
        upkeep: Upkeep,
        options: ServeOptions,
    ) -> Self {
        Self {
            options,
            held,
            writer,
            office,
            upkeep,
            metrics: Metrics::new(),
            requests: RateLimiter::new(2_000, Duration::from_millis(2)),
            guesses: RateLimiter::new(20, Duration::from_secs(3)),
            passwords_by_network: RateLimiter::new(30, Duration::from_secs(3)),
            passwords_by_name: RateLimiter::new(10, Duration::from_secs(30)),
            office_requests: RateLimiter::new(2_000, Duration::from_millis(5)),
            form_memory: MemoryBudget::new(16 << 20),
            sync_memory: MemoryBudget::new(96 << 20),
            upload_memory: MemoryBudget::new(32 << 20),
            long_pages: Semaphore::new(4).into(),
            decoders: Semaphore::new(2).into(),
            woken_holds: Semaphore::new(2),
        }
    }

    /// Gives a request's token, once it is known not to be a stranger's and is within its rate.
    /// Its rights are checked again in the transaction that does the work.
    pub(super) async fn admit(&self, headers: &HeaderMap) -> Result<Arc<str>, Failure> {
        let token = bearer_token(headers).ok_or_else(signed_out)?;
        let digest = Digest::of(token);
        let token = Arc::<str>::from(token);
        if !self.requests.knows(&digest) {
            let token = token.clone();
            self.writer.read(move |database, now| database.check_token(now, &token)).await?;
        }
        self.requests.admit(digest)?;
        Ok(token)
    }
}
