//! The commands that list something. `status`, `jobs`, `contacts` and `outbox` are printed here.

use std::collections::HashSet;

use anyhow::Result;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::{alerts, history, messages, output, stock};
use crate::common::{ContactRef, Now};
use crate::device::store::Store;
use crate::outbox::TerminalStatus;
use crate::work::{JobFilter, JobQuery, JobRow, OutboxItem, Progress, ScheduleFields};

#[derive(Debug, Clone, clap::Subcommand)]
pub(super) enum Command {
    /// Show the link, the queue, and how syncing has gone
    Status(Format),
    /// List the jobs, urgent ones and today's first
    Jobs {
        #[command(flatten)]
        format: Format,
        /// Only those that hold all these words
        #[arg(long, value_name = "WORDS")]
        search: Option<String>,
        /// Only this contact's
        #[arg(long, value_name = "REF")]
        contact: Option<ContactRef>,
    },
    /// Show the work so far on a job, and the earlier visits to its asset and its site
    History(history::Args),
    /// List what has come from the office and is unseen, with old and new
    Alerts(Format),
    /// List the contacts
    Contacts(Format),
    /// List the office's messages and the notes on your jobs
    Messages(messages::Args),
    /// List the van's stock: the server's quantities, and what unconfirmed reports would take
    Stock(stock::Args),
    /// List your attendance, travel and work, by day
    Timesheet(super::hours::TimesheetArgs),
    /// List what is not confirmed
    Outbox {
        #[command(flatten)]
        format: Format,
        /// Also what is confirmed, replaced, withdrawn or dismissed
        #[arg(long)]
        all: bool,
    },
}

#[derive(Debug, Clone, Copy, clap::Args)]
pub(super) struct Format {
    #[arg(long)]
    json: bool,
}

pub(super) fn run(store: &mut Store, command: Command) -> Result<()> {
    match command {
        Command::Status(format) => status(store, format),
        Command::Jobs { format, search, contact } => jobs(store, search, contact, format),
        Command::History(args) => history::run(store, &args),
        Command::Alerts(Format { json: true }) => alerts::list_json(store),
        Command::Alerts(_) => alerts::list(store),
        Command::Contacts(format) => contacts(store, format),
        Command::Messages(args) => messages::run(store, &args),
        Command::Stock(args) => stock::run(store, &args),
        Command::Timesheet(args) => super::hours::timesheet(store, &args),
        Command::Outbox { format, all } => {
            let items = if all { store.all_items()? } else { store.outbox()? };
            outbox(items, format)
        }
    }
}

fn status(store: &Store, format: Format) -> Result<()> {
    let TerminalStatus { technician, server, link, counts, .. } = store.status()?;
    let states = store.count_by_state()?;
    let unseen = store.unseen(0)?;
    let measures = store.statistics(&Now::read())?;
    if format.json {
        return output::json(&json!({
            "technician": technician, "server": server, "link": link, "counts": states,
            "work": counts, "measures": measures, "unseen": unseen.counts,
        }));
    }
    let state = match (link.error, link.last_contact) {
        (Some(error), _) => format!("{}. {}", error.label(), error.advice()),
        (None, Some(_)) => "worked when last tried".into(),
        (None, None) => "not tried yet".into(),
    };
    let state = match link.unread_warning() {
        Some(warning) => format!("{}. {warning}", state.trim_end_matches('.')),
        None => state,
    };
    let states: Vec<_> = states.iter().map(|(state, count)| format!("{state} {count}")).collect();
    let seconds = |span: Option<f64>| span.map_or("-".into(), |span| format!("{span:.0} s"));
    let lines = [
        ("Server", server),
        ("Link", state),
        ("Last contact", link.last_contact.map_or("never".into(), output::local)),
        ("Unseen", if unseen.total() == 0 { "nothing".into() } else { unseen.summary() }),
        ("Drafts", counts.drafts.to_string()),
        ("Waiting", counts.waiting.to_string()),
        ("Oldest waiting", seconds(measures.backlog_age_seconds.map(|age| age as f64))),
        ("Need attention", counts.attention.to_string()),
        ("In review", counts.in_review.to_string()),
        ("By state", states.join(", ")),
        ("Median to confirm", seconds(measures.median_seconds_to_confirm)),
        ("Longest to confirm", seconds(measures.longest_seconds_to_confirm)),
        ("Rejection rate", format!("{:.1}%", measures.rejection_rate * 100.0)),
        ("Conflict rate", format!("{:.1}%", measures.conflict_rate * 100.0)),
        ("Duplicates prevented", measures.duplicates_prevented.to_string()),
    ];
    output::table(["Technician", &technician], lines.map(|(name, value)| [name.into(), value]))
}

