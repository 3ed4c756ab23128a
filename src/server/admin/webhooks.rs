//! Addresses that are told of every change, and how far each has been told.
//!
//! There is no queue of messages. A webhook has a place in the order of changes, which moves on only
//! when its address has taken one, so nothing is lost to an outage or a restart of either end.

use std::fmt;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use rusqlite::params;
use serde::{Deserialize, Serialize};
use url::Url;

use super::changes::{self, Change};
use super::loopback::is_loopback;
use crate::common::{Now, Wait};
use crate::db::{Json, one, rows, run};
use crate::language::{Phrase, ToPhrase, phrase};
use crate::protocol::Secret;
use crate::server::records::record_changes;
use crate::server::storage::database::present;
use crate::server::storage::secret::ServerSecret;
use crate::server::{Database, Error};

/// What a signing secret begins with, as Standard Webhooks has it.
pub(in crate::server) const SECRET_PREFIX: &str = "whsec_";
const MOST_WEBHOOKS: usize = 20;
const URL_BYTES: usize = 2_000;
/// The changes that are read for one address at a time.
const BATCH: usize = 25;
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_hours(1);

/// A webhook, without its secret.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct WebhookSummary {
    pub url: String,
    /// The changes that it has yet to take.
    pub waiting: usize,
    /// Why the last attempt failed, if it did.
    pub failure: Option<WebhookFailure>,
}

/// Why an address did not take a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WebhookFailure {
    Status(u16),
    NoConnection,
    NoAnswer,
}

impl ToPhrase for WebhookFailure {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Status(status) => phrase!("office-webhook-status", status),
            Self::NoConnection => phrase!("office-webhook-unreachable"),
            Self::NoAnswer => phrase!("office-webhook-silent"),
        }
    }
}

impl fmt::Display for WebhookFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_phrase().fmt(f)
    }
}

/// What is to be sent to one address now.
#[derive(Debug)]
pub(in crate::server) struct WebhookBatch {
    pub(in crate::server) url: String,
    pub(in crate::server) secret: Secret,
    pub(in crate::server) changes: Vec<Change>,
}

impl Database {
    /// Tells an address of every change from now on. Gives the secret that signs its messages.
    pub fn add_webhook(&mut self, now: &Now, url: &str) -> Result<Secret, Error> {
        let url = checked_url(url)?;
        let secret =
            format!("{SECRET_PREFIX}{}", BASE64_STANDARD.encode(ServerSecret::random()?.0));
        if self.webhooks()?.len() >= MOST_WEBHOOKS {
            return Err(Error::Refused(phrase!("office-too-many-webhooks", most = MOST_WEBHOOKS)));
        }
        self.write(now, |tx| {
            let sql = "INSERT INTO webhooks (url, secret, delivered) VALUES (?, ?, ?)
                       ON CONFLICT DO NOTHING";
            if run(tx, sql, params![url.as_str(), secret, record_changes::latest(tx)?])? == 0 {
                return Err(Error::Refused(phrase!("office-webhook-exists")));
            }
            tx.next_seq()?;
            Ok(Secret(secret.clone()))
        })
    }

    pub fn remove_webhook(&mut self, now: &Now, url: &str) -> Result<(), Error> {
        let stored = Url::parse(url.trim()).map_or_else(|_| url.to_owned(), String::from);
        self.write(now, |tx| {
            if run(tx, "DELETE FROM webhooks WHERE url = ?", [&stored])? == 0 {
                return Err(Error::unknown(phrase!("office-a-webhook"), url));
            }
            tx.next_seq()?;
            Ok(())
        })
    }

    pub fn webhooks(&self) -> Result<Vec<WebhookSummary>, Error> {
        let sql = "SELECT url, failure,
                       (SELECT count(*) FROM record_changes WHERE seq > delivered) AS waiting
                   FROM webhooks ORDER BY url";
        Ok(rows(&self.db, sql, [], |row| {
            Ok(WebhookSummary {
                url: row.get("url")?,
                waiting: row.get("waiting")?,
                failure: Json::maybe(row, "failure")?,
            })
        })?)
    }

    /// The next changes for each address that has any and is not pausing, but for those in `busy`.
    pub(in crate::server) fn due_webhooks(
        &self,
        now: &Now,
        busy: &[String],
    ) -> Result<Vec<WebhookBatch>, Error> {
        self.read(|db| {
            let sql = "SELECT url, secret, delivered, pause FROM webhooks
                       WHERE delivered < (SELECT max(seq) FROM record_changes)";
            let batches = rows(db, sql, [], |row| {
                let url = row.get("url")?;
                let pause: Option<Wait> = Json::maybe(row, "pause")?;
                if busy.contains(&url) || pause.and_then(|it| it.remaining(now.time())).is_some() {
                    return Ok(None);
                }
                let changes = changes::after(db, row.get("delivered")?, BATCH)?;
                Ok(Some(WebhookBatch { url, secret: Secret(row.get("secret")?), changes }))
            })?;
            Ok(batches.into_iter().flatten().collect())
        })
    }

    /// Notes the last change that an address took, and the failure that came after it.
    pub(in crate::server) fn note_webhook_attempt(
        &mut self,
        now: &Now,
        url: &str,
        taken: Option<i64>,
        failure: Option<WebhookFailure>,
    ) -> Result<(), Error> {
        self.write(now, |tx| {
            if let Some(seq) = taken {
                let sql = "UPDATE webhooks
                           SET delivered = max(delivered, ?), failures = 0, failure = NULL,
                               pause = NULL
                           WHERE url = ?";
                run(tx, sql, params![seq, url])?;
            }
            let Some(failure) = failure else { return Ok(()) };
            let sql = "SELECT coalesce(max(failures), 0) AS failures FROM webhooks WHERE url = ?";
            let earlier: u32 = present(one(tx, sql, [url], |row| row.get("failures"))?)?;
            let pause =
                FIRST_PAUSE.saturating_mul(2_u32.saturating_pow(earlier)).min(LONGEST_PAUSE);
            let pause = Wait::new(now.time(), pause / 2 + now.jitter(pause / 2));
            let sql = "UPDATE webhooks SET failures = failures + 1, failure = ?, pause = ?
                       WHERE url = ?";
            run(tx, sql, params![Json(failure), Json(pause), url])?;
            Ok(())
        })
    }
}

/// Messages hold customers' data, so they leave this machine only over TLS.
fn checked_url(text: &str) -> Result<Url, Error> {
    let url = Url::parse(text.trim()).ok().filter(|url| url.as_str().len() <= URL_BYTES);
    let is_this_machine = |url: &Url| url.host().is_some_and(|host| is_loopback(&host));
    url.filter(|url| url.scheme() == "https" || url.scheme() == "http" && is_this_machine(url))
        .ok_or_else(|| Error::Refused(phrase!("office-webhook-needs-https")))
}
