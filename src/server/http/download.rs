//! `GET /files/{id}`: a file, or one range of it.
//!
//! A reply is read a piece at a time as the client takes it, so it holds little memory, and the
//! client's right to the file is checked again for each piece.

use std::ops::Range;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{
    ACCEPT_RANGES, CACHE_CONTROL, CONTENT_LENGTH, CONTENT_RANGE, CONTENT_TYPE, RANGE,
    X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};

use super::app::App;
use super::body::BodyReader;
use super::failure::Failure;
use crate::common::FileId;
use crate::protocol::{FILES_PATH, Problem};
use crate::server::sync::download::{FilePart, no_such_file};

const PIECE_BYTES: u64 = 256 << 10;

pub(super) async fn download(State(app): State<Arc<App>>, request: Request) -> Response {
    // `no-transform` keeps a mobile operator's proxy from recompressing a picture.
    ([(CACHE_CONTROL, "no-store, no-transform")], serve(app, request).await).into_response()
}

async fn serve(app: Arc<App>, request: Request) -> Result<Response, Failure> {
    let name = request.uri().path().strip_prefix(FILES_PATH).unwrap_or_default();
    let id = name.trim_start_matches('/').parse();
    let (headers, _) = BodyReader::open(request, app.options.patience);
    let token = app.admit(&headers).await?;
    let source = Source { app, token, id: id.map_err(|_| no_such_file())? };

    let asked = asked_range(&headers);
    let wanted = asked.clone().unwrap_or(0..u64::MAX);
    let FilePart { length, bytes } = source.clone().read_piece(wanted.clone()).await?;
    if wanted.start >= length {
        let range = [(CONTENT_RANGE, format!("bytes */{length}"))];
        return Ok((StatusCode::RANGE_NOT_SATISFIABLE, range).into_response());
    }
    let Range { start, end } = wanted.start..wanted.end.min(length);
    let later_starts = (start..end).step_by(PIECE_BYTES as usize).skip(1);
    let later_pieces = stream::iter(later_starts).then(move |start| {
        let piece = source.clone().read_piece(start..end);
        async { piece.await.map(|piece| piece.bytes) }
    });
    let body = Body::from_stream(stream::iter([Ok(bytes)]).chain(later_pieces));

    let status = if asked.is_some() { StatusCode::PARTIAL_CONTENT } else { StatusCode::OK };
    let range = asked.map(|_| [(CONTENT_RANGE, format!("bytes {start}-{}/{length}", end - 1))]);
    let fixed = [
        (CONTENT_TYPE, "application/octet-stream"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (ACCEPT_RANGES, "bytes"),
    ];
    Ok((status, fixed, range, [(CONTENT_LENGTH, end - start)], body).into_response())
}

/// One file, as one client may read it.
#[derive(Clone)]
struct Source {
    app: Arc<App>,
    token: Arc<str>,
    id: FileId,
}

impl Source {
    /// Reads the first piece of `range`.
    async fn read_piece(self, range: Range<u64>) -> Result<FilePart, Problem> {
        let Self { app, token, id } = self;
        let piece = range.start..range.end.min(range.start.saturating_add(PIECE_BYTES));
        app.writer
            .read(move |database, now| database.download(now, &token, id, piece.clone()))
            .await
    }
}

/// Reads `bytes=A-B` or `bytes=A-`. HTTP lets a server ignore any other form.
fn asked_range(headers: &HeaderMap) -> Option<Range<u64>> {
    let (first, last) =
        headers.get(RANGE)?.to_str().ok()?.strip_prefix("bytes=")?.split_once('-')?;
    let first: u64 = first.parse().ok()?;
    let last = if last.is_empty() { u64::MAX } else { last.parse().ok()? };
    (first <= last).then(|| first..last.saturating_add(1))
}
