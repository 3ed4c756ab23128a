//! The history of van stock, and the moves in it that the office has to review.

use rusqlite::{Connection, Row};
use serde::Serialize;
use strum::Display;
use uuid::Uuid;

use super::long_lists::{gather, visit_rows};
use super::stock::StockFilter;
use crate::common::{Now, ReportId, Time};
use crate::db::{Text, one, rows, run};
use crate::language::{Phrase, phrase, sequence};
use crate::server::records::stock::{Line, MoveKind};
use crate::server::storage::database::present;
use crate::server::{Database, Error};
use crate::work::Quantity;

/// A query of the moves that pass a [`StockFilter`] and `$condition`, oldest first.
macro_rules! select_moves {
    ($condition:literal) => {
        concat!(
            "SELECT stock_moves.id, name, sku, kind, at, change, quantity, report, is_short,
                 crossed_count, (SELECT number FROM reports JOIN jobs ON jobs.n = reports.job
                                 WHERE reports.id = report) AS job
             FROM stock_moves JOIN technicians ON technicians.n = technician
             WHERE technician = coalesce(?1, technician) AND sku = coalesce(?2, sku) COLLATE NOCASE
                 AND ",
            $condition,
            " ORDER BY stock_moves.n"
        )
    };
}

/// One change of a quantity.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct StockMoveSummary {
    pub id: Uuid,
    pub at: Time,
    pub technician: String,
    pub sku: String,
    pub kind: MoveKind,
    /// Negative for what has left the van.
    pub change: Quantity,
    /// Afterwards.
    pub quantity: Quantity,
    /// The number of the report's job.
    pub job: Option<String>,
    pub report_id: Option<ReportId>,
}

impl StockMoveSummary {
    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            id: Text::at(row, "id")?,
            at: Time::from_millis(row.get("at")?),
            technician: row.get("name")?,
            sku: row.get("sku")?,
            kind: Text::at(row, "kind")?,
            change: Text::at(row, "change")?,
            quantity: Text::at(row, "quantity")?,
            job: row.get("job")?,
            report_id: Text::maybe(row, "report")?,
        })
    }
}

/// A move by an accepted report that the office has to look at.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Discrepancy {
    #[serde(flatten)]
    pub stock_move: StockMoveSummary,
    pub reason: DiscrepancyReason,
    /// The time of a count that may have left these parts out already. A shortage may have one too.
    pub crossed_count: Option<Time>,
}

/// Why a move is in review.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, Serialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DiscrepancyReason {
    /// The report used more than the van had.
    Shortage,
    /// The report was made before a count, and accepted after it.
    CrossedCount,
}

impl Discrepancy {
    /// What has happened, in a sentence or two.
    pub fn detail(&self) -> Phrase {
        let StockMoveSummary { sku, change, quantity, .. } = &self.stock_move;
        let moved = if *change < Quantity::ZERO {
            phrase!("office-stock-used", amount = -*change, sku, quantity)
        } else {
            phrase!("office-stock-given-back", change, sku, quantity)
        };
        match self.crossed_count {
            Some(_) => sequence![moved, " ", phrase!("office-counted-after-visit")],
            None => moved,
        }
    }
}

/// What the office says of a move in review.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Settlement {
    Stands,
    /// The count that it crossed had left these parts out already, so the move is undone.
    AlreadyCounted,
}

impl Database {
    /// Oldest first.
    pub fn stock_moves(&self, filter: &StockFilter) -> Result<Vec<StockMoveSummary>, Error> {
        gather(|visit| self.each_stock_move(filter, visit))
    }

    /// Gives `visit` each of [`Database::stock_moves`], as it is read.
    pub fn each_stock_move<E: From<Error>>(
        &self,
        filter: &StockFilter,
        visit: impl FnMut(StockMoveSummary) -> Result<(), E>,
    ) -> Result<(), E> {
        self.read(|db| {
            let read = |row: &Row<'_>| Ok([StockMoveSummary::read(row)?]);
            visit_rows(db, select_moves!("true"), filter.values(db)?, read, visit)
        })?
    }

    /// What awaits the office, oldest first.
    pub fn discrepancies(&self, filter: &StockFilter) -> Result<Vec<Discrepancy>, Error> {
        self.read(|db| discrepancies(db, filter))
    }

    /// Takes a move out of review. The report stays as it is.
    pub fn settle_discrepancy(
        &mut self,
        now: &Now,
        id: Uuid,
        settlement: Settlement,
    ) -> Result<(), Error> {
        self.write(now, |tx| {
            let open = discrepancies(tx, &StockFilter::default())?;
            let entry = open.into_iter().find(|entry| entry.stock_move.id == id);
            let entry = entry.ok_or_else(|| Error::unknown(phrase!("office-a-stock-entry"), id))?;
            if settlement == Settlement::AlreadyCounted && entry.crossed_count.is_none() {
                let why = phrase!("office-made-after-count");
                return Err(Error::Refused(why));
            }
            let sql = "UPDATE stock_moves SET is_short = 0, crossed_count = NULL
                       WHERE id = ? AND (is_short OR crossed_count NOT NULL) RETURNING technician";
            let technician = present(one(tx, sql, [Text(id)], |row| row.get("technician"))?)?;
            if settlement == Settlement::AlreadyCounted {
                let StockMoveSummary { sku, change, report_id, .. } = entry.stock_move;
                let mut line = present(Line::load(tx, technician, &sku)?)?;
                let row = line.apply(tx, MoveKind::AlreadyCounted, -change)?;
                let sql = "UPDATE stock_moves SET report = ? WHERE n = ?";
                run(tx, sql, (report_id.map(Text), row))?;
            }
            tx.next_seq()?;
            Ok(())
        })
    }
}

fn discrepancies(db: &Connection, filter: &StockFilter) -> Result<Vec<Discrepancy>, Error> {
    let sql = select_moves!(
        "stock_moves.n IN (SELECT n FROM stock_moves INDEXED BY stock_moves_in_review
                           WHERE is_short OR crossed_count NOT NULL)"
    );
    Ok(rows(db, sql, filter.values(db)?, |row| {
        let reason = if row.get("is_short")? {
            DiscrepancyReason::Shortage
        } else {
            DiscrepancyReason::CrossedCount
        };
        let crossed_count = row.get::<_, Option<i64>>("crossed_count")?.map(Time::from_millis);
        Ok(Discrepancy { stock_move: StockMoveSummary::read(row)?, reason, crossed_count })
    })?)
}
