//! Why one of the two things that cannot be queued failed: enrolling, or reopening a job.

use thiserror::Error;

use super::failure_cause::FailedRequest;
use super::tls;
use crate::common::text::harmless;
use crate::device::store;
use crate::language::{Phrase, ToPhrase, phrase};
use crate::outbox::LinkError;
use crate::protocol::Problem;
use crate::work::Refusal;

/// Why enrolling or reopening failed.
#[derive(Debug, Error)]
#[error("{}", self.to_phrase())]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    Address(String),
    PlainHttp,
    Pin,
    Authority,
    Unreachable(LinkError),
    Problem(Problem),
    Offline(LinkError),
    Unanswered(LinkError),
    NotReopened(Box<Refusal>),
}

impl ToPhrase for Error {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Store(error) => error.to_phrase(),
            Self::Address(address) => phrase!("server-not-an-address", address),
            Self::PlainHttp => phrase!("server-needs-https"),
            Self::Pin => phrase!("server-code-incomplete", count = tls::PIN_DIGITS),
            Self::Authority => phrase!("server-no-certificate"),
            Self::Unreachable(cause) => {
                phrase!("server-unreachable", cause = cause.label())
            }
            Self::Problem(problem) => {
                phrase!("server-refused", reason = harmless(&problem.message))
            }
            Self::Offline(cause) => {
                phrase!("server-reopen-offline", cause = cause.label())
            }
            Self::Unanswered(cause) => {
                phrase!("server-reopen-in-doubt", cause = cause.label())
            }
            Self::NotReopened(refusal) => {
                phrase!("server-reopen-refused", reason = refusal.reason.label())
            }
        }
    }
}

impl From<FailedRequest> for Error {
    fn from(FailedRequest { failure, problem }: FailedRequest) -> Self {
        problem.map_or(Self::Unreachable(failure.link_error()), Self::Problem)
    }
}
