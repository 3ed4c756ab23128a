//! Handing one message to the mail server.
//!
//! The conversation is in two halves, since the queue must be told between them. Until the second,
//! the mail server cannot have taken anything.

use std::iter;
use std::time::Duration;

use lettre::Address;
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS};
use lettre::transport::smtp::client::{Certificate, SmtpConnection, TlsParameters};
use lettre::transport::smtp::commands::{Data, Mail, Rcpt};
use lettre::transport::smtp::extension::ClientId;

use super::attempt::{AttemptResult, DueCopy};
use crate::server::records::firm::{MailSecurity, MailServer};

const TIMEOUT: Duration = Duration::from_secs(30);
/// RFC 5321 asks for this long after the message, since giving up then leaves its fate unknown.
const LAST_TIMEOUT: Duration = Duration::from_secs(600);
/// The reply to a client that must sign in, or use TLS, first.
const SIGN_IN_FIRST: u16 = 530;

/// A connection on which the mail server has agreed to a sender and a recipient.
pub(super) struct Handover(SmtpConnection);

impl Handover {
    pub(super) fn open(copy: &DueCopy) -> Result<Self, AttemptResult> {
        let DueCopy { server, to, .. } = copy;
        let address = |text: &str| {
            text.parse::<Address>().map_err(|why| AttemptResult::Refused(why.to_string()))
        };
        // Up to the recipient, a refusal is about the settings. The office can mend those.
        let deferred = |error| AttemptResult::Deferred(cause(&error));
        let mut handover = Self(connect(server).map_err(deferred)?);
        handover
            .0
            .command(Mail::new(Some(address(&server.from)?), Vec::new()))
            .map_err(deferred)?;
        handover.0.command(Rcpt::new(address(to)?, Vec::new())).map_err(not_taken)?;
        Ok(handover)
    }

    pub(super) fn send(&mut self, message: &[u8]) -> AttemptResult {
        if let Err(error) = self.0.command(Data) {
            return not_taken(error);
        }
        // The shorter limit stays if this fails.
        let _ = self.0.set_timeout(Some(LAST_TIMEOUT));
        let mut is_written = false;
        let end = iter::from_fn(|| {
            is_written = true;
            None
        });
        let answer = self.0.message_iter(iter::once(message).chain(end));
        let _ = self.0.set_timeout(Some(TIMEOUT));
        match answer {
            Ok(_) => AttemptResult::Taken,
            Err(error) if is_written && error.status().is_none() => {
                AttemptResult::Unanswered(cause(&error))
            }
            Err(error) => not_taken(error),
        }
    }
}

impl Drop for Handover {
    /// Says goodbye.
    fn drop(&mut self) {
        self.0.abort();
    }
}

fn connect(server: &MailServer) -> Result<SmtpConnection, Error> {
    let host = server.host.trim_matches(['[', ']']);
    let own_name = server.from.rsplit('@').next().unwrap_or_default();
    let hello = &ClientId::Domain(own_name.into());
    let open = |tls: Option<&TlsParameters>| {
        SmtpConnection::connect((host, server.port), Some(TIMEOUT), hello, tls, None)
    };
    let mut connection = match server.security {
        MailSecurity::Tls => open(Some(&tls(host, server)?))?,
        MailSecurity::StartTls => {
            let mut connection = open(None)?;
            connection.starttls(&tls(host, server)?, hello)?;
            connection
        }
        MailSecurity::None => open(None)?,
    };
    if let Some(login) = &server.login {
        let credentials = Credentials::new(login.user.clone(), login.password.clone());
        connection.auth(DEFAULT_MECHANISMS, &credentials)?;
    }
    Ok(connection)
}

fn tls(host: &str, server: &MailServer) -> Result<TlsParameters, Error> {
    let mut tls = TlsParameters::builder(host.into());
    if let Some(pem) = &server.authority {
        tls = tls.add_root_certificate(Certificate::from_pem(pem.as_bytes())?);
    }
    tls.build_rustls()
}

fn not_taken(error: Error) -> AttemptResult {
    if error.is_permanent() && error.status().map(u16::from) != Some(SIGN_IN_FIRST) {
        AttemptResult::Refused(cause(&error))
    } else {
        AttemptResult::Deferred(cause(&error))
    }
}

/// The mail server's own words if it answered, and else what went wrong on the way to it.
fn cause(error: &Error) -> String {
    let words = std::error::Error::source(error).map_or(error.to_string(), ToString::to_string);
    match error.status() {
        Some(code) => format!("{code} {words}"),
        None if error.is_timeout() => "the mail server did not answer in time".into(),
        None if error.is_response() => "the mail server broke off".into(),
        None => words,
    }
}
