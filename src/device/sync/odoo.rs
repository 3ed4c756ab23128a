//! The office's calls to Odoo, through its JSON-2 API.
//!
//! The office's key is used under the same rules of transport as a device's token, and is stored
//! nowhere.

use std::time::Duration;

use reqwest::header::CONTENT_TYPE;
use reqwest::{Method, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use thiserror::Error;

use super::call::Failure;
use super::http::{Connection, exchange};
use super::size_and_timeout::Deadline;
use super::{address, enrol_reopen_error};
use crate::common::FormId;
use crate::forms::Form;
use crate::outbox::LinkError;
use crate::protocol::limits::REPLY_BYTES;
use crate::protocol::{Secret, bundle};

/// Odoo ends a request that has run for this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// An Odoo, and the right to act in it.
pub struct Odoo {
    connection: Connection,
    database: Option<String>,
    key: Secret,
}

/// Why a call to Odoo failed.
#[derive(Debug, Error)]
pub enum OdooError {
    #[error(transparent)]
    Address(#[from] enrol_reopen_error::Error),
    #[error(transparent)]
    Encoding(#[from] serde_json::Error),
    #[error(transparent)]
    Bundle(#[from] bundle::Error),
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

impl From<Failure> for OdooError {
    fn from(failure: Failure) -> Self {
        Self::Unreachable(failure.link_error())
    }
}

#[derive(Deserialize)]
struct Fault {
    message: String,
}

#[derive(Deserialize)]
struct Published {
    id: FormId,
}

impl Odoo {
    /// `database` is needed where one address serves several. `authority` is a company's own
    /// certificate authority, in PEM.
    pub fn new(
        url: &str,
        database: Option<String>,
        authority: Option<String>,
        key: Secret,
    ) -> Result<Self, OdooError> {
        let connection = Connection::new(&address::endpoint(url, authority)?)?;
        Ok(Self { connection, database, key })
    }

    /// Makes the form the current version of its name, and the form of the named order template.
    /// Doing it again changes nothing.
    pub async fn publish(&self, form: &Form, template: Option<&str>) -> Result<(), OdooError> {
        // As text, so that Odoo keeps the very bytes that were compiled.
        let arguments = json!({"definition": serde_json::to_string(form)?, "template": template});
        let Published { id } = self.call("jobsheet.form/publish", &arguments).await?;
        if id == form.id { Ok(()) } else { Err(OdooError::Stranger(StatusCode::OK)) }
    }

    /// `method` is a model's name, a slash, and the name of one of its methods.
    pub(super) async fn call<T: DeserializeOwned>(
        &self,
        method: &str,
        arguments: &Value,
    ) -> Result<T, OdooError> {
        let mut request = self
            .connection
            .request(Method::POST, &format!("/json/2/{method}"), Some(&self.key))
            .header(CONTENT_TYPE, "application/json");
        if let Some(database) = &self.database {
            request = request.header("x-odoo-database", database);
        }
        let mut deadline = Deadline::default();
        deadline.patience = PATIENCE;
        let reply = exchange(request, arguments.to_string().into(), deadline).await?;
        if reply.status == StatusCode::OK {
            return reply.json(REPLY_BYTES).ok_or(OdooError::Stranger(reply.status));
        }
        Err(match (reply.status, reply.json(REPLY_BYTES)) {
            (StatusCode::UNAUTHORIZED, Some(_)) => OdooError::Key,
            (StatusCode::NOT_FOUND, _) => OdooError::NoAddon,
            (_, Some(Fault { message })) => OdooError::Refused(message),
            (status, None) => OdooError::Stranger(status),
        })
    }
}
