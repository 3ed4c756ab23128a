//! Publishing a form to Odoo, through its JSON-2 API.
//!
//! This is the office's call. Its key is used for one request, under the same rules of transport
//! as a device's token, and is stored nowhere.

use reqwest::header::CONTENT_TYPE;
use reqwest::{Method, StatusCode};
use serde::Deserialize;
use serde_json::json;
use thiserror::Error;

use super::call::Failure;
use super::http::{Connection, exchange};
use super::size_and_timeout::Deadline;
use super::{address, enrol_reopen_error};
use crate::common::FormId;
use crate::forms::Form;
use crate::outbox::LinkError;
use crate::protocol::Secret;
use crate::protocol::limits::REPLY_BYTES;

const PUBLISH_PATH: &str = "/json/2/jobsheet.form/publish";

/// An Odoo, and the right to act in it.
#[derive(Debug)]
pub struct Odoo {
    pub url: String,
    /// Needed where one address serves several.
    pub database: Option<String>,
    /// A company's own certificate authority, in PEM.
    pub authority: Option<String>,
    pub key: Secret,
}

/// Why a form was not published.
#[derive(Debug, Error)]
pub enum PublishError {
    #[error(transparent)]
    Address(#[from] enrol_reopen_error::Error),
    #[error(transparent)]
    Encoding(#[from] serde_json::Error),
    #[error("cannot reach Odoo: {}", .0.label())]
    Unreachable(LinkError),
    #[error("Odoo does not know this API key, or it has expired")]
    Key,
    #[error("no Odoo database with the jobsheet addon answers there; with several, name one")]
    NoAddon,
    #[error("Odoo refused: {0}")]
    Refused(String),
    #[error("the answer ({0}) is not Odoo's")]
    Stranger(StatusCode),
}

impl From<Failure> for PublishError {
    fn from(failure: Failure) -> Self {
        Self::Unreachable(failure.link_error())
    }
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Answer {
    Published { id: FormId },
    Fault { message: String },
}

impl Odoo {
    /// Makes the form the current version of its name, and the form of the named order template.
    /// Doing it again changes nothing.
    pub async fn publish(self, form: &Form, template: Option<&str>) -> Result<(), PublishError> {
        let connection = Connection::new(&address::endpoint(&self.url, self.authority)?)?;
        let mut request = connection
            .request(Method::POST, PUBLISH_PATH, Some(&self.key))
            .header(CONTENT_TYPE, "application/json");
        if let Some(database) = self.database {
            request = request.header("x-odoo-database", database);
        }
        // As text, so that Odoo keeps the very bytes that were compiled.
        let body = json!({"definition": serde_json::to_string(form)?, "template": template});
        let reply = exchange(request, body.to_string().into(), Deadline::default()).await?;
        match (reply.status, reply.json(REPLY_BYTES)) {
            (StatusCode::OK, Some(Answer::Published { id })) if id == form.id => Ok(()),
            (StatusCode::UNAUTHORIZED, Some(_)) => Err(PublishError::Key),
            (StatusCode::NOT_FOUND, _) => Err(PublishError::NoAddon),
            (_, Some(Answer::Fault { message })) => Err(PublishError::Refused(message)),
            (status, _) => Err(PublishError::Stranger(status)),
        }
    }
}
