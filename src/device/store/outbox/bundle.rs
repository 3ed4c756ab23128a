//! Writing the queue to a bundle. It changes nothing here: only a receipt confirms a command.

use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::Path;

use rusqlite::Connection;
use serde_json::value::{RawValue, to_raw_value};

use super::queue::ORDER;
use crate::common::FileInfo;
use crate::db::{self, Json, Text};
use crate::device::store::access::account;
use crate::device::store::error::AtPath;
use crate::device::store::exchange::{link, recall};
use crate::device::store::{Error, Result, Store, disk};
use crate::protocol::Recall;
use crate::protocol::bundle::{self, MAGIC, Origin, Record, Writer};

/// Which commands a bundle carries.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Unanswered,
    /// Also those that were answered, for a server that has been restored since.
    All,
}

/// What went into a bundle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bundled {
    pub commands: usize,
    pub files: usize,
    /// Files that could not be read. Their reports are in it, and will wait for them.
    pub damaged: usize,
}

/// A command as it is sent, and the file that it attaches.
struct BundleItem {
    command: String,
    recall: Recall,
    file: Option<FileInfo>,
}

impl Store {
    /// Writes a bundle to `path`, which it replaces only if that is a bundle too.
    pub fn bundle(&mut self, path: &Path, scope: Scope) -> Result<Bundled> {
        refuse_other_file(path)?;
        let office_key = account::office_key(&self.db)?.ok_or(Error::NoBundles)?;
        disk::replace(path, |file| {
            let written = self.write_bundle(BufWriter::new(file), &office_key, scope);
            written.map_err(|error| match error {
                Error::Bundle(bundle::Error::Io(cause)) => Error::File { path: path.into(), cause },
                other => other,
            })
        })
    }

    fn write_bundle(&mut self, out: impl Write, office_key: &str, scope: Scope) -> Result<Bundled> {
        let (origin, items) = self.read(|db| contents(db, scope))?;
        let mut writer = Writer::new(out, office_key, &origin)?;
        let mut bundled = Bundled { commands: items.len(), ..Bundled::default() };
        for BundleItem { command, recall, file } in items {
            match file.map(|file| self.add_file(&mut writer, &file)) {
                Some(Err(Error::FileDamaged(_))) => bundled.damaged += 1,
                Some(added) => added.map(|()| bundled.files += 1)?,
                None => {}
            }
            if !recall.is_empty() {
                writer.add(&Record::Recall(&to_raw_value(&recall)?).to_frame())?;
            }
            writer.add(&Record::Command(&RawValue::from_string(command)?).to_frame())?;
        }
        let key = account::device_key(&self.db)?.ok_or(Error::NotEnrolled)?;
        writer.sign(&key)?.flush().map_err(bundle::Error::Io)?;
        Ok(bundled)
    }

    fn add_file(&self, writer: &mut Writer<impl Write>, file: &FileInfo) -> Result<()> {
        self.each_chunk(file, |offset, bytes| {
            let chunk = Record::Chunk { file: file.id, length: file.bytes, offset, bytes };
            Ok(writer.add(&chunk.to_frame())?)
        })
    }
}

fn refuse_other_file(path: &Path) -> Result<()> {
    let Ok(found) = path.metadata() else { return Ok(()) };
    let mut start = Vec::new();
    if found.is_file() {
        File::open(path).at(path)?.take(MAGIC.len() as u64).read_to_end(&mut start).at(path)?;
    }
    let is_bundle = found.is_file() && MAGIC.starts_with(&start);
    if is_bundle { Ok(()) } else { Err(Error::InTheWay(path.into())) }
}

fn contents(db: &Connection, scope: Scope) -> Result<(Origin, Vec<BundleItem>)> {
    let account::Account { server_id, device_id, .. } = account::load(db)?;
    let cursor = link::cursor(db)?.filter(|_| scope == Scope::Unanswered);
    let sql = format!(
        "SELECT c.body, f.info, o.id AS command
         FROM outbox o JOIN commands c USING (sequence) LEFT JOIN files f ON f.id = o.provides
         WHERE f.in_draft IS NOT 1 AND coalesce(o.resolution, '') NOT IN ('replaced', 'withdrawn')
             AND (o.verdict IS NULL OR ?)
         ORDER BY {ORDER}"
    );
    let found = db::rows(db, &sql, [scope == Scope::All], |row| {
        let Text(id) = row.get("command")?;
        let file: Option<Json<FileInfo>> = row.get("info")?;
        Ok((id, row.get("body")?, file.map(|Json(file)| file)))
    })?;
    let mut items = Vec::new();
    for (id, command, file) in found {
        items.push(BundleItem {
            command,
            recall: recall::of(db, &[id], recall::Records::All)?,
            file,
        });
    }
    Ok((Origin { server_id, device_id, cursor }, items))
}
