//! Sends webhooks, signed as Standard Webhooks says.
//!
//! Each address gets its messages one at a time and in order, and a slow one holds up no other.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use reqwest::Client;
use reqwest::header::CONTENT_TYPE;
use ring::hmac;
use rustls::{ClientConfig, RootCertStore};
use serde_json::json;
use tokio::sync::Notify;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::app::App;
use crate::common::{Digest, Now};
use crate::server::Database;
use crate::server::admin::changes::Change;
use crate::server::admin::webhooks::{SECRET_PREFIX, WebhookBatch, WebhookFailure};

/// The office's commands run as other processes, so changes are found by looking.
const LOOK_EVERY: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_secs(15);

/// What the tasks that send share.
#[derive(Default)]
struct Sender {
    /// Made when it is first needed, since reading the system's certificates takes a while.
    client: OnceLock<Option<Client>>,
    batch_ended: Notify,
}

pub(super) async fn keep_sending(app: Arc<App>) -> Infallible {
    let sender = Arc::new(Sender::default());
    let mut sending = HashMap::<String, JoinHandle<()>>::new();
    loop {
        // Running out of time only means that it is time to look again.
        let _ = timeout(LOOK_EVERY, sender.batch_ended.notified()).await;
        sending.retain(|_, task| !task.is_finished());
        let busy = Vec::from_iter(sending.keys().cloned());
        match app.office.run(move |database| database.due_webhooks(&Now::read(), &busy)).await {
            Ok(Ok(batches)) => {
                for batch in batches {
                    let url = batch.url.clone();
                    sending
                        .insert(url, tokio::spawn(send_batch(app.clone(), sender.clone(), batch)));
                }
            }
            Ok(Err(error)) => {
                tracing::error!(%error, "the webhooks cannot be read");
                sleep(PATIENCE).await;
            }
            // The pool has logged why.
            Err(_) => sleep(PATIENCE).await,
        }
    }
}

async fn send_batch(app: Arc<App>, sender: Arc<Sender>, batch: WebhookBatch) {
    let mut taken = None;
    let mut failure = None;
    for change in &batch.changes {
        failure = sender.send(&batch, change).await.err();
        if failure.is_some() {
            break;
        }
        taken = Some(change.seq);
    }
    let note = move |database: &mut Database| {
        database.note_webhook_attempt(&Now::read(), &batch.url, taken, failure)
    };
    match app.office.run(note).await {
        Ok(Ok(())) => sender.batch_ended.notify_one(),
        // The batch will be sent again, which must not happen in a tight loop.
        Ok(Err(_)) | Err(_) => sleep(PATIENCE).await,
    }
}

impl Sender {
    async fn send(&self, batch: &WebhookBatch, change: &Change) -> Result<(), WebhookFailure> {
        let client = self.client.get_or_init(new_client).as_ref();
        let body = json!({
            "type": format!("{}.changed", change.kind),
            "timestamp": change.at,
            "data": change.record,
        })
        .to_string();
        // It is the same for each attempt. A restore may reuse a seq, but not with this body.
        let id =
            format!("msg_{}", hex::encode(&Digest::of(format!("{} {body}", change.seq)).0[..16]));
        let timestamp = Now::read().time().0.as_second();
        let request = client
            .ok_or(WebhookFailure::NoConnection)?
            .post(&batch.url)
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-signature", signature(&batch.secret.0, &id, timestamp, &body))
            .header("webhook-id", id)
            .header("webhook-timestamp", timestamp);
        match request.body(body).send().await {
            Ok(reply) if reply.status().is_success() => Ok(()),
            Ok(reply) => Err(WebhookFailure::Status(reply.status().as_u16())),
            Err(error) if error.is_connect() => Err(WebhookFailure::NoConnection),
            Err(_) => Err(WebhookFailure::NoAnswer),
        }
    }
}

fn signature(secret: &str, id: &str, timestamp: i64, body: &str) -> String {
    let key = BASE64_STANDARD.decode(secret.trim_start_matches(SECRET_PREFIX)).unwrap_or_default();
    let key = hmac::Key::new(hmac::HMAC_SHA256, &key);
    format!(
        "v1,{}",
        BASE64_STANDARD.encode(hmac::sign(&key, format!("{id}.{timestamp}.{body}").as_bytes()))
    )
}

/// A message goes to the address that the admin gave and no other: by no redirect, and no proxy.
fn new_client() -> Option<Client> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[expect(deprecated, reason = "it is the provider that the program is built with")]
    let provider = rustls::crypto::ring::default_provider();
    let tls =
        ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions();
    let client = Client::builder()
        .tls_backend_preconfigured(tls.ok()?.with_root_certificates(roots).with_no_client_auth())
        .redirect(reqwest::redirect::Policy::none())
        .no_proxy()
        .timeout(PATIENCE)
        .build();
    client.inspect_err(|error| tracing::error!(%error, "webhooks cannot be sent")).ok()
}
