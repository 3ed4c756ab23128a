//! What a page's function is given, and its ways to answer.

use axum::http::header::{HOST, LOCATION, SET_COOKIE};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use minijinja::value::Serde;
use minijinja::{Value, context};
use serde_json::json;
use tempfile::NamedTempFile;

use super::clock::Clock;
use super::cookies::{Cookie, Scheme};
use super::fields::Fields;
use super::reply::{Reply, url_part};
use super::{language, templates};
use crate::common::Now;
use crate::language::{Language, Phrase, sequence};
use crate::server::admin::sessions::Session;
use crate::server::admin::users::Role;
use crate::server::{Database, Error};

/// Our script sends this with each request of its own, and wants no page in reply to a form.
const SCRIPT_HEADER: &str = "x-jobsheet-script";

/// All that is known of a request before its body is read.
#[derive(Debug, Clone)]
pub(in crate::server) struct Head {
    pub(in crate::server) method: Method,
    pub(in crate::server) uri: Uri,
    pub(in crate::server) headers: HeaderMap,
    pub(in crate::server) scheme: Scheme,
    /// The server's last automatic backup has failed, which its database cannot say.
    pub(in crate::server) is_backup_failing: bool,
}

impl Head {
    pub(super) fn cookie(&self, cookie: Cookie) -> Option<String> {
        cookie.read(&self.headers, self.scheme)
    }

    /// The one that was chosen in this browser, or else the one that it asks for. The API is English.
    pub(in crate::server) fn language(&self) -> Language {
        if self.is_for_api() {
            return Language::ENGLISH;
        }
        let chosen = self.cookie(Cookie::Language).and_then(|code| Language::named(&code));
        chosen.or_else(|| language::accepted(&self.headers)).unwrap_or_default()
    }

    fn is_for_api(&self) -> bool {
        self.uri.path().starts_with("/api/")
    }

    pub(super) fn is_from_script(&self) -> bool {
        self.headers.contains_key(SCRIPT_HEADER)
    }

    /// The address at which the browser has reached the server.
    pub(super) fn origin(&self) -> String {
        let host = self.headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        format!("{}://{host}", if self.scheme == Scheme::Https { "https" } else { "http" })
    }

    /// The path and the query.
    pub(super) fn here(&self) -> &str {
        self.uri.path_and_query().map_or("/", |here| here.as_str())
    }
}

/// A file that came with a form. It is deleted once the request is answered.
#[derive(Debug)]
pub(in crate::server) struct Upload {
    /// The name of its input.
    pub(in crate::server) field: String,
    /// As the browser gave it.
    pub(in crate::server) name: String,
    pub(in crate::server) bytes: u64,
    pub(in crate::server) file: NamedTempFile,
}

/// A request that has been let in.
pub(super) struct Request<'a> {
    pub(super) database: &'a mut Database,
    pub(super) now: &'a Now,
    pub(super) clock: Clock,
    pub(super) head: &'a Head,
    pub(super) session: Option<Session>,
    pub(super) fields: &'a Fields,
    pub(super) uploads: &'a [Upload],
}

impl Request<'_> {
    /// Empty on a route that anyone may use, if nobody is signed in.
    pub(super) fn user_name(&self) -> String {
        self.session.as_ref().map(|session| session.user.name.clone()).unwrap_or_default()
    }

    /// The page of the job that the request's own path names.
    pub(super) fn job_path(&self) -> String {
        format!("/jobs/{}", url_part(self.fields.text("job")))
    }

    /// Fills in a template of `assets/office/`, with `values` and what every page shows.
    pub(super) fn page(&self, template: &str, values: Value) -> Result<Reply, Error> {
        let role = self.session.as_ref().map(|session| session.user.role);
        // The script fetches a page only to bring it up to date, and must leave the notice alone.
        let notice = self.head.cookie(Cookie::Notice).filter(|_| !self.head.is_from_script());
        let waiting = role.map(|_| self.database.waiting()).transpose()?;
        let shared = context! {
            clock => Value::from_object(self.clock.clone()),
            firm => self.database.firm()?.name,
            user => Serde(self.session.as_ref().map(|session| &session.user)),
            form_token => self.session.as_ref().map(|session| session.form_token.as_str()),
            can_dispatch => role >= Some(Role::Dispatcher),
            is_admin => role >= Some(Role::Admin),
            waiting => Serde(waiting),
            is_backup_failing => self.head.is_backup_failing,
            is_damaged => self.database.data_folder()?.has_damage(),
            notice => notice.clone().map(Phrase::from),
            here => self.head.here(),
            // The answer to a form has no address of its own to come back to.
            way_back => if self.head.method == Method::GET { self.head.here() } else { "/" },
            language => self.head.language(),
            ..values
        };
        let reply = Reply::html(templates::render(template, shared)?);
        Ok(if notice.is_some() { self.with_cookie(reply, Cookie::Notice, None) } else { reply })
    }

    /// Sends the browser on to a path of ours.
    pub(super) fn redirect(&self, path: &str) -> Reply {
        if self.head.is_from_script() {
            return Reply::json(&json!({"location": path}));
        }
        Reply::html(String::new()).with_status(StatusCode::SEE_OTHER).with(LOCATION, path)
    }

    /// Ends an action: the browser goes to the form's field `back` or else to `path`, and shows
    /// `notice` there.
    pub(super) fn done(&self, path: &str, notice: Phrase) -> Result<Reply, Error> {
        let notice = self.head.language().say(notice);
        Ok(self.with_cookie(self.redirect(self.back_or(path)), Cookie::Notice, Some(&notice)))
    }

    /// The path in the field `back`, if it is one of ours. A link must not lead to another site.
    pub(super) fn back_or<'a>(&'a self, path: &'a str) -> &'a str {
        let is_ours = |back: &&str| {
            let is_plain = back.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
            is_plain && back.starts_with('/') && !back.starts_with("//")
        };
        self.fields.given("back").filter(is_ours).unwrap_or(path)
    }

    /// Says why nothing was done. The script shows that beside the form, which keeps its typing.
    pub(super) fn refuse(&self, status: StatusCode, message: Phrase) -> Reply {
        let message = sentence(message);
        let as_json = |words: String| Reply::json(&json!({"message": words}));
        let reply = if self.head.is_for_api() {
            as_json(message.to_string())
        } else if self.head.is_from_script() {
            as_json(self.head.language().say(&message))
        } else {
            let values = context! { message => message.clone(), status => status.as_u16() };
            // If the database is what has failed, the page around the message cannot be made.
            self.page("refused.html", values)
                .unwrap_or_else(|_| as_json(self.head.language().say(&message)))
        };
        reply.with_status(status)
    }

    /// With no `value`, the cookie is removed.
    pub(super) fn with_cookie(
        &self,
        mut reply: Reply,
        cookie: Cookie,
        value: Option<&str>,
    ) -> Reply {
        reply.headers.push((SET_COOKIE, cookie.header(value, self.head.scheme)));
        reply
    }
}

/// An error's message, which is written to follow a colon, as a sentence of its own.
pub(super) fn sentence(message: Phrase) -> Phrase {
    let stop = if message.to_string().ends_with(['.', '?']) { "" } else { "." };
    sequence![message.capitalised(), stop]
}
