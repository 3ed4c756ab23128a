//! `jobsheet history`: the earlier visits that the terminal holds for a job.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Value, json};

use super::output;
use crate::common::Now;
use crate::device::actions;
use crate::device::store::Store;
use crate::work::{CrewTime, Holding, Relation, Request, TextExport, VisitContent, VisitDetail};

#[derive(Debug, Clone, clap::Args)]
pub(super) struct Args {
    /// The job's number or ref
    job: String,
    #[arg(long)]
    json: bool,
    /// Have the next sync bring the rest of the visits that are held only in brief
    #[arg(long)]
    fetch: bool,
}

pub(super) fn run(store: &mut Store, args: &Args) -> Result<()> {
    let job = store.job(store.find_job(&args.job)?)?;
    if let Some(request) = Request::fetch_visits(&job.visits).filter(|_| args.fetch) {
        actions::perform(store, request, &Now::read())?;
    }
    let mut visits = Vec::new();
    for row in &job.visits {
        visits.push((row.relation, store.visit(row.visit.key)?));
    }
    if args.json {
        let visits = Vec::from_iter(visits.iter().map(|(relation, it)| visit_json(*relation, it)));
        return output::json(&json!({"crew_time": job.crew_time, "visits": visits}));
    }

    let mut text = TextExport::default();
    if !job.crew_time.is_empty() {
        text.heading("Time of the others on this job");
    }
    for CrewTime { technician, travel_minutes, work_minutes, activity } in &job.crew_time {
        let running =
            activity.map(|it| format!(", and {it} is still being timed")).unwrap_or_default();
        text.field(
            technician,
            format!("travel {travel_minutes} min, work {work_minutes} min{running}"),
        );
    }
    for (relation, detail) in &visits {
        write_visit(&mut text, *relation, detail);
    }
    if text.text.is_empty() {
        output::say("This terminal has no earlier visit to that job's site.");
    }
    Ok(io::stdout().write_all(text.text.as_bytes())?)
}

fn write_visit(text: &mut TextExport, relation: Relation, detail: &VisitDetail) {
    let visit = &detail.visit;
    let when = output::local(visit.brief.at);
    text.heading(&format!("{}: {when}, {}", relation.label(), visit.brief.technician));
    text.field("Job", format!("{} {}", visit.brief.job_number, visit.title).trim_end());
    text.field("Asset", &visit.asset);
    if let Some(VisitContent { report, form, files }) = &detail.content {
        return text.add_report(report, Some(form), files);
    }
    text.field("Outcome", visit.brief.outcome.status().label());
    text.field("Notes", &visit.brief.notes);
    text.field(
        "The rest",
        match visit.holding {
            Holding::Wanted => "comes with the next sync",
            Holding::BriefOnly => "is not sent by this server",
            Holding::Refused => "was not sent by the server; --fetch asks again",
            Holding::Whole | Holding::Brief => "is not on this terminal; --fetch asks for it",
        },
    );
}

fn visit_json(relation: Relation, detail: &VisitDetail) -> Value {
    let visit = &detail.visit;
    let content = detail.content.as_ref();
    json!({
        "relation": relation,
        "at": visit.brief.at,
        "job": visit.brief.job_number,
        "title": visit.title,
        "asset": visit.asset,
        "technician": visit.brief.technician,
        "outcome": visit.brief.outcome,
        "notes": content.map_or(&visit.brief.notes, |content| &content.report.notes),
        "holding": visit.holding,
        "readings": content.map(readings),
        "report": content.map(|content| &content.report),
        "files": content.map(|content| &content.files),
    })
}

fn readings(content: &VisitContent) -> Vec<Value> {
    let lines = content.form.transcript(&content.report.answers, &content.report.flags, None);
    let answers = lines.into_iter().filter(|line| !line.is_heading());
    answers
        .map(|line| {
            json!({
                "question": line.path, "label": line.label, "answer": line.value,
                "files": line.files, "flag": line.flag,
            })
        })
        .collect()
}
