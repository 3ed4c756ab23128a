//! Uploads by tus 1.0, with the extensions `creation` and `creation-with-upload`.
//!
//! A body is stored as it arrives, so a cut costs at most a second of it.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, LOCATION};
use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use tokio::time::{Instant, timeout_at};

use super::app::App;
use super::body::BodyReader;
use super::decoder::decode_if_due;
use super::failure::{Failure, bad_request};
use crate::common::FileId;
use crate::common::limits::FILE_BYTES;
use crate::protocol::{
    IDEMPOTENCY_HEADER, LEPTON_METADATA, Problem, ProblemCode, TUS_VERSION, UPLOADS_PATH,
};
use crate::server::Database;
use crate::server::records::uploads::{UploadProgress, not_found};

const RESUMABLE: &str = "tus-resumable";
const VERSIONS: &str = "tus-version";
const OFFSET: &str = "upload-offset";
const LENGTH: &str = "upload-length";
const METADATA: &str = "upload-metadata";
const BYTES_TYPE: &str = "application/offset+octet-stream";

/// Bytes are stored once this many have arrived,
const CHUNK_BYTES: usize = 128 << 10;
/// or once the first of them has waited this long.
const CHUNK_WAIT: Duration = Duration::from_secs(1);

/// What the head of a request about uploads asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TusRequest {
    Create { id: Option<FileId>, length: u64, with_bytes: bool, decodes_to: Option<FileId> },
    Offset { id: FileId },
    Append { id: FileId, offset: u64 },
}

impl TusRequest {
    /// Reads a request's method, path and headers, and nothing else.
    pub fn parse(method: &Method, path: &str, headers: &HeaderMap) -> Result<Self, Problem> {
        let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let number = |name: &str| {
            let digits = text(name)
                .filter(|text| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit()));
            // Digits fail to parse only by being too many.
            let number = digits.map(|digits| digits.parse().unwrap_or(u64::MAX));
            number.ok_or_else(|| bad_request(format!("{name} must be a whole number")))
        };
        if text(RESUMABLE) != Some(TUS_VERSION) {
            let message = format!("{RESUMABLE} must be {TUS_VERSION}");
            return Err(Problem::new(ProblemCode::UnsupportedTus, message));
        }
        let with_bytes = text(CONTENT_TYPE.as_str()) == Some(BYTES_TYPE);

        let id = |rest: &str| {
            rest.strip_prefix('/').and_then(|id| id.parse().ok()).ok_or_else(not_found)
        };
        match (method.as_str(), path.strip_prefix(UPLOADS_PATH).ok_or_else(not_found)?) {
            ("POST", "") => {
                let id = text(IDEMPOTENCY_HEADER).map(str::parse).transpose();
                let id = id.map_err(|_| bad_request("an upload's key must be a UUID"))?;
                let decodes_to = decodes_to(text(METADATA).unwrap_or_default())?;
                Ok(Self::Create { id, length: number(LENGTH)?, with_bytes, decodes_to })
            }
            // A caching proxy turns HEAD into GET.
            ("HEAD" | "GET", rest) => Ok(Self::Offset { id: id(rest)? }),
            ("PATCH", rest) if with_bytes => {
                Ok(Self::Append { id: id(rest)?, offset: number(OFFSET)? })
            }
            ("PATCH", _) => {
                let message = format!("the content type must be {BYTES_TYPE}");
                Err(Problem::new(ProblemCode::UnsupportedType, message))
            }
            _ => Err(not_found()),
        }
    }
}

/// The file that an upload with this metadata holds in Lepton, if it is such an upload.
fn decodes_to(metadata: &str) -> Result<Option<FileId>, Problem> {
    let mut pairs = metadata.split(',').filter_map(|pair| pair.trim().split_once(' '));
    let Some((_, value)) = pairs.find(|(key, _)| *key == LEPTON_METADATA) else { return Ok(None) };
    let text = BASE64_STANDARD.decode(value).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    let id = text.and_then(|text| text.parse().ok());
    id.map(Some).ok_or_else(|| bad_request("the metadata `lepton` must be a file's id"))
}

pub(super) async fn describe() -> impl IntoResponse {
    let fixed = [
        (RESUMABLE, TUS_VERSION),
        (VERSIONS, TUS_VERSION),
        ("tus-extension", "creation,creation-with-upload"),
    ];
    (StatusCode::NO_CONTENT, fixed, [("tus-max-size", FILE_BYTES)])
}

pub(super) async fn upload(State(app): State<Arc<App>>, request: Request) -> Response {
    let response = serve(&app, request).await.into_response();
    let versions =
        (response.status() == StatusCode::PRECONDITION_FAILED).then_some([(VERSIONS, TUS_VERSION)]);
    ([(RESUMABLE, TUS_VERSION), (CACHE_CONTROL.as_str(), "no-store")], versions, response)
        .into_response()
}

