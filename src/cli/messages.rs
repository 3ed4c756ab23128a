//! `jobsheet messages`: the conversation on one job, or on all.

use anyhow::Result;
use serde_json::json;

use super::output;
use crate::device::store::Store;
use crate::outbox::Phase;

#[derive(Debug, Clone, clap::Args)]
pub(super) struct Args {
    /// Only this job's: its number or ref
    job: Option<String>,
    #[arg(long)]
    json: bool,
}

pub(super) fn run(store: &Store, args: &Args) -> Result<()> {
    let only = args.job.as_deref().map(|name| store.find_job(name)).transpose()?;
    let conversations = store.conversations(only)?;
    let entries = conversations.iter().flat_map(|conversation| {
        let job = match conversation.number.as_str() {
            "" => conversation.job.to_string(),
            number => number.to_owned(),
        };
        conversation.entries.iter().map(move |entry| (job.clone(), entry))
    });
    if args.json {
        let objects = entries.map(|(job, entry)| {
            json!({
                "id": entry.id,
                "job": job,
                "from": entry.author.name(&entry.from),
                "author": entry.author,
                "at": entry.written_at,
                "text": entry.text,
                "phase": entry.phase,
            })
        });
        return output::json(&Vec::from_iter(objects));
    }
    let rows = entries.map(|(job, entry)| {
        let name = entry.author.name(&entry.from);
        let from = match entry.phase {
            Phase::Confirmed => name.to_owned(),
            phase => format!("{name} ({})", phase.label()),
        };
        [job, output::local(entry.written_at), from, entry.text.clone()]
    });
    output::table(["JOB", "WHEN", "FROM", "TEXT"], rows)
}
