//! The checks that every request passes before its page's function runs, and what a failure is
//! answered with.

use axum::http::header::{AUTHORIZATION, HOST, ORIGIN, WWW_AUTHENTICATE};
use axum::http::{HeaderMap, Method, StatusCode};
use jiff::tz::TimeZone;

use super::clock::Clock;
use super::cookies::Cookie;
use super::fields::Fields;
use super::reply::{Reply, url_part};
use super::request::{Head, Request, Upload};
use super::route::{Access, Route};
use crate::common::{Digest, Now};
use crate::db;
use crate::language::{ToPhrase, phrase};
use crate::server::{Database, Error};

/// The refusal of a request whose sender may not use the route. It is asked before a large body
/// is read.
pub(in crate::server) fn admit(
    database: &mut Database,
    route: &Route,
    head: &Head,
) -> Option<Reply> {
    with_request(database, head, &Fields::default(), &[], |request| match sign_in(request) {
        Ok(()) => check_sender(request, route),
        Err(error) => Some(failure(request, &error)),
    })
}

pub(in crate::server) fn answer(
    database: &mut Database,
    route: &Route,
    head: &Head,
    fields: &Fields,
    uploads: &[Upload],
) -> Reply {
    with_request(database, head, fields, uploads, |request| {
        let answered = sign_in(request).and_then(|()| {
            match check_sender(request, route).or_else(|| check_form(request, route)) {
                Some(refusal) => Ok(refusal),
                None => (route.handler)(request),
            }
        });
        request.database.note_damage(answered).unwrap_or_else(|error| failure(request, &error))
    })
}

fn with_request<T>(
    database: &mut Database,
    head: &Head,
    fields: &Fields,
    uploads: &[Upload],
    work: impl FnOnce(&mut Request<'_>) -> T,
) -> T {
    let now = &Now::read();
    let clock = Clock { now: now.time(), zone: TimeZone::UTC };
    work(&mut Request { database, now, clock, head, session: None, fields, uploads })
}

/// Finds whose request it is. What it changes is then logged under their name.
fn sign_in(request: &mut Request<'_>) -> Result<(), Error> {
    if let Some(token) = request.head.cookie(Cookie::Session) {
        request.session = request.database.session(request.now, &token)?;
    }
    request.database.author = request.session.as_ref().map(|session| session.user.name.clone());
    request.clock.zone = request.database.time_zone()?;
    Ok(())
}

fn check_sender(request: &Request<'_>, route: &Route) -> Option<Reply> {
    let is_page = route.method == Method::GET;
    if !is_page && is_from_another_site(&request.head.headers) {
        return Some(request.refuse(StatusCode::FORBIDDEN, phrase!("office-other-site")));
    }
    let least = match route.access {
        Access::Anyone => return None,
        Access::ApiToken => return check_api_token(request),
        Access::User(least) => least,
    };
    match &request.session {
        Some(session) if session.user.role >= least => None,
        Some(session) => {
            let message = phrase!(
                "office-needs-role",
                role = session.user.role.label(),
                needed = least.label()
            );
            Some(request.refuse(StatusCode::FORBIDDEN, message))
        }
        None if is_page && !request.head.is_from_script() => {
            Some(request.redirect(&format!("/sign-in?back={}", url_part(request.head.here()))))
        }
        None => {
            let message = phrase!("office-sign-in-again");
            Some(request.refuse(StatusCode::UNAUTHORIZED, message))
        }
    }
}

fn check_api_token(request: &Request<'_>) -> Option<Reply> {
    let token = bearer_token(&request.head.headers).unwrap_or_default();
    match request.database.is_api_token(token) {
        Ok(true) => None,
        Ok(false) => {
            let refusal =
                request.refuse(StatusCode::UNAUTHORIZED, "that is no token for this API".into());
            Some(refusal.with(WWW_AUTHENTICATE, "Bearer"))
        }
        Err(error) => Some(failure(request, &error)),
    }
}

/// The token in a request's `Authorization` header.
pub(in crate::server) fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token)
}

/// Browsers say where a request comes from. This also guards the sign-in, which has no token yet.
fn is_from_another_site(headers: &HeaderMap) -> bool {
    if let Some(site) = headers.get("sec-fetch-site") {
        return site != "same-origin" && site != "none";
    }
    let Some(origin) = headers.get(ORIGIN) else { return false };
    let host = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
    host.map(|(_, host)| host.as_bytes()) != headers.get(HOST).map(|host| host.as_bytes())
}

/// A user's form must carry the token that only our own pages hold.
fn check_form(request: &Request<'_>, route: &Route) -> Option<Reply> {
    if route.method == Method::GET || route.access == Access::Anyone {
        return None;
    }
    // Digests are compared, so that the time taken says nothing of the token.
    let expected = request.session.as_ref().map(|session| Digest::of(&session.form_token));
    let is_ours = expected == Some(Digest::of(request.fields.text("form_token")));
    let message = phrase!("office-page-out-of-date");
    (!is_ours).then(|| request.refuse(StatusCode::FORBIDDEN, message))
}

fn failure(request: &Request<'_>, error: &Error) -> Reply {
    let status = match error {
        Error::Unknown { .. } => StatusCode::NOT_FOUND,
        Error::DeadLink | Error::LostFile(_) | Error::UnknownCursor => StatusCode::GONE,
        Error::WrongPassword => StatusCode::UNAUTHORIZED,
        Error::Overtaken { .. } | Error::WrongStatus { .. } | Error::UserExists(_) => {
            StatusCode::CONFLICT
        }
        Error::Db(db::Error::Busy | db::Error::DiskFull) | Error::Stopping => {
            StatusCode::SERVICE_UNAVAILABLE
        }
        Error::Db(_) | Error::Io(_) | Error::AtPath { .. } | Error::Damaged(_) => {
            tracing::error!(%error, "a page failed");
            let message = phrase!("office-server-failed");
            return request.refuse(StatusCode::INTERNAL_SERVER_ERROR, message);
        }
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    };
    request.refuse(status, error.to_phrase())
}
