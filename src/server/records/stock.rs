//! Van stock. A quantity changes only by a move, which is stored with it.
//!
//! A report's parts always move when it is accepted. If that leaves a quantity below zero, or a
//! count may have left those parts out already, the move is put before the office.

use rusqlite::{Connection, Result, params};
use serde::Serialize;
use strum::{Display, EnumString};
use uuid::Uuid;

use super::feed::{self, Kind};
use crate::common::{ReportId, Time};
use crate::db::{Text, exists, one, rows, run};
use crate::server::storage::database::Tx;
use crate::work::{Quantity, Report, Usage};

/// Why a quantity has changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString, Serialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MoveKind {
    /// The office has said what the van holds.
    Count,
    /// The office has put parts into the van, or taken some out.
    Delivery,
    /// A report has used parts, or an amendment has given some back.
    Report,
    /// The office has undone a report's move, since a count had left those parts out already.
    AlreadyCounted,
    /// The office no longer keeps stock of the part in this van.
    Removal,
}

/// One part in one van.
#[derive(Debug, Clone)]
pub(crate) struct Line {
    technician: i64,
    sku: String,
    pub(crate) quantity: Quantity,
    counted_at: Option<Time>,
}

impl Line {
    /// A line of a part that has not been kept so far. Its first move stores it.
    pub(crate) fn new(technician: i64, sku: &str) -> Self {
        Self { technician, sku: sku.into(), quantity: Quantity::ZERO, counted_at: None }
    }

    /// `None` unless the office keeps stock of this part in this van.
    pub(crate) fn load(db: &Connection, technician: i64, sku: &str) -> Result<Option<Self>> {
        let sql = "SELECT quantity, counted_at FROM stock
                   WHERE technician = ? AND sku = ? AND quantity NOT NULL";
        one(db, sql, params![technician, sku], |row| {
            Ok(Self {
                quantity: Text::at(row, "quantity")?,
                counted_at: row.get::<_, Option<i64>>("counted_at")?.map(Time::from_millis),
                ..Self::new(technician, sku)
            })
        })
    }

    /// A count answers every question that earlier moves had raised.
    pub(crate) fn count(&mut self, tx: &Tx<'_>, quantity: Quantity) -> Result<()> {
        self.counted_at = Some(tx.now.time().whole_seconds());
        self.apply(tx, MoveKind::Count, quantity - self.quantity)?;
        self.end_review(tx)
    }

    pub(crate) fn remove(mut self, tx: &Tx<'_>) -> Result<()> {
        self.apply(tx, MoveKind::Removal, -self.quantity)?;
        let sql = "UPDATE stock SET quantity = NULL WHERE technician = ? AND sku = ?";
        run(tx, sql, params![self.technician, self.sku])?;
        self.end_review(tx)
    }

    /// Changes the quantity, and gives the row number of the move.
    pub(crate) fn apply(&mut self, tx: &Tx<'_>, kind: MoveKind, change: Quantity) -> Result<i64> {
        self.quantity = self.quantity + change;
        self.store(tx)?;
        let sql = "INSERT INTO stock_moves (id, technician, sku, kind, at, change, quantity)
                   VALUES (?, ?, ?, ?, ?, ?, ?)";
        let values = params![
            Text(tx.now.id::<Uuid>()),
            self.technician,
            self.sku,
            Text(kind),
            tx.millis(),
            Text(change),
            Text(self.quantity),
        ];
        run(tx, sql, values)?;
        Ok(tx.last_insert_rowid())
    }

    fn store(&self, tx: &Tx<'_>) -> Result<()> {
        let Self { technician, ref sku, quantity, counted_at } = *self;
        if !has_van(tx, technician)? {
            send_reports_again(tx, technician)?;
        }
        let sql = "REPLACE INTO stock (technician, sku, quantity, counted_at, seq)
                   VALUES (?, ?, ?, ?, ?)";
        let counted_at = counted_at.map(Time::millis);
        run(tx, sql, params![technician, sku, Text(quantity), counted_at, tx.next_seq()?])?;
        if quantity >= Quantity::ZERO {
            let sql = "UPDATE stock_moves SET is_short = 0
                       WHERE technician = ? AND sku = ? AND (is_short OR crossed_count NOT NULL)";
            run(tx, sql, params![technician, sku])?;
        }
        feed::notify(tx, technician, Kind::Stock, 0)
    }

