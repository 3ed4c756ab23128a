//! The protocol over HTTP. Nothing here trusts a reply until it has shown itself to be ours.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use reqwest::header::{ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_TYPE};
use reqwest::{ClientBuilder, Method, RequestBuilder, StatusCode, Version};
use rustls::ClientConfig;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::call::{Failure, GARBLED};
use super::failure_cause::{self, FailedRequest};
use super::response::Response;
use super::route::Route;
use super::size_and_timeout::Deadline;
use super::tls;
use crate::device::store::Endpoint;
use crate::outbox::LinkError;
use crate::protocol::limits::{REPLY_BYTES, REUSE};
use crate::protocol::{
    Coding, ENROL_PATH, EnrolReply, EnrolRequest, HoldReply, HoldRequest, IDEMPOTENCY_HEADER,
    ReceivedReply, SYNC_PATH, Secret, SyncRequest, UPLOADS_PATH, VERSION, VERSION_HEADER,
    WAIT_PATH,
};

pub(super) const TIMED_OUT: Failure = Failure::Link(LinkError::TimedOut);

/// An idle connection is probed after this long. That keeps it in a NAT's table, and finds out
/// whether it has been dropped, for one probe in each held request.
const KEEPALIVE_AFTER: Duration = Duration::from_secs(21);
const KEEPALIVE_AGAIN: Duration = Duration::from_secs(3);

/// What all connections to one server share.
#[derive(Clone)]
pub(super) struct Connector {
    pub(super) endpoint: Arc<Endpoint>,
    /// Its clones share their sessions, so a new connection resumes an earlier one's.
    tls: ClientConfig,
    route: Arc<Mutex<Option<Route>>>,
}

impl Connector {
    pub(super) fn new(endpoint: &Endpoint) -> Result<Self, Failure> {
        let tls = tls::config(endpoint).map_err(|error| untrusted(&error))?;
        Ok(Self { endpoint: endpoint.clone().into(), tls, route: Arc::default() })
    }

    /// One that shares no socket with any other. It opens them as it needs them.
    pub(super) fn connection(&self) -> Result<Connection, Failure> {
        self.connection_with(|builder| builder)
    }

    pub(super) fn connection_with(
        &self,
        adjust: impl FnOnce(ClientBuilder) -> ClientBuilder,
    ) -> Result<Connection, Failure> {
        let mut builder = adjust(reqwest::Client::builder())
            .redirect(reqwest::redirect::Policy::none())
            .pool_idle_timeout(REUSE)
            .tcp_keepalive(KEEPALIVE_AFTER)
            .tcp_keepalive_interval(KEEPALIVE_AGAIN)
            .tls_backend_preconfigured(self.tls.clone());
        // Plain HTTP is for this machine alone, and must not be handed to a proxy.
        if !tls::is_used(&self.endpoint) {
            builder = builder.no_proxy();
        }
        Ok(Connection {
            http: builder.build().map_err(|error| untrusted(&error))?,
            endpoint: self.endpoint.clone(),
            strongest_coding: Arc::new(Coding::Bzip2.into()),
            route: self.route.clone(),
        })
    }

    /// Whether the last reply came by a way that a new connection would not take.
    pub(super) fn has_moved(&self) -> bool {
        self.route.lock().is_ok_and(|route| route.is_some_and(|route| !route.is_current()))
    }
}

fn untrusted(cause: &dyn std::error::Error) -> Failure {
    tracing::error!(%cause, "cannot set up TLS");
    Failure::Link(LinkError::Certificate)
}

/// The way to one server. A token goes nowhere else: redirects are never followed.
#[derive(Clone)]
pub(super) struct Connection {
    http: reqwest::Client,
    pub(super) endpoint: Arc<Endpoint>,
    /// The strongest coding that is not known to be refused on the way.
    strongest_coding: Arc<Mutex<Coding>>,
    route: Arc<Mutex<Option<Route>>>,
}

impl Connection {
    pub(super) fn new(endpoint: &Endpoint) -> Result<Self, Failure> {
        Connector::new(endpoint)?.connection()
    }

    pub(super) async fn enrol(&self, request: &EnrolRequest) -> Result<EnrolReply, FailedRequest> {
        let key = request.device_id.to_string();
        let json = serde_json::to_vec(request).or(Err(GARBLED))?;
        let post = self.post_json(ENROL_PATH, None, Some(&key));
        let response = exchange(post, json, Deadline::default()).await?;
        check(&response, Some(&key))?;
        Ok(response.json(REPLY_BYTES).ok_or(GARBLED)?)
    }

    pub(super) async fn sync(
        &self,
        token: &Secret,
        key: Option<String>,
        request: SyncRequest,
        deadline: Deadline,
    ) -> Result<ReceivedReply, FailedRequest> {
        let json = off_thread(move || serde_json::to_vec(&request).ok()).await?;
        let post = || self.post_json(SYNC_PATH, Some(token), key.as_deref());
        let response = self.exchange_compressed(post, json, deadline).await?;
        self.note_route(&response);
        check(&response, key.as_deref())?;
        Ok(read_reply(response).await?)
    }

    pub(super) async fn hold(
        &self,
        token: &Secret,
        request: &HoldRequest,
        mut deadline: Deadline,
    ) -> Result<HoldReply<ReceivedReply>, Failure> {
        deadline.patience += Duration::from_secs(request.seconds.into());
        let json = serde_json::to_vec(request).or(Err(GARBLED))?;
        let response =
            exchange(self.post_json(WAIT_PATH, Some(token), None), json, deadline).await?;
        check(&response, None).map_err(|failed| failed.failure)?;
        Ok(match response.status {
            StatusCode::NO_CONTENT => HoldReply::Nothing,
            StatusCode::RESET_CONTENT => HoldReply::AskNow,
            _ => HoldReply::Changes(read_reply(response).await?.into()),
        })
    }

