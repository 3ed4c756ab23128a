//! Van stock as the office keeps it: counts, deliveries, and what each van holds.

use std::collections::{HashMap, HashSet};

use rusqlite::Connection;
use serde::Serialize;

use crate::common::limits::{LINE_CHARS, VAN_PARTS};
use crate::common::text::{fold, quoted, tidy};
use crate::common::{Now, Time};
use crate::db::{Json, Text, exists, one, rows};
use crate::language::phrase;
use crate::server::records::ledger::IS_IN_REVIEW;
use crate::server::records::stock::{Line, MoveKind};
use crate::server::records::technicians::technician;
use crate::server::storage::database::present;
use crate::server::{Database, Error};
use crate::work::{CataloguePart, Quantity};

/// Narrows a listing to one technician, to one part, or to both.
#[derive(Debug, Clone, Default)]
pub struct StockFilter {
    pub technician: Option<String>,
    /// In any case.
    pub sku: Option<String>,
}

impl StockFilter {
    /// The technician's row number and the SKU, for a query's first two parameters.
    pub(super) fn values(&self, db: &Connection) -> Result<(Option<i64>, Option<&str>), Error> {
        let technician = self.technician.as_deref().map(|name| technician(db, name)).transpose()?;
        Ok((technician, self.sku.as_deref().map(str::trim)))
    }
}

/// One part in one van.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct StockSummary {
    pub technician: String,
    pub sku: String,
    /// Empty, like `unit`, for a part that is not in the catalogue.
    pub name: String,
    pub quantity: Quantity,
    pub unit: String,
    pub counted_at: Option<Time>,
}

/// What a count or a delivery has done.
#[derive(Debug, Clone, PartialEq)]
pub struct StockCount {
    /// As the catalogue spells it.
    pub sku: String,
    /// `None` if the part was not kept in this van.
    pub before: Option<Quantity>,
    pub quantity: Quantity,
    /// The items that their terminals last said they held, and their reports in review. A report
    /// among those will still take its parts from this quantity.
    pub unconfirmed_items: usize,
}

impl Database {
    /// By technician, then by SKU.
    pub fn stock(&self, filter: &StockFilter) -> Result<Vec<StockSummary>, Error> {
        self.read(|db| {
            let sql = "SELECT name, sku, part, quantity, counted_at FROM stock
                       JOIN technicians ON technicians.n = technician LEFT JOIN parts USING (sku)
                       WHERE quantity NOT NULL AND technician = coalesce(?1, technician)
                           AND sku = coalesce(?2, sku) COLLATE NOCASE
                       ORDER BY login, sku";
            Ok(rows(db, sql, filter.values(db)?, |row| {
                let part: CataloguePart = Json::maybe(row, "part")?.unwrap_or_default();
                Ok(StockSummary {
                    technician: row.get("name")?,
                    sku: row.get("sku")?,
                    name: part.name,
                    quantity: Text::at(row, "quantity")?,
                    unit: part.unit,
                    counted_at: row.get::<_, Option<i64>>("counted_at")?.map(Time::from_millis),
                })
            })?)
        })
    }

    /// Enters a count: the van holds this much now. From then on the part is kept in that van.
    pub fn set_stock(
        &mut self,
        now: &Now,
        name: &str,
        sku: &str,
        quantity: Quantity,
    ) -> Result<StockCount, Error> {
        if quantity < Quantity::ZERO {
            return Err(Error::Refused(phrase!("office-count-below-zero")));
        }
        self.write(now, |tx| change_line(tx, name, sku, |line| Ok(line.count(tx, quantity)?)))
    }

    /// Enters a delivery to the van, or with a negative `change` a return from it.
    pub fn add_stock(
        &mut self,
        now: &Now,
        name: &str,
        sku: &str,
        change: Quantity,
    ) -> Result<StockCount, Error> {
        if change == Quantity::ZERO {
            return Err(Error::Refused(phrase!("office-delivery-of-zero")));
        }
        self.write(now, |tx| {
            change_line(tx, name, sku, |line| {
                if change < Quantity::ZERO && line.quantity + change < Quantity::ZERO {
                    let held = line.quantity;
                    let why = phrase!("office-not-enough-in-van", amount = -change, held);
                    return Err(Error::Refused(why));
                }
                Ok(line.apply(tx, MoveKind::Delivery, change).map(drop)?)
            })
        })
    }