fn jobs(
    store: &mut Store,
    search: Option<String>,
    contact: Option<ContactRef>,
    format: Format,
) -> Result<()> {
    let zone = TimeZone::system();
    let today = Now::read().time().day(&zone);
    let query = JobQuery { filter: JobFilter::All, search, today, zone, limit: usize::MAX };
    let mut jobs = store.jobs(&query)?.rows;
    // A job that was taken away is listed only while work on it is still unconfirmed.
    jobs.retain(|job| !job.taken_away || job.progress >= Progress::Waiting);
    if let Some(contact) = contact {
        let theirs = store.contact_detail(contact, usize::MAX)?.jobs;
        let theirs: HashSet<_> = theirs.iter().map(|row| row.job.id).collect();
        jobs.retain(|job| theirs.contains(&job.id));
    }
    if format.json {
        return output::json(&output::Each(&jobs, job_json));
    }
    let row = |job: JobRow| {
        let number = if job.number.is_empty() { job.id.to_string() } else { job.number };
        let status = if job.taken_away { "taken away".into() } else { job.status.label() };
        let due = job.schedule.map(|it| it.in_figures(&query.zone).to_string()).unwrap_or_default();
        let urgent = job.urgency.is_urgent().then_some("URGENT");
        let marks = Vec::from_iter(urgent.into_iter().chain(job.news.map(|_| "unseen")));
        let title = match marks.join(", ") {
            marks if marks.is_empty() => job.title,
            marks => format!("[{marks}] {}", job.title),
        };
        [number, due, status.to_string(), job.progress.label().to_string(), title]
    };
    output::table(["JOB", "DUE", "STATUS", "YOUR WORK", "TITLE"], jobs.into_iter().map(row))
}

fn job_json(job: &JobRow) -> Value {
    let schedule = ScheduleFields::from(job.schedule);
    json!({
        "ref": job.id,
        "number": (!job.number.is_empty()).then_some(&job.number),
        "title": job.title,
        "status": job.status,
        "local_status": job.local_status,
        "progress": job.progress,
        "taken_away": job.taken_away,
        "customer": job.customer,
        "phone": job.phone,
        "email": job.email,
        "address": job.address,
        "priority": job.priority,
        "urgency": job.urgency,
        "unseen": job.news.is_some(),
        "scheduled_at": schedule.scheduled_at,
        "scheduled_until": schedule.scheduled_until,
        "scheduled_on": schedule.scheduled_on,
        "scheduled_last_day": schedule.scheduled_last_day,
        "duration_minutes": job.duration_minutes,
        "crew": job.crew,
        "is_lead": job.is_lead,
    })
}

fn contacts(store: &Store, format: Format) -> Result<()> {
    let contacts = store.contacts("", usize::MAX)?.into_iter().map(|view| view.contact);
    if format.json {
        return output::json(&contacts.collect::<Vec<_>>());
    }
    let rows =
        contacts.map(|c| [c.id.to_string(), c.details.name, c.details.phone, c.details.address]);
    output::table(["REF", "NAME", "PHONE", "ADDRESS"], rows)
}

fn outbox(items: Vec<OutboxItem>, format: Format) -> Result<()> {
    if format.json {
        return output::json(&output::Each(&items, item_json));
    }
    let row = |item: OutboxItem| {
        let why = item.explanation().unwrap_or_default();
        let what = item.title();
        [
            item.id.to_string(),
            item.state_label().to_string(),
            item.attempts.to_string(),
            what.to_string(),
            why.to_string(),
        ]
    };
    output::table(["COMMAND", "STATE", "TRIES", "WHAT", "WHY"], items.into_iter().map(row))
}

fn item_json(item: &OutboxItem) -> Value {
    let refusal = item.refusal.as_ref().filter(|_| !item.status.is_confirmed());
    let error = item.error.map(|error| error.to_string());
    json!({
        "command_id": item.id,
        "command_type": item.kind,
        "record_ref": item.record,
        "state": item.status.state,
        "resolution": item.status.resolution,
        "phase": item.phase,
        "attempts": item.attempts,
        "next_attempt_at": item.wait.map(|wait| wait.until),
        "last_error": refusal.map(|refusal| refusal.reason.to_string()).or(error),
        "waiting_for": item.waiting_for.as_ref().map(|blocker| blocker.id),
        "explanation": item.explanation(),
        "made_at": item.made_at,
        "transfer": item.transfer,
        "copy": item.copy.as_ref().map(|copy| {
            json!({"to": copy.request.to, "state": item.copy_state(), "detail": copy.detail})
        }),
        "changes": refusal.map_or(&[][..], |refusal| &refusal.changes),
        "current": refusal.and_then(|refusal| refusal.current.as_ref()),
    })
}
