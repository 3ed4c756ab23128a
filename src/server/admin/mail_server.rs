//! The mail server's settings, as the office gives them and is shown them.

use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde::Serialize;
use url::Host;

use super::loopback::is_loopback;
use crate::common::email;
use crate::common::text::quoted;
use crate::language::{Phrase, phrase};
use crate::server::Error;
use crate::server::records::firm::{MailLogin, MailSecurity, MailServer};

const STARTTLS_PORT: u16 = 587;
const TLS_PORT: u16 = 465;
const PLAIN_PORT: u16 = 25;

/// The mail server, without its password.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct MailServerSummary {
    /// `HOST:PORT`.
    pub server: String,
    pub security: MailSecurity,
    pub from: String,
    pub user: Option<String>,
    /// Certificates of the firm's own are trusted beside the system's.
    pub has_authority: bool,
}

impl From<MailServer> for MailServerSummary {
    fn from(server: MailServer) -> Self {
        Self {
            server: format!("{}:{}", server.host, server.port),
            security: server.security,
            from: server.from,
            user: server.login.map(|login| login.user),
            has_authority: server.authority.is_some(),
        }
    }
}

/// New values for some of the mail server's settings. `None` keeps one, and an empty text clears it.
#[derive(Default, PartialEq, Eq)]
pub struct MailServerChange {
    /// `HOST` or `HOST:PORT`. Clearing it clears all the rest.
    pub server: Option<String>,
    /// For a new host or port, `None` chooses the kind of TLS that the port calls for.
    pub security: Option<MailSecurity>,
    pub from: Option<String>,
    pub user: Option<String>,
    pub password: Option<String>,
    /// Certificates in PEM.
    pub authority: Option<String>,
}

impl std::fmt::Debug for MailServerChange {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("MailServerChange").field("server", &self.server).finish_non_exhaustive()
    }
}

impl MailServerChange {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn applied_to(&self, old: Option<&MailServer>) -> Result<Option<MailServer>, Error> {
        let (host, port) = match (self.server.as_deref().map(str::trim), old) {
            (Some(""), _) => return Ok(None),
            (Some(server), _) => read_server(server, self.security)?,
            (None, Some(old)) => (old.host.clone(), old.port),
            (None, None) if self.is_empty() => return Ok(None),
            (None, None) => return Err(refused(phrase!("office-mail-needs-server"))),
        };
        // Another server inherits neither the password nor a choice to use no encryption.
        let same = old.filter(|old| old.host == host && old.port == port);
        let usual = if port == TLS_PORT { MailSecurity::Tls } else { MailSecurity::StartTls };
        let security = self.security.or(same.map(|same| same.security)).unwrap_or(usual);

        let from = self.from.as_deref().or(old.map(|old| &*old.from)).unwrap_or_default().trim();
        if from.is_empty() {
            return Err(refused(phrase!("office-mail-needs-sender")));
        }
        email::check(from)
            .map_err(|why| refused(phrase!("office-bad-sender", from = quoted(from), why)))?;

        let login = self.login(old, same)?;
        let is_this_machine = Host::parse(&host).is_ok_and(|host| is_loopback(&host));
        if login.is_some() && security == MailSecurity::None && !is_this_machine {
            return Err(refused(phrase!("office-password-needs-tls")));
        }
        let authority = match &self.authority {
            Some(pem) => read_authority(pem)?,
            None => old.and_then(|old| old.authority.clone()),
        };
        Ok(Some(MailServer { host, port, security, from: from.into(), login, authority }))
    }

    /// `same` is `old`, if that is still the server.
    fn login(
        &self,
        old: Option<&MailServer>,
        same: Option<&MailServer>,
    ) -> Result<Option<MailLogin>, Error> {
        let old_user = old.and_then(|old| old.login.as_ref()).map(|login| &*login.user);
        let user = self.user.as_deref().or(old_user).unwrap_or_default().trim();
        let kept = same.and_then(|same| same.login.as_ref()).filter(|login| login.user == user);
        let password = self.password.as_deref().or(kept.map(|login| &*login.password));
        match (user, password.unwrap_or_default()) {
            ("", "") => Ok(None),
            ("", _) => Err(refused(phrase!("office-mail-needs-user"))),
            (user, "") => Err(refused(phrase!("office-mail-needs-password", user))),
            (user, password) => {
                Ok(Some(MailLogin { user: user.into(), password: password.into() }))
            }
        }
    }
}

fn read_server(text: &str, security: Option<MailSecurity>) -> Result<(String, u16), Error> {
    let malformed = || refused(phrase!("office-not-a-mail-server", text = quoted(text)));
    // An IPv6 address has colons of its own, inside its brackets.
    let (host, port) = match text.rsplit_once(':').filter(|_| !text.ends_with(']')) {
        Some((host, port)) => (host, port.parse().ok().filter(|&it| it > 0).ok_or_else(malformed)?),
        None => match security {
            None | Some(MailSecurity::StartTls) => (text, STARTTLS_PORT),
            Some(MailSecurity::Tls) => (text, TLS_PORT),
            Some(MailSecurity::None) => (text, PLAIN_PORT),
        },
    };
    Ok((Host::parse(host).map_err(|_| malformed())?.to_string(), port))
}

fn read_authority(pem: &str) -> Result<Option<String>, Error> {
    if pem.trim().is_empty() {
        return Ok(None);
    }
    let certificates = CertificateDer::pem_slice_iter(pem.as_bytes()).flatten();
    match RootCertStore::empty().add_parsable_certificates(certificates) {
        (1.., 0) => Ok(Some(pem.into())),
        _ => Err(refused("the mail server's authority is not a certificate in PEM")),
    }
}

fn refused(why: impl Into<Phrase>) -> Error {
    Error::Refused(why.into())
}
