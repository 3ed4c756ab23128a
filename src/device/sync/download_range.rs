//! Fetching one range of a file over HTTP.

use std::ops::Range;

use reqwest::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_RANGE, RANGE};
use reqwest::{Method, StatusCode};

use super::call::{Answer, GARBLED, Outcome};
use super::failure_cause;
use super::http::{Connection, exchange};
use super::size_and_timeout::Deadline;
use crate::common::FileId;
use crate::protocol::{FILES_PATH, Secret};

/// The answer may be the whole file, since a proxy may drop the `Range` header.
pub(super) async fn fetch(
    connection: &Connection,
    token: &Secret,
    file: FileId,
    range: Range<u64>,
    deadline: Deadline,
) -> Outcome {
    let request = connection
        .request(Method::GET, &format!("{FILES_PATH}/{file}"), Some(token))
        .header(RANGE, format!("bytes={}-{}", range.start, range.end - 1))
        .header(ACCEPT_ENCODING, "identity")
        .header(CACHE_CONTROL, "no-store");
    let reply = exchange(request, Vec::new(), deadline).await?;
    let start = match reply.status {
        StatusCode::OK if reply.is_ours() => 0,
        StatusCode::PARTIAL_CONTENT if reply.is_ours() => {
            reply.header(CONTENT_RANGE).and_then(first_byte).ok_or(GARBLED)?
        }
        _ => return Err(failure_cause::refusal(&reply).failure),
    };
    Ok(Answer::Downloaded { start, bytes: reply.body })
}

/// Reads the start of `bytes 100-199/5000`.
fn first_byte(content_range: &str) -> Option<u64> {
    content_range.strip_prefix("bytes ")?.split_once('-')?.0.parse().ok()
}
