//! Taking all that a person wrote out of a stored command, for a customer who is erased.
//!
//! The command stays readable, with its hours and parts, so timesheets and stock still add up. No
//! kind of work has to say what of it is personal: every text goes that it can be read without.

use rusqlite::{Connection, Result, params};
use serde_json::Value;

use super::arrival::{ERASED_START, read_command};
use super::ledger::JudgedCommand;
use crate::db::{Json, Text, run};
use crate::server::storage::integrity::checksum;
use crate::work::{Refusal, Verdict};

/// What stands where a text was.
pub(crate) const ERASED: &str = "(erased)";
/// The fields of a report that go whole, numbers and all.
const DROPPED: [&str; 5] = ["answers", "flags", "files", "captions", "sign_off"];
/// The parts that were used are the firm's own record.
const KEPT: &str = "/payload/parts";

pub(crate) fn redact(db: &Connection, judged: &JudgedCommand) -> Result<()> {
    let body = redacted(&judged.body);
    let bare = |refusal: &Refusal| Refusal::from(refusal.reason);
    let verdict = match &judged.verdict {
        Verdict::Conflict(refusal) => Verdict::Conflict(bare(refusal)),
        Verdict::Rejected(refusal) => Verdict::Rejected(bare(refusal)),
        Verdict::Accepted { .. } | Verdict::NotYet { .. } => judged.verdict.clone(),
    };
    let sql = "UPDATE commands SET body = ?, checksum = ?, verdict = ? WHERE n = ?";
    run(db, sql, params![body, checksum(body.as_bytes()), Json(verdict), judged.n])?;
    run(db, "UPDATE reviews SET note = '' WHERE command = ?", [judged.n])?;
    run(db, "DELETE FROM report_files WHERE report = ?", [judged.n])?;
    run(db, "DELETE FROM earlier_answers WHERE id = ?", [Text(judged.id)]).map(drop)
}

fn redacted(body: &str) -> String {
    let is_readable = |command: &Value| read_command(&command.to_string()).is_ok();
    let mut command: Value = serde_json::from_str(body).unwrap_or_default();
    if !is_readable(&command) {
        return format!("{ERASED_START}\"payload\":null}}");
    }
    if let Some(envelope) = command.as_object_mut() {
        envelope.remove("erased");
    }
    if let Some(payload) = command["payload"].as_object_mut() {
        payload.retain(|name, _| !DROPPED.contains(&name.as_str()));
    }
    for place in texts(&command["payload"], "/payload") {
        let mut without = command.clone();
        if let Some(text) = without.pointer_mut(&place) {
            *text = ERASED.into();
        }
        // What it cannot be read without is an id, a time or a code.
        if is_readable(&without) {
            command = without;
        }
    }
    command.to_string().replacen('{', ERASED_START, 1)
}

/// The JSON pointer of each text inside `value`, which is at `place`.
fn texts(value: &Value, place: &str) -> Vec<String> {
    let inside = |name: &str, value| {
        texts(value, &format!("{place}/{}", name.replace('~', "~0").replace('/', "~1")))
    };
    if place == KEPT {
        return Vec::new();
    }
    match value {
        Value::String(text) if !text.is_empty() => vec![place.into()],
        Value::Object(fields) => fields.iter().flat_map(|(name, it)| inside(name, it)).collect(),
        Value::Array(items) => {
            (0..).zip(items).flat_map(|(n, it): (usize, _)| inside(&n.to_string(), it)).collect()
        }
        Value::String(_) | Value::Null | Value::Bool(_) | Value::Number(_) => Vec::new(),
    }
}
