//! What the office can look at: a table for people, and JSON for programs.

use anyhow::Result;
use clap::Subcommand;
use jiff::tz::TimeZone;

use super::filters::{JobArgs, ReportArgs};
use super::format::Format;
use crate::cli::output::{self, JsonArray, Table, table};
use crate::common::Now;
use crate::server::{
    ContactSummary, Database, Delivery, DeviceAccess, DeviceSummary, JobEvent, JobFilter,
    JobSummary, ReportFilter, report_json,
};
use crate::work::FiledReport;

#[derive(Debug, Subcommand)]
pub(in crate::cli) enum Command {
    /// List jobs, and whether their technicians have got, seen and accepted them
    Jobs {
        #[command(flatten)]
        filter: JobArgs,
        #[command(flatten)]
        format: Format,
    },
    /// List the open jobs that a technician has declined, with their reasons
    Declined(Format),
    /// List accepted reports
    Reports {
        #[command(flatten)]
        filter: ReportArgs,
        #[command(flatten)]
        format: Format,
    },
    /// List technicians' time events and notes
    Events {
        /// Only this job's
        job: Option<String>,
        #[command(flatten)]
        format: Format,
    },
    /// List contacts
    Contacts {
        /// Only those with this text in their name, address, phone number or email
        #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
        search: String,
        #[command(flatten)]
        format: Format,
    },
    /// List technicians
    Technicians(Format),
    /// List devices, with their last contact, backlog and measures
    Devices(Format),
}

pub(super) fn run(command: Command, database: &Database) -> Result<()> {
    let zone = &database.time_zone()?;
    match command {
        Command::Jobs { filter, format } => list_jobs(database, &filter.into(), format),
        Command::Declined(Format { json: true }) => output::json(&database.declined_jobs()?),
        Command::Declined(_) => {
            table(JOB_COLUMNS, database.declined_jobs()?.into_iter().map(|it| job_row(it, zone)))
        }
        Command::Reports { filter, format } => list_reports(database, &filter.into(), format),
        Command::Events { job, format } => {
            let mut listing = format.listing(["JOB", "TECHNICIAN", "MADE", "EVENT"]);
            database.each_event(job.as_deref(), |it| listing.push(it, |it| event_row(it, zone)))?;
            listing.finish()
        }
        Command::Contacts { search, format } => {
            let mut listing = format.listing(["REF", "NAME", "PHONE", "ADDRESS"]);
            database.each_contact(&search, |contact| listing.push(contact, contact_row))?;
            listing.finish()
        }
        Command::Technicians(Format { json: true }) => output::json(&database.technicians()?),
        Command::Technicians(_) => table(
            ["NAME", "STANDING"],
            database
                .technicians()?
                .into_iter()
                .map(|it| [it.name, if it.suspended { "suspended" } else { "active" }.into()]),
        ),
        Command::Devices(Format { json: true }) => output::json(&database.devices(&Now::read())?),
        Command::Devices(_) => table(
            DEVICE_COLUMNS,
            database.devices(&Now::read())?.into_iter().map(|it| device_row(it, zone)),
        ),
    }
}

fn list_jobs(database: &Database, filter: &JobFilter, format: Format) -> Result<()> {
    let zone = &database.time_zone()?;
    let mut listing = format.listing(JOB_COLUMNS);
    let now = Now::read().time();
    database.each_job(now, filter, |job| listing.push(job, |job| job_row(job, zone)))?;
    listing.finish()?;
    if !format.json {
        mention_declined(database.declined_jobs()?.len());
    }
    Ok(())
}

fn list_reports(database: &Database, filter: &ReportFilter, format: Format) -> Result<()> {
    if format.json {
        let mut array = JsonArray::new();
        database.each_report(filter, |filed| array.push(&report_json(&filed)))?;
        return array.finish();
    }
    let zone = &database.time_zone()?;
    let mut table = Table::new(["JOB", "OUTCOME", "TECHNICIAN", "RECEIVED", "PARTS", "FILES"]);
    database.each_report(filter, |filed| table.push(report_row(filed, zone)))?;
    table.finish()
}

fn event_row(event: JobEvent, zone: &TimeZone) -> [String; 4] {
    [
        event.job,
        event.technician,
        event.made_at.in_figures(zone),
        event.action.summary().to_string(),
    ]
}

fn contact_row(contact: ContactSummary) -> [String; 4] {
    [contact.id.to_string(), contact.name, contact.phone, contact.address]
}

