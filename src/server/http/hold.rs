//! The route for held requests.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, timeout_at};

use super::app::App;
use super::body::BodyReader;
use super::failure::{Failure, bad_request, internal};
use super::sync::encode;
use crate::protocol::limits::HOLD_SECONDS;
use crate::protocol::{HoldReply, HoldRequest, Problem, SyncReply};

const BODY_BYTES: usize = 4 << 10;

pub(super) async fn hold(
    State(app): State<Arc<App>>,
    request: Request,
) -> Result<Response, Failure> {
    let (headers, body_reader) = BodyReader::open(request, app.options.patience);
    let token = app.admit(&headers).await?;
    let request = read(&app, body_reader).await?;
    let until = Instant::now() + Duration::from_secs(request.seconds.min(HOLD_SECONDS).into());
    // It takes its place before the first look, so that no change falls between the two.
    let mut held = app.held.add(&token)?;
    let first_reply = first_look(&app, &token, &request).await?;
    if let Some(response) = respond(first_reply, &headers).await? {
        return Ok(response);
    }
    while let Ok(Some(())) = timeout_at(until, held.woken()).await {
        let _turn = app.woken_holds.acquire().await.map_err(internal)?;
        let reply = app.held.check(token.clone(), request.clone()).await?;
        if held.was_ended() {
            break;
        }
        if let Some(response) = respond(reply, &headers).await? {
            return Ok(response);
        }
    }
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// An idle fleet renews its requests all the time, and most of those need not reach the disk.
async fn first_look(
    app: &App,
    token: &Arc<str>,
    request: &HoldRequest,
) -> Result<HoldReply<SyncReply>, Problem> {
    if app.held.is_recorded(token, request) {
        return app.held.check(token.clone(), request.clone()).await;
    }
    let looking = app.writer.read({
        let token = token.clone();
        let request = request.clone();
        move |database, now| database.begin_hold(now, &token, &request)
    });
    let reply = looking.await?;
    app.held.note_recorded(token, request.clone());
    Ok(reply)
}

async fn read(app: &App, mut body_reader: BodyReader) -> Result<HoldRequest, Failure> {
    let (body, _granted) = body_reader.collect(BODY_BYTES, &app.sync_memory).await?;
    Ok(serde_json::from_slice(&body).map_err(bad_request)?)
}

/// `None` if there is nothing to say yet.
async fn respond(
    reply: HoldReply<SyncReply>,
    headers: &HeaderMap,
) -> Result<Option<Response>, Failure> {
    match reply {
        HoldReply::Changes(reply) => {
            let headers = headers.clone();
            let encoded = spawn_blocking(move || encode(&reply, &headers)).await;
            Ok(Some(encoded.map_err(internal)??))
        }
        HoldReply::AskNow => Ok(Some(StatusCode::RESET_CONTENT.into_response())),
        HoldReply::Nothing => Ok(None),
    }
}
