//! The routes, the headers that every reply carries, and the handlers too small for a file.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{Request, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, HeaderValue};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};

use super::app::App;
use super::body::BodyReader;
use super::client_address::{FORWARDED_FOR, Peer, client_network};
use super::failure::{Failure, bad_request, internal};
use super::health::health;
use super::{download, hold, metrics, office, sync, tus};
use crate::protocol::{
    ENROL_PATH, EnrolReply, EnrolRequest, FILES_PATH, IDEMPOTENCY_HEADER, Problem, ProblemCode,
    SYNC_PATH, UPLOADS_PATH, VERSION, VERSION_HEADER, WAIT_PATH,
};

const ENROLMENT_BYTES: usize = 16 << 10;

pub(super) fn router(app: Arc<App>) -> Router {
    Router::new()
        .route(ENROL_PATH, post(enrol))
        .route(SYNC_PATH, post(sync::sync))
        .route(WAIT_PATH, post(hold::hold))
        .route(UPLOADS_PATH, post(tus::upload).options(tus::describe))
        .route(&format!("{UPLOADS_PATH}/{{id}}"), get(tus::upload).patch(tus::upload))
        .route(&format!("{FILES_PATH}/{{id}}"), get(download::download))
        .route("/health", get(health))
        .route("/metrics", get(show_metrics))
        .merge(office::router())
        .fallback(async || not_found())
        .layer(from_fn_with_state(app.clone(), around_request))
        .with_state(app)
}

/// Checks the version, marks the reply as ours, and counts it.
async fn around_request(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let began = Instant::now();
    let method = request.method().clone();
    let key = request.headers().get(IDEMPOTENCY_HEADER).cloned();
    let route = [ENROL_PATH, SYNC_PATH, WAIT_PATH, UPLOADS_PATH, FILES_PATH, "/health", "/metrics"]
        .into_iter()
        .find(|route| request.uri().path().starts_with(route))
        .unwrap_or("other");
    let mut response = if request.headers().get(VERSION_HEADER).is_none_or(|v| v == VERSION) {
        next.run(request).await
    } else {
        drop(BodyReader::open(request, app.options.patience));
        let message = format!("this server speaks version {VERSION} of the protocol");
        Failure::from(Problem::new(ProblemCode::TooOld, message)).into_response()
    };
    response.headers_mut().insert(VERSION_HEADER, HeaderValue::from_static(VERSION));
    if let Some(key) = key {
        response.headers_mut().insert(IDEMPOTENCY_HEADER, key);
    }
    let status = response.status().as_u16();
    let took = began.elapsed();
    let code = response.extensions().get::<ProblemCode>().map(tracing::field::display);
    tracing::debug!(%method, route, status, code, ms = took.as_millis() as u64, "request");
    app.metrics.count_request(route, status, took);
    response
}

async fn enrol(
    State(app): State<Arc<App>>,
    Extension(peer): Extension<Peer>,
    request: Request,
) -> Result<Json<EnrolReply>, Failure> {
    let (headers, mut body_reader) = BodyReader::open(request, app.options.patience);
    let network = client_network(&app.options, peer, &headers);
    app.guesses.check(&network)?;
    let (body, _held) = body_reader.collect(ENROLMENT_BYTES, &app.upload_memory).await?;
    let request: EnrolRequest = serde_json::from_slice(&body).map_err(bad_request)?;
    let shared = app.clone();
    let device = request.device_id;
    // Checked again in turn, or guesses made at once would all pass before the first was counted.
    let attempt = app.writer.write(move |database, now| {
        Ok(shared.guesses.check(&network).and_then(|()| {
            let result = database.enrol(now, &request);
            if result.as_ref().is_err_and(|problem| problem.code == ProblemCode::BadCode) {
                shared.guesses.charge(network);
            }
            Ok(result?)
        }))
    });
    let reply = attempt.await??;
    tracing::info!(%device, "enrolled");
    Ok(Json(reply))
}

async fn show_metrics(
    State(app): State<Arc<App>>,
    Extension(Peer(peer)): Extension<Peer>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let relayed = app.options.behind_proxy || headers.contains_key(FORWARDED_FOR);
    if app.options.public_metrics || (peer.to_canonical().is_loopback() && !relayed) {
        let body = app.metrics.encode(app.upkeep.backups(), app.held.count()).map_err(internal)?;
        Ok(([(CONTENT_TYPE, metrics::MEDIA_TYPE)], body).into_response())
    } else {
        Err(not_found())
    }
}

fn not_found() -> Failure {
    Problem::new(ProblemCode::NotFound, "there is nothing at this path").into()
}