/// Draws the office's eye to declined work, under a list that it reads every day.
pub(super) fn mention_declined(jobs: usize) {
    if jobs > 0 {
        output::say(format_args!("Declined jobs: {jobs} (see `jobsheet server declined`)."));
    }
}

const JOB_COLUMNS: [&str; 7] =
    ["NUMBER", "STATUS", "TECHNICIAN", "DUE", "DELIVERY", "RESPONSE", "TITLE"];

/// How far each technician has taken a job in. One who is alone on it is not named again.
fn responses(job: &JobSummary) -> String {
    match &job.responses[..] {
        [only] if !only.delivered && only.answer.is_none() && !only.seen => String::new(),
        [only] => only.label(),
        crew => {
            let named = crew.iter().map(|it| format!("{}: {}", it.technician, it.label()));
            Vec::from_iter(named).join("; ")
        }
    }
}

fn job_row(job: JobSummary, zone: &TimeZone) -> [String; 7] {
    let responses = responses(&job);
    let due = job.schedule.map(|schedule| schedule.in_figures(zone).to_string());
    let duration = job.duration_minutes.map(|minutes| format!("({minutes} min)"));
    let due = Vec::from_iter(due.into_iter().chain(duration)).join(" ");
    let delivery = match job.delivery() {
        Delivery::Unassigned => "unassigned".into(),
        Delivery::Delivered => "delivered".into(),
        Delivery::Waiting { last_contact } => {
            format!("undelivered; last contact {}", last_contact.in_figures(zone))
        }
        Delivery::NoDevice => "undelivered; no device".into(),
    };
    [
        job.number,
        job.status.label().to_string(),
        crew(&job.technicians),
        due,
        delivery,
        responses,
        job.title,
    ]
}

fn crew(technicians: &[String]) -> String {
    match technicians {
        [lead, others @ ..] if !others.is_empty() => {
            format!("{lead} (lead), {}", others.join(", "))
        }
        _ => technicians.concat(),
    }
}

fn report_row(filed: FiledReport, zone: &TimeZone) -> [String; 6] {
    let count = filed.files.len();
    let files = match filed.awaited_originals().count() {
        0 => count.to_string(),
        1 => format!("{count} (1 original to come)"),
        awaited => format!("{count} ({awaited} originals to come)"),
    };
    let mut outcome = filed.report.outcome.status().label().to_string();
    if let Some(amended) = &filed.amended {
        outcome += &format!(" (version {})", amended.version);
    }
    if filed.returned.is_some() {
        outcome += " (returned)";
    }
    [
        filed.job_number,
        outcome,
        filed.technician,
        filed.received_at.in_figures(zone),
        filed.report.parts.len().to_string(),
        files,
    ]
}

const DEVICE_COLUMNS: [&str; 11] = [
    "TECHNICIAN",
    "DEVICE",
    "ACCESS",
    "LAST CONTACT",
    "UNDELIVERED",
    "BACKLOG",
    "TO CONFIRM",
    "REJECTED",
    "CONFLICTS",
    "DUPLICATES",
    "ID",
];

fn device_row(device: DeviceSummary, zone: &TimeZone) -> [String; 11] {
    let access = match device.access() {
        DeviceAccess::Revoked => "revoked",
        DeviceAccess::Held => "awaits `allow`",
        DeviceAccess::Expired => "expired",
        DeviceAccess::Active => "active",
    };
    let measures = device.measures;
    let age = measures.backlog_age_seconds.map(|seconds| format!(", oldest {}", span(seconds)));
    [
        device.technician,
        device.name,
        if device.cloned { format!("{access}, cloned") } else { access.into() },
        device.last_contact.in_figures(zone),
        device.undelivered_jobs.to_string(),
        format!("{}{}", measures.backlog, age.unwrap_or_default()),
        measures.median_seconds_to_confirm.map_or("-".into(), |seconds| span(seconds as u64)),
        format!("{:.1}%", 100.0 * measures.rejection_rate),
        format!("{:.1}%", 100.0 * measures.conflict_rate),
        measures.duplicates_prevented.to_string(),
        device.id.to_string(),
    ]
}

fn span(seconds: u64) -> String {
    match seconds {
        ..120 => format!("{seconds} s"),
        120..7200 => format!("{} min", seconds / 60),
        _ => format!("{} h", seconds / 3600),
    }
}