    fn end_review(&self, tx: &Tx<'_>) -> Result<()> {
        let sql = "UPDATE stock_moves SET is_short = 0, crossed_count = NULL
                   WHERE technician = ? AND sku = ? AND (is_short OR crossed_count NOT NULL)";
        run(tx, sql, params![self.technician, self.sku]).map(drop)
    }

    /// The two clocks only raise a question for the office. They never change what moves.
    fn take(&mut self, tx: &Tx<'_>, used: Quantity, report: ReportId, made_at: Time) -> Result<()> {
        let row = self.apply(tx, MoveKind::Report, -used)?;
        let is_short = used > Quantity::ZERO && self.quantity < Quantity::ZERO;
        let crossed_count = self.counted_at.filter(|&counted_at| made_at < counted_at);
        let sql = "UPDATE stock_moves SET report = ?, is_short = ?, crossed_count = ? WHERE n = ?";
        run(tx, sql, params![Text(report), is_short, crossed_count.map(Time::millis), row])?;
        Ok(())
    }
}

/// A version of a report that is taking effect.
pub(crate) struct AcceptedVersion<'a> {
    pub(crate) ledger_row: i64,
    pub(crate) technician: i64,
    pub(crate) report: &'a Report,
    /// The version whose place it takes.
    pub(crate) previous: Option<&'a Report>,
    /// When the report was first made, by its terminal's clock.
    pub(crate) reported_at: Time,
}

/// Takes from the van what this version uses beyond the one before it.
pub(crate) fn account_for(tx: &Tx<'_>, version: &AcceptedVersion<'_>) -> Result<()> {
    let AcceptedVersion { ledger_row, technician, report, previous, reported_at } = *version;
    let difference = Usage::of(report).minus(&previous.map(Usage::of).unwrap_or_default());
    if difference.is_empty() {
        return Ok(());
    }
    let sql = "REPLACE INTO stock_reports (report, command, device, seq)
               SELECT ?, n, device, ? FROM commands WHERE n = ?";
    run(tx, sql, params![Text(report.report_id), tx.next_seq()?, ledger_row])?;
    for (sku, used) in difference.iter() {
        if let Some(mut line) = Line::load(tx, technician, sku)? {
            line.take(tx, used, report.report_id, reported_at)?;
        }
    }
    Ok(())
}

/// Whether the office has ever kept stock for this technician.
pub(crate) fn has_van(db: &Connection, technician: i64) -> Result<bool> {
    exists(db, "SELECT 1 FROM stock WHERE technician = ?", [technician])
}

/// Terminals hear nothing of their reports' parts while they have no van.
fn send_reports_again(tx: &Tx<'_>, technician: i64) -> Result<()> {
    let sql = "UPDATE stock_reports SET seq = ?
               WHERE device IN (SELECT n FROM devices WHERE technician = ?)";
    run(tx, sql, [tx.next_seq()?, technician]).map(drop)
}

/// Adds one technician's van to another's, and has the terminals of both sent all of it.
pub(crate) fn merge(tx: &Tx<'_>, from: i64, into: i64) -> Result<()> {
    let sql = "SELECT sku FROM stock WHERE technician = ?";
    for sku in rows(tx, sql, [from], |row| row.get::<_, String>("sku"))? {
        // A part that only one of them keeps is that one's.
        let dropped = match (Line::load(tx, from, &sku)?, Line::load(tx, into, &sku)?) {
            (Some(added), Some(mut kept)) => {
                kept.quantity = kept.quantity + added.quantity;
                kept.counted_at = kept.counted_at.max(added.counted_at);
                kept.store(tx)?;
                from
            }
            (None, Some(_)) => from,
            (_, None) => into,
        };
        run(tx, "DELETE FROM stock WHERE technician = ? AND sku = ?", params![dropped, sku])?;
    }
    run(tx, "UPDATE stock SET seq = ? WHERE technician IN (?, ?)", [tx.next_seq()?, from, into])?;
    [from, into].into_iter().try_for_each(|technician| send_reports_again(tx, technician))
}