    /// Stops keeping stock of a part in a van. Its moves stay listed.
    pub fn remove_stock(&mut self, now: &Now, name: &str, sku: &str) -> Result<(), Error> {
        self.write(now, |tx| {
            let technician = technician(tx, name)?;
            let line = Line::load(tx, technician, &known_sku(tx, sku)?)?;
            let not_kept =
                || Error::Refused(format!("no stock of {sku:?} is kept for {name}").into());
            Ok(line.ok_or_else(not_kept)?.remove(tx)?)
        })
    }
}

fn change_line(
    db: &Connection,
    name: &str,
    sku: &str,
    change: impl FnOnce(&mut Line) -> Result<(), Error>,
) -> Result<StockCount, Error> {
    let technician = technician(db, name)?;
    let sku = known_sku(db, sku)?;
    let kept = Line::load(db, technician, &sku)?;
    let before = kept.as_ref().map(|line| line.quantity);
    if kept.is_none() && room_in_van(db, technician)? == 0 {
        return Err(Error::Refused(phrase!("office-van-full", most = VAN_PARTS)));
    }
    let mut line = kept.unwrap_or_else(|| Line::new(technician, &sku));
    change(&mut line)?;
    let unconfirmed_items = unconfirmed_items(db, technician)?;
    Ok(StockCount { sku, before, quantity: line.quantity, unconfirmed_items })
}

/// How many more different parts the van can take.
pub(super) fn room_in_van(db: &Connection, technician: i64) -> rusqlite::Result<usize> {
    let sql = "SELECT count(*) AS kept FROM stock WHERE technician = ? AND quantity NOT NULL";
    let kept = present(one(db, sql, [technician], |row| row.get("kept"))?)?;
    Ok(VAN_PARTS.saturating_sub(kept))
}

/// The SKUs that the catalogue or some van has.
pub(super) struct KnownSkus {
    exact: HashSet<String>,
    by_folded: HashMap<String, String>,
    has_catalogue: bool,
}

impl KnownSkus {
    pub(super) fn load(db: &Connection) -> rusqlite::Result<Self> {
        let sql = "SELECT sku FROM parts WHERE part NOT NULL
                   UNION SELECT sku FROM stock WHERE quantity NOT NULL";
        let skus: Vec<String> = rows(db, sql, [], |row| row.get("sku"))?;
        Ok(Self {
            by_folded: skus.iter().map(|sku| (fold(sku), sku.clone())).collect(),
            exact: skus.into_iter().collect(),
            has_catalogue: exists(db, "SELECT 1 FROM parts WHERE part NOT NULL", [])?,
        })
    }

    /// The SKU as the office spells it. An office with no catalogue may use any.
    pub(super) fn spelling(&self, typed: &str) -> Option<String> {
        let typed = tidy(typed);
        let known = self.exact.get(&*typed).or_else(|| self.by_folded.get(&fold(&typed)));
        let may_be_new = !self.has_catalogue && (1..=LINE_CHARS).contains(&typed.chars().count());
        known.cloned().or_else(|| may_be_new.then(|| typed.into()))
    }
}

fn known_sku(db: &Connection, typed: &str) -> Result<String, Error> {
    let unknown = || Error::Refused(phrase!("office-no-such-part", typed = quoted(typed)));
    KnownSkus::load(db)?.spelling(typed).ok_or_else(unknown)
}

fn unconfirmed_items(db: &Connection, technician: i64) -> rusqlite::Result<usize> {
    let sql = format!(
        "SELECT (SELECT coalesce(sum(backlog), 0) FROM devices WHERE technician = ?1)
             + (SELECT count(*) FROM reviews CROSS JOIN commands ON n = command
                WHERE report NOT NULL AND technician = ?1 AND {IS_IN_REVIEW}) AS items"
    );
    present(one(db, &sql, [technician], |row| row.get("items"))?)
}
