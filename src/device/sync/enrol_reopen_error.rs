//! Why one of the two things that cannot be queued failed: enrolling, or reopening a job.

use thiserror::Error;

use super::failure_cause::FailedRequest;
use super::tls;
use crate::common::text::harmless;
use crate::device::store;
use crate::outbox::LinkError;
use crate::protocol::Problem;
use crate::work::Refusal;

/// Why enrolling or reopening failed.
#[derive(Debug, Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("{0} is not a server's address, which looks like https://jobs.example.com")]
    Address(String),
    #[error("plain HTTP is allowed only to this machine; use an https:// address")]
    PlainHttp,
    #[error(
        "the code is incomplete: what follows its dot must be {} hexadecimal digits",
        tls::PIN_DIGITS
    )]
    Pin,
    #[error("the authority's file holds no certificate in PEM")]
    Authority,
    #[error("cannot reach a jobsheet server: {}", .0.label())]
    Unreachable(LinkError),
    #[error("the server refused: {}", harmless(&.0.message))]
    Problem(Problem),
    #[error(
        "a job cannot be reopened offline, since the office may have billed it: {}", .0.label()
    )]
    Offline(LinkError),
    #[error("a job cannot be reopened offline ({}); the next sync shows if the server heard", .0.label())]
    Unanswered(LinkError),
    #[error("the server will not reopen it: {}", harmless(&.0.reason.label()))]
    NotReopened(Box<Refusal>),
}

impl From<FailedRequest> for Error {
    fn from(FailedRequest { failure, problem }: FailedRequest) -> Self {
        problem.map_or(Self::Unreachable(failure.link_error()), Self::Problem)
    }
}
