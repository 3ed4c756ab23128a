//! The sync route. Decoding and encoding happen here, off the thread that writes.

use std::sync::Arc;
use std::thread;

use axum::extract::{Request, State};
use axum::http::header::{ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::{IntoResponse, Response};
use tokio::sync::OwnedSemaphorePermit;
use tokio::task::spawn_blocking;

use super::app::App;
use super::body::{BodyReader, too_large};
use super::budget::MemoryBudget;
use super::failure::{Failure, bad_request, internal};
use crate::common::Now;
use crate::protocol::limits::REQUEST_BYTES;
use crate::protocol::{
    Changes, Coding, DecodeError, Problem, ProblemCode, SyncReply, first_release,
};
use crate::server::Database;
use crate::server::records::arrival::Extent;
use crate::server::sync::batch::{Batch, REQUEST_VALUES};

/// The most memory that a JSON value takes once it is parsed.
const VALUE_BYTES: usize = 350;
/// The page that a device gets while many long ones are being compressed.
const MODEST_PAGE: usize = 100;
/// A longer reply takes over a tenth of a second to compress, and is several blocks in any case.
const HALVED_FROM_BYTES: usize = 1_400_000;

pub(super) async fn sync(
    State(app): State<Arc<App>>,
    request: Request,
) -> Result<Response, Failure> {
    let (headers, mut body_reader) = BodyReader::open(request, app.options.patience);
    let token = app.admit(&headers).await?;
    let coding = request_coding(&headers)?;
    let (body, held) = body_reader.collect(REQUEST_BYTES, &app.sync_memory).await?;

    let shared = app.clone();
    let read = spawn_blocking(move || read(coding, &body, &shared.sync_memory));
    let (mut batch, parsed) = read.await.map_err(internal)??;
    drop(held);

    // This reply will have the commands' effects, which a held request would only send again.
    if !batch.arrivals.is_empty() && batch.cursor.is_some() {
        app.held.end(&token);
    }
    let only_reads =
        batch.arrivals.is_empty() && batch.seen.is_empty() && batch.recovery_code.is_none();
    let long_pages = app.long_pages.clone();
    let exchange = move |database: &mut Database, now: &Now| {
        let slot = long_pages.clone().try_acquire_owned().ok();
        if slot.is_none() {
            batch.limit = batch.limit.min(MODEST_PAGE);
        }
        let reply = database.sync_batch(now, &token, &batch)?;
        Ok((slot.filter(|_| is_long(&reply.changes)), reply))
    };
    let (slot, reply) = if only_reads {
        app.writer.read(exchange).await
    } else {
        app.writer.write(exchange).await
    }?;
    drop(parsed);
    app.metrics.count_receipts(&reply);

    let encode = spawn_blocking(move || {
        let response = encode(&reply, &headers);
        drop(slot);
        response
    });
    Ok(encode.await.map_err(internal)??)
}

fn request_coding(headers: &HeaderMap) -> Result<Coding, Problem> {
    let Some(name) = headers.get(CONTENT_ENCODING) else {
        return Ok(Coding::Identity);
    };
    let unsupported = || {
        Problem::new(
            ProblemCode::UnsupportedType,
            format!("the coding must be one of {}", Coding::ALL),
        )
    };
    name.to_str().ok().and_then(|name| name.parse().ok()).ok_or_else(unsupported)
}

/// Parses a body, having first reserved the memory that this will take.
fn read(
    coding: Coding,
    body: &[u8],
    budget: &MemoryBudget,
) -> Result<(Batch, OwnedSemaphorePermit), Problem> {
    let json = coding.decode(body, REQUEST_BYTES).map_err(|error| match error {
        DecodeError::TooLarge(limit) => too_large(limit),
        DecodeError::Corrupt(_) => bad_request(error),
    })?;
    let values = Extent::of(&json).values;
    if values > REQUEST_VALUES {
        let message = format!("a request holds at most {REQUEST_VALUES} values");
        return Err(Problem::new(ProblemCode::TooLarge, message));
    }
    let reserved = budget.take(2 * json.len() + VALUE_BYTES * values)?;
    Ok((Batch::read(serde_json::from_slice(&json).map_err(bad_request)?)?, reserved))
}

fn is_long(changes: &Changes) -> bool {
    changes.jobs.len() + changes.contacts.len() + changes.parts.len() > MODEST_PAGE
}

pub(super) fn encode(reply: &SyncReply, request: &HeaderMap) -> Result<Response, Problem> {
    let accepted = request.get(ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    let accepted = accepted.unwrap_or_default();
    first_release::check_readable(reply, accepted)?;
    let json = serde_json::to_vec(reply).map_err(internal)?;
    let coding = Coding::choose(json.len(), accepted);
    let body = compress(coding, json)?;
    let mut response = ([(CONTENT_TYPE, "application/json")], body).into_response();
    if coding != Coding::Identity {
        response.headers_mut().insert(CONTENT_ENCODING, HeaderValue::from_static(coding.into()));
    }
    Ok(response)
}

/// The two halves of a long reply are compressed at once. Streams of bzip2 can simply be joined.
fn compress(coding: Coding, mut json: Vec<u8>) -> Result<Vec<u8>, Problem> {
    if coding != Coding::Bzip2 || json.len() < HALVED_FROM_BYTES {
        return coding.encode(json).map_err(internal);
    }
    let second = json.split_off(json.len() / 2);
    let second = thread::Builder::new().spawn(move || coding.encode(second)).map_err(internal)?;
    let first = coding.encode(json).map_err(internal)?;
    let second = second.join().map_err(|_| internal("a panic"))?.map_err(internal)?;
    Ok([first, second].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_that_is_compressed_in_halves_decodes_as_one() {
        let numbers = (0..HALVED_FROM_BYTES / 4).map(|number| number.to_string());
        let json = String::from_iter(numbers).into_bytes();
        assert!(json.len() > HALVED_FROM_BYTES);
        let body = compress(Coding::Bzip2, json.clone()).unwrap();
        assert!(Coding::Bzip2.decode(&body, json.len()).unwrap() == json);
    }
}
