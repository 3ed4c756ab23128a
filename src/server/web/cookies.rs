//! The cookies: the session, a notice that the next page is to show, and the chosen language.
//!
//! No script can read them, and no other site's form can send them. Over TLS their names begin
//! with `__Host-`, so that a neighbouring domain cannot set them either.

use std::time::Duration;

use axum::http::HeaderMap;
use axum::http::header::COOKIE;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use crate::server::admin::sessions::SESSION_LIFE;

/// Browsers keep 4,096 bytes of a cookie, and Base64 adds a third.
const VALUE_BYTES: usize = 2_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cookie {
    Session,
    Notice,
    Language,
}

/// How a browser reaches the server.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::server) enum Scheme {
    Http,
    Https,
}

impl Cookie {
    fn name(self, scheme: Scheme) -> String {
        let prefix = if scheme == Scheme::Https { "__Host-" } else { "" };
        match self {
            Self::Session => format!("{prefix}jobsheet-session"),
            Self::Notice => format!("{prefix}jobsheet-notice"),
            Self::Language => format!("{prefix}jobsheet-language"),
        }
    }

    fn life(self) -> Duration {
        match self {
            Self::Session => SESSION_LIFE,
            Self::Notice => Duration::from_mins(1),
            // Browsers keep no cookie for longer.
            Self::Language => Duration::from_hours(400 * 24),
        }
    }

    pub(super) fn read(self, headers: &HeaderMap, scheme: Scheme) -> Option<String> {
        let name = self.name(scheme);
        let lines = headers.get_all(COOKIE).iter().filter_map(|line| line.to_str().ok());
        let mut pairs = lines.flat_map(|line| line.split(';')).filter_map(|it| it.split_once('='));
        let (_, value) = pairs.find(|(key, _)| key.trim() == name)?;
        String::from_utf8(BASE64_URL_SAFE_NO_PAD.decode(value).ok()?).ok()
    }

    /// The `Set-Cookie` header that stores `value`, or with none removes the cookie.
    pub(super) fn header(self, value: Option<&str>, scheme: Scheme) -> String {
        let seconds = value.map_or(0, |_| self.life().as_secs());
        let value = value.unwrap_or_default();
        let value = BASE64_URL_SAFE_NO_PAD.encode(&value[..value.floor_char_boundary(VALUE_BYTES)]);
        let secure = if scheme == Scheme::Https { "; Secure" } else { "" };
        format!(
            "{}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}",
            self.name(scheme)
        )
    }
}
