//! What a request is answered with, and the headers that keep users' text and files inert.

use std::io::Read;

use axum::http::header::{
    CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY,
    X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderName, StatusCode};

use crate::common::text::file_name;

/// A page runs our own script and no other, and loads nothing from elsewhere.
const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
/// Whatever a browser takes a file for, it runs nothing and does not count as our site.
const FILE_POLICY: &str = "default-src 'none'; frame-ancestors 'none'; sandbox";

/// A whole reply.
pub(in crate::server) struct Reply {
    pub(in crate::server) status: StatusCode,
    pub(in crate::server) headers: Vec<(HeaderName, String)>,
    pub(in crate::server) content: Content,
}

pub(in crate::server) enum Content {
    Bytes(Vec<u8>),
    /// Too large to hold in memory. It has this many bytes.
    Stream(Box<dyn Read + Send>, u64),
}

impl Reply {
    pub(super) fn new(media_type: &str, content: Content) -> Self {
        let headers = [
            (CONTENT_TYPE, media_type),
            (CONTENT_SECURITY_POLICY, PAGE_POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (REFERRER_POLICY, "same-origin"),
            (CACHE_CONTROL, "no-store"),
        ];
        let headers = headers.map(|(name, value)| (name, value.into())).into();
        Self { status: StatusCode::OK, headers, content }
    }

    pub(super) fn html(page: String) -> Self {
        Self::new("text/html; charset=utf-8", Content::Bytes(page.into()))
    }

    pub(super) fn json(value: &serde_json::Value) -> Self {
        Self::new("application/json", Content::Bytes(value.to_string().into()))
    }

    /// A picture for a page to show, or to open alone.
    pub(super) fn picture(name: &str, media_type: &str, content: Content) -> Self {
        Self::new(media_type, content)
            .with(CONTENT_SECURITY_POLICY, FILE_POLICY)
            .with(CONTENT_DISPOSITION, disposition("inline", name))
            .with(CACHE_CONTROL, "private, max-age=600")
    }

    /// A file for the browser to save.
    pub(super) fn download(name: &str, content: Content) -> Self {
        Self::new("application/octet-stream", content)
            .with(CONTENT_SECURITY_POLICY, FILE_POLICY)
            .with(CONTENT_DISPOSITION, disposition("attachment", name))
    }

    pub(super) fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    /// Sets a header, in the place of any that has its name.
    pub(super) fn with(mut self, name: HeaderName, value: impl Into<String>) -> Self {
        self.headers.retain(|(other, _)| *other != name);
        self.headers.push((name, value.into()));
        self
    }
}

fn disposition(kind: &str, name: &str) -> String {
    format!("{kind}; filename*=UTF-8''{}", url_part(&file_name(name)))
}

/// Text as one segment of a path, or one value of a query.
pub(super) fn url_part(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, URL_RESERVED).collect()
}

const URL_RESERVED: &percent_encoding::AsciiSet =
    &percent_encoding::NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
