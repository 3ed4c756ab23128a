//! Entering a whole sheet of counts.

use std::collections::{HashMap, HashSet};

use rusqlite::Connection;

use super::import::{ImportMode, ImportSummary};
use super::stock::{KnownSkus, room_in_van};
use crate::common::Now;
use crate::common::limits::VAN_PARTS;
use crate::common::text::quoted;
use crate::formats::Rows;
use crate::server::records::roster::Roster;
use crate::server::records::stock::Line;
use crate::server::{Database, Error};
use crate::work::{BadRow, CountedPart, Quantity};

/// A row whose technician and part are known.
struct Count {
    technician: i64,
    sku: String,
    quantity: Quantity,
}

impl Database {
    /// Enters each row as a count. Parts and vans that the sheet leaves out stay as they are.
    pub fn import_stock(
        &mut self,
        now: &Now,
        sheet: Rows<CountedPart>,
        mode: ImportMode,
    ) -> Result<ImportSummary, Error> {
        let mut imported = ImportSummary { skipped: sheet.bad, ..ImportSummary::default() };
        let counts = self.read(|db| Ok(check_rows(db, &sheet.rows, &mut imported)?))?;
        imported.skipped.sort_by_key(|bad| bad.line);
        mode.check(&imported.skipped, counts.len())?;
        if !mode.dry_run {
            self.write_in_turns(now, counts, |tx, Count { technician, sku, quantity }| {
                let kept = Line::load(tx, technician, &sku)?;
                Ok(kept.unwrap_or_else(|| Line::new(technician, &sku)).count(tx, quantity)?)
            })?;
        }
        Ok(imported)
    }
}

/// Gives the good rows, and notes in `imported` what they would do and what is wrong with the others.
fn check_rows(
    db: &Connection,
    rows: &[CountedPart],
    imported: &mut ImportSummary,
) -> rusqlite::Result<Vec<Count>> {
    let roster = Roster::load(db)?;
    let skus = KnownSkus::load(db)?;
    let mut seen = HashSet::new();
    let mut room = HashMap::new();
    let mut counts = Vec::new();
    for row in rows {
        let mut refuse = |cause: &str, cell: &str| {
            let detail = quoted(cell).into();
            imported.skipped.push(BadRow { line: row.line, cause: cause.into(), detail });
        };
        let Some(technician) = roster.find(&row.technician).map(|person| person.n) else {
            refuse("there is no such technician", &row.technician);
            continue;
        };
        let Some(sku) = skus.spelling(&row.sku) else {
            refuse("the parts catalogue has no such SKU", &row.sku);
            continue;
        };
        if !seen.insert((technician, sku.clone())) {
            refuse("an earlier row counts that part in that van", &row.sku);
            continue;
        }
        match Line::load(db, technician, &sku)? {
            Some(line) if line.quantity == row.quantity => imported.unchanged += 1,
            Some(_) => imported.updated += 1,
            None => {
                let left = match room.get(&technician) {
                    Some(&left) => left,
                    None => room_in_van(db, technician)?,
                };
                if left == 0 {
                    refuse(&format!("a van holds at most {VAN_PARTS} different parts"), &row.sku);
                    room.insert(technician, 0);
                    continue;
                }
                room.insert(technician, left - 1);
                imported.created += 1;
            }
        }
        counts.push(Count { technician, sku, quantity: row.quantity });
    }
    Ok(counts)
}
