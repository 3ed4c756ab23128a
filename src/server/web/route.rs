//! One address of the office, and who may use it.

use axum::http::Method;

use super::reply::Reply;
use super::request::Request;
use crate::server::Error;
use crate::server::admin::users::Role;

pub(super) type Handler = fn(&mut Request<'_>) -> Result<Reply, Error>;

/// Who may use a route.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Anyone,
    /// A user who is signed in, with this role or a higher one.
    User(Role),
    /// Another system, with a token for the API.
    ApiToken,
}

/// A method and a path. A `{name}` in the path is given to the handler as a field.
#[derive(Debug)]
pub struct Route {
    pub method: Method,
    pub path: &'static str,
    pub access: Access,
    /// The largest file that its form may carry. With none, it takes no file.
    pub(in crate::server) upload_bytes: Option<u64>,
    /// Its form carries a password, so attempts at it are rationed.
    pub(in crate::server) takes_password: bool,
    pub(super) handler: Handler,
}

impl Route {
    /// A GET changes nothing.
    pub(super) const fn get(path: &'static str, access: Access, handler: Handler) -> Self {
        Self::new(Method::GET, path, access, handler)
    }

    pub(super) const fn post(path: &'static str, access: Access, handler: Handler) -> Self {
        Self::new(Method::POST, path, access, handler)
    }

    const fn new(method: Method, path: &'static str, access: Access, handler: Handler) -> Self {
        Self { method, path, access, upload_bytes: None, takes_password: false, handler }
    }

    pub(super) const fn with_upload(mut self, bytes: u64) -> Self {
        self.upload_bytes = Some(bytes);
        self
    }

    pub(super) const fn with_password(mut self) -> Self {
        self.takes_password = true;
        self
    }
}
