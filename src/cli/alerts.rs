//! What has come from the office, on the command line: listing it, and acknowledging it.

use anyhow::Result;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::output;
use crate::common::Now;
use crate::device::actions;
use crate::device::store::Store;
use crate::language::{Language, ToPhrase};
use crate::work::{Alert, Difference, Request, Seen, SeenJob, Unseen, Urgency};

/// How many alerts `sync` names. The rest are counted.
pub(super) const NAMED: usize = 10;

#[derive(Debug, Clone, clap::Args)]
#[group(required = true, multiple = false)]
pub(super) struct SeenArgs {
    /// The job's number or ref
    job: Option<String>,
    /// Everything that is unseen
    #[arg(long)]
    all: bool,
}

pub(super) fn list(store: &Store) -> Result<()> {
    let unseen = store.unseen(usize::MAX)?;
    if unseen.leading.is_empty() {
        output::say("Nothing is unseen.");
    }
    print(&unseen.leading)
}

pub(super) fn list_json(store: &Store) -> Result<()> {
    output::json(&output::Each(&store.unseen(usize::MAX)?.leading, alert_json))
}

/// Prints alerts in full, and then acknowledges exactly those.
pub(super) fn see(store: &mut Store, args: &SeenArgs) -> Result<()> {
    let now = &Now::read();
    let detail = args.job.as_ref().map(|name| store.job(store.find_job(name)?)).transpose()?;
    let alerts = match &detail {
        Some(detail) => detail.alerts.clone(),
        None => store.unseen(usize::MAX)?.leading,
    };
    print(&alerts)?;
    let ids = alerts.iter().map(|alert| alert.id).collect();
    actions::perform(store, Request::See(Seen::Alerts(ids)), now)?;
    if let Some(job) = detail.map(|detail| detail.job) {
        let page = SeenJob::as_it_is(&job);
        actions::perform(store, Request::See(Seen::Job(page)), now)?;
    }
    output::say("Marked as seen.");
    Ok(())
}

/// Says what is unseen, with a line for each of the first alerts.
pub(super) fn announcement(unseen: &Unseen) -> Option<String> {
    let mut lines = vec![count(unseen)?];
    lines.extend(unseen.leading.iter().map(|alert| format!("  {}", in_one_line(alert))));
    Some(lines.join("\n"))
}

/// Says how much is unseen. It names no customer, so it may go into a log.
pub(super) fn count(unseen: &Unseen) -> Option<String> {
    (unseen.total() > 0).then(|| format!("Unseen: {} (see `jobsheet alerts`).", unseen.summary()))
}

/// Says what the office has changed about a job, for a command that is about to act on it.
pub(super) fn say_changes(alerts: &[Alert]) {
    for alert in alerts.iter().filter(|alert| alert.needs_acknowledging()) {
        output::say(in_one_line(alert));
    }
}

fn print(alerts: &[Alert]) -> Result<()> {
    for alert in alerts {
        output::line(format_args!("{}  {}", output::local(alert.raised_at), title(alert)))?;
        for Difference { field, old, new } in differences(alert) {
            output::line(format_args!("  {} was: {old}", field.label()))?;
            output::line(format_args!("  {} now: {new}", field.label()))?;
        }
        if !alert.remark().is_empty() {
            output::line(format_args!("  {}", alert.remark()))?;
        }
    }
    Ok(())
}

fn title(alert: &Alert) -> String {
    let mark = match alert.urgency {
        Urgency::Routine => "",
        Urgency::High => "URGENT ",
        Urgency::Emergency => "EMERGENCY ",
    };
    format!("{mark}{}: {}", alert.headline(), alert.subject)
}

fn in_one_line(alert: &Alert) -> String {
    let mut parts = vec![title(alert)];
    parts.extend(differences(alert).iter().map(|difference| difference.to_phrase().to_string()));
    parts.extend(alert.remark().to_string().lines().next().map(String::from));
    parts.join("; ")
}

fn differences(alert: &Alert) -> Vec<Difference> {
    alert.differences(Language::ENGLISH, |schedule| schedule.in_figures(&TimeZone::system()))
}

fn alert_json(alert: &Alert) -> Value {
    json!({
        "kind": alert.kind,
        "job_ref": alert.job,
        "subject": alert.subject,
        "urgency": alert.urgency,
        "raised_at": alert.raised_at,
        "changes": differences(alert),
        "text": alert.remark(),
    })
}
