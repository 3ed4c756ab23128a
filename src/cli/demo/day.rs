//! The demo's made-up day: its jobs, parts, forms and photos.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use jiff::tz::TimeZone;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::common::{CommandId, DeviceId, Digest, Now, ReportId};
use crate::device::keys;
use crate::formats::sample_forms;
use crate::forms::Answers;
use crate::protocol::Changes;
use crate::server::{Database, DocumentScope, NewDocument};
use crate::work::{CataloguePart, ImportedJob, Job, Part, Quantity, Schedule};

pub(super) const TECHNICIAN: &str = "Demo technician";

const COLLEAGUE: &str = "Service team";
const DAY_LENGTH: Duration = Duration::from_secs(24 * 3600);

const DAY: &str = include_str!("../../../assets/demo/day.toml");
const PHOTOS: [(&str, &[u8]); 2] = [
    ("gauge.jpg", include_bytes!("../../../assets/demo/gauge.jpg")),
    ("condenser.jpg", include_bytes!("../../../assets/demo/condenser.jpg")),
];
const DRAWING: &[u8] = include_bytes!("../../../assets/demo/wiring.png");

#[derive(Deserialize)]
struct Day {
    jobs: Vec<Sample>,
    parts: Vec<CataloguePart>,
    stock: BTreeMap<String, Quantity>,
    emergency: ImportedJob,
}

#[derive(Deserialize)]
struct Sample {
    /// From the start of today.
    hour: Option<f64>,
    #[serde(flatten)]
    order: ImportedJob,
    visit: Option<Visit>,
}

/// A colleague's report on a job, which becomes its site's history.
#[derive(Deserialize)]
struct Visit {
    days_ago: u32,
    notes: String,
    #[serde(default)]
    answers: Answers,
    #[serde(default)]
    parts: Vec<Part>,
}

pub(super) fn prepare(office: &mut Database, photos: &Path) -> Result<()> {
    let Day { jobs, parts, stock, .. } = toml::from_str(DAY)?;
    let now = Now::read();
    let midnight = now.time().day(&TimeZone::system()).start;
    let order = |Sample { hour, order, .. }: &Sample| {
        let at = hour.map(|hour| midnight + Duration::from_secs_f64(hour * 3600.0));
        ImportedJob { schedule: Some(at.map(Schedule::At)), ..order.clone() }
    };
    for form in sample_forms()? {
        office.publish_form(&now, &form)?;
    }
    office.import_jobs(&now, &jobs.iter().map(order).collect::<Vec<_>>())?;
    report_visits(office, &jobs, &now)?;
    office.import_parts(&now, &parts)?;
    for (sku, quantity) in stock {
        office.set_stock(&now, TECHNICIAN, &sku, quantity)?;
    }
    let drawing = NewDocument {
        name: "Control circuit.png",
        bytes: DRAWING.len() as u64,
        content: &mut { DRAWING },
        scope: DocumentScope::Asset,
        replaces_namesakes: false,
    };
    office.attach_document(&now, "WO-1041", drawing)?;
    fs::create_dir(photos)?;
    Ok(PHOTOS.iter().try_for_each(|(name, bytes)| fs::write(photos.join(name), bytes))?)
}

pub(super) fn send_emergency(office: &mut Database, now: &Now) -> Result<()> {
    let Day { emergency, .. } = toml::from_str(DAY)?;
    let number = format!("WO-{}", 1100 + office.jobs()?.len());
    office.import_jobs(now, &[ImportedJob { number, ..emergency }])?;
    Ok(())
}

/// Reports the earlier visits as the colleague's own device would have.
fn report_visits(office: &mut Database, samples: &[Sample], now: &Now) -> Result<()> {
    let code = office.invite(now, COLLEAGUE, DAY_LENGTH)?;
    let token = hex::encode(*keys::random_bytes()?);
    let device_id: DeviceId = now.id();
    let enrolment = json!({
        "code": code, "device_id": device_id, "device_name": "van 2", "token_sha256": Digest::of(&token),
    });
    office.enrol(now, &serde_json::from_value(enrolment)?).map_err(|it| anyhow!(it.message))?;
    let mut sync = |commands: Vec<Value>| {
        let request = json!({"cursor": null, "limit": 100, "commands": commands}).to_string();
        office.sync(now, &token, serde_json::from_str(&request)?).map_err(|it| anyhow!(it.message))
    };
    let Changes { jobs, forms, .. } = sync(Vec::new())?.changes;
    let report = |(sequence, job): (u32, Job)| {
        let visit = samples.iter().find(|it| it.order.number == job.number)?.visit.as_ref()?;
        let form = forms.iter().find(|form| job.form.as_ref() == Some(&form.name));
        Some(json!({
            "command_id": now.id::<CommandId>(),
            "sequence": sequence,
            "made_at": now.time() - DAY_LENGTH * visit.days_ago,
            "record_ref": job.id,
            "base_revision": job.revision,
            "command_type": "submit_report",
            "payload": {
                "report_id": now.id::<ReportId>(), "outcome": "completed", "notes": visit.notes,
                "form": form.map(|form| &form.id), "answers": visit.answers, "parts": visit.parts,
            },
        }))
    };
    sync((1..).zip(jobs).filter_map(report).collect()).map(drop)
}
