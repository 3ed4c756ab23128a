//! The client's side of tus 1.0: the core, `creation` and `creation-with-upload`.

use base64::prelude::{BASE64_STANDARD, Engine};
use reqwest::header::{CONTENT_TYPE, LOCATION};
use reqwest::{Method, RequestBuilder, StatusCode};

use super::call::{Answer, Failure, GARBLED, Outcome};
use super::failure_cause;
use super::http::Connection;
use super::pacing::PacedSender;
use super::response::Response;
use super::size_and_timeout::Deadline;
use crate::common::FileId;
use crate::outbox::graph::Priority;
use crate::protocol::{IDEMPOTENCY_HEADER, LEPTON_METADATA, Secret, TUS_VERSION, UPLOADS_PATH};

const RESUMABLE: &str = "tus-resumable";
const OFFSET: &str = "upload-offset";

pub(super) struct Uploads<'a> {
    pub(super) sender: &'a PacedSender,
    pub(super) token: &'a Secret,
    pub(super) deadline: Deadline,
    pub(super) priority: Priority,
}

impl Uploads<'_> {
    pub(super) async fn create(
        &self,
        file: FileId,
        length: u64,
        decodes_to: Option<FileId>,
        bytes: Vec<u8>,
    ) -> Outcome {
        let headers = |request| {
            let request = writing(request, file).header("upload-length", length);
            let Some(original) = decodes_to else { return request };
            let value = BASE64_STANDARD.encode(original.to_string());
            request.header("upload-metadata", format!("{LEPTON_METADATA} {value}"))
        };
        let reply = self.send(Method::POST, UPLOADS_PATH, headers, bytes).await?;
        // Only the upload's name is taken from `Location`, so it cannot lead the token elsewhere.
        let name = reply.header(LOCATION).and_then(|url| url.rsplit('/').next());
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        let upload = name.filter(|name| !name.is_empty() && name.chars().all(is_plain));
        // A server without `creation-with-upload` has ignored the bytes.
        Ok(Answer::Uploaded {
            upload: upload.ok_or(GARBLED)?.into(),
            offset: offset(&reply).unwrap_or(0),
        })
    }

    pub(super) async fn locate(&self, upload: String) -> Outcome {
        let path = format!("{UPLOADS_PATH}/{upload}");
        let reply = self.send(Method::HEAD, &path, |request| request, Vec::new()).await?;
        Ok(Answer::Uploaded { upload, offset: offset(&reply).ok_or(GARBLED)? })
    }

    pub(super) async fn append(
        &self,
        file: FileId,
        upload: String,
        from: u64,
        bytes: Vec<u8>,
    ) -> Outcome {
        let path = format!("{UPLOADS_PATH}/{upload}");
        let headers = |request| writing(request, file).header(OFFSET, from);
        let reply = self.send(Method::PATCH, &path, headers, bytes).await?;
        Ok(Answer::Uploaded { upload, offset: offset(&reply).ok_or(GARBLED)? })
    }

    async fn send(
        &self,
        method: Method,
        path: &str,
        headers: impl FnOnce(RequestBuilder) -> RequestBuilder,
        bytes: Vec<u8>,
    ) -> Result<Response, Failure> {
        let request = |connection: &Connection| {
            headers(connection.request(method, path, Some(self.token)))
                .header(RESUMABLE, TUS_VERSION)
        };
        let reply = self.sender.exchange(request, bytes, self.priority, self.deadline).await?;
        let speaks_tus = reply.headers.contains_key(RESUMABLE) || reply.is_ours();
        match reply.status {
            status if speaks_tus && status.is_success() => Ok(reply),
            StatusCode::NOT_FOUND | StatusCode::GONE if speaks_tus => Err(Failure::NotFound),
            StatusCode::CONFLICT if speaks_tus => Err(Failure::WrongOffset),
            _ => Err(failure_cause::refusal(&reply).failure),
        }
    }
}

fn writing(request: RequestBuilder, file: FileId) -> RequestBuilder {
    request
        .header(IDEMPOTENCY_HEADER, file.to_string())
        .header(CONTENT_TYPE, "application/offset+octet-stream")
}

fn offset(reply: &Response) -> Option<u64> {
    reply.header(OFFSET)?.parse().ok()
}