async fn serve(app: &Arc<App>, request: Request) -> Result<Response, Failure> {
    let asked = TusRequest::parse(request.method(), request.uri().path(), request.headers());
    let (headers, body_reader) = BodyReader::open(request, app.options.patience);
    let token = app.admit(&headers).await?;
    let bearer = token.clone();
    let decode = |id, progress| decode_if_due(app, token.clone(), id, progress);
    Ok(match asked? {
        TusRequest::Create { id, length, with_bytes, decodes_to } => {
            let id = id.unwrap_or_else(|| uuid::Uuid::new_v4().into());
            let create = app.writer.write(move |database, now| match decodes_to {
                Some(file) => database.create_coded_upload(now, &bearer, id, length, file),
                None => database.create_upload(now, &bearer, id, length),
            });
            let mut progress = create.await?;
            if with_bytes && progress.offset == 0 {
                progress = UploadWriter { app, token: token.clone(), id, progress }
                    .store_body(body_reader)
                    .await?;
            }
            decode(id, progress).await?;
            let location = [(LOCATION, format!("{UPLOADS_PATH}/{id}"))];
            (StatusCode::CREATED, location, [(OFFSET, progress.offset)]).into_response()
        }
        TusRequest::Offset { id } => {
            let progress = app
                .writer
                .read(move |database, now| database.upload_progress(now, &bearer, id))
                .await?;
            decode(id, progress).await?;
            [(OFFSET, progress.offset), (LENGTH, progress.length)].into_response()
        }
        TusRequest::Append { id, offset } => {
            // Adding nothing checks the offset, before the client has spent its link on the body.
            let check = app
                .writer
                .write(move |database, now| database.append_upload(now, &bearer, id, offset, &[]));
            let progress = UploadWriter { app, token: token.clone(), id, progress: check.await? }
                .store_body(body_reader)
                .await?;
            decode(id, progress).await?;
            (StatusCode::NO_CONTENT, [(OFFSET, progress.offset)]).into_response()
        }
    })
}

/// Stores one request's body.
struct UploadWriter<'a> {
    app: &'a App,
    token: Arc<str>,
    id: FileId,
    progress: UploadProgress,
}

impl UploadWriter<'_> {
    async fn store_body(mut self, mut body_reader: BodyReader) -> Result<UploadProgress, Problem> {
        if body_reader.declared > self.progress.length - self.progress.offset {
            return Err(bad_request("the body runs past the upload's length"));
        }
        loop {
            let Some(first) = body_reader.next().await? else {
                return Ok(self.progress);
            };
            let mut granted = self.app.upload_memory.take(first.len())?;
            let mut chunk = first.to_vec();
            let due = Instant::now() + CHUNK_WAIT;
            let mut ended = None;
            while ended.is_none() && chunk.len() < CHUNK_BYTES {
                match timeout_at(due, body_reader.next()).await {
                    Ok(Ok(Some(bytes))) => {
                        chunk.extend_from_slice(&bytes);
                        // With memory short, what has arrived is stored without waiting for more.
                        let Ok(more) = self.app.upload_memory.take(bytes.len()) else { break };
                        granted.merge(more);
                    }
                    Ok(end) => ended = Some(end),
                    Err(_due) => break,
                }
            }
            self.store(chunk).await?;
            if let Some(end) = ended {
                return end.map(|_| self.progress);
            }
        }
    }

    async fn store(&mut self, chunk: Vec<u8>) -> Result<(), Problem> {
        let token = self.token.clone();
        let id = self.id;
        let offset = self.progress.offset;
        let append = move |database: &mut Database, now: &_| {
            database.append_upload(now, &token, id, offset, &chunk)
        };
        self.progress = self.app.writer.write(append).await?;
        self.app.metrics.count_upload(self.progress.offset - offset);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn length_in(text: &'static str) -> Result<u64, ProblemCode> {
        let mut headers = HeaderMap::new();
        headers.insert(RESUMABLE, TUS_VERSION.parse().unwrap());
        headers.insert(LENGTH, text.parse().unwrap());
        match TusRequest::parse(&Method::POST, UPLOADS_PATH, &headers) {
            Ok(TusRequest::Create { length, .. }) => Ok(length),
            other => Err(other.unwrap_err().code),
        }
    }

    #[test]
    fn a_length_is_digits_and_nothing_else() {
        assert_eq!(length_in("0042"), Ok(42));
        assert_eq!(length_in("99999999999999999999999"), Ok(u64::MAX));
        for text in ["", "-1", "+1", "1.0", "1e3", "0x10", "1, 1"] {
            assert_eq!(length_in(text), Err(ProblemCode::BadRequest), "{text}");
        }
    }
}
