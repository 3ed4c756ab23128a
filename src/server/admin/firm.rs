//! Reading and changing the firm's name, logo, time zone, copies' language and mail server.

use std::io::Cursor;

use jiff::tz::TimeZone;
use serde::Serialize;

use super::folder::ServerFolder;
use super::mail_server::{MailServerChange, MailServerSummary};
use crate::common::picture::{self, Picture};
use crate::common::text::quoted;
use crate::common::{Now, text};
use crate::language::{Language, phrase};
use crate::server::records::{copies, firm};
use crate::server::{Database, Error};

/// The largest file that is taken as a logo.
pub const LOGO_BYTES: u64 = 20 << 20;
/// A logo is kept at most this long, which is sharp at the size that a page shows it.
const LOGO_PIXELS: u32 = 600;
const NAME_CHARS: usize = 200;

/// What customers and the office's pages are told of the firm.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FirmSettings {
    /// Empty until it is set.
    #[serde(rename = "firm_name")]
    pub name: String,
    /// With none, the machine's is used.
    pub time_zone: Option<String>,
    /// The code of the language that customers' copies are in.
    pub copy_language: &'static str,
    pub has_logo: bool,
    pub mail_server: Option<MailServerSummary>,
}

/// New values for some of the firm's settings. `None` keeps one, and an empty text clears it.
#[derive(Debug, Default)]
pub struct FirmChange {
    pub name: Option<String>,
    /// A name such as `Europe/London`.
    pub time_zone: Option<String>,
    pub copy_language: Option<Language>,
    pub logo: Option<LogoChange>,
    pub mail: MailServerChange,
}

#[derive(Debug)]
pub enum LogoChange {
    /// The bytes of a PNG, JPEG, WebP or GIF.
    Set(Vec<u8>),
    Remove,
}

impl Database {
    pub fn firm(&self) -> Result<FirmSettings, Error> {
        self.read(|db| {
            Ok(FirmSettings {
                name: firm::name(db)?,
                time_zone: firm::time_zone_name(db)?,
                copy_language: firm::copy_language(db)?.code(),
                has_logo: firm::logo(db)?.is_some(),
                mail_server: firm::mail_server(db)?.map(MailServerSummary::from),
            })
        })
    }

    /// The zone that the office's days and times are in: the firm's, or else the machine's.
    pub fn time_zone(&self) -> Result<TimeZone, Error> {
        Ok(firm::time_zone(&self.db)?)
    }

    pub fn logo(&self) -> Result<Option<Picture>, Error> {
        Ok(firm::logo(&self.db)?)
    }

    /// Makes the whole change, or none of it.
    pub fn change_firm(&mut self, now: &Now, change: &FirmChange) -> Result<(), Error> {
        let name = change.name.as_deref().map(read_name).transpose()?;
        let zone = change.time_zone.as_deref().map(read_zone).transpose()?;
        let logo = change.logo.as_ref().map(read_logo).transpose()?;
        let keeps_firm = name.is_none() && zone.is_none() && logo.is_none();
        if keeps_firm && change.copy_language.is_none() && change.mail.is_empty() {
            return Ok(());
        }
        self.write(now, |tx| {
            if let Some(name) = &name {
                firm::set_name(tx, name)?;
            }
            if let Some(zone) = &zone {
                firm::set_time_zone(tx, zone.as_deref())?;
            }
            if let Some(language) = change.copy_language {
                firm::set_copy_language(tx, language)?;
            }
            if let Some(logo) = &logo {
                firm::set_logo(tx, logo.as_ref())?;
            }
            let old = firm::mail_server(tx)?;
            let new = change.mail.applied_to(old.as_ref())?;
            if new != old {
                firm::set_mail_server(tx, new.as_ref())?;
                copies::note_new_mail_server(tx)?;
            }
            tx.next_seq()?;
            Ok(())
        })
    }
}

impl ServerFolder<'_> {
    /// As [`Database::time_zone`], also where there is no server yet.
    pub fn time_zone(self) -> Result<TimeZone, Error> {
        if self.has_server() { self.open()?.time_zone() } else { Ok(TimeZone::system()) }
    }
}

fn read_name(name: &str) -> Result<String, Error> {
    let name = text::harmless(&text::tidy(name)).into_owned();
    if name.chars().count() > NAME_CHARS {
        return Err(Error::Refused(phrase!("office-firm-name-length", most = NAME_CHARS)));
    }
    Ok(name)
}

/// The zone's name as the time zone database spells it.
fn read_zone(name: &str) -> Result<Option<String>, Error> {
    let name = name.trim();
    if name.is_empty() {
        return Ok(None);
    }
    match TimeZone::get(name).ok().as_ref().and_then(TimeZone::iana_name) {
        Some(known) => Ok(Some(known.into())),
        None => Err(Error::Refused(phrase!("office-no-such-zone", name = quoted(name)))),
    }
}

fn read_logo(change: &LogoChange) -> Result<Option<Picture>, Error> {
    let LogoChange::Set(bytes) = change else { return Ok(None) };
    if bytes.len() as u64 > LOGO_BYTES {
        return Err(Error::Refused(phrase!("office-logo-too-large", most = LOGO_BYTES >> 20)));
    }
    match picture::without_metadata(Cursor::new(bytes), LOGO_PIXELS) {
        Ok(Some(redrawn)) => Ok(Some(redrawn.into())),
        Ok(None) => Err(Error::Refused(phrase!("office-logo-format"))),
        Err(cause) => {
            Err(Error::Refused(phrase!("office-logo-unreadable", cause = cause.to_string())))
        }
    }
}
