//! An HTTP response that has been read whole.

use std::net::SocketAddr;

use reqwest::StatusCode;
use reqwest::header::{AsHeaderName, CONTENT_ENCODING, HeaderMap};
use serde::de::DeserializeOwned;

use crate::protocol::{Coding, VERSION_HEADER};

pub(super) struct Response {
    /// The address at the other end of its connection.
    pub(super) peer: Option<SocketAddr>,
    pub(super) status: StatusCode,
    pub(super) headers: HeaderMap,
    pub(super) body: Vec<u8>,
}

impl Response {
    pub(super) fn header(&self, name: impl AsHeaderName) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The body without its content coding, if that is at most `limit` bytes.
    pub(super) fn decoded(&self, limit: usize) -> Option<Vec<u8>> {
        let coding = self.header(CONTENT_ENCODING).and_then(|name| name.parse().ok());
        coding.unwrap_or(Coding::Identity).decode(&self.body, limit).ok()
    }

    pub(super) fn json<T: DeserializeOwned>(&self, limit: usize) -> Option<T> {
        serde_json::from_slice(&self.decoded(limit)?).ok()
    }

    /// Whether it comes from a jobsheet server, and not from a portal or a proxy.
    pub(super) fn is_ours(&self) -> bool {
        self.headers.contains_key(VERSION_HEADER)
    }

    /// Whether it may be a refusal of the request's content coding. Gateways differ in the status.
    pub(super) fn may_refuse_coding(&self) -> bool {
        match self.status {
            StatusCode::UNSUPPORTED_MEDIA_TYPE => true,
            StatusCode::BAD_REQUEST
            | StatusCode::FORBIDDEN
            | StatusCode::NOT_ACCEPTABLE
            | StatusCode::NOT_IMPLEMENTED => !self.is_ours(),
            _ => false,
        }
    }
}
