//! Handing a bundle over to Odoo, which holds the keys and does not read the format.
//!
//! Nothing is sent until all of it has been verified. Odoo then judges each command as in a sync,
//! so an import that stops can be run again.

use std::io::{Read, Seek};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::odoo::{Odoo, OdooError};
use crate::common::{DeviceId, ServerId};
use crate::protocol::Secret;
use crate::protocol::bundle::{self, BundleSummary, OfficeKey, Record, Sealed};

/// A batch is sent once it has this many commands, or this many bytes.
const BATCH_COMMANDS: usize = 100;
const BATCH_BYTES: usize = 256 << 10;

#[derive(Deserialize)]
struct Office {
    server_id: ServerId,
    private_key: Secret,
}

/// The device that a bundle names.
#[derive(Deserialize)]
struct Sender {
    technician: String,
    signing_key: String,
    revoked: bool,
    knows_cursor: bool,
}

/// What became of a batch.
#[derive(Deserialize)]
struct Judged {
    accepted: usize,
    refused: usize,
    repeats: usize,
    waiting: usize,
    held_records: Map<String, Value>,
}

/// An import under way.
struct Import<'a> {
    odoo: &'a Odoo,
    device: DeviceId,
    summary: BundleSummary,
    /// Those that have yet to be sent, each as the device wrote it.
    commands: Vec<String>,
    /// It goes with the first of them.
    recall: Option<String>,
    /// The records on which a command waits, so that later batches keep their order behind it.
    held_records: Map<String, Value>,
}

impl Odoo {
    /// Applies a bundle that one of this Odoo's devices has signed.
    pub async fn import_bundle(&self, file: impl Read + Seek) -> Result<BundleSummary, OdooError> {
        let office: Office = self.call("jobsheet.bundle/office", &json!({})).await?;
        let key = OfficeKey::from_hex(&office.private_key.0)?;
        let sealed = Sealed::open(file, &key)?;
        let origin = sealed.origin.clone();
        if origin.server_id != office.server_id {
            return Err(bundle::Error::Foreign.into());
        }
        let named = json!({"device": origin.device_id, "cursor": origin.cursor});
        let sender: Sender = self.call("jobsheet.bundle/sender", &named).await?;
        let mut records = sealed.verify(&sender.signing_key)?;

        let mut import = Import {
            odoo: self,
            device: origin.device_id,
            summary: BundleSummary {
                technician: sender.technician,
                revoked: sender.revoked,
                restored: origin.cursor.is_some() && !sender.knows_cursor,
                ..BundleSummary::default()
            },
            commands: Vec::new(),
            recall: None,
            held_records: Map::new(),
        };
        while let Some(record) = records.next_record()? {
            import.take(record).await?;
        }
        import.send_commands().await?;
        Ok(import.summary)
    }
}

impl Import<'_> {
    async fn take(&mut self, record: Record<'_>) -> Result<(), OdooError> {
        match record {
            Record::Chunk { file, length, offset, bytes } => {
                // Checking a file takes time, so no batch is left to gather several.
                self.send_commands().await?;
                let chunk = json!({"device": self.device, "file": file, "length": length,
                                   "offset": offset, "data": STANDARD.encode(bytes)});
                let has_room: bool = self.odoo.call("jobsheet.bundle/add_chunk", &chunk).await?;
                self.summary.no_room |= !has_room;
            }
            Record::Recall(json) => {
                self.send_commands().await?;
                self.recall = Some(json.get().into());
            }
            Record::Command(json) => self.add_command(json).await?,
        }
        Ok(())
    }

    async fn add_command(&mut self, json: &RawValue) -> Result<(), OdooError> {
        self.commands.push(json.get().into());
        let bytes: usize = self.commands.iter().map(String::len).sum();
        if self.commands.len() >= BATCH_COMMANDS || bytes >= BATCH_BYTES {
            self.send_commands().await?;
        }
        Ok(())
    }

    async fn send_commands(&mut self) -> Result<(), OdooError> {
        if self.commands.is_empty() {
            return Ok(());
        }
        let recall = self.recall.take().unwrap_or_else(|| "null".into());
        let commands = self.commands.join(",");
        self.commands.clear();
        let batch = json!({
            "device": self.device,
            "request": format!(r#"{{"limit":0,"recall":{recall},"commands":[{commands}]}}"#),
            "held_records": self.held_records,
        });
        let judged: Judged = self.odoo.call("jobsheet.bundle/add_commands", &batch).await?;
        self.summary.accepted += judged.accepted;
        self.summary.refused += judged.refused;
        self.summary.repeats += judged.repeats;
        self.summary.waiting += judged.waiting;
        self.held_records = judged.held_records;
        Ok(())
    }
}
