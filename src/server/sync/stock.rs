//! What a pull says of a technician's van, and of their requests for parts.

use rusqlite::{Connection, Result};

use crate::db::{Text, one, rows};
use crate::protocol::limits::STOCK_REPORTS;
use crate::server::records::{ledger, stock};
use crate::server::storage::database::present;
use crate::work::{PartAnswer, StockChanges, Usage};

/// All that has changed after `seq`, or `None` if nothing has.
pub(super) fn changes_after(
    db: &Connection,
    technician: i64,
    device: i64,
    seq: i64,
) -> Result<Option<StockChanges>> {
    if !stock::has_van(db, technician)? {
        return Ok(None);
    }
    let mut changes = StockChanges::default();
    let sql = "SELECT sku, quantity FROM stock WHERE technician = ? AND seq > ?";
    let lines = rows(db, sql, [technician, seq], |row| {
        Ok((row.get("sku")?, Text::maybe(row, "quantity")?))
    })?;
    for (sku, quantity) in lines {
        match quantity {
            Some(quantity) => drop(changes.quantities.insert(sku, quantity)),
            None => changes.removed.push(sku),
        }
    }
    let sql = "SELECT command FROM stock_reports WHERE device = ? AND seq > ?
               ORDER BY command DESC LIMIT ?";
    for row in rows(db, sql, [device, seq, STOCK_REPORTS], |row| row.get("command"))? {
        let command = present(ledger::get(db, row)?.command())?;
        let report = present(command.action.report())?;
        changes.reports.insert(report.report_id, Usage::of(report));
    }
    Ok(Some(changes).filter(|changes| *changes != StockChanges::default()))
}

/// The office's answer to the request in this row of the ledger.
pub(super) fn part_answer(db: &Connection, command: i64) -> Result<Option<PartAnswer>> {
    let sql = "SELECT id, outcome, note FROM part_requests JOIN commands ON n = command
               WHERE command = ? AND outcome NOT NULL";
    one(db, sql, [command], |row| {
        Ok(PartAnswer {
            command_id: Text::at(row, "id")?,
            outcome: Text::at(row, "outcome")?,
            note: row.get("note")?,
        })
    })
}