    /// Asks for nothing, and takes any reply. The connection is then open for the next request.
    pub(super) async fn ping(&self, life: Duration) -> Result<(), Failure> {
        let request = self.request(Method::OPTIONS, UPLOADS_PATH, None);
        let response = timeout(life, request.send()).await.or(Err(TIMED_OUT))?;
        response.map(drop).map_err(broken)
    }

    /// Opens the connection for the next request, unless one is open. It sends nothing.
    async fn connect(&self, deadline: Deadline) -> Result<(), Failure> {
        // reqwest has no call for this. It connects before it finds that it cannot speak HTTP/2,
        // and then keeps the connection.
        let request = self.request(Method::OPTIONS, UPLOADS_PATH, None).version(Version::HTTP_2);
        match timeout(deadline.for_sending(0), request.send()).await.or(Err(TIMED_OUT))? {
            Err(error) if error.is_connect() => Err(broken(error)),
            _ => Ok(()),
        }
    }

    fn note_route(&self, response: &Response) {
        if let Some(current) = response.peer.and_then(Route::to)
            && let Ok(mut route) = self.route.lock()
        {
            *route = Some(current);
        }
    }

    /// Sends `json` in the best coding, and then in plainer ones for as long as it is refused.
    async fn exchange_compressed(
        &self,
        post: impl Fn() -> RequestBuilder,
        json: Vec<u8>,
        deadline: Deadline,
    ) -> Result<Response, Failure> {
        let strongest = self.strongest_coding.lock().map_or(Coding::Identity, |coding| *coding);
        let first = Coding::choose(json.len(), Coding::ALL).min(strongest);
        let mut coding = first;
        loop {
            let mut request = post();
            if coding != Coding::Identity {
                request = request.header(CONTENT_ENCODING, <&str>::from(coding));
            }
            let plain = json.clone();
            let encoding = off_thread(move || coding.encode(plain).ok());
            // Only bzip2 takes long enough for the handshakes to be worth making meanwhile.
            let body = if coding == Coding::Bzip2 {
                tokio::try_join!(encoding, self.connect(deadline))?.0
            } else {
                encoding.await?
            };
            let response = exchange(request, body, deadline).await?;
            if response.may_refuse_coding()
                && let Some(plainer) = coding.plainer()
            {
                coding = plainer;
                continue;
            }
            if coding != first
                && response.is_ours()
                && let Ok(mut strongest) = self.strongest_coding.lock()
            {
                tracing::info!(refused = ?first, taken = ?coding, "a coding is refused on the way");
                *strongest = coding;
            }
            return Ok(response);
        }
    }

    fn post_json(&self, path: &str, token: Option<&Secret>, key: Option<&str>) -> RequestBuilder {
        let request = self
            .request(Method::POST, path, token)
            .header(CONTENT_TYPE, "application/json")
            .header(ACCEPT_ENCODING, Coding::ALL);
        match key {
            Some(key) => request.header(IDEMPOTENCY_HEADER, key),
            None => request,
        }
    }

    pub(super) fn request(
        &self,
        method: Method,
        path: &str,
        token: Option<&Secret>,
    ) -> RequestBuilder {
        let request = self.http.request(method, format!("{}{path}", self.endpoint.url));
        let request = request.header(VERSION_HEADER, VERSION);
        match token {
            Some(Secret(token)) => request.bearer_auth(token),
            None => request,
        }
    }
}

async fn read_reply(response: Response) -> Result<ReceivedReply, Failure> {
    let read = move || {
        let received = ReceivedReply::read(&response.decoded(REPLY_BYTES)?);
        received.inspect_err(|fault| tracing::warn!(%fault, "a reply could not be read")).ok()
    };
    off_thread(read).await
}

/// An answer is a success from our server. It echoes any `key`, which a cache would not.
fn check(response: &Response, key: Option<&str>) -> Result<(), FailedRequest> {
    if !response.status.is_success() || !response.is_ours() {
        return Err(failure_cause::refusal(response));
    }
    if key.is_some() && response.header(IDEMPOTENCY_HEADER) != key {
        return Err(GARBLED.into());
    }
    Ok(())
}

/// Sends a request and reads its reply, which may take as long as it keeps coming.
pub(super) async fn exchange(
    request: RequestBuilder,
    body: Vec<u8>,
    deadline: Deadline,
) -> Result<Response, Failure> {
    let sending = timeout(deadline.for_sending(body.len()), request.body(body).send());
    read_response(sending.await.or(Err(TIMED_OUT))?.map_err(broken)?, deadline).await
}

pub(super) fn broken(error: reqwest::Error) -> Failure {
    Failure::Link(failure_cause::transport(&error))
}

pub(super) async fn read_response(
    mut response: reqwest::Response,
    deadline: Deadline,
) -> Result<Response, Failure> {
    let mut body = Vec::new();
    while let Some(chunk) =
        timeout(deadline.patience, response.chunk()).await.or(Err(TIMED_OUT))?.map_err(broken)?
    {
        body.extend_from_slice(&chunk);
        if body.len() > REPLY_BYTES {
            return Err(GARBLED);
        }
    }
    let headers = std::mem::take(response.headers_mut());
    Ok(Response { peer: response.remote_addr(), status: response.status(), headers, body })
}

/// Compressing or parsing a large body would hold up the other lanes.
async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Option<T> + Send + 'static,
) -> Result<T, Failure> {
    spawn_blocking(work).await.ok().flatten().ok_or(GARBLED)
}
