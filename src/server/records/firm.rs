//! What the office has said about its firm: its name, logo, time zone, mail server and the language
//! of its customers' copies.
//!
//! Each is a row of `settings`, so a restore carries it over.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::tz::TimeZone;
use rusqlite::{Connection, Result};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use crate::common::picture::Picture;
use crate::language::Language;
use crate::server::storage::database::{set_setting, setting};

const NAME: &str = "firm_name";
const TIME_ZONE: &str = "time_zone";
const COPY_LANGUAGE: &str = "copy_language";
const LOGO: &str = "logo";
const MAIL_SERVER: &str = "mail_server";

/// Where mail is handed over.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MailServer {
    pub(crate) host: String,
    pub(crate) port: u16,
    pub(crate) security: MailSecurity,
    /// The address that copies come from, and that customers reply to.
    pub(crate) from: String,
    pub(crate) login: Option<MailLogin>,
    /// PEM certificates that are trusted beside the system's.
    pub(crate) authority: Option<String>,
}

/// How the connection to the mail server is encrypted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString, VariantArray)]
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum MailSecurity {
    /// It begins in the clear, and nothing is sent unless the mail server then agrees to TLS.
    StartTls,
    /// TLS from the first byte.
    Tls,
    None,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MailLogin {
    pub(crate) user: String,
    pub(crate) password: String,
}

impl fmt::Debug for MailLogin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MailLogin").field("user", &self.user).finish_non_exhaustive()
    }
}

/// Empty until it is set.
pub(crate) fn name(db: &Connection) -> Result<String> {
    Ok(setting(db, NAME)?.unwrap_or_default())
}

pub(crate) fn set_name(db: &Connection, name: &str) -> Result<()> {
    set_setting(db, NAME, name)
}

pub(crate) fn time_zone_name(db: &Connection) -> Result<Option<String>> {
    Ok(setting(db, TIME_ZONE)?.flatten())
}

/// The firm's zone. Until one is set, or on a machine that does not know it, the machine's.
pub(crate) fn time_zone(db: &Connection) -> Result<TimeZone> {
    let named = time_zone_name(db)?.and_then(|name| TimeZone::get(&name).ok());
    Ok(named.unwrap_or_else(TimeZone::system))
}

pub(crate) fn set_time_zone(db: &Connection, name: Option<&str>) -> Result<()> {
    set_setting(db, TIME_ZONE, name)
}

/// That of customers' copies. It is English until another is set.
pub(crate) fn copy_language(db: &Connection) -> Result<Language> {
    let code: Option<String> = setting(db, COPY_LANGUAGE)?;
    Ok(code.as_deref().and_then(Language::named).unwrap_or_default())
}

pub(crate) fn set_copy_language(db: &Connection, language: Language) -> Result<()> {
    set_setting(db, COPY_LANGUAGE, language.code())
}

pub(crate) fn logo(db: &Connection) -> Result<Option<Picture>> {
    let stored: Option<String> = setting(db, LOGO)?.flatten();
    Ok(stored.and_then(|text| BASE64_STANDARD.decode(text).ok()).map(Picture::from))
}

pub(crate) fn set_logo(db: &Connection, logo: Option<&Picture>) -> Result<()> {
    set_setting(db, LOGO, logo.map(|logo| BASE64_STANDARD.encode(&logo.bytes)))
}

pub(crate) fn mail_server(db: &Connection) -> Result<Option<MailServer>> {
    Ok(setting(db, MAIL_SERVER)?.flatten())
}

pub(crate) fn set_mail_server(db: &Connection, server: Option<&MailServer>) -> Result<()> {
    set_setting(db, MAIL_SERVER, server)
}
