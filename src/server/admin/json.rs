//! Accepted and refused work as JSON, for other programs to read.

use serde_json::{Value, json};

use super::reports::ReportVersion;
use super::review::RefusedWork;
use super::stock_moves::Discrepancy;
use crate::common::{FileId, FileInfo};
use crate::work::{Action, FiledReport, Report};

pub fn report_json(filed: &FiledReport) -> Value {
    let mut json = work_json(
        Some(&filed.job_number),
        Some(&filed.report),
        &filed.files,
        &filed.held_originals,
    );
    json["technician"] = json!(filed.technician);
    json["made_at"] = json!(filed.made_at);
    json["received_at"] = json!(filed.received_at);
    json["version"] = json!(filed.version());
    json["amended_at"] = json!(filed.amended.as_ref().map(|amended| amended.at));
    json["amendment_reason"] = json!(filed.amended.as_ref().map(|amended| &amended.reason));
    json["returned"] = json!(filed.returned);
    json
}

pub fn report_version_json(version: &ReportVersion) -> Value {
    let mut json = report_json(&version.filed);
    json["changes"] = json!(version.changes);
    json
}

pub fn refused_work_json(work: &RefusedWork) -> Value {
    let action = work.command.as_ref().map(|command| &command.action);
    let report = action.and_then(Action::report);
    let mut json = work_json(work.job.as_deref(), report, &work.files, &work.held_originals);
    json["id"] = json!(work.id);
    json["verdict"] = json!(if work.conflict { "conflict" } else { "rejected" });
    json["reason"] = json!(work.refusal.reason);
    json["detail"] = json!(work.refusal.detail);
    json["changes"] = json!(work.refusal.changes);
    json["returned"] = json!(work.returned);
    json["version"] = json!(action.and_then(Action::report_version));
    json["amendment_reason"] = json!(action.and_then(Action::amendment).map(|it| &it.reason));
    json["amends"] = json!(work.amends);
    json["technician"] = json!(work.technician);
    json["received_at"] = json!(work.received_at);
    json["command_type"] = json!(action.map(Action::kind));
    match &work.command {
        Some(_) if report.is_some() => {}
        Some(command) => json["command"] = json!(command),
        None => json["unreadable"] = json!(work.json),
    }
    if let Some(Action::AddNote(note)) = action {
        json["notes"] = json!(note.text);
    }
    json
}

/// It has the keys of refused work, so that one list can hold both. The report was accepted.
pub fn discrepancy_json(entry: &Discrepancy) -> Value {
    let stock_move = &entry.stock_move;
    let mut json = work_json(stock_move.job.as_deref(), None, &[], &[]);
    json["id"] = json!(stock_move.id);
    json["report_id"] = json!(stock_move.report_id);
    json["verdict"] = json!("accepted");
    json["reason"] = json!(entry.reason);
    json["detail"] = json!(entry.detail());
    json["changes"] = json!([]);
    json["returned"] = Value::Null;
    json["technician"] = json!(stock_move.technician);
    json["received_at"] = json!(stock_move.at);
    json["command_type"] = Value::Null;
    json["sku"] = json!(stock_move.sku);
    json["change"] = json!(stock_move.change);
    json["quantity"] = json!(stock_move.quantity);
    json["crossed_count"] = json!(entry.crossed_count);
    json
}

/// The fields that accepted and refused work share. Work that is no report leaves them empty.
fn work_json(
    job: Option<&str>,
    report: Option<&Report>,
    files: &[FileInfo],
    held_originals: &[FileId],
) -> Value {
    let file = |file: &FileInfo| {
        let caption = report.and_then(|report| report.captions.get(&file.id));
        file_json(file, caption, held_originals)
    };
    json!({
        "job": job,
        "report_id": report.map(|report| report.report_id),
        "outcome": report.map(|report| report.outcome),
        "answers": report.map_or(json!({}), |report| json!(report.answers)),
        "flags": report.map_or(&[][..], |report| &report.flags),
        "notes": report.map_or("", |report| &report.notes),
        "customer_notes": report.map_or("", |report| &report.customer_notes),
        "time": report.and_then(|report| report.time),
        "parts": report.map_or(&[][..], |report| &report.parts),
        "sign_off": report.and_then(|report| report.sign_off.as_ref()),
        "files": Vec::from_iter(files.iter().map(file)),
    })
}

/// A file as the technician attached it, whether or not only its viewing copy is here so far.
fn file_json(file: &FileInfo, caption: Option<&String>, held_originals: &[FileId]) -> Value {
    let attached = file.as_attached();
    let viewing_copy = json!({"bytes": file.bytes, "sha256": file.sha256});
    json!({
        "id": file.best(held_originals).id,
        "name": attached.name,
        "bytes": attached.bytes,
        "sha256": attached.sha256,
        "original": if file.awaits_original(held_originals) { "waiting" } else { "held" },
        "viewing_copy": file.original.is_some().then_some(viewing_copy),
        "caption": caption,
    })
}
