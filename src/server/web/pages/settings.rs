//! The firm's settings, and the state of its backups.

use std::fs;

use minijinja::context;
use minijinja::value::Serde;

use crate::language::phrase;
use crate::server::admin::{FirmChange, LogoChange, MailServerChange};
use crate::server::web::reply::{Content, Reply};
use crate::server::web::request::Request;
use crate::server::{Error, Settings};

const PATH: &str = "/settings";

pub(in crate::server::web) fn page(request: &mut Request<'_>) -> Result<Reply, Error> {
    let database = &*request.database;
    let zones = jiff::tz::db().available().map(|name| name.to_string());
    let backups = database.archived_backups()?;
    let values = context! {
        about => Serde(database.firm()?),
        terminals => Serde(database.settings()?),
        zones => Vec::from_iter(zones.filter(|name| name.contains('/') || name == "UTC")),
        zone_in_use => request.clock.zone.iana_name(),
        backups => context! {
            count => backups.len(),
            newest => backups.first().map(|backup| backup.taken_at.to_string()),
            oldest => backups.last().map(|backup| backup.taken_at.to_string()),
            folder => database.data_folder()?.backups()?.display().to_string(),
        },
    };
    request.page("settings.html", values)
}

pub(in crate::server::web) fn logo(request: &mut Request<'_>) -> Result<Reply, Error> {
    let logo =
        request.database.logo()?.ok_or_else(|| Error::unknown(phrase!("office-a-file"), "logo"))?;
    Ok(Reply::new(&logo.media_type.to_string(), Content::Bytes(logo.bytes)))
}

pub(in crate::server::web) fn save_firm(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, uploads, .. } = *request;
    let logo = match uploads.first() {
        Some(upload) => Some(LogoChange::Set(fs::read(upload.file.path())?)),
        None => fields.given("remove_logo").map(|_| LogoChange::Remove),
    };
    let change = FirmChange {
        name: fields.exact("firm_name").map(String::from),
        time_zone: fields.exact("time_zone").map(String::from),
        copy_language: fields.parsed("copy_language")?,
        logo,
        ..FirmChange::default()
    };
    request.database.change_firm(now, &change)?;
    request.done(PATH, phrase!("office-saved"))
}

pub(in crate::server::web) fn save_mail(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let mail = MailServerChange {
        server: fields.exact("server").map(String::from),
        security: fields.parsed("security")?,
        from: fields.exact("from").map(String::from),
        user: fields.exact("user").map(String::from),
        // The page never holds the password, so an empty field keeps it.
        password: fields.exact("password").filter(|it| !it.is_empty()).map(String::from),
        authority: None,
    };
    request.database.change_firm(now, &FirmChange { mail, ..FirmChange::default() })?;
    request.done(PATH, phrase!("office-saved"))
}

pub(in crate::server::web) fn save_terminals(request: &mut Request<'_>) -> Result<Reply, Error> {
    let Request { fields, now, .. } = *request;
    let new = Settings {
        retention_days: fields.required("retention_days")?,
        device_storage_mb: fields.required("device_storage_mb")?,
        originals_first: fields.given("originals_first").is_some(),
    };
    let most = Settings::MOST_RETENTION_DAYS;
    if !(1..=most).contains(&new.retention_days) || new.device_storage_mb == 0 {
        return Err(Error::Refused(phrase!("office-terminal-limits", most)));
    }
    request.database.configure(now, |settings| *settings = new)?;
    request.done(PATH, phrase!("office-saved"))
}
