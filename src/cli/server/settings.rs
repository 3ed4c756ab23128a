//! `server settings`.

use std::fs::File;
use std::io::{self, Read};

use anyhow::{Context, Result};
use clap::value_parser;
use serde::Serialize;

use crate::cli::output;
use crate::common::Now;
use crate::language::Language;
use crate::server::{
    FirmChange, FirmSettings, LOGO_BYTES, LogoChange, MailSecurity, MailServerChange, ServerFolder,
    Settings,
};

/// Far more than a password or a few certificates take.
const TEXT_FILE_BYTES: u64 = 1 << 20;

#[derive(Debug, clap::Args)]
#[command(after_help = "An empty value clears a setting: --logo ''")]
pub(in crate::cli) struct Args {
    /// How long devices keep confirmed work and finished jobs
    #[arg(long, value_name = "DAYS")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Settings::MOST_RETENTION_DAYS)))]
    retention_days: Option<u32>,
    /// What one device may upload in seven days
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..))]
    device_storage_mb: Option<u32>,
    /// Accept a report only once its photos have arrived at full size
    #[arg(long, value_name = "true|false", num_args = 0..=1, default_missing_value = "true")]
    originals_first: Option<bool>,
    /// The firm's name, as customers see it
    #[arg(long, value_name = "NAME")]
    firm_name: Option<String>,
    /// The firm's logo: a PNG, JPEG, WebP or GIF
    #[arg(long, value_name = "FILE")]
    logo: Option<String>,
    /// The zone of the office's days and times, such as Europe/London [default: this machine's]
    #[arg(long, value_name = "ZONE")]
    time_zone: Option<String>,
    /// The language of customers' copies, such as ar [default: en]
    #[arg(long, value_name = "CODE")]
    copy_language: Option<Language>,
    #[command(flatten)]
    mail: MailArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Mail")]
struct MailArgs {
    /// The SMTP server that takes customers' copies
    #[arg(long, value_name = "HOST[:PORT]")]
    mail_server: Option<String>,
    /// How the connection is encrypted [default: tls on port 465, else starttls]
    #[arg(long, value_name = "starttls|tls|none")]
    mail_security: Option<MailSecurity>,
    /// The address that copies come from, and that customers reply to
    #[arg(long, value_name = "ADDRESS")]
    mail_from: Option<String>,
    /// The user to sign in as
    #[arg(long, value_name = "NAME")]
    mail_user: Option<String>,
    /// A file that holds that user's password; `-` is standard input
    #[arg(long, value_name = "FILE")]
    mail_password_file: Option<String>,
    /// Also trust this PEM authority for the mail server's certificate
    #[arg(long, value_name = "FILE")]
    mail_ca_file: Option<String>,
}

#[derive(Serialize)]
struct AllSettings {
    #[serde(flatten)]
    devices: Settings,
    #[serde(flatten)]
    firm: FirmSettings,
}

pub(super) fn run(args: &Args, folder: ServerFolder<'_>) -> Result<()> {
    let now = &Now::read();
    let change = firm_change(args)?;
    let mut database = folder.open_or_create()?;
    // This is the part that can be refused, so it goes first.
    database.change_firm(now, &change)?;
    let devices = database.configure(now, |settings| {
        settings.retention_days = args.retention_days.unwrap_or(settings.retention_days);
        settings.device_storage_mb = args.device_storage_mb.unwrap_or(settings.device_storage_mb);
        settings.originals_first = args.originals_first.unwrap_or(settings.originals_first);
    })?;
    output::json(&AllSettings { devices, firm: database.firm()? })
}

fn firm_change(args: &Args) -> Result<FirmChange> {
    let Args { firm_name, time_zone, logo, mail, .. } = args;
    let logo = match logo.as_deref() {
        None => None,
        Some("") => Some(LogoChange::Remove),
        // One byte too many is enough for it to be refused.
        Some(path) => Some(LogoChange::Set(read(path, LOGO_BYTES + 1)?)),
    };
    let mail = MailServerChange {
        server: mail.mail_server.clone(),
        security: mail.mail_security,
        from: mail.mail_from.clone(),
        user: mail.mail_user.clone(),
        password: mail.mail_password_file.as_deref().map(read_text).transpose()?,
        authority: mail.mail_ca_file.as_deref().map(read_text).transpose()?,
    };
    Ok(FirmChange {
        name: firm_name.clone(),
        time_zone: time_zone.clone(),
        copy_language: args.copy_language,
        logo,
        mail,
    })
}

/// A file's text without its last line break. An empty path gives an empty text.
fn read_text(path: &str) -> Result<String> {
    if path.is_empty() {
        return Ok(String::new());
    }
    let text = String::from_utf8(read(path, TEXT_FILE_BYTES)?);
    let text = text.ok().with_context(|| format!("{path} is not text"))?;
    Ok(text.trim_start_matches('\u{FEFF}').trim_end_matches(['\r', '\n']).into())
}

fn read(path: &str, most_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = match path {
        "-" => io::stdin().take(most_bytes).read_to_end(&mut bytes),
        _ => File::open(path).and_then(|it| it.take(most_bytes).read_to_end(&mut bytes)),
    };
    read.with_context(|| format!("cannot read {path}"))?;
    Ok(bytes)
}
